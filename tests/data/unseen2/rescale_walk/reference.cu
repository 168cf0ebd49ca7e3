__global__ void stretch(const float* in, float* out, int h, int w) {
    int y = threadIdx.x + blockIdx.x * blockDim.x;
    if (y >= h) {
        return;
    }
    const float *p = in + y * w, *end = p + w;
    float lo = *p, hi = *p;
    while (p != end) {
        lo = fminf(lo, *p);
        hi = fmaxf(hi, *p);
        ++p;
    }
    int x = 0;
    while (x < w) {
        out[y * w + x] = (in[y * w + x] - lo) / (hi - lo);
        x++;
    }
}

extern "C" void solve(const float* in, float* out, int h, int w) {
    stretch<<<(h + 255) / 256, 256>>>(in, out, h, w);
}
