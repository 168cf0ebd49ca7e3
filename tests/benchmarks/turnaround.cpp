// What a candidate costs on a running worker, from new source text to verdict, time and counters,
// beside the usual ways. docs/results.md has the commands and the figures.

#include "builtin/builtin.h"
#include "evaluate/evaluator.h"
#include "footprint.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "support/waiting.h"
#include "task/loader.h"
#include "usual_ways.h"

#include <CLI/CLI.hpp>

#include <atomic>
#include <future>
#include <thread>

using namespace warpsmith;

namespace {

struct Options {
    std::vector<std::string> subjects;
    WorkerOptions worker{.device = "gpu", .unconfined = true};
    TaskOptions task;
    int count = 5;
    int workers = 4;
    double pause = 0;
    bool usual = false;
    bool memory = false;
};

double medianOf(const std::vector<double>& values) {
    return summariseSamples(values, {}).medianUs;
}

double percentRange(const std::vector<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    return 100 * (most - least) / medianOf(values);
}

/// A worker that has evaluated the reference, as a running study's has, and a candidate for it.
class Subject {
public:
    /// `words` is TASK or TASK=CANDIDATE. The candidate is otherwise the built-in Coder's first.
    Subject(const std::string& words, const Options& options)
        : task(loadTask(words.substr(0, words.find('=')), options.task)),
          evaluator(task, options.worker), source(task.reference()) {
        const Evaluation reference = evaluator.evaluate({.source = source});
        const builtin::History history{
            &task, evaluator.device(), {{.source = source, .evaluation = reference}}};
        if (contains(words, "=")) {
            source = loadCandidate(words.substr(words.find('=') + 1));
        } else if (const auto next = builtin::suggest(history)) {
            source = builtin::revise(history, 0, next->move, "").value().source;
        }
    }

    /// Each call gives a text that no cache has seen, with every line at a new number.
    Evaluation evaluate(Stage lastStage, const Evaluator::Progress& progress = {},
                        bool confirm = false) {
        const std::string text = std::string(++serial_, '\n') + source;
        Evaluation evaluation = evaluator.evaluate(
            {.source = text, .lastStage = lastStage, .allowLibrary = true, .confirm = confirm},
            progress);
        if (!evaluation.timeUs() || (lastStage == Stage::Profile && evaluation.kernels.empty())) {
            fail("{}: {} {}", task.name, evaluation.detail, join(evaluation.flags, "; "));
        }
        return evaluation;
    }

