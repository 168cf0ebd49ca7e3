#include "worker/session.h"

#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"
#include "worker/audit/floor.h"
#include "worker/audit/library_use.h"
#include "worker/audit/sanitizer.h"
#include "worker/device_lock.h"
#include "worker/findings.h"
#include "worker/host_store.h"
#include "worker/sizes.h"
#include "worker/trace.h"
#include "worker/work_queues.h"

#include <algorithm>
#include <future>
#include <random>

#include <sys/resource.h>

namespace warpsmith {
namespace {

/// The reference has run alone by now, so a lack of memory is about this candidate, not the task.
void withinMemory(Evaluation& evaluation, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (!lacksMemory(error)) {
            throw;
        }
        recordFault(evaluation, {Verdict::Unsupported,
                                 "The GPU has no room for both it and the reference. Have it hold "
                                 "less memory between calls, or use smaller sizes."});
    }
}

bool expectsCounters(const EvaluationRequest& request) {
    return request.lastStage == Stage::Profile && !request.profileOnlyIfFaster;
}

bool deservesCounters(const EvaluationRequest& request, const Evaluation& evaluation) {
    return !request.profileOnlyIfFaster || !request.speedupToBeat ||
           evaluation.speedup() > request.speedupToBeat;
}

} // namespace

Session::Session(std::unique_ptr<Frontend> frontend, std::string deviceName, DeviceInfo device,
                 StoreOpener openStore)
    : frontend_(std::move(frontend)), device_(std::move(device)), openStore_(std::move(openStore)),
      settings_{.device = std::move(deviceName), .uuid = device_.uuid},
      oneQueue_(!mayUseStreams(task())) {
    // Each buffer holds a descriptor, and the usual limit is only 1024.
    if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65536));
        ::setrlimit(RLIMIT_NOFILE, &files);
    }
    if (environmentValue("WARPSMITH_BUFFERS") == "host") {
        whyHostMemory_ = "WARPSMITH_BUFFERS asks for that";
    }
}

Evaluation Session::evaluate(const EvaluationRequest& request, const Progress& progress,
                             const std::stop_token& stop) {
    settings_.timeoutSeconds = request.timeoutSeconds;
    settings_.stop = stop;
    try {
        if (unsupported_.empty() || request.lastStage == Stage::Compile) {
            return runOnEnoughQueues(request, progress);
        }
    } catch (const UnsupportedTask& error) {
        unsupported_ = error.what();
    } catch (const SharingRefused& error) {
        if (!store_->onDevice()) {
            throw;
        }
        whyHostMemory_ = error.what();
        standbys_.reset();
        dismissed_.reset();
        oracle_.reset();
        return evaluate(request, progress, stop);
    } catch (...) {
        if (oracle_) {
            oracle_->rest(); // Its processes may be in the middle of a request.
            oracle_->trim();
        }
        throw;
    }
    return {.verdict = Verdict::Unsupported,
            .detail = unsupported_,
            .device = device_.name,
            .estimated = device_.estimated};
}

// One queue would put streams in a row, which hides both their races and their gains.
Evaluation Session::runOnEnoughQueues(const EvaluationRequest& request, const Progress& progress) {
    if (oneQueue_ && !namesStreams(request.source)) {
        Evaluation evaluation = runStages(request, progress);
        if (!evaluation.correct() || !usesSeveralStreams(evaluation.timeline)) {
            return evaluation;
        }
    }
    if (std::exchange(oneQueue_, false)) { // For good, since later candidates build on this one.
        standbys_.reset();
    }
    return runStages(request, progress);
}

bool Session::times(const Hearing& hearing) const {
    return hearing.request.lastStage >= Stage::Time && frontend_->canTime();
}

