__global__ void returns_to_go(const float* reward, float* togo, int episodes, int steps) {
    int e = blockDim.x * blockIdx.x + threadIdx.x;
    if (e >= episodes) {
        return;
    }
    float g = 0.0f;
    for (int s = steps - 1; s >= 0; --s) {
        g += reward[e * steps + s];
        togo[e * steps + s] = g;
    }
}

extern "C" void solve(const float* x, float* y, int rows, int len) {
    returns_to_go<<<(rows + 63) / 64, 64>>>(x, y, rows, len);
}
