#define KERNEL_LOOP(i, n)                                                                          \
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)

inline int GetBlocks(int n) {
    return (n + 255) / 256;
}

__global__ void UpdateVelocity(int n, const float* g, const float* w, float* v, float mu,
                               float decay) {
    KERNEL_LOOP(i, n) {
        v[i] = mu * v[i] + g[i] + decay * w[i];
    }
}

__global__ void ApplyUpdate(int n, const float* v, float* w, float lr) {
    KERNEL_LOOP(i, n) {
        w[i] -= lr * v[i];
    }
}

extern "C" void solve(const float* grad, float* vel, float* w, int n, cudaStream_t stream) {
    UpdateVelocity<<<GetBlocks(n), 256, 0, stream>>>(n, grad, w, vel, 0.9f, 0.01f);
    ApplyUpdate<<<GetBlocks(n), 256, 0, stream>>>(n, vel, w, 0.1f);
}
