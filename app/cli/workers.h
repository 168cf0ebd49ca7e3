#pragma once

#include "evaluate/pool.h"

namespace warpsmith::cli {

/// A command's workers. It says on standard error when one is pending, up or lost, unless there is
/// only one, on this machine, and all is well with it.
class Workers {
public:
    explicit Workers(const WorkerOptions& options);

    const std::shared_ptr<WorkerPool>& pool() const { return pool_; }

    /// With several, says how much each has done.
    void sumUp() const;

private:
    void tell(std::size_t index, const WorkerReport& report);

    std::shared_ptr<WorkerPool> pool_;
    bool talkative_;
    std::vector<std::string> lastLines_;
    std::shared_ptr<void> watching_;
};

/// For a command that has work for one worker only. It says so if more were named, and tells how a
/// worker elsewhere is coming along.
WorkerOptions singleWorker(const WorkerOptions& options);

} // namespace warpsmith::cli
