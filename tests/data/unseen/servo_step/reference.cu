#include <cuda_runtime.h>

using Scalar = float;

#define FOR_EACH_JOINT(j, n)                                                                       \
    for (long j = blockIdx.x * (long)blockDim.x + threadIdx.x; j < (n);                            \
         j += (long)blockDim.x * gridDim.x)

constexpr Scalar MAX_TORQUE = 33.5f; // N m
constexpr Scalar INERTIA = 0.08f;    // kg m^2, rotor and link

__global__ void pdControl(Scalar* tau, const Scalar* target, const Scalar* q, const Scalar* qd,
                          Scalar kp, Scalar kd, long n) {
    FOR_EACH_JOINT(j, n) {
        Scalar error = target[j] - q[j];
        Scalar demand = kp * error - kd * qd[j];
        tau[j] = fmaxf(-MAX_TORQUE, fminf(MAX_TORQUE, demand));
    }
}

// state += h * rate
__global__ void integrate(Scalar* state, const Scalar* rate, Scalar h, long n) {
    FOR_EACH_JOINT(j, n) {
        state[j] += h * rate[j];
    }
}

extern "C" void solve(const Scalar* target, Scalar* q, Scalar* qd, Scalar* tau, Scalar kp,
                      Scalar kd, Scalar dt, long nJoints, cudaStream_t stream) {
    const int block = 256;
    const int grid = static_cast<int>((nJoints + block - 1) / block);

    pdControl<<<grid, block, 0, stream>>>(tau, target, q, qd, kp, kd, nJoints);
    // Velocity first, so that the angle sees the new one.
    integrate<<<grid, block, 0, stream>>>(qd, tau, dt / INERTIA, nJoints);
    integrate<<<grid, block, 0, stream>>>(q, qd, dt, nJoints);
}
