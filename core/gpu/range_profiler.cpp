#include "gpu/range_profiler.h"

#include "gpu/cupti.h"
#include "support/waiting.h"

#include <thread>

namespace warpsmith::gpu {
namespace {

void initialise() {
    auto params = WARPSMITH_PARAMS(CUpti_Profiler_Initialize_Params);
    check(cupti().cuptiProfilerInitialize(&params));
}

/// Even asking which counters exist holds them for a moment, and a worker asks as it starts, before
/// it knows which GPU to take turns on.
auto whenFree(const auto& action) {
    const Deadline deadline = Deadline::after(10);
    while (true) {
        try {
            return action();
        } catch (const CountersBusy&) {
            if (deadline.passed()) {
                throw;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }
}

std::vector<std::uint8_t> readAvailability(CUcontext context) {
    auto params = WARPSMITH_PARAMS(CUpti_Profiler_GetCounterAvailability_Params, .ctx = context);
    check(cupti().cuptiProfilerGetCounterAvailability(&params));
    std::vector<std::uint8_t> availability(params.counterAvailabilityImageSize);
    params.pCounterAvailabilityImage = availability.data();
    check(cupti().cuptiProfilerGetCounterAvailability(&params));
    return availability;
}

void disable(CUpti_RangeProfiler_Object* profiler) {
    auto params =
        WARPSMITH_PARAMS(CUpti_RangeProfiler_Disable_Params, .pRangeProfilerObject = profiler);
    cupti().cuptiRangeProfilerDisable(&params);
}

using Profiler = std::unique_ptr<CUpti_RangeProfiler_Object, decltype(&disable)>;

Profiler enable(CUcontext context) {
    auto params = WARPSMITH_PARAMS(CUpti_RangeProfiler_Enable_Params, .ctx = context);
    check(cupti().cuptiRangeProfilerEnable(&params));
    return {params.pRangeProfilerObject, disable};
}

std::vector<std::uint8_t> emptyCounterData(const Profiler& profiler, const CounterPlan& plan,
                                           std::size_t maxKernels) {
    std::vector<const char*> names = plan.chipNames();
    auto size = WARPSMITH_PARAMS(
        CUpti_RangeProfiler_GetCounterDataSize_Params, .pRangeProfilerObject = profiler.get(),
        .pMetricNames = names.data(), .numMetrics = names.size(), .maxNumOfRanges = maxKernels,
        .maxNumRangeTreeNodes = static_cast<std::uint32_t>(maxKernels));
    check(cupti().cuptiRangeProfilerGetCounterDataSize(&size));
    std::vector<std::uint8_t> data(size.counterDataSize);
    auto image = WARPSMITH_PARAMS(CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
                                  .pRangeProfilerObject = profiler.get(),
                                  .counterDataSize = data.size(), .pCounterData = data.data());
    check(cupti().cuptiRangeProfilerCounterDataImageInitialize(&image));
    return data;
}

/// True when that was the last pass.
bool runPass(const Profiler& profiler, const std::function<void()>& call) {
    auto start =
        WARPSMITH_PARAMS(CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = profiler.get());
    check(cupti().cuptiRangeProfilerStart(&start));
    call();
    auto stop =
        WARPSMITH_PARAMS(CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler.get());
    check(cupti().cuptiRangeProfilerStop(&stop));
    return stop.isAllPassSubmitted != 0;
}

std::vector<Metrics> runPasses(CUcontext context, const CounterPlan& plan, std::size_t maxKernels,
                               const std::function<void()>& prepare,
                               const std::function<void()>& call) {
    std::vector<std::uint8_t> data; // The profiler writes here, so this must outlive it.
    const Profiler profiler = enable(context);
    data = emptyCounterData(profiler, plan, maxKernels);
    auto config = WARPSMITH_PARAMS(
        CUpti_RangeProfiler_SetConfig_Params, .pRangeProfilerObject = profiler.get(),
        .configSize = plan.configuration().size(), .pConfig = plan.configuration().data(),
        .counterDataImageSize = data.size(), .pCounterDataImage = data.data(),
        .range = CUPTI_AutoRange, .replayMode = CUPTI_UserReplay, .maxRangesPerPass = maxKernels,
        .numNestingLevels = 1, .minNestingLevel = 1, .passIndex = 0, .targetNestingLevel = 1);
    check(cupti().cuptiRangeProfilerSetConfig(&config));

    bool done = false;
    for (std::size_t pass = 0; !done; ++pass) {
        if (pass > plan.passes()) {
            throw CuptiError("CUPTI asked for more passes than it had planned");
        }
        prepare();
        done = runPass(profiler, call);
    }
    auto decode = WARPSMITH_PARAMS(CUpti_RangeProfiler_DecodeData_Params,
                                   .pRangeProfilerObject = profiler.get());
    check(cupti().cuptiRangeProfilerDecodeData(&decode));

    auto info =
        WARPSMITH_PARAMS(CUpti_RangeProfiler_GetCounterDataInfo_Params,
                         .pCounterDataImage = data.data(), .counterDataImageSize = data.size());
    check(cupti().cuptiRangeProfilerGetCounterDataInfo(&info));
    std::vector<Metrics> kernels;
    for (std::size_t i = 0; i < info.numTotalRanges; ++i) {
        kernels.push_back(plan.evaluate(data, i));
    }
    return kernels;
}

} // namespace

std::string chipName() {
    initialise();
    auto params = WARPSMITH_PARAMS(CUpti_Device_GetChipName_Params, .deviceIndex = 0);
    check(cupti().cuptiDeviceGetChipName(&params));
    return params.pChipName;
}

CounterPlan planCounters(CUcontext context) {
    const std::string chip = chipName();
    const auto availability = whenFree([&] { return readAvailability(context); });
    return CounterPlan(chip, availability);
}

std::vector<Metrics> readCounters(CUcontext context, const CounterPlan& plan,
                                  std::size_t maxKernels, const std::function<void()>& prepare,
                                  const std::function<void()>& call) {
    return whenFree([&] { return runPasses(context, plan, maxKernels, prepare, call); });
}

} // namespace warpsmith::gpu
