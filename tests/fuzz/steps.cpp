// Reading a reply as the step of each role.

#include "agents/replies.h"
#include "study/events_json.h"
#include "study/plan.h"
#include "study/study_builder.h"
#include "support/text.h"
#include "targets.h"

namespace warpsmith::fuzz {
namespace {

/// Step 0 is an accepted plan. Candidate 1 is correct, and candidate 2 is not.
Study makeStudy() {
    testing::StudyBuilder builder;
    builder.step(
        {.kind = StepKind::Plan, .round = 1, .subtasks = {{.title = "Tile", .change = "Tile it"}}},
        Decision{});
    builder.candidate(0, testing::timedEvaluation(2));
    builder.candidate(0, testing::failedEvaluation());
    return builder.study();
}

void checkStep(Study study, const ModelCall& call, const agents::Answer& answer) {
    Step step = *answer.step;
    require(step.kind == agents::kindAskedBy(call), "a step is of the kind that was asked for");
    require(step.advice.evidence.size() <= 4 && step.advice.predictions.size() <= 4,
            "advice names four counters at most");
    for (const Evidence& evidence : step.advice.evidence) {
        require(evidence.value.value_or(200) == 200, "evidence comes from the profile");
    }
    require(step.kind != StepKind::Advice || !step.advice.change.empty(), "advice has a change");
    if (step.kind == StepKind::Plan) {
        require(parsePlanText(planText(step.subtasks)).size() == step.subtasks.size(),
                "a plan can be edited as text");
    }
    step.id = static_cast<int>(study.steps().size());
    study.apply({event::CallStarted{call}});
    const Event::Body proposed = event::StepProposed{step};
    study.apply({decodeEvent(eventKind(proposed), encodeEvent(proposed))});
    const Step& kept = study.steps().back();
    require(kept.source == step.source && kept.advice.change == step.advice.change,
            "the study keeps a step as it was read");
}

} // namespace

void steps(std::string_view input) {
    static const Study study = makeStudy();
    const std::array<std::pair<std::string_view, int>, 6> askings{{{role::judge, 1},
                                                                   {role::judge, 2},
                                                                   {role::coder, 1},
                                                                   {role::planner, 1},
                                                                   {role::verifier, 1},
                                                                   {role::reflector, 2}}};
    for (const auto& [asked, subject] : askings) {
        const ModelCall call{.role = std::string(asked),
                             .model = "openai:test",
                             .round = 3,
                             .subject = subject,
                             .subtask = SubtaskRef{0, 0}};
        // No reply is an Error: a bad one is a problem to tell the model.
        const agents::Answer answer = agents::readReply(study, call, {.text = std::string(input)});
        require(answer.step.has_value() == answer.result.problem.empty(),
                "there is a step or else a problem");
        if (answer.step) {
            checkStep(study, call, answer);
        }
    }
}

} // namespace warpsmith::fuzz
