#include "gpu/tracer.h"

#include "gpu/cupti.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace warpsmith::gpu {
namespace {

constexpr std::array kinds{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                           CUPTI_ACTIVITY_KIND_MEMSET};

// CUPTI's buffer callbacks take no user pointer, and may run on its own thread.
std::mutex mutex;
Trace current;

void extend(const char* kind, std::string name, const auto& record) {
    const std::uint64_t start = record.start;
    const std::uint64_t end = record.end;
    if (start == 0 || end < start) {
        current.lostRecords = true; // CUPTI had no room for this record's timestamps.
        return;
    }
    current.start = std::min(current.start, start);
    current.end = std::max(current.end, end);
    current.spans.push_back({kind, std::move(name), start, end, std::uint32_t{record.streamId}});
}

const char* directionOf(std::uint8_t copyKind) {
    if (copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD) {
        return "host to device";
    }
    return copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ? "device to host" : "device to device";
}

// Later versions of these records only add fields at the end, so CUDA 12.6's serve for all.
void add(const CUpti_Activity* record) {
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        const auto* kernel = reinterpret_cast<const CUpti_ActivityKernel9*>(record);
        const std::string symbol = kernel->name != nullptr ? kernel->name : "";
        extend("kernel", symbol, *kernel);
        current.kernels.push_back(
            {.launch = {.symbol = symbol,
                        .grid = {kernel->gridX, kernel->gridY, kernel->gridZ},
                        .block = {kernel->blockX, kernel->blockY, kernel->blockZ},
                        .registersPerThread = kernel->registersPerThread,
                        .staticSharedBytes = kernel->staticSharedMemory,
                        .dynamicSharedBytes = kernel->dynamicSharedMemory,
                        .sharedCarveoutBytes = static_cast<int>(kernel->sharedMemoryExecuted)},
             .nanoseconds = static_cast<double>(kernel->end - kernel->start),
             .order = {kernel->correlationId, std::uint64_t{kernel->start}}});
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
        const auto* copy = reinterpret_cast<const CUpti_ActivityMemcpy5*>(record);
        extend("copy", directionOf(copy->copyKind), *copy);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
        const auto* fill = reinterpret_cast<const CUpti_ActivityMemset4*>(record);
        extend("memset", "memset", *fill);
    }
}

void CUPTIAPI lendBuffer(std::uint8_t** buffer, std::size_t* size, std::size_t* maxRecords) {
    *size = std::size_t{16} * 1024; // Small, since the call being timed waits for it.
    *buffer = static_cast<std::uint8_t*>(std::calloc(*size, 1));
    *maxRecords = 0;
}

void CUPTIAPI readBuffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                         std::size_t /*size*/, std::size_t used) {
    const std::unique_ptr<void, void (*)(void*)> owner(buffer, std::free);
    const std::lock_guard lock(mutex);
    CUpti_Activity* record = nullptr;
    while (cupti().cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
        add(record);
    }
}

void enable() {
    for (const CUpti_ActivityKind kind : kinds) {
        check(cupti().cuptiActivityEnable(kind));
    }
}

void disable() {
    for (const CUpti_ActivityKind kind : kinds) {
        cupti().cuptiActivityDisable(kind);
    }
}

} // namespace

Tracer::Tracer() {
    check(cupti().cuptiActivityRegisterCallbacks(lendBuffer, readBuffer));
    enable();
}

Tracer::~Tracer() {
    disable();
}

Trace Tracer::take() {
    check(cupti().cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    std::size_t dropped = 0;
    check(cupti().cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped));
    const std::lock_guard lock(mutex);
    Trace trace = std::exchange(current, {});
    trace.lostRecords = trace.lostRecords || dropped > 0;
    std::ranges::sort(trace.kernels, {}, &TracedKernel::order);
    std::ranges::sort(trace.spans, {}, &Span::start);
    return trace;
}

std::uint64_t Tracer::now() {
    std::uint64_t time = 0;
    check(cupti().cuptiGetTimestamp(&time));
    return time;
}

} // namespace warpsmith::gpu
