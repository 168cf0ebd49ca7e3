#pragma once

#include "evaluate/evaluator.h"

/// What this machine has, what it lacks, and how to get it.
namespace warpsmith::doctor {

struct Finding {
    std::string part;
    bool present = false;
    std::string detail; ///< What was found; or what is wrong, and the cure.
};

/// The compiler, the sandbox, the device and its counters.
std::vector<Finding> examineDevice(const DeviceInfo& device);

/// The C++ compiler of this machine, which nvcc needs.
Finding examineHostCompiler();

/// What the interpreter that `--python` leads to has and lacks. Importing PyTorch takes seconds.
std::vector<Finding> examinePython(const std::string& requested, bool onGpu,
                                   const std::stop_token& stop);

/// Which keys for models the environment holds.
Finding examineKeys();

struct NamedDevice {
    std::string name; ///< As `--device` takes it.
    DeviceInfo info;
};

/// Each GPU that `worker` finds, then each GPU that it can emulate.
std::vector<NamedDevice> listDevices(WorkerOptions worker, const std::stop_token& stop);

} // namespace warpsmith::doctor
