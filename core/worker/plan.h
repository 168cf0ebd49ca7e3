#pragma once

#include "metrics/device_info.h"
#include "worker/inputs.h"

namespace warpsmith {

/// Where each case is made ahead: two to warm up, ten samples, and two to spare.
inline constexpr int callsAhead = 14;

/// Every candidate gets the draws numbered below this. Each confirmation has as many of its own.
inline constexpr int callsForEachRound = 1 << 16;

/// One call of a candidate, whose results are checked.
struct Probe {
    Draw draw;
    bool moves = false; ///< At new addresses, rather than in the last call's buffers.

    /// "n=128 (seed 7), on negated inputs at new addresses".
    std::string describe() const;
};

/// Which calls a candidate gets. No two have the same values, unless repeats() says so.
class Plan {
public:
    /// `task` must outlive it. `roomBytes` is for all the cases at one size, if they must be made
    /// before the candidate starts.
    Plan(const Task& task, DeviceKind device, std::uint64_t seed,
         std::optional<std::size_t> roomBytes = {});

    std::uint64_t seed() const { return seed_; }

    /// The same calls on other values, at the sizes that matter most.
    Plan forConfirming(int round) const;
    bool confirms() const { return confirms_; }

    /// The first draw at each size, the small sizes first.
    std::vector<Draw> firstDraws() const;

    /// The calls of the check. Each further seed adds one at each size.
    std::vector<Probe> checks(int seeds) const;

    /// Whether a size gets more calls than its first, and the variations.
    bool isThorough(const Size& size) const;
    std::vector<Variation> variationsAt(const Size& size) const;

    /// The `index`th call while timing. Some are on varied inputs, and are no samples: a candidate
    /// that counts its calls can never be sure that the usual inputs are all that is left.
    Probe timed(const Size& size, int index) const;
    std::vector<Probe> afterTiming(const Size& size) const;

    /// The most calls that timing may make at one size; empty for no limit.
    std::optional<int> mostTimedCalls() const;

    /// Whether the values at `size` come round again, for want of memory.
    bool repeats(const Size& size) const;

private:
    Draw usual(const Size& size, int call) const;
    int casesThatFit(const Size& size) const;

    const Task* task_;
    std::uint64_t seed_;
    std::optional<std::size_t> roomBytes_;
    std::vector<Size> sizes_;
    std::vector<Size> thorough_;
    int firstCall_ = 0;
    bool confirms_ = false;
};

} // namespace warpsmith
