// The part of Planner that searches the settings of a step that has paid.

#include "builtin/judge.h"
#include "builtin/planner.h"
#include "metrics/names.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

/// The percentage of the memory's peak below which a search goes on past its nearest settings.
constexpr double nearPeak = 80;

} // namespace

/// The gain to hope for from doubling or halving a knob; 1 if that way has been ruled out.
double Planner::gainAlong(const Step& from, const std::string& knob, bool up) const {
    const std::vector<std::string>& knobs = findRule(from.rule)->knobs;
    const auto rank = static_cast<double>(std::ranges::find(knobs, knob) - knobs.begin());
    double excess = (up ? 0.16 : 0.09) / (1 + 0.35 * rank);
    for (const Attempt& attempt : attempts_) {
        if (!sameFamily(attempt.step, from) || !attempt.replaced ||
            !sameFamily(*attempt.replaced, from)) {
            continue;
        }
        Step moved = *attempt.replaced;
        const bool went = attempt.step.setting(knob) > moved.setting(knob);
        moved.settings[knob] = attempt.step.setting(knob);
        if (moved != attempt.step || moved == *attempt.replaced) {
            excess *= attempt.paid ? 1 : 0.9;
        } else if (attempt.paid != (went == up)) {
            if (went == up || attempt.paid) {
                return 1;
            }
        } else if (attempt.paid || attempt.clearlyLost()) {
            excess = 0.2;
        }
    }
    return 1 + excess;
}

/// Settings two steps away, for when the nearest are spent and the memory still has room: on past a
/// tie, and one of the two likeliest knobs traded for the other.
void Planner::proposeFurther(const Step& step, Problem problem, std::vector<Proposal>& found) {
    const std::vector<std::string>& knobs = findRule(step.rule)->knobs;
    for (const Attempt& attempt : attempts_) {
        Step next = attempt.step;
        if (attempt.replaced != step || !sameFamily(next, step) || attempt.paid ||
            attempt.gain <= 1) {
            continue;
        }
        for (auto& [knob, value] : next.settings) {
            value = std::max(value * value / std::max(step.setting(knob, value), 1), 1);
        }
        add({next}, {{}, std::min(attempt.gain, 1.1), problem}, found);
    }
    if (knobs.size() < 2 || !step.settings.contains(knobs[0]) ||
        !step.settings.contains(knobs[1])) {
        return;
    }
    for (const std::size_t up : {0U, 1U}) {
        Step next = step;
        next.settings[knobs[up]] *= 2;
        if ((next.settings[knobs[1 - up]] /= 2) >= 1) {
            add({next}, {{}, 1.03, problem}, found);
        }
    }
}

void Planner::proposeNeighbours(const Step& step, std::vector<Proposal>& found) {
    const Reading reading(evaluation_, kernelFor(step));
    Problem problem = Problem::Latency;
    for (const Problem other : {Problem::RepeatedLoads, Problem::Barriers, Problem::Occupancy,
                                Problem::FewThreads, Problem::Bandwidth}) {
        problem = reading.severity(other) > reading.severity(problem) ? other : problem;
    }
    for (const std::string& knob : findRule(step.rule)->knobs) {
        for (const bool up : {true, false}) {
            Step next = step;
            next.settings[knob] = up ? step.setting(knob) * 2 : step.setting(knob) / 2;
            if (step.settings.contains(knob) && next.setting(knob) >= 1) {
                add({next}, {{}, gainAlong(step, knob, up), problem}, found);
            }
        }
    }
    if (reading.value(metric::dramThroughput).value_or(100) < nearPeak) {
        proposeFurther(step, problem, found);
    }
}

} // namespace warpsmith::builtin
