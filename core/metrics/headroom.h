#pragma once

#include "metrics/evaluation.h"

namespace warpsmith {

/// How near a result is to what the device's memory allows, at the profiled size.
struct Headroom {
    /// The floor's time over the candidate's: 1 is the limit.
    std::optional<double> ofFloor;
    /// Likewise for the GPU's own copy, which a kernel can beat by a little.
    std::optional<double> ofCopy;

    /// "92% of the copy bandwidth"; failing that, "85% of the peak bandwidth"; or empty.
    std::string text() const;
};

Headroom headroomOf(const Evaluation& evaluation);

/// Whether the result is within a few percent of the copy or the floor, and beyond doubt: measured,
/// at the task's only timed size, and with no warning about its time or its answer.
bool leavesNothingToGain(const Evaluation& evaluation);

} // namespace warpsmith
