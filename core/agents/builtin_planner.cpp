#include "agents/builtin_planner.h"

#include "agents/assignment.h"
#include "agents/template.h"
#include "agents/timeline.h"
#include "metrics/catalogue.h"
#include "study/plan.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::agents {
namespace {

constexpr std::size_t mostSubtasks = 3;
constexpr int mostMovesRead = 16;
constexpr double notableShare = 0.15; ///< Of the time, for gaps to be worth a subtask.

/// Whether the counter can get better than this.
bool hasRoom(const MetricInfo& info, double value) {
    return info.better == Better::Lower
               ? value > 0
               : info.better == Better::Higher && (info.unit != MetricUnit::Percent || value < 90);
}

Subtask subtaskFor(const builtin::Suggestion& suggestion, const std::string& title) {
    Subtask subtask{.title = title,
                    .technique = "kernel",
                    .change = suggestion.change,
                    .move = suggestion.move};
    for (const builtin::Counter& counter : suggestion.evidence) {
        const MetricInfo* info = findMetricInfo(counter.metric);
        if (info != nullptr && hasRoom(*info, counter.value)) {
            subtask.measure = info->name;
            subtask.raise = info->better == Better::Higher;
            break;
        }
    }
    return subtask;
}

/// What `second` makes of the result of `first`; empty if it declines. Both are from `subject`.
std::string inTurn(builtin::History history, int subject, const builtin::Revision& first,
                   const builtin::Revision& second) {
    history.trials.push_back({.parent = subject, .source = first.source, .move = first.move});
    const auto both =
        builtin::revise(history, static_cast<int>(history.trials.size()) - 1, second.move, "");
    return both ? both->source : "";
}

/// Where one move undoes the other, their order matters. A fusion undoes nothing, though only
/// a later one passes the kernel's rewrites on to its copy.
bool combines(const builtin::History& history, int subject, const builtin::Revision& one,
              const builtin::Revision& other) {
    const std::string both = inTurn(history, subject, one, other);
    return !both.empty() &&
           (other.move.starts_with("fuse ") || both == inTurn(history, subject, other, one));
}

/// The most promising moves on the subject that can all be made together.
std::vector<Subtask> bestMoves(const builtin::History& given, int subject) {
    builtin::History history = given;
    history.start = subject;
    std::vector<Subtask> subtasks;
    std::vector<builtin::Revision> taken;
    for (int read = 0; read < mostMovesRead && subtasks.size() < mostSubtasks; ++read) {
        const std::optional<builtin::Suggestion> suggestion = builtin::suggest(history);
        if (!suggestion || suggestion->subject != subject) {
            break;
        }
        const auto revision = builtin::revise(history, subject, suggestion->move, "");
        if (revision && std::ranges::all_of(taken, [&](const builtin::Revision& earlier) {
                return combines(given, subject, earlier, *revision);
            })) {
            subtasks.push_back(subtaskFor(*suggestion, revision->summary));
            taken.push_back(*revision);
        }
        history.vetoes.push_back({subject, suggestion->move});
    }
    return subtasks;
}

/// What the timeline calls for, and only a model can write.
std::vector<Subtask> timelineSubtasks(const Study& study, const Evaluation& result) {
    const auto measured = [&](std::string_view name) {
        return measureOf(result, name).value_or(0);
    };
    const std::vector<Activity> timeline = timelineOf(result);
    const auto longest = std::ranges::max_element(timeline, {}, &Activity::durationUs);
    const bool idle = measured("gaps") + measured("host_time") > notableShare * measured("time");
    return parsePlanText(renderPrompt(
        "builtin_plan",
        {{"launches", measured("launches") == 1 ? "" : "yes"},
         {"copies", measured("copies") > 0 ? "yes" : ""},
         {"idle",
          idle && measured("launches") > 3 && study.task().kind == TaskKind::PyTorch ? "yes" : ""},
         {"longest", longest == timeline.end() ? "the one with the most work"
                                               : shorten(oneLine(longest->name), 80)}}));
}

} // namespace

Step builtinPlan(const Sample& sample, const BuiltinHistory& history, Step step) {
    const Study& study = sample.study();
    if (isRevisable(study, step.subject)) {
        step.subtasks = bestMoves(history, history.trialOf(step.subject));
    }
    const Evaluation* result = study.resultOf(step.subject);
    if (result == nullptr) {
        return step;
    }
    if (!sample.coderIsBuiltin()) {
        std::vector<Subtask> general = timelineSubtasks(study, *result);
        general.resize(general.size() -
                       (step.subtasks.empty() ? 0 : 1)); // The last is the vaguest.
        step.subtasks.insert(step.subtasks.begin(), general.begin(), general.end());
    }
    step.summary = std::string(splitLines(describeTimeline(*result, 1)).front());
    return step;
}

} // namespace warpsmith::agents
