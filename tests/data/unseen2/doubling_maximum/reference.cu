#include <utility>

__global__ void look_left(const float* from, float* to, int reach, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    to[i] = i >= reach ? fmaxf(from[i], from[i - reach]) : from[i];
}

extern "C" void solve(const float* x, float* y, float* spare, int n) {
    float *cur = y, *other = spare;
    cudaMemcpy(cur, x, n * sizeof(float), cudaMemcpyDeviceToDevice);
    for (int reach = 1; reach < n; reach *= 2) {
        look_left<<<(n + 255) / 256, 256>>>(cur, other, reach, n);
        std::swap(cur, other);
    }
    if (cur != y) {
        cudaMemcpy(y, cur, n * sizeof(float), cudaMemcpyDeviceToDevice);
    }
}
