#pragma once

#include "support/file_descriptor.h"
#include "support/limits.h"
#include "support/waiting.h"

#include <array>
#include <atomic>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace warpsmith {

using Environment = std::map<std::string, std::string>;

/// The variables that compilers and the driver need. Keys and the like are left behind.
Environment toolEnvironment();

/// Sets a variable that has no value yet, and keeps it out of toolEnvironment(). Call it before any
/// thread starts.
void setForThisProcess(const char* name, const char* value);

struct ProcessOptions {
    std::vector<std::string> command;
    std::filesystem::path folder; ///< Empty for ours.
    Environment environment = toolEnvironment();
    /// Our descriptors by the number that the child gets them under. Standard input is otherwise
    /// empty, and standard output and error are captured.
    std::map<int, int> descriptors;
    /// A child that prints more is killed.
    std::size_t outputLimit = limits::candidateOutputBytes;

    /// What it needs beyond the system and `folder`, should it be confined: see sandbox/sandbox.h.
    std::vector<std::filesystem::path> reads;
    std::vector<std::filesystem::path> writes;
    /// In a sandbox, the number under which the child gets a connection for a WardenReport.
    std::optional<int> wardenDescriptor;
};

struct ExitStatus {
    int code = 0;
    int signal = 0;
    std::string excess; ///< If a sandbox ended it: "used more than the limit of 8 GiB of memory".

    bool success() const { return code == 0 && signal == 0; }
    std::string describe() const; ///< "exited with status 1", "was killed by SIGSEGV (...)".
};

/// A sandbox's first process sends this once it runs, and again as it ends. It ends, and all in the
/// sandbox with it, when its command does or its connection closes.
struct WardenReport {
    int code = 0;
    int signal = 0;
    std::array<char, 120> excess{};
};

/// A child in a process group of its own. The whole group is killed on destruction.
class Process {
public:
    explicit Process(const ProcessOptions& options);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Waits for the child to end by itself. Empty at the deadline. Throws an Error if its sandbox
    /// could not be made.
    std::optional<ExitStatus> wait(const Deadline& deadline);

    /// Ends the group, if it has not ended, and returns how the child did.
    ExitStatus kill();

    /// Begins to end it, and reads what it has printed so far. kill() or destruction waits.
    void dismiss();

    /// What it printed. Valid once it has ended or been dismissed.
    const std::string& output() const { return output_; }
    bool printedTooMuch() const { return printedTooMuch_; }

private:
    void collectOutput(const std::stop_token& stop, std::size_t limit);
    void signalEnd() const;
    void stopCollecting();
    bool endsWithin(int milliseconds) const;
    void readReports();

    pid_t id_ = -1;
    FileDescriptor handle_; ///< Readable once it has ended. An old kernel gives none.
    FileDescriptor warden_;
    bool sandboxFailed_ = false;
    std::optional<ExitStatus> status_;
    FileDescriptor pipe_;
    std::string output_;
    std::atomic<bool> printedTooMuch_ = false;
    std::jthread collector_;
};

} // namespace warpsmith
