#include "cli/evaluation_text.h"

#include "agents/briefing.h"
#include "cli/terminal.h"
#include "metrics/baselines.h"
#include "metrics/catalogue.h"
#include "metrics/headroom.h"
#include "metrics/heat.h"
#include "metrics/metrics_json.h"
#include "metrics/names.h"
#include "support/text.h"

#include <fmt/core.h>

namespace warpsmith::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t logLines = 20;
constexpr std::size_t kernelsShown = 8;
constexpr double smallestStallShown = 1; ///< Percent.

Comparison againstReference(const Evaluation& evaluation) {
    Evaluation reference{.verdict = Verdict::Correct,
                         .device = evaluation.device,
                         .estimated = evaluation.estimated,
                         .timings = evaluation.timings};
    for (SizeTiming& timing : reference.timings) {
        timing.candidate = timing.reference;
    }
    return compareSpeed(evaluation, reference);
}

std::string estimateMark(const Evaluation& evaluation) {
    return evaluation.estimated ? " (estimated)" : "";
}

std::string timingText(const Timing& timing) {
    return timing.samples == 0
               ? formatTime(timing.medianUs)
               : fmt::format("{} (spread {:.1f} %, {} samples)", formatTime(timing.medianUs),
                             100 * timing.spread, timing.samples);
}

std::string timesText(const Evaluation& evaluation, bool isReference) {
    Rows rows{{"Size", evaluation.estimated ? "Estimated time" : "Time", "Reference", "Speedup"}};
    for (const SizeTiming& timing : evaluation.timings) {
        const Evaluation alone{.verdict = Verdict::Correct, .timings = {timing}};
        const bool regression = againstReference(alone) == Comparison::Slower;
        rows.push_back({timing.size, timingText(timing.candidate),
                        formatTime(timing.reference.medianUs),
                        regression ? fmt::format("{:.2f}×, a regression of {:.0f} %",
                                                 timing.speedup(), 100 / timing.speedup() - 100)
                                   : speedupText(alone)});
    }
    for (std::vector<std::string>& row : rows) {
        row.resize(isReference ? 2 : row.size());
    }
    return "\n" + table(rows, "llll") + "  " + evaluation.timeMethod + "\n";
}

/// What else was found out about the time: baselines, memory, libraries and the floor.
std::string contextText(const Evaluation& evaluation) {
    Rows rows;
    for (const Baseline& baseline : evaluation.baselines) {
        const auto speedup = speedupOver(baseline, evaluation);
        rows.push_back(
            {"Against " + baseline.name,
             speedup ? fmt::format("{:.2f}×; it takes {}", *speedup, timingText(baseline.timing))
                     : "not measured: " + shorten(oneLine(baseline.problem), 200)});
    }
    if (evaluation.peakBytes) {
        const auto& reference = evaluation.referencePeakBytes;
        rows.push_back({"Peak memory",
                        formatBytes(*evaluation.peakBytes) +
                            (reference ? "; the reference's is " + formatBytes(*reference) : "")});
    }
    if (const auto share = evaluation.libraryShare) {
        rows.push_back(
            {"Kernel time", fmt::format("{:.0f} % in its own kernels, {:.0f} % in libraries",
                                        100 * (1 - *share), 100 * *share)});
    }
    const Headroom headroom = headroomOf(evaluation);
    if (evaluation.floorUs && headroom.ofFloor) {
        rows.push_back({"Physical floor",
                        fmt::format("{}; it reaches {}{}", formatTime(*evaluation.floorUs),
                                    Headroom{headroom.ofFloor}.text(), estimateMark(evaluation))});
    }
    if (evaluation.copyUs && headroom.ofCopy) {
        rows.push_back(
            {"A copy of its bytes",
             fmt::format("{}; it reaches {}", formatTime(*evaluation.copyUs), headroom.text())});
    }
    if (headroom.ofArithmetic) {
        rows.push_back({"Its own arithmetic",
                        headroom.arithmeticText() +
                            (headroom.arithmeticIsNearer() ? ", which is the nearer limit" : "")});
    }
    if (evaluation.confirmed) {
        rows.push_back({"Confirmed", "measured again in a fresh process"});
    }
    return rows.empty() ? "" : "\n" + table(rows, "ll");
}

