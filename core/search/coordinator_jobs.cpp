// The jobs that the search thread hands to its lanes. A job works on copies; only the messages that
// it sends home touch the study.

#include "agents/builtin_agents.h"
#include "agents/prompts.h"
#include "agents/replies.h"
#include "reward/grader.h"
#include "search/coordinator.h"
#include "search/rules.h"

#include <algorithm>

namespace warpsmith {

using Message = Mailbox::Message;

void Search::Coordinator::grade(int candidate) {
    freeFlight().lane.start(
        fmt::format("Grading candidate {}", candidate),
        [this, candidate, grader = settings_.grader,
         snapshot = study()](const std::stop_token& stop, const JobLane::Send&) -> Message {
            const reward::Grading grading = reward::grade(snapshot, candidate, grader, stop);
            return
                [=, this] { commit({event::Graded{candidate, grading.grades, grading.spending}}); };
        });
}

void Search::Coordinator::askBuiltin(const agents::Assignment& assignment) {
    Strand& strand = strands_.at(assignment.sample);
    const auto answered = [this, &strand, assignment, known = results_](std::optional<Step> step) {
        if (step) {
            const auto isOwn = [&](int id) { return own().covers(study(), id); };
            if (step->kind == StepKind::Candidate && isOwn(step->subject) &&
                std::ranges::all_of(step->otherParents, isOwn)) {
                own().add(step->source);
            }
            step->id = static_cast<int>(study().steps().size());
            commit({event::StepProposed{*step}});
        } else if (assignment.follows &&
                   study().steps()[*assignment.follows].kind == StepKind::Advice) {
            commit({event::RoundSpent{assignment.round,
                                      "The built-in Coder has no rewrite that fits the advice.",
                                      assignment.sample}});
        } else if (known == results_) { // Otherwise it is asked again, with the newer results.
            strand.declined.push_back(assignment);
        }
    };
    strand.lane.start(
        fmt::format("The {} is {}", agents::roleTitle(agents::roleOf(assignment)),
                    assignment.kind == StepKind::Candidate ? "rewriting" : "reading the results"),
        [answered, assignment, snapshot = study()](const std::stop_token& stop,
                                                   const JobLane::Send&) -> Message {
            return std::bind_front(answered, agents::builtinStep(snapshot, assignment, stop));
        });
}

void Search::Coordinator::send(const ModelCall& call) {
    JobLane& lane = strands_.at(call.sample).lane;
    const llm::Endpoint endpoint = llm::parseEndpoint(
        call.model, agents::agentFor(settings_, agents::kindAskedBy(call)).baseUrl);
    const std::string activity =
        fmt::format("Asking the {} ({})", agents::roleTitle(call.role), call.model);

    const auto streamed = [this, &lane](const StreamedText& text, const std::string& doing) {
        lane.setActivity(doing);
        if (listener_.onText) {
            listener_.onText(text);
        }
    };
    lane.start(
        activity,
        [this, endpoint, activity, streamed, id = call.id,
         request = agents::requestFor(study(), call)](const std::stop_token& stop,
                                                      const JobLane::Send& sendHome) -> Message {
            const llm::StreamListener stream{
                .onText =
                    [&](std::string_view text, bool reasoning) {
                        sendHome(std::bind_front(
                            streamed, StreamedText{id, std::string(text), reasoning}, activity));
                    },
                .onRetry =
                    [&](std::string_view cause, double seconds) {
                        sendHome(std::bind_front(
                            streamed, StreamedText{.call = id, .restart = true},
                            fmt::format("Retrying in {:.1f} s: {}", seconds, cause)));
                    }};
            const Clock::time_point start = Clock::now();
            try {
                const llm::Reply reply = llm::complete(endpoint, request, stream, stop);
                return [this, id, reply, took = secondsSince(start)] { record(id, reply, took); };
            } catch (const llm::ContextOverflow& overflow) {
                return [this, id, problem = std::string(overflow.what())] {
                    commit({event::CallFinished{
                        id, {.problem = problem, .outcome = CallOutcome::Overflow}}});
                };
            }
        });
}

void Search::Coordinator::record(int call, const llm::Reply& reply, double seconds) {
    agents::Answer answer = agents::readReply(study(), study().calls().at(call), reply);
    answer.result.spending.seconds = seconds;
    answers_.emplace_back(call, std::move(answer));
}

/// A reply and its step are committed together, so that a kill cannot part them.
void Search::Coordinator::recordAnswers() {
    std::vector<Event::Body> events;
    int nextStep = static_cast<int>(study().steps().size());
    for (auto& [call, answer] : std::exchange(answers_, {})) {
        events.emplace_back(event::CallFinished{call, std::move(answer.result)});
        if (answer.step) {
            answer.step->id = nextStep++;
            events.emplace_back(event::StepProposed{std::move(*answer.step)});
        }
    }
    if (!events.empty()) {
        commit(events);
    }
}

} // namespace warpsmith
