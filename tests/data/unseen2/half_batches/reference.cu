#include <cuda_fp16.h>

__global__ void bmm_nt(const half* P, const half* Q, float* R, int M, int N, int K) {
    P += (size_t)blockIdx.z * M * K;
    Q += (size_t)blockIdx.z * N * K;
    R += (size_t)blockIdx.z * M * N;
    int m = blockIdx.y * 16 + threadIdx.y;
    int n = blockIdx.x * 16 + threadIdx.x;
    if (m >= M || n >= N) {
        return;
    }
    float r = 0.f;
#pragma unroll 4
    for (int k = 0; k < K; k++) {
        r = fmaf(__half2float(P[m * K + k]), __half2float(Q[n * K + k]), r);
    }
    R[m * N + n] = r;
}

extern "C" void solve(const half* P, const half* Q, float* R, int B, int M, int N, int K) {
    bmm_nt<<<dim3((N + 15) / 16, (M + 15) / 16, B), dim3(16, 16)>>>(P, Q, R, M, N, K);
}
