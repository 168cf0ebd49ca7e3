#include "remote/diagnosis.h"
#include "remote/kit.h"
#include "remote/link.h"
#include "remote/shell.h"

#include <condition_variable>

namespace warpsmith {
namespace {

using State = WorkerStatus::State;

/// For a login with its jump hosts and start-up files, and for each step of a script.
constexpr double stepSeconds = 180;

/// The script's own wait before it ends a job, and time for srun to tell the controller.
constexpr double jobWindDownSeconds = 12;

/// sshd starts to drop connections once ten are waiting to log in.
constexpr int loginsAtOnce = 4;

/// A place among at most `limit` threads that do the same `work`.
class Turn {
public:
    Turn(std::string work, int limit, const std::stop_token& stop) : work_(std::move(work)) {
        std::unique_lock lock(mutex);
        if (!changed.wait(lock, stop, [&] { return taken[work_] < limit; })) {
            throw Cancelled();
        }
        ++taken[work_];
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
        const std::lock_guard lock(mutex);
        --taken[work_];
        changed.notify_all();
    }

private:
    static inline std::mutex mutex;
    static inline std::condition_variable_any changed;
    static inline std::map<std::string, int> taken;

    std::string work_;
};

/// Whether the job is to ask for a GPU, as queue.sh takes it.
std::string gpuWish(const DeviceName& name) {
    const bool asked = std::ranges::any_of(name.slurmOptions, [](const std::string& option) {
        return option.starts_with("--gres=") || option.starts_with("--gpus") ||
               option.starts_with("--tres-per-task") || option.starts_with("-G");
    });
    if (asked || name.device.starts_with("emulator")) {
        return "no";
    }
    return name.device == "gpu" ? "yes" : "any";
}

class RemoteLink final : public Link {
public:
    explicit RemoteLink(const DeviceName& name) : name_(name), shell_(name) {}
    RemoteLink(const RemoteLink&) = delete;
    RemoteLink& operator=(const RemoteLink&) = delete;

    ~RemoteLink() override {
        channel_.reset();
        // An ssh that is still connecting does not read, and has started nothing that needs time.
        const bool connecting = !name_.host.empty() && !loggedIn_;
        shell_.end(connecting ? 0 : graceSeconds());
    }

    /// Sends the first script, and waits for it to run.
    void logIn(const std::stop_token& stop) {
        if (name_.slurm) {
            std::vector<std::string> arguments = name_.slurmOptions;
            arguments.insert(arguments.begin(), gpuWish(name_));
            shell_.run("queue", arguments, Deadline::after(stepSeconds, stop));
        } else {
            runStartScript(stop);
        }
        expect(stop);
        loggedIn_ = true;
    }

    void waitInQueue(const StatusListener& report, const std::stop_token& stop) {
        constexpr double longestGapSeconds = 30; // Each question is a call to the controller.
        double gap = 1;
        Deadline nextQuestion = Deadline::after(0);
        WorkerStatus shown;
        WorkerStatus status{.state = State::Pending, .host = name_.host};
        while (true) {
            const std::optional<Shell::Remark> remark = hear(Deadline::after(0.25, stop));
            if (remark && remark->word == "started") {
                job_ = remark->rest;
                break;
            }
            if (remark) {
                status.reason = remark->rest == "None" ? "" : remark->rest;
            }
            job_ = status.job = job_.empty() ? diagnosis::queuedJob(shell_.errors()) : job_;
            if (!job_.empty() && nextQuestion.passed()) {
                shell_.write(fmt::format("why {}\n", job_), {.stop = stop});
                nextQuestion = Deadline::after(gap);
                gap = std::min(2 * gap, longestGapSeconds);
            }
            if (status != shown) {
                report(shown = status);
            }
        }
        jobStarted_ = true;
        report({.state = State::Connecting, .host = name_.host, .job = job_});
        shell_.write("go\n", {.stop = stop});
        runStartScript(stop);
    }

    /// Answers the start script until the worker is running.
    void startWorker(const StatusListener& report, const std::stop_token& stop) {
        std::optional<Turn> copying;
        while (true) {
            const Shell::Remark remark = expect(stop);
            if (remark.word == "ready") {
                kitFolder_ = remark.rest;
                break;
            }
            if (remark.word != "missing") {
                continue;
            }
            if (!copying) {
                report({.state = State::Copying, .host = name_.host, .job = job_});
                copying.emplace("copy to " + name_.host, 1, stop);
                shell_.write("look\n", {.stop = stop});
                continue;
            }
            const std::string archive = Kit::own().archive();
            shell_.write(fmt::format("take {}\n", archive.size()), {.stop = stop});
            shell_.write(archive, {.stop = stop}); // However slow the line: ssh notices a dead one.
            sentKit_ = true;
        }
        channel_.emplace(shell_.takeChannel());
    }

