__global__ void k_add_bias(const float* x, const float* b, float* y, int total, int c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < total) {
        y[i] = x[i] + b[i % c];
    }
}

__global__ void k_relu(const float* x, float* y, int total) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < total) {
        y[i] = x[i] > 0 ? x[i] : 0;
    }
}

void add_bias(const float* x, const float* b, float* y, int n, int c) {
    k_add_bias<<<(n * c + 255) / 256, 256>>>(x, b, y, n * c, c);
}

void relu(const float* x, float* y, int total) {
    k_relu<<<(total + 255) / 256, 256>>>(x, y, total);
}

extern "C" void solve(const float* x, const float* bias, float* y, float* t, int n, int c) {
    add_bias(x, bias, t, n, c);
    relu(t, y, n * c);
}
