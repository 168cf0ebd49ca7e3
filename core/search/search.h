#pragma once

#include "evaluate/evaluator.h"
#include "study/study_file.h"

#include <functional>
#include <memory>

namespace warpsmith {

class WorkerPool;

inline constexpr int defaultRounds = 10;

/// What a search needs that does not belong in the study.
struct SearchOptions {
    WorkerOptions worker;
    double timeoutSeconds = defaultTimeoutSeconds;
    bool automatic = true; ///< Accept every step.
    /// At a call to the manual model, wait for Search::reply. Otherwise the run ends there.
    bool waitForReplies = true;
    std::filesystem::path memoryFile; ///< Empty for the user's own.

    bool stopAtFloor = true; ///< End a run when its best has reached the hardware's limit.

    /// The workers, for a caller that shows them or uses them too. Otherwise the search makes its
    /// own from `worker`.
    std::shared_ptr<WorkerPool> pool;

    /// If set, these stand in for the workers, as a single one.
    std::function<DeviceInfo(const std::stop_token&)> describe;
    std::function<Evaluation(const EvaluationRequest&, const Evaluator::Progress&,
                             const std::stop_token&)>
        evaluate;
};

/// Throws an Error for an unknown strategy or model, a bad price, or a budget that cannot work.
void validateSettings(const RunSettings& settings);

/// The same, and for settings that do not suit the task: a language that it cannot take, or the
/// built-in Coder on a PyTorch task where none of `sources` has a kernel to start from.
void validateSettings(const RunSettings& settings, const Task& task,
                      const std::vector<std::string>& sources = {});

std::vector<std::string> strategyNames();
std::string strategyDescription(const std::string& name); ///< One line.

/// Makes a study whose run starts from the candidate in the file `from`, or from the reference if
/// that is empty. It sets `settings.start`, and the settings are in the study from its first
/// moment.
StudyFile createStudy(const std::filesystem::path& path, Task task, RunSettings& settings,
                      const std::filesystem::path& from = {});

/// The last round of a run that goes on with `study`: `rounds` more if given; otherwise what the
/// last run left undone, or the default number more if it did all its rounds.
int lastRoundFor(const Study& study, std::optional<int> rounds = {});

enum class SearchState { Idle, Working, Paused, AwaitingDecision, AwaitingReply };

struct SearchStatus {
    SearchState state = SearchState::Idle;
    std::string activity; ///< "Evaluating candidate 3", "Retrying in 2 s".
};

/// A piece of a reply as it streams in. It is not in the study until the call ends.
struct StreamedText {
    int call = 0;
    std::string text;
    bool reasoning = false;
    bool restart = false; ///< The stream broke and starts again: drop what came before.
};

/// What was not done because it needs a sandbox, or Search::allowUnconfined.
struct Refusal {
    std::string problem;         ///< As DeviceInfo::sandboxProblem.
    std::vector<int> candidates; ///< Those that the engineer had asked for.
    bool endedRun = false;
};

/// All are optional, and all are called on the search thread.
struct SearchListener {
    std::function<void(const Event&)> onEvent; ///< After it is committed.
    std::function<void(const SearchStatus&)> onStatus;
    std::function<void(const StreamedText&)> onText;
    /// Something asked for could not be done. A failure that ends a run is a RunEnded event
    /// instead.
    std::function<void(const std::string&)> onProblem;
    std::function<void(const Refusal&)> onRefusal; ///< After the problem or the ending.
};

/// Runs a study on a background thread. It starts idle and runs nothing until asked. Every method
/// returns at once and may be called from any thread; the effect arrives through the listener.
class Search {
public:
    Search(StudyFile file, SearchOptions options, SearchListener listener);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search(); ///< Cancels what is running and waits for it.

    /// Starts a run, or goes on with an unfinished one. It ends with a RunEnded event.
    void run(RunSettings settings);
    void stop();                 ///< Cancels the jobs in flight and ends the run.
    void setPaused(bool paused); ///< Jobs in flight finish; the run starts no new one.
    void setAutomatic(bool automatic);
    void allowUnconfined(); ///< From now on, as WorkerOptions::unconfined.

    void decide(int step, Decision decision);
    void reply(int call, std::string text); ///< Answers a call to the manual model.

    /// Adds the engineer's own text as a candidate and evaluates it, with or without a run.
    void submit(std::string source, int parent);

    /// From now on every sample works on this candidate and on what comes of it. A step that waits
    /// is set aside, and a call under way is abandoned. It starts no run.
    void branch(int candidate);
    void hint(std::string text); ///< For every prompt from now on.
    void withdrawHint(int hint);

    void addNote(int step, std::string author, std::string text);
    void changeNote(int note, std::string text); ///< An empty text removes it.

    /// Evaluates the candidates on the worker's device, again if need be, with or without a run.
    void remeasure(std::vector<int> candidates);

private:
    class Coordinator;
    std::unique_ptr<Coordinator> coordinator_;
};

} // namespace warpsmith