    Task task;
    Evaluator evaluator;
    std::string source;

private:
    std::size_t serial_ = 0;
};

// Unless a pause is asked for, candidates follow each other at once, which hides none of the work.
void measureLatency(const Options& options) {
    fmt::print("| Task | Verdict, s | Time, s | Counters, s | Kernel, µs | Its range | Build, s | "
               "ncu, s | Ratio |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    std::vector<double> totals;
    std::vector<double> ratios;
    for (const std::string& words : options.subjects) {
        std::optional<Subject> subject(std::in_place, words, options);
        std::map<Stage, std::vector<double>> seconds;
        std::vector<double> times;
        for (int i = 0; i < options.count; ++i) {
            std::this_thread::sleep_for(std::chrono::duration<double>(options.pause));
            const auto start = Clock::now();
            const auto note = [&](const Evaluation& so) {
                seconds[so.stage].push_back(secondsSince(start));
            };
            const Evaluation evaluation = subject->evaluate(Stage::Profile, note);
            note(evaluation);
            times.push_back(*evaluation.timeUs());
        }
        totals.push_back(medianOf(seconds[Stage::Profile]));
        fmt::print("| `{}` | {:.2f} | {:.2f} | {:.2f} | {:.1f} | {:.1f}% |", subject->task.name,
                   medianOf(seconds[Stage::Check]), medianOf(seconds[Stage::Time]), totals.back(),
                   medianOf(times), percentRange(times));
        if (options.memory) { // In a further evaluation, which watching would slow.
            const auto work = [&] { subject->evaluate(Stage::Profile); };
            fmt::print(" {} |", benchmarks::Footprint::peakDuring(work).text());
        }
        if (options.usual) {
            const auto [task, source, device] =
                std::tuple(subject->task, subject->source, subject->evaluator.device());
            subject.reset();
            const benchmarks::UsualCost cost = task.kind == TaskKind::Native
                                                   ? benchmarks::costByHand(task, source, device)
                                                   : benchmarks::costInPython(task, source, device);
            ratios.push_back((cost.buildSeconds + cost.ncuSeconds) / totals.back());
            fmt::print(" {:.2f} | {:.2f} | {:.1f}× |", cost.buildSeconds, cost.ncuSeconds,
                       ratios.back());
        }
        fmt::print("\n");
        std::fflush(stdout);
    }
    fmt::print("\nMedian: {:.2f} s{}\n", medianOf(totals),
               ratios.empty() ? "" : fmt::format(", {:.1f} times as fast", medianOf(ratios)));
}

// The time that is reported of a new best, each from a fresh process.
void measureRepeats(const Options& options) {
    for (const std::string& words : options.subjects) {
        Subject subject(words, options);
        std::vector<double> times(options.count);
        std::ranges::generate(times,
                              [&] { return *subject.evaluate(Stage::Time, {}, true).timeUs(); });
        fmt::print("{}: {:.1f} µs, with a range of {:.1f}%\n", words, medianOf(times),
                   percentRange(times));
        std::fflush(stdout);
    }
}

void measureSweep(const Options& options) {
    for (const std::string& words : options.subjects) {
        const auto onEach = [&](const std::function<void(int)>& work) {
            std::vector<std::future<void>> running;
            running.reserve(options.workers);
            for (int i = 0; i < options.workers; ++i) {
                running.push_back(std::async(std::launch::async, work, i));
            }
            std::ranges::for_each(running, &std::future<void>::get);
        };
        std::vector<std::optional<Subject>> subjects(options.workers);
        onEach([&](int i) { subjects[i].emplace(words, options); });
        std::atomic<int> begun = 0;
        const auto start = Clock::now();
        onEach([&](int i) {
            for (int serial = ++begun; serial <= options.count; serial = ++begun) {
                subjects[i]->evaluate(Stage::Time);
                if (options.memory && serial % std::max(options.count / 10, 1) == 0) {
                    fmt::print("after {}, {:.0f} s: {}\n", serial, secondsSince(start),
                               benchmarks::Footprint::now().text());
                    std::fflush(stdout);
                }
            }
        });
        fmt::print("{}: {} workers check and time {:.0f} candidates a minute\n", words,
                   options.workers, 60 * options.count / secondsSince(start));
    }
}

} // namespace

int main(int argc, char** argv) try {
    const std::map<std::string, void (*)(const Options&)> modes{
        {"latency", measureLatency}, {"repeat", measureRepeats}, {"sweep", measureSweep}};
    Options options;
    std::string mode;
    CLI::App app;
    app.add_option("mode", mode)->required()->check(CLI::IsMember(modes));
    app.add_option("subjects", options.subjects, "TASK, or TASK=CANDIDATE")->required();
    app.add_option("--device", options.worker.device);
    app.add_option("--count", options.count, "Candidates for each")->check(CLI::PositiveNumber);
    app.add_option("--workers", options.workers, "For a sweep")->check(CLI::PositiveNumber);
    app.add_option("--pause", options.pause,
                   "Seconds before each candidate, as for a model's reply");
    app.add_flag("--usual", options.usual, "Also time nvcc or Python, and ncu");
    app.add_flag("--memory", options.memory, "Also print the memory in use");
    app.add_option("--size", options.task.sizes, "As warpsmith takes it")->allow_extra_args(false);
    CLI11_PARSE(app, argc, argv);
    modes.at(mode)(options);
} catch (const std::exception& error) {
    fmt::print(stderr, "turnaround: {}\n", error.what());
    return 2;
}
