#include "evaluate/evaluator.h"

#include "evaluate/protocol.h"
#include "metrics/listing.h"
#include "metrics/metrics_json.h"
#include "support/channel.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>

namespace warpsmith {
namespace {

/// Long enough for a cold driver to start.
constexpr double helloSeconds = 180;

/// How long a worker gets to end its children and remove its files.
constexpr double windDownSeconds = 5;

std::vector<std::string> workerCommand(const WorkerOptions& options) {
    if (!options.command.empty()) {
        return options.command;
    }
    const std::string chosen = environmentValue("WARPSMITH_WORKER");
    return {chosen.empty() ? programPath("warpsmith-worker").string() : chosen};
}

/// "emulator:NAME" for each file of resources/gpus/.
std::vector<std::string> emulatorNames() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(resourcePath("gpus"), ignored)) {
        if (file.path().extension() == ".toml") {
            names.push_back("emulator:" + file.path().stem().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

/// A running worker that has answered `hello`.
class Worker {
public:
    Worker(const WorkerOptions& options, const std::stop_token& stop, bool tryCounters = false)
        : Worker(options, Channel::pair()) {
        validateDeviceName(options.device);
        channel_.send({{"type", "hello"},
                       {"version", protocol::version},
                       {"device", options.device},
                       {"python", options.python},
                       {"counters", tryCounters}});
        const Json hello = receive("hello", Deadline::after(helloSeconds, stop));
        protocol::checkVersion(hello);
        device_ = hello.at("device").get<DeviceInfo>();
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    ~Worker() {
        channel_.finishSending();
        process_.wait(Deadline::after(windDownSeconds));
    }

    const DeviceInfo& device() const { return device_; }

    /// False after a failure that leaves the conversation in an unknown state.
    bool usable() const { return usable_; }

    void load(const Task& task, const std::stop_token& stop) {
        const Message message = protocol::packTask(task);
        channel_.send(message.body, message.bytes);
        receive("ready", {.stop = stop});
    }

    Evaluation evaluate(const EvaluationRequest& request, const Evaluator::Progress& progress,
                        const std::stop_token& stop) {
        channel_.send(protocol::packRequest(request));
        try {
            while (true) {
                auto evaluation =
                    receive("evaluation", {.stop = stop}).at("evaluation").get<Evaluation>();
                if (evaluation.complete) {
                    return evaluation;
                }
                usable_ = false; // In case `progress` throws with more messages on their way.
                if (progress) {
                    progress(evaluation);
                }
            }
        } catch (const Cancelled&) {
            cancel();
            throw;
        }
    }

    Listings list(const std::string& source, bool mayRun, const std::stop_token& stop) {
        channel_.send({{"type", "list"}, {"source", source}, {"may_run", mayRun}});
        try {
            return receive("listings", {.stop = stop}).at("listings").get<Listings>();
        } catch (const Cancelled&) {
            cancel();
            throw;
        }
    }

private:
    Worker(const WorkerOptions& options, std::pair<Channel, FileDescriptor> ends)
        : channel_(std::move(ends.first)),
          process_({.command = workerCommand(options),
                    .descriptors = {{STDIN_FILENO, ends.second.get()},
                                    {STDOUT_FILENO, ends.second.get()}}}) {}

    Json receive(std::string_view type, const Deadline& deadline) {
        usable_ = false;
        Message message;
        const Channel::Status status = channel_.receive(message, deadline);
        if (status == Channel::Status::TimedOut) {
            fail("the worker did not answer; see `warpsmith doctor`");
        }
        if (status == Channel::Status::Closed) {
            process_.wait(Deadline::after(1));
            const std::string ending = process_.kill().describe();
            fail("the worker {}; try again, and see `warpsmith doctor`. {}", ending,
                 oneLine(validUtf8(lastLines(process_.output(), 2))));
        }
        usable_ = message.type() == type || message.type() == "error";
        if (message.type() != type) {
            fail("{}", message.body.value("message", "the worker sent an unexpected message"));
        }
        return std::move(message.body);
    }

    /// Keeps the worker, and the expected answers that it holds, if it lets go promptly.
    void cancel() {
        channel_.send({{"type", "cancel"}});
        const Deadline deadline = Deadline::after(windDownSeconds);
        Message message;
        while (!usable_ && channel_.receive(message, deadline) == Channel::Status::Received) {
            usable_ = message.type() != "evaluation" ||
                      message.body.at("evaluation").value("complete", false);
        }
    }

    Channel channel_;
    Process process_;
    DeviceInfo device_;
    bool usable_ = true;
};

/// Reports a message with missing or mistyped fields as the worker's fault.
auto guarded(const auto& action) {
    try {
        return action();
    } catch (const Json::exception& error) {
        fail("the worker sent a malformed message ({}); use one release of Warpsmith for both ends",
             error.what());
    }
}

} // namespace

class Evaluator::Connection : public Worker {
public:
    using Worker::Worker;

    Connection& holding(const Task& task, const std::stop_token& stop) {
        if (!hasTask_) {
            load(task, stop);
            hasTask_ = true;
        }
        return *this;
    }

private:
    bool hasTask_ = false;
};

void validateDeviceName(const std::string& device) {
    const bool numbered =
        device.starts_with("gpu:") && device.size() > 4 && device.size() < 9 &&
        std::ranges::all_of(device.substr(4), [](unsigned char c) { return std::isdigit(c); });
    if (device == "auto" || device == "gpu" || device == "emulator" || numbered) {
        return;
    }
    const std::vector<std::string> emulators = emulatorNames();
    if (std::ranges::find(emulators, device) == emulators.end()) {
        fail("there is no device \"{}\"; use auto, gpu, gpu:N, emulator, {}", oneLine(device),
             join(emulators, ", "));
    }
}

DeviceInfo describeDevice(const WorkerOptions& options) {
    return guarded([&] { return Worker(options, {}, true).device(); });
}

Evaluator::Evaluator(Task task, WorkerOptions options)
    : task_(std::move(task)), options_(std::move(options)) {}

Evaluator::~Evaluator() = default;

Evaluator::Connection& Evaluator::connection(const std::stop_token& stop) {
    if (!connection_ || !connection_->usable()) {
        connection_.reset();
        connection_ = std::make_unique<Connection>(options_, stop);
    }
    return *connection_;
}

DeviceInfo Evaluator::device(const std::stop_token& stop) {
    return guarded([&] { return connection(stop).device(); });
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
    return guarded([&] {
        EvaluationRequest asked = request;
        asked.lines = request.lines || options_.lines;
        asked.mayRunUnconfined = request.mayRunUnconfined || options_.unconfined;
        return connection(stop).holding(task_, stop).evaluate(asked, progress, stop);
    });
}

Listings Evaluator::listings(const std::string& source, bool mayRun, const std::stop_token& stop) {
    if (source.size() > limits::sourceBytes || bracketDepth(source) > limits::nesting) {
        return Listings::failed(
            fmt::format("The source is past the limit of {}, or of {} nested brackets.",
                        formatBytes(limits::sourceBytes), limits::nesting));
    }
    return guarded(
        [&] { return connection(stop).holding(task_, stop).list(source, mayRun, stop); });
}

} // namespace warpsmith
