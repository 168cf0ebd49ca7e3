#pragma once

#include "builtin/analysis/program.h"
#include "builtin/analysis/reductions.h"

namespace warpsmith::builtin {

/// A host function that, by whatever kernels, leaves in one array the running sums, products or
/// extremes of another, and nothing else that is needed afterwards.
struct WholeScan {
    const Function* host = nullptr;
    const Variable* input = nullptr; ///< These are its parameters. The first two may be one.
    const Variable* output = nullptr;
    const Variable* stream = nullptr; ///< Null if it has none.
    Variables lengths;                ///< The arrays' length is their product.
    Combine op = Combine::Sum;
    bool inclusive = true;            ///< Each result counts its own element.
    std::vector<std::string> kernels; ///< The first is launched first.
};

/// Found by rehearsing the function at several sizes, up to twice the largest number that it uses.
/// That is a test and no proof, though it holds for all data.
std::optional<WholeScan> wholeScanOf(const Program& program, const Kernel& first);

} // namespace warpsmith::builtin
