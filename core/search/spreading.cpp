#include "search/spreading.h"

#include "agents/assignment.h"
#include "agents/sample.h"

#include <algorithm>
#include <ranges>

namespace warpsmith {
namespace {

/// Moves that are tried at once cannot build on each other, so a sweep keeps this many generations.
constexpr int leastDepth = 5;

/// Speedups on two kinds of GPU are only roughly alike.
constexpr double acrossKinds = 0.9;

bool sweeps(const RunSettings& settings) {
    return settings.coder.model == agents::builtinModel &&
           settings.judge.model == agents::builtinModel && settings.strategy != "plan" &&
           settings.strategy != "direct";
}

} // namespace

int breadthOf(const RunSettings& settings, int roundsBefore, int workers) {
    const int share = (workers + settings.samples - 1) / settings.samples;
    if (settings.strategy == "evolve") {
        return std::min(share, settings.population);
    }
    const int rounds = settings.lastRound - roundsBefore;
    return sweeps(settings) ? std::clamp((rounds + leastDepth - 1) / leastDepth, 1, share) : 1;
}

bool needsFewCounters(const Study& study, int candidate) {
    // A population is chosen by its members' counters too.
    return sweeps(study.settings()) && study.settings().strategy != "evolve" &&
           study.candidates().at(candidate).author == agents::builtinModel;
}

bool mayBeScreened(const Study& study, int candidate) {
    const Candidate& subject = study.candidates().at(candidate);
    return sweeps(study.settings()) && subject.author == agents::builtinModel &&
           !subject.duplicateOf && subject.evaluations.empty();
}

bool passesScreening(const Study& study, int candidate, const Evaluation& result) {
    const std::optional<int> best =
        agents::Sample(study, study.candidates().at(candidate).sample).best();
    if (!best || !result.speedup()) {
        return true;
    }
    const Evaluation* there = resultOn(study.candidates()[*best], result.device);
    if (there != nullptr && there->speedup()) {
        return compareSpeed(result, *there) == Comparison::Faster;
    }
    return result.speedup() > acrossKinds * study.resultOf(*best)->speedup().value_or(0);
}

std::shared_ptr<const Task> sharedTask(const Study& study) {
    const auto owner = std::make_shared<const Study>(study);
    return {owner, &owner->task()};
}

const Evaluation* resultOn(const Candidate& candidate, const std::string& device) {
    for (const Evaluation& evaluation : std::views::reverse(candidate.evaluations)) {
        if (evaluation.complete && evaluation.device == device) {
            return &evaluation;
        }
    }
    return nullptr;
}

} // namespace warpsmith
