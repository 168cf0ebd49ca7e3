// Enough of CUDA to run the test kernels as plain C++. A block's threads are fibers that take turns
// and run until they must wait, so a missing barrier gives a wrong result and not a lucky one.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <vector>

#include <sys/mman.h>

#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __shared__ static
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)

using std::max;
using std::min;

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

[[noreturn]] inline void die(const char* why) {
    std::printf("%s\n", why);
    std::exit(1);
}

struct float4 {
    float parts[4];
    float4& operator=(const float4& other) {
        if ((reinterpret_cast<size_t>(this) | reinterpret_cast<size_t>(&other)) % 16 != 0) {
            die("a misaligned 128-bit access");
        }
        std::memcpy(parts, other.parts, sizeof parts);
        return *this;
    }
};

using cudaStream_t = void*;
enum cudaError_t { cudaSuccess };

inline cudaError_t cudaGetLastError() {
    return cudaSuccess;
}

inline dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

namespace cpu {

struct Barrier {
    int members = 0;
    int waiting = 0;
    int generation = 0;
};

struct Fiber {
    void* context[5];
    bool started = false;
    bool done = false;
    Barrier* barrier = nullptr;
    int generation = 0;
};

constexpr size_t stackBytes = 7168; // For 1,024 fibers within the usual 8 MiB.
inline void* scheduler[5];
inline Fiber fibers[1024];
inline Barrier blockBarrier, warpBarriers[32], groupBarriers[1024];
inline double exchanged[1024];
inline int current = 0;
inline const std::function<void()>* kernel = nullptr;

[[gnu::noinline]] inline void jump(void** context) {
    __builtin_longjmp(context, 1);
}

inline void releaseIfFull(Barrier& barrier) {
    if (barrier.waiting == barrier.members) {
        barrier.waiting = 0;
        ++barrier.generation;
    }
}

[[gnu::noinline]] inline void wait(Barrier& barrier) {
    fibers[current].barrier = &barrier;
    fibers[current].generation = barrier.generation;
    ++barrier.waiting;
    releaseIfFull(barrier);
    if (__builtin_setjmp(fibers[current].context) == 0) {
        jump(scheduler);
    }
}

/// Each fiber's stack is a stretch of the real one, below those of the fibers before it.
[[gnu::noinline]] inline void start() {
    static void* volatile gap;
    gap = __builtin_alloca(stackBytes * (current + 1));
    fibers[current].started = true;
    (*kernel)();
    fibers[current].done = true;
    for (Barrier* barrier : {&blockBarrier, &warpBarriers[current / 32]}) {
        --barrier->members;
        releaseIfFull(*barrier);
    }
    jump(scheduler);
}

[[gnu::noinline]] inline void resume() {
    threadIdx = {current % blockDim.x, current / blockDim.x % blockDim.y,
                 current / blockDim.x / blockDim.y};
    if (__builtin_setjmp(scheduler) == 0) {
        fibers[current].started ? jump(fibers[current].context) : start();
    }
}

inline void runBlock(int threads) {
    blockBarrier = {threads};
    for (int thread = 0; thread < threads; ++thread) {
        fibers[thread] = {};
        warpBarriers[thread / 32] = {thread % 32 + 1};
    }
    while (blockBarrier.members > 0) {
        bool progress = false;
        for (current = 0; current < threads; ++current) {
            const Fiber& fiber = fibers[current];
            if (!fiber.done && (!fiber.barrier || fiber.barrier->generation != fiber.generation)) {
                resume();
                progress = true;
            }
        }
        if (!progress) {
            die("a deadlock");
        }
    }
}

inline void launch(dim3 grid, dim3 block, const std::function<void()>& body) {
    const unsigned threads = block.x * block.y * block.z;
    if (threads < 1 || threads > 1024 || grid.x < 1 || grid.x > 1U << 24 || grid.y < 1 ||
        grid.y > 65535) {
        die("a launch that CUDA would refuse");
    }
    gridDim = grid;
    blockDim = block;
    kernel = &body;
    for (unsigned index = 0; index < grid.x * grid.y * grid.z; ++index) {
        blockIdx = {index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y};
        runBlock(static_cast<int>(threads));
    }
}

/// The barrier of the lanes in `mask`.
inline Barrier& barrierOf(unsigned mask) {
    if ((mask >> current % 32 & 1) == 0) {
        die("a mask without its own lane");
    }
    if (mask == 0xffffffff) {
        return warpBarriers[current / 32];
    }
    Barrier& group = groupBarriers[current / 32 * 32 + __builtin_ctz(mask)];
    group.members = __builtin_popcount(mask);
    return group;
}

template <typename T>
T readLane(unsigned mask, T value, int lane) {
    Barrier& warp = barrierOf(mask);
    if (warp.members != __builtin_popcount(mask) ||
        (lane >= 0 && lane < 32 && (mask >> lane & 1) == 0)) {
        die("a shuffle with a lane that takes no part");
    }
    exchanged[current] = value;
    wait(warp);
    value = lane >= 0 && lane < 32 ? static_cast<T>(exchanged[current / 32 * 32 + lane]) : value;
    wait(warp);
    return value;
}

/// Floats that end at a page which may not be touched, with NaNs before them.
inline float* buffer(size_t count, unsigned seed) {
    const size_t bytes = (count * sizeof(float) + 8191) / 4096 * 4096;
    char* pages = static_cast<char*>(
        mmap(nullptr, bytes + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(pages + bytes, 4096, PROT_NONE);
    std::memset(pages, 0xff, bytes);
    float* values = reinterpret_cast<float*>(pages + bytes) - count;
    for (size_t at = 0; at < count && seed != 0; ++at) {
        seed = seed * 1664525U + 1013904223U;
        values[at] = static_cast<float>(static_cast<int>(seed >> 22) - 512) / 128;
    }
    return values;
}

using Solve = void (*)(const float*, const float*, float*, float*, int, int, int);

/// Runs the first `most` variants, and dies unless each gives what the first does.
inline void compare(const std::vector<Solve>& variants, size_t most, int m, int n, int k,
                    size_t aCount, size_t bCount, size_t outCount, size_t scratchCount) {
    const float* a = buffer(aCount, 1);
    const float* b = buffer(bCount, 2);
    const float* expected = nullptr;
    for (size_t variant = 0; variant < std::min(variants.size(), most); ++variant) {
        std::printf("variant %zu at m=%d, n=%d, k=%d\n", variant, m, n, k);
        std::fflush(stdout);
        float* out = buffer(outCount, 0);
        variants[variant](a, b, out, buffer(scratchCount, 0), m, n, k);
        expected = variant == 0 ? out : expected;
        for (size_t at = 0; at < outCount; ++at) {
            if (!(std::fabs(out[at] - expected[at]) <= 1e-3f * (1 + std::fabs(expected[at])))) {
                std::printf("element %zu is %g, not %g\n", at, out[at], expected[at]);
                die("a wrong result");
            }
        }
    }
}

} // namespace cpu

inline void __syncthreads() {
    cpu::wait(cpu::blockBarrier);
}

inline void __syncwarp(unsigned lanes = 0xffffffff) {
    cpu::wait(cpu::barrierOf(lanes));
}

template <typename T>
T __shfl_xor_sync(unsigned lanes, T value, int mask) {
    return cpu::readLane(lanes, value, cpu::current % 32 ^ mask);
}

template <typename T>
T __shfl_down_sync(unsigned lanes, T value, int distance) {
    return cpu::readLane(lanes, value, cpu::current % 32 + distance);
}

template <typename T>
T __shfl_up_sync(unsigned lanes, T value, int distance) {
    return cpu::readLane(lanes, value, cpu::current % 32 - distance);
}

template <typename T>
T __shfl_sync(unsigned lanes, T value, int lane) {
    return cpu::readLane(lanes, value, lane);
}

inline unsigned __ballot_sync(unsigned mask, bool vote) {
    unsigned votes = static_cast<unsigned>(vote) << cpu::current % 32;
    for (int offset = 16; offset > 0; offset /= 2) {
        votes |= __shfl_xor_sync(mask, votes, offset);
    }
    return votes;
}

#define __ffs __builtin_ffs
#define __float_as_uint(value) __builtin_bit_cast(unsigned, value)
#define __uint_as_float(bits) __builtin_bit_cast(float, bits)

template <typename T>
T atomicAdd(T* place, T value) {
    const T old = *place;
    *place += value;
    return old;
}

inline void cudaMalloc(float** place, size_t bytes) {
    *place = cpu::buffer(bytes / sizeof(float), 0);
}

inline void cudaFree(void*) {}
inline void cudaDeviceSynchronize() {}

inline float rsqrtf(float value) {
    return 1 / std::sqrt(value);
}

inline void cudaMemset(void* place, int byte, size_t count) {
    std::memset(place, byte, count);
}
