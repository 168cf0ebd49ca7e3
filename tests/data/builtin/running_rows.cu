__global__ void trends(const float* x, const float* z, float* y, int rows, int d) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < rows) {
        float before = 1.0f, peak = z[r * d], total = 0.0f;
        int rises = 0;
        for (int j = 0; j < d; ++j) {
            const float v = x[r * d + j];
            if (z[r * d + j] > peak) {
                peak = z[r * d + j];
            }
            if (v > 0) {
                rises++;
            }
            y[r * d + j] = before + peak + rises; // The sum leaves this element out.
            before += v;
            total += v * v;
        }
        y[r * d] += total + before;
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    trends<<<(m + 127) / 128, 128>>>(a, b, out, m, n);
}
