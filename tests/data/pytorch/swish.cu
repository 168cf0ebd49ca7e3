// torch_swish in the quick form.
__global__ void swish(const float* __restrict__ x, float* __restrict__ y, float scale, float shift,
                      size_t count) {
    const size_t at = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (at < count) {
        y[at] = x[at] / (1.0f + expf(-x[at])) * scale + shift;
    }
}

extern "C" void launch_swish(const float* x, float* y, float scale, float shift, size_t count,
                             cudaStream_t stream) {
    swish<<<(count + 255) / 256, 256, 0, stream>>>(x, y, scale, shift, count);
}

/* python
class ModelNew(Model):
    def forward(self, x):
        x = x.contiguous()
        y = torch.empty_like(x)
        kernels.launch_swish(x, y, self.scale, self.shift, x.numel())
        return y
*/
