__global__ void integrate_x(float* img, int height, int width) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    if (y < height) {
        for (int x = 1; x < width; ++x) {
            img[y * width + x] += img[y * width + x - 1];
        }
    }
}

extern "C" void solve(float* img, int rows, int len) {
    integrate_x<<<(rows + 127) / 128, 128>>>(img, rows, len);
}
