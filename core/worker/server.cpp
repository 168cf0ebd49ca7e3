#include "worker/server.h"

#include "evaluate/protocol.h"
#include "metrics/metrics_json.h"
#include "support/channel.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

#include <array>
#include <atomic>
#include <climits>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>

#include <fcntl.h>

namespace warpsmith {
namespace {

/// A client waits for each answer, so more than a few are a flood.
constexpr std::size_t maxWaitingRequests = 16;

/// The signal that told this process to end, or 0.
std::atomic<int> endingSignal = 0;

void noteEnding(int signal) {
    endingSignal = signal;
    ::alarm(10); // In case winding down hangs.
}

struct Request {
    Message message;
    std::stop_token stop;
};

/// Reads on a thread of its own, so that a cancel, or the client's death, reaches the work in hand.
class Inbox {
public:
    explicit Inbox(Channel& channel)
        : reader_([this, &channel](const std::stop_token& stop) { read(channel, stop); }) {}

    /// Empty once the client has gone.
    std::optional<Request> next() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closed_ || !requests_.empty(); });
        if (requests_.empty()) {
            return std::nullopt;
        }
        Request request = std::move(requests_.front());
        requests_.pop_front();
        return request;
    }

    /// Once next() is empty: what was wrong with the client's last message, if anything.
    const std::string& refusal() const { return refusal_; }

private:
    void read(Channel& channel, const std::stop_token& stop) {
        try {
            Message message;
            while (receive(channel, message, stop)) {
                take(std::exchange(message, {}));
            }
        } catch (const std::exception& error) {
            refusal_ = error.what();
        }
        cancel_.request_stop();
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_one();
    }

    /// False when it is time to leave.
    bool receive(Channel& channel, Message& message, const std::stop_token& stop) const {
        // Counted in slices, so that the time for which a job was suspended is not held against
        // the client.
        constexpr double sliceSeconds = 0.1;
        double silence = 0;
        while (endingSignal == 0 && (patienceSeconds_ <= 0 || silence < patienceSeconds_)) {
            const std::size_t before = channel.pendingBytes();
            const auto status = channel.receive(message, Deadline::after(sliceSeconds, stop));
            if (status != Channel::Status::TimedOut) {
                return status == Channel::Status::Received;
            }
            silence = channel.pendingBytes() == before ? silence + sliceSeconds : 0;
        }
        return false;
    }

    void take(Message message) {
        if (message.type() == "ping") {
            return;
        }
        if (message.type() == "cancel") {
            std::exchange(cancel_, std::stop_source()).request_stop();
            return;
        }
        if (message.type() == "hello") {
            patienceSeconds_ = message.body.value("patience_seconds", 0.0);
        }
        const std::lock_guard lock(mutex_);
        if (requests_.size() >= maxWaitingRequests) {
            fail("more than {} requests are waiting", maxWaitingRequests);
        }
        requests_.push_back({std::move(message), cancel_.get_token()});
        changed_.notify_one();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Request> requests_;
    bool closed_ = false;
    std::string refusal_;
    std::stop_source cancel_;
    double patienceSeconds_ = 0;
    std::jthread reader_;
};

std::string hostName() {
    std::array<char, HOST_NAME_MAX + 1> name{};
    ::gethostname(name.data(), name.size() - 1);
    return name.data();
}

/// Slurm, or a machine that shuts down, signals a job's processes one by one. If a compiler or a
/// candidate was first, its end looks like a failure of its own, so a failure is held back until
/// this process would have had its signal too.
void holdBack(std::string_view failure) {
    const bool signalled = contains(failure, "SIGTERM") || contains(failure, "SIGKILL");
    if (signalled || !environmentValue("SLURM_JOB_ID").empty()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(signalled ? 1000 : 250));
    }
}

/// The worker's side of one conversation.
class Responder {
public:
    Responder(Service& service, Channel& channel) : service_(service), channel_(channel) {}

    void respond(const Request& request) {
        try {
            send(answer(request.message, request.stop));
        } catch (const Cancelled&) {
            send({{"type", "cancelled"}});
        } catch (const Json::exception& error) {
            refuse(shorten(error.what(), 200));
        } catch (const std::exception& error) {
            holdBack(error.what());
            send({{"type", "error"}, {"message", error.what()}});
        }
    }

    void refuse(std::string_view why) {
        send(
            {{"type", "error"}, {"message", fmt::format("the worker refused a message: {}", why)}});
    }

private:
    /// A worker that was told to end says no more, so that the client takes it for lost.
    void send(const Json& body) {
        if (endingSignal == 0) {
            channel_.send(body);
        }
    }

    static Json evaluationMessage(const Evaluation& evaluation) {
        if (evaluation.verdict == Verdict::CompileError ||
            evaluation.verdict == Verdict::RuntimeError) {
            holdBack(evaluation.detail);
        }
        return {{"type", "evaluation"}, {"evaluation", evaluation}};
    }

    Json greet(const Json& hello, const std::stop_token& stop) {
        protocol::checkVersion(hello);
        wishes_ = {hello.value("python", ""), hello.value("counters", true)};
        service_.configure(wishes_);
        DeviceInfo device = service_.open(hello.value("device", "auto"), stop);
        device.host = hostName();
        greeted_ = true;
        return {{"type", "hello"}, {"version", protocol::version}, {"device", device}};
    }

    Json answer(const Message& message, const std::stop_token& stop) {
        if (message.type() == "hello") {
            return greet(message.body, stop);
        }
        if (!greeted_) {
            fail("the worker takes no request before a hello of its own version");
        }
        if (message.type() == "task") {
            service_.load(protocol::unpackTask(message));
            return {{"type", "ready"}};
        }
        if (message.type() == "evaluate") {
            Evaluation evaluation = service_.evaluate(
                protocol::unpackRequest(message.body),
                [this](const Evaluation& partial) { send(evaluationMessage(partial)); }, stop);
            evaluation.complete = true;
            return evaluationMessage(evaluation);
        }
        if (message.type() == "list") {
            wishes_.unconfined = message.body.value("unconfined", false);
            service_.configure(wishes_);
            return {{"type", "listings"},
                    {"listings", service_.list(message.body.at("source").get<std::string>(),
                                               message.body.value("may_run", false), stop)}};
        }
        fail("the worker does not know the request \"{}\"", shorten(message.type(), 60));
    }

    Service& service_;
    Channel& channel_;
    Service::Wishes wishes_;
    bool greeted_ = false;
};

} // namespace

int serve(Service& service) {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGTERM, noteEnding);
    std::signal(SIGHUP, noteEnding);
    Channel channel(FileDescriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
                    FileDescriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)));
    ::dup2(STDERR_FILENO, STDOUT_FILENO); // A stray print must not break a frame.
    Inbox inbox(channel);
    Responder responder(service, channel);
    while (const std::optional<Request> request = inbox.next()) {
        responder.respond(*request);
    }
    if (const int signal = endingSignal; signal != 0) {
        fmt::print(stderr, "warpsmith-worker: ended by SIG{}\n", sigabbrev_np(signal));
        return 128 + signal;
    }
    if (!inbox.refusal().empty()) {
        responder.refuse(inbox.refusal());
        fmt::print(stderr, "warpsmith-worker: {}\n", inbox.refusal());
        return 2;
    }
    return 0;
}

} // namespace warpsmith
