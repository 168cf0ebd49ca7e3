// The thread's loop, and the commands that it takes.

#include "search/coordinator.h"

#include "search/own_services.h"
#include "search/rules.h"
#include "search/spreading.h"
#include "search/steering.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith {
namespace {

/// What the first busy lane of the strands or flights is doing, and how many more are busy.
std::string activityOf(const auto& owners) {
    const auto busy = [](const auto& owner) { return owner.lane.busy(); };
    const auto first = std::ranges::find_if(owners, busy);
    if (first == owners.end()) {
        return {};
    }
    const auto others = std::ranges::count_if(owners, busy) - 1;
    return first->lane.activity().value_or("") +
           (others > 0 ? fmt::format(", and {} more at once", others) : "");
}

} // namespace

Search::Coordinator::Coordinator(StudyFile file, SearchOptions options, SearchListener listener)
    : file_(std::move(file)), options_(std::move(options)), listener_(std::move(listener)),
      memory_(options_.memoryFile), task_(sharedTask(study())), pool_(options_.pool),
      thread_([this] { loop(); }) {}

Search::Coordinator::~Coordinator() {
    // Behind the commands already given, so that a last decision is not lost.
    command([](Coordinator& self) {
        self.listener_ = {};
        self.closing_ = true;
        self.stop();
    });
}

void Search::Coordinator::command(std::function<void(Coordinator&)> action) {
    mailbox_.post([this, action = std::move(action)] {
        guarded([this] { recordAnswers(); }); // The command may be about their calls.
        try {
            action(*this);
        } catch (const Error& error) {
            report(error.what());
        }
    });
}

void Search::Coordinator::loop() {
    while (!closing_) {
        const bool working = status_.state == SearchState::Working;
        if (const Mailbox::Message message =
                mailbox_.take(working ? secondsLeft() : std::nullopt)) {
            guarded(message);
        }
        // Commands come first, so that nothing is started that the next one would forbid.
        for (bool more = true; more && mailbox_.empty();) {
            more = false;
            guarded([&] {
                recordAnswers();
                recordArrivals();
                serveRequests();
                more = advanceRun();
            });
        }
        if (mailbox_.empty()) {
            publishStatus();
        }
    }
}

/// A failure of ours, of the worker or of a model service ends the run and loses nothing.
void Search::Coordinator::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        Refusal refusal{.candidates = {requested_.begin(), requested_.end()}, .endedRun = running_};
        requested_.clear();
        for (Flight& flight : flights_) {
            if (!flight.lane.busy() && std::exchange(flight.requested, false)) {
                refusal.candidates.push_back(flight.candidate);
            }
        }
        const bool unfit = contains(error.what(), "the task is unfit");
        try {
            if (running_) {
                endRun({unfit ? EndReason::Unfit : EndReason::Failed, oneLine(error.what())});
            } else {
                report(error.what());
            }
        } catch (const std::exception&) {
            report(error.what()); // The file takes no more, not even the ending.
        }
        if (const auto* needed = dynamic_cast<const NeedsConsent*>(&error);
            needed != nullptr && listener_.onRefusal) {
            refusal.problem = needed->problem();
            listener_.onRefusal(refusal);
        }
    }
}

void Search::Coordinator::report(std::string_view problem) {
    if (listener_.onProblem) {
        listener_.onProblem(oneLine(problem));
    }
}

void Search::Coordinator::commit(const std::vector<Event::Body>& events) {
    workedSeconds_ = unrecordedSeconds();
    since_ = Clock::now();
    const std::vector<Event> committed = file_.append(events, workedSeconds_);
    workedSeconds_ = 0;
    for (const Event& event : committed) {
        if (listener_.onEvent) {
            listener_.onEvent(event);
        }
    }
}

void Search::Coordinator::endRun(event::RunEnded ending) {
    running_ = false;
    cancelAgents();
    recordAnswers();
    recordArrivals();
    learn();
    commit({std::move(ending)});
}

void Search::Coordinator::cancelAgents() {
    for (Strand& strand : strands_) {
        strand.lane.cancel();
        strand.finished = false;
        strand.declined.clear();
    }
}

void Search::Coordinator::learn() {
    try {
        if (study().settings().memory) {
            memory_.learn(study());
        }
    } catch (const Error&) {
        // The search can do without. Each prompt's packing says why the memory cannot be used, and
        // the study can be learned from later.
    }
}

void Search::Coordinator::cancelJobs() {
    requested_.clear();
    for (Flight& flight : flights_) {
        flight.lane.cancel();
        flight.requested = false;
    }
    cancelAgents();
}

