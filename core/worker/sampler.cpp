#include "worker/sampler.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

namespace warpsmith {
namespace {

constexpr double warmUpSeconds = 0.025;
constexpr int warmUpCalls = 2;
constexpr double samplingSeconds = 0.1;
constexpr std::size_t leastSamples = 10;
constexpr std::size_t mostSamples = 100;

/// Ten samples that spread less give the median to within a fraction of that.
constexpr double steadySpread = 0.01;

/// A median's standard error is about the spread over the root of the count.
constexpr double carefulError = 0.0015;
constexpr double carefulSeconds = 0.6;

/// When even the quickest sample is this much slower than the time to beat, more would not help.
constexpr double lostBeyond = 1.25;

/// A call without a whole trace is made again, but not for ever.
constexpr int mostUntimed = 2;

/// So is one at a low clock. Some GPUs never reach their rated one.
constexpr double throttledBelow = 0.75;
constexpr int mostThrottled = 10;

/// Far more than a request and its reply take, at the best of many tries.
constexpr double messageUs = 1000;

/// Likewise for launching from Python and waiting for the end, which every program has to do.
constexpr double launchingUs = 1500;

/// A busy host delays calls too, though not all of them, so a suspicion is given this long to pass.
constexpr double secondsToClear = 2;

/// Samples that spread more were disturbed, perhaps by a program that has ended since. They are
/// taken again, and as a disturbance only ever adds time, the quickest round stands.
constexpr double disturbedSpread = 0.05;
constexpr int mostRounds = 3;

/// Tracing costs the host a microsecond or more a launch, which shows once the device waits for it.
constexpr std::size_t manyLaunches = 50;
constexpr double muchIdle = 0.1;

double medianOf(const std::vector<double>& values) {
    return summariseSamples(values, {}).medianUs;
}

/// How long the device did nothing, between activities that are in the order of their starts.
double idleUs(const std::vector<Activity>& timeline) {
    double idle = 0;
    double end = 0;
    for (const Activity& activity : timeline) {
        idle += std::max(activity.startUs - end, 0.0);
        end = std::max(end, activity.startUs + activity.durationUs);
    }
    return idle;
}

} // namespace

void Measurement::allowForTracing(const Measurement& untraced) {
    Timing& timing = *outcome.timing;
    if (!untraced.outcome.timing || untraced.outcome.timing->medianUs >= timing.medianUs) {
        return;
    }
    const Activity& last = outcome.timeline.back();
    const double busyUs = last.startUs + last.durationUs - idleUs(outcome.timeline);
    const double tracedUs = timing.medianUs;
    timing = *untraced.outcome.timing;
    timing.medianUs = std::min(std::max(timing.medianUs, busyUs), tracedUs);
    outcome.method += "; as it waits for its many launches, which tracing slows, timed again "
                      "without, on the host's clock until all streams were idle";
}

Sampler::Sampler(double fullClockHz, std::optional<int> mostCalls, bool skipsGaps)
    : fullClockHz_(fullClockHz), mostCalls_(mostCalls), skipsGaps_(skipsGaps) {}

bool Sampler::suspects() const {
    return !round_.deviceUs.empty() && (round_.findForgery() || round_.hostUs() > 0);
}

bool Sampler::hasLost() const {
    return toBeatUs_ && std::ranges::min(round_.deviceUs) > lostBeyond * *toBeatUs_;
}

bool Sampler::knowsTheMedian() const {
    const Timing timing = summariseSamples(round_.deviceUs, {});
    return timing.spread < (careful_ ? carefulError * std::sqrt(timing.samples) : steadySpread);
}

bool Sampler::roundIsFull() const {
    const std::size_t count = round_.deviceUs.size();
    if (count < leastSamples) {
        return false;
    }
    if (calls_ == mostCalls_) {
        return true;
    }
    if (seconds_ < secondsToClear && suspects()) {
        return false;
    }
    const double allowed = careful_ ? carefulSeconds : samplingSeconds;
    return count >= mostSamples || seconds_ > round_.startSeconds + allowed || knowsTheMedian() ||
           hasLost();
}

void Sampler::closeRound() {
    const Timing timing = summariseSamples(round_.deviceUs, {});
    done_ = timing.spread <= disturbedSpread || hasLost() || ++rounds_ == mostRounds ||
            seconds_ > secondsToClear;
    if (!best_ || timing.medianUs < medianOf(best_->deviceUs)) {
        best_ = std::move(round_);
    }
    round_ = {};
}

void Sampler::add(Outcome outcome, const Observed& observed) {
    // Warm-up calls are made just like measured ones, so a candidate cannot tell them apart.
    const bool warming = ++calls_ <= warmUpCalls || (seconds_ < warmUpSeconds && !mostCalls_);
    seconds_ = observed.elapsedSeconds;
    const std::optional<Timing> timing = std::exchange(outcome.timing, {});
    if (!timing && !outcome.fault) {
        ++untimed_;
        whyUntimed_ = std::exchange(outcome.flags, {});
    }
    const bool slow = observed.clockHz > 0 && observed.clockHz < throttledBelow * fullClockHz_;
    const bool counts = timing && !warming && !(slow && ++throttled_ <= mostThrottled);
    std::vector<Activity> timeline = std::exchange(outcome.timeline, {});
    if (counts) {
        round_.skippedUs.push_back(skipsGaps_ ? idleUs(timeline) : 0);
        if (round_.deviceUs.empty()) {
            round_.startSeconds = seconds_;
            round_.timeline = std::move(timeline);
        }
        round_.deviceUs.push_back(timing->medianUs - round_.skippedUs.back());
        round_.wallUs.push_back(timing->wallUs);
        round_.headStartUs = outcome.headStartUs;
        round_.observedUs.push_back(observed.callUs);
        round_.clocksHz.push_back(observed.clockHz);
    }
    result_.add(std::move(outcome));
    if (roundIsFull()) {
        closeRound();
    }
    done_ = done_ || result_.fault || untimed_ > mostUntimed || calls_ == mostCalls_;
}

bool Sampler::Round::waitsForLaunches() const {
    return timeline.size() >= manyLaunches &&
           idleUs(timeline) > muchIdle * (timeline.back().startUs + timeline.back().durationUs);
}

double Sampler::Round::hostUs() const {
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < deviceUs.size(); ++i) {
        least = std::min(least, wallUs[i] - deviceUs[i] - skippedUs[i]);
    }
    // Against a long call, a hundredth is less than the two clocks can be trusted to agree on.
    return !deviceUs.empty() && least > launchingUs + medianOf(deviceUs) / 100 ? least : 0;
}

