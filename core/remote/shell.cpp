#include "remote/shell.h"

#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

#include <array>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>

namespace warpsmith {
namespace {

constexpr std::string_view marker = "@warpsmith ";
constexpr std::size_t maxNoiseBytes = 256 * limits::kibibyte;
constexpr std::size_t keptErrorBytes = 16 * limits::kibibyte;

/// A service's address counts too, since it can hold a password.
bool isForModels(std::string_view variable) {
    return contains(variable, "API_KEY") || variable.starts_with("ANTHROPIC_") ||
           variable.starts_with("OPENAI_") || variable.starts_with("OLLAMA_");
}

/// Ours, without the keys of models: srun hands every variable to the job, and ssh can be told to.
Environment withoutKeys() {
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::size_t equals = text.find('=');
        if (const std::string_view name = text.substr(0, equals); !isForModels(name)) {
            environment.emplace(name, text.substr(equals + 1));
        }
    }
    return environment;
}

std::vector<std::string> sshCommand(const DeviceName& name) {
    // No terminal, which would garble frames; no agent or display for a host that runs candidates.
    std::vector<std::string> command{"ssh", "-T", "-a", "-x"};
    for (const char* option :
         {"BatchMode=yes", "ConnectTimeout=30", "ServerAliveInterval=15", "ServerAliveCountMax=4",
          "ClearAllForwardings=yes", "RemoteCommand=none", "PermitLocalCommand=no",
          // An open master is used. Were this one a master, its end would cut the other workers
          // off.
          "ControlMaster=no"}) {
        command.insert(command.end(), {"-o", option});
    }
    if (!name.user.empty()) {
        command.insert(command.end(), {"-l", name.user});
    }
    if (name.port != 0) {
        command.insert(command.end(), {"-p", std::to_string(name.port)});
    }
    // The one command that the login shell sees, which means the same to sh, csh and fish.
    command.insert(command.end(), {"--", name.host, "exec sh"});
    return command;
}

/// Makes a socket pair, keeps one end in `ours` and returns the other.
FileDescriptor connect(FileDescriptor& ours) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        failWithErrno("cannot make a socket pair");
    }
    ours = FileDescriptor(ends[0]);
    return FileDescriptor(ends[1]);
}

std::string shellWord(std::string_view word) {
    std::string text = "'";
    for (const char c : word) {
        text += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return text + "'";
}

} // namespace

Shell::Shell(const DeviceName& name) {
    // A socket for each stream, since ssh and srun make theirs non-blocking for all who share it.
    const FileDescriptor input = connect(toShell_);
    const FileDescriptor output = connect(fromShell_);
    const FileDescriptor errors = connect(errorsFromShell_);
    ProcessOptions options{.command = {"/bin/sh"},
                           .environment = withoutKeys(),
                           .descriptors = {{STDIN_FILENO, input.get()},
                                           {STDOUT_FILENO, output.get()},
                                           {STDERR_FILENO, errors.get()}}};
    if (!name.host.empty()) {
        options.command = sshCommand(name);
        // BatchMode does not reach the ssh of a jump host, which would wait at a prompt unseen.
        options.environment["SSH_ASKPASS"] = "false";
        options.environment["SSH_ASKPASS_REQUIRE"] = "force";
    }
    try {
        process_.emplace(options);
    } catch (const Error& error) {
        fail("{}{}", error.what(),
             name.host.empty() ? "" : "; install OpenSSH's client (the package openssh-client)");
    }
    collector_ = std::jthread([this](const std::stop_token& stop) { collectErrors(stop); });
}

void Shell::run(std::string_view script, const std::vector<std::string>& arguments,
                const Deadline& deadline) {
    std::string text = "set --";
    for (const std::string& argument : arguments) {
        text += ' ' + shellWord(argument);
    }
    // The braces make the shell read to the end before it runs anything that reads too.
    text += fmt::format("\n{{\n{}\n{}\n}}\n", readResource("remote/common.sh"),
                        readResource(fmt::format("remote/{}.sh", script)));
    write(text, deadline);
}

void Shell::write(std::string_view bytes, const Deadline& deadline) {
    sendBytes(toShell_.get(), bytes, deadline);
}

Channel::Status Shell::next(Remark& remark, const Deadline& deadline) {
    // A byte at a time, so that nothing of the first frame is taken.
    while (waitFor(fromShell_.get(), POLLIN, deadline)) {
        char c = 0;
        if (::read(fromShell_.get(), &c, 1) != 1) {
            return Channel::Status::Closed;
        }
        if (++skipped_ > maxNoiseBytes) {
            fail("the login printed more than {}; keep its start-up files quiet when the shell is "
                 "not interactive",
                 formatBytes(maxNoiseBytes));
        }
        if (c != '\n') {
            line_ += c;
        } else if (const std::string line = std::exchange(line_, {}); line.starts_with(marker)) {
            const std::size_t space = std::min(line.find(' ', marker.size()), line.size());
            remark = {line.substr(marker.size(), space - marker.size()),
                      oneLine(validUtf8(trim(line.substr(space))))};
            skipped_ = 0;
            return Channel::Status::Received;
        }
    }
    return Channel::Status::TimedOut;
}

Channel Shell::takeChannel() {
    return {std::move(fromShell_), std::move(toShell_)};
}

ExitStatus Shell::end(double seconds) {
    toShell_.close();
    process_->wait(Deadline::after(seconds));
    const ExitStatus status = process_->kill();
    if (collector_.joinable()) {
        collector_.request_stop();
        collector_.join();
    }
    return status;
}

std::string Shell::errors() const {
    const std::lock_guard lock(mutex_);
    return errors_;
}

void Shell::collectErrors(const std::stop_token& stop) {
    // A process that left the group can hold the other end open; this ends the reading regardless.
    const std::stop_callback ending(stop, [this] { ::shutdown(errorsFromShell_.get(), SHUT_RD); });
    std::array<char, 4096> block{};
    while (true) {
        const ssize_t count = ::read(errorsFromShell_.get(), block.data(), block.size());
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return;
        }
        const std::lock_guard lock(mutex_);
        errors_.append(block.data(), std::max<ssize_t>(count, 0));
        errors_.erase(0, errors_.size() - std::min(errors_.size(), keptErrorBytes));
    }
}

} // namespace warpsmith
