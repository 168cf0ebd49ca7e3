#pragma once

#include "builtin/analysis/program.h"

namespace warpsmith::builtin {

/// The call that follows `launch` in its block, with nothing between them that would care if the
/// launch came as late as the call does: declarations, allocations, waits and checks of the status.
/// Null if there is none.
const Node* callAfter(const Names& names, const Launch& launch);

} // namespace warpsmith::builtin
