#pragma once

#include "gpu/counter_plan.h"
#include "gpu/driver.h"

#include <functional>

namespace warpsmith::gpu {

/// The name of the first visible GPU's chip, such as "GH100".
std::string chipName();

/// The plan for the GPU of `context`. Throws a CuptiError if its counters are refused.
CounterPlan planCounters(CUcontext context);

/// Reads the counters of the first `maxKernels` kernels that `call` launches, in launch order.
///
/// The whole program is run again for each pass, after `prepare`. Replaying single kernels would be
/// simpler, but each pass would then find the caches as the one before left them.
std::vector<Metrics> readCounters(CUcontext context, const CounterPlan& plan,
                                  std::size_t maxKernels, const std::function<void()>& prepare,
                                  const std::function<void()>& call);

} // namespace warpsmith::gpu
