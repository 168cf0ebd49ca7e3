#include "cli/reward_text.h"

#include "cli/terminal.h"
#include "support/text.h"

#include <fmt/core.h>

namespace warpsmith::cli {

std::string rewardText(const reward::Reward& reward) {
    const auto number = [](std::optional<double> score) {
        return score ? fmt::format("{:.2f}", *score) : "-";
    };
    const char* timing = reward.estimated ? "estimated" : "measured";
    std::vector<std::vector<std::string>> rows{
        {"  Correctness", number(reward.correctness), "measured", ""},
        {"  Speed", number(reward.speed), reward.speedup ? timing : "not timed",
         reward.speedup ? fmt::format("{:.2f}× the reference.", *reward.speedup) : ""}};
    for (const reward::Mark& mark : reward.marks) {
        rows.push_back({fmt::format("  {}", mark.label()), number(mark.score),
                        oneLine(mark.origin()), oneLine(mark.reason)});
    }
    return fmt::format("Reward {:.3f}{}\n{}", reward.total,
                       reward.estimated ? " (from an estimated speedup)" : "", table(rows, "lrll"));
}

std::string rewardText(const Study& study, int candidate) {
    const std::optional<reward::Reward> reward = reward::of(study, candidate);
    return reward ? rewardText(*reward) : "";
}

std::string rewardNews(const Study& study, const Event& event) {
    const auto* evaluated = std::get_if<event::Evaluated>(&event.body);
    const auto* graded = std::get_if<event::Graded>(&event.body);
    int candidate = graded != nullptr ? graded->candidate : 0;
    if (evaluated != nullptr && evaluated->evaluation.complete) {
        candidate = evaluated->candidate;
    }
    std::string whole = candidate > 0 ? rewardText(study, candidate) : "";
    if (graded != nullptr && !whole.empty()) { // A grade can come rounds later.
        whole.insert(0, fmt::format("Candidate {}, graded: ", candidate));
    }
    std::string indented;
    for (const std::string_view line : splitLines(whole)) {
        indented += fmt::format("  {}\n", line);
    }
    return indented;
}

} // namespace warpsmith::cli
