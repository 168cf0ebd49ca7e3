/* detect.cu -- square-law detector for the ADC stream */
#include <stdio.h>
#include <stdlib.h>

#define NTHREADS 128
#define SQR(x) ((x) * (x))
#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t e_ = (call);                                                                   \
        if (e_ != cudaSuccess) {                                                                   \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(e_));            \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

static __global__ void detect(const short* re, const short* im, float* pwr, float dc_re,
                              float dc_im, float gain, long nsamp) {
    long k;
    float u, v;

    k = (long)blockIdx.x * NTHREADS + threadIdx.x;
    if (k >= nsamp) {
        return;
    }
    u = gain * (re[k] - dc_re);
    v = gain * (im[k] - dc_im);
    pwr[k] = SQR(u) + SQR(v);
}

extern "C" void solve(const short* re, const short* im, float* pwr, float dc_re, float dc_im,
                      float gain, long nsamp) {
    int nblk = nsamp / NTHREADS;

    if (nsamp % NTHREADS) {
        nblk++;
    }
    detect<<<nblk, NTHREADS>>>(re, im, pwr, dc_re, dc_im, gain, nsamp);
    CHECK(cudaGetLastError());
}
