// What the sandbox adds to each process: a program that does nothing, started plainly and as a
// runner is, in turns.

#include "device/toolkit.h"
#include "sandbox/sandbox.h"
#include "support/files.h"

#include <algorithm>

#include <fmt/core.h>
#include <sys/resource.h>

using namespace warpsmith;

namespace {

constexpr int starts = 201;
constexpr double idleSeconds = 10;

double millisecondsToRun(bool confines, const Toolkit& toolkit) {
    const TemporaryFolder folder;
    const ProcessOptions options{
        .command = {"true"}, .folder = folder.path(), .reads = installationAt(toolkit.home)};
    const auto start = Clock::now();
    Process(confines ? confined(options, {.withGpu = true}) : options).wait({});
    return 1e3 * secondsSince(start);
}

double processorSecondsOfChildren() {
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

} // namespace

int main() {
    if (const std::string problem = sandboxProblem(); !problem.empty()) {
        fmt::print(stderr, "{}\n", problem);
        return 2;
    }
    const Toolkit toolkit = requireToolkit();
    std::array<std::vector<double>, 2> times;
    for (int i = 0; i < 2 * starts; ++i) {
        times.at(i % 2).push_back(millisecondsToRun(i % 2 == 1, toolkit));
    }
    for (const int way : {0, 1}) {
        std::ranges::sort(times.at(way));
        fmt::print("{:9} median {:.1f} ms, least {:.1f} ms\n", way == 1 ? "confined" : "plain",
                   times.at(way)[starts / 2], times.at(way)[0]);
    }
    const double before = processorSecondsOfChildren();
    Process(confined({.command = {"sleep", fmt::format("{}", idleSeconds)}})).wait({});
    fmt::print("watching an idle process takes {:.2f}% of a core\n",
               100 * (processorSecondsOfChildren() - before) / idleSeconds);
}
