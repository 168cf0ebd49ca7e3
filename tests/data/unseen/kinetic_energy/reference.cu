// MD lab, part 3: kinetic energy (needed for the thermostat)
#include <cuda_runtime.h>

#define BS 128

__global__ void kineticEnergy(const double* mass, const double* vx, const double* vy,
                              const double* vz, double* Ekin, int N) {
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < N) {
        double v2 = vx[i] * vx[i] + vy[i] * vy[i] + vz[i] * vz[i];
        double e = 0.5 * mass[i] * v2;
        // has to be atomic, += gave a different answer every run
        atomicAdd(Ekin, e);
    }
}

extern "C" void solve(const double* mass, const double* vx, const double* vy, const double* vz,
                      double* Ekin, int N) {
    cudaMemset(Ekin, 0, sizeof(double));
    kineticEnergy<<<N / BS + 1, BS>>>(mass, vx, vy, vz, Ekin, N);
    cudaDeviceSynchronize();
}
