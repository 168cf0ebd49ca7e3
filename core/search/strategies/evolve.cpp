#include "search/population.h"
#include "search/strategies/parts.h"

#include <algorithm>
#include <random>

#include <fmt/core.h>

namespace warpsmith::strategy {
namespace {

constexpr int foundingRounds = 4; ///< After these it goes on with whatever it has.

/// Each rank is half as likely as the one above. The draw is the same whenever it is made again.
int drawParent(const Sample& sample, const std::vector<int>& members) {
    const std::uint64_t seed = sample.settings().seed;
    std::seed_seq seeds{seed, seed >> 32, static_cast<std::uint64_t>(sample.index()),
                        static_cast<std::uint64_t>(sample.round())};
    std::mt19937 random(seeds);
    std::size_t rank = 0;
    while (random() % 2 == 1) {
        ++rank;
    }
    return members[rank % members.size()];
}

Assignment mutation(const Sample& sample, int parent) {
    Assignment code =
        askForCode(sample, Goal::Mutate, parent, fmt::format("A child of candidate {}", parent));
    code.setbacks = setbacksSince(sample, parent);
    return code;
}

bool hasChildInFlight(const Sample& sample, int parent) {
    return std::ranges::any_of(sample.candidates(), [&](int id) {
        const Candidate& child = sample.study().candidates()[id];
        return std::ranges::count(child.parents, parent) > 0 &&
               std::ranges::none_of(child.evaluations, &Evaluation::complete);
    });
}

} // namespace

Next evolve(const Sample& sample) {
    const int latest = sample.latest();
    if (deservesRepair(sample, latest) && !hasChildInFlight(sample, latest)) {
        return {{askForCode(sample, Goal::Repair, latest,
                            fmt::format("To mend candidate {}", latest))}};
    }
    const std::vector<int> members = population(sample);
    const auto founders =
        std::ranges::count_if(members, [&](int id) { return id != sample.start(); });
    Next next;
    if (members.empty() ||
        (!sample.branched() && founders < 2 && sample.round() <= foundingRounds)) {
        Assignment founder = freshStart(sample, "A founder with a design of its own");
        if (!members.empty()) {
            founder.subject = std::ranges::min(members);
            founder = founder.goal == Goal::Draft ? mutation(sample, founder.subject) : founder;
        }
        next.choices.push_back(founder);
    }
    if (members.empty()) {
        return next;
    }
    // The built-in model may have no child of the drawn parent, and then takes the others by rank.
    std::vector<int> parents = members;
    const auto drawn = std::ranges::find(parents, drawParent(sample, members));
    std::rotate(parents.begin(), drawn, drawn + 1);
    if (const auto child = crossing(sample, members, parents[0])) {
        next.choices.push_back(*child);
    }
    for (const int parent : parents) {
        next.choices.push_back(mutation(sample, parent));
    }
    return next;
}

} // namespace warpsmith::strategy
