// Each sum is read back from the element before.
__global__ void accumulate(const float* x, float* y, int rows, int d) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) {
        return;
    }
    const float* in = x + (size_t)r * d;
    float* sums = y + (size_t)r * d;
    sums[0] = in[0];
    for (int j = 1; j < d; j++) {
        sums[j] = sums[j - 1] + in[j];
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    accumulate<<<(m + 127) / 128, 128>>>(a, out, m, n);
}
