#include <cuda_runtime.h>
#include <stdint.h>

static int iDivUp(int a, int b) {
    return (a % b != 0) ? (a / b + 1) : (a / b);
}

__global__ void RotateClockwise(const uint32_t* pIn, uint32_t* pOut, int nFrames, int nRows,
                                int nCols) {
    const int ix = blockDim.x * blockIdx.x + threadIdx.x;
    const int iy = blockDim.y * blockIdx.y + threadIdx.y;
    const int iz = blockDim.z * blockIdx.z + threadIdx.z;
    if (ix >= nCols || iy >= nRows || iz >= nFrames) {
        return;
    }

    const uint32_t* pSrcFrame = pIn + (size_t)iz * nRows * nCols;
    uint32_t* pDstFrame = pOut + (size_t)iz * nRows * nCols;

    // The top row becomes the right-hand column.
    const int newX = nRows - 1 - iy;
    const int newY = ix;
    pDstFrame[newY * nRows + newX] = pSrcFrame[iy * nCols + ix];
}

extern "C" void solve(const uint32_t* pIn, uint32_t* pOut, int nFrames, int nRows, int nCols) {
    dim3 block(32, 4, 2);
    dim3 grid(iDivUp(nCols, block.x), iDivUp(nRows, block.y), iDivUp(nFrames, block.z));
    RotateClockwise<<<grid, block>>>(pIn, pOut, nFrames, nRows, nCols);
}
