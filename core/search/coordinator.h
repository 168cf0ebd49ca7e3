#pragma once

#include "agents/replies.h"
#include "evaluate/pool.h"
#include "llm/model.h"
#include "memory/memory.h"
#include "search/jobs.h"
#include "search/own_code.h"
#include "search/search.h"
#include "search/strategy.h"
#include "support/waiting.h"

#include <atomic>
#include <deque>

namespace warpsmith {

/// The search thread. It alone writes the study, and it never blocks on a model or a device.
class Search::Coordinator {
public:
    Coordinator(StudyFile file, SearchOptions options, SearchListener listener);
    ~Coordinator();

    /// Runs one of the commands below on the search thread. If it throws, the listener hears of a
    /// problem, and the run goes on.
    void command(std::function<void(Coordinator&)> action);

    void run(RunSettings settings);
    void stop();
    void setPaused(bool paused) { paused_ = paused; }
    void setAutomatic(bool automatic) { options_.automatic = automatic; }
    void allowUnconfined() { options_.worker.unconfined = true; }
    void decide(int step, Decision decision);
    void reply(int call, std::string_view text);
    void submit(std::string_view source, int parent);
    void branch(int candidate);
    void hint(std::string_view text);
    void withdrawHint(int hint);
    void addNote(int step, std::string_view author, std::string_view text);
    void changeNote(int note, std::string_view text);
    void remeasure(const std::vector<int>& candidates);

private:
    const Study& study() const { return file_.study(); }

    void loop();
    void guarded(const std::function<void()>& work);
    void report(std::string_view problem);
    void commit(const std::vector<Event::Body>& events);
    void endRun(event::RunEnded ending);
    void cancelJobs();
    SearchStatus currentStatus() const;
    void publishStatus();
    double unrecordedSeconds() const;
    std::optional<double> secondsLeft() const;

    /// What the run is doing for one sample.
    struct Strand {
        explicit Strand(Mailbox& home) : lane(home) {}

        JobLane lane;
        std::vector<agents::Assignment> declined; ///< By the built-in model, since the last result.
        std::optional<event::RunEnded> ending;    ///< Set while it can go no further.
        /// It has done its rounds, so its strategy is not asked again until it has a new result.
        bool finished = false;
    };

    /// A job that takes up a worker: an evaluation, the search for a device, or grading.
    struct Flight {
        explicit Flight(Mailbox& home) : lane(home) {}

        static constexpr int none = -1;

        JobLane lane;
        int candidate = none;   ///< The one that is evaluated.
        bool requested = false; ///< By the engineer.
        std::string aside;      ///< Its device, if that is not the one that ranks.
    };

    /// Each returns true if it changed the study and so may be able to do more.
    bool advanceRun();
    bool advanceDevices(const std::vector<int>& unevaluated);
    bool advanceDevice(int candidate, bool requested = false);
    bool advanceSample(int sample, const std::vector<int>& unevaluated);
    bool advanceCall(const ModelCall& call);
    bool ask(const agents::Assignment& assignment);
    bool acceptPendingSteps();
    bool startCalls();
    bool mayLookAhead(const agents::Sample& sample, const std::vector<int>& unevaluated) const;
    void endIfAllHaveStalled(bool needsDevice);
    void cancelAgents();
    void learn();

    void request(int candidate);
    void serveRequests();
    void findDevice();
    void adopt(const DeviceInfo& device);
    void followWorkers();
    int workers() const;
    bool isHelper(const DeviceInfo& device) const;
    int helpers() const;
    int flightsOn(const std::string& aside) const;
    bool hasFreeWorker() const { return flightsOn({}) < workers(); }
    bool inFlight(int candidate) const;
    Flight& freeFlight();
    std::vector<int> awaited() const;
    void useOtherKinds(const std::vector<int>& overflow);

    OwnCode& own() { return own_ ? *own_ : own_.emplace(study().task()); }
    bool mayRunUnconfined(int candidate);
    bool awaitSandbox();
    bool mayAskModel(int subject);
    EvaluationRequest requestFor(int candidate);
    void evaluate(int candidate, bool requested);
    void evaluateAside(int candidate, const DeviceInfo& device);
    void arrive(int candidate, Evaluation evaluation);
    void recordArrivals();
    void grade(int candidate);
    void askBuiltin(const agents::Assignment& assignment);
    void send(const ModelCall& call);
    void record(int call, const llm::Reply& reply, double seconds);
    void recordAnswers();

    StudyFile file_;
    SearchOptions options_;
    SearchListener listener_;
    memory::Memory memory_;
    RunSettings settings_; ///< Unlike the study's, its base URLs keep their credentials.

    bool running_ = false;
    bool paused_ = false;
    bool closing_ = false;
    SearchStatus status_;
    double workedSeconds_ = 0; ///< Since the last event, up to `since_`.
    Clock::time_point since_;
    std::optional<DeviceInfo> device_; ///< The one that ranks, which may be none.
    std::deque<int> requested_;        ///< The engineer's candidates, which need no run.

    int results_ = 0;        ///< Complete evaluations so far.
    int firstRound_ = 0;     ///< How many were done when the run began.
    bool pastFloor_ = false; ///< The run began with nothing left to gain, so the user wants more.

    std::shared_ptr<const Task> task_;
    std::optional<OwnCode> own_; ///< Made on the search thread, since a task can be large.
    PoolStrength strength_;

    // Not yet in the study. A commit waits for the disk, so what many samples and workers have to
    // say meanwhile goes into the next as one.
    std::vector<event::Evaluated> arrivals_;
    std::vector<std::pair<int, agents::Answer>> answers_; ///< With the call that each answers.
    std::vector<agents::Assignment> toAsk_;

    std::set<int> carried_;          ///< Screened on another kind of device, and worth ranking.
    std::set<std::string> setAside_; ///< Other kinds of device that failed in this run.

    Mailbox mailbox_;
    std::shared_ptr<WorkerPool> pool_; ///< Null when the options stand in for it.
    std::atomic<bool> workersChanged_ = false;
    std::shared_ptr<void> watching_;
    std::deque<Flight> flights_;
    std::deque<Strand> strands_; ///< At least one for each sample.
    std::jthread thread_;
};

} // namespace warpsmith
