#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace warpsmith::builtin {

using Settings = std::map<std::string, int>;

/// One rule, applied to one kernel or constant.
struct Step {
    std::string rule;
    std::string target;
    Settings settings;

    int setting(const std::string& name, int otherwise = 1) const;
    std::string text() const; ///< "coarsen scale copiesX=4 threadsX=256"

    bool operator==(const Step&) const = default;
};

/// Whether they apply one rule to one target, whatever their settings.
bool sameFamily(const Step& first, const Step& second);

/// What one round changes: a step, and any that it needs in order to pay.
using Move = std::vector<Step>;

std::string moveText(const Move& move);

/// Empty if `text` is not a move.
Move parseMove(std::string_view text);

} // namespace warpsmith::builtin
