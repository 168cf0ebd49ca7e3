#pragma once

#include "builtin/analysis/handover.h"

namespace warpsmith::builtin {

struct Fused {
    std::string source;
    std::string kernel; ///< The one that does the work of both.
};

Fused fuseKernels(const Program& program, const Kernel& producer, const Handover& found);

} // namespace warpsmith::builtin
