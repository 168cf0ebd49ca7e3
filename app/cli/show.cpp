#include "cli/commands.h"
#include "cli/evaluation_text.h"
#include "cli/reward_text.h"
#include "cli/step_text.h"
#include "cli/study_output.h"
#include "cli/terminal.h"
#include "report/scorecard.h"
#include "study/events_json.h"
#include "support/error.h"
#include "support/json.h"

namespace warpsmith::cli {
namespace {

void showCandidate(const Study& study, const Candidate& candidate, bool json) {
    if (candidate.evaluations.empty()) {
        fail("candidate {} has not been evaluated; `warpsmith resume` does that", candidate.id);
    }
    const Evaluation* here = study.evaluationOf(candidate.id);
    const Evaluation& evaluation = here != nullptr ? *here : candidate.evaluations.back();
    if (json) {
        printJson(evaluationJson(evaluation));
    } else {
        print(fmt::format("Candidate {}, by {}: {}\n{}{}", candidate.id, candidate.author,
                          candidate.summary, evaluationText(evaluation, candidate.id == 0),
                          rewardText(study, candidate.id)));
    }
}

void showStep(const Study& study, int id, bool json) {
    if (id < 0 || id >= std::ssize(study.steps())) {
        fail("the study has no step {}; it has {}, numbered from 0", id, study.steps().size());
    }
    const Step& step = study.steps()[id];
    const ModelCall* call = step.call ? &study.calls()[*step.call] : nullptr;
    if (!json) {
        print(stepText(step) + accountText(study, step) +
              (call != nullptr ? "\n" + packingText(call->packing) : ""));
        return;
    }
    Json out = stepJson(study, step, report::checkStep(study, step));
    if (call != nullptr) {
        out["prompt"] = call->wholePrompt();
        out["reply"] = call->result ? Json(call->result->reply) : Json();
        out["packing"] = call->packing;
        out["spending"] = call->result ? Json(call->result->spending) : Json();
    }
    printJson(out);
}

} // namespace

Exit showCommand(const Invocation& call) {
    Study study = readStudy(call.study);
    if (!call.numbersFrom.empty()) {
        study.showDevice(call.numbersFrom);
    }
    if (call.candidate) {
        showCandidate(study, candidateById(study, *call.candidate), call.json);
    } else if (call.step) {
        showStep(study, *call.step, call.json);
    } else if (call.json) {
        printJson(studyJson(study, call.study));
    } else {
        print(studyText(study, call.study));
    }
    return Exit::Success;
}

} // namespace warpsmith::cli
