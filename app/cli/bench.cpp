#include "bench/report.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"
#include "support/waiting.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace warpsmith::cli {
namespace {

using bench::Figure;
using bench::Run;
using bench::Status;
using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t detailBytes = 300;
constexpr std::size_t mostListed = 20;
constexpr double quietSeconds = 5; ///< Between lines on a run that is still going.

std::filesystem::path defaultFolder(const std::string& suite) {
    const std::string name =
        std::filesystem::weakly_canonical(std::filesystem::absolute(suite)).stem().string();
    return (name.empty() ? "suite" : name) + ".bench";
}

bench::Request requestFor(const Invocation& call) {
    const BenchFlags& flags = call.bench;
    if (flags.jobs < 1 || flags.jobs > bench::maxJobs) {
        fail("--jobs takes a number from 1 to {}", bench::maxJobs);
    }
    const int samples = call.run.samples.value_or(1);
    if (samples < 1 || samples > maxSamples) {
        fail("--samples takes a number from 1 to {}", maxSamples);
    }
    if (call.run.rounds == 0) {
        fail("a bench of no rounds has nothing to compare; give --rounds 1 or more");
    }
    if (!std::ranges::all_of(flags.thresholds,
                             [](double p) { return std::isfinite(p) && p >= 0; })) {
        fail("--fast-p takes speedups of 0 or more, as in --fast-p 1,2");
    }
    if (!call.run.memoryFile.empty() && !std::filesystem::is_regular_file(call.run.memoryFile)) {
        fail("there is no memory {} to start from; check its path", call.run.memoryFile);
    }
    bench::Request request{.tasks = bench::findTasks(call.paths, flags.only),
                           .arms = bench::armsFor(call.run, flags.variations),
                           .samples = samples,
                           .folder = call.output.empty() ? defaultFolder(call.paths.front())
                                                         : std::filesystem::path(call.output),
                           .taskOptions = call.taskOptions,
                           .search = {.worker = call.worker,
                                      .timeoutSeconds = call.timeoutSeconds,
                                      .memoryFile = call.run.memoryFile},
                           .jobs = flags.jobs,
                           .reuse = flags.reuse,
                           .confirm = !flags.withoutConfirming,
                           .reportOnly = flags.report};
    if (std::filesystem::exists(request.folder) && !std::filesystem::is_directory(request.folder)) {
        fail("{} is a file; --output takes a folder", request.folder.string());
    }
    return request;
}

std::string times(Figure speedup, bool estimated) {
    return speedup ? fmt::format("{}{:.2f}×", estimated ? "~" : "", *speedup) : "-";
}

std::string percent(Figure share) {
    return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
}

std::string outcomeText(const Run& run) {
    if (run.status != Status::Done && run.status != Status::Pending) {
        return shorten(oneLine(run.detail), detailBytes);
    }
    if (!run.result().correct) {
        return "no correct kernel";
    }
    return run.result().speedup ? fmt::format("{:.2f}×{}", run.result().speedup.value_or(0),
                                              run.estimated ? ", estimated" : "")
                                : "correct, not timed";
}

class BenchProgress {
public:
    explicit BenchProgress(const bench::Request& request) : request_(request) {}

    bench::Listener listener() {
        return {.onStart = [this](std::size_t finished, std::size_t all) { start(finished, all); },
                .onRound = [this](const Run& run) { tellRound(run); },
                .onFinish = [this](const Run& run) { finish(run); }};
    }

private:
    void start(std::size_t finished, std::size_t all) {
        before_ = finished_ = finished;
        all_ = all;
        start_ = lastLine_ = Clock::now();
        printNote(fmt::format("Bench {}: {} of {} runs to do\n", request_.folder.string(),
                              all - finished, all));
    }

    std::string nameOf(const Run& run) const {
        return oneLine(
            fmt::format("{} ({}{})", run.task, request_.arms[run.arm].label(),
                        request_.samples > 1 ? fmt::format(", sample {}", run.sample + 1) : ""));
    }

    void tellRound(const Run& run) {
        if (!run.rounds.empty() && secondsSince(lastLine_) > quietSeconds) {
            lastLine_ = Clock::now();
            printNote(fmt::format("  {}, round {} of {}: {}\n", nameOf(run), run.rounds.size(),
                                  request_.rounds(), outcomeText(run)));
        }
    }

    void finish(const Run& run) {
        lastLine_ = Clock::now();
        ++finished_;
        const double minutesLeft = secondsSince(start_) / 60 *
                                   static_cast<double>(all_ - finished_) /
                                   static_cast<double>(finished_ - before_);
        printNote(fmt::format(
            "[{}/{}] {}: {}{}\n", finished_, all_, nameOf(run), outcomeText(run),
            minutesLeft >= 1 ? fmt::format(" (about {:.0f} min left)", minutesLeft) : ""));
    }

