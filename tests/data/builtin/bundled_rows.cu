__global__ void turn(const float* from, float* to, int rows, int cols) {
    int x = blockIdx.x * 32 + threadIdx.x;
    int y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8) {
        if (x < cols && y + j < rows) {
            to[x * rows + y + j] = from[(y + j) * cols + x];
        }
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    turn<<<dim3((n + 31) / 32, (m + 31) / 32), dim3(32, 8)>>>(a, out, m, n);
}
