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

    /// Slurm's job id, or empty.
    virtual std::string job() const { return {}; }
};

/// Starts `command` on this machine.
std::unique_ptr<Link> startLocalWorker(const std::vector<std::string>& command);

} // namespace warpsmith
