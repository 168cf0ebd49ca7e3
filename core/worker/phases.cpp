#include "worker/phases.h"

#include "support/files.h"
#include "support/installation.h"
#include "support/text.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

namespace warpsmith {
namespace {

constexpr std::size_t usualPhases = 8;

/// Both halves put this in the names of static kernels. nvcc has one of them make it up, for which
/// the other must wait.
constexpr std::string_view moduleId = "_00000000_18_warpsmith_entry_cu_00000000";

// nvcc would paste the device's code into the host's source. Linking it in lets that compile first.
constexpr std::string_view fatbinHeader = R"(#include "fatbinary_section.h"
extern "C" __attribute__((visibility("hidden"))) const unsigned long long warpsmith_fatbin[];
static const __fatBinC_Wrapper_t __fatDeviceText
    __attribute__((aligned(8), section(".nvFatBinSegment"))) = {
        FATBINC_MAGIC, FATBINC_VERSION, warpsmith_fatbin, 0};
)";
constexpr std::string_view fatbinData = R"(.section .nv_fatbin, "a"
.balign 8
.globl warpsmith_fatbin
.hidden warpsmith_fatbin
warpsmith_fatbin:
.incbin "linked.fatbin"
.section .note.GNU-stack, "", %progbits
)";

/// The name that resources/harness/compile.sh has for a command; or empty.
std::string_view phaseOf(std::string_view command) {
    if (command.starts_with("cudafe++ ")) {
        return "translate_host";
    }
    if (command.starts_with("\"$CICC_PATH/cicc\" ") || command.starts_with("cicc ")) {
        return "translate_device";
    }
    if (command.starts_with("ptxas ")) {
        return "assemble";
    }
    if (command.starts_with("fatbinary ")) {
        return "package";
    }
    if (contains(command, " -E ")) {
        return contains(command, " -D__CUDA_ARCH__=") ? "preprocess_device" : "preprocess_host";
    }
    if (contains(command, " -c ")) {
        return "compile_host";
    }
    return contains(command, " -shared ") ? "link" : "";
}

/// Lets the scripts name each phase's input, or add to its flags.
bool takeArguments(std::map<std::string_view, std::string>& commands) {
    struct Change {
        std::string_view phase, from, to;
    };
    constexpr std::array<Change, 6> changes{{
        {"preprocess_host", R"("warpsmith_entry.cpp4.ii")", R"(host.ii "$@")"},
        {"preprocess_device", R"("warpsmith_entry.cpp1.ii")", R"(device.ii "$@")"},
        {"translate_host", R"("warpsmith_entry.cpp4.ii")", R"("$@")"},
        {"translate_device", R"("warpsmith_entry.cpp1.ii")", R"("$@")"},
        {"compile_host", R"("warpsmith_entry.cudafe1.cpp")", R"("$@")"},
        {"link", " warpsmith_fatbin.s", R"( warpsmith_fatbin.s "$@")"},
    }};
    return std::ranges::all_of(changes, [&](const Change& change) {
        std::string& command = commands[change.phase];
        const bool found = contains(command, change.from);
        command = replaceAll(command, change.from, change.to);
        return found;
    });
}

} // namespace

std::vector<std::string> Phases::dryRun(std::vector<std::string> command, bool withoutStd) {
    command.insert(command.end(), {"--dryrun", "--keep", "--no-device-link"});
    if (withoutStd) {
        command.emplace_back("-D_GLIBCXX_BITS_SPECFUN_H"); // Bessel functions, and all they need.
    }
    return command;
}

std::optional<Phases> Phases::parse(std::string_view printed, const std::filesystem::path& folder) {
    Phases phases;
    std::map<std::string_view, std::string> commands;
    for (const std::string_view whole : splitLines(printed)) {
        if (!whole.starts_with("#$ ")) {
            return std::nullopt; // nvcc has something to say, so let it.
        }
        const std::string line(whole.substr(3));
        const std::size_t equals = line.find_first_of("= ");
        if (equals != std::string::npos && line[equals] == '=') {
            phases.script_ += fmt::format("export {}='{}'\n", line.substr(0, equals),
                                          replaceAll(line.substr(equals + 1), "'", R"('\'')"));
        } else if (!line.starts_with("rm ") &&
                   (phaseOf(line).empty() || !commands.emplace(phaseOf(line), line).second)) {
            return std::nullopt;
        }
    }
    if (commands.size() != usualPhases || contains(commands["assemble"], "--compile-only")) {
        return std::nullopt;
    }
    commands["link"] += " warpsmith_fatbin.s";
    if (!takeArguments(commands)) {
        return std::nullopt;
    }
    for (auto& [name, command] : commands) {
        command = replaceAll(command, " --gen_module_id_file ", " ");
        command = replaceAll(command, R"(--embedded-fatbin="warpsmith_entry.fatbin.c")", "");
        command = replaceAll(command, '"' + folder.string() + '/', "\"$PWD/");
        phases.script_ += fmt::format("{}() {{\n    {}\n}}\n", name, command);
    }
    return phases;
}

std::vector<std::string> Phases::writeTo(const std::filesystem::path& folder) const {
    writeFile(folder / "warpsmith_phases.sh", script_);
    writeFile(folder / "warpsmith_entry.module_id", moduleId);
    writeFile(folder / "warpsmith_entry.fatbin.c", fatbinHeader);
    writeFile(folder / "warpsmith_fatbin.s", fatbinData);
    return {"/bin/sh", resourcePath("harness/compile.sh")};
}

bool leansOnStd(std::string_view source) {
    constexpr std::string_view prefix = "std::";
    for (std::size_t at = source.find(prefix); at != std::string_view::npos;
         at = source.find(prefix, at + 1)) {
        const std::string_view name = source.substr(at + prefix.size());
        if (!name.starts_with("int") && !name.starts_with("uint") && !name.starts_with("size_t")) {
            return true;
        }
    }
    return contains(source, "namespace std");
}

} // namespace warpsmith
