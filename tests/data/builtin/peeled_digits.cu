__global__ void channelsLast(const float* x, float* y, int channels, int height, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= channels * height * width) {
        return;
    }
    int rest = i;
    int w = rest % width;
    rest /= width;
    int h = rest % height;
    rest /= height;
    y[(h * width + w) * channels + rest] = x[i];
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    channelsLast<<<(m * 3 * n + 255) / 256, 256>>>(a, out, m, 3, n);
}
