// Port of SUBROUTINE DTRANS(M, N, ALPHA, A, LDA, B, LDB). Indices are 1-based, as in the original.
#define A(i, j) a[((i) - 1) + ((j) - 1) * lda]
#define B(i, j) b[((i) - 1) + ((j) - 1) * ldb]

__global__ void dtrans(int m, int n, double alpha, const double* a, int lda, double* b, int ldb) {
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int j = blockIdx.y * blockDim.y + threadIdx.y + 1;

    if (i <= m && j <= n) {
        B(j, i) = alpha * A(i, j);
    }
}

extern "C" void solve(int m, int n, double alpha, const double* a, int lda, double* b, int ldb) {
    dim3 tblock(32, 8, 1);
    dim3 grid((m - 1) / tblock.x + 1, (n - 1) / tblock.y + 1, 1);
    dtrans<<<grid, tblock>>>(m, n, alpha, a, lda, b, ldb);
}
