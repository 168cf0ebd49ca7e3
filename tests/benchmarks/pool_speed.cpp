// How a search's throughput grows with its workers, and what coordinating them costs.
//
//     pool_speed [SECONDS]            SIMULATED workers, 1 to 64, whose evaluations sleep so long
//     pool_speed DEVICE TASK ROUNDS COUNT...    a built-in sweep on COUNT real workers on DEVICE
//
// The search, its study file, the pool, the protocol and the workers' processes are real in both.
// CPU time is this process's alone: the coordinator, its lanes, and the model if it has one.

#include "llm/loopback_model.h"
#include "pool/simulation.h"
#include "search/jobs.h"
#include "search/search.h"
#include "support/waiting.h"
#include "task/loader.h"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <thread>

#include <sys/resource.h>

using namespace warpsmith;

namespace {

struct Figures {
    int evaluations = 0;
    double seconds = 0;
    double cpuSeconds = 0;
    double coordinatorSeconds = 0; ///< The CPU time of the search's own thread.
    double best = 0;

    double perMinute() const { return 60 * evaluations / seconds; }
};

double cpuSeconds(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// From when all the workers are up until `finished` says so.
Figures measure(const Task& task, const WorkerOptions& worker,
                const std::function<void(Search&)>& begin,
                const std::function<bool(const Study&, const Figures&)>& finished) {
    const TemporaryFolder folder;
    const auto pool = std::make_shared<WorkerPool>(worker);
    pool->device();
    while (std::ranges::count(pool->reports(), WorkerReport::State::Starting,
                              &WorkerReport::state) > 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    StudyFile file = StudyFile::create(folder.path() / "study.warp", task);
    Study study = file.study();
    Figures figures;
    Mailbox mailbox;
    const auto apply = [&](const Event& event, double coordinatorSeconds) {
        study.apply(event);
        const auto* evaluated = std::get_if<event::Evaluated>(&event.body);
        figures.evaluations += evaluated != nullptr && evaluated->evaluation.complete &&
                                       !study.candidates()[evaluated->candidate].duplicateOf
                                   ? 1
                                   : 0;
        figures.coordinatorSeconds = coordinatorSeconds;
    };
    Search search(std::move(file),
                  {.worker = worker,
                   .memoryFile = folder.path() / "memory.db",
                   .stopAtFloor = false,
                   .pool = pool},
                  {.onEvent =
                       [&](const Event& event) {
                           mailbox.post(
                               std::bind_front(apply, event, cpuSeconds(CLOCK_THREAD_CPUTIME_ID)));
                       },
                   .onProblem =
                       [&](const std::string& problem) {
                           mailbox.post([problem] { throw Error(problem); });
                       }});
    const Clock::time_point start = Clock::now();
    const double cpuBefore = cpuSeconds(CLOCK_PROCESS_CPUTIME_ID);
    begin(search);
    while (!finished(study, figures)) {
        mailbox.take()();
    }
    if (study.ending() && study.ending()->reason == EndReason::Failed) {
        throw Error(study.ending()->message);
    }
    figures.seconds = secondsSince(start);
    figures.cpuSeconds = cpuSeconds(CLOCK_PROCESS_CPUTIME_ID) - cpuBefore;
    figures.best = study.resultOf(study.best()->id)->speedup().value_or(0);
    return figures;
}

void printHeading() {
    fmt::print("{:>8}{:>13}{:>10}{:>9}{:>18}{:>17}{:>10}{:>8}\n", "workers", "evaluations",
               "a minute", "ratio", "coordinator ms", "all threads ms", "peak MB", "best");
}

void printRow(int workers, const Figures& figures, const Figures& first) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:>8}{:>13}{:>10.0f}{:>9.1f}{:>18.2f}{:>17.2f}{:>10}{:>8.2f}\n", workers,
               figures.evaluations, figures.perMinute(), figures.perMinute() / first.perMinute(),
               1e3 * figures.coordinatorSeconds / figures.evaluations,
               1e3 * figures.cpuSeconds / figures.evaluations, usage.ru_maxrss / 1024,
               figures.best);
    std::fflush(stdout);
}

std::string variant(const Task& task, int number) {
    return fmt::format("{}const int variant = {};\n", task.reference(), number);
}

/// Each worker gets as much to do, in candidates that are submitted at once.
void simulate(const std::string& seconds) {
    constexpr int each = 6;
    const Task task = loadTask("transpose");
    fmt::print(
        "SIMULATED workers: an evaluation sleeps for {} s. CPU times are for one evaluation.\n",
        seconds);
    printHeading();
    std::optional<Figures> first;
    for (const int workers : {1, 2, 4, 8, 16, 32, 64}) {
        const testing::Simulation simulation;
        simulation.set("all.seconds", seconds);
        const int count = each * workers;
        const Figures figures = measure(
            task, withWorkers(simulation.workers({"gpu"}), workers),
            [&](Search& search) {
                for (int id = 1; id < count; ++id) {
                    search.submit(variant(task, id), 0);
                }
            },
            [&](const Study&, const Figures& sofar) { return sofar.evaluations == count; });
        printRow(workers, figures, first ? *first : first.emplace(figures));
    }

    fmt::print(
        "A whole run of `evolve`, with 64 samples, and a SIMULATED model that answers at once.\n");
    const testing::Simulation simulation;
    simulation.set("all.seconds", seconds);
    testing::LoopbackModel model;
    std::atomic<int> written = 0;
    model.setResponder([&](const testing::ReceivedRequest&) {
        return testing::openAiReply(fmt::format("```cuda\n{}```", variant(task, ++written)));
    });
    const RunSettings::Agent agent{.model = "openai:simulated", .baseUrl = model.baseUrl()};
    const RunSettings settings{
        .strategy = "evolve", .coder = agent, .judge = agent, .lastRound = each, .samples = 64};
    const Figures whole = measure(
        task, withWorkers(simulation.workers({"gpu"}), 64),
        [&](Search& search) { search.run(settings); },
        [](const Study& study, const Figures&) { return study.ending().has_value(); });
    printRow(64, whole, first.value());
}

void sweep(const std::vector<std::string>& arguments) {
    const Task task = loadTask(arguments.at(1));
    const WorkerOptions worker{.device = arguments.at(0), .unconfined = true};
    fmt::print("A sweep of {} on {}. CPU times are for one evaluation.\n", task.name,
               describeDevice(worker).name);
    printHeading();
    std::optional<Figures> first;
    for (std::size_t at = 3; at < arguments.size(); ++at) {
        const int workers = std::stoi(arguments[at]);
        const Figures figures = measure(
            task, withWorkers(worker, workers),
            [&](Search& search) { search.run({.lastRound = std::stoi(arguments[2])}); },
            [](const Study& study, const Figures&) { return study.ending().has_value(); });
        printRow(workers, figures, first ? *first : first.emplace(figures));
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        const TemporaryFolder ownCode;
        setenv("WARPSMITH_OWN_CODE", ownCode.path().c_str(), 1);
        if (argc > 4) {
            sweep({argv + 1, argv + argc});
        } else {
            simulate(argc > 1 ? argv[1] : "2");
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "pool_speed: {}\n", error.what());
        return 2;
    }
}
