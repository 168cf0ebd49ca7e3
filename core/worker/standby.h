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

    Standby() = default;
    Standby(const Standby&) = delete;
    Standby& operator=(const Standby&) = delete;
    ~Standby() { drop(); }

    /// Starts a process and has `prepare` open it on another thread, unless there is one already.
    void start(RunnerSettings settings, Preparation prepare);

    /// Waits until it is ready. Opening a GPU disturbs whatever is being timed there.
    void settle(const std::stop_token& stop);

    /// Null if there is none, or if it has failed or died; starting another then shows why.
    std::unique_ptr<Runner> take(const RunnerSettings& settings);

    void drop();

private:
    std::stop_source stop_;
    std::future<std::unique_ptr<Runner>> runner_;
};

} // namespace warpsmith
