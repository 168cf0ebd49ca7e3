#pragma once

#include "worker/plan.h"
#include "worker/runner.h"
#include "worker/sampler.h"

namespace warpsmith {

/// The buffers on which one runner is called. They never hold an answer that it has not given.
class Stand {
public:
    /// All three must outlive it.
    Stand(const Task& task, Store& store, Runner& runner)
        : task_(task), store_(store), runner_(runner) {}

    /// Writes `inputs` into the buffers, poisons the rest, and calls once.
    Outcome call(const Frame& inputs, bool moves, const CallOptions& options);

    Outcome profile(const Frame& inputs);
    Outcome sampleLines(const Frame& inputs);

    /// What the last call left.
    const Frame& results() const { return frame_; }

    /// Frees the buffers, as Runner::release.
    Outcome release();

    /// Makes the `index`th call through call(). Empty if that call is to be no sample.
    using TimedCall = std::function<std::optional<Outcome>(int index, const CallOptions&)>;

    /// Calls until there are enough samples. Hold a DeviceLock, alone.
    Measurement time(const DeviceInfo& device, const Plan& plan, const TimedCall& timedCall,
                     std::optional<double> toBeatUs = {});

    /// Times the task's own code, which needs no checking, on the same `inputs` each time.
    Measurement timeTrusted(const Frame& inputs, const DeviceInfo& device, const Plan& plan,
                            const std::stop_token& stop);

private:
    Outcome set(const Frame& inputs, bool moves);

    const Task& task_;
    Store& store_;
    Runner& runner_;
    Frame frame_;
};

} // namespace warpsmith