    const bench::Request& request_;
    std::size_t before_ = 0;
    std::size_t finished_ = 0;
    std::size_t all_ = 0;
    Clock::time_point start_;
    Clock::time_point lastLine_;
};

/// A column of the table: the names of its rows, or one arm's figures.
std::vector<std::pair<std::string, std::string>> figuresOf(const bench::Report& report,
                                                           std::size_t arm) {
    const bench::Summary& summary = report.summaries[arm];
    const auto number = [](Figure value, int digits) {
        return value ? fmt::format("{:.{}f}", *value, digits) : "-";
    };
    std::vector<std::pair<std::string, std::string>> cells{
        {"Strategy", report.arms[arm].settings.strategy},
        {"Model", oneLine(report.arms[arm].model())},
        {"Ablation", report.arms[arm].ablation()},
        {"Tasks", std::to_string(summary.tasks)},
        {"Call", percent(summary.callAccuracy)},
        {"Execution", percent(summary.executionAccuracy)},
        {"Mean", times(summary.meanSpeedup, report.estimated)},
        {"Median", times(summary.medianSpeedup, report.estimated)},
        {"Geomean", times(summary.geometricMeanSpeedup, report.estimated)}};
    for (std::size_t at = 0; at < report.thresholds.size(); ++at) {
        cells.emplace_back(fmt::format("fast_{:g}", report.thresholds[at]),
                           (report.estimated && summary.fast[at] ? "~" : "") +
                               percent(summary.fast[at]));
    }
    for (const int k : std::set{1, (report.samples + 1) / 2, report.samples}) {
        cells.emplace_back(fmt::format("pass@{}", k), percent(summary.passAt[k - 1]));
    }
    cells.emplace_back("Tokens", (summary.tokensEstimated ? "~" : "") + number(summary.tokens, 0));
    cells.emplace_back("Cost", number(summary.cost, 4));
    cells.emplace_back("Minutes", number(summary.minutes, 2));
    if (std::ranges::all_of(report.arms, &std::string::empty, &bench::Arm::ablation)) {
        cells.erase(cells.begin() + 2);
    }
    return cells;
}

std::string summaryTable(const bench::Report& report) {
    Rows rows(report.arms.size() + 1);
    for (std::size_t arm = 0; arm < report.arms.size(); ++arm) {
        rows[0].clear();
        for (const auto& [heading, cell] : figuresOf(report, arm)) {
            rows[0].push_back(heading);
            rows[arm + 1].push_back(cell);
        }
    }
    std::string align(rows[0].size(), 'r');
    std::fill_n(align.begin(), std::ranges::find(rows[0], "Tasks") - rows[0].begin(), 'l');
    return table(rows, align);
}

std::string leftOutText(const bench::Report& report) {
    std::set<std::string> lines;
    int pending = 0;
    for (const Run& run : report.runs) {
        pending += run.status == Status::Pending ? 1 : 0;
        if (run.status == Status::Waiting) {
            lines.insert(
                fmt::format("  `warpsmith resume {}` prints a prompt that waits for a reply.\n",
                            shellQuoted(run.study)));
        } else if (run.status != Status::Done && run.status != Status::Pending) {
            lines.insert(fmt::format("  {}: {}\n", oneLine(run.task), outcomeText(run)));
        }
    }
    std::string text = lines.empty() && pending == 0 ? "" : "\nLeft out of the figures:\n";
    std::size_t listed = 0;
    for (const std::string& line : lines) {
        text += ++listed <= mostListed ? line : "";
    }
    if (listed > mostListed) {
        text += fmt::format("  And {} more, which runs.csv lists.\n", listed - mostListed);
    }
    return text +
           (pending > 0
                ? fmt::format("  Runs not finished: {}. The same command goes on with them.\n",
                              pending)
                : "");
}

std::string reportText(const bench::Report& report, bool reuse) {
    return fmt::format(
        "{}; rounds: {}; samples: {}\n\n{}\n"
        "Speedups are over the reference, for the correct kernels{}.\n"
        "Tokens, cost and minutes are for one kernel{}.\n{}",
        report.device.empty() ? "No device was used" : report.device, report.rounds, report.samples,
        summaryTable(report), report.estimated ? "; ~ marks the emulator's estimates" : "",
        reuse ? "; an evaluation that was reused took no time" : "", leftOutText(report));
}

} // namespace

Exit benchCommand(const Invocation& call) {
    bench::Request request = requestFor(call);
    const Workers workers(withWorkers(call.worker, request.jobs));
    request.search.pool = workers.pool();
    BenchProgress progress(request);
    const bench::Report report =
        bench::reportOn(request, bench::runBench(request, progress.listener(), call.interrupt),
                        call.bench.thresholds);
    if (!request.reportOnly) {
        workers.sumUp();
    }
    const std::vector<std::string> files = bench::writeReport(report, request.folder);

    if (call.json) {
        printJson(bench::reportJson(report));
    } else if (call.bench.csv) {
        printExactly(bench::summaryCsv(report));
    } else {
        print(reportText(report, request.reuse));
    }
    printNote(fmt::format("\n{} holds {}.\n", request.folder.string(), join(files, ", ")));

    if (call.interrupt.stop_requested()) {
        return Exit::Interrupted;
    }
    if (const auto failed = std::ranges::find(report.runs, Status::Failed, &Run::status);
        failed != report.runs.end()) {
        printError(fmt::format("{}: {} (nothing is lost: the same command tries again)",
                               failed->task, failed->detail));
        return Exit::Failure;
    }
    const auto unusable = [](const Run& run) {
        return run.status == Status::BadTask || run.status == Status::NeedsModel;
    };
    if (std::ranges::all_of(report.runs, unusable)) {
        printError(fmt::format("no task could be run; {}: {}", report.runs.front().task,
                               report.runs.front().detail));
        return Exit::Failure;
    }
    return Exit::Success;
}

} // namespace warpsmith::cli
