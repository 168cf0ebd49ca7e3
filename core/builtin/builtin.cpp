#include "builtin/builtin.h"

#include "builtin/hint.h"
#include "builtin/inline_cuda.h"
#include "builtin/judge.h"
#include "builtin/planner.h"
#include "builtin/sorting.h"
#include "builtin/syntax/tokens.h"
#include "builtin/triton/knobs.h"
#include "builtin/triton/tuner.h"
#include "support/text.h"
#include "task/language.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

bool exists(const History& history, int id) {
    return history.task != nullptr && id >= 0 && id < std::ssize(history.trials);
}

const Evaluation* evaluationOf(const History& history, int id) {
    const auto& evaluation = history.trials[id].evaluation;
    return evaluation ? &*evaluation : nullptr;
}

bool hasFailed(const History& history, int id) {
    const Evaluation* evaluation = evaluationOf(history, id);
    return evaluation != nullptr && evaluation->verdict && !evaluation->correct();
}

bool isTriton(const History& history, int id) {
    return languageOf(*history.task, history.trials[id].source) == language::triton;
}

/// Puts revised CUDA back in the string that it came from.
std::optional<Revision> withinString(const InlineCuda& parts, std::optional<Revision> revision) {
    if (revision) {
        revision->source = parts.before + revision->source + parts.after;
    }
    return revision;
}

std::optional<InlineCuda> inlineCudaOf(const History& history, int id) {
    return splitInlineCuda(*history.task, history.trials[id].source);
}

/// The candidates to build on: the best of each line of descent, the best line first. A line starts
/// at each source that someone else wrote. Those before the start count only if all others failed.
std::vector<int> subjectsOf(const History& history, int first) {
    const auto faster = [&](int a, int b) {
        const Evaluation* left = evaluationOf(history, a);
        const Evaluation* right = evaluationOf(history, b);
        return left != nullptr && left->correct() &&
               (right == nullptr || !right->correct() ||
                compareSpeed(*left, *right) == Comparison::Faster);
    };
    std::vector<int> lines(history.trials.size(), -1);
    std::map<int, int> best;
    for (int id = first; id < std::ssize(history.trials); ++id) {
        const Trial& trial = history.trials[id];
        const int parent = trial.parent.value_or(-1);
        lines[id] = !trial.move.empty() && parent >= first && parent < id ? lines[parent] : id;
        if (!hasFailed(history, id) && !trial.left) {
            int& leader = best.try_emplace(lines[id], id).first->second;
            leader = faster(id, leader) ? id : leader;
        }
    }
    std::vector<int> subjects;
    for (const auto& [line, id] : best) {
        subjects.insert(
            std::ranges::find_if(subjects, [&](int other) { return faster(id, other); }), id);
    }
    return subjects.empty() && first > 0 ? subjectsOf(history, 0) : subjects;
}

/// The best move on `subject` that can be made.
std::optional<Suggestion> bestMove(const History& history, int subject, double leastPromise = 0) {
    if (isTriton(history, subject)) {
        return triton::suggest(history, subject, leastPromise);
    }
    if (inlineCudaOf(history, subject)) {
        return bestMove(withCudaAlone(history), subject, leastPromise);
    }
    Planner planner(history, subject);
    for (const Proposal& proposal : planner.proposals()) {
        const auto revision =
            proposal.promise >= leastPromise ? planner.make(proposal.move) : std::nullopt;
        if (revision) {
            const Reading reading(evaluationOf(history, subject),
                                  planner.kernelFor(proposal.move.front()), planner.program());
            const bool refines = planner.refines(proposal.move.front());
            return Suggestion{.subject = subject,
                              .problem = reading.describe(proposal.problem, refines),
                              .evidence = reading.evidence(proposal.problem),
                              .change = revision->change,
                              .move = revision->move,
                              .forecasts = reading.forecasts(proposal.problem, refines)};
        }
    }
    return std::nullopt;
}

