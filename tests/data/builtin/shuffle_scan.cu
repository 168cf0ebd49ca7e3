#define WARPS 4

__device__ float scanWarp(float v) {
    for (int gap = 1; gap < 32; gap <<= 1) {
        float other = __shfl_up_sync(0xffffffff, v, gap);
        if ((threadIdx.x & 31) >= gap) {
            v += other;
        }
    }
    return v;
}

// An exclusive sum within each block.
__global__ void local(const float* x, float* y, float* totals, int count) {
    __shared__ float ends[WARPS];
    int i = blockIdx.x * WARPS * 32 + threadIdx.x;
    float own = i < count ? x[i] : 0;
    float v = scanWarp(own);
    if (threadIdx.x % 32 == 31) {
        ends[threadIdx.x / 32] = v;
    }
    __syncthreads();
    for (int w = threadIdx.x / 32 - 1; w >= 0; --w) {
        v += ends[w];
    }
    if (i < count) {
        y[i] = v - own;
    }
    if (threadIdx.x == blockDim.x - 1) {
        totals[blockIdx.x] = v;
    }
}

__global__ void middle(float* totals, int blocks) {
    float sum = 0;
    for (int i = 0; i < blocks; i++) {
        float next = sum + totals[i];
        totals[i] = sum;
        sum = next;
    }
}

__global__ void offset(float* y, const float* totals, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] += totals[blockIdx.x];
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    const int blocks = (m * n + WARPS * 32 - 1) / (WARPS * 32);
    local<<<blocks, WARPS * 32>>>(a, out, scratch, m * n);
    middle<<<1, 1>>>(scratch, blocks);
    offset<<<blocks, WARPS * 32>>>(out, scratch, m * n);
}
