#include "search/rules.h"

#include "agents/assignment.h"
#include "agents/likeness.h"
#include "agents/sample.h"
#include "llm/url.h"
#include "metrics/headroom.h"
#include "study/plan.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/text.h"
#include "task/language.h"

#include <algorithm>
#include <map>

namespace warpsmith {
namespace {

constexpr std::size_t carriedToNewDevice = 3;

bool wasFinishedAnywhere(const Candidate& candidate) {
    return std::ranges::any_of(candidate.evaluations, [](const Evaluation& evaluation) {
        return evaluation.complete && !evaluation.device.empty();
    });
}

/// The fastest few on each device but the current one, fastest first.
std::vector<int> bestElsewhere(const Study& study) {
    std::map<std::string, std::map<int, double>> speedups;
    for (const Candidate& candidate : study.candidates()) {
        for (const Evaluation& evaluation : candidate.evaluations) {
            if (candidate.id > 0 && evaluation.speedup() &&
                (!study.device() || evaluation.device != study.device()->name)) {
                speedups[evaluation.device][candidate.id] = *evaluation.speedup();
            }
        }
    }
    std::vector<int> ids;
    for (const auto& [device, byCandidate] : speedups) {
        std::vector<std::pair<int, double>> ranked(byCandidate.begin(), byCandidate.end());
        std::ranges::sort(ranked, {},
                          [](const auto& one) { return std::pair(-one.second, one.first); });
        for (std::size_t at = 0; at < std::min(ranked.size(), carriedToNewDevice); ++at) {
            ids.push_back(ranked[at].first);
        }
    }
    return ids;
}

std::string checkedText(std::string_view text, std::string_view what) {
    if (text.size() > limits::sourceBytes) {
        fail("{} is larger than the limit of {}; make it smaller", what,
             formatBytes(limits::sourceBytes));
    }
    if (trim(text).empty()) {
        fail("{} is empty; write something first", what);
    }
    return decodeText(text);
}

/// Whether calling only libraries is just a flag for this candidate.
bool mayUseLibraries(const Study& study, const Candidate& candidate) {
    return candidate.id == 0 || candidate.author == author::engineer ||
           (candidate.step && study.steps()[*candidate.step].subtask);
}

/// An estimate is the same every time, so only a measured best is measured again.
bool needsConfirming(const Study& study, const Candidate& best) {
    const Evaluation* result = study.resultOf(best.id);
    if (best.id == 0 || result == nullptr || result->confirmed || result->estimated ||
        !result->speedup()) {
        return false;
    }
    return std::ranges::count_if(best.evaluations, [&](const Evaluation& each) {
               return each.complete && each.device == result->device;
           }) < 2;
}

/// The earliest candidate with the same code, whose verdict would also be this one's.
std::optional<int> originalOf(const Study& study, const Candidate& candidate) {
    const std::string code = agents::bareCode(study.task(), candidate.source);
    for (const Candidate& earlier : study.candidates()) {
        const Evaluation* result = study.resultOf(earlier.id);
        const bool ownWork = result != nullptr && result->verdict != Verdict::Rejected &&
                             result->libraryShare.value_or(0) == 0;
        if ((ownWork || mayUseLibraries(study, earlier) == mayUseLibraries(study, candidate)) &&
            agents::bareCode(study.task(), earlier.source) == code) {
            return earlier.id;
        }
    }
    return std::nullopt;
}

/// A subtask keeps the built-in model's move only while it keeps its words.
std::vector<Subtask> checkedSubtasks(const Step& plan, std::vector<Subtask> subtasks) {
    validateSubtasks(subtasks);
    for (Subtask& subtask : subtasks) {
        const auto same = std::ranges::find_if(plan.subtasks, [&](const Subtask& proposed) {
            return oneLine(proposed.change) == oneLine(subtask.change);
        });
        subtask.move = same == plan.subtasks.end() ? "" : same->move;
    }
    return subtasks;
}

/// Keeps of the decision only what its choice and the step's kind can use.
Decision checkedDecision(const Step& step, const Decision& given) {
    Decision decision{.choice = given.choice, .by = given.by, .reason = given.reason};
    if (given.choice != Choice::Edit) {
        return decision;
    }
    if (step.kind == StepKind::Plan) {
        decision.subtasks = checkedSubtasks(step, given.subtasks);
        return decision;
    }
    decision.course = step.kind == StepKind::Verification ? given.course : std::nullopt;
    if (!decision.course || !trim(given.edited).empty()) {
        decision.edited = checkedText(given.edited, "the edited text");
    }
    return decision;
}

Candidate candidateFrom(const Study& study, const Step& step, const Decision& decision) {
    const bool edited = decision.choice == Choice::Edit;
    Candidate candidate{.id = static_cast<int>(study.candidates().size()),
                        .parents = step.otherParents,
                        .round = step.round,
                        .source = edited ? decision.edited : step.source,
                        .author = edited ? author::engineer : step.author,
                        .summary = edited ? "Edited: " + step.summary : step.summary,
                        .step = step.id,
                        .sample = step.sample};
    candidate.parents.insert(candidate.parents.begin(), step.subject);
    candidate.language = languageOf(study.task(), candidate.source);
    candidate.duplicateOf = edited ? std::nullopt : originalOf(study, candidate);
    return candidate;
}

} // namespace

event::RunStarted runStarted(RunSettings settings) {
    for (RunSettings::Agent* agent : {&settings.coder, &settings.judge, &settings.grader}) {
        const std::optional<llm::Url> url = llm::Url::parse(agent->baseUrl);
        agent->baseUrl = url ? url->shown() : "";
    }
    return {std::move(settings)};
}

std::vector<int> awaitingEvaluation(const Study& study) {
    std::vector<int> wanted = bestElsewhere(study);
    wanted.insert(wanted.begin(), {0, study.branch().candidate});
    for (const Candidate& candidate : study.candidates()) {
        if (!wasFinishedAnywhere(candidate)) {
            wanted.push_back(candidate.id);
        }
    }
    std::erase_if(wanted, [&](int id) { return study.resultOf(id) != nullptr; });
    if (const Candidate* best = study.best(); best != nullptr && needsConfirming(study, *best)) {
        wanted.push_back(best->id);
    }
    return wanted;
}

EvaluationRequest evaluationRequest(const Study& study, int candidate) {
    const Candidate& subject = study.candidates().at(candidate);
    return {.source = subject.source,
            .allowLibrary = mayUseLibraries(study, subject),
            .allowUnfit = study.settings().allowUnfit,
            .confirm = study.best() == &subject && needsConfirming(study, subject),
            .baselines = study.task().kind == TaskKind::PyTorch};
}

std::optional<double> speedupToBeat(const Study& study, int candidate) {
    const Candidate& subject = study.candidates().at(candidate);
    const std::optional<int> best =
        subject.step ? agents::Sample(study, subject.sample).best() : std::nullopt;
    return best && best != candidate ? study.resultOf(*best)->speedup() : std::nullopt;
}

std::optional<Evaluation> inheritedResult(const Study& study, int candidate) {
    const Candidate& twin = study.candidates().at(candidate);
    const Evaluation* original = study.resultOf(twin.duplicateOf.value_or(-1));
    if (original == nullptr || study.resultOf(candidate) != nullptr) {
        return std::nullopt;
    }
    Evaluation result = *original;
    result.flags.push_back(
        fmt::format("duplicate: It has the code of candidate {}, whose evaluation this is.",
                    *twin.duplicateOf));
    if (twin.source != study.candidates()[*twin.duplicateOf].source) { // Its lines may have moved.
        for (Diagnostic& diagnostic : result.diagnostics) {
            diagnostic.line = 0;
        }
        result.accesses.clear();
        result.lineMethod.clear();
        for (KernelProfile& kernel : result.kernels) {
            kernel.lines.clear();
        }
    }
    return result;
}

std::optional<event::RunEnded> unfitForModels(const Study& study) {
    constexpr std::string_view tag = "unfit_task: ";
    const Evaluation* reference = study.resultOf(0);
    if (reference == nullptr || study.settings().allowUnfit) {
        return std::nullopt;
    }
    for (const std::string& flag : reference->flags) {
        if (flag.starts_with(tag)) {
            return event::RunEnded{
                EndReason::Unfit,
                fmt::format("the task is unfit, so no model was asked: {} Mend the task, or go on "
                            "with --allow-unfit",
                            flag.substr(tag.size()))};
        }
    }
    return std::nullopt;
}

std::optional<event::RunEnded> modelBudgetReached(const Study& study) {
    const RunSettings& settings = study.settings();
    const Spending spent = study.spending();
    const std::int64_t tokens = spent.inputTokens + spent.outputTokens;
    if (settings.maxTokens && tokens >= *settings.maxTokens) {
        return event::RunEnded{
            EndReason::Budget,
            fmt::format("The study has used {} tokens, and its budget is {}. Raise it to go on.",
                        tokens, *settings.maxTokens)};
    }
    if (settings.maxCost && spent.cost >= *settings.maxCost) {
        return event::RunEnded{
            EndReason::Budget,
            fmt::format("The study has cost {:.4g}, and its budget is {:.4g}. Raise it to go on.",
                        spent.cost, *settings.maxCost)};
    }
    return std::nullopt;
}

std::optional<event::RunEnded> floorReached(const Study& study) {
    const Candidate* best = study.best();
    const Evaluation* result = best != nullptr ? study.resultOf(best->id) : nullptr;
    if (result == nullptr || !agents::isRevisable(study, best->id) ||
        !(result->confirmed || best->id == 0) || !leavesNothingToGain(*result)) {
        return std::nullopt;
    }
    return event::RunEnded{
        EndReason::NothingLeft,
        fmt::format("Nothing is left to gain: candidate {} reaches {}. Resume the study to go on.",
                    best->id, headroomOf(*result).text())};
}

std::vector<Event::Body> decisionEvents(const Study& study, int stepId, Decision decision) {
    if (stepId < 0 || stepId >= std::ssize(study.steps()) || study.steps()[stepId].decision) {
        fail("step {} is not waiting for a decision", stepId);
    }
    const Step& step = study.steps()[stepId];
    decision = checkedDecision(step, decision);

    std::vector<Event::Body> events{event::StepDecided{stepId, decision}};
    if (step.kind == StepKind::Candidate && decision.choice != Choice::Veto) {
        events.emplace_back(event::CandidateAdded{candidateFrom(study, step, decision)});
    }
    return events;
}

Candidate engineersCandidate(const Study& study, std::string_view source, int parent) {
    return {.id = static_cast<int>(study.candidates().size()),
            .parents = {parent},
            .round = study.roundsDone(0),
            .language = std::string(languageOf(study.task(), source)),
            .source = checkedText(source, "the source"),
            .author = author::engineer,
            .summary = "The engineer's own version"};
}

} // namespace warpsmith
