#pragma once

#include "builtin/analysis/row_loops.h"
#include "builtin/move.h"

namespace warpsmith::builtin {

/// Whether `loop` has elements that a lane could take four at a time.
bool movesInWords(const Program& program, const Kernel& kernel, const CountedLoop& loop);

/// The source in which several lanes share the work of each of the domain's threads, as `plan`
/// allows. It reads the settings lanes, columns, unroll and width; early, to load a lane's unrolled
/// turns before it takes any; held, the turns of every loop that a lane keeps in registers; and
/// run, the neighbouring turns that it takes of a running loop. Empty if a launch cannot be
/// changed.
std::optional<std::string> spreadRows(const Program& program, const Kernel& kernel,
                                      const Domain& domain, const RowPlan& plan, const Step& step);

} // namespace warpsmith::builtin
