#pragma once

#include "evaluate/request.h"
#include "metrics/device_info.h"
#include "task/task.h"

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace warpsmith {

struct Listings;

struct WorkerOptions {
    std::string device = "auto"; ///< As `--device` takes it.
    /// The program that speaks the worker protocol, with its arguments; empty for our own worker.
    std::vector<std::string> command;
    std::string python;      ///< As `--python` takes it; empty to let the worker find one.
    bool lines = false;      ///< Sets EvaluationRequest::lines in every request.
    bool unconfined = false; ///< Likewise for EvaluationRequest::mayRunUnconfined.
};

/// What `--device` takes, for help texts.
inline constexpr const char* deviceChoices =
    "auto (a GPU if there is one), gpu, gpu:N, emulator or emulator:NAME";

/// Throws an Error unless `device` is something that `--device` takes.
void validateDeviceName(const std::string& device);

/// Starts a worker just to ask what it would run on.
DeviceInfo describeDevice(const WorkerOptions& options);

/// Evaluates candidates for one task on one worker, which it starts on first use and again if it is
/// lost. Calls block, one at a time; they throw Cancelled soon after `stop` is triggered.
class Evaluator {
public:
    using Progress = std::function<void(const Evaluation&)>;

    Evaluator(Task task, WorkerOptions options);
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;
    ~Evaluator();

    /// A machine with nothing to run on is not an error here: the kind is DeviceKind::None.
    DeviceInfo device(const std::stop_token& stop = {});

    /// Calls `progress` after each stage but the last, and returns the complete evaluation. Throws
    /// an Error for a bad task, for a failure of the worker, and for any stage past Stage::Compile
    /// when there is no device.
    Evaluation evaluate(const EvaluationRequest& request, const Progress& progress = {},
                        const std::stop_token& stop = {});

    /// The source's PTX and SASS. CUDA is only compiled. Triton's compiler works as a kernel is
    /// called, so a Python source is run, and only if `mayRun`.
    Listings listings(const std::string& source, bool mayRun, const std::stop_token& stop = {});

private:
    class Connection;
    Connection& connection(const std::stop_token& stop);

    Task task_;
    WorkerOptions options_;
    std::unique_ptr<Connection> connection_;
};

} // namespace warpsmith
