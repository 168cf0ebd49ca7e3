template <typename T>
struct Planes {
    T* data;
    int rows, cols;
    __device__ T& operator()(int plane, int row, int col) const {
        return data[(plane * rows + row) * cols + col];
    }
};

__global__ void turn(Planes<const float> from, Planes<float> to, int planes) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= from.cols || row >= from.rows) {
        return;
    }
    for (int plane = 0; plane < planes; ++plane) {
        to(plane, col, row) = from(plane, row, col);
    }
}

extern "C" void solve(const float* a, const float* b, float* out, float* scratch, int m, int n,
                      int k) {
    Planes<const float> from{a, m, n};
    Planes<float> to{out, n, m};
    turn<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(from, to, k);
}