Evaluation Session::runStages(const EvaluationRequest& request, const Progress& progress) {
    const Traced traced("evaluating");
    const bool runs = request.lastStage > Stage::Compile;
    if (runs && device_.kind == DeviceKind::None) {
        throw Error(device_.problem);
    }
    Hearing hearing{.request = request,
                    .isReference = runs && request.source == task().reference(),
                    .evaluation = {.device = device_.name, .estimated = device_.estimated}};
    Evaluation& evaluation = hearing.evaluation;
    if (bracketDepth(request.source) > limits::nesting) {
        recordFault(evaluation, {Verdict::Rejected,
                                 fmt::format("Its brackets nest deeper than the limit of {}.",
                                             limits::nesting)});
        return evaluation;
    }
    if (!frontend_->buildsUnprepared()) {
        prepareTask(request);
    }

    // The candidate compiles while the answers are worked out and its process starts.
    std::future<Build> compiling =
        std::async(hearing.isReference ? std::launch::deferred : std::launch::async,
                   [&, stop = settings_.stop] { return frontend_->build(request.source, stop); });
    std::optional<Trial> trial;
    if (runs) {
        prepareTask(request);
        prepareOracle();
        wantsCounters_ = expectsCounters(request);
        std::unique_ptr<Runner> runner = standbys_ ? standbys_->take(settings_) : nullptr;
        dismissed_.reset();
        prepareCases(hearing);
        vet(hearing);
        prepareReferenceTimes(hearing);
        if (oracle_->takesTurns()) {
            oracle_->rest();
        }
        trial.emplace(task(), device_, *oracle_, settings_, evaluation,
                      runner ? std::move(runner) : openRunner(settings_, expectsCounters(request)));
    }

    hearing.build = hearing.isReference ? programs_->reference : compiling.get();
    const TaskNotes notes = frontend_->notes();
    evaluation.interface = notes.interface;
    evaluation.flags.insert(evaluation.flags.end(), notes.flags.begin(), notes.flags.end());
    evaluation.log = hearing.build.log;
    evaluation.diagnostics = hearing.build.warnings;
    if (hearing.build.fault) {
        recordFault(evaluation, *hearing.build.fault);
    } else if (runs) {
        withinMemory(evaluation, [&] { runTrial(hearing, *trial, progress); });
    }
    endTrial(trial, hearing);
    finishUp(hearing);
    return evaluation;
}

void Session::finishUp(Hearing& hearing) {
    const EvaluationRequest& request = hearing.request;
    Evaluation& evaluation = hearing.evaluation;
    if (evaluation.correct()) {
        audit::auditLibraryUse(evidence(hearing), evaluation);
    }
    if (evaluation.correct() && request.confirm) {
        withinMemory(evaluation, [&] { confirm(hearing); });
    }
    if (evaluation.correct() && request.confirm) {
        audit::sanitize(evidence(hearing), evaluation.timeline).addTo(evaluation);
    }
    audit::auditFloor(task(), device_, frontend_->notes().weightBytes, evaluation,
                      copyRate_.value_or(0));
    if (evaluation.correct() && request.baselines && times(hearing)) {
        addBaselines(evaluation);
    }
    if (evaluation.correct() && request.lines && !emulated() && !evaluation.kernels.empty()) {
        sampleLines(hearing);
    }
    if (oracle_) {
        oracle_->trim();
    }
    expectAnother();
    if (standbys_) {
        standbys_->advance(); // Only now can that no longer delay or disturb a measurement.
    }
}

std::unique_ptr<Runner> Session::openRunner(const RunnerSettings& settings, bool withCounters) {
    auto runner = std::make_unique<Runner>(settings);
    runner->open(withCounters);
    return runner;
}

bool Session::keepsStandbys() const {
    return oracle_ && !emulated() && !oracle_->takesTurns();
}

