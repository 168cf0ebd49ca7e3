__global__ void centre(const float* x, float* y, int rows, int d) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < rows) {
        float sum = 0;
        for (int j = 0; j < d; j++) {
            sum += x[r * d + j];
        }
        for (int j = 0; j < d; j++) {
            y[r * d + j] = x[r * d + j] - sum / d;
        }
    }
}

// In place.
__global__ void gate(float* y, const float* g, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] *= g[i];
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    centre<<<(m + 63) / 64, 64>>>(a, out, m, n);
    gate<<<(m * n + 255) / 256, 256>>>(out, b, m * n);
}
