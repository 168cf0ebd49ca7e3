__global__ void square(const float* x, float* y, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] = x[i] * x[i];
    }
}

// It reads what another thread of the first kernel wrote.
__global__ void differ(const float* x, float* y, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] = x[i] - x[count - 1 - i];
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    square<<<(m * n + 255) / 256, 256>>>(a, scratch, m * n);
    differ<<<(m * n + 255) / 256, 256>>>(scratch, out, m * n);
}