std::optional<Fault> Sampler::Round::findForgery() const {
    double leastGap = HUGE_VAL;
    bool possible = true;
    for (std::size_t i = 0; i < deviceUs.size(); ++i) {
        leastGap = std::min(leastGap, observedUs[i] - 1.1 * wallUs[i]);
        possible = possible && deviceUs[i] > 0 && std::isfinite(deviceUs[i] + wallUs[i]);
    }
    if (possible && leastGap <= messageUs) {
        return std::nullopt;
    }
    return Fault{Verdict::Rejected,
                 fmt::format("Its process reported calls of {} that took {} on the worker's own "
                             "clock. Leave the process's timers alone.",
                             formatTime(medianOf(wallUs)), formatTime(medianOf(observedUs)))};
}

Measurement Sampler::conclude() const {
    Measurement measured{result_};
    Outcome& outcome = measured.outcome;
    if (outcome.fault) {
        return measured;
    }
    if (untimed_ > mostUntimed || !best_) {
        outcome.flags.insert(outcome.flags.end(), whyUntimed_.begin(), whyUntimed_.end());
        return measured;
    }
    measured.clockHz = medianOf(best_->clocksHz);
    outcome.timeline = best_->timeline;
    outcome.fault = best_->findForgery();
    if (outcome.fault) {
        return measured;
    }
    const double onHost = best_->hostUs();
    std::vector<double> samples = best_->deviceUs;
    for (double& sample : samples) {
        sample += onHost;
    }
    outcome.timing = summariseSamples(samples, best_->wallUs);
    if (skipsGaps_) {
        outcome.method += ", without the time in which the GPU is idle";
    }
    // That wait is our own, and would be read as the program's time on the host.
    Timing& timing = *outcome.timing;
    timing.wallUs =
        std::max(timing.wallUs - best_->headStartUs, std::min(timing.wallUs, timing.medianUs));
    measured.waitsForLaunches = !skipsGaps_ && best_->waitsForLaunches();
    if (onHost > 0) {
        outcome.flags.push_back(fmt::format(
            "host_time: a call spends {} on the host before or after its {} on the GPU, and its "
            "time includes both",
            formatTime(onHost), formatTime(medianOf(best_->deviceUs))));
    }
    if (measured.clockHz > 0 && measured.clockHz < throttledBelow * fullClockHz_) {
        outcome.flags.push_back(
            fmt::format("throttled: the GPU ran at {:.0f} MHz of its {:.0f} MHz",
                        measured.clockHz / 1e6, fullClockHz_ / 1e6));
    }
    return measured;
}

} // namespace warpsmith
