__global__ void sgemm_nn(int M, int N, int K, float alpha, const float* A, int lda, const float* B,
                         int ldb, float beta, float* C, int ldc) {
    const uint x = blockIdx.x * blockDim.x + threadIdx.x;
    const uint y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < M && y < N) {
        float tmp = 0.0;
        for (int i = 0; i < K; ++i) {
            tmp += A[x + i * lda] * B[i + y * ldb];
        }
        C[x + y * ldc] = alpha * tmp + beta * C[x + y * ldc];
    }
}

extern "C" void solve(const float* A, const float* B, float* C, int M, int N, int K, float alpha,
                      float beta) {
    dim3 gridDims((M + 31) / 32, (N + 31) / 32, 1);
    dim3 blockDims(32, 32, 1);
    sgemm_nn<<<gridDims, blockDims>>>(M, N, K, alpha, A, M, B, K, beta, C, M);
}
