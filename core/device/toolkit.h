#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace warpsmith {

/// A CUDA Toolkit on this machine.
struct Toolkit {
    std::filesystem::path home;
    int version = 0; ///< As CUDA counts: 13000 for 13.0.

    std::filesystem::path nvcc() const { return home / "bin" / "nvcc"; }
    std::vector<std::filesystem::path> libraryFolders() const;
};

/// Looks in WARPSMITH_CUDA_HOME if that is set. Otherwise takes the first of 12.6 or later from: a
/// build folder's own, CUDA_HOME, CUDA_PATH, the one that `warpsmith setup` installed, the PATH and
/// /usr/local/cuda. The major version that Warpsmith was built with comes first.
std::optional<Toolkit> findToolkit();

/// As findToolkit, but its absence is an Error that gives the cure.
Toolkit requireToolkit();

/// "13.0" for 13000.
std::string formatCudaVersion(int version);

/// Why a driver that runs CUDA up to `driverVersion` cannot serve the toolkit; or empty.
std::string driverMismatch(int driverVersion, const Toolkit& toolkit);

} // namespace warpsmith
