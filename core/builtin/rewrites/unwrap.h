#pragma once

#include "builtin/analysis/program.h"

namespace warpsmith::builtin {

/// The program, with each host function that makes one launch written out where
/// it is called, so that launches which follow each other stand together. Null if it has none.
std::unique_ptr<Program> withLaunchersWrittenOut(const Program& program);

} // namespace warpsmith::builtin
