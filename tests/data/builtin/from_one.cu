#define AT(i, j, lead) (((i) - 1) + ((j) - 1) * (lead))
typedef float real;

__global__ void turn(const real* from, real* to, int m, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int j = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (i <= m && j < n + 1) {
        to[AT(j, i, n)] = (real)(2 * from[AT(i, j, m)]);
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    int across = m / 32;
    if (m % 32 != 0) {
        across++;
    }
    turn<<<dim3(across, (n + 7) / 8), dim3(32, 8)>>>(a, out, m, n);
}
