#include <cstdint>

namespace cov {

using count_t = std::int64_t;

__global__ void summarise(const int* depth, const int* start, const int* length, count_t* total,
                          int* peak, int n_intervals) {
    const int iv = blockIdx.x * blockDim.x + threadIdx.x;
    if (iv >= n_intervals) {
        return;
    }

    const int begin = start[iv];
    const int end = begin + length[iv]; // half open, as in BED files

    count_t acc{0};
    int highest{0};
    for (int pos = begin; pos < end; ++pos) {
        const auto d = depth[pos];
        acc += d;
        if (d > highest) {
            highest = d;
        }
    }
    total[iv] = acc;
    peak[iv] = highest;
}

} // namespace cov

extern "C" void solve(const int* depth, const int* start, const int* length, std::int64_t* total,
                      int* peak, int n_intervals) {
    constexpr int block = 128;
    cov::summarise<<<(n_intervals + block - 1) / block, block>>>(depth, start, length, total, peak,
                                                                 n_intervals);
}
