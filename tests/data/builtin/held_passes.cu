// The output serves as the work area of all three passes.
__global__ void weigh(const float* x, const float* gain, float* y, int rows, int d) {
    const int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) {
        return;
    }
    float total = 0.0f;
    for (int j = 0; j < d; j++) {
        const int at = r * d + j;
        y[at] = expf(x[at]); // never 0
        total += y[at];
    }
    float top = 0.0f;
    for (int j = 0; j <= d - 1; j++) {
        y[r * d + j] /= total;
        if (gain[j] < 0) {
            continue;
        }
        top = fmaxf(top, y[r * d + j]);
    }
    for (int j = 0; j < d; j++) {
        y[r * d + j] = y[r * d + j] * gain[j] + top;
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    weigh<<<(m + 63) / 64, 64>>>(a, b, out, m, n);
}
