#pragma once

#include <filesystem>
#include <string>

namespace warpsmith {

/// Why there is no sandbox, and the cure, as the settings under `root` tell it. `complaint` is what
/// bubblewrap printed, or empty if there is no bubblewrap.
std::string explainSandboxFailure(const std::string& complaint,
                                  const std::filesystem::path& root = "/");

} // namespace warpsmith
