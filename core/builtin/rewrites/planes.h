#pragma once

#include "builtin/analysis/domain.h"

namespace warpsmith::builtin {

/// The source in which a flat index that the kernel takes apart into a column of `width`, a row and
/// a plane is three indices. Empty if it does not, or a launch cannot be changed.
std::optional<std::string> unflattenPlanes(const Program& program, const Kernel& kernel,
                                           const Domain& domain, const Node* width);

} // namespace warpsmith::builtin
