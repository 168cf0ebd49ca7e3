#pragma once

#include "metrics/device_info.h"
#include "support/error.h"

#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace warpsmith {

/// What one of a pool's workers is doing.
struct WorkerReport {
    enum class State {
        Unstarted,
        Starting,
        Pending, ///< In Slurm's queue.
        Idle,
        Busy,
        Lost,   ///< It is started again as soon as there is work.
        Failed, ///< Nothing waits for it any more.
    };

    std::string name; ///< As `--device` takes it.
    State state = State::Unstarted;
    /// What it is busy with, why it is pending, or what went wrong.
    std::string detail;
    std::string host;
    std::string job;                          ///< Slurm's id.
    std::shared_ptr<const DeviceInfo> device; ///< Null until it has first been up.
    int finished = 0;                         ///< Requests that it has answered.

    bool up() const { return state == State::Idle || state == State::Busy; }
};

inline constexpr std::array<std::string_view, 7> workerStateNames{
    "not started", "starting", "pending", "idle", "busy", "lost", "failed"};

/// Code that the user did not write was to run where there is no sandbox. Nothing of it has run.
class NeedsConsent : public Error {
public:
    /// `problem` is a DeviceInfo::sandboxProblem.
    explicit NeedsConsent(const std::string& problem)
        : Error("only code that you wrote runs without a sandbox, unless you give --unconfined. "
                "There is none here: " +
                problem),
          problem_(std::make_shared<const std::string>(problem)) {}

    const std::string& problem() const { return *problem_; }

private:
    std::shared_ptr<const std::string> problem_; ///< Shared, so that copying cannot throw.
};

} // namespace warpsmith