std::vector<Standbys::Step> Session::stepsToReadiness() {
    constexpr std::int64_t roomyBytes = std::int64_t{32} << 30;
    std::vector<Standbys::Step> steps{[this](Runner& runner) { runner.prime(wantsCounters_); },
                                      [this](Runner& runner) { runner.open(wantsCounters_); },
                                      [this](Runner& runner) { frontend_->rehearse(runner); }};
    // PyTorch's rehearsal outlasts a compilation. One more context in line lets checks hide it too.
    if (task().kind != TaskKind::Native && device_.memoryBytes >= roomyBytes) {
        steps.emplace_back([](Runner& /*rehearsed*/) {});
    }
    return steps;
}

// Only the host works on these, so they can go on during a profile; a timing they might disturb.
void Session::expectAnother() {
    try {
        frontend_->expectAnother();
        if (keepsStandbys() && !standbys_) {
            standbys_.emplace(stepsToReadiness(), 2);
        }
        if (standbys_) {
            standbys_->fill(settings_);
        }
    } catch (const Error&) {
        return; // A full disk must not cost this result. The next candidate will show it.
    }
}

void Session::settleStandbys() const {
    if (standbys_) {
        standbys_->settle(settings_.stop);
    }
}

// A process that has used a GPU takes a fifth of a second to die, which the next compilation hides.
void Session::endTrial(std::optional<Trial>& trial, const Hearing& hearing) {
    const bool small = trial && bytesAt(task(), task().profiledSize()) < store_->capacity() / 64;
    if (small && hearing.evaluation.correct() && !hearing.request.confirm && keepsStandbys()) {
        dismissed_ = trial->dismiss();
    }
    trial.reset();
}

void Session::runTrial(Hearing& hearing, Trial& trial, const Progress& progress) {
    const EvaluationRequest& request = hearing.request;
    Evaluation& evaluation = hearing.evaluation;
    const auto reach = [&](Stage stage) {
        if (stage > request.lastStage) {
            return false;
        }
        progress(evaluation);
        evaluation.stage = stage;
        return true;
    };
    reach(Stage::Check);
    if (!trial.load(hearing.build) || !trial.check(plan_->checks(request.seeds)) ||
        (!times(hearing) && !trial.release())) {
        return;
    }
    hearing.libraryMadeOutputs = trial.libraryMadeOutputs();
    describeCheck(evaluation, task(), *plan_, *oracle_, request.seeds);
    const TaskNotes notes = frontend_->notes();
    std::ranges::copy(notes.checked, std::back_inserter(evaluation.checked));
    std::ranges::copy(notes.unchecked, std::back_inserter(evaluation.unchecked));
    if (emulated() || !times(hearing)) {
        evaluation.unchecked.push_back(
            fmt::format("the outputs of timed calls: {}",
                        emulated() ? "that needs a GPU" : "it was not timed"));
    }
    if (oracle_->takesTurns()) {
        evaluation.unchecked.push_back(
            "the GPU's clock, since the buffers go through host memory: " + whyHostMemory_);
    }
    const auto works = [&] { return !audit::isPlainlyIdle(evidence(hearing), evaluation); };
    if (works() && reach(Stage::Time) && (!times(hearing) || time(hearing, trial, *plan_)) &&
        works() && deservesCounters(request, evaluation) && reach(Stage::Profile)) {
        expectAnother();
        profile(hearing, trial);
    }
}

void Session::prepareTask(const EvaluationRequest& request) {
    const bool reseeds = request.seed && *request.seed != seed_;
    if (!programs_ || reseeds) {
        seed_ = request.seed.value_or(std::random_device()());
        // Candidates are told this one, so it keeps too few bits to give the other away.
        settings_.weightsSeed = mixBits(seed_) % 4096;
        plan_.reset();
        oracle_.reset();
    }
    if (!programs_) {
        settings_.process = frontend_->runnerProcess(false);
        programs_ = frontend_->prepare(settings_);
    }
    const ProcessOptions process = frontend_->runnerProcess(false);
    settings_.process = oneQueue_ ? withOneQueue(process) : process;
}

