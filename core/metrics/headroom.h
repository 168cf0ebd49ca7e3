#pragma once

#include "metrics/evaluation.h"

namespace warpsmith {

/// How near a result is to what the device allows, at the profiled size.
struct Headroom {
    /// The floor's time over the candidate's: 1 is the limit.
    std::optional<double> ofFloor;
    /// Likewise for the GPU's own copy, which a kernel can beat by a little.
    std::optional<double> ofCopy;
    /// How busy its kernels kept the busier arithmetic pipe, where a GPU counted that. This is the
    /// candidate's own arithmetic, and no floor: another algorithm may need less.
    std::optional<double> ofArithmetic;
    bool onTensorCores = false; ///< Otherwise that pipe is the FMA pipe.
    bool estimated = false;

    std::optional<double> ofBandwidth() const { return ofCopy ? ofCopy : ofFloor; }
    bool arithmeticIsNearer() const { return ofBandwidth() && ofArithmetic > ofBandwidth(); }

    /// "92% of the copy bandwidth"; failing that, "85% of the peak bandwidth"; or empty.
    std::string text() const;
    std::string arithmeticText() const; ///< "45% of the FMA pipe"; or empty.
    /// The nearer limit, for a table: "92% of copy", "~85% of peak", "45% of FMA pipe"; or empty.
    std::string brief() const;
};

Headroom headroomOf(const Evaluation& evaluation);

/// Whether the result is within a few percent of the copy or the floor, and beyond doubt: measured,
/// at the task's only timed size, and with no warning about its time or its answer.
bool leavesNothingToGain(const Evaluation& evaluation);

} // namespace warpsmith
