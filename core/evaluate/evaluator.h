#pragma once

#include "evaluate/request.h"
#include "metrics/device_info.h"
#include "remote/worker_status.h"
#include "task/task.h"

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace warpsmith {

struct Listings;

struct WorkerOptions {
    /// As `--device` takes it. Of a name that stands for several workers, the first is used.
    std::string device = "auto";
    /// The program that speaks the worker protocol, with its arguments; empty for our own worker.
    std::vector<std::string> command;
    std::string python;      ///< As `--python` takes it; empty to let the worker find one.
    bool lines = false;      ///< Sets EvaluationRequest::lines in every request.
    bool unconfined = false; ///< Likewise for EvaluationRequest::mayRunUnconfined.
    std::vector<std::string> moreDevices; ///< Further workers, which only a pool starts.
    /// How often one call starts a lost worker again and repeats its request.
    int retries = 3;
    /// Called on the thread that is using the Evaluator, so a loss is seen at the next call.
    StatusListener onStatus;
};

/// What `--device` takes, for help texts.
inline constexpr const char* deviceChoices =
    "auto (a GPU if there is one), gpu, gpu:N, emulator, emulator:NAME, "
    "ssh://[USER@]HOST[:PORT][/DEVICE] or slurm[:OPTIONS]";

/// Throws an Error unless `device` is something that `--device` takes.
void validateDeviceName(const std::string& device);

/// Starts a worker just to ask what it would run on.
DeviceInfo describeDevice(const WorkerOptions& options, const std::stop_token& stop = {});

/// Evaluates candidates for one task on one worker, which it starts on first use and again if it is
/// lost. Calls block, one at a time; they throw Cancelled soon after `stop` is triggered, and
/// WorkerLost once WorkerOptions::retries are spent. A later call tries afresh.
class Evaluator {
public:
    using Progress = std::function<void(const Evaluation&)>;

    Evaluator(Task task, WorkerOptions options);
    /// With no task yet: see setTask().
    explicit Evaluator(WorkerOptions options);
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;
    ~Evaluator();

    /// Changes the task and keeps the worker, which is sent the task when it next needs it.
    void setTask(std::shared_ptr<const Task> task);

    /// Whether a worker is running and fit for a request. Does not block.
    bool connected() const;

    /// A machine with nothing to run on is not an error here: the kind is DeviceKind::None.
    DeviceInfo device(const std::stop_token& stop = {});

    /// Calls `progress` after each stage but the last, and returns the complete evaluation. Throws
    /// an Error for a bad task, for a failure of the worker, and for any stage past Stage::Compile
    /// when there is no device. After a retry, `progress` sees the stages again from the first.
    Evaluation evaluate(const EvaluationRequest& request, const Progress& progress = {},
                        const std::stop_token& stop = {});

    /// The source's PTX and SASS. CUDA is only compiled. Triton's compiler works as a kernel is
    /// called, so a Python source is run, and only if `mayRun`.
    Listings listings(const std::string& source, bool mayRun, const std::stop_token& stop = {},
                      bool mayRunUnconfined = false);

private:
    class Connection;

    std::shared_ptr<const Task> task_;
    WorkerOptions options_;
    std::unique_ptr<Connection> connection_;
};

} // namespace warpsmith
