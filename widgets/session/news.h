#pragma once

#include "search/search.h"

#include <mutex>
#include <utility>
#include <variant>

namespace warpsmith::ui {

/// What a search has told that the interface thread has not yet heard. That thread takes all of it
/// at once, so that the panels catch up once for a whole burst.
class News {
public:
    /// A string is a problem.
    using Item = std::variant<Event, SearchStatus, StreamedText, Refusal, std::string>;

    /// True if nothing was waiting, so that the interface thread must be woken.
    bool add(Item item) {
        const std::scoped_lock lock(mutex_);
        const auto* piece = std::get_if<StreamedText>(&item);
        auto* last = items_.empty() ? nullptr : std::get_if<StreamedText>(&items_.back());
        if (piece && last && !piece->restart && !last->restart && piece->call == last->call &&
            piece->reasoning == last->reasoning) {
            last->text += piece->text;
            return false;
        }
        items_.push_back(std::move(item));
        return items_.size() == 1;
    }

    std::vector<Item> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(items_, {});
    }

private:
    std::mutex mutex_;
    std::vector<Item> items_;
};

} // namespace warpsmith::ui
