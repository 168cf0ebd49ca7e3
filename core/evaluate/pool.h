#pragma once

#include "evaluate/evaluator.h"
#include "evaluate/pool_report.h"

#include <optional>

namespace warpsmith {

inline constexpr std::size_t maxPoolWorkers = 256;

/// How often a request is made again after it has lost its worker.
inline constexpr int lossesAllowed = 5;

/// `device` and then `moreDevices`, as they were given.
std::vector<std::string> deviceNames(const WorkerOptions& options);

/// The reverse. No name at all means "auto".
void setDeviceNames(WorkerOptions& options, std::vector<std::string> names);

/// A name for each worker. Throws an Error for a bad name, or for too many.
std::vector<std::string> workerNames(const WorkerOptions& options);

/// `options` with its devices repeated until there are `count` workers. Slurm's never are.
WorkerOptions withWorkers(WorkerOptions options, int count);

/// Whether the first device is on another machine, or comes from Slurm.
bool isRemote(const WorkerOptions& options);

/// What a request needs of a worker.
struct PoolJob {
    std::shared_ptr<const Task> task;
    std::string device;   ///< A DeviceInfo::name; empty for any.
    std::string activity; ///< For the worker's report.
    bool needsSandbox = false;
    /// Without it the job is tried once, and only on a worker that is up.
    bool persistent = true;
};

/// Which workers can take work now.
struct PoolStrength {
    struct Kind {
        std::shared_ptr<const DeviceInfo> device; ///< Of the first worker with that name.
        int workers = 0;
    };

    /// The device that candidates are ranked on: a GPU before an emulator, and then the one that
    /// was named first. It stays while its workers come back, and is null until one is up.
    std::shared_ptr<const DeviceInfo> leading;
    std::vector<Kind> kinds;
    bool queued = false; ///< None is up, and one waits in Slurm's queue.

    int workersOn(const std::string& device) const;
};

/// Workers that start side by side, come back when they are lost, and take requests from any number
/// of threads. It starts nothing until it is asked for a device or given a job.
class WorkerPool {
public:
    explicit WorkerPool(const WorkerOptions& options);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    /// Starts the workers, and gives another try to those that failed or found no device.
    void start();

    /// Ends the workers, each after its job, and returns at once. Waiting jobs throw Cancelled.
    void close();

    /// Waits for the leading device; or for one named `wanted`, while a worker may yet bring it.
    /// Throws an Error once every worker has failed.
    DeviceInfo device(const std::stop_token& stop = {}, const std::string& wanted = {});

    /// Throws NeedsConsent if no worker on that device has a sandbox. False if none that is up has
    /// one, and another is still to come.
    bool requireSandbox(const std::string& device) const;

    /// Waits for a free worker and calls `work` with it; and again, on another if there is one,
    /// when that worker is lost or fails. Returns the name of the worker that answered.
    std::string use(const PoolJob& job, const std::function<void(Evaluator&)>& work,
                    const std::stop_token& stop = {});

    /// As Evaluator::evaluate. The request says whether it needs a sandbox.
    Evaluation evaluate(PoolJob job, const EvaluationRequest& request,
                        const Evaluator::Progress& progress = {}, const std::stop_token& stop = {});

    /// No more jobs will come for the task, so its workers are the first to be given another.
    void retire(const Task& task);

    std::size_t size() const;
    std::vector<WorkerReport> reports() const;
    PoolStrength strength() const;

    /// Calls `watcher` whenever a report changes, for as long as the result is kept. The calls come
    /// one at a time, from any thread, and must not call the pool.
    using Watcher = std::function<void(std::size_t index, const WorkerReport&)>;
    [[nodiscard]] std::shared_ptr<void> watch(Watcher watcher);

private:
    class State;
    std::shared_ptr<State> state_;
};

} // namespace warpsmith
