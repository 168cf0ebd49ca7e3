#pragma once

#include "device/launch.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace warpsmith::gpu {

struct TracedKernel {
    Launch launch;
    double nanoseconds = 0;
    /// The host's call, and then the start, since one call launches all of a graph's kernels.
    std::pair<std::uint32_t, std::uint64_t> order;
};

/// A kernel, a copy or a fill.
struct Span {
    const char* kind = "";
    std::string name;        ///< A kernel's is mangled.
    std::uint64_t start = 0; ///< In nanoseconds.
    std::uint64_t end = 0;
    std::uint32_t stream = 0;
};

/// The device's work, on all streams, over some stretch of time.
struct Trace {
    std::uint64_t start = UINT64_MAX; ///< Of the earliest kernel, copy or fill, in nanoseconds.
    std::uint64_t end = 0;            ///< Of the latest.
    std::vector<TracedKernel> kernels;
    std::vector<Span> spans; ///< In the order of their starts.
    bool lostRecords = false;

    bool empty() const { return end == 0; }
    double microseconds() const { return static_cast<double>(end - start) / 1e3; }
};

/// Records CUPTI activity while it lives. There can be one at a time.
class Tracer {
public:
    Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    /// All work since the last take, with the kernels in launch order. Synchronise first.
    Trace take();

    /// The time, in nanoseconds, on the clock that the records use.
    static std::uint64_t now();
};

} // namespace warpsmith::gpu
