#pragma once

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/domain.h"

namespace warpsmith::builtin {

/// Two launches, one straight after the other, in which each value of the second kernel's indices
/// needs just one element of what the first wrote, and each such element is needed by just one. So
/// the second's work can follow the first's store. So it can where they only read the same input.
struct Handover {
    /// One of the consumer's indices, from the element's place in the buffer.
    struct Index {
        const Axis* axis = nullptr;
        const Variable* same = nullptr; ///< The producer's variable with that value, if any.
        std::vector<const Axis*> below; ///< The axes that vary faster.
        bool slowest = false;
    };

    const Launch* first = nullptr;
    const Launch* second = nullptr;
    const Kernel* consumer = nullptr;
    std::shared_ptr<const Domain> domain; ///< The consumer's.
    Access store;
    Nodes uses;  ///< The consumer's accesses to the element.
    Nodes level; ///< Its subscripts of other buffers that come to the same as the store's.
    std::vector<Index> indices;
    Variables loose;    ///< The consumer's parameters whose types are deduced from them alone.
    bool needed = true; ///< Something else reads the buffer, or may.
};

/// The kernel's definition, with its template's head if it has one.
const Node* wholeOf(const Kernel& kernel);

std::optional<Handover> handoverOf(const Program& program, const Kernel& producer);

} // namespace warpsmith::builtin