std::string listText(std::string_view heading, const std::vector<std::string>& items) {
    std::string text = items.empty() ? "" : fmt::format("\n{}:\n", heading);
    for (const std::string& item : items) {
        text += "  " + oneLine(item) + "\n";
    }
    return text;
}

/// The source lines that touch global or shared memory, where the device counts by line.
std::string linesText(const KernelProfile& kernel) {
    Rows rows{{"Line", "Global requests", "Sectors", "Bank conflicts", "Active threads"}};
    for (const LineProfile& line : kernel.lines) {
        const auto sum = [&](metric::Name loads, metric::Name stores) {
            return findMetric(line.metrics, loads).value_or(0) +
                   findMetric(line.metrics, stores).value_or(0);
        };
        const double requests = sum(metric::globalLoadRequests, metric::globalStoreRequests);
        if (requests + sum(metric::sharedLoadWavefronts, metric::sharedStoreWavefronts) == 0) {
            continue;
        }
        const auto count = [](double value) { return formatMetric(MetricUnit::Count, value); };
        const auto threads = findMetric(line.metrics, metric::activeThreads);
        rows.push_back({std::to_string(line.line), count(requests),
                        count(sum(metric::globalLoadSectors, metric::globalStoreSectors)),
                        count(sum(metric::sharedLoadConflicts, metric::sharedStoreConflicts)),
                        threads ? formatMetric(MetricUnit::Ratio, *threads) : ""});
    }
    return rows.size() == 1 ? "" : "\n" + table(rows, "rrrrr");
}

std::string kernelText(const agents::KernelSummary& summary, bool estimated) {
    const KernelProfile& kernel = *summary.slowestLaunch;
    Rows cells;
    for (const MetricInfo& info : metricCatalogue()) {
        const auto value = findMetric(kernel.metrics, info.name);
        if (value && (info.group != MetricGroup::Stalls || info.unit != MetricUnit::Percent ||
                      *value >= smallestStallShown)) {
            const bool guessed = estimated && info.name == metric::duration;
            const bool stall =
                info.group == MetricGroup::Stalls && info.unit == MetricUnit::Percent;
            cells.push_back({(stall ? "Stall: " : "") + info.label + (guessed ? ", estimated" : ""),
                             formatMetric(info.unit, *value)});
        }
    }
    // Two columns, each read downwards.
    const std::size_t height = (cells.size() + 1) / 2;
    for (std::size_t at = height; at < cells.size(); ++at) {
        cells[at - height].insert(cells[at - height].end(), {"  " + cells[at][0], cells[at][1]});
    }
    cells.resize(height);
    return fmt::format(
        "\n{}<<<({}, {}, {}), ({}, {}, {})>>>{}\n{}", oneLine(kernel.name), kernel.grid[0],
        kernel.grid[1], kernel.grid[2], kernel.block[0], kernel.block[1], kernel.block[2],
        summary.launches > 1 ? fmt::format(", the slowest of {} launches", summary.launches) : "",
        table(cells, "lrlr") + linesText(kernel));
}

/// The lines where a GPU's samples most often found a warp.
std::string stallsText(const Evaluation& evaluation) {
    constexpr std::size_t linesShown = 10;
    if (evaluation.lineMethod.empty()) {
        return evaluation.lineProblem.empty()
                   ? ""
                   : "\nNo stall samples: " + oneLine(evaluation.lineProblem) + "\n";
    }
    Rows rows{{"Line", "Samples", "Share", "Commonest state"}};
    for (const HotLine& hot : hotLines(sumByLine(evaluation), HeatKind::Samples)) {
        if (rows.size() <= linesShown) {
            rows.push_back({std::to_string(hot.line), formatMetric(MetricUnit::Count, hot.value),
                            formatMetric(MetricUnit::Percent, 100 * hot.share),
                            hot.totals.states.empty() ? "" : hot.totals.states[0].name});
        }
    }
    return "\n" + table(rows, "rrrl") + "  " + oneLine(evaluation.lineMethod) + "\n";
}

std::string countersText(const Evaluation& evaluation) {
    const auto kernels = agents::summariseKernels(evaluation);
    std::string text;
    for (std::size_t at = 0; at < std::min(kernels.size(), kernelsShown); ++at) {
        text += kernelText(kernels[at], evaluation.estimated);
    }
    if (kernels.size() > kernelsShown) {
        text += fmt::format("\nShorter kernels: {} more, which --json lists.\n",
                            kernels.size() - kernelsShown);
    }
    text += evaluation.counterMethod.empty() ? "" : "  " + evaluation.counterMethod + "\n";
    return text + stallsText(evaluation);
}

} // namespace

