#include "worker/scratch.h"

#include "sandbox/sandbox.h"
#include "support/error.h"
#include "support/json.h"

#include <mutex>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

/// The same for every runner, since ninja builds again whatever has moved.
constexpr const char* placeInSandbox = "/run/scratch";

/// Several runners can have the reference's Build at once.
std::mutex buildFolders;

/// Plain files and folders alone, with their times, which ninja goes by too.
void copyTree(const fs::path& from, const fs::path& to) {
    fs::create_directory(to);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
        const fs::path copy = to / entry.path().lexically_relative(from);
        if (fs::is_directory(entry.symlink_status())) {
            fs::create_directory(copy);
        } else if (fs::is_regular_file(entry.symlink_status())) {
            fs::copy_file(entry.path(), copy);
            fs::last_write_time(copy, entry.last_write_time());
        }
    }
}

void movePaths(Json& value, const std::string& from, const std::string& to) {
    if (value.is_structured()) {
        for (Json& part : value) {
            movePaths(part, from, to);
        }
    } else if (value.is_string() && value.get_ref<std::string&>().starts_with(from)) {
        value.get_ref<std::string&>().replace(0, from.size(), to);
    }
}

} // namespace

Scratch::Scratch(bool confined) : confines_(confined && sandboxProblem().empty()) {
    fs::create_directory(shared());
}

Scratch::~Scratch() {
    returnCaches();
}

ProcessOptions Scratch::house(ProcessOptions options, bool withGpu) const {
    options.folder = shared();
    options.environment["TMPDIR"] = confines_ ? placeInSandbox : shared();
    return confines_ ? confined(options, {.withGpu = withGpu, .folderAt = placeInSandbox})
                     : options;
}

std::string Scratch::buildName() const {
    return fmt::format("build{}", admissions_);
}

std::string Scratch::admit(const Build& build) {
    if (!confines_ || !build.folder) {
        return build.program;
    }
    ++admissions_;
    try {
        // Made out of the process's sight, so that no link of its making can lead the copy astray.
        const std::scoped_lock lock(buildFolders);
        copyTree(build.folder->path(), root_.path() / buildName());
        fs::rename(root_.path() / buildName(), shared() / buildName());
    } catch (const fs::filesystem_error& error) {
        fail("cannot copy a build to {}: {}", root_.path().string(), error.code().message());
    }
    admitted_ = build.folder;
    Json program = Json::parse(build.program);
    movePaths(program, build.folder->path() / "", fs::path(placeInSandbox) / buildName() / "");
    return dumpJson(program);
}

void Scratch::returnCaches() noexcept {
    const std::shared_ptr<TemporaryFolder> build = std::move(admitted_);
    try {
        if (confines_) {
            removeLinks(shared()); // Also so that a folder which it locked can be removed.
        }
        const fs::path copy = shared() / buildName();
        if (!build || !fs::is_directory(fs::symlink_status(copy))) {
            return;
        }
        const std::scoped_lock lock(buildFolders);
        for (const fs::directory_entry& entry : fs::directory_iterator(copy)) {
            const fs::path place = build->path() / entry.path().filename();
            const fs::file_status before = fs::symlink_status(place);
            if (entry.is_directory() && (!fs::exists(before) || fs::is_directory(before))) {
                fs::remove_all(place);
                fs::rename(entry.path(), place);
            }
        }
    } catch (const std::exception&) {
        return; // The next process compiles again.
    }
}

} // namespace warpsmith
