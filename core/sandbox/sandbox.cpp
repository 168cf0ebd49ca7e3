#include "sandbox/sandbox.h"

#include "sandbox/allowance.h"
#include "sandbox/diagnosis.h"
#include "sandbox/restraints.h"
#include "sandbox/view.h"
#include "sandbox/warden.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

#include <algorithm>
#include <mutex>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr double tryingSeconds = 60;
constexpr const char* chosenProgram = "WARPSMITH_BWRAP";

struct Bubblewrap {
    fs::path program;
    bool keepsCounters = false; ///< See countersNeedPower.
    std::string problem;
};

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

// Not --die-with-parent, which fires when the starting thread ends, and not --new-session, which
// would take the warden out of the group that we can kill. The warden does the work of both.
Words namespaceWords(const Bubblewrap& bubblewrap, bool withGpu) {
    Words words{"--unshare-pid",
                "--unshare-net",
                "--unshare-ipc",
                "--unshare-uts",
                "--as-pid-1",
                "--cap-drop",
                "ALL"};
    if (withGpu && bubblewrap.keepsCounters) {
        append(words, {"--cap-add", "CAP_PERFMON"});
    } else {
        words.emplace_back(::geteuid() == 0 ? "--unshare-user-try" : "--unshare-user");
    }
    return words;
}

// The nodes are listed each time, since the driver makes them when it is first used.
Words kernelWords(bool withGpu) {
    Words words{"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"};
    if (::geteuid() == 0) { // Root can write these without any capability.
        for (const char* name : {"acpi", "asound", "bus", "driver", "dynamic_debug", "fs", "irq",
                                 "scsi", "sys", "sysrq-trigger"}) {
            const fs::path path = fs::path("/proc") / name;
            append(words, {"--ro-bind-try", path, path});
        }
    }
    if (!withGpu) {
        return words;
    }
    std::error_code ignored;
    for (const fs::directory_entry& node : fs::directory_iterator("/dev", ignored)) {
        const std::string name = node.path().filename();
        if ((name.starts_with("nvidia") && name != "nvidia-modeset") || name == "dxg") {
            append(words, {"--dev-bind", node.path(), node.path()});
        }
    }
    return words;
}

ProcessOptions wrap(const Bubblewrap& bubblewrap, ProcessOptions options,
                    const SandboxOptions& sandbox) {
    options.environment = confinedEnvironment(std::move(options.environment));
    View view(options.environment);
    view.showProgram(options.command.at(0));
    for (const fs::path& path : options.reads) {
        view.show(path);
    }
    Words words{bubblewrap.program};
    append(words, namespaceWords(bubblewrap, sandbox.withGpu));
    append(words, kernelWords(sandbox.withGpu));
    append(words, view.words());

    options.wardenDescriptor =
        1 + std::max(STDERR_FILENO,
                     options.descriptors.empty() ? 0 : options.descriptors.rbegin()->first);
    Words warden{programPath("warpsmith-worker"), std::string(wardenFlag),
                 std::to_string(*options.wardenDescriptor)};
    const auto lend = [&](const fs::path& folder, const fs::path& place) {
        append(words, {"--bind", folder, place});
        warden.push_back(place);
    };
    fs::path home = "/tmp";
    if (!options.folder.empty()) {
        home = sandbox.folderAt.empty() ? options.folder : sandbox.folderAt;
        lend(options.folder, home);
    }
    for (const fs::path& folder : options.writes) {
        lend(folder, folder);
    }
    for (const fs::path& cover : view.covers()) {
        append(words, {"--remount-ro", cover});
    }
    append(words, {"--remount-ro", "/", "--chdir", home, "--"});
    append(words, warden);
    words.emplace_back("--");
    append(words, options.command);
    options.command = std::move(words);

    options.environment["HOME"] = home;
    options.environment.try_emplace("TMPDIR", home);
    return options;
}

/// What goes wrong with a sandbox that runs nothing much; or empty.
std::string complaintOf(const Bubblewrap& bubblewrap) {
    try {
        Process process(wrap(bubblewrap, {.command = {"/bin/sh", "-c", ":"}}, {.withGpu = true}));
        const std::optional<ExitStatus> status = process.wait(Deadline::after(tryingSeconds));
        process.kill();
        if (status && status->success()) {
            return {};
        }
        return oneLine(fmt::format("it {} {}", status ? status->describe() : "did not finish",
                                   validUtf8(lastLines(process.output(), 1))));
    } catch (const Error& error) {
        return error.what();
    }
}

