#include <algorithm>
#include <cstddef>
#include <cuda_fp16.h>

namespace ops {

struct Silu {
    __device__ float operator()(float x) const { return x / (1.0f + expf(-x)); }
};

struct Multiply {
    __device__ float operator()(float a, float b) const { return a * b; }
};

template <class Op>
__global__ void unary(const __half* x, __half* y, std::size_t numel, Op op) {
    for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < numel;
         i += blockDim.x * gridDim.x) {
        y[i] = __float2half(op(__half2float(x[i])));
    }
}

template <class Op>
__global__ void binary(const __half* a, const __half* b, __half* y, std::size_t numel, Op op) {
    for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < numel;
         i += blockDim.x * gridDim.x) {
        y[i] = __float2half(op(__half2float(a[i]), __half2float(b[i])));
    }
}

} // namespace ops

extern "C" void solve(const __half* gate, const __half* up, __half* workspace, __half* out,
                      int tokens, int width) {
    constexpr std::size_t threads = 256;
    const auto numel = static_cast<std::size_t>(tokens) * width;
    const auto blocks = std::min<std::size_t>((numel + threads - 1) / threads, 8192);

    ops::unary<<<blocks, threads>>>(gate, workspace, numel, ops::Silu{});
    ops::binary<<<blocks, threads>>>(workspace, up, out, numel, ops::Multiply{});
}
