#pragma once

#include "cli/commands.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

#include <algorithm>
#include <limits>

/// For the commands whose first word is an action, such as `memory pin KEY`.
namespace warpsmith::cli {

inline constexpr std::size_t anyNumber = std::numeric_limits<std::size_t>::max();

template <typename Function>
struct Action {
    std::string_view usage; ///< Its name, and then its operands.
    std::size_t leastOperands;
    std::size_t mostOperands;
    Function* run;

    std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

std::string usagesOf(const auto& actions) {
    std::vector<std::string> usages;
    for (const auto& action : actions) {
        usages.emplace_back(action.usage);
    }
    return join(usages, ", ");
}

/// Throws an Error unless one of `actions` has that name and takes these operands.
const auto& chooseAction(std::string_view command, const auto& actions, const std::string& name,
                         const std::vector<std::string>& operands) {
    const auto action =
        std::ranges::find_if(actions, [&](const auto& each) { return each.name() == name; });
    if (action == actions.end()) {
        fail("`warpsmith {}` cannot \"{}\"; it takes {}", command, name, usagesOf(actions));
    }
    const std::size_t given = trim(join(operands, "")).empty() ? 0 : operands.size();
    if (given < action->leastOperands || given > action->mostOperands) {
        fail("call it as `warpsmith {} {}`", command, action->usage);
    }
    return *action;
}

inline Exit respond(const Invocation& call, const Json& json, const std::string& text,
                    bool good = true) {
    call.json ? printJson(json) : print(text);
    return good ? Exit::Success : Exit::NotCorrect;
}

} // namespace warpsmith::cli
