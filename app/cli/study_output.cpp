#include "cli/study_output.h"

#include "agents/assignment.h"
#include "cli/evaluation_text.h"
#include "cli/terminal.h"
#include "metrics/headroom.h"
#include "report/page.h"
#include "report/scorecard.h"
#include "reward/reward_json.h"
#include "search/spreading.h"
#include "study/events_json.h"
#include "study/plan.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

namespace warpsmith::cli {
namespace {

const Evaluation& evaluationOrBlank(const Study& study, int candidate) {
    static const Evaluation blank;
    const Evaluation* evaluation = study.evaluationOf(candidate);
    return evaluation != nullptr ? *evaluation : blank;
}

/// Its latest results on the study's other devices.
Json elsewhereJson(const Study& study, const Candidate& candidate) {
    Json out = Json::array();
    for (const DeviceInfo& device : study.devices()) {
        const Evaluation* result = resultOn(candidate, device.name);
        if (result != nullptr && result->verdict && device.name != study.device()->name) {
            out.push_back({{"device", device.name},
                           {"verdict", verdictName(*result->verdict)},
                           {"estimated", result->estimated},
                           {"time_us", result->timeUs()},
                           {"speedup", result->speedup()}});
        }
    }
    return out;
}

Json candidateJson(const Study& study, const Candidate& candidate) {
    const Evaluation& evaluation = evaluationOrBlank(study, candidate.id);
    const std::optional<reward::Reward> earned = reward::of(study, candidate.id);
    const Headroom headroom = headroomOf(evaluation);
    return {{"id", candidate.id},
            {"sample", candidate.step ? Json(candidate.sample) : Json()},
            {"language", candidate.language},
            {"duplicate_of", candidate.duplicateOf},
            {"confirmed", evaluation.confirmed},
            {"reward", earned ? Json(earned->total) : Json()},
            {"reward_parts", earned},
            {"parents", candidate.parents},
            {"round", candidate.round},
            {"author", candidate.author},
            {"summary", candidate.summary},
            {"verdict", evaluation.verdict ? Json(verdictName(*evaluation.verdict)) : Json()},
            {"detail", evaluation.detail},
            {"flags", evaluation.flags},
            {"estimated", evaluation.estimated},
            {"time_us", evaluation.timeUs()},
            {"speedup", evaluation.speedup()},
            {"floor_us", evaluation.floorUs},
            {"copy_us", evaluation.copyUs},
            {"of_floor", headroom.ofFloor},
            {"of_copy", headroom.ofCopy},
            {"of_arithmetic", headroom.ofArithmetic},
            {"worker", evaluation.worker},
            {"elsewhere", elsewhereJson(study, candidate)}};
}

Json subtasksJson(const Study& study, const Step& plan) {
    Json out = plan.plan();
    const std::vector<SubtaskProgress> progress = planProgress(study, plan.id);
    for (std::size_t at = 0; at < progress.size(); ++at) {
        out[at]["state"] = subtaskStateNames.at(static_cast<std::size_t>(progress[at].state));
        out[at]["attempts"] = progress[at].attempts;
    }
    return out;
}

void addSteering(const Study& study, Json& out) {
    for (const char* key : {"hints", "branches", "devices"}) {
        out[key] = Json::array();
    }
    for (const Hint& hint : study.hints()) {
        out["hints"].push_back(
            {{"text", hint.text}, {"first_step", hint.firstStep}, {"end_step", hint.endStep}});
    }
    for (const Branch& branch : study.branches()) {
        out["branches"].push_back(
            {{"candidate", branch.candidate}, {"first_step", branch.firstStep}});
    }
    for (const DeviceInfo& device : study.devices()) {
        out["devices"].push_back(device.name);
    }
}

/// The score, the first few flags and notes, and what steers the search now.
std::string reviewText(const Study& study) {
    constexpr int mostFlags = 5;
    const report::Scorecard card = report::scorecardOf(study);
    std::string text;
    for (const std::string& line : report::scoreLines(card.total)) {
        text += (text.empty() ? "The Judge's score:\n  " : "  ") + line + "\n";
    }
    for (int flags = 0; const report::StepCheck& checked : card.steps) {
        for (const report::Unheld& figure : checked.figures.unheld) {
            text += ++flags > mostFlags ? ""
                                        : fmt::format("    Step {}: {}\n", checked.step,
                                                      oneLine(report::unheldText(figure)));
        }
    }
    for (const Note& note : study.notes()) {
        if (!note.text.empty()) {
            text += fmt::format("Note on step {}, by {}: {}\n", note.step, oneLine(note.author),
                                shorten(oneLine(note.text), 200));
        }
    }
    for (const Hint* hint : study.standingHints()) {
        text += fmt::format("Hint: {}\n", oneLine(hint->text));
    }
    if (!study.branches().empty()) {
        text +=
            fmt::format("The search is on a branch from candidate {}.\n", study.branch().candidate);
    }
    return text;
}

std::string parentsText(const Candidate& candidate) {
    std::vector<std::string> ids;
    std::ranges::transform(candidate.parents, std::back_inserter(ids),
                           [](int id) { return std::to_string(id); });
    return join(ids, "+");
}

std::string candidatesText(const Study& study) {
    const Candidate* best = study.best();
    std::vector<std::vector<std::string>> rows{{"Id", "Parent", "Round", "Verdict", "Time",
                                                "Speedup", "Nearest limit", "Author", "Change"}};
    for (const Candidate& candidate : study.candidates()) {
        const Evaluation& evaluation = evaluationOrBlank(study, candidate.id);
        const char* unjudged = candidate.evaluations.empty() || study.evaluationOf(candidate.id)
                                   ? "not checked"
                                   : "other device";
        const auto time = evaluation.timeUs();
        rows.push_back(
            {fmt::format("{}{}", &candidate == best ? "*" : "", candidate.id),
             parentsText(candidate),
             std::to_string(candidate.round) + (study.settings().samples > 1 && candidate.step
                                                    ? fmt::format(" in sample {}", candidate.sample)
                                                    : ""),
             std::string(evaluation.verdict ? verdictName(*evaluation.verdict) : unjudged),
             time ? formatTime(*time) : "", speedupText(evaluation), headroomOf(evaluation).brief(),
             oneLine(candidate.author), shorten(oneLine(candidate.summary), 70)});
    }
    return table(rows, "rrrlrllll");
}

std::string spendingText(const Spending& spent) {
    std::string text = fmt::format("Spent: {:.1f} s", spent.seconds);
    if (spent.inputTokens + spent.outputTokens > 0) {
        text += fmt::format(", {} input and {} output tokens{}", spent.inputTokens,
                            spent.outputTokens, spent.estimated ? " (partly estimated)" : "");
    }
    return text + (spent.cost > 0 ? fmt::format(", cost {:.4g}\n", spent.cost) : "\n");
}

std::string standingText(const Study& study, const std::string& file) {
    if (awaitedCall(study) != nullptr) {
        return fmt::format("Waiting for the model's reply. `warpsmith resume {0}` prints the "
                           "prompt, and `warpsmith reply {0} FILE` goes on.\n",
                           file);
    }
    std::string text = study.ending() ? study.ending()->message + "\n"
                                      : "No run has ended: one is going on, or was cut off.\n";
    if (const Step* step = study.pendingStep()) {
        text += fmt::format("Step {} waits for a decision: `warpsmith resume {} --review`.\n",
                            step->id, file);
    }
    return text;
}

} // namespace

const ModelCall* awaitedCall(const Study& study) {
    const std::vector<const ModelCall*> calls = study.pendingCalls();
    const auto found = std::ranges::find(calls, agents::manualModel, &ModelCall::model);
    return found == calls.end() ? nullptr : *found;
}

const Candidate& candidateById(const Study& study, int id) {
    if (id < 0 || id >= std::ssize(study.candidates())) {
        fail("the study has no candidate {}; its ids go from 0 to {}", id,
             study.candidates().size() - 1);
    }
    return study.candidates()[id];
}

Json stepJson(const Study& study, const Step& step, const report::StepCheck& checked) {
    Json out{
        {"id", step.id},           {"kind", stepKindNames.at(static_cast<std::size_t>(step.kind))},
        {"round", step.round},     {"author", step.author},
        {"subject", step.subject}, {"decision", step.decision},
        {"role", step.role},       {"sample", step.sample},
        {"reason", step.reason},   {"call", step.call}};
    if (step.kind == StepKind::Candidate || step.kind == StepKind::Plan) {
        out["summary"] = step.summary;
    } else {
        out["advice"] = step.advice;
    }
    if (step.kind == StepKind::Plan) {
        out["subtasks"] = subtasksJson(study, step);
    } else if (step.kind == StepKind::Verification) {
        out["verification"] = step.verification;
    }
    if (!checked.checks.empty()) {
        out["judged"] = checked;
    }
    out["notes"] = Json::array();
    for (const Note* note : study.notesOn(step.id)) {
        out["notes"].push_back({{"id", note->id},
                                {"author", note->author},
                                {"text", note->text},
                                {"time", note->time}});
    }
    return out;
}

Json studyJson(const Study& study, const std::string& path) {
    Json out{{"study", path},
             {"task", study.task().name},
             {"device", study.device() ? Json(study.device()->name) : Json()},
             {"strategy", study.settings().strategy},
             {"settings", study.settings()},
             {"rounds", study.roundsDone()},
             {"best", nullptr},
             {"candidates", Json::array()},
             {"steps", Json::array()},
             {"spending", study.spending()},
             {"ending", nullptr},
             {"pending_prompt", nullptr}};
    if (const Candidate* best = study.best()) {
        out["best"] = candidateJson(study, *best);
        out["best"]["source"] = best->source;
    }
    for (const Candidate& candidate : study.candidates()) {
        out["candidates"].push_back(candidateJson(study, candidate));
    }
    const report::Scorecard card = report::scorecardOf(study);
    const report::StepCheck nothing;
    for (const Step& step : study.steps()) {
        const report::StepCheck* checked = card.find(step.id);
        out["steps"].push_back(stepJson(study, step, checked != nullptr ? *checked : nothing));
    }
    out["judge"] = card.total;
    out["judge"]["by_author"] = card.byAuthor;
    addSteering(study, out);
    if (const std::string provenance = report::provenanceOf(path); !provenance.empty()) {
        out["recorded"] = provenance;
    }
    if (const auto& ending = study.ending()) {
        out["ending"] = {{"reason", endReasonNames.at(static_cast<std::size_t>(ending->reason))},
                         {"message", ending->message}};
    }
    if (const ModelCall* call = awaitedCall(study)) {
        out["pending_prompt"] = call->wholePrompt();
    }
    return out;
}

std::string studyText(const Study& study, const std::string& path) {
    const std::string file = shellQuoted(path);
    std::string text =
        fmt::format("{}: {}{}\n\n{}\n", path, study.task().name,
                    study.device() ? " on " + study.device()->name : "", candidatesText(study));
    const Candidate* best = study.best();
    if (best != nullptr && !study.evaluationOf(best->id)->speedup()) {
        text +=
            fmt::format("Nothing was timed on this device, so candidate {} stands for the best. "
                        "`warpsmith remeasure {}` ranks them on a GPU.\n",
                        best->id, file);
    } else if (best != nullptr && best->id > 0) {
        text += fmt::format(
            "Best: candidate {}, {}{}. `warpsmith export {} -o best.{}` writes it.\n", best->id,
            speedupText(*study.evaluationOf(best->id)), headroomText(*study.evaluationOf(best->id)),
            file, study.task().kind == TaskKind::Native ? "cu" : "py");
    } else if (best != nullptr) {
        text += "Best: the reference. Nothing has beaten it by more than the noise.\n";
    }
    if (const std::string provenance = report::provenanceOf(path); !provenance.empty()) {
        text += provenance + "\n";
    }
    return text + reviewText(study) + spendingText(study.spending()) + standingText(study, file);
}

} // namespace warpsmith::cli
