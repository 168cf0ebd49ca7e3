#pragma once

#include <cerrno>
#include <filesystem>

#include <unistd.h>

namespace warpsmith {

/// Makes the folder if need be. Returns why files cannot be made in it, if they cannot.
inline std::error_code makeWritableFolder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error && ::access(folder.c_str(), W_OK) != 0) {
        error.assign(errno, std::generic_category());
    }
    return error;
}

} // namespace warpsmith
