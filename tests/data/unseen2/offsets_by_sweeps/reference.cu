#include <cstdio>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t e = (call);                                                                    \
        if (e != cudaSuccess)                                                                      \
            printf("%s\n", cudaGetErrorString(e));                                                 \
    } while (0)
#define THREADS 128
#define CHUNK (2 * THREADS)

__global__ void sweep(int* dst, const int* src, int* sums, int len) {
    extern __shared__ int buf[];
    const int t = threadIdx.x, g = blockIdx.x * CHUNK;
    buf[2 * t] = g + 2 * t < len ? src[g + 2 * t] : 0;
    buf[2 * t + 1] = g + 2 * t + 1 < len ? src[g + 2 * t + 1] : 0;
    int step = 1;
    for (int active = THREADS; active > 0; active >>= 1, step <<= 1) {
        __syncthreads();
        if (t < active) {
            buf[step * (2 * t + 2) - 1] += buf[step * (2 * t + 1) - 1];
        }
    }
    if (t == 0) {
        sums[blockIdx.x] = buf[CHUNK - 1];
        buf[CHUNK - 1] = 0;
    }
    for (int active = 1; active < CHUNK; active <<= 1) {
        step >>= 1;
        __syncthreads();
        if (t < active) {
            int l = step * (2 * t + 1) - 1, r = l + step, keep = buf[l];
            buf[l] = buf[r];
            buf[r] += keep;
        }
    }
    __syncthreads();
    if (g + 2 * t < len) {
        dst[g + 2 * t] = buf[2 * t];
    }
    if (g + 2 * t + 1 < len) {
        dst[g + 2 * t + 1] = buf[2 * t + 1];
    }
}

__global__ void lift(int* dst, const int* sums, int len) {
    int i = blockIdx.x * CHUNK + threadIdx.x;
    if (i < len) {
        dst[i] += sums[blockIdx.x];
    }
}

void exclusive(int* dst, const int* src, int len) {
    int chunks = (len + CHUNK - 1) / CHUNK;
    int* sums = nullptr;
    CHECK(cudaMalloc((void**)&sums, chunks * sizeof(int)));
    sweep<<<chunks, THREADS, CHUNK * sizeof(int)>>>(dst, src, sums, len);
    if (chunks > 1) {
        exclusive(sums, sums, chunks);
        lift<<<chunks, CHUNK>>>(dst, sums, len);
    }
    CHECK(cudaFree(sums));
}

extern "C" void solve(const int* counts, int* offsets, int n) {
    exclusive(offsets, counts, n);
}
