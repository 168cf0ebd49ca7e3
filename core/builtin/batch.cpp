#include "builtin/batch.h"

namespace warpsmith::builtin {

std::vector<Prospect> suggestSeveral(History history, int count) {
    std::vector<Prospect> found;
    while (std::ssize(found) < count) {
        const auto suggestion = suggest(history);
        const auto revision =
            suggestion ? revise(history, suggestion->subject, suggestion->move, "") : std::nullopt;
        if (!suggestion || !revision) {
            break;
        }
        // With no evaluation it is never built on, but its source counts as tried.
        history.trials.push_back({.parent = suggestion->subject,
                                  .source = revision->source,
                                  .move = revision->move,
                                  .left = true});
        found.push_back({*suggestion, *revision});
    }
    return found;
}

} // namespace warpsmith::builtin
