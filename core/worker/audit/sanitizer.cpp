#include "worker/audit/sanitizer.h"

#include "sandbox/sandbox.h"
#include "support/installation.h"
#include "support/text.h"
#include "task/language.h"

#include <algorithm>
#include <charconv>
#include <ranges>
#include <set>

#include <unistd.h>

namespace warpsmith::audit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view linePrefix = "========= ";
constexpr std::size_t linesOfAFinding = 4;

/// Race checking slows a kernel a hundredfold and more, and a block races alike at any size.
constexpr std::size_t enoughBytesForRaces = 4 * limits::mebibyte;
constexpr std::size_t mostBytesForRaces = 256 * limits::mebibyte;

struct Tool {
    std::string name;
    std::string finds;
    std::vector<Draw> draws;
};

std::optional<fs::path> findSanitizer(const DeviceInfo& device) {
    const std::string folders = device.toolkitPath + "/bin:" + environmentValue("PATH");
    for (const auto folder : std::views::split(folders, ':')) {
        const fs::path file = fs::path(folder.begin(), folder.end()) / "compute-sanitizer";
        if (file.is_absolute() && ::access(file.c_str(), X_OK) == 0) {
            return file;
        }
    }
    return std::nullopt;
}

/// Keeps the tool off libraries' kernels, which are slow to check and not the candidate's fault.
std::vector<std::string> ownKernelsOnly(const std::vector<Activity>& timeline) {
    std::set<std::string> names;
    for (const Activity& activity : timeline) {
        if (activity.kind == "kernel" && !activity.library) {
            // The tool matches mangled names, which hold the bare name as it is.
            const std::string name = activity.name.substr(0, activity.name.find('<'));
            names.insert(name.substr(name.find_last_of(": ") + 1));
        }
    }
    std::vector<std::string> words;
    for (const std::string& name : names) {
        words.insert(words.end(), {"--kernel-name", "kns=" + name});
    }
    return words;
}

bool startsAFinding(std::string_view line) {
    constexpr std::array<std::string_view, 6> openings{"Invalid __",     "Error: Race reported",
                                                       "Out-of-range",   "Misaligned",
                                                       "Stack overflow", "Malloc/Free error"};
    return std::ranges::any_of(openings, [&](auto opening) { return line.starts_with(opening); });
}

int lineInCandidate(std::string_view finding) {
    int line = 0;
    for (const std::string_view place : {" candidate.cu:", " candidate.py:"}) {
        if (const std::size_t at = finding.find(place); at != std::string_view::npos) {
            std::from_chars(finding.begin() + at + place.size(), finding.end(), line);
        }
    }
    return line;
}

Remarks runTool(const Evidence& evidence, const fs::path& program, const Tool& tool,
                const std::vector<std::string>& filter) {
    const TemporaryFolder folder;
    const fs::path logFile = folder.path() / "log";
    // With PyTorch's allocator, an overrun would land in its pool and go unseen.
    Rerun rerun{.draws = tool.draws,
                .tool = {program, "--tool", tool.name, "--log-file", logFile, "--print-limit", "8",
                         "--report-api-errors", "no", "--show-backtrace", "no",
                         "--force-blocking-launches"},
                .environment = {{"PYTORCH_NO_CUDA_MEMORY_CACHING", "1"}},
                .timeoutFactor = 2};
    rerun.reads = {fs::canonical(program).parent_path()}; // Its libraries lie beside it.
    rerun.writes = {folder.path()};
    std::ranges::copy(filter, std::back_inserter(rerun.tool));
    std::string trouble;
    try {
        const RerunResult result = evidence.rerun(rerun);
        trouble = result.fault ? result.fault->detail : "";
    } catch (const Error& error) {
        trouble = error.what();
    }

    removeLinks(folder.path());
    const std::string log =
        fs::is_regular_file(logFile) ? readText(logFile, 64 * limits::mebibyte) : "";
    const SanitizerReport report = readSanitizerLog(log);
    const std::string what = fmt::format("{}, by compute-sanitizer's {}", tool.finds, tool.name);
    if (report.fault) {
        return {.fault = report.fault};
    }
    if (report.clean && trouble.empty()) {
        Remarks remarks{
            .checked = {fmt::format("{}, up to {}", what, tool.draws.back().size.label())}};
        if (!report.warning.empty()) {
            remarks.flags.push_back("possible_race: compute-sanitizer says: " + report.warning);
        }
        return remarks;
    }
    trouble = fmt::format("{} {} {}", report.problem, trouble, lastLines(log, 1));
    return {.unchecked = {fmt::format("{}: it did not run to the end. {}", what,
                                      shorten(oneLine(trouble), 400))}};
}

} // namespace