std::vector<fs::path> programsToTry() {
    if (const std::string chosen = environmentValue(chosenProgram); !chosen.empty()) {
        return {chosen};
    }
    const fs::path onPath = View(toolEnvironment()).showProgram("bwrap");
    return {onPath.empty() ? "/usr/bin/bwrap" : onPath, programPath("bwrap")};
}

Bubblewrap findBubblewrap() {
    Allowance::current(); // A bad setting is an Error, and no reason to go unconfined.
    std::string complaint;
    for (const fs::path& program : programsToTry()) {
        if (::access(program.c_str(), X_OK) != 0) {
            continue;
        }
        if (Bubblewrap able{program, true}; countersNeedPower() && complaintOf(able).empty()) {
            return able;
        }
        const std::string trouble = complaintOf({program});
        if (trouble.empty()) {
            return {program};
        }
        complaint = complaint.empty() ? shorten(trouble, 300) : complaint;
    }
    if (const std::string chosen = environmentValue(chosenProgram);
        complaint.empty() && !chosen.empty()) {
        return {.problem = fmt::format("there is no bubblewrap at \"{}\"; correct or unset {}",
                                       oneLine(chosen), chosenProgram)};
    }
    return {.problem = explainSandboxFailure(complaint)};
}

/// This machine's, which `replacement` takes the place of.
Bubblewrap bubblewrap(const std::optional<Bubblewrap>& replacement = std::nullopt) {
    static std::mutex mutex;
    static std::optional<Bubblewrap> found;
    const std::scoped_lock lock(mutex);
    if (replacement || !found) {
        found = replacement ? *replacement : findBubblewrap();
    }
    return *found;
}

} // namespace

std::string sandboxProblem() {
    return bubblewrap().problem;
}

void giveUpSandbox(const std::string& problem) {
    bubblewrap(Bubblewrap{.problem = problem});
}

ProcessOptions confined(ProcessOptions options, const SandboxOptions& sandbox) {
    const Bubblewrap found = bubblewrap();
    return found.problem.empty() ? wrap(found, std::move(options), sandbox) : options;
}

Environment confinedEnvironment(Environment environment) {
    constexpr std::array<std::string_view, 3> needed{"WARPSMITH_CUDA_HOME", "WARPSMITH_NVDISASM",
                                                     "WARPSMITH_HEAD_START_US"};
    std::erase_if(environment, [&](const auto& variable) {
        const auto& [name, value] = variable;
        const bool outside = name == "HOME" || name == "TMPDIR" || name == "XDG_DATA_HOME" ||
                             name == "CUDA_CACHE_PATH" || name.starts_with("WARPSMITH_");
        const bool inherited = value == environmentValue(name.c_str());
        return outside && inherited && std::ranges::count(needed, name) == 0 &&
               std::ranges::count(Allowance::variables, name) == 0;
    });
    environment["USER"] = "warpsmith";   // For those who would look in /etc/passwd.
    environment[chosenProgram] = "none"; // What a runner starts is confined with it.
    return environment;
}

std::vector<fs::path> installationAt(const fs::path& prefix) {
    std::vector<fs::path> parts;
    for (const char* name : {"bin", "include", "lib", "lib64", "libexec", "pyvenv.cfg", "nvvm",
                             "targets", "extras/CUPTI", "compute-sanitizer",
                             "x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"}) {
        parts.push_back(prefix / name);
    }
    return parts;
}

void removeLinks(const fs::path& folder) {
    std::vector<fs::path> odd;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const fs::file_status status = entry.symlink_status();
        const fs::perms needed =
            fs::is_directory(status) ? fs::perms::owner_all : fs::perms::owner_read;
        if (!fs::is_regular_file(status) && !fs::is_directory(status)) {
            odd.push_back(entry.path());
        } else if ((status.permissions() & needed) != needed) {
            fs::permissions(entry.path(), needed, fs::perm_options::add);
        }
    }
    for (const fs::path& path : odd) {
        fs::remove(path);
    }
}

} // namespace warpsmith
