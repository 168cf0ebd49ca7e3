#pragma once

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/domain.h"

/// What it takes to make an access somewhere other than where it is written.
namespace warpsmith::builtin {

/// Adds the declarations within `scope` that `node` needs, and keeps them in the source's order.
/// False if one is more than a formula or, where `mayLoad`, more than a formula and loads.
bool addFormulas(const Names& names, const Nodes& scope, const Node* node, Nodes& formulas,
                 bool mayLoad = false);

/// Whether `node` is evaluated exactly once each time that `statements` run.
bool alwaysRuns(const Names& names, const Nodes& statements, const Node* node);

/// `statements`, less the formulas that only `replaced` needed.
Nodes withoutSpentFormulas(const Names& names, Nodes statements, Nodes replaced);

bool anyHolds(const Nodes& nodes, const Node* inner);

/// Whether nothing that the kernel writes can be what `load` reads, at any launch.
bool readsOnlyInput(const Program& program, const Kernel& kernel, const Node* load);

/// Whether the access at `place` moves on by one element as `symbol` does, at every launch.
bool isSideBySide(const Program& program, const Kernel& kernel, const Node* place,
                  const std::string& symbol);

/// A plain store that ends a domain's work, and so can wait for those of its neighbours.
struct FinalStore {
    Access store;
    Nodes formulas; ///< The declarations that its address needs.
};

/// Empty unless its elements lie side by side along `axis`.
std::optional<FinalStore> finalStoreOf(const Program& program, const Kernel& kernel,
                                       const Domain& domain, std::size_t axis);

bool isWholeNumberType(std::string_view type);

} // namespace warpsmith::builtin
