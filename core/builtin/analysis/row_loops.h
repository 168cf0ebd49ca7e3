#pragma once

#include "builtin/analysis/domain.h"
#include "builtin/analysis/reductions.h"

namespace warpsmith::builtin {

struct Accumulator {
    const Variable* variable = nullptr;
    Combine op = Combine::Sum;
    bool startsNeutral = false;      ///< Counting its first value once for each lane does no harm.
    const Variable* place = nullptr; ///< For an arg-max or arg-min: where the best value stood.
    bool keepsFirst = true;          ///< Of equal values.
};

/// An accumulator that the turns of its loop also read: a running sum, product or extreme.
struct Running {
    const Variable* variable = nullptr;
    Combine op = Combine::Sum;
    Nodes statements; ///< Those of the loop's that advance it. They store nothing.
};

/// Where lanes must wait for each other, because another may touch what one of them writes.
struct Fences {
    bool before = false;
    bool after = false;
};

/// A loop whose turns are independent but for its accumulators.
struct RowLoop {
    CountedLoop loop;
    std::vector<Accumulator> accumulators;
    Fences fences;
    std::vector<Running> running; ///< Only where the plan was asked to allow them.
};

/// A store outside those loops, which only one lane may make.
struct RowStore {
    const Node* statement = nullptr;
    Fences fences;
};

struct RowPlan {
    std::vector<RowLoop> loops; ///< Never empty, and never one within another.
    std::vector<RowStore> stores;
};

/// Whether the turns of `loop` share nothing, not even an accumulator.
bool hasIndependentTurns(const Program& program, const Kernel& kernel, const Domain& domain,
                         const Node* loop);

/// How several lanes can share the work that one thread of `domain` does; empty if they cannot.
std::optional<RowPlan> planRows(const Program& program, const Kernel& kernel, const Domain& domain,
                                bool allowRunning = false);

} // namespace warpsmith::builtin
