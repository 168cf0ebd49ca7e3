// As the first process of its namespace, the warden gets no signal from the others, and the kernel
// ends them all when it ends. So nothing here depends on which thread of the worker started it.

#include "sandbox/warden.h"

#include "sandbox/allowance.h"
#include "sandbox/restraints.h"
#include "support/error.h"
#include "support/process.h"

#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace warpsmith {
namespace {

constexpr int millisecondsBetweenLooks = 50;
constexpr int looksBetweenFileCounts = 5;

void report(int connection, const ExitStatus& status) {
    WardenReport message{.code = status.code, .signal = status.signal};
    status.excess.copy(message.excess.data(), message.excess.size() - 1);
    ::send(connection, &message, sizeof message, MSG_NOSIGNAL);
}

[[noreturn]] void become(char** command) {
    try {
        sigset_t none;
        sigemptyset(&none);
        ::sigprocmask(SIG_SETMASK, &none, nullptr);
        ::prctl(PR_SET_DUMPABLE, 1);
        restrainThisProcess();
        ::execvp(command[0], command);
        failWithErrno(fmt::format("cannot start {}", command[0]));
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
    }
    ::_exit(127);
}

/// Reaps orphans too.
std::optional<ExitStatus> reap(pid_t command) {
    int raw = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &raw, WNOHANG)) > 0;) {
        if (ended == command) {
            return WIFSIGNALED(raw) ? ExitStatus{.signal = WTERMSIG(raw)}
                                    : ExitStatus{.code = WEXITSTATUS(raw)};
        }
    }
    return std::nullopt;
}

ExitStatus watch(pid_t command, int connection, const sigset_t& childEnded,
                 const std::vector<std::filesystem::path>& folders) {
    const Allowance allowance = Allowance::current();
    const FileDescriptor signals(::signalfd(-1, &childEnded, SFD_NONBLOCK));
    auto lastLook = Clock::now();
    for (int looks = 0;;) {
        std::array<pollfd, 2> events{{{connection, POLLIN, 0}, {signals.get(), POLLIN, 0}}};
        ::poll(events.data(), events.size(), millisecondsBetweenLooks);
        for (signalfd_siginfo taken{}; ::read(signals.get(), &taken, sizeof taken) > 0;) {
        }
        if (std::optional<ExitStatus> status = reap(command)) {
            status->excess = status->signal == SIGXFSZ ? allowance.wroteTooMuch() : "";
            return *status;
        }
        if (events[0].revents != 0) {
            return {.signal = SIGKILL};
        }
        if (1000 * secondsSince(lastLook) < millisecondsBetweenLooks) {
            continue;
        }
        std::string excess = allowance.findExcessOfProcesses();
        if (excess.empty() && ++looks % looksBetweenFileCounts == 0) {
            excess = allowance.findExcessOfFiles(folders);
        }
        if (!excess.empty()) {
            return {.signal = SIGKILL, .excess = excess};
        }
        lastLook = Clock::now();
    }
}

} // namespace

void serveAsWarden(int argc, char** argv) {
    const std::vector<std::string_view> words(argv, argv + argc);
    const auto divide = std::ranges::find(words, "--");
    if (::getpid() != 1 || divide - words.begin() < 3 || words.end() - divide < 2) {
        fmt::print(stderr, "{} is only for the first process of a sandbox\n", wardenFlag);
        ::_exit(2);
    }
    const int connection = std::stoi(argv[2]);
    ::fcntl(connection, F_SETFD, FD_CLOEXEC);
    ::prctl(PR_SET_DUMPABLE, 0); // The others cannot trace it, or reach its descriptors.
    report(connection, {.signal = SIGKILL});

    sigset_t childEnded;
    sigemptyset(&childEnded);
    sigaddset(&childEnded, SIGCHLD);
    ::sigprocmask(SIG_BLOCK, &childEnded, nullptr);
    const pid_t command = ::fork();
    if (command == 0) {
        become(argv + (divide - words.begin()) + 1);
    }
    // The command's descriptors must close when it closes them. Ours is the highest.
    for (int descriptor = STDERR_FILENO + 1; descriptor < connection; ++descriptor) {
        ::close(descriptor);
    }
    try {
        if (command < 0) {
            failWithErrno("cannot start a process");
        }
        report(connection, watch(command, connection, childEnded, {words.begin() + 3, divide}));
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
    }
    ::_exit(0);
}

} // namespace warpsmith
