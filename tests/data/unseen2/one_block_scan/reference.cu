constexpr int BS = 512;

__global__ void walk(const float* x, float* y, int n) {
    __shared__ float s[2][BS];
    __shared__ float carry;
    if (threadIdx.x == 0) {
        carry = 0.f;
    }
    for (int base = 0; base < n; base += BS) {
        int i = base + threadIdx.x, w = 0;
        s[w][threadIdx.x] = i < n ? x[i] : 0.f;
        __syncthreads();
        for (unsigned d = 1; d < BS; d <<= 1) {
            float v = s[w][threadIdx.x];
            if (threadIdx.x >= d) {
                v += s[w][threadIdx.x - d];
            }
            w = 1 - w;
            s[w][threadIdx.x] = v;
            __syncthreads();
        }
        if (i < n) {
            y[i] = carry + s[w][threadIdx.x];
        }
        __syncthreads();
        if (threadIdx.x == 0) {
            carry += s[w][BS - 1];
        }
        __syncthreads();
    }
}

extern "C" void solve(const float* x, float* y, int n) {
    walk<<<1, BS>>>(x, y, n);
}
