template <typename T>
__global__ void silu(const T* __restrict__ in, T* __restrict__ out, size_t numel) {
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < numel) {
        T v = in[i];
        out[i] = v / (T(1) + exp(-v));
    }
}

template <typename T>
__global__ void mul(const T* __restrict__ l, const T* __restrict__ r, T* __restrict__ out,
                    size_t numel) {
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < numel) {
        out[i] = l[i] * r[i];
    }
}

extern "C" void solve(const float* gate, const float* up, float* out, float* tmp, int n) {
    const unsigned nb = (n + 511) / 512;
    silu<float><<<nb, 512>>>(gate, tmp, n);
    mul<float><<<nb, 512>>>(tmp, up, out, n);
}
