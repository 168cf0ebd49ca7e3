#include "builtin/rewrites/rule.h"

#include <algorithm>

namespace warpsmith::builtin {

const std::vector<Rule>& rules() {
    static const std::vector<Rule> all{
        constantRule(),  fuseRule(),   recastRule(), padRule(),     carryRule(),     promoteRule(),
        unflattenRule(), swapRule(),   blockRule(),  coarsenRule(), tileRule(),      spreadRule(),
        holdRule(),      scanRule(),   chainRule(),  gatherRule(),  privatiseRule(), stageRule(),
        widenRule(),     invertRule(), unrollRule(), restrictRule()};
    return all;
}

const Rule* findRule(std::string_view name) {
    const auto found = std::ranges::find(rules(), name, &Rule::name);
    return found == rules().end() ? nullptr : &*found;
}

std::string kernelOf(const Step& step) {
    return step.target.substr(0, step.target.find(':'));
}

} // namespace warpsmith::builtin
