template <typename T>
__global__ void cumprod_kernel(const T* input, T* output, long outer, long dim_size) {
    long o = blockIdx.x * (long)blockDim.x + threadIdx.x;
    if (o < outer) {
        T acc = T(1);
        long base = o * dim_size;
        for (long t = 0; t < dim_size; t++) {
            long idx = base + t;
            acc = acc * input[idx];
            output[idx] = acc;
        }
    }
}

extern "C" void solve(const float* x, float* y, int rows, int len) {
    const int threads = 256;
    cumprod_kernel<float><<<(rows + threads - 1) / threads, threads>>>(x, y, rows, len);
}
