#pragma once

#include <functional>
#include <string>

namespace warpsmith::benchmarks {

/// What this process, all that it has started and the GPU hold now.
struct Footprint {
    double clientMib = 0; ///< Resident, as are the next two.
    double workersMib = 0;
    double helpersMib = 0; ///< The workers' own processes.
    double gpuMib = 0;     ///< Of every program on the first GPU; 0 if there is none.
    int processes = 0;
    long files = 0; ///< Open in the client and the workers.

    static Footprint now();
    /// The most of each that is seen while `work` runs.
    static Footprint peakDuring(const std::function<void()>& work);
    std::string text() const;
};

} // namespace warpsmith::benchmarks
