#pragma once

#include "metrics/device_info.h"
#include "task/task.h"

/// What one candidate costs without Warpsmith. Nothing is cached, and ncu reads only the metrics
/// that the Judge does, of one call.
namespace warpsmith::benchmarks {

struct UsualCost {
    double buildSeconds = 0; ///< For Python, also checking and timing.
    double ncuSeconds = 0;
};

/// nvcc to a program that calls `source` once, on zeros, and ncu over that.
UsualCost costByHand(const Task& task, const std::string& source, const DeviceInfo& device);

/// published_loop.py, and ncu over it. Run it from the checkout's root.
UsualCost costInPython(const Task& task, const std::string& source, const DeviceInfo& device);

} // namespace warpsmith::benchmarks
