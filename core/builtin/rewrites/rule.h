#pragma once

#include "builtin/analysis/program.h"
#include "builtin/move.h"
#include "builtin/problem.h"

namespace warpsmith::builtin {

/// Steps are applied in this order, whatever the order in which they were found. A kernel takes at
/// most one of Phase::Mapping, so that a later step of that phase replaces an earlier one.
enum class Phase { Constants, Fusion, Layout, Mapping, Hints };

/// A way to apply a rule, worth trying first.
struct Option {
    Settings settings;
    double gain = 1; ///< A guess at the kernel's speedup. It orders the moves, and is never shown.
    Problem problem = Problem::Latency;
    std::string target;              ///< Empty for the kernel.
    std::vector<std::string> others; ///< If any, the kernels on whose time it gains that much.
};

struct Rewritten {
    std::string source;
    std::string summary; ///< One sentence, in the imperative.
    std::string title;   ///< A few words that tell it from the rule's other settings.
    std::map<std::string, std::string> heirs; ///< For a kernel, another that now does its work.
};

struct Rule {
    std::string_view name;
    Phase phase = Phase::Hints;
    std::vector<std::string> knobs; ///< The settings worth doubling and halving, likeliest first.
    std::string_view words;         ///< What advice that asks for it is likely to say.
    bool needsRestrict = false;     ///< It pays fully only if loads may move past stores.
    bool prepares = false;          ///< It opens the way for a mapping, and comes in the same move.
    bool savesBytes = false;        ///< It can pay even where memory is at its peak.
    bool inverts = false; ///< It leaves divisions as the limit, so `invert` comes in the same move.
    std::string_view kin; ///< A plainer mapping of the same kind. Either may be the faster.

    std::vector<Option> (*options)(const Program&, const Kernel&) = nullptr;

    /// Empty if the rule cannot be sure of keeping the result, or would change nothing.
    std::optional<Rewritten> (*apply)(const Program&, const Kernel&, const Step&) = nullptr;
};

Rule constantRule();
Rule fuseRule();
Rule recastRule();
Rule carryRule();
Rule widenRule();
Rule padRule();
Rule swapRule();
Rule unflattenRule();
Rule promoteRule();
Rule blockRule();
Rule coarsenRule();
Rule tileRule();
Rule spreadRule();
Rule holdRule();
Rule scanRule();
Rule chainRule();
Rule gatherRule();
Rule privatiseRule();
Rule stageRule();
Rule invertRule();
Rule unrollRule();
Rule restrictRule();

const std::vector<Rule>& rules();
const Rule* findRule(std::string_view name);

/// A step's target is its kernel's name, then perhaps a colon and something within reach of it.
std::string kernelOf(const Step& step);

} // namespace warpsmith::builtin
