#pragma once

#include "remote/device_name.h"

#include <string>
#include <string_view>

/// Turns what ssh, srun and our scripts print into one line with a cause and a cure. Each function
/// that throws picks WorkerLost where trying again may help, and Error where it cannot.
namespace warpsmith::diagnosis {

/// The last few lines that say something, as one.
std::string lastWords(std::string_view errors);

/// The id in srun's "job 12 queued and waiting for resources", or an empty string.
std::string queuedJob(std::string_view errors);

/// ssh ended before any shell of ours ran.
[[noreturn]] void failLogin(const DeviceName& name, std::string_view errors);

/// srun ended before the job started. `job` is empty if it was never queued.
[[noreturn]] void failQueue(const std::string& job, std::string_view errors);

/// A script gave up on `place` ("gpu1", "the node of Slurm job 12") with "KIND DETAIL".
[[noreturn]] void failScript(const std::string& place, std::string_view report);

} // namespace warpsmith::diagnosis
