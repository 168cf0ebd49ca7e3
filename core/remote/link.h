#pragma once

#include "remote/device_name.h"
#include "remote/worker_status.h"
#include "support/channel.h"

#include <memory>
#include <stop_token>

namespace warpsmith {

/// The way to one started worker, which ends when this is destroyed.
class Link {
public:
    /// How long a worker gets to end its children and remove its files.
    static constexpr double windDownSeconds = 5;

    virtual ~Link() = default;

    virtual Channel& channel() = 0;

    /// Once the channel has closed: one line on what became of the worker.
    virtual std::string ending() = 0;

    /// One of the worker's errors, with any cure in it made fit for the machine that it runs on.
    virtual std::string reworded(std::string error) const { return error; }

    /// Slurm's job id, or empty.
    virtual std::string job() const { return {}; }
};

/// Starts `command` on this machine.
std::unique_ptr<Link> startLocalWorker(const std::vector<std::string>& command);

/// Starts a worker through ssh, Slurm or both, copying it there if need be. Waits for as long as a
/// job is pending. Throws WorkerLost for a failure that may pass, and an Error for any other.
std::unique_ptr<Link> startRemoteWorker(const DeviceName& name, const StatusListener& report,
                                        const std::stop_token& stop);

} // namespace warpsmith
