// The order in which a run does things. The samples share the workers and go on at their own pace.

#include "agents/prompts.h"
#include "reward/grader.h"
#include "search/coordinator.h"
#include "search/rules.h"
#include "search/spreading.h"

#include <algorithm>

namespace warpsmith {
namespace {

/// When the samples have ended in different ways, the first of these is how the run ends.
constexpr std::array urgency{EndReason::Unfit, EndReason::AwaitingReply, EndReason::Budget,
                             EndReason::Rounds, EndReason::NothingLeft};

template <typename Record>
const Record* ofSample(const std::vector<const Record*>& records, int sample) {
    const auto found = std::ranges::find(records, sample, &Record::sample);
    return found == records.end() ? nullptr : *found;
}

event::CallFinished abandoned(const ModelCall& call, std::string why) {
    return {call.id, {.problem = std::move(why), .outcome = CallOutcome::Abandoned}};
}

} // namespace

bool Search::Coordinator::advanceRun() {
    if (!running_ || paused_) {
        return false;
    }
    if (secondsLeft().value_or(1) <= 0) {
        cancelJobs();
        endRun({EndReason::Budget,
                fmt::format("The study has worked for its budget of {:g} s. Raise it to go on.",
                            *settings_.maxSeconds)});
        return false;
    }
    if (!device_ && flightsOn({}) == 0) {
        findDevice();
    }
    if (!device_) {
        return false;
    }
    if (settings_.coder.model != agents::builtinModel && firstRound_ < settings_.lastRound &&
        !awaitSandbox()) {
        return false;
    }
    if (options_.automatic && acceptPendingSteps()) {
        return true;
    }
    for (const ModelCall* call : study().pendingCalls()) {
        if (call->sample >= settings_.samples) {
            commit({abandoned(*call, "the study went on with fewer samples")});
            return true;
        }
    }

    const std::vector<int> unevaluated = awaited();
    if (device_->kind != DeviceKind::None && advanceDevices(unevaluated)) {
        return true;
    }
    if (const auto ungraded = reward::nextToGrade(study());
        ungraded && hasFreeWorker() && !inFlight(Flight::none) && !modelBudgetReached(study())) {
        grade(*ungraded);
    }
    toAsk_.clear();
    for (int sample = 0; sample < settings_.samples; ++sample) {
        if (advanceSample(sample, unevaluated)) {
            return true;
        }
    }
    if (startCalls()) {
        return true;
    }
    endIfAllHaveStalled(!unevaluated.empty());
    return false;
}

bool Search::Coordinator::acceptPendingSteps() {
    const std::vector<const Step*> steps = study().pendingSteps();
    if (steps.empty()) {
        return false;
    }
    Study next = study(); // A candidate's id, and what it duplicates, rest on those before it.
    std::vector<Event::Body> events;
    for (const Step* step : steps) {
        for (Event::Body& body : decisionEvents(next, step->id, {.by = author::automatic})) {
            next.apply({body});
            events.push_back(std::move(body));
        }
    }
    commit(events);
    return true;
}

bool Search::Coordinator::startCalls() {
    if (toAsk_.empty()) {
        return false;
    }
    learn();
    std::vector<Event::Body> events;
    for (const agents::Assignment& assignment : toAsk_) {
        ModelCall call = agents::composeCall(study(), assignment, &memory_);
        call.id += static_cast<int>(events.size());
        events.emplace_back(event::CallStarted{std::move(call)});
    }
    commit(events);
    return true;
}

bool Search::Coordinator::advanceSample(int sample, const std::vector<int>& unevaluated) {
    Strand& strand = strands_.at(sample);
    if (strand.finished) {
        return false;
    }
    strand.ending.reset();
    if (strand.lane.busy() || ofSample(study().pendingSteps(), sample) != nullptr) {
        return false;
    }
    if (const ModelCall* call = ofSample(study().pendingCalls(), sample)) {
        return advanceCall(*call);
    }
    const agents::Sample view(study(), sample);
    if (std::ranges::any_of(unevaluated, [&](int id) { return view.has(id); }) &&
        !mayLookAhead(view, unevaluated)) {
        return false;
    }

    const Next next = findStrategy(settings_.strategy)(view);
    const auto choice = std::ranges::find_if(next.choices, [&](const agents::Assignment& each) {
        return std::ranges::count(strand.declined, each) == 0;
    });
    if (choice != next.choices.end() && choice->round <= settings_.lastRound) {
        if (options_.stopAtFloor && !pastFloor_) {
            strand.ending = floorReached(study());
        }
        return !strand.ending && ask(*choice);
    }
    strand.ending = choice == next.choices.end()
                        ? next.ending
                        : event::RunEnded{EndReason::Rounds, fmt::format("Finished after round {}.",
                                                                         view.round() - 1)};
    strand.finished = strand.ending->reason == EndReason::Rounds;
    return false;
}

bool Search::Coordinator::mayLookAhead(const agents::Sample& sample,
                                       const std::vector<int>& unevaluated) const {
    int open = 0;
    for (const int id : unevaluated) {
        // The start, and what the engineer adds, are to be built on.
        if (sample.has(id) && (id == sample.start() || !study().candidates()[id].step)) {
            return false;
        }
        open += sample.has(id) ? 1 : 0;
    }
    return options_.automatic && open < breadthOf(settings_, firstRound_, workers() + helpers());
}

bool Search::Coordinator::advanceCall(const ModelCall& call) {
    if (call.model != agents::agentFor(settings_, agents::kindAskedBy(call)).model) {
        commit({abandoned(call, "the study went on with another model")});
        return true;
    }
    std::optional<event::RunEnded>& ending = strands_.at(call.sample).ending;
    if (call.model == agents::manualModel) {
        if (!options_.waitForReplies) {
            ending = {EndReason::AwaitingReply, "Waiting for the model's reply."};
        }
    } else if (ending = modelBudgetReached(study()); !ending && mayAskModel(call.subject)) {
        send(call);
    }
    return false;
}

bool Search::Coordinator::ask(const agents::Assignment& assignment) {
    const auto attempts = agents::failedAttempts(study(), assignment);
    const bool hopeless = std::ssize(attempts) >= attemptsAllowed;
    // The rules can stand in for a Planner, a Verifier or a Reflector, at no cost of a round.
    if (hopeless &&
        (assignment.kind == StepKind::Advice || assignment.kind == StepKind::Candidate)) {
        commit({event::RoundSpent{assignment.round,
                                  fmt::format("The {} gave no usable reply in {} attempts: {}",
                                              attempts.back()->role, attempts.size(),
                                              attempts.back()->result->problem),
                                  assignment.sample, assignment.subtask}});
        return true;
    }
    const bool builtin = hopeless || assignment.goal == agents::Goal::Tune ||
                         agents::agentFor(settings_, assignment.kind).model == agents::builtinModel;
    std::optional<event::RunEnded>& ending = strands_.at(assignment.sample).ending;
    if (assignment.goal != agents::Goal::Tune) {
        ending = modelBudgetReached(study());
    }
    if (!ending && !builtin) {
        ending = unfitForModels(study());
    }
    if (ending || (!builtin && !mayAskModel(assignment.subject))) {
        return false;
    }
    if (builtin) {
        askBuiltin(assignment);
    } else {
        toAsk_.push_back(assignment);
    }
    return false;
}

/// What was paid for is still answered and evaluated, so a run ends only when nothing is in flight.
void Search::Coordinator::endIfAllHaveStalled(bool needsDevice) {
    std::vector<event::RunEnded> endings;
    for (int sample = 0; sample < settings_.samples; ++sample) {
        const Strand& strand = strands_[sample];
        if (strand.ending) {
            endings.push_back(*strand.ending);
        } else if (strand.lane.busy() || ofSample(study().pendingCalls(), sample) != nullptr) {
            return;
        }
    }
    const auto busy = [](const Flight& flight) { return flight.lane.busy(); };
    if (std::ranges::any_of(flights_, busy) || !requested_.empty() ||
        study().pendingStep() != nullptr) {
        return;
    }
    const auto first = std::ranges::min_element(endings, {}, [](const event::RunEnded& ending) {
        return std::ranges::find(urgency, ending.reason);
    });
    if (needsDevice && (first == endings.end() || first->reason != EndReason::AwaitingReply)) {
        endRun({EndReason::Failed, device_->problem});
    } else if (first != endings.end()) {
        endRun(*first);
    }
}

} // namespace warpsmith
