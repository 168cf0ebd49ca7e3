#pragma once

#include "gpu/driver.h"
#include "gpu/tracer.h"

namespace warpsmith::gpu {

/// Keeps the GPU waiting for a moment as a timed call begins, so that its first launches queue up.
/// The host's caches have gone cold since the last call, and the gaps that this leaves between
/// those launches would be the harness's doing, not the program's.
class HeadStart {
public:
    HeadStart();

    /// Just before the call. Returns the microseconds that it gave.
    double give();

    /// Takes our own kernel out of the call's trace.
    void removeFrom(Trace& trace);

private:
    Module module_;
    std::uint64_t nanoseconds_;
    bool given_ = false;
};

} // namespace warpsmith::gpu
