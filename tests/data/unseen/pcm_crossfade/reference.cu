#include <cuda_runtime.h>
#include <stdint.h>

#define THREADS_PER_BLOCK 256
#define PCM_SCALE (1.0f / 32768.0f)

__device__ float hardClip(float s) {
    if (s > 1.0f) {
        return 1.0f;
    }
    if (s < -1.0f) {
        return -1.0f;
    }
    return s;
}

__global__ void crossfadeKernel(const int16_t* deckA, const int16_t* deckB, float* bus, float gainA,
                                float gainB, int numSamples) {
    int tid = threadIdx.x + blockIdx.x * blockDim.x;
    if (tid < numSamples) {
        float a = deckA[tid] * PCM_SCALE;
        float b = deckB[tid] * PCM_SCALE;
        bus[tid] = hardClip(gainA * a + gainB * b); // the sum can go over full scale
    }
}

extern "C" void solve(const int16_t* deckA, const int16_t* deckB, float* bus, float gainA,
                      float gainB, int numSamples) {
    int numBlocks = (numSamples + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK;
    crossfadeKernel<<<numBlocks, THREADS_PER_BLOCK>>>(deckA, deckB, bus, gainA, gainB, numSamples);
}
