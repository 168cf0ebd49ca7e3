// The data says how much of each row counts.
__global__ void weigh(const float* x, const float* lengths, float* y, int rows) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        int end = row * 24 + (int)(fabsf(lengths[row]) * 6);
        float sum = 1.0f;
        for (int at = row * 24; at < end; ++at) {
            sum += x[at];
        }
        y[row] = sum;
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    weigh<<<(m * n + 255) / 256, 256>>>(a, b, out, m * n);
}
