__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= 2 * m * n) {
        return;
    }
    int batch = i / (m * n);
    int rest = i - batch * m * n;
    int row = rest / n;
    int col = i % n;
    float sum = 0.0f;
    for (int p = 0; p < k; ++p) {
        sum += a[(batch * m + row) * k + p] * b[(batch * k + p) * n + col];
    }
    c[i] = sum;
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    product<<<(2 * m * n + 255) / 256, 256>>>(a, b, out, m, n, k);
}
