#pragma once

#include "bench/arm.h"
#include "bench/run.h"
#include "bench/suite.h"
#include "search/search.h"
#include "task/options.h"

namespace warpsmith::bench {

inline constexpr int maxJobs = 256;

/// Every task under every arm, `samples` times.
struct Request {
    std::vector<SuiteTask> tasks;
    std::vector<Arm> arms; ///< Never empty; all have the same number of rounds.
    int samples = 1;
    std::filesystem::path folder; ///< It holds a study for each run, and that is the only state.

    TaskOptions taskOptions; ///< A size applies to the tasks that have it.
    SearchOptions search;    ///< Each arm and sample starts from a copy of its memory file.
    int jobs = 1;            ///< Studies at once; more if there are more workers.
    bool reuse = false;      ///< A source is evaluated once for all the runs of its task.
    bool confirm = true;     ///< A new best is measured again, as in any study.
    bool reportOnly = false; ///< Nothing is run.

    int rounds() const { return arms.front().settings.lastRound; }
};

/// All are optional. They are called one at a time, from any thread.
struct Listener {
    std::function<void(std::size_t finished, std::size_t all)> onStart;
    std::function<void(const Run&)> onRound;  ///< A run has got further.
    std::function<void(const Run&)> onFinish; ///< However it ended.
};

/// Does the runs that the folder lacks, and returns them all: by task, then arm, then sample. After
/// `stop` it returns soon, with some pending. Throws an Error before it runs anything if the folder
/// holds studies of another device or other settings; a task's own failure is only its status.
std::vector<Run> runBench(const Request& request, const Listener& listener,
                          const std::stop_token& stop);

} // namespace warpsmith::bench
