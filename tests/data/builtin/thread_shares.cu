__global__ void shares(const float* x, float* partial, int count) {
    int tid = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0.0f;
    for (int i = tid; i < count; i += blockDim.x * gridDim.x) {
        sum += x[i];
    }
    partial[tid] = sum;
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    shares<<<2, 64>>>(a, out, m * n);
}
