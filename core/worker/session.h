#pragma once

#include "worker/audit/vetting.h"
#include "worker/evidence.h"
#include "worker/standbys.h"
#include "worker/trial.h"

#include <atomic>
#include <functional>

namespace warpsmith {

/// Opens a GPU's memory, or throws an Error that says why it cannot be lent to runners.
using StoreOpener = std::function<std::unique_ptr<Store>(const DeviceInfo&)>;

/// Evaluates candidates for one task on one device, keeping the expected answers and the
/// reference's times between them.
class Session {
public:
    using Progress = std::function<void(const Evaluation&)>;

    /// `deviceName` is as `--device` takes it, and `device` what it turned out to be.
    Session(std::unique_ptr<Frontend> frontend, std::string deviceName, DeviceInfo device,
            StoreOpener openStore);

    /// Calls `progress` after each stage but the last.
    Evaluation evaluate(const EvaluationRequest& request, const Progress& progress,
                        const std::stop_token& stop);

    /// As Evaluator::listings.
    Listings list(const std::string& source, bool mayRun, const std::stop_token& stop);

private:
    /// One request on its way through the stages.
    struct Hearing {
        const EvaluationRequest& request;
        bool isReference = false;
        Evaluation evaluation;
        Build build;
        std::vector<KernelProfile> timedLaunches; ///< From the emulator's estimate.
        std::vector<bool> libraryMadeOutputs;
    };

    const Task& task() const { return frontend_->task(); }
    bool emulated() const { return device_.kind == DeviceKind::Emulator; }
    bool times(const Hearing& hearing) const;

    Evaluation runOnEnoughQueues(const EvaluationRequest& request, const Progress& progress);
    Evaluation runStages(const EvaluationRequest& request, const Progress& progress);
    void runTrial(Hearing& hearing, Trial& trial, const Progress& progress);
    void prepareTask(const EvaluationRequest& request);
    void prepareOracle();
    static std::unique_ptr<Runner> openRunner(const RunnerSettings& settings,
                                              bool withCounters = false);
    bool keepsStandbys() const;
    std::vector<Standbys::Step> stepsToReadiness();
    void expectAnother();
    void settleStandbys() const;
    void endTrial(std::optional<Trial>& trial, const Hearing& hearing);
    void finishUp(Hearing& hearing);
    void prepareCases(Hearing& hearing);
    void vet(Hearing& hearing);
    void prepareReferenceTimes(Hearing& hearing);
    Measurement timeReference(const Size& size);
    Measurement timeTrusted(Runner& runner, const Build& build, const Size& size);
    std::optional<Measurement> timeCandidate(Hearing& hearing, Trial& trial, const Plan& plan,
                                             std::size_t sizeIndex);
    std::unique_ptr<Runner> openUntraced();
    void updateCopyRate(bool again);
    const Frame& sketch(const Size& size);
    bool time(Hearing& hearing, Trial& trial, const Plan& plan);
    void profile(Hearing& hearing, Trial& trial);
    void sampleLines(Hearing& hearing);
    void confirm(Hearing& hearing);
    void addBaselines(Evaluation& evaluation);
    Listings listTriton(const std::string& source);
    Evidence evidence(const Hearing& hearing);
    RerunResult rerun(const Build& build, const Rerun& how);

    std::unique_ptr<Frontend> frontend_;
    DeviceInfo device_;
    StoreOpener openStore_;
    RunnerSettings settings_;
    bool oneQueue_; ///< Nothing so far could use a second stream.
    std::optional<TaskPrograms> programs_;
    std::string whyHostMemory_; ///< On a GPU whose memory cannot be lent, once that is known.
    std::unique_ptr<Store> store_;
    std::optional<Oracle> oracle_;
    std::uint64_t seed_ = 0;
    std::optional<Plan> plan_;
    std::optional<audit::Vetting> vetting_;
    int confirmations_ = 0;
    std::map<SizeValues, Frame> sketches_;    ///< For the emulator's estimates.
    std::string unsupported_;                 ///< Why the device cannot run this task, once known.
    std::vector<Measurement> referenceTimes_; ///< For each timed size; empty until all are known.
    std::optional<std::vector<Baseline>> baselines_;
    std::optional<double> copyRate_;    ///< Bytes a second; 0 if it could not be measured.
    std::unique_ptr<Runner> dismissed_; ///< The last candidate's, killed and not yet waited for.
    std::atomic<bool> wantsCounters_ = false; ///< The last request did, so the next is likely to.
    std::optional<Standbys> standbys_;
};

} // namespace warpsmith
