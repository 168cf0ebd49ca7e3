#pragma once

#include "builtin/analysis/program.h"

namespace warpsmith::builtin {

/// The size of a number or a vector of numbers that CUDA or C++ provides; empty for any other type.
std::optional<int> exactSizeOf(std::string_view type);

/// What `type` is at `launch`, if it is one of the kernel's template parameters and that can be
/// told; otherwise `type` itself.
std::string typeAt(const Program& program, const Kernel& kernel, const Launch& launch,
                   const std::string& type);

/// The parameters of the template that `function` is, if it is one.
Nodes templateParametersOf(const Function& function);

/// The types that a helper's template is given, or finds in arguments that name a variable.
std::map<std::string_view, std::string> typesOf(const Names& names, const Function& helper,
                                                const Node* call);

/// The name that a template's parameter gives to a type; empty for one that is a value.
std::string_view typeNameOf(const Node* templateParameter);

} // namespace warpsmith::builtin
