#pragma once

#include "builtin/analysis/program.h"

namespace warpsmith::builtin {

/// The program in which `launch` has a kernel to itself, with the template's types and values
/// written out as far as they are known. A kernel with other launches is copied, and `name` is then
/// the copy's. Null if that would change nothing.
std::unique_ptr<Program> withOwnKernel(const Program& program, const Kernel& kernel,
                                       const Launch& launch, std::string& name);

} // namespace warpsmith::builtin
