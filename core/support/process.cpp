#include "support/process.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace warpsmith {
namespace {

/// A driver can take seconds to take back a large process's memory.
constexpr double sandboxEndingSeconds = 30;

/// What setForThisProcess() has set.
std::vector<std::string> ownVariables;

class SpawnPlan {
public:
    SpawnPlan() {
        posix_spawn_file_actions_init(&actions);
        posix_spawnattr_init(&attributes);
    }
    SpawnPlan(const SpawnPlan&) = delete;
    SpawnPlan& operator=(const SpawnPlan&) = delete;
    ~SpawnPlan() {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    }

    posix_spawn_file_actions_t actions{};
    posix_spawnattr_t attributes{};
};

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

pid_t spawn(const ProcessOptions& options, int outputPipe, int warden) {
    SpawnPlan plan;
    std::map<int, int> descriptors = options.descriptors;
    descriptors.try_emplace(STDOUT_FILENO, outputPipe);
    descriptors.try_emplace(STDERR_FILENO, outputPipe);
    if (options.wardenDescriptor) {
        descriptors[*options.wardenDescriptor] = warden;
    }
    const int firstUnused = descriptors.rbegin()->first + 1;

    // Copies above every target, so that placing one descriptor cannot overwrite another.
    std::vector<FileDescriptor> copies;
    posix_spawn_file_actions_addopen(&plan.actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (const auto& [target, source] : descriptors) {
        copies.emplace_back(::fcntl(source, F_DUPFD_CLOEXEC, firstUnused));
        posix_spawn_file_actions_adddup2(&plan.actions, copies.back().get(), target);
    }
    posix_spawn_file_actions_addclosefrom_np(&plan.actions, firstUnused);
    if (!options.folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&plan.actions, options.folder.c_str());
    }

    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&plan.attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&plan.attributes, &signals);
    posix_spawnattr_setflags(&plan.attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                                   POSIX_SPAWN_SETSIGDEF);

    std::vector<std::string> command = options.command;
    std::vector<std::string> variables;
    for (const auto& [name, value] : options.environment) {
        variables.push_back(fmt::format("{}={}", name, value));
    }
    pid_t id = -1;
    errno = posix_spawnp(&id, command.at(0).c_str(), &plan.actions, &plan.attributes,
                         pointersTo(command).data(), pointersTo(variables).data());
    if (errno != 0) {
        failWithErrno("cannot start " + command[0]);
    }
    return id;
}

} // namespace

Environment toolEnvironment() {
    constexpr std::array<std::string_view, 13> kept{"PATH=",
                                                    "HOME=",
                                                    "TMPDIR=",
                                                    "XDG_DATA_HOME=",
                                                    "LD_LIBRARY_PATH=",
                                                    "LIBRARY_PATH=",
                                                    "CPATH=",
                                                    "CUDA_",
                                                    "NVCC_",
                                                    "CUBLAS_",
                                                    "CPLUS_INCLUDE_PATH=",
                                                    "NVIDIA_VISIBLE_DEVICES=",
                                                    "WARPSMITH_"};
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::size_t equals = text.find('=');
        if (std::ranges::any_of(kept, [&](auto prefix) { return text.starts_with(prefix); })) {
            environment.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }
    environment.erase("WARPSMITH_API_KEY");
    for (const std::string& name : ownVariables) {
        environment.erase(name);
    }
    return environment;
}

void setForThisProcess(const char* name, const char* value) {
    if (std::getenv(name) == nullptr) {
        ::setenv(name, value, 1);
        ownVariables.emplace_back(name);
    }
}

std::string ExitStatus::describe() const {
    if (!excess.empty()) {
        return excess;
    }
    if (signal == 0) {
        return fmt::format("exited with status {}", code);
    }
    const char* name = sigabbrev_np(signal);
    return name == nullptr ? fmt::format("was killed by signal {}", signal)
                           : fmt::format("was killed by SIG{} ({})", name, sigdescr_np(signal));
}

