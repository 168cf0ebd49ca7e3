#include <cuda_runtime.h>
#include <math.h>

// power = np.abs(S) ** 2
__global__ void abs_squared(const float* re, const float* im, float* out, int size) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < size) {
        out[idx] = re[idx] * re[idx] + im[idx] * im[idx];
    }
}

// db = 10 * np.log10(np.maximum(power, amin))
__global__ void to_decibels(const float* in, float* out, float amin, int size) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < size) {
        out[idx] = 10.0f * log10f(fmaxf(in[idx], amin));
    }
}

// level = np.clip((db + top_db) / top_db, 0, 1)
__global__ void rescale(const float* in, float* out, float top_db, int size) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < size) {
        float v = (in[idx] + top_db) / top_db;
        out[idx] = fminf(fmaxf(v, 0.0f), 1.0f);
    }
}

extern "C" void solve(const float* re, const float* im, float* power, float* db, float* level,
                      float top_db, int frames, int bins) {
    int size = frames * bins;
    int tpb = 256;
    int bpg = (size + tpb - 1) / tpb;

    abs_squared<<<bpg, tpb>>>(re, im, power, size);
    to_decibels<<<bpg, tpb>>>(power, db, 1e-10f, size);
    rescale<<<bpg, tpb>>>(db, level, top_db, size);
}
