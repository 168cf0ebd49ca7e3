#pragma once

#include "device/device.h"

namespace warpsmith {

/// A program's time at one size.
struct Measurement {
    Outcome outcome;    ///< With the timing, unless a flag or a fault says why not.
    double clockHz = 0; ///< The median at which the GPU ran; 0 if not known.
    /// The device spends much of the call waiting for the host's many launches, which tracing
    /// slows.
    bool waitsForLaunches = false;

    /// Takes the time of a process that was not traced, if that is less. Nothing watched that
    /// process, so it is never believed below the time for which the traced one kept the device
    /// busy.
    void allowForTracing(const Measurement& untraced);
};

/// Turns timed calls into a time. It runs in the worker, so that a candidate's process reports
/// single calls and nothing else, and each report is held against the worker's own clock.
class Sampler {
public:
    /// What the worker saw for itself of one call.
    struct Observed {
        double callUs = 0;
        double clockHz = 0;
        double elapsedSeconds = 0; ///< Since timing began.
    };

    /// With `mostCalls`, it is done after that many at the latest. `skipsGaps` is for a call that
    /// is really several, between which the device waits for no fault of the program's.
    Sampler(double fullClockHz, std::optional<int> mostCalls, bool skipsGaps = false);

    bool done() const { return done_; }
    bool wantsTimeline() const { return skipsGaps_ || round_.deviceUs.empty(); }
    /// A program that is surely slower than this has lost, and its time need not be exact.
    void setTimeToBeat(double microseconds) { toBeatUs_ = microseconds; }
    /// For the time that is reported of a best candidate: it samples for longer, if that helps.
    void takeCare() { careful_ = true; }
    /// Every sample so far has lost time on the host, to the program or to a busy machine.
    bool suspects() const;
    void add(Outcome outcome, const Observed& observed);
    Measurement conclude() const;

private:
    /// Samples taken one after another.
    struct Round {
        double startSeconds = 0;
        double headStartUs = 0;
        std::vector<double> deviceUs;
        std::vector<double> skippedUs; ///< Of the span, and not in `deviceUs`.
        std::vector<double> wallUs;
        std::vector<double> observedUs;
        std::vector<double> clocksHz;
        std::vector<Activity> timeline;

        bool waitsForLaunches() const;
        std::optional<Fault> findForgery() const;
        /// The time that every call spent outside its span on the device, if more than is usual.
        double hostUs() const;
    };

    bool hasLost() const;
    bool knowsTheMedian() const;
    bool roundIsFull() const;
    void closeRound();

    double fullClockHz_;
    std::optional<int> mostCalls_;
    bool skipsGaps_;
    Outcome result_;
    std::vector<std::string> whyUntimed_;
    int calls_ = 0;
    int untimed_ = 0;
    int throttled_ = 0;
    int rounds_ = 0;
    double seconds_ = 0;
    Round round_;
    std::optional<Round> best_;
    std::optional<double> toBeatUs_;
    bool careful_ = false;
    bool done_ = false;
};

} // namespace warpsmith
