#include <cstdint>
#include <cuda_runtime.h>
#include <stdexcept>

namespace {

constexpr unsigned kNumClasses = 19;
using Counter = unsigned long long;

void throwOnError(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(cudaGetErrorString(status));
    }
}

__global__ void tallyPixels(const std::uint8_t* truth, const std::uint8_t* predicted,
                            Counter* confusion, unsigned height, unsigned width) {
    const auto x = blockIdx.x * blockDim.x + threadIdx.x;
    const auto y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }

    const auto pixel = y * width + x;
    const unsigned actual = truth[pixel];
    if (actual >= kNumClasses) {
        return; // void label
    }

    atomicAdd(&confusion[actual * kNumClasses + predicted[pixel]], Counter{1});
}

} // namespace

extern "C" void solve(const std::uint8_t* truth, const std::uint8_t* predicted,
                      unsigned long long* confusion, unsigned height, unsigned width,
                      cudaStream_t stream) {
    throwOnError(
        cudaMemsetAsync(confusion, 0, sizeof(Counter) * kNumClasses * kNumClasses, stream));

    const dim3 block{16, 16};
    const dim3 grid{(width + block.x - 1) / block.x, (height + block.y - 1) / block.y};
    tallyPixels<<<grid, block, 0, stream>>>(truth, predicted, confusion, height, width);
    throwOnError(cudaGetLastError());
}
