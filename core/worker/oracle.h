#pragma once

#include "worker/compare.h"
#include "worker/frontend.h"
#include "worker/runner.h"

#include <map>

namespace warpsmith {

/// Whether the worker, or the task's own code, failed for want of the device's memory.
bool lacksMemory(const Error& error);

/// Knows the right answers. It gets them by running the task's own sources, in processes that no
/// candidate ever enters, and keeps them in memory that is lent to none. A fault in those sources
/// is a bad task, and so an Error.
class Oracle {
public:
    /// The first three must outlive it, and `settings` may change between calls. With `takesTurns`
    /// the device admits one process at a time.
    Oracle(const Task& task, Store& store, const RunnerSettings& settings, TaskPrograms programs,
           bool takesTurns);
    ~Oracle();

    Store& store() const { return store_; }
    const TaskPrograms& programs() const { return programs_; }
    bool takesTurns() const { return takesTurns_; }

    /// Null only for a variation that cannot be tried; whyNot() then says why. A case can take
    /// many GiB, so hold few at once, and nothing of one for longer than the case itself.
    std::shared_ptr<Case> caseFor(const Draw& draw);
    std::string whyNot(const Size& size, Variation variation) const;

    /// As findMismatch, but an output that differs from the reference's is also held against the
    /// truth, if the reference can give one.
    std::optional<std::string> judge(Case& known, const Frame& results);

    /// Runs the reference on `known` once more, and judges it as it would a candidate.
    std::optional<std::string> judgeReference(Case& known);

    /// What answers have been held against so far: "the reference".
    std::string describeTruth() const;
    /// Empty if there is a truth in double precision, or there would be one on demand.
    std::string whyNoTruth() const;

    /// Inputs that need no answers. A sketch is only good for Runner::estimate.
    Frame inputsFor(const Draw& draw, bool sketch = false);

    /// The reference's process, started if need be.
    Runner& reference();

    /// Starts the process that gives the answers, which is best done before taking a DeviceLock.
    void start();

    /// Loads the reference in a process that is open already, if `opened` is one.
    void adopt(std::unique_ptr<Runner> opened);

    /// Ends its processes, so that the device is the candidate's alone.
    void rest();

    /// Frees the memory that is not worth keeping between evaluations.
    void trim();

private:
    struct Source {
        std::string file;
        const Build* build = nullptr;
        std::unique_ptr<Runner> runner;
    };
    using Kind = std::pair<SizeValues, Variation>;
    using Key = std::tuple<Kind, std::uint64_t, int>;

    Runner& started(Source& source);
    void freeSpare();
    Frame blankFrame(const Size& size);
    void fill(const Frame& frame, const Draw& draw, bool sketch);
    std::optional<Fault> run(Source& source, const Frame& frame,
                             std::byte poisonForIntegers = integerPoison);
    std::shared_ptr<Case> solve(const Draw& draw, std::byte poisonForIntegers = integerPoison);
    std::shared_ptr<Case> makeCase(const Draw& draw);
    void requireFinite(const Case& varied, const std::vector<Tally>& sums) const;
    std::vector<double> learnScales(const Case& first, std::vector<Tally> sums);
    void checkIntegersAreWritten(const Case& first);
    bool addTruth(Case& known);
    void keep(const Key& key, const std::shared_ptr<Case>& made);
    Source& solver() { return programs_.truth ? truth_ : reference_; }

    const Task& task_;
    Store& store_;
    const RunnerSettings& settings_;
    TaskPrograms programs_;
    bool takesTurns_;
    Source reference_;
    Source truth_;
    Source generator_;
    Frame spare_; ///< The last case's memory, which the next takes over if it is free by then.
    Frame spareWide_;
    std::weak_ptr<Case> spareUser_;
    struct Kept {
        std::shared_ptr<Case> made;
        std::size_t bytes = 0;
    };

    std::map<Key, Kept> kept_;
    std::map<SizeValues, std::optional<double>> quickestUs_; ///< Of the calls that gave answers.
    std::map<Kind, std::vector<double>> scales_; ///< Of each argument, over several draws.
    std::map<SizeValues, std::vector<std::size_t>> notFinite_; ///< On the usual inputs.
    std::map<Kind, std::string> refused_;
    std::map<SizeValues, std::string> withoutTruth_; ///< Why the reference could give none.
    bool usedTruth_ = false;
};

} // namespace warpsmith
