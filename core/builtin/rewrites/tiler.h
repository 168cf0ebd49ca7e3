#pragma once

#include "builtin/analysis/product.h"
#include "builtin/move.h"

namespace warpsmith::builtin {

/// The source in which a block computes a tile of `product`. It reads the settings threadsX,
/// threadsY, copiesX, copiesY, depth and resident. Empty if the body cannot be copied, or a launch
/// cannot be changed.
std::optional<std::string> tileProduct(const Program& program, const Kernel& kernel,
                                       const Domain& domain, const Product& product,
                                       const Step& step);

} // namespace warpsmith::builtin
