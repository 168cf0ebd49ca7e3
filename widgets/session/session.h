#pragma once

#include "evaluate/pool_report.h"
#include "session/document.h"

#include <QObject>

namespace warpsmith::ui {

class Background;

/// Whether any of the devices is behind ssh or Slurm. Nothing contacts those until there is work.
bool usesOtherMachines(const WorkerOptions& worker);

/// The first of the devices on this machine that is there; with none named, what `auto` finds. It
/// blocks.
DeviceInfo describeThisMachine(WorkerOptions worker);

/// Looks for that off the interface thread. A failure is a DeviceInfo with its problem, and nothing
/// is delivered if `receiver` is gone or `worker`, which it owns, has other devices by then.
void probeThisMachine(Background& background, QObject* receiver, const WorkerOptions& worker,
                      const std::function<void(const DeviceInfo&)>& found);

/// Work on a worker that is no part of the study, such as a listing.
struct Errand {
    int origin = 0;        ///< The candidate that its source is, or was edited from.
    bool emulated = false; ///< It needs the emulator, whatever the session's devices are.
    std::string activity;
    std::stop_token stop;
    /// Runs on another thread, and returns what to do on the interface thread.
    std::function<std::function<void()>(Evaluator&, bool mayRunUnconfined)> work;
    std::function<void(const QString&)> failed;
    /// If it is set and there is no sandbox, the user is asked, and it is called if they consent.
    std::function<void()> retry;
};

/// One open study on the interface thread: a copy of it that follows the search's events, and the
/// way to command that search. The file is neither made nor locked until the first command that
/// must write. No method blocks.
class Session : public QObject {
    Q_OBJECT

public:
    Session(Document document, SessionOptions options, Background& background);
    ~Session() override;

    const Study& study() const { return document_.study; }
    const std::shared_ptr<const Task>& task() const { return document_.task; }
    const SessionOptions& options() const { return options_; }
    const std::filesystem::path& path() const { return document_.path; }
    const std::string& origin() const { return document_.origin; }
    const SearchStatus& status() const { return status_; }
    Drafts& drafts() { return drafts_; }
    Background& background() const { return background_; }

    /// What this machine would run on, which need not be what the study ran on.
    void setMachine(const DeviceInfo& machine);
    const std::optional<DeviceInfo>& machine() const { return machine_; }
    bool lacksDevice() const { return machine_ && machine_->kind == DeviceKind::None; }

    /// The settings that the next run will have.
    RunSettings nextSettings() const;
    int nextRounds() const { return nextSettings().lastRound - study().roundsDone(); }
    /// A run in progress changes to them too, and keeps its last round.
    void setNextRun(RunSettings settings, int rounds);

    /// A study holds its task, so that can change only until the file is made.
    bool canChangeTask() const { return path().empty() && !opening_; }
    /// Loads the task again with these options. Then it calls `done` with what went wrong, or with
    /// nothing, unless `receiver` is gone.
    void changeTask(TaskOptions task, QObject* receiver,
                    const std::function<void(const QString&)>& done);

    /// Nothing is being run or evaluated, so the worker can be replaced.
    bool idle() const;
    void setWorker(const WorkerOptions& worker, double timeoutSeconds);

    const std::vector<WorkerReport>& workers() const { return workers_; } ///< Never empty.
    bool hasManyWorkers() const; ///< Or one that is not on this machine.
    void startWorkers();
    void releaseWorkers(); ///< Only while it is idle. They start again when there is work.

    /// After consentNeeded. Given, it holds for this session, and what was refused is done.
    void answerConsent(bool given);

    /// After addressesNeedConsent. It holds for good, and the run starts.
    void trustAddresses();

    bool running() const { return starting_ || running_; }
    bool paused() const { return paused_; }
    bool automatic() const { return options_.search.automatic; }

    void run();
    void stop();
    void setPaused(bool paused);
    void setAutomatic(bool automatic);
    void decide(int step, Decision decision);
    void reply(int call, std::string text);
    void submit(std::string source, int parent);

    // As those of Search.
    void branch(int candidate);
    void hint(std::string text);
    void withdrawHint(int hint);
    void addNote(int step, std::string author, std::string text);
    void changeNote(int note, std::string text);

    /// Makes `device`, as `--device` takes it, the session's, and evaluates the candidates there.
    void remeasure(const std::string& device, std::vector<int> candidates);
    /// Turns every panel to the numbers from one of the study's devices, until more are measured.
    void showDevice(const std::string& name);

    /// Only compiles, outside the study. A later request cancels an earlier one.
    void compile(const std::string& source, int origin);

    /// Nothing is delivered once `receiver` is gone.
    void runErrand(QObject* receiver, Errand errand);

signals:
    void applied(const warpsmith::Event& event); ///< One studyChanged follows each burst.
    void studyChanged();
    void stateChanged(); ///< The status, the settings, the machine, the workers or the path.
    void settingsChanged();
    void streamed(const warpsmith::StreamedText& text);
    void compiled(const std::string& source, const warpsmith::Evaluation& evaluation);
    void runEnded(const warpsmith::event::RunEnded& ending);
    void problem(const QString& message); ///< Something asked for could not be done.
    void consentNeeded(const QString& sandboxProblem);
    void consented();
    /// The run did not start, because it would call services that only the study names.
    void addressesNeedConsent(const QStringList& addresses);

private:
    using Command = std::function<void(Search&)>;

    bool mayCallItsServices();
    void command(Command command);
    void openFile();
    void makePool();
    void followWorkers();
    void probeDevice();
    void askConsent(const std::string& problem, std::function<void()> retry);
    void hear(const Refusal& refusal);
    void attach(StudyFile file, Study study, std::filesystem::path draftsFile);
    SearchListener listener();
    void apply(const Event& event);
    void setStatus(const SearchStatus& status);
    void report(const QString& message);

    Document document_;
    SessionOptions options_;
    Background& background_;
    Drafts drafts_;
    std::optional<DeviceInfo> machine_;

    std::shared_ptr<WorkerPool> pool_;
    std::shared_ptr<void> watching_;
    std::vector<WorkerReport> workers_;
    std::vector<std::function<void()>> refused_; ///< To be done again if the user consents.

    std::unique_ptr<Search> search_;
    std::unique_ptr<Search> retired_; ///< Of an earlier worker. It still holds the file's lock.
    std::vector<Command> waiting_;    ///< For the file to open.
    bool opening_ = false;
    SearchStatus status_;
    bool starting_ = false;
    bool running_ = false;
    bool paused_ = false;
    bool troubled_ = false; ///< A problem has been reported since the last event.
    std::stop_source compiling_;
};

} // namespace warpsmith::ui
