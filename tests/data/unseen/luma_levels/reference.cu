#include <cstdint>
#include <cuda_runtime.h>

constexpr int NumLevels = 256;

static int DivUp(int a, int b) {
    return (a + b - 1) / b;
}

// Rec. 709 weights in 8-bit fixed point
__device__ __forceinline__ uint32_t Luma(uint32_t r, uint32_t g, uint32_t b) {
    return (54 * r + 183 * g + 19 * b) >> 8;
}

__global__ void BuildLevels(const uint8_t* rgb, uint32_t* levels, int w, int h) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) {
        return;
    }

    const uint8_t* texel = &rgb[(y * w + x) * 3];
    atomicAdd(&levels[Luma(texel[0], texel[1], texel[2])], 1u);
}

extern "C" void solve(const uint8_t* rgb, uint32_t* levels, int w, int h) {
    cudaMemsetAsync(levels, 0, NumLevels * sizeof(uint32_t));
    BuildLevels<<<dim3(DivUp(w, 16), DivUp(h, 16)), dim3(16, 16)>>>(rgb, levels, w, h);
}
