#pragma once

#include "support/error.h"

#include <functional>
#include <string>

namespace warpsmith {

/// The worker went away or could not be reached: a dropped connection, a killed process, a job that
/// was pre-empted. It says nothing about the candidate, and trying again may work.
class WorkerLost : public Error {
public:
    using Error::Error;
};

/// How far a worker has got.
struct WorkerStatus {
    enum class State {
        Connecting,
        Copying, ///< The host has no matching worker, and is being sent one.
        Pending, ///< In Slurm's queue.
        Running, ///< It has answered the handshake.
        Lost,
    };

    State state = State::Connecting;
    std::string host;   ///< The machine being reached; once running, the one that it runs on.
    std::string job;    ///< Slurm's job id, once there is one.
    std::string reason; ///< Slurm's for a pending job ("Resources"); or why the worker was lost.

    bool operator==(const WorkerStatus&) const = default;
};

using StatusListener = std::function<void(const WorkerStatus&)>;

} // namespace warpsmith
