#include "support/python.h"

#include "support/error.h"
#include "support/folders.h"
#include "support/installation.h"
#include "support/text.h"

#include <optional>
#include <ranges>

#include <unistd.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

bool isProgram(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> locate(const std::string& name) {
    if (!contains(name, "/")) {
        const std::string folders = environmentValue("PATH");
        for (const auto folder : std::views::split(folders, ':')) {
            const fs::path path = fs::path(std::string(folder.begin(), folder.end())) / name;
            if (!folder.empty() && isProgram(path)) {
                return fs::absolute(path);
            }
        }
    }
    for (const fs::path& path : {fs::path(name), fs::path(name) / "bin" / "python"}) {
        if (isProgram(path)) {
            return fs::absolute(path);
        }
    }
    return std::nullopt;
}

} // namespace

fs::path findPython(const std::string& requested) {
    const std::string named = requested.empty() ? environmentValue("WARPSMITH_PYTHON") : requested;
    if (!named.empty()) {
        if (const auto path = locate(named)) {
            return *path;
        }
        fail("there is no Python at \"{}\"; give {} an interpreter that has PyTorch",
             oneLine(named), requested.empty() ? "WARPSMITH_PYTHON" : "--python");
    }
    for (const fs::path& name : {installationPrefix() / "extras" / "python",
                                 userDataFolder() / "python", fs::path("python3")}) {
        if (const auto path = locate(name)) {
            return *path;
        }
    }
    fail("no Python was found, and this task needs one with PyTorch; name it with --python, or run "
         "`warpsmith setup python`");
}

} // namespace warpsmith
