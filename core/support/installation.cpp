#include "support/installation.h"

#include "support/files.h"
#include "support/folders.h"
#include "support/limits.h"

#include <cstdlib>

namespace warpsmith {

std::string_view version() {
    return WARPSMITH_VERSION;
}

std::filesystem::path programPath(std::string_view name) {
    const std::filesystem::path open = installationPrefix() / "bin" / name;
    const std::filesystem::path hidden = privateFolder() / name;
    std::error_code ignored;
    return !exists(open, ignored) && is_regular_file(hidden, ignored) ? hidden : open;
}

std::filesystem::path resourcePath(std::string_view relative) {
    return installationPrefix() / "share" / "warpsmith" / relative;
}

std::string readResource(std::string_view relative) {
    return readText(resourcePath(relative), limits::sourceBytes);
}

std::string environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

} // namespace warpsmith
