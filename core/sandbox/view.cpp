#include "sandbox/view.h"

#include "sandbox/sandbox.h"
#include "support/installation.h"
#include "support/text.h"

#include <algorithm>
#include <deque>
#include <fstream>
#include <sstream>

#include <link.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

constexpr int mostLinks = 40;

constexpr std::string_view systemPaths =
    "/usr:/bin:/sbin:/lib:/lib64:/nix/store:/run/opengl-driver:"
    "/etc/alternatives:/etc/ld.so.cache:/etc/nvcc.profile:"
    "/sys/bus:/sys/class:/sys/dev:/sys/devices:/sys/module:/sys/kernel/mm";

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::vector<fs::path> splitList(std::string_view paths) {
    std::vector<fs::path> list;
    std::istringstream stream{std::string(paths)};
    for (std::string path; std::getline(stream, path, ':');) {
        if (path.starts_with('/')) {
            list.emplace_back(path);
        }
    }
    return list;
}

/// The files of the libraries that this program has loaded.
std::vector<fs::path> ownLibraries() {
    std::vector<fs::path> files;
    ::dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t, void* list) {
            static_cast<std::vector<fs::path>*>(list)->emplace_back(library->dlpi_name);
            return 0;
        },
        &files);
    return files;
}

} // namespace

View::View(const Environment& environment) {
    const auto value = [&](const char* name) {
        return environment.contains(name) ? environment.at(name) : "";
    };
    std::error_code ignored;
    searchPath_ = value("PATH");
    showSystem();
    showLoaderFolders();
    for (const char* name : {"LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH"}) {
        showList(value(name));
    }
    showList(environmentValue("WARPSMITH_SANDBOX_SHOW"));
    for (const std::string& name : {std::string("gcc"), std::string("g++"), std::string("ld"),
                                    value("CC"), value("CXX"), value("NVCC_CCBIN")}) {
        const fs::path folder = fs::canonical(showProgram(name), ignored).parent_path();
        if (folder.filename() == "bin" && !isWithinShown(folder)) {
            for (const fs::path& part : installationAt(folder.parent_path())) {
                show(part);
            }
        }
    }

    showProgram("ninja");
    show(programPath("warpsmith-worker"));
    show(resourcePath(""));
    for (const fs::path& library : ownLibraries()) {
        show(library);
    }
}

void View::showSystem() {
    showList(systemPaths);
    std::error_code ignored;
    for (const fs::path& path :
         {fs::path(environmentValue("HOME")), fs::temp_directory_path(ignored), fs::path("/tmp")}) {
        private_.push_back(fs::canonical(path, ignored));
        if (isWithinShown(private_.back())) {
            covers_.insert(private_.back());
        }
    }
}

void View::showList(std::string_view paths) {
    for (const fs::path& path : splitList(paths)) {
        show(path);
    }
}

// The driver's libraries may be in any of these.
void View::showLoaderFolders() {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator("/etc/ld.so.conf.d", ignored)) {
        std::ifstream file(entry.path());
        for (std::string line; std::getline(file, line);) {
            showList(trim(line));
        }
    }
}

void View::show(const fs::path& path) {
    if (!path.is_absolute()) {
        return;
    }
    std::map<fs::path, fs::path> links;
    std::deque<fs::path> left(path.begin(), path.end());
    fs::path real;
    for (int followed = 0; !left.empty();) {
        const fs::path part = left.front();
        left.pop_front();
        if (part.empty() || part == "." || part == "..") {
            if (part == "..") {
                links.try_emplace(real); // A folder on the way, which must exist.
                real = real.parent_path();
            }
            continue;
        }
        std::error_code error;
        const fs::file_status status = fs::symlink_status(real / part, error);
        if (error || followed > mostLinks) {
            return;
        }
        if (fs::is_symlink(status)) {
            const fs::path& target = links[real / part] = fs::read_symlink(real / part, error);
            left.insert(left.begin(), target.begin(), target.end());
            ++followed;
        } else {
            real /= part;
        }
    }
    if (std::ranges::none_of(private_, [&](const fs::path& own) { return isWithin(own, real); })) {
        shown_.insert(real);
        links_.merge(links);
    }
}

fs::path View::showProgram(const std::string& name) {
    for (const fs::path& folder : splitList(name.starts_with('/') ? "/" : searchPath_)) {
        fs::path program = folder / name;
        if (!name.empty() && ::access(program.c_str(), X_OK) == 0) {
            show(program);
            return program;
        }
    }
    return {};
}

bool View::isWithinShown(const fs::path& path) const {
    for (fs::path folder = path.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (covers_.contains(folder) || shown_.contains(folder)) {
            return !covers_.contains(folder);
        }
    }
    return false;
}

std::vector<std::string> View::words() const {
    std::vector<std::string> words;
    std::set<fs::path> mounts = shown_; // In this order, a folder comes before what it holds.
    mounts.insert(covers_.begin(), covers_.end());
    for (const fs::path& path : mounts) {
        if (covers_.contains(path)) {
            words.insert(words.end(), {"--tmpfs", path});
        } else if (!isWithinShown(path)) {
            words.insert(words.end(), {"--ro-bind-try", path, path});
        }
    }
    for (const auto& [link, target] : links_) {
        if (isWithinShown(link) || shown_.contains(link)) {
            continue;
        }
        if (target.empty()) {
            words.insert(words.end(), {"--dir", link});
        } else {
            words.insert(words.end(), {"--symlink", target, link});
        }
    }
    return words;
}

} // namespace warpsmith
