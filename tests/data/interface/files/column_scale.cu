// Scales each column of a matrix, with one thread for each element.
__global__ void scaleColumns(const float* matrix, const float* scale, float* result, int rows,
                             int cols) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols) {
        result[row * cols + col] = matrix[row * cols + col] * scale[col];
    }
}
