__device__ void leak(float& result, float value) {
    if (value > 0) {
        result = value;
    } else {
        result = 0.25f * value;
    }
}

__global__ void activate(const float* x, const float* bias, float* y, int cols) {
    int row = blockIdx.x;
    float* results = y + row * cols;
    for (int col = threadIdx.x; col < cols; col += 128) {
        leak(results[col], x[row * cols + col] + bias[row]);
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    activate<<<m, 128>>>(a, b, out, n);
}