std::string deviceText(const DeviceInfo& device) {
    return fmt::format("Device: {}{}{}\n", oneLine(device.name),
                       device.estimated ? ", whose times are estimates" : "",
                       device.problem.empty() ? ""
                                              : ". Not a GPU, because " + oneLine(device.problem));
}

std::string speedupText(const Evaluation& evaluation) {
    const auto speedup = evaluation.speedup();
    if (!speedup) {
        return {};
    }
    const Comparison comparison = againstReference(evaluation);
    return fmt::format("{:.2f}×{}{}", *speedup, estimateMark(evaluation),
                       comparison == Comparison::Tie
                           ? ", a tie"
                           : (comparison == Comparison::Slower ? ", slower" : ""));
}

std::string headroomText(const Evaluation& evaluation) {
    const Headroom headroom = headroomOf(evaluation);
    if (!headroom.ofBandwidth()) {
        return {};
    }
    return fmt::format(", at {}{}{}", headroom.estimated ? "an estimated " : "", headroom.text(),
                       headroom.arithmeticIsNearer()
                           ? " and, by its own arithmetic, " + headroom.arithmeticText()
                           : "");
}

Json evaluationJson(const Evaluation& evaluation) {
    const Headroom headroom = headroomOf(evaluation);
    Json out = evaluation;
    out["of_floor"] = headroom.ofFloor;
    out["of_copy"] = headroom.ofCopy;
    out["of_arithmetic"] = headroom.ofArithmetic;
    return out;
}

std::string stageText(const Evaluation& evaluation, bool isReference) {
    if (!evaluation.verdict) {
        return "compiled";
    }
    if (!evaluation.correct()) {
        return fmt::format("{}: {}", verdictName(*evaluation.verdict),
                           shorten(oneLine(evaluation.detail), 300));
    }
    // The floor and the pipes' counters come last.
    const std::string limits = evaluation.complete ? headroomText(evaluation) : "";
    if (evaluation.stage == Stage::Profile) {
        return "profiled" + limits;
    }
    const auto time = evaluation.timeUs();
    if (!time) {
        return "correct";
    }
    return formatTime(*time) +
           (isReference ? estimateMark(evaluation) : ", " + speedupText(evaluation)) + limits;
}

std::string evaluationText(const Evaluation& evaluation, bool isReference) {
    std::string text(evaluation.verdict ? verdictName(*evaluation.verdict) : "compiled");
    if (const auto time = evaluation.timeUs()) {
        text += isReference
                    ? fmt::format(": the reference takes {}{}", formatTime(*time),
                                  estimateMark(evaluation))
                    : fmt::format(": {}, speedup {}", formatTime(*time), speedupText(evaluation));
        text += evaluation.timings.size() > 1 ? " (geometric means)" : "";
    }
    text += evaluation.device.empty() ? "\n" : " on " + evaluation.device + "\n";
    if (!evaluation.detail.empty()) {
        text += std::string(trim(evaluation.detail)) + "\n";
    }
    if (evaluation.correct() && !evaluation.checkedSizes.empty()) {
        text += "Checked at " + join(evaluation.checkedSizes, "; ") + "\n";
    }
    for (const std::string& flag : evaluation.flags) {
        text += "Warning: " + flag + "\n";
    }
    for (const Diagnostic& diagnostic : evaluation.diagnostics) {
        text += fmt::format("  {}{}: {}\n",
                            diagnostic.line > 0 ? fmt::format("line {}: ", diagnostic.line) : "",
                            diagnostic.error ? "error" : "warning", diagnostic.message);
    }
    if (!evaluation.correct() && evaluation.diagnostics.empty() && !trim(evaluation.log).empty()) {
        text += "\nThe end of its output:\n" + lastLines(trim(evaluation.log), logLines) + "\n";
    }
    if (!evaluation.timings.empty()) {
        text += timesText(evaluation, isReference);
    }
    return text + contextText(evaluation) + listText("Checked", evaluation.checked) +
           listText("Not checked", evaluation.unchecked) + countersText(evaluation);
}

} // namespace warpsmith::cli
