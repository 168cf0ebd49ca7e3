#pragma once

#include "worker/runner.h"

#include <deque>
#include <functional>
#include <future>

namespace warpsmith {

/// The processes of the next few candidates. They have seen nothing of any candidate.
///
/// Readying one takes longer than compiling does, and disturbs whatever is measured meanwhile. So
/// it is done in steps, and while a candidate compiles, each process in line takes its next one.
class Standbys {
public:
    using Step = std::function<void(Runner&)>;

    /// A process is of use after the first `needed` of `steps`.
    Standbys(std::vector<Step> steps, std::size_t needed);
    Standbys(const Standbys&) = delete;
    Standbys& operator=(const Standbys&) = delete;
    ~Standbys();

    /// Starts processes until there is one for each step. That alone touches no device.
    void fill(const RunnerSettings& settings);

    /// On other threads: the first in line takes all its steps, the second all but one, and so on.
    void advance();

    /// Waits until no step is being taken.
    void settle(const std::stop_token& stop) const;

    /// The first in line. Null if there is none, or it has failed or died; starting another then
    /// shows why.
    std::unique_ptr<Runner> take(const RunnerSettings& settings);

private:
    struct Standby {
        std::size_t stepsBegun = 0;
        std::future<std::unique_ptr<Runner>> runner;
    };

    void lead(Standby& standby, std::size_t steps, double delaySeconds = 0);

    std::vector<Step> steps_;
    std::size_t needed_;
    bool advanced_ = false;
    std::stop_source stop_;
    std::deque<Standby> line_;
};

} // namespace warpsmith
