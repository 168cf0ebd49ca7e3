#include "evaluate/worker_client.h"

#include "evaluate/protocol.h"
#include "metrics/listing.h"
#include "metrics/metrics_json.h"
#include "support/installation.h"
#include "support/text.h"

#include <condition_variable>

namespace warpsmith {
namespace {

/// Long enough for a cold driver to start.
constexpr double helloSeconds = 180;

/// A worker elsewhere cannot tell a client that sleeps or is cut off from one that is idle, and
/// would hold its GPU for hours. So it is pinged, and leaves after this long a silence.
constexpr double patienceSeconds = 300;
constexpr std::chrono::seconds pingInterval{30};

constexpr std::size_t maxErrorBytes = 8192;

std::unique_ptr<Link> start(const WorkerOptions& options, const DeviceName& name,
                            const StatusListener& report, const std::stop_token& stop) {
    if (name.remote()) {
        return startRemoteWorker(name, report, stop);
    }
    if (!options.command.empty()) {
        return startLocalWorker(options.command);
    }
    const std::string chosen = environmentValue("WARPSMITH_WORKER");
    return startLocalWorker({chosen.empty() ? programPath("warpsmith-worker").string() : chosen});
}

} // namespace

WorkerClient::WorkerClient(const WorkerOptions& options, Wishes wishes,
                           const std::stop_token& stop) {
    const DeviceName name = parseDeviceName(options.device);
    const auto report = [&](const WorkerStatus& status) {
        if (options.onStatus) {
            options.onStatus(status);
        }
    };
    report({.state = WorkerStatus::State::Connecting, .host = name.host});
    link_ = start(options, name, report, stop);
    send({.body = {{"type", "hello"},
                   {"version", protocol::version},
                   {"device", wishes.gpuOnly && name.device == "auto" ? "gpu" : name.device},
                   {"python", options.python},
                   {"counters", wishes.tryCounters},
                   {"patience_seconds", name.remote() ? patienceSeconds : 0}}},
         stop);
    if (name.remote()) {
        pinger_ = std::jthread([this](const std::stop_token& ending) { keepPinging(ending); });
    }
    const Json hello = receive("hello", Deadline::after(helloSeconds, stop));
    protocol::checkVersion(hello);
    device_ = hello.at("device").get<DeviceInfo>();
    device_.problem = link_->reworded(device_.problem);
    report({.state = WorkerStatus::State::Running, .host = device_.host, .job = link_->job()});
}

bool WorkerClient::usable() const {
    // A worker says nothing unasked, so anything to read is its end.
    return usable_ && !link_->channel().hasInput();
}

void WorkerClient::hold(const std::shared_ptr<const Task>& task, const std::stop_token& stop) {
    if (!task) {
        fail("there is no task to evaluate for");
    }
    if (task != task_) {
        task_.reset();
        send(protocol::packTask(*task), stop);
        receive("ready", {.stop = stop});
        task_ = task;
    }
}

Evaluation WorkerClient::evaluate(const EvaluationRequest& request,
                                  const Evaluator::Progress& progress,
                                  const std::stop_token& stop) {
    send({.body = protocol::packRequest(request)}, stop);
    try {
        while (true) {
            const Json message = receive("evaluation", {.stop = stop});
            usable_ = false; // In case something throws with more messages on their way.
            auto evaluation = message.at("evaluation").get<Evaluation>();
            if (evaluation.complete) {
                usable_ = true;
                return evaluation;
            }
            if (progress) {
                progress(evaluation);
            }
        }
    } catch (const Cancelled&) {
        cancel();
        throw;
    }
}

Listings WorkerClient::list(const std::string& source, bool mayRun, bool unconfined,
                            const std::stop_token& stop) {
    send({.body = {{"type", "list"},
                   {"source", source},
                   {"may_run", mayRun},
                   {"unconfined", unconfined}}},
         stop);
    try {
        return receive("listings", {.stop = stop}).at("listings").get<Listings>();
    } catch (const Cancelled&) {
        cancel();
        throw;
    }
}

/// A failure to send is left for receive() to find, since the worker's last words may say why.
void WorkerClient::send(const Message& message, const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled(); // While the worker is still good for another request.
    }
    const std::lock_guard lock(sending_);
    usable_ = false;
    framesIntact_ = false;
    framesIntact_ = link_->channel().sendBefore(message, {.stop = stop});
}

Json WorkerClient::receive(std::string_view type, const Deadline& deadline) {
    usable_ = false;
    Message message;
    Channel::Status status{};
    try {
        status = link_->channel().receive(message, deadline);
    } catch (const Error& error) {
        fail("the worker's answer was refused: {}", error.what());
    }
    if (status == Channel::Status::TimedOut) {
        throw WorkerLost("the worker did not answer; see `warpsmith doctor`");
    }
    if (status == Channel::Status::Closed) {
        throw WorkerLost(link_->ending());
    }
    usable_ = message.type() == type || message.type() == "error";
    if (message.type() != type) {
        const std::string error =
            message.body.value("message", "the worker sent an unexpected message");
        fail("{}", link_->reworded(shorten(error, maxErrorBytes)));
    }
    return std::move(message.body);
}

/// Keeps the worker, and the expected answers that it holds, if it lets go promptly.
void WorkerClient::cancel() {
    const Deadline deadline = Deadline::after(Link::windDownSeconds);
    {
        const std::lock_guard lock(sending_);
        framesIntact_ =
            framesIntact_ && link_->channel().sendBefore({.body = {{"type", "cancel"}}}, deadline);
    }
    Message message;
    while (!usable_ && link_->channel().receive(message, deadline) == Channel::Status::Received) {
        usable_ = message.type() != "evaluation" ||
                  message.body.at("evaluation").value("complete", false);
    }
}

void WorkerClient::keepPinging(const std::stop_token& stop) {
    std::condition_variable_any never;
    std::unique_lock lock(sending_);
    while (!never.wait_for(lock, stop, pingInterval, [&] { return stop.stop_requested(); })) {
        if (framesIntact_) {
            // A socket takes so short a frame whole or not at all; if it is full, none is needed.
            link_->channel().sendBefore({.body = {{"type", "ping"}}}, Deadline::after(0));
        }
    }
}

} // namespace warpsmith