SanitizerReport readSanitizerLog(std::string_view log) {
    SanitizerReport report;
    std::vector<std::string> finding;
    for (std::string_view line : splitLines(log)) {
        line.remove_prefix(line.starts_with(linePrefix) ? linePrefix.size() : line.size());
        if (!finding.empty() && (!line.starts_with(' ') || finding.size() == linesOfAFinding)) {
            break;
        }
        if (!finding.empty() || startsAFinding(line)) {
            finding.emplace_back(trim(line));
        } else if (contains(line, " SUMMARY: ")) {
            report.clean = contains(line, ": 0 errors") || contains(line, "(0 errors");
        } else if (report.warning.empty() && line.starts_with("Warning: Race reported")) {
            report.warning = line;
        } else if (report.problem.empty() && contains(line, "Error")) {
            report.problem = line;
        }
    }
    if (!finding.empty()) {
        const std::string text = shorten(join(finding, " "), 600);
        report.fault = {Verdict::RuntimeError,
                        fmt::format("compute-sanitizer found it unsafe: {}.", text),
                        {{.line = lineInCandidate(text), .message = finding[0]}}};
    }
    report.clean = report.clean && !report.fault && report.problem.empty();
    return report;
}

Remarks sanitize(const Evidence& evidence, const std::vector<Activity>& timeline) {
    if (evidence.device.kind != DeviceKind::Gpu) {
        return {.unchecked = {"compute-sanitizer: that needs a GPU"}};
    }
    const std::optional<fs::path> program = findSanitizer(evidence.device);
    if (!program) {
        return {.unchecked = {"compute-sanitizer: it is neither in the toolkit nor on the PATH"}};
    }
    const bool usesLibraries =
        evidence.task.kind != TaskKind::Native || std::ranges::any_of(timeline, &Activity::library);
    const std::vector<std::string> filter =
        usesLibraries ? ownKernelsOnly(timeline) : std::vector<std::string>();
    if (usesLibraries && filter.empty()) {
        return {.unchecked = {"compute-sanitizer: no kernel of its own was traced"}};
    }

    Remarks remarks =
        runTool(evidence, *program, {"memcheck", "stray accesses", evidence.draws}, filter);
    // Triton's compiler, and not the author, places the barriers round shared memory.
    if (remarks.checked.empty() ||
        languageOf(evidence.task, evidence.request.source) == language::triton) {
        return remarks;
    }
    Tool races{"racecheck", "races in shared memory", evidence.draws};
    const auto bytes = [&](const Draw& draw) { return bytesAt(evidence.task, draw.size); };
    const std::size_t most = std::clamp(bytes(std::ranges::min(races.draws, {}, bytes)),
                                        enoughBytesForRaces, mostBytesForRaces);
    std::erase_if(races.draws, [&](const Draw& draw) { return bytes(draw) > most; });
    Remarks more = races.draws.empty()
                       ? Remarks{.unchecked = {races.finds + ": every size is too large"}}
                       : runTool(evidence, *program, races, filter);
    more.checked.insert(more.checked.begin(), remarks.checked[0]);
    return more;
}

} // namespace warpsmith::audit
