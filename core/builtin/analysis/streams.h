#pragma once

#include "builtin/analysis/accesses.h"

namespace warpsmith::builtin {

/// Elements that lie side by side, of which each turn of a loop takes the next. Several loops may
/// go over the same ones. Nothing else in or between those loops can see a change to them, or make
/// one, so they may live in registers from the first loop to the last.
struct Stream {
    /// One loop's accesses.
    struct Visit {
        const Node* loop = nullptr;
        Nodes places;
        const Node* certain = nullptr; ///< One that every turn makes, if there is one.
        Nodes formulas;                ///< The loop's declarations that its address needs.
        bool writes = false;
        bool overwrites = false; ///< Every turn sets its element before anything reads it.
    };

    std::string name; ///< Of the pointer.
    std::string type;
    std::vector<Visit> visits; ///< In the order of the loops. The first has a certain access.
};

/// `loops` step by one, and run one after another.
std::vector<Stream> streamsOf(const Program& program, const Kernel& kernel,
                              const std::vector<CountedLoop>& loops);

} // namespace warpsmith::builtin