SearchStatus Search::Coordinator::currentStatus() const {
    std::string activity = activityOf(strands_);
    activity = activity.empty() ? activityOf(flights_) : activity;
    const bool pasting = std::ranges::any_of(study().pendingCalls(), [](const ModelCall* call) {
        return call->model == agents::manualModel;
    });
    if (running_ && paused_) {
        return {SearchState::Paused, activity};
    }
    if (running_ && !options_.automatic && study().pendingStep() != nullptr) {
        return {SearchState::AwaitingDecision, activity};
    }
    if (running_ && device_ && pasting) {
        return {SearchState::AwaitingReply, activity};
    }
    return {activity.empty() ? SearchState::Idle : SearchState::Working, activity};
}

void Search::Coordinator::publishStatus() {
    const SearchStatus status = currentStatus();
    if (status.state == status_.state && status.activity == status_.activity) {
        return;
    }
    workedSeconds_ = unrecordedSeconds();
    since_ = Clock::now();
    status_ = status;
    if (listener_.onStatus) {
        listener_.onStatus(status_);
    }
}

double Search::Coordinator::unrecordedSeconds() const {
    return workedSeconds_ +
           (status_.activity.empty() || strength_.queued ? 0 : secondsSince(since_));
}

std::optional<double> Search::Coordinator::secondsLeft() const {
    if (!running_ || !settings_.maxSeconds) {
        return std::nullopt;
    }
    return *settings_.maxSeconds - study().spending().seconds - unrecordedSeconds();
}

void Search::Coordinator::run(RunSettings settings) {
    std::vector<std::string> sources;
    std::ranges::transform(study().candidates(), std::back_inserter(sources), &Candidate::source);
    validateSettings(settings, study().task(), sources);
    vouchForServices(settings, study().settings());
    commit({runStarted(settings)});
    settings_ = std::move(settings);
    running_ = true;
    firstRound_ = study().roundsDone();
    pastFloor_ = floorReached(study()).has_value();
    setAside_.clear();
    cancelAgents(); // They were asked under the old settings.
    while (std::ssize(strands_) < settings_.samples) {
        strands_.emplace_back(mailbox_);
    }
    if (device_ && device_->kind == DeviceKind::None) {
        device_.reset(); // The user may have mended the machine since.
    } else if (device_ && pool_) {
        pool_->start();
    }
}

void Search::Coordinator::stop() {
    cancelJobs();
    if (running_) {
        endRun({EndReason::Stopped, "Stopped."});
    }
    recordArrivals();
}

void Search::Coordinator::decide(int step, Decision decision) {
    const std::size_t candidates = study().candidates().size();
    const bool vetoed = decision.choice == Choice::Veto;
    const std::vector<Event::Body> events = decisionEvents(study(), step, std::move(decision));
    // An edit is the user's own only if the text that they edited was.
    if (const auto* added = std::get_if<event::CandidateAdded>(&events.back());
        added != nullptr && study().steps()[step].author == agents::builtinModel &&
        own().has(study().steps()[step].source)) {
        own().add(added->candidate.source);
    }
    commit(events);
    if (vetoed) {
        learn();
    }
    if (!running_ && study().candidates().size() > candidates) {
        request(static_cast<int>(candidates));
    }
}

void Search::Coordinator::reply(int call, std::string_view text) {
    if (std::ranges::none_of(study().pendingCalls(), [&](const ModelCall* pending) {
            return pending->id == call && pending->model == agents::manualModel;
        })) {
        fail("call {} is not waiting for a pasted reply", call);
    }
    if (text.size() > limits::replyBytes) {
        fail("the reply is larger than the limit of {}; paste only the answer",
             formatBytes(limits::replyBytes));
    }
    if (trim(text).empty()) {
        fail("the reply is empty; paste the model's answer");
    }
    // A chat page indents with no-break spaces, which no compiler or JSON reader takes.
    record(call, {.text = replaceAll(decodeText(text), "\u00A0", " ")}, 0);
    recordAnswers();
}

void Search::Coordinator::submit(std::string_view source, int parent) {
    const Candidate candidate = engineersCandidate(study(), source, parent);
    commit({event::CandidateAdded{candidate}});
    if (own().covers(study(), parent)) {
        own().add(candidate.source);
    }
    request(candidate.id);
}

void Search::Coordinator::branch(int candidate) {
    commit(branchEvents(study(), candidate));
    cancelAgents();
}

void Search::Coordinator::hint(std::string_view text) {
    commit({hintEvent(study(), text)});
    for (Strand& strand : strands_) {
        strand.declined.clear(); // The hint may name something that it can do.
    }
}

void Search::Coordinator::withdrawHint(int hint) {
    commit({event::HintWithdrawn{hint}});
}

void Search::Coordinator::addNote(int step, std::string_view author, std::string_view text) {
    commit({newNote(study(), step, author, text)});
}

void Search::Coordinator::changeNote(int note, std::string_view text) {
    commit({changedNote(study(), note, text)});
}

void Search::Coordinator::remeasure(const std::vector<int>& candidates) {
    for (const int id : candidates) {
        if (id < 0 || id >= std::ssize(study().candidates())) {
            fail("there is no candidate {}", id);
        }
    }
    for (const int id : candidates) {
        request(id);
    }
}

} // namespace warpsmith
