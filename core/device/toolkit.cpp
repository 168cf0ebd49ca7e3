#include "device/toolkit.h"

#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"

#include <charconv>
#include <sstream>

#include <cuda.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

constexpr int oldestVersion = 12060;

std::optional<Toolkit> toolkitAt(const fs::path& home) {
    std::error_code ignored;
    const fs::path header = home / "include" / "cuda_runtime_api.h";
    if (home.empty() || !fs::exists(home / "bin" / "nvcc", ignored) ||
        !fs::exists(header, ignored)) {
        return std::nullopt;
    }
    Toolkit toolkit{.home = fs::absolute(home)};
    constexpr std::string_view marker = "#define CUDART_VERSION";
    const std::string text = readFile(header, 8 * limits::mebibyte);
    if (const std::size_t at = text.find(marker); at != std::string::npos) {
        const std::string_view digits = trim(std::string_view(text).substr(at + marker.size(), 16));
        std::from_chars(digits.begin(), digits.end(), toolkit.version);
    }
    return toolkit;
}

std::vector<fs::path> placesToLook() {
    // Only a build folder has this link, to the toolkit that it was built with.
    std::error_code ignored;
    std::vector<fs::path> places{fs::read_symlink(installationPrefix() / "toolkit", ignored),
                                 environmentValue("CUDA_HOME"), environmentValue("CUDA_PATH"),
                                 userDataFolder() / "cuda"};
    std::istringstream path(environmentValue("PATH"));
    for (std::string folder; std::getline(path, folder, ':');) {
        places.push_back(
            fs::canonical(fs::path(folder) / "nvcc", ignored).parent_path().parent_path());
    }
    places.emplace_back("/usr/local/cuda");
    return places;
}

} // namespace

std::vector<fs::path> Toolkit::libraryFolders() const {
    std::vector<fs::path> folders;
    for (const char* name : {"lib64", "lib", "extras/CUPTI/lib64"}) {
        if (std::error_code ignored; fs::is_directory(home / name, ignored)) {
            folders.push_back(home / name);
        }
    }
    return folders;
}

std::optional<Toolkit> findToolkit() {
    if (const std::string chosen = environmentValue("WARPSMITH_CUDA_HOME"); !chosen.empty()) {
        return toolkitAt(chosen);
    }
    // The emulator stands in for the runtime whose headers it was built with.
    std::optional<Toolkit> ofAnotherMajor;
    for (const fs::path& home : placesToLook()) {
        auto toolkit = toolkitAt(home);
        if (!toolkit || toolkit->version < oldestVersion) {
            continue;
        }
        if (toolkit->version / 1000 == CUDA_VERSION / 1000) {
            return toolkit;
        }
        if (!ofAnotherMajor) {
            ofAnotherMajor = toolkit;
        }
    }
    return ofAnotherMajor;
}

Toolkit requireToolkit() {
    std::optional<Toolkit> toolkit = findToolkit();
    if (!toolkit) {
        fail("no CUDA compiler was found; set WARPSMITH_CUDA_HOME to a toolkit of 12.6 or later, "
             "or let `warpsmith setup cuda` install one");
    }
    return *toolkit;
}

std::string formatCudaVersion(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string driverMismatch(int driverVersion, const Toolkit& toolkit) {
    // Within a major version, machine code from a newer toolkit runs on an older driver.
    if (driverVersion / 1000 >= toolkit.version / 1000) {
        return {};
    }
    return fmt::format("the NVIDIA driver runs CUDA up to {}, but the toolkit in {} is {}; update "
                       "the driver, or set WARPSMITH_CUDA_HOME to an older toolkit (12.6 or later)",
                       formatCudaVersion(driverVersion), toolkit.home.string(),
                       formatCudaVersion(toolkit.version));
}

} // namespace warpsmith
