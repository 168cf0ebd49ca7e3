struct Square {
    __device__ float operator()(float x) const { return x * x; }
};

struct Shift {
    float by;
    __device__ float operator()(float x) const { return x + by; }
};

template <class Op>
__global__ void map(const float* x, float* y, int count, Op op) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] = op(x[i]);
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    map<<<(m * n + 255) / 256, 256>>>(a, scratch, m * n, Square{});
    if (cudaGetLastError() != cudaSuccess) {
        return;
    }
    map<<<(m * n + 255) / 256, 256>>>(scratch, out, m * n, Shift{3});
}
