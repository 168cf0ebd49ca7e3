// One thread keeps the record so far.
__global__ void records(const float* x, float* y, int count) {
    y[0] = x[0];
    for (int i = 1; i < count; i++) {
        y[i] = fmaxf(y[i - 1], x[i]);
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    records<<<1, 1>>>(a, out, m * n);
}
