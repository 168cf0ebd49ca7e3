#pragma once

#include "study/study.h"

#include <set>

namespace warpsmith::cli {

/// Tells a run's events on standard error as they happen.
class Progress {
public:
    explicit Progress(std::string path) : path_(std::move(path)) {}

    /// `study` has the event applied.
    void tell(const Study& study, const Event& event);
    void tellStep(const Step& step);
    void say(std::string_view text);

private:
    void enterRound(int round, int sample);
    void tellResult(const Study& study, int candidate, Evaluation result);

    std::string path_;
    bool begun_ = false;
    int samples_ = 1;
    std::pair<int, int> place_{0, 0}; ///< The round and the sample.
    int lastStep_ = -1;
    std::string lastResult_;
    std::set<int> timed_; ///< The candidates whose time it has told, and not yet their counters.
    std::set<std::string> devices_; ///< Those that it has named.
};

} // namespace warpsmith::cli
