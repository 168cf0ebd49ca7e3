#pragma once

#include "worker/runner.h"

#include <functional>
#include <future>

namespace warpsmith {

/// The next candidate's process, which opens the GPU while this candidate compiles. It has seen
/// nothing of any candidate.
class Standby {
public:
    using Preparation = std::function<void(Runner&)>;

    /// Has `open` open `runner` on another thread.
    Standby(std::unique_ptr<Runner> runner, RunnerSettings settings, Preparation open);
    Standby(const Standby&) = delete;
    Standby& operator=(const Standby&) = delete;
    ~Standby() { stop_.request_stop(); }

    /// Has `prepare` follow, likewise. Only the first call counts.
    void then(Preparation prepare);

    /// Waits until it is ready. Opening a GPU disturbs whatever is being timed there.
    void settle(const std::stop_token& stop);

    /// Null if it has failed or died; starting another then shows why.
    std::unique_ptr<Runner> take(const RunnerSettings& settings);

private:
    bool followed_ = false;
    std::stop_source stop_;
    std::future<std::unique_ptr<Runner>> runner_;
};

} // namespace warpsmith
