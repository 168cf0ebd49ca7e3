// The sums start again every 512 elements, so this is no scan of the whole array.
__global__ void segments(const float* x, float* y, int count) {
    __shared__ float sums[512];
    int i = blockIdx.x * 512 + threadIdx.x;
    sums[threadIdx.x] = i < count ? x[i] : 0.0f;
    for (int gap = 1; gap < 512; gap *= 2) {
        __syncthreads();
        float other = threadIdx.x >= gap ? sums[threadIdx.x - gap] : 0.0f;
        __syncthreads();
        sums[threadIdx.x] += other;
    }
    if (i < count) {
        y[i] = sums[threadIdx.x];
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    segments<<<(m * n + 511) / 512, 512>>>(a, out, m * n);
}
