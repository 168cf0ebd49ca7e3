#include <cstdint>

template <typename scalar_t>
__global__ void normalize_(scalar_t* data, int64_t count, int64_t dim, scalar_t eps) {
    for (int64_t n = blockIdx.x * blockDim.x + threadIdx.x; n < count;
         n += blockDim.x * gridDim.x) {
        scalar_t ss = 0;
        for (int64_t k = 0; k < dim; ++k) {
            const scalar_t e = data[n * dim + k];
            ss += e * e;
        }
        const scalar_t len = max(sqrt(ss), eps);
        for (int64_t k = 0; k < dim; ++k) {
            data[n * dim + k] /= len;
        }
    }
}

extern "C" void solve(float* v, int count, int dim) {
    normalize_<float><<<256, 256>>>(v, count, dim, 1e-12f);
}
