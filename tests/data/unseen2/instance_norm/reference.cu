#include <cuda_fp16.h>

#define IDX(n, c, p) (((n) * C + (c)) * HW + (p))

__global__ void InstanceNorm(const __half* X, __half* Y, int C, int HW) {
    const int n = blockIdx.y;
    const int c = blockIdx.x * blockDim.x + threadIdx.x;
    if (c < C) {
        float s1 = 0, s2 = 0;
        for (int p = 0; p < HW; p++) {
            float t = __half2float(X[IDX(n, c, p)]);
            s1 += t;
            s2 += t * t;
        }
        float mu = s1 / HW, sigma = sqrtf(s2 / HW - mu * mu + 1e-5f);
        for (int p = 0; p < HW; p++) {
            Y[IDX(n, c, p)] = __float2half((__half2float(X[IDX(n, c, p)]) - mu) / sigma);
        }
    }
}

extern "C" void solve(const __half* x, __half* y, int N, int C, int HW) {
    InstanceNorm<<<dim3((C + 63) / 64, N), 64>>>(x, y, C, HW);
}
