// Halves each value.
__global__ void scale(const float* x, float* y, float factor, int count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        y[i] = factor * x[i];
    }
}

// Adds a value for each column.
__global__ void shift(const float* x, const float* by, float* y, int rows, int cols) {
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    int r = blockIdx.y * blockDim.y + threadIdx.y;
    if (r >= rows || c >= cols) {
        return;
    }
    int i = r * cols + c;
    y[i] = x[i] + by[c] + r; // The row counts too.
}

__device__ float squash(float v) {
    return v / (1.0f + fabsf(v));
}

__global__ void finish(const float* x, const float* first, float* y, float factor, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        float v = x[i];
        y[i] = factor * squash(v) + first[i];
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    float* halves;
    cudaMalloc(&halves, sizeof(float) * m * n);
    scale<<<64, 128>>>(a, halves, 0.5f, m * n);
    cudaDeviceSynchronize();
    dim3 block(32, 4);
    dim3 grid((n + 31) / 32, (m + 3) / 4);
    shift<<<grid, block>>>(halves, b, scratch, m, n);
    const int total = m * n;
    finish<<<(total + 255) / 256, 256>>>(scratch, a, out, 3.0f, total);
    cudaFree(halves);
}
