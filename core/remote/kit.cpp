#include "remote/kit.h"

#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <sstream>

#include <sys/utsname.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxKitBytes = 2 * limits::gibibyte; // A debug build's worker is large.

/// These belong to the host's own loader, and cannot be mixed with another's.
constexpr std::array<std::string_view, 9> glibc{"ld-",      "libc.",      "libm.",
                                                "libdl.",   "librt.",     "libpthread.",
                                                "libutil.", "libresolv.", "libmvec."};

/// The host's compiler and Python need the host's own, which may be newer.
constexpr std::array<std::string_view, 2> compilerRuntime{"libstdc++.", "libgcc_s."};

/// The folders of resources/ that no worker reads.
constexpr std::array<std::string_view, 11> clientResources{
    "examples", "fonts",  "icons",   "knowledge", "lessons", "prompts",
    "remote",   "report", "studies", "tasks",     "training"};

bool isOneOf(const std::string& library, const auto& prefixes) {
    return std::ranges::any_of(prefixes, [&](auto prefix) { return library.starts_with(prefix); });
}

/// The libraries that the loader finds for `program`, but for glibc's, by the name that it asks
/// for.
std::map<std::string, fs::path> librariesOf(const fs::path& program) {
    ProcessOptions options{.command = {program}};
    options.environment["LD_TRACE_LOADED_OBJECTS"] = "1"; // As ldd does.
    Process loader(options);
    loader.wait({});
    std::map<std::string, fs::path> libraries;
    for (const std::string_view line : splitLines(loader.output())) {
        const std::size_t arrow = line.find(" => /");
        const std::string name(trim(line.substr(0, arrow)));
        if (arrow != std::string_view::npos && !contains(name, "/") && !isOneOf(name, glibc)) {
            const std::string_view rest = line.substr(arrow + 4);
            libraries[name] = rest.substr(0, rest.rfind(" ("));
        }
    }
    return libraries;
}

/// Ours if it is bundled, since that was built for the same systems as the worker. Empty for none.
fs::path findBubblewrap() {
    std::vector<fs::path> places{programPath("bwrap")};
    std::istringstream path(environmentValue("PATH"));
    for (std::string folder; std::getline(path, folder, ':');) {
        places.push_back(fs::path(folder) / "bwrap");
    }
    const auto found = std::ranges::find_if(places, [](const fs::path& place) {
        return place.is_absolute() && ::access(place.c_str(), X_OK) == 0;
    });
    return found == places.end() ? fs::path() : *found;
}

void addResources(std::map<std::string, fs::path>& sources) {
    const fs::path root = resourcePath("");
    for (fs::recursive_directory_iterator entry(root), end; entry != end; ++entry) {
        const std::string name = entry->path().filename();
        const bool forClient =
            entry.depth() == 0 && std::ranges::find(clientResources, name) != clientResources.end();
        if (forClient || name.starts_with('.') || name == "__pycache__") {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
            sources["share/warpsmith" / entry->path().lexically_relative(root)] = entry->path();
        }
    }
}

/// Each file of the kit, and where it lies here.
std::map<std::string, fs::path> kitSources() {
    const fs::path worker = programPath("warpsmith-worker");
    std::map<std::string, fs::path> sources{
        {"bin/warpsmith-worker", worker},
        {"bin/libwarpsmith-bridge.so", programPath("libwarpsmith-bridge.so")}};
    const auto spare = [](const std::string& name) { return fmt::format("spare/{0}/{0}", name); };
    // The bridge is made of the same parts as the worker, so it needs no other libraries.
    for (const auto& [name, path] : librariesOf(worker)) {
        sources[isOneOf(name, compilerRuntime) ? spare(name) : "lib/warpsmith/" + name] = path;
    }
    if (const fs::path bubblewrap = findBubblewrap(); !bubblewrap.empty()) {
        sources["bin/bwrap"] = bubblewrap;
        for (const auto& [name, path] : librariesOf(bubblewrap)) {
            sources[spare(name)] = path;
        }
    }
    addResources(sources);
    return sources;
}

/// FNV-1a. It only has to tell builds apart: the kits on a host are the user's own.
std::uint64_t hashOf(const std::map<std::string, std::string>& files) {
    std::uint64_t hash = 14'695'981'039'346'656'037U;
    const auto add = [&](std::string_view bytes) {
        for (const unsigned char byte : bytes) {
            hash = (hash ^ byte) * 1'099'511'628'211U;
        }
    };
    for (const auto& [path, bytes] : files) {
        add(fmt::format("{} {}\n", path, bytes.size()));
        add(bytes);
    }
    return hash;
}

} // namespace

Kit::Kit() {
    for (const auto& [path, source] : kitSources()) {
        files_[path] = readFile(source, maxKitBytes);
    }
    name_ = fmt::format("{}-{:016x}", version(), hashOf(files_));
}

const Kit& Kit::own() {
    static const Kit kit;
    return kit;
}

std::string Kit::archive() const {
    // From the bytes that were hashed, since the installation may have been upgraded meanwhile.
    const TemporaryFolder folder;
    const fs::path staged = folder.path() / "kit";
    fs::create_directories(staged / "lib");
    fs::create_directories(staged / "spare");
    std::string list;
    for (const auto& [path, bytes] : files_) {
        writeFile(staged / path, bytes);
        const bool program = path.starts_with("bin/") || bytes.starts_with("#!");
        fs::permissions(staged / path, static_cast<fs::perms>(program ? 0755 : 0644));
        list += path + '\n';
    }
    writeFile(staged / "files", list);
    Process tar({.command = {"tar", "-cf", "../kit.tar", "bin", "lib", "share", "spare", "files"},
                 .folder = staged});
    if (!tar.wait({})->success()) {
        fail("cannot pack the worker for another machine: {}", oneLine(validUtf8(tar.output())));
    }
    return readFile(folder.path() / "kit.tar", maxKitBytes);
}

std::string ownMachine() {
    utsname system{};
    ::uname(&system);
    return fmt::format("{} {}", system.sysname, system.machine);
}

} // namespace warpsmith
