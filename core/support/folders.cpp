#include "support/folders.h"

#include "support/installation.h"

#include <dlfcn.h>
#include <pwd.h>
#include <unistd.h>

namespace warpsmith {
namespace {

/// The file that holds this code: a program of ours, or the library that Python has loaded.
std::filesystem::path ownFile() {
    Dl_info found{};
    const bool known = ::dladdr(reinterpret_cast<const void*>(&ownFile), &found) != 0;
    const std::string_view name = known && found.dli_fname != nullptr ? found.dli_fname : "";
    return name.ends_with(".so") ? name : std::filesystem::read_symlink("/proc/self/exe");
}

} // namespace

const std::filesystem::path& installationPrefix() {
    static const auto prefix = [] {
        const std::filesystem::path folder = ownFile().parent_path();
        const bool isPrivate = folder.string().ends_with("/lib/warpsmith");
        return (isPrivate ? folder.parent_path() : folder).parent_path();
    }();
    return prefix;
}

std::filesystem::path privateFolder() {
    return installationPrefix() / "lib" / "warpsmith";
}

std::filesystem::path userDataFolder() {
    std::filesystem::path data = environmentValue("XDG_DATA_HOME");
    if (!data.is_absolute()) {
        std::filesystem::path home = environmentValue("HOME");
        if (const passwd* user = home.empty() ? ::getpwuid(::getuid()) : nullptr) {
            home = user->pw_dir;
        }
        data = home / ".local" / "share";
    }
    return data / "warpsmith";
}

} // namespace warpsmith
