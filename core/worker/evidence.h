#pragma once

#include "evaluate/request.h"
#include "worker/oracle.h"

namespace warpsmith {

/// How to run a candidate once more, in a fresh process.
struct Rerun {
    std::vector<Draw> draws;
    const Build* build = nullptr;  ///< Null for the candidate's own.
    std::vector<std::string> tool; ///< A checking tool's words, to go in front of the command.
    Environment environment;       ///< Added to the runner's.
    std::vector<std::filesystem::path> reads; ///< Likewise, as ProcessOptions has them.
    std::vector<std::filesystem::path> writes;
    double timeoutFactor = 1;
};

struct RerunResult {
    std::optional<Fault> fault; ///< A wrong answer is one too.
    std::string log;
    std::vector<Activity> timeline; ///< As the check leaves it in an evaluation; none under a tool.
};

/// What an audit has to go on.
struct Evidence {
    const Task& task;
    const DeviceInfo& device;
    const EvaluationRequest& request;
    const Frontend& frontend;
    Oracle& oracle;
    std::stop_token stop;
    bool isReference = false;
    /// The first draw at each size that is checked, the small sizes first.
    std::vector<Draw> draws;

    // The rest is known once the candidate has been checked.
    const Build* build = nullptr;
    std::vector<bool> libraryMadeOutputs;    ///< From each checked call whose program could tell.
    std::vector<Activity> referenceTimeline; ///< Once the reference has been timed.
    /// For use once the candidate's first process has ended, since a GPU may admit only one.
    std::function<RerunResult(const Rerun&)> rerun;
};

} // namespace warpsmith
