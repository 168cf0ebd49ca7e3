#pragma once

#include "evaluate/evaluator.h"
#include "remote/link.h"

#include <mutex>
#include <thread>

namespace warpsmith {

/// One conversation with a running worker that has answered `hello`. Every call throws WorkerLost
/// if the worker goes away.
class WorkerClient {
public:
    struct Wishes {
        bool tryCounters = false;
        bool gpuOnly = false; ///< Keeps `auto` from choosing the emulator.
    };

    WorkerClient(const WorkerOptions& options, Wishes wishes, const std::stop_token& stop);

    const DeviceInfo& device() const { return device_; }
    std::string job() const { return link_->job(); }

    /// False once the worker has gone, and after a failure that leaves its state unknown.
    bool usable() const;

    /// Sends the task, unless this worker has it.
    void hold(const std::shared_ptr<const Task>& task, const std::stop_token& stop);

    Evaluation evaluate(const EvaluationRequest& request, const Evaluator::Progress& progress,
                        const std::stop_token& stop);
    Listings list(const std::string& source, bool mayRun, bool unconfined,
                  const std::stop_token& stop);

private:
    void send(const Message& message, const std::stop_token& stop);
    Json receive(std::string_view type, const Deadline& deadline);
    void cancel();
    void keepPinging(const std::stop_token& stop);

    std::unique_ptr<Link> link_;
    DeviceInfo device_;
    bool usable_ = true;
    std::shared_ptr<const Task> task_;
    std::mutex sending_;
    bool framesIntact_ = true; ///< False once a send was given up part-way. Guarded by `sending_`.
    std::jthread pinger_;
};

} // namespace warpsmith
