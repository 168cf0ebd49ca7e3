#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace warpsmith {

/// The limits on all that runs in one sandbox together.
struct Allowance {
    std::uint64_t memoryBytes = 0;
    std::uint64_t threads = 0; ///< Of all its processes.
    std::uint64_t fileBytes = 0;

    static constexpr std::array variables{
        "WARPSMITH_SANDBOX_MEMORY_MIB", "WARPSMITH_SANDBOX_THREADS", "WARPSMITH_SANDBOX_FILES_MIB"};

    /// The stated limits, or what `variables` say. Throws an Error for a bad value.
    static Allowance current();

    /// For a sandbox's first process: what the others have passed, as ExitStatus::excess; or empty.
    std::string findExcessOfProcesses() const;
    std::string findExcessOfFiles(const std::vector<std::filesystem::path>& folders) const;
    std::string wroteTooMuch() const;
};

} // namespace warpsmith
