#pragma once

#include "bench/arm.h"
#include "reward/dataset.h"
#include "search/run_flags.h"
#include "search/search.h"
#include "task/options.h"

#include <stop_token>

/// The commands, one file each. main.cpp parses the flags, and turns an Error into exit status 2.
namespace warpsmith::cli {

enum class Exit { Success = 0, NotCorrect = 1, Failure = 2, Interrupted = 130 };

struct MemoryFlags {
    std::string action = "list";
    std::vector<std::string> operands;
    std::string kind;
    int limit = 100;
};

struct LessonFlags {
    std::string action = "list";
    std::vector<std::string> operands;
    std::string language;
    int hints = 0;
    bool answer = false;
    bool forStudents = false;
};

struct BenchFlags {
    bench::Variations variations;
    std::vector<std::string> only;
    std::vector<double> thresholds{1, 1.5, 2};
    int jobs = 1;
    bool reuse = false;
    bool withoutConfirming = false;
    bool report = false;
    bool csv = false;
};

struct InitFlags {
    std::string entry;
    std::vector<std::string> corrections;
    bool evaluate = false;
    bool dryRun = false;
};

/// One call of the program. Each command reads the fields that it has flags for.
struct Invocation {
    std::string task;
    std::vector<std::string> tasks; ///< For the commands that take several.
    TaskOptions taskOptions;
    std::string study;
    std::string input; ///< A candidate's file, or a reply's.
    std::string output;
    std::optional<int> candidate;
    int jobs = 1;
    std::optional<int> step;
    bool json = false;
    bool force = false;
    bool full = false;
    std::string numbersFrom; ///< One of a study's devices; empty for the latest.
    std::optional<int> branch;
    std::vector<std::string> hints;
    bool withdrawHints = false;

    WorkerOptions worker;
    double timeoutSeconds = defaultTimeoutSeconds;
    int seeds = 1;
    std::optional<std::uint64_t> seed;
    bool allowUnfit = false;
    bool confirm = false;
    bool withoutCounters = false;
    bool withoutBaselines = false;
    RunFlags run;
    MemoryFlags memory;
    LessonFlags lesson;
    InitFlags init;

    std::vector<std::string> paths; ///< Suites, studies or completions.
    BenchFlags bench;
    reward::DatasetOptions dataset;

    std::stop_token interrupt; ///< Triggered by Ctrl-C.
};

Exit initCommand(const Invocation& call);
Exit evalCommand(const Invocation& call);
Exit vetCommand(const Invocation& call);
Exit runCommand(const Invocation& call);
Exit resumeCommand(const Invocation& call);
Exit replyCommand(const Invocation& call);
Exit remeasureCommand(const Invocation& call);
Exit showCommand(const Invocation& call);
Exit reportCommand(const Invocation& call);
Exit exportCommand(const Invocation& call);
Exit benchCommand(const Invocation& call);
Exit datasetCommand(const Invocation& call);
Exit rewardCommand(const Invocation& call);
Exit tasksCommand(const Invocation& call);
Exit doctorCommand(const Invocation& call);
Exit setupCommand(const Invocation& call);
Exit memoryCommand(const Invocation& call);
Exit lessonCommand(const Invocation& call);

/// Opens a study for writing; or a copy in the working folder, and says so, if it is a recorded
/// one.
StudyFile openToWrite(const std::string& study);

std::string memoryActions(); ///< For the help text.
std::string lessonActions();

inline constexpr const char* confinementNote =
    "Candidates run in a sandbox. Where there is none, only your own kernels and the built-in "
    "Coder's rewrites of them run, unless you give --unconfined.";

} // namespace warpsmith::cli
