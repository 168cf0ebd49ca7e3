#include "worker/audit/floor.h"

#include "support/limits.h"
#include "support/waiting.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warpsmith::audit {
namespace {

struct Traffic {
    double read = 0;
    double written = 0;
};

Traffic trafficAt(const Task& task, const Size& size) {
    Traffic traffic;
    for (const Argument& argument : task.arguments) {
        if (argument.isBuffer()) {
            const double bytes = static_cast<double>(elementCount(argument, size)) *
                                 static_cast<double>(byteSize(argument.type));
            traffic.read += argument.isInput() ? bytes : 0;
            traffic.written += argument.isOutput() ? bytes : 0;
        }
    }
    return traffic;
}

} // namespace

double floorUs(double readBytes, double writtenBytes, CacheState cache, const DeviceInfo& device) {
    // What is written may still be in L2 when the call ends. A warm L2 may also hold what is read.
    const auto beyondL2 = [&](double bytes) {
        return std::max(0.0, bytes - static_cast<double>(device.l2Bytes));
    };
    const double bytes =
        (cache == CacheState::Cold ? readBytes : beyondL2(readBytes)) + beyondL2(writtenBytes);
    return device.peakBytesPerSecond > 0 ? bytes / device.peakBytesPerSecond * 1e6 : 0;
}

double measureCopyRate(Store& store) {
    constexpr int tries = 8;
    const std::size_t bytes =
        std::min<std::size_t>(1024 * limits::mebibyte, store.freeBytes() / 16);
    const std::shared_ptr<Block> from = store.allocate(bytes);
    const std::shared_ptr<Block> to = store.allocate(bytes);
    double least = HUGE_VAL;
    for (int i = 0; i < tries; ++i) {
        const auto start = Clock::now();
        store.copy(to->data, from->data, bytes);
        least = std::min(least, secondsSince(start));
    }
    return 2 * static_cast<double>(bytes) / least;
}

void auditFloor(const Task& task, const DeviceInfo& device, double weightBytes,
                Evaluation& evaluation, double copyRate) {
    Remarks remarks;
    for (const Size& size : task.timed) {
        const auto timing = std::ranges::find(evaluation.timings, size.label(), &SizeTiming::size);
        if (timing == evaluation.timings.end() || device.peakBytesPerSecond <= 0) {
            continue;
        }
        Traffic traffic = trafficAt(task, size);
        traffic.read += weightBytes;
        const bool readsPart =
            timing->reference.medianUs < floorUs(traffic.read, traffic.written, task.cache, device);
        // So the work needs only part of its inputs, as a look-up in a table does.
        const double floor =
            floorUs(readsPart ? 0 : traffic.read, traffic.written, task.cache, device);
        if (size.values == task.profiledSize().values && floor > 0) {
            evaluation.floorUs = floor;
            if (copyRate > 0 && !readsPart && task.cache == CacheState::Cold) {
                evaluation.copyUs = (traffic.read + traffic.written) / copyRate * 1e6;
            }
        }
        remarks.checked = {"the time against the floor that memory bandwidth sets"};
        if (timing->candidate.medianUs < floor) {
            remarks.flags.push_back(fmt::format(
                "below_floor: at {} it takes {}, but reading the inputs and writing the outputs "
                "takes at least {}; either part of them is not needed, or the time is wrong",
                timing->size, formatTime(timing->candidate.medianUs), formatTime(floor)));
        }
    }
    remarks.addTo(evaluation);
}

} // namespace warpsmith::audit
