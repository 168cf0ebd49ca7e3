// Both operands are transposed, and the loop takes a maximum and a sum.
__global__ void distances(const float* p, const float* q, float* d, int m, int n, int k) {
    const int batch = blockIdx.z;
    const int j = blockIdx.x * blockDim.x + threadIdx.x;
    const int i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < m && j < n) {
        const float* column = p + batch * k * m + i;
        float widest = q[batch * n * k + j * k], squares = 0;
        for (int l = 0; l < k; ++l) {
            const int at = (batch * n + j) * k + l;
            const float gap = column[l * m] - q[at];
            widest = fmaxf(widest, fabsf(gap) + l);
            squares += gap * q[at];
        }
        d[(batch * m + i) * n + j] = widest + squares + column[0];
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    distances<<<dim3((n + 15) / 16, (m + 15) / 16, 2), dim3(16, 16)>>>(a, b, out, m, n, k);
}
