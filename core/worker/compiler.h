#pragma once

#include "device/toolkit.h"
#include "metrics/listing.h"
#include "support/process.h"
#include "task/task.h"
#include "worker/build.h"
#include "worker/early_build.h"
#include "worker/phases.h"

#include <atomic>
#include <mutex>
#include <stop_token>

namespace warpsmith {

/// The library's one entry point, which takes an array of the harness's slots.
inline constexpr const char* entryName = "warpsmith_entry";

/// Builds sources against one task's files and options. Several builds can run at once.
class Compiler {
public:
    /// With None, the library exports the source's own `extern "C"` functions and no entry point.
    enum class Entry { Solve, Generate, None };

    /// `task` must outlive it.
    Compiler(const Task& task, Toolkit toolkit, const DeviceInfo& device);

    /// `file` is the task's file that `source` is, or stands in for.
    Build build(const std::string& source, const std::string& file, Entry entry,
                const std::stop_token& stop) const;

    /// Starts the compiler for a candidate like the last, in the background. A build that finds it
    /// ready takes under half the time, and gives the same code.
    void expectAnother() const;

    /// The device code that a GPU would get. Nothing is linked, loaded or run.
    Listings list(const std::string& source, const std::string& file, Entry entry,
                  const std::stop_token& stop) const;

private:
    struct Run {
        std::optional<ExitStatus> status; ///< Empty if it ran out of time.
        std::string log;
    };

    /// What decides a candidate's phases.
    struct Kind {
        Entry entry = Entry::Solve;
        bool withoutStd = false;

        auto operator<=>(const Kind&) const = default;
    };

    /// What is done before a candidate of one kind comes. Either may be null.
    struct Ahead {
        std::unique_ptr<Prelude> prelude;
        std::unique_ptr<EarlyBuild> build;
    };

    static Run finish(Process& process, const std::stop_token& stop);
    ProcessOptions optionsIn(const std::filesystem::path& folder) const;
    Run run(std::vector<std::string> words, const std::filesystem::path& folder,
            const std::stop_token& stop) const;
    std::optional<std::vector<std::string>> writePhases(const std::filesystem::path& folder,
                                                        const std::string& source,
                                                        const std::string& file, Kind kind,
                                                        const std::stop_token& stop) const;
    std::unique_ptr<EarlyBuild> takeEarlyBuild(Kind kind) const;
    std::optional<Run> buildInPhases(const std::string& source, const std::string& file,
                                     Entry entry, Build& build, const std::stop_token& stop) const;
    void writeSources(const std::filesystem::path& folder, const std::string& source) const;
    std::vector<std::string> includeFlags(const std::filesystem::path& folder,
                                          const std::string& file) const;
    std::string targetFlag() const;
    std::vector<std::string> command(const std::filesystem::path& folder, const std::string& file,
                                     Entry entry) const;

    const Task& task_;
    Toolkit toolkit_;
    std::string architecture_;
    bool emulated_;
    bool taskLeansOnStd_ = false;
    TemporaryFolder unpacked_;
    mutable std::mutex mutex_;
    mutable std::map<std::vector<std::string>, std::optional<Phases>> phases_; ///< By command.
    mutable std::mutex earlyMutex_;
    mutable std::optional<Kind> lastKind_;
    mutable std::map<Kind, Ahead> ahead_;
    mutable std::atomic<int> falseFailures_ = 0; ///< Builds that only nvcc itself could make.
};

} // namespace warpsmith