Process::Process(const ProcessOptions& options) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        failWithErrno("cannot make a pipe");
    }
    pipe_ = FileDescriptor(ends[0]);
    const FileDescriptor childEnd(ends[1]);
    FileDescriptor wardenEnd;
    if (options.wardenDescriptor) {
        if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            failWithErrno("cannot make a socket");
        }
        warden_ = FileDescriptor(ends[0]);
        wardenEnd = FileDescriptor(ends[1]);
    }
    id_ = spawn(options, childEnd.get(), wardenEnd.get());
    handle_ = FileDescriptor(static_cast<int>(::syscall(SYS_pidfd_open, id_, 0)));
    collector_ = std::jthread([this, limit = options.outputLimit](const std::stop_token& stop) {
        collectOutput(stop, limit);
    });
}

Process::~Process() {
    kill();
}

void Process::collectOutput(const std::stop_token& stop, std::size_t limit) {
    std::array<char, 65536> block{};
    const FileDescriptor waker(::eventfd(0, EFD_CLOEXEC));
    const std::stop_callback wake(stop, [&] { ::eventfd_write(waker.get(), 1); });
    while (true) {
        // A child that left the group can hold the pipe open, so its end is not waited for.
        std::array<pollfd, 2> requests{{{pipe_.get(), POLLIN, 0}, {waker.get(), POLLIN, 0}}};
        const bool stopping = stop.stop_requested();
        if (::poll(requests.data(), requests.size(), stopping ? 0 : 1000) <= 0 ||
            requests[0].revents == 0) {
            if (stopping) {
                return;
            }
            continue;
        }
        const ssize_t count = ::read(pipe_.get(), block.data(), block.size());
        if (count <= 0) {
            return;
        }
        output_.append(block.data(), count);
        if (output_.size() > limit) {
            printedTooMuch_ = true;
            signalEnd();
            return;
        }
    }
}

void Process::signalEnd() const {
    if (warden_) {
        ::shutdown(warden_.get(), SHUT_WR);
    } else {
        ::kill(-id_, SIGKILL);
    }
}

void Process::stopCollecting() {
    if (collector_.joinable()) {
        collector_.request_stop();
        collector_.join();
    }
}

void Process::dismiss() {
    if (!status_) {
        signalEnd();
        stopCollecting();
    }
}

bool Process::endsWithin(int milliseconds) const {
    pollfd request{handle_.get(), POLLIN, 0};
    ::poll(&request, 1, handle_ ? milliseconds : std::min(milliseconds, 2));
    // WNOWAIT keeps the id ours until kill() has ended the rest of the group.
    siginfo_t info{};
    return ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::optional<ExitStatus> Process::wait(const Deadline& deadline) {
    for (int milliseconds = 0; !status_; milliseconds = 10) {
        if (endsWithin(milliseconds)) {
            kill();
        } else if (deadline.passed()) {
            break;
        }
    }
    if (sandboxFailed_) {
        fail("the sandbox did not start: {}", output_.empty()
                                                  ? "it " + status_->describe()
                                                  : oneLine(validUtf8(lastLines(output_, 2))));
    }
    return status_;
}

// bubblewrap's own status cannot tell a signal from an exit code above 128.
void Process::readReports() {
    int count = 0;
    WardenReport report;
    while (::recv(warden_.get(), &report, sizeof report, MSG_DONTWAIT) == sizeof report) {
        report.excess.back() = '\0';
        status_ = ExitStatus{report.code, report.signal, report.excess.data()};
        ++count;
    }
    sandboxFailed_ = count == 0 && status_->signal == 0;
}

ExitStatus Process::kill() {
    if (!status_) {
        if (warden_) {
            // Ended from within, bubblewrap is the last to go, so nothing is left when it has.
            signalEnd();
            const auto start = Clock::now();
            while (!endsWithin(100) && secondsSince(start) < sandboxEndingSeconds) {
            }
        }
        ::kill(-id_, SIGKILL);
        ::kill(id_, SIGKILL); // In case it moved to another group.
        stopCollecting();
        int raw = 0;
        while (::waitpid(id_, &raw, 0) < 0 && errno == EINTR) {
        }
        status_ = WIFSIGNALED(raw) ? ExitStatus{.signal = WTERMSIG(raw)}
                                   : ExitStatus{.code = WEXITSTATUS(raw)};
        if (warden_) {
            readReports();
        }
    }
    return *status_;
}

} // namespace warpsmith
