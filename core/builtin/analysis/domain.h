#pragma once

#include "builtin/analysis/program.h"
#include "builtin/syntax/edits.h"

namespace warpsmith::builtin {

/// An index that runs from 0 up to a bound, one value to a thread.
struct Axis {
    const Variable* index = nullptr;
    std::string type; ///< The index's, with `auto` worked out.
    const Node* bound = nullptr;
    bool inclusive = false; ///< The bound is the last value, and not one past it.
    int thread = 0;         ///< The axes of the block and of the grid that it is spread along.
    int grid = 0;

    /// "value < n", and "value >= n".
    std::string within(std::string_view value) const;
    std::string beyond(std::string_view value) const;

    /// "n - value": how many values are left, counting that one.
    std::string left(std::string_view value) const;

    Poly extent(const Launch& launch) const;

    /// "blockIdx.x", widened to the index's type.
    std::string blockIndex() const;
};

/// A kernel that means "for every value of the indices, run `body`", however it says so: with an
/// early return, an enclosing `if` or a grid-stride loop. Its threads share nothing and the grid
/// covers every value, so any other way of dealing the values to threads gives the same result.
struct Domain {
    std::vector<Axis> axes; ///< The first is along threadIdx.x.
    Nodes preamble;         ///< Declarations and comments that are the same for every value.
    Nodes body;
    Nodes exits;                 ///< The statements that end the work on one value.
    bool followsBlockDim = true; ///< As written, it is right for a block of any shape.
    bool repeatable = true;      ///< One thread can run `body` several times, in a loop.

    bool holds(const Node* node) const;

    /// Edits that spell each of `exits` as `jump`.
    Edits exitingBy(const std::string& jump) const;
};

std::optional<Domain> domainOf(const Program& program, const Kernel& kernel);

/// The axis on which `start` is the thread's place in the whole grid, at every launch.
std::optional<Axis> globalIndex(const Kernel& kernel, const Variable& index);

/// Whether every launch has a thread for each value of `axis`, whatever the sizes.
bool gridCovers(const Kernel& kernel, const Axis& axis);

} // namespace warpsmith::builtin
