#pragma once

#include <cstdint>
#include <string>

namespace warpsmith {

enum class DeviceKind { None, Gpu, Emulator };

/// What a worker runs candidates on.
struct DeviceInfo {
    DeviceKind kind = DeviceKind::None;
    /// Times are comparable only between evaluations whose devices have the same name.
    std::string name;
    /// For DeviceKind::None: why nothing can run, and the cure. Compiling may still work.
    /// For an emulator that `auto` chose: why there is no GPU.
    std::string problem;
    /// True when this device's times are estimates.
    bool estimated = false;

    std::string chip; ///< "GH100"
    std::string uuid;
    std::string driverVersion;  ///< The newest CUDA that the driver runs: "13.0".
    std::string toolkitVersion; ///< Empty when the worker found no compiler.
    std::string toolkitPath;
    std::string counterProblem; ///< Why counters cannot be read, and the cure; or empty.
    std::string
        sandboxProblem; ///< Why candidates cannot be confined there, and the cure; or empty.
    std::string host;   ///< The name of the machine that the worker runs on.

    int computeMajor = 9;
    int computeMinor = 0;
    int multiprocessors = 0;
    int maxThreadsPerBlock = 1024;
    int maxThreadsPerMultiprocessor = 0;
    int registersPerMultiprocessor = 0;
    int sharedBytesPerMultiprocessor = 0;
    int maxSharedBytesPerBlock = 0; ///< With the opt-in attribute.
    int reservedSharedBytesPerBlock = 0;
    std::int64_t l2Bytes = 0;
    std::int64_t memoryBytes = 0;
    double clockHz = 0;
    double peakBytesPerSecond = 0; ///< Of device memory, from its clock and bus width.

    bool operator==(const DeviceInfo&) const = default;
};

/// The architecture that candidates are built for by default: "sm_80", "sm_90a".
std::string nativeArchitecture(const DeviceInfo& device);

} // namespace warpsmith
