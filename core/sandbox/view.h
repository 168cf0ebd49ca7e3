#pragma once

#include "support/process.h"

#include <set>

namespace warpsmith {

/// The part of the file system that a sandbox can read. Each path is where it is outside, and so
/// are the links that lead to it.
class View {
public:
    /// The system, the compiler and libraries that `environment` leads to, and our own parts.
    explicit View(const Environment& environment);

    /// Leaves out what does not exist, and any folder that holds the home or the temporary folder.
    void show(const std::filesystem::path& path);

    /// Shows the program that a shell would run for `name`, and returns its path; or empty.
    std::filesystem::path showProgram(const std::string& name);

    /// bubblewrap's arguments.
    std::vector<std::string> words() const;

    /// The empty folders that hide a home or temporary folder which lies within the system's.
    const std::set<std::filesystem::path>& covers() const { return covers_; }

private:
    void showSystem();
    void showList(std::string_view paths);
    void showLoaderFolders();
    bool isWithinShown(const std::filesystem::path& path) const;

    std::string searchPath_;
    std::vector<std::filesystem::path> private_;
    std::set<std::filesystem::path> shown_;
    std::set<std::filesystem::path> covers_;
    std::map<std::filesystem::path, std::filesystem::path> links_; ///< No target for a mere folder.
};

} // namespace warpsmith
