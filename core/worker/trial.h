#pragma once

#include "worker/oracle.h"
#include "worker/stand.h"

namespace warpsmith {

/// Adds a flag, unless the evaluation has it already.
void addFlag(Evaluation& evaluation, std::string flag);

void recordFault(Evaluation& evaluation, const Fault& fault);

/// One candidate's life in one process of its own. What it finds goes into the evaluation, and each
/// step returns false or nothing once the candidate has failed.
class Trial {
public:
    /// `runner` has opened the device. The other arguments must outlive this.
    Trial(const Task& task, const DeviceInfo& device, Oracle& oracle,
          const RunnerSettings& settings, Evaluation& evaluation, std::unique_ptr<Runner> runner);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    /// Ends the trial without waiting for its process to die, as destroying the result does.
    std::unique_ptr<Runner> dismiss();

    bool load(const Build& build);
    bool check(const std::vector<Probe>& probes);

    /// Checks every call that it times.
    std::optional<Measurement> time(const Plan& plan, const Size& size,
                                    std::optional<double> toBeatUs = {});
    std::optional<Measurement> estimate(const Frame& sketch);

    /// The candidate has been checked and timed, so a failure now is only a flag.
    Outcome profile(const Frame& inputs);

    /// Frees its buffers until the next call.
    bool release();

    /// The calls that have passed, at one size.
    int passed(const Size& size) const;
    const std::vector<bool>& libraryMadeOutputs() const { return libraryMadeOutputs_; }

private:
    bool absorb(const Outcome& outcome, const std::string& where);
    std::optional<std::string> findProblem(Case& known);
    Outcome callAndJudge(Case& known, bool moves, const CallOptions& options);
    bool checkOne(const Probe& probe, Case& known, bool first);
    std::optional<Fault> findUnsteadyBits(Case& known);

    const Task& task_;
    const DeviceInfo& device_;
    Oracle& oracle_;
    Store& store_;
    const RunnerSettings& settings_;
    Evaluation& evaluation_;
    std::unique_ptr<Runner> runner_;
    Stand stand_;
    std::map<SizeValues, int> passed_;
    std::vector<bool> libraryMadeOutputs_;
};

} // namespace warpsmith
