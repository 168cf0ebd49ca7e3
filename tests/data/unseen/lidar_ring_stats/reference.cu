// Per-ring statistics for intensity calibration.
#include <cuda_runtime.h>

namespace {

__global__ void resetStats(float* intensity_sum, int* hits, int n_rings) {
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n_rings) {
        intensity_sum[k] = 0.f;
        hits[k] = 0;
    }
}

__global__ void accumulateStats(const int* ring, const float* range_m, const float* intensity,
                                float* intensity_sum, int* hits, float min_range, int n_points) {
    for (int p = blockIdx.x * blockDim.x + threadIdx.x; p < n_points; p += blockDim.x * gridDim.x) {
        if (range_m[p] < min_range) {
            continue; // return from the robot's own chassis
        }

        int k = ring[p];
        atomicAdd(intensity_sum + k, intensity[p]);
        atomicAdd(hits + k, 1);
    }
}

} // namespace

extern "C" void solve(const int* ring, const float* range_m, const float* intensity,
                      float* intensity_sum, int* hits, float min_range, int n_points, int n_rings) {
    resetStats<<<(n_rings + 63) / 64, 64>>>(intensity_sum, hits, n_rings);
    accumulateStats<<<512, 256>>>(ring, range_m, intensity, intensity_sum, hits, min_range,
                                  n_points);
}
