#pragma once

#include "worker/session.h"

// A made-up GPU and made-up programs, so that the worker's part in timing runs where there is no
// GPU: real processes, buffers, inputs and comparisons, with times that the "source" dictates.
namespace warpsmith::testing {

/// The task is y = max(x, 0) over these many floats, with x drawn from [0, 1).
inline constexpr int clockworkElements = 2048;

/// A source is one word: see ClockworkProgram::call. With `lends` false, the GPU lends nothing.
Session clockworkSession(const std::string& reference = "honest", bool lends = true);

/// The life of the test's own program when it is started as a runner.
[[noreturn]] void serveClockwork();

} // namespace warpsmith::testing
