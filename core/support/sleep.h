#pragma once

#include "support/error.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace warpsmith {

/// Throws Cancelled as soon as it is asked to stop.
inline void sleepFor(double seconds, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(seconds),
                                           [] { return false; });
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace warpsmith
