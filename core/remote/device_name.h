#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace warpsmith {

/// What one `--device` says: how to reach a machine, and what to use there.
struct DeviceName {
    static constexpr std::size_t maxWorkers = 256;

    std::string user; ///< Empty leaves it to OpenSSH's config, as does a `port` of 0.
    std::string host; ///< Empty without ssh.
    int port = 0;
    bool slurm = false;
    std::vector<std::string> slurmOptions; ///< For srun. Each is one word that starts with "-".
    /// What the first worker opens where it runs: auto, gpu, gpu:N, emulator or emulator:NAME.
    std::string device = "auto";
    /// A name for each worker that this one stands for, each of which stands for a single worker:
    /// "gpu:0-1" gives "gpu:0" and "gpu:1", and "slurm:workers=2" gives "slurm" twice.
    std::vector<std::string> workers;

    bool remote() const { return slurm || !host.empty(); }
};

/// Throws an Error unless `name` is something that `--device` takes. Starts and contacts nothing.
DeviceName parseDeviceName(std::string_view name);

} // namespace warpsmith
