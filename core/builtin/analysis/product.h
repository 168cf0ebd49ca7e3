#pragma once

#include "builtin/analysis/formulas.h"

namespace warpsmith::builtin {

/// A matrix that a product's loop reads: each element serves every value of the other axis.
struct Operand {
    Access load;
    Nodes places;           ///< Every load of the same element.
    Variables formulas;     ///< The body's variables that the address needs, in their order.
    std::size_t axis = 0;   ///< Of the domain, 0 or 1.
    bool alongLoop = false; ///< Its elements lie side by side along the loop, and not the axis.
};

/// A domain of two axes, and perhaps one of batches, whose work is one loop over operands of both.
/// Every thread makes the same turns, and stores nothing until they are over.
struct Product {
    CountedLoop loop;
    std::vector<Operand> operands;
    std::optional<FinalStore> result;
    bool usesCounter = false; ///< For more than the operands' addresses.
};

std::optional<Product> productOf(const Program& program, const Kernel& kernel,
                                 const Domain& domain);

} // namespace warpsmith::builtin
