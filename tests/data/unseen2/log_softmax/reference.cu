#include <cfloat>

__global__ void log_softmax_fwd(const float* __restrict__ logits, float* __restrict__ out,
                                int batch, int classes) {
    size_t b = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (b >= (size_t)batch) {
        return;
    }
    const float* src = logits + b * classes;
    float* dst = out + b * classes;

    float mx = -FLT_MAX;
    for (int c = 0; c < classes; c++) {
        mx = src[c] > mx ? src[c] : mx;
    }
    float denom = 0.f;
    for (int c = 0; c < classes; c++) {
        denom += __expf(src[c] - mx);
    }
    const float lse = mx + logf(denom);
    for (int c = 0; c < classes; c++) {
        dst[c] = src[c] - lse;
    }
}

extern "C" void solve(const float* logits, float* out, int batch, int classes) {
    log_softmax_fwd<<<(batch + 127) / 128, 128>>>(logits, out, batch, classes);
}
