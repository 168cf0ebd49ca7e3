// Port of the notebook cell
//     net = np.maximum(owed - owed.T, 0.0)
#include <cmath>
#include <cstdint>

__global__ void net_kernel(const double* owed, double* net, int64_t n) {
    int64_t flat = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (flat >= n * n) {
        return;
    }

    // i, j = np.unravel_index(flat, (n, n))
    int64_t i = flat / n;
    int64_t j = flat % n;

    double payable = owed[i * n + j];
    double receivable = owed[j * n + i];
    net[flat] = fmax(payable - receivable, 0.0);
}

extern "C" void solve(const double* owed, double* net, int64_t n_banks) {
    int64_t size = n_banks * n_banks;
    net_kernel<<<(size + 511) / 512, 512>>>(owed, net, n_banks);
}
