__device__ double sqdist(const double* u, const double* v, int dim) {
    double total = 0;
    for (int f = 0; f < dim; ++f) {
        double diff = u[f] - v[f];
        total += diff * diff;
    }
    return total;
}

__global__ void rbf(const double* pts, double* gram, int n, int dim, double gamma) {
    int a = blockIdx.x * blockDim.x + threadIdx.x;
    int b = blockIdx.y * blockDim.y + threadIdx.y;
    if (a < n && b < n) {
        double dd = sqdist(&pts[a * dim], &pts[b * dim], dim);
        gram[(size_t)a * n + b] = exp(-gamma * dd);
    }
}

extern "C" void solve(const double* pts, double* g, int n, int dim) {
    rbf<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(pts, g, n, dim, 0.05);
}
