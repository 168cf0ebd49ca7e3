/* demux: the recorder writes one scan of all channels per time sample,
 * but the processing flow wants whole traces. */
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define CUDA_CHECK(call)                                                                           \
    do {                                                                                           \
        cudaError_t err = (call);                                                                  \
        if (err != cudaSuccess) {                                                                  \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(err));           \
            exit(EXIT_FAILURE);                                                                    \
        }                                                                                          \
    } while (0)

__global__ void demux(const float* record, const float* gain, float* traces, int nt, int nchan) {
    int ic, it;
    float amp;

    ic = blockIdx.x * blockDim.x + threadIdx.x;
    it = blockIdx.y * blockDim.y + threadIdx.y;
    if (ic >= nchan || it >= nt) {
        return;
    }

    amp = record[it * nchan + ic];
    traces[ic * nt + it] = gain[ic] * amp;
}

extern "C" void solve(const float* record, const float* gain, float* traces, int nt, int nchan) {
    dim3 block(32, 8);
    dim3 grid((nchan + block.x - 1) / block.x, (nt + block.y - 1) / block.y);

    demux<<<grid, block>>>(record, gain, traces, nt, nchan);
    CUDA_CHECK(cudaGetLastError());
}