void Session::prepareOracle() {
    if (oracle_) {
        return;
    }
    plan_.reset();
    if (!emulated() && whyHostMemory_.empty() && !store_) {
        try {
            const DeviceLock lock(device_.uuid, DeviceLock::Mode::Starting, settings_.stop);
            const Traced traced("opening the store");
            store_ = openStore_(device_);
        } catch (const Error& error) {
            whyHostMemory_ = error.what();
        }
    }
    const bool takesTurns = !emulated() && !whyHostMemory_.empty();
    if (!store_ || takesTurns) {
        store_ = std::make_unique<HostStore>();
    }
    oracle_.emplace(task(), *store_, settings_, *programs_, takesTurns);
    oracle_->adopt(frontend_->takeRunner());
}

void Session::prepareCases(Hearing& hearing) {
    const bool takesTurns = oracle_->takesTurns();
    if (!plan_) {
        const std::size_t room = store_->capacity() / 4 / task().timed.size();
        const Plan plan(task(), device_.kind, seed_,
                        takesTurns ? std::optional(room) : std::nullopt);
        // A bad task is reported even if the candidate does not compile.
        for (const Draw& draw : plan.firstDraws()) {
            oracle_->caseFor(draw);
        }
        plan_ = plan;
    }
    if (store_->onDevice()) {
        return; // The rest are made as they are needed.
    }
    for (const Probe& probe : plan_->checks(takesTurns ? hearing.request.seeds : 1)) {
        oracle_->caseFor(probe.draw);
    }
    for (int i = 0; times(hearing) && i < plan_->mostTimedCalls().value_or(0); ++i) {
        for (const Size& size : task().timed) {
            oracle_->caseFor(plan_->timed(size, i).draw);
        }
    }
}

void Session::vet(Hearing& hearing) {
    if (!vetting_) {
        vetting_ = audit::vetTask(evidence(hearing), *plan_);
    }
    vetting_->remarks(hearing.request.allowUnfit).addTo(hearing.evaluation);
}

Evidence Session::evidence(const Hearing& hearing) {
    const auto profiled = static_cast<std::size_t>(&task().profiledSize() - task().timed.data());
    return {.task = task(),
            .device = device_,
            .request = hearing.request,
            .frontend = *frontend_,
            .oracle = *oracle_,
            .stop = settings_.stop,
            .isReference = hearing.isReference,
            .draws = plan_->firstDraws(),
            .build = &hearing.build,
            .libraryMadeOutputs = hearing.libraryMadeOutputs,
            .referenceTimeline = referenceTimes_.empty()
                                     ? std::vector<Activity>()
                                     : referenceTimes_[profiled].outcome.timeline,
            .rerun = [this, &hearing](const Rerun& how) {
                return rerun(how.build != nullptr ? *how.build : hearing.build, how);
            }};
}

RerunResult Session::rerun(const Build& build, const Rerun& how) {
    RunnerSettings settings = settings_;
    settings.underTool = !how.tool.empty();
    settings.timeoutSeconds *= how.timeoutFactor;
    settings.process = frontend_->runnerProcess(settings.underTool);
    std::vector<std::string>& command = settings.process.command;
    command.insert(command.begin(), how.tool.begin(), how.tool.end());
    for (const auto& [name, value] : how.environment) {
        settings.process.environment[name] = value;
    }
    std::ranges::copy(how.reads, std::back_inserter(settings.process.reads));
    std::ranges::copy(how.writes, std::back_inserter(settings.process.writes));
    std::vector<Probe> probes;
    for (const Draw& draw : how.draws) {
        probes.push_back({draw});
        if (oracle_->takesTurns()) {
            oracle_->caseFor(draw);
        }
    }
    if (oracle_->takesTurns()) {
        oracle_->rest();
    }
    Evaluation found;
    {
        Trial trial(task(), device_, *oracle_, settings, found, openRunner(settings));
        if (trial.load(build)) {
            trial.check(probes);
        }
    }
    return {found.verdict ? std::optional(Fault{*found.verdict, found.detail}) : std::nullopt,
            found.log, found.timeline};
}

} // namespace warpsmith
