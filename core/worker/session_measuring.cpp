// Session's later stages: timing, profiling, confirming and the baselines.

#include "device/untraced.h"
#include "support/text.h"
#include "worker/audit/floor.h"
#include "worker/device_lock.h"
#include "worker/findings.h"
#include "worker/session.h"
#include "worker/sizes.h"

#include <algorithm>
#include <cmath>

namespace warpsmith {
namespace {

/// No verdict rests on the emulator's estimates and counts, so their inputs can repeat, and they
/// with them.
constexpr std::uint64_t emulatorSeed = 1;

/// Times taken at clocks further apart than this are not compared.
constexpr double clockTolerance = 0.05;

/// A second measurement that is further from the first is flagged.
constexpr double repeatTolerance = 0.1;

bool clocksDiffer(const Measurement& one, const Measurement& other) {
    return one.clockHz > 0 && other.clockHz > 0 &&
           std::abs(one.clockHz / other.clockHz - 1) > clockTolerance;
}

} // namespace

// The reference's own trial supplies its times.
void Session::prepareReferenceTimes(Hearing& hearing) {
    if (!times(hearing) || hearing.isReference || !referenceTimes_.empty()) {
        return;
    }
    std::vector<Measurement> measured;
    for (const Size& size : task().timed) {
        measured.push_back(timeReference(size));
        if (const Outcome& outcome = measured.back().outcome; !outcome.timing) {
            std::ranges::copy(outcome.flags, std::back_inserter(hearing.evaluation.flags));
            return;
        }
    }
    referenceTimes_ = std::move(measured);
}

Measurement Session::timeReference(const Size& size) {
    Measurement measured;
    if (emulated()) {
        const Frame& inputs = sketch(size);
        measured.outcome = oracle_->reference().estimate(inputs, task().cache == CacheState::Cold);
        measured.outcome.timeline = estimatedTimeline(measured.outcome.kernels);
    } else {
        measured = timeTrusted(oracle_->reference(), programs_->reference, size);
    }
    requireOfTask(task().referenceFile, measured.outcome.fault, &size);
    return measured;
}

// `runner` has loaded `build`.
Measurement Session::timeTrusted(Runner& runner, const Build& build, const Size& size) {
    settleStandbys();
    const std::shared_ptr<Case> known = oracle_->caseFor({size, seed_});
    const auto timeIn = [&](Runner& loaded) {
        return Stand(task(), *store_, loaded)
            .timeTrusted(known->inputs, device_, *plan_, settings_.stop);
    };
    Measurement measured = timeIn(runner);
    if (measured.waitsForLaunches && !oracle_->takesTurns()) {
        const std::unique_ptr<Runner> untraced = openUntraced();
        if (!untraced->load(build).fault) {
            measured.allowForTracing(timeIn(*untraced));
        }
    }
    return measured;
}

std::unique_ptr<Runner> Session::openUntraced() {
    RunnerSettings settings = settings_;
    settings.process.environment[untracedVariable] = "1";
    return openRunner(settings);
}

std::optional<Measurement> Session::timeCandidate(Hearing& hearing, Trial& trial, const Plan& plan,
                                                  std::size_t sizeIndex) {
    const Size& size = task().timed[sizeIndex];
    std::optional<double> toBeatUs;
    // With several sizes, a loss at one can be made up at another.
    if (hearing.request.speedupToBeat > 0 && referenceTimes_.size() == 1) {
        toBeatUs = referenceTimes_[0].outcome.timing->medianUs / *hearing.request.speedupToBeat;
    }
    settleStandbys();
    std::optional<Measurement> measured = trial.time(plan, size, toBeatUs);
    if (!measured || !measured->waitsForLaunches || oracle_->takesTurns()) {
        return measured;
    }
    Evaluation found;
    Trial untraced(task(), device_, *oracle_, settings_, found, openUntraced());
    if (untraced.load(hearing.build) && untraced.check({Probe{.draw = {size, seed_}}})) {
        measured->allowForTracing(untraced.time(plan, size).value_or(Measurement()));
    }
    // Beside the first process it may run out of memory, but it may not give a wrong answer.
    if (found.verdict == Verdict::Wrong || found.verdict == Verdict::Rejected) {
        recordFault(hearing.evaluation, {*found.verdict, "In a second process: " + found.detail});
        return std::nullopt;
    }
    return measured;
}

// Other programs can only slow a copy, and a rate that is too low would end a study early. So it is
// measured again for each new best, and the highest stands.
void Session::updateCopyRate(bool again) {
    if ((copyRate_ && !again) || !store_->onDevice()) {
        return;
    }
    const DeviceLock lock(device_.uuid, DeviceLock::Mode::Profiling, settings_.stop);
    copyRate_ = copyRate_.value_or(0);
    try {
        copyRate_ = std::max(*copyRate_, audit::measureCopyRate(*store_));
    } catch (const Error&) {
        return; // Another program took the memory, and no verdict rests on this figure.
    }
}

const Frame& Session::sketch(const Size& size) {
    if (!sketches_.contains(size.values)) {
        sketches_.emplace(size.values, oracle_->inputsFor({size, emulatorSeed}, true));
    }
    return sketches_.at(size.values);
}

bool Session::time(Hearing& hearing, Trial& trial, const Plan& plan) {
    Evaluation& evaluation = hearing.evaluation;
    std::vector<Measurement> measured;
    for (const Size& size : task().timed) {
        const int before = trial.passed(size);
        std::optional<Measurement> one = emulated()
                                             ? trial.estimate(sketch(size))
                                             : timeCandidate(hearing, trial, plan, measured.size());
        if (!one) {
            return false;
        }
        if (emulated()) {
            one->outcome.timeline = estimatedTimeline(one->outcome.kernels);
        } else {
            describeTimedCalls(evaluation, plan, size, trial.passed(size) - before, *one);
        }
        if (!one->outcome.timing) {
            return true;
        }
        if (&size == &task().profiledSize()) {
            hearing.timedLaunches = one->outcome.kernels;
            evaluation.timeline = one->outcome.timeline;
            evaluation.peakBytes =
                one->outcome.peakBytes ? one->outcome.peakBytes : evaluation.peakBytes;
        }
        evaluation.timeMethod = one->outcome.method;
        measured.push_back(std::move(*one));
    }
    if (hearing.isReference) {
        referenceTimes_ = measured;
    }
    for (std::size_t i = 0; i < referenceTimes_.size(); ++i) {
        const Size& size = task().timed[i];
        Measurement reference = referenceTimes_[i];
        if (clocksDiffer(measured[i], reference)) {
            Measurement again = timeReference(size);
            reference = again.outcome.timing ? std::move(again) : std::move(reference);
        }
        if (clocksDiffer(measured[i], reference)) {
            addFlag(evaluation,
                    fmt::format("clocks: at {} the GPU ran at {:.0f} MHz for it, and at "
                                "{:.0f} MHz for the reference",
                                size.label(), measured[i].clockHz / 1e6, reference.clockHz / 1e6));
        }
        evaluation.timings.push_back(
            {size.label(), size.weight, *measured[i].outcome.timing, *reference.outcome.timing});
        if (&size == &task().profiledSize()) {
            evaluation.referencePeakBytes = reference.outcome.peakBytes;
        }
    }
    flagTimings(evaluation);
    updateCopyRate(plan.confirms());
    return true;
}

void Session::profile(Hearing& hearing, Trial& trial) {
    Evaluation& evaluation = hearing.evaluation;
    const Size size = emulated() ? emulatedSize(task()) : task().profiledSize();
    const std::shared_ptr<Case> known = emulated() ? nullptr : oracle_->caseFor({size, seed_});
    Outcome outcome =
        trial.profile(known ? known->inputs : oracle_->inputsFor({size, emulatorSeed}));
    evaluation.kernels = std::move(outcome.kernels);
    evaluation.accesses = std::move(outcome.accesses);
    if (!evaluation.kernels.empty()) {
        evaluation.counterMethod = fmt::format("{}, at {}", outcome.method, size.label());
    }
    if (!evaluation.kernels.empty() && !hearing.timedLaunches.empty()) {
        takeTimedLaunches(evaluation.kernels, hearing.timedLaunches);
        evaluation.counterMethod +=
            fmt::format("; a kernel with a duration, which is estimated, has its grid, block "
                        "and occupancy from {}",
                        task().profiledSize().label());
    }
}

// In a process of its own, which leaves nothing in the evaluation but samples or a reason.
void Session::sampleLines(Hearing& hearing) {
    const Size& size = task().profiledSize();
    Outcome outcome;
    try {
        const std::shared_ptr<Case> known = oracle_->caseFor({size, seed_});
        if (oracle_->takesTurns()) {
            oracle_->rest();
        }
        Runner runner(settings_);
        runner.open(false, true);
        Stand stand(task(), *store_, runner);
        outcome.fault = runner.load(hearing.build).fault;
        if (!outcome
                 .fault) { // The first call may compile or tune, and others need not wait for it.
            outcome.fault = stand.call(known->inputs, false, {.watched = true}).fault;
        }
        if (!outcome.fault) {
            const DeviceLock lock(device_.uuid, DeviceLock::Mode::Profiling, settings_.stop);
            outcome = stand.sampleLines(known->inputs);
        }
    } catch (const Error& error) {
        outcome.fault = Fault{.detail = error.what()};
    }
    addStallSamples(hearing.evaluation, std::move(outcome), size.label());
}

// The first time was chosen for being the best, and so flatters. The second is the one that stands.
void Session::confirm(Hearing& hearing) {
    Evaluation& evaluation = hearing.evaluation;
    Hearing again{
        .request = hearing.request, .isReference = hearing.isReference, .build = hearing.build};
    again.evaluation.verdict = Verdict::Correct;
    const Plan plan = plan_->forConfirming(++confirmations_);
    const bool measures = times(hearing) && !emulated();
    {
        std::unique_ptr<Runner> runner = standbys_ ? standbys_->take(settings_) : nullptr;
        Trial trial(task(), device_, *oracle_, settings_, again.evaluation,
                    runner ? std::move(runner) : openRunner(settings_));
        if (trial.load(hearing.build) && trial.check(plan.checks(1)) && measures) {
            time(again, trial, plan);
        }
    }
    if (!again.evaluation.correct()) {
        recordFault(evaluation,
                    {*again.evaluation.verdict, "In a second process: " + again.evaluation.detail});
        return;
    }
    const std::optional<double> first = evaluation.timeUs();
    const std::optional<double> second = again.evaluation.timeUs();
    if (first && second && std::abs(*second / *first - 1) > repeatTolerance) {
        addFlag(evaluation, fmt::format("unrepeatable: it took {} in one process and {} in another",
                                        formatTime(*first), formatTime(*second)));
    }
    for (const std::string& flag : again.evaluation.flags) {
        const std::string tag = flag.substr(0, flag.find(':') + 1);
        if (std::ranges::none_of(evaluation.flags,
                                 [&](const std::string& one) { return one.starts_with(tag); })) {
            evaluation.flags.push_back(flag);
        }
    }
    if (second) {
        evaluation.timings = again.evaluation.timings;
    }
    evaluation.confirmed = !measures || second;
    evaluation.checked.emplace_back(second ? "checked and timed again in a fresh process"
                                           : "checked again in a fresh process");
}

void Session::addBaselines(Evaluation& evaluation) {
    if (!baselines_) {
        std::vector<Baseline> baselines;
        for (const auto& [name, build] : frontend_->baselines()) {
            Runner runner(settings_);
            runner.open(false);
            Outcome outcome = build.fault ? Outcome{.fault = build.fault} : runner.load(build);
            if (!outcome.fault) {
                outcome = timeTrusted(runner, build, task().profiledSize()).outcome;
            }
            const std::string problem =
                outcome.fault ? outcome.fault->detail : join(outcome.flags, "; ");
            baselines.push_back({name, outcome.timing.value_or(Timing()),
                                 outcome.timing ? "" : shorten(oneLine(problem), 400)});
        }
        baselines_ = std::move(baselines);
    }
    evaluation.baselines = *baselines_;
}

} // namespace warpsmith
