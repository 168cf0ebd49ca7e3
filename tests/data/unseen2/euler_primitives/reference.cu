// From cons2prim.f90: each DO nest became one kernel.
#include <math.h>

#define GAMMA 1.4
#define PFLOOR 1.0e-10
#define IJ(i, j) ((i) + nx * (j))

__global__ void calc_velocity(int nx, int ny, const double* rho, const double* mom, double* vel) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < nx && j < ny) {
        vel[IJ(i, j)] = mom[IJ(i, j)] / rho[IJ(i, j)];
    }
}

__global__ void calc_pressure(int nx, int ny, const double* rho, const double* vel,
                              const double* etot, double* pres) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < nx && j < ny) {
        double ekin = 0.5 * rho[IJ(i, j)] * vel[IJ(i, j)] * vel[IJ(i, j)];
        pres[IJ(i, j)] = fmax((GAMMA - 1.0) * (etot[IJ(i, j)] - ekin), PFLOOR);
    }
}

__global__ void calc_soundspeed(int nx, int ny, const double* rho, const double* pres, double* cs) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < nx && j < ny) {
        cs[IJ(i, j)] = sqrt(GAMMA * pres[IJ(i, j)] / rho[IJ(i, j)]);
    }
}

extern "C" void solve(int nx, int ny, const double* rho, const double* mom, const double* etot,
                      double* vel, double* pres, double* cs) {
    dim3 tb(64, 4);
    dim3 gr((nx + 63) / 64, (ny + 3) / 4);

    calc_velocity<<<gr, tb>>>(nx, ny, rho, mom, vel);
    calc_pressure<<<gr, tb>>>(nx, ny, rho, vel, etot, pres);
    calc_soundspeed<<<gr, tb>>>(nx, ny, rho, pres, cs);
}
