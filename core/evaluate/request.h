#pragma once

#include "metrics/evaluation.h"

#include <cstdint>
#include <optional>
#include <string>

namespace warpsmith {

inline constexpr double defaultTimeoutSeconds = 60;

struct EvaluationRequest {
    std::string source;
    Stage lastStage = Stage::Profile;
    double timeoutSeconds = defaultTimeoutSeconds; ///< For each run of the candidate.
    int seeds = 1;                                 ///< How many draws of the inputs to check.
    std::optional<std::uint64_t> seed;             ///< The first draw's seed; secret by default.
    /// Calling only libraries is then a flag, where it is otherwise a rejection.
    bool allowLibrary = false;
    bool allowUnfit = false; ///< A task that a trivial answer would pass is then only flagged.
    /// For a new best: measures it in one more process, and runs compute-sanitizer if there is one.
    bool confirm = false;
    bool baselines = false; ///< Also times torch.compile, once for each PyTorch task.
    bool lines = false;     ///< On a GPU, also samples where each source line stalls.
    /// The best speedup so far. A candidate that clearly falls short of it is timed more briefly.
    std::optional<double> speedupToBeat;
    bool profileOnlyIfFaster = false; ///< Counters are read only if it beats `speedupToBeat`.
    /// The user wrote the source, or the built-in Coder made it from one that the user wrote, so it
    /// runs even on a worker that has no sandbox.
    bool mayRunUnconfined = false;
};

} // namespace warpsmith
