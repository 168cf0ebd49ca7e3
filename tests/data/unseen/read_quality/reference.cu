#include <cuda_runtime.h>
#include <math.h>

typedef unsigned char uchar;

static const int PHRED_OFFSET = 33;

__device__ inline float error_probability(int q) {
    return exp10f(-0.1f * q);
}

// QC statistics, one thread per read. Reads have been trimmed to the same length.
__global__ void read_qc(const uchar* quals, float* expected_errors, int* q30_bases,
                        unsigned num_reads, unsigned read_len) {
    unsigned r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < num_reads) {
        const uchar* read = quals + (size_t)r * read_len;
        float ee = 0;
        int good = 0;
        for (unsigned pos = 0; pos < read_len; pos++) {
            int q = read[pos] - PHRED_OFFSET;
            ee += error_probability(q);
            if (q >= 30) {
                good++;
            }
        }
        expected_errors[r] = ee;
        q30_bases[r] = good;
    }
}

extern "C" void solve(const uchar* quals, float* expected_errors, int* q30_bases,
                      unsigned num_reads, unsigned read_len) {
    read_qc<<<(num_reads + 127) / 128, 128>>>(quals, expected_errors, q30_bases, num_reads,
                                              read_len);
}