/// Advice in words on each thing that holds the slowest kernel back, the worst first.
std::vector<Suggestion> generalAdvice(const History& history, int subject) {
    const Evaluation* evaluation = evaluationOf(history, subject);
    const KernelProfile* slowest = evaluation != nullptr ? evaluation->slowestKernel() : nullptr;
    const auto program =
        Program::read(history.trials[subject].source, *history.task, history.device);
    std::string kernel =
        program && !program->kernels().empty() ? program->kernels()[0].name : "solve";
    kernel = slowest != nullptr ? plainKernelName(slowest->name) : kernel;
    const Reading reading(evaluation, kernel, program.get());

    std::vector<Problem> problems;
    for (int index = 0; index < problemCount; ++index) {
        if (reading.severity(static_cast<Problem>(index)).value_or(0) > 0.1) {
            problems.push_back(static_cast<Problem>(index));
        }
    }
    sortByKey(problems, std::greater(), [&](Problem each) { return reading.severity(each); });
    if (problems.empty()) {
        problems.push_back(Problem::Latency);
    }
    std::vector<Suggestion> advice;
    for (const Problem problem : problems) {
        advice.push_back({.subject = subject,
                          .problem = reading.describe(problem),
                          .evidence = reading.evidence(problem),
                          .change = wording(fmt::format("{}, advice", problemName(problem))),
                          .move = fmt::format("advise {}:{}", kernel, problemName(problem)),
                          .forecasts = reading.forecasts(problem)});
    }
    return advice;
}

} // namespace

std::optional<Suggestion> suggest(const History& history) {
    if (!exists(history, history.start)) {
        return std::nullopt;
    }
    for (const int subject : subjectsOf(history, history.start)) {
        if (auto suggestion = bestMove(history, subject)) {
            return suggestion;
        }
    }
    return std::nullopt;
}

std::optional<Suggestion> advise(const History& history, int subject) {
    if (!exists(history, subject)) {
        return std::nullopt;
    }
    std::vector<Suggestion> advice;
    if (hasFailed(history, subject)) {
        advice.push_back(correctionFor(history, subject));
    } else {
        // A model can do more than our rewrites can, so only a large sure gain comes before that.
        advice = generalAdvice(history, subject);
        if (const auto move = bestMove(history, subject, 0.25)) {
            advice.insert(advice.begin(), *move);
        }
    }
    std::erase_if(advice, [&](const Suggestion& each) { return isVetoed(history, each.move); });
    if (advice.empty()) {
        return std::nullopt;
    }
    // Each child of the subject has had one piece of advice already.
    const auto given = std::ranges::count(history.trials, std::optional(subject), &Trial::parent);
    return advice[static_cast<std::size_t>(given) % advice.size()];
}

std::optional<Revision> revise(const History& history, int subject, const std::string& move,
                               const std::string& advice) {
    if (!exists(history, subject)) {
        return std::nullopt;
    }
    if (isTriton(history, subject)) {
        return hasFailed(history, subject) ? std::nullopt
                                           : triton::revise(history, subject, move, advice);
    }
    if (const auto parts = inlineCudaOf(history, subject)) {
        return withinString(*parts, revise(withCudaAlone(history), subject, move, advice));
    }
    Planner planner(history, subject);
    if (const Move steps = parseMove(move);
        !steps.empty() && findRule(steps.front().rule) != nullptr) {
        return isVetoed(history, move) ? std::nullopt : planner.make(steps);
    }
    if (hasFailed(history, subject)) {
        return std::nullopt;
    }
    std::vector<Proposal> proposals = planner.proposals();
    const std::string words = toLower(advice);
    sortByKey(proposals, std::greater(),
              [&](const Proposal& each) { return fitOf(each.move.front(), words); });
    for (const Proposal& proposal : proposals) {
        if (auto revision = planner.make(proposal.move)) {
            return revision;
        }
    }
    return std::nullopt;
}

std::optional<Revision> tune(const History& history, int subject) {
    if (!exists(history, subject) || hasFailed(history, subject)) {
        return std::nullopt;
    }
    if (isTriton(history, subject)) {
        return triton::revise(history, subject, "", "");
    }
    if (const auto parts = inlineCudaOf(history, subject)) {
        return withinString(*parts, tune(withCudaAlone(history), subject));
    }
    Planner planner(history, subject);
    for (const Proposal& proposal : planner.proposals()) {
        const bool onlySettings = isOneOf(proposal.move.front().rule, {"tune", "block", "widen"});
        if (auto revision = onlySettings ? planner.make(proposal.move) : std::nullopt) {
            return revision;
        }
    }
    return std::nullopt;
}

bool hasKernel(const Task& task, std::string_view source) {
    if (languageOf(task, source) == language::triton) {
        return !triton::knobsOf(source).empty();
    }
    if (const auto parts = splitInlineCuda(task, source)) {
        return hasKernel(task, parts->cuda);
    }
    const DeviceInfo anyDevice;
    const auto program = Program::read(source, task, anyDevice);
    return program && !program->kernels().empty();
}

} // namespace warpsmith::builtin
