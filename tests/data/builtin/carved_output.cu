__global__ void shift(const float* x, float* y, float by, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] = x[i] * 2 + by;
    }
}

static void launchShift(const float* x, float* y, float by, int count) {
    shift<<<(count + 255) / 256, 256>>>(x, y, by, count);
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    launchShift(a, out, 1, m * n);
    launchShift(out, out + m * n, 2, m * n);
}
