#include "study/study.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <ranges>

namespace warpsmith {
namespace {

void requireKnown(const auto& records, std::optional<int> id, std::string_view kind) {
    if (id && (*id < 0 || *id >= std::ssize(records))) {
        fail("there is no {} {}", kind, *id);
    }
}

void requireNext(const auto& records, int id, std::string_view kind) {
    if (id != std::ssize(records)) {
        fail("{} {} is out of order; the next is {}", kind, id, records.size());
    }
}

void requireRound(int round, std::int64_t sample = 0) {
    if (sample < 0 || sample >= maxSamples) {
        fail("sample {} is outside the limits of 0 and {}", sample, maxSamples - 1);
    }
    if (round < 0 || round > maxRounds) {
        fail("round {} is outside the limits of 0 and {}", round, maxRounds);
    }
}

template <typename Range>
const std::ranges::range_value_t<Range>* firstWhere(Range&& records, const auto& wanted) {
    const auto found = std::ranges::find_if(records, wanted);
    return found == records.end() ? nullptr : &*found;
}

template <typename Range, typename Record = std::ranges::range_value_t<Range>>
std::vector<const Record*> allWhere(const Range& records, const auto& wanted) {
    std::vector<const Record*> found;
    for (const Record& record : records) {
        if (wanted(record)) {
            found.push_back(&record);
        }
    }
    return found;
}

void requireAllKnown(const SharedRecords<Candidate>& candidates, const std::vector<int>& ids) {
    for (const int id : ids) {
        requireKnown(candidates, id, "candidate");
    }
}

} // namespace

Study::Study(std::shared_ptr<const Task> task) : task_(std::move(task)) {}

void Study::apply(const Event& event) {
    now_ = event.time;
    std::visit([this](const auto& body) { add(body); }, event.body);
    spending_.seconds += event.workedSeconds;
    created_ = created_ > 0 ? created_ : event.time;
}

void Study::countRound(int sample, int round) {
    roundsDone_ = std::max(roundsDone_, round);
    roundsBySample_[sample] = std::max(roundsBySample_[sample], round);
}

void Study::spend(const Spending& spent) {
    // Far past any real study, and far enough from the type's limit for every sum that is shown.
    constexpr std::int64_t most = std::int64_t{1} << 60;
    if (spent.inputTokens < 0 || spent.inputTokens > most - spending_.inputTokens ||
        spent.outputTokens < 0 || spent.outputTokens > most - spending_.outputTokens) {
        fail("its count of tokens is out of range");
    }
    spending_.inputTokens += spent.inputTokens;
    spending_.outputTokens += spent.outputTokens;
    spending_.cost += spent.cost;
    spending_.estimated = spending_.estimated || spent.estimated;
}

void Study::requireSubtask(const std::optional<SubtaskRef>& subtask) const {
    if (subtask) {
        requireKnown(steps_, subtask->plan, "step");
        if (!steps_[subtask->plan].decision) {
            fail("the plan in step {} has not been decided", subtask->plan);
        }
        requireKnown(steps_[subtask->plan].plan(), subtask->index, "subtask");
    }
}

void Study::add(const event::RunStarted& event) {
    requireKnown(candidates_, event.settings.start, "candidate");
    requireRound(event.settings.lastRound, std::int64_t{event.settings.samples} - 1);
    settings_ = event.settings;
    runs_.push_back(event.settings);
    ending_.reset();
}

void Study::add(const event::DeviceChosen& event) {
    device_ = event.device;
    std::erase_if(devices_, [&](const DeviceInfo& each) { return each.name == event.device.name; });
    devices_.push_back(event.device);
}

void Study::showDevice(const std::string& name) {
    const auto found = std::ranges::find(devices_, name, &DeviceInfo::name);
    if (found == devices_.end()) {
        std::vector<std::string> names;
        std::ranges::transform(devices_, std::back_inserter(names), &DeviceInfo::name);
        fail("the study has no numbers from '{}'; its devices are: {}", oneLine(name),
             names.empty() ? "none" : join(names, "; "));
    }
    device_ = *found;
}

void Study::add(const event::CallStarted& event) {
    requireNext(calls_, event.call.id, "call");
    requireKnown(candidates_, event.call.subject, "candidate");
    requireKnown(steps_, event.call.follows, "step");
    requireAllKnown(candidates_, event.call.otherParents);
    requireSubtask(event.call.subtask);
    requireRound(event.call.round, event.call.sample);
    calls_.add(event.call).result.reset();
}

void Study::add(const event::CallFinished& event) {
    requireKnown(calls_, event.call, "call");
    ModelCall& call = calls_.edit(event.call);
    if (call.result) {
        fail("call {} already has its reply", event.call);
    }
    spend(event.result.spending);
    call.result = event.result;
}

void Study::add(const event::StepProposed& event) {
    requireNext(steps_, event.step.id, "step");
    requireKnown(candidates_, event.step.subject, "candidate");
    requireKnown(steps_, event.step.follows, "step");
    requireKnown(calls_, event.step.call, "call");
    requireAllKnown(candidates_, event.step.otherParents);
    requireSubtask(event.step.subtask);
    requireRound(event.step.round, event.step.sample);
    Step& step = steps_.add(event.step);
    step.decision.reset();
    step.made.reset();
    step.time = now_;
    step.run = std::max(static_cast<int>(runs_.size()) - 1, 0);
    step.seen.reset();
    // Not resultOf: a reader's copy may be showing another device.
    const std::vector<Evaluation>& evaluations = candidates_[step.subject].evaluations;
    for (int at = 0; at < std::ssize(evaluations) && !devices_.empty(); ++at) {
        if (evaluations[at].complete && evaluations[at].device == devices_.back().name) {
            step.seen = at;
        }
    }
    if (step.role.empty()) { // Format 1 had only these two.
        step.role = step.kind == StepKind::Candidate ? role::coder : role::judge;
    }
}

void Study::add(const event::StepDecided& event) {
    requireKnown(steps_, event.step, "step");
    Step& step = steps_.edit(event.step);
    if (step.decision) {
        fail("step {} has already been decided", event.step);
    }
    step.decision = event.decision;
}

void Study::add(const event::CandidateAdded& event) {
    const Candidate& candidate = event.candidate;
    requireNext(candidates_, candidate.id, "candidate");
    requireAllKnown(candidates_, candidate.parents);
    requireKnown(candidates_, candidate.duplicateOf, "candidate");
    requireKnown(steps_, candidate.step, "step");
    requireRound(candidate.round, candidate.sample);
    Candidate& added = candidates_.add(candidate);
    added.evaluations.clear();
    added.grades.clear();
    if (candidate.step) {
        steps_.edit(*candidate.step).made = candidate.id;
    }
    countRound(candidate.sample, candidate.round);
}

void Study::add(const event::Evaluated& event) {
    requireKnown(candidates_, event.candidate, "candidate");
    auto& evaluations = candidates_.edit(event.candidate).evaluations;
    if (!evaluations.empty() && !evaluations.back().complete) {
        evaluations.pop_back();
    }
    evaluations.push_back(event.evaluation);
}

void Study::add(const event::RoundSpent& event) {
    requireRound(event.round, event.sample);
    requireSubtask(event.subtask);
    spentRounds_.push_back(event);
    countRound(event.sample, event.round);
}

void Study::add(const event::Graded& event) {
    requireKnown(candidates_, event.candidate, "candidate");
    spend(event.spending);
    candidates_.edit(event.candidate).grades = event.grades;
}

void Study::add(const event::RunEnded& event) {
    ending_ = event;
    if (event.reason == EndReason::Failed) {
        callsAtLastFailure_ = static_cast<int>(calls_.size());
    } else if (event.reason == EndReason::NothingLeft) {
        stepsAtLastFinish_ = static_cast<int>(steps_.size());
    }
}

void Study::add(const event::Noted& event) {
    requireKnown(steps_, event.note.step, "step");
    if (event.note.id == std::ssize(notes_)) {
        notes_.push_back(event.note);
    } else {
        requireKnown(notes_, event.note.id, "note");
        notes_[event.note.id].text = event.note.text;
        notes_[event.note.id].edited = true;
    }
    notes_[event.note.id].time = now_;
}

void Study::add(const event::Hinted& event) {
    hints_.push_back({.id = static_cast<int>(hints_.size()),
                      .text = event.text,
                      .firstStep = static_cast<int>(steps_.size()),
                      .firstCall = static_cast<int>(calls_.size())});
}

void Study::add(const event::HintWithdrawn& event) {
    requireKnown(hints_, event.hint, "hint");
    if (hints_[event.hint].endStep) {
        fail("hint {} has already been withdrawn", event.hint);
    }
    hints_[event.hint].endStep = static_cast<int>(steps_.size());
}

void Study::add(const event::Branched& event) {
    requireKnown(candidates_, event.candidate, "candidate");
    branches_.push_back({.candidate = event.candidate,
                         .firstStep = static_cast<int>(steps_.size()),
                         .firstCall = static_cast<int>(calls_.size()),
                         .firstCandidate = static_cast<int>(candidates_.size())});
}

std::vector<const Note*> Study::notesOn(int step) const {
    return allWhere(notes_,
                    [&](const Note& note) { return note.step == step && !note.text.empty(); });
}

std::vector<const Hint*> Study::standingHints() const {
    return allWhere(hints_, [](const Hint& hint) { return !hint.endStep; });
}

Branch Study::branch() const {
    return branches_.empty() ? Branch{.candidate = settings_.start} : branches_.back();
}

const Evaluation* Study::evaluationOf(int candidate) const {
    if (candidate < 0 || candidate >= std::ssize(candidates_)) {
        return nullptr;
    }
    const auto latestOn = [&](const std::string& device) {
        return firstWhere(
            std::views::reverse(candidates_[candidate].evaluations),
            [&](const Evaluation& evaluation) { return evaluation.device == device; });
    };
    const Evaluation* here = device_ ? latestOn(device_->name) : nullptr;
    return here != nullptr ? here : latestOn("");
}

const Evaluation* Study::resultOf(int candidate) const {
    if (!device_ || candidate < 0 || candidate >= std::ssize(candidates_)) {
        return nullptr;
    }
    return firstWhere(std::views::reverse(candidates_[candidate].evaluations),
                      [&](const Evaluation& evaluation) {
                          return evaluation.complete && evaluation.device == device_->name;
                      });
}

const Candidate* Study::best(int first) const {
    std::vector<int> ids;
    for (int id = std::max(first, 0); id < std::ssize(candidates_); ++id) {
        ids.push_back(id);
    }
    return bestOf(ids);
}

const Candidate* Study::bestOf(const std::vector<int>& candidates) const {
    const Candidate* best = nullptr;
    const Evaluation* toBeat = nullptr;
    for (const int id : candidates) {
        const Evaluation* evaluation = evaluationOf(id);
        if (evaluation == nullptr || !evaluation->correct()) {
            continue;
        }
        // Without a GPU a Python task has no times, and its newest solution stands for the best.
        const bool preferred = evaluation->speedup() || task_->kind != TaskKind::Native;
        if (toBeat == nullptr || (preferred && !toBeat->speedup()) ||
            compareSpeed(*evaluation, *toBeat) == Comparison::Faster) {
            best = &candidates_[id];
            toBeat = evaluation;
        }
    }
    return best;
}

const Step* Study::pendingStep() const {
    return firstWhere(steps_, [](const Step& step) { return !step.decision; });
}

const ModelCall* Study::pendingCall() const {
    return firstWhere(calls_, [](const ModelCall& call) { return !call.result; });
}

std::vector<const Step*> Study::pendingSteps() const {
    return allWhere(steps_, [](const Step& step) { return !step.decision; });
}

std::vector<const ModelCall*> Study::pendingCalls() const {
    return allWhere(calls_, [](const ModelCall& call) { return !call.result; });
}

int Study::roundsDone(int sample) const {
    const auto found = roundsBySample_.find(sample);
    return found == roundsBySample_.end() ? 0 : found->second;
}

} // namespace warpsmith
