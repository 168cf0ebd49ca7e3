#include "evaluate/evaluator.h"

#include "evaluate/worker_client.h"
#include "metrics/listing.h"
#include "support/limits.h"
#include "support/sleep.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace warpsmith {
namespace {

/// The waits before each retry on another machine, which give a network time to come back.
constexpr std::array<double, 4> pauseSeconds{0, 5, 25, 60};

/// Reports a message with missing or mistyped fields as the worker's fault.
auto guarded(const auto& action) {
    try {
        return action();
    } catch (const Json::exception& error) {
        fail("the worker sent a malformed message ({}); use one release of Warpsmith for both ends",
             shorten(error.what(), 200));
    }
}

} // namespace

/// A worker that is started again when it is lost.
class Evaluator::Connection {
public:
    explicit Connection(const WorkerOptions& options) : options_(options) {}

    /// What `request` returns when it is given a running worker.
    auto ask(const std::stop_token& stop, const auto& request) {
        for (int retry = 0;; ++retry) {
            try {
                return guarded([&] { return request(worker(stop)); });
            } catch (const WorkerLost& lost) {
                recover(lost, retry, stop);
            }
        }
    }

    bool connected() const { return worker_ && worker_->usable(); }

private:
    WorkerClient& worker(const std::stop_token& stop) {
        if (!connected()) {
            worker_.reset();
            // A GPU that was there is never quietly replaced by the emulator.
            worker_.emplace(options_, WorkerClient::Wishes{.gpuOnly = hadGpu_}, stop);
            hadWorker_ = true;
            hadGpu_ = hadGpu_ || worker_->device().kind == DeviceKind::Gpu;
        }
        return *worker_;
    }

    /// Returns when it is time for another try, or throws.
    void recover(const WorkerLost& lost, int retry, const std::stop_token& stop) {
        const DeviceName name = parseDeviceName(options_.device);
        const WorkerStatus status{.state = WorkerStatus::State::Lost,
                                  .host = worker_ ? worker_->device().host : name.host,
                                  .job = worker_ ? worker_->job() : "",
                                  .reason = lost.what()};
        worker_.reset();
        if (options_.onStatus) {
            options_.onStatus(status);
        }
        // A worker that never answered is more likely misnamed than lost.
        if (!hadWorker_ || options_.retries <= 0) {
            throw WorkerLost(lost.what());
        }
        if (retry >= options_.retries) {
            throw WorkerLost(fmt::format("after {} tries, {}", retry + 1, lost.what()));
        }
        const std::size_t step = std::min<std::size_t>(retry, pauseSeconds.size() - 1);
        sleepFor(name.remote() ? pauseSeconds.at(step) : 0, stop);
    }

    const WorkerOptions& options_;
    std::optional<WorkerClient> worker_;
    bool hadWorker_ = false;
    bool hadGpu_ = false;
};

void validateDeviceName(const std::string& device) {
    parseDeviceName(device);
}

DeviceInfo describeDevice(const WorkerOptions& options, const std::stop_token& stop) {
    return guarded([&] { return WorkerClient(options, {.tryCounters = true}, stop).device(); });
}

Evaluator::Evaluator(Task task, WorkerOptions options) : Evaluator(std::move(options)) {
    task_ = std::make_shared<const Task>(std::move(task));
}

Evaluator::Evaluator(WorkerOptions options)
    : options_(std::move(options)), connection_(std::make_unique<Connection>(options_)) {}

Evaluator::~Evaluator() = default;

void Evaluator::setTask(std::shared_ptr<const Task> task) {
    task_ = std::move(task);
}

bool Evaluator::connected() const {
    return connection_->connected();
}

DeviceInfo Evaluator::device(const std::stop_token& stop) {
    return connection_->ask(stop, [](const WorkerClient& worker) { return worker.device(); });
}

Evaluation Evaluator::evaluate(const EvaluationRequest& request, const Progress& progress,
                               const std::stop_token& stop) {
    if (request.source.size() > limits::sourceBytes) {
        return {.complete = true,
                .verdict = Verdict::Rejected,
                .detail = fmt::format("The source is larger than the limit of {}.",
                                      formatBytes(limits::sourceBytes)),
                .device = device(stop).name};
    }
    EvaluationRequest asked = request;
    asked.lines = request.lines || options_.lines;
    asked.mayRunUnconfined = request.mayRunUnconfined || options_.unconfined;
    return connection_->ask(stop, [&](WorkerClient& worker) {
        worker.hold(task_, stop);
        return worker.evaluate(asked, progress, stop);
    });
}

Listings Evaluator::listings(const std::string& source, bool mayRun, const std::stop_token& stop,
                             bool mayRunUnconfined) {
    if (source.size() > limits::sourceBytes || bracketDepth(source) > limits::nesting) {
        return Listings::failed(
            fmt::format("The source is past the limit of {}, or of {} nested brackets.",
                        formatBytes(limits::sourceBytes), limits::nesting));
    }
    return connection_->ask(stop, [&](WorkerClient& worker) {
        worker.hold(task_, stop);
        return worker.list(source, mayRun, mayRunUnconfined || options_.unconfined, stop);
    });
}

} // namespace warpsmith
