#include <algorithm>
#include <cstddef>
#include <cuda_runtime.h>

namespace raster {

constexpr unsigned kBlockSize = 256;
constexpr std::size_t kMaxBlocks = 4096;

// Both bands are surface reflectances on the same grid.
template <typename T>
__global__ void soil_adjusted_index(const T* __restrict__ nir, const T* __restrict__ red,
                                    T* __restrict__ out, T soil_factor, std::size_t count) {
    const auto stride = static_cast<std::size_t>(gridDim.x) * blockDim.x;
    for (auto px = static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x; px < count;
         px += stride) {
        const auto difference = nir[px] - red[px];
        const auto total = nir[px] + red[px] + soil_factor;
        out[px] = (T{1} + soil_factor) * difference / total;
    }
}

} // namespace raster

extern "C" void solve(const float* nir, const float* red, float* savi, float soil_factor,
                      std::size_t height, std::size_t width) {
    const std::size_t count = height * width;
    const auto blocks = static_cast<unsigned>(
        std::min(raster::kMaxBlocks, (count + raster::kBlockSize - 1) / raster::kBlockSize));
    raster::soil_adjusted_index<float>
        <<<blocks, raster::kBlockSize>>>(nir, red, savi, soil_factor, count);
}
