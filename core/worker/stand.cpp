#include "worker/stand.h"

#include "worker/device_lock.h"

#include <thread>

namespace warpsmith {

Outcome Stand::set(const Frame& inputs, bool moves) {
    if (!canReuse(store_, frame_, inputs.size)) {
        if (Outcome released = release(); released.fault) {
            return released;
        }
    }
    frame_ = reuseFrame(store_, task_, inputs.size, frame_);
    if (moves) {
        moveBuffers(frame_);
    }
    resetFrame(store_, frame_);
    copyInputs(store_, frame_, inputs);
    return {};
}

Outcome Stand::call(const Frame& inputs, bool moves, const CallOptions& options) {
    const Outcome outcome = set(inputs, moves);
    return outcome.fault ? outcome : runner_.call(frame_, options);
}

Outcome Stand::profile(const Frame& inputs) {
    const Outcome outcome = set(inputs, false);
    return outcome.fault ? outcome : runner_.profile(frame_, task_.cache == CacheState::Cold);
}

Outcome Stand::sampleLines(const Frame& inputs) {
    const Outcome outcome = set(inputs, false);
    return outcome.fault ? outcome : runner_.sampleLines(frame_, task_.cache == CacheState::Cold);
}

Outcome Stand::release() {
    frame_ = {};
    return runner_.release();
}

Measurement Stand::time(const DeviceInfo& device, const Plan& plan, const TimedCall& timedCall,
                        std::optional<double> toBeatUs) {
    Sampler sampler(device.clockHz, plan.mostTimedCalls(), task_.kind == TaskKind::TritonTests);
    if (toBeatUs) {
        sampler.setTimeToBeat(*toBeatUs);
    }
    if (plan.confirms()) {
        sampler.takeCare();
    }
    const auto start = Clock::now();
    for (int index = 0; !sampler.done(); ++index) {
        if (sampler.suspects()) {
            // A busy machine's scheduler can delay every call alike, until its rhythm is broken.
            std::this_thread::sleep_for(std::chrono::milliseconds(1 + index % 7));
        }
        std::optional<Outcome> outcome =
            timedCall(index, {.timed = true,
                              .coldCache = task_.cache == CacheState::Cold,
                              .withTimeline = sampler.wantsTimeline()});
        if (outcome) {
            sampler.add(std::move(*outcome),
                        {runner_.lastCallUs(), store_.clockHz(), secondsSince(start)});
        }
    }
    return sampler.conclude();
}

Measurement Stand::timeTrusted(const Frame& inputs, const DeviceInfo& device, const Plan& plan,
                               const std::stop_token& stop) {
    // It may compile or tune, and only a watched call tells whose each kernel is.
    const Outcome first = call(inputs, false, {.watched = true});
    if (first.fault) {
        return {first};
    }
    const DeviceLock lock(device.uuid, DeviceLock::Mode::Alone, stop);
    Measurement measured = time(device, plan, [&](int index, const CallOptions& options) {
        return call(inputs, index % 2 == 0, options);
    });
    if (!measured.outcome.fault) {
        measured.outcome.add(release());
    }
    measured.outcome.peakBytes =
        measured.outcome.peakBytes ? measured.outcome.peakBytes : first.peakBytes;
    return measured;
}

} // namespace warpsmith
