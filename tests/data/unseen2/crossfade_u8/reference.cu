// Lab 2: blending two images
#include <cuda_runtime.h>

#define BLOCK_W 32
#define BLOCK_H 8

typedef unsigned char uchar;

__global__ void blendKernel(const uchar* frameA, const uchar* frameB, uchar* result, int width,
                            int height, int alpha) {
    int x = threadIdx.x + blockIdx.x * blockDim.x;
    int y = threadIdx.y + blockIdx.y * blockDim.y;

    if (x >= width || y >= height) {
        return;
    }

    int offset = y * width + x;
    int a = frameA[offset];
    int b = frameB[offset];
    // +128 so that we round instead of truncating
    result[offset] = (uchar)((a * alpha + b * (256 - alpha) + 128) >> 8);
}

extern "C" void solve(const uchar* frameA, const uchar* frameB, uchar* result, int width,
                      int height, int alpha) {
    dim3 dimBlock(BLOCK_W, BLOCK_H);
    dim3 dimGrid((width + BLOCK_W - 1) / BLOCK_W, (height + BLOCK_H - 1) / BLOCK_H);
    blendKernel<<<dimGrid, dimBlock>>>(frameA, frameB, result, width, height, alpha);
    cudaDeviceSynchronize();
}
