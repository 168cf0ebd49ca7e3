#include <cstdio>

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
    }
}

__global__ void expose(const float* a, float* b, int W, int H, float stops) {
    int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
    if (px < W && py < H) {
        b[py * W + px] = a[py * W + px] * exp2f(stops);
    }
}

__global__ void compress(float* b, int W, int H) {
    int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
    if (px >= W || py >= H) {
        return;
    }
    const int o = py * W + px;
    b[o] = b[o] / (1.f + b[o]);
}

__global__ void brighten(float* b, int total) {
    int o = blockIdx.x * blockDim.x + threadIdx.x;
    if (o < total) {
        if (b[o] > 0.01f) {
            b[o] = sqrtf(b[o]);
        } else {
            b[o] *= 10.f;
        }
    }
}

extern "C" void solve(const float* src, float* dst, int H, int W) {
    dim3 tpb(16, 16), bpg((W + 15) / 16, (H + 15) / 16);
    expose<<<bpg, tpb>>>(src, dst, W, H, 0.5f);
    check(cudaGetLastError());
    compress<<<bpg, tpb>>>(dst, W, H);
    check(cudaGetLastError());
    brighten<<<(W * H + 1023) / 1024, 1024>>>(dst, W * H);
}