    Channel& channel() override { return *channel_; }
    std::string job() const override { return job_; }

    /// The host has no `warpsmith`, but the kit has the script behind `warpsmith setup`.
    std::string reworded(std::string error) const override {
        for (const char* part : {"cuda", "python"}) {
            const std::string cure = fmt::format("`warpsmith setup {}`", part);
            if (const std::size_t at = error.find(cure); at != std::string::npos) {
                error.replace(at, cure.size(),
                              fmt::format("`{}/share/warpsmith/setup/install {}` on {}", kitFolder_,
                                          part, place()));
            }
        }
        return error;
    }

    std::string ending() override {
        const ExitStatus status = shell_.end(graceSeconds());
        std::string words = diagnosis::lastWords(shell_.errors());
        if (words.empty()) {
            words =
                fmt::format("{} {}", name_.host.empty() ? "its shell" : "ssh", status.describe());
        }
        if (!job_.empty()) {
            return fmt::format(
                "lost the worker of Slurm job {} ({}); see whether it was cancelled, "
                "pre-empted, or out of time or memory",
                job_, words);
        }
        return fmt::format("lost the worker on {} ({}); check the machine and the way to it",
                           place(), words);
    }

private:
    double graceSeconds() const { return name_.slurm ? jobWindDownSeconds : windDownSeconds; }

    std::string place() const {
        if (jobStarted_) {
            return "the node of Slurm job " + job_;
        }
        return name_.host.empty() ? "this machine" : name_.host;
    }

    void runStartScript(const std::stop_token& stop) {
        shell_.run("start", {Kit::own().name(), ownMachine()}, Deadline::after(stepSeconds, stop));
    }

    /// Empty at the deadline. Throws if the script gives up or the shell ends.
    std::optional<Shell::Remark> hear(const Deadline& deadline) {
        Shell::Remark remark;
        const Channel::Status status = shell_.next(remark, deadline);
        if (status == Channel::Status::Closed) {
            failEnded();
        }
        if (remark.word == "failed") {
            diagnosis::failScript(place(), remark.rest);
        }
        return status == Channel::Status::Received ? std::optional(remark) : std::nullopt;
    }

    Shell::Remark expect(const std::stop_token& stop) {
        // Megabytes of the kit can still be in ssh's buffers.
        const double seconds = sentKit_ ? 5 * stepSeconds : stepSeconds;
        const std::optional<Shell::Remark> remark = hear(Deadline::after(seconds, stop));
        if (!remark) {
            throw WorkerLost(fmt::format("{} did not answer within {} s; check that logging in "
                                         "there asks nothing and starts no other program. {}",
                                         place(), seconds, diagnosis::lastWords(shell_.errors())));
        }
        return *remark;
    }

    [[noreturn]] void failEnded() {
        constexpr int sshFailure = 255;
        const ExitStatus status = shell_.end(graceSeconds());
        const std::string errors = shell_.errors();
        if (!loggedIn_ && !name_.host.empty()) {
            diagnosis::failLogin(name_, errors);
        }
        const bool cutOff = status.signal != 0 || status.code == sshFailure;
        if (name_.slurm && !jobStarted_ && !cutOff) {
            diagnosis::failQueue(job_.empty() ? diagnosis::queuedJob(errors) : job_, errors);
        }
        throw WorkerLost(ending());
    }

    DeviceName name_;
    Shell shell_;
    std::optional<Channel> channel_;
    std::string job_;
    std::string kitFolder_;
    bool loggedIn_ = false;
    bool jobStarted_ = false;
    bool sentKit_ = false;
};

} // namespace

std::unique_ptr<Link> startRemoteWorker(const DeviceName& name, const StatusListener& report,
                                        const std::stop_token& stop) {
    Kit::own(); // A broken installation is found before a job has waited for hours.
    std::unique_ptr<RemoteLink> link;
    {
        const Turn turn("log in to " + name.host, loginsAtOnce, stop);
        link = std::make_unique<RemoteLink>(name);
        link->logIn(stop);
    }
    if (name.slurm) {
        link->waitInQueue(report, stop);
    }
    link->startWorker(report, stop);
    return link;
}

} // namespace warpsmith
