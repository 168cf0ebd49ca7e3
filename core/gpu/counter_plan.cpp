#include "gpu/counter_plan.h"

#include "gpu/cupti.h"
#include "metrics/catalogue.h"

#include <algorithm>
#include <cmath>

namespace warpsmith::gpu {
namespace {

void release(CUpti_Profiler_Host_Object* host) {
    auto params = WARPSMITH_PARAMS(CUpti_Profiler_Host_Deinitialize_Params, .pHostObject = host);
    cupti().cuptiProfilerHostDeinitialize(&params);
}

} // namespace

CounterPlan::CounterPlan(const std::string& chip, std::span<const std::uint8_t> availability)
    : host_(nullptr, release) {
    auto params = WARPSMITH_PARAMS(
        CUpti_Profiler_Host_Initialize_Params, .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER,
        .pChipName = chip.c_str(),
        .pCounterAvailabilityImage = availability.empty() ? nullptr : availability.data());
    check(cupti().cuptiProfilerHostInitialize(&params));
    host_.reset(params.pHostObject);
    // The hardware counts sectors as hits and misses, whose split moves from run to run. Among the
    // other counters the two can land in different passes, and their sum is then off by several
    // percent; so sectors are added by themselves, and get a pass of their own.
    for (const bool sectors : {true, false}) {
        const std::size_t first = names_.size();
        chooseNames(sectors);
        addFrom(first);
    }
    schedule();
}

// Once CUPTI has refused to add one name it refuses all later ones, so each is asked about first.
void CounterPlan::chooseNames(bool sectors) {
    const auto exists = [this](const std::string& name) {
        auto params = WARPSMITH_PARAMS(CUpti_Profiler_Host_GetMetricProperties_Params,
                                       .pHostObject = host_.get(), .pMetricName = name.c_str());
        return cupti().cuptiProfilerHostGetMetricProperties(&params) == CUPTI_SUCCESS;
    };
    for (const MetricInfo& metric : metricCatalogue()) {
        if (!metric.counter || sectors != metric.name.starts_with("l1tex__t_sectors_")) {
            continue;
        }
        const bool known = exists(metric.name);
        const auto alias =
            known ? metric.aliases.end() : std::ranges::find_if(metric.aliases, exists);
        if (known || alias != metric.aliases.end()) {
            names_.push_back(metric.name.c_str());
            chipNames_.push_back(known ? metric.name.c_str() : alias->c_str());
        } else {
            missing_.push_back(metric.name);
        }
    }
}

// Added in one call, the metrics share passes; one by one they take several times as many.
void CounterPlan::addFrom(std::size_t first) {
    const std::span added = std::span(chipNames_).subspan(first);
    auto add =
        WARPSMITH_PARAMS(CUpti_Profiler_Host_ConfigAddMetrics_Params, .pHostObject = host_.get(),
                         .ppMetricNames = added.data(), .numMetrics = added.size());
    check(cupti().cuptiProfilerHostConfigAddMetrics(&add));
}

void CounterPlan::schedule() {
    auto size =
        WARPSMITH_PARAMS(CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = host_.get());
    check(cupti().cuptiProfilerHostGetConfigImageSize(&size));
    configuration_.resize(size.configImageSize);
    auto image = WARPSMITH_PARAMS(
        CUpti_Profiler_Host_GetConfigImage_Params, .pHostObject = host_.get(),
        .configImageSize = configuration_.size(), .pConfigImage = configuration_.data());
    check(cupti().cuptiProfilerHostGetConfigImage(&image));

    auto passes = WARPSMITH_PARAMS(CUpti_Profiler_Host_GetNumOfPasses_Params,
                                   .configImageSize = configuration_.size(),
                                   .pConfigImage = configuration_.data());
    check(cupti().cuptiProfilerHostGetNumOfPasses(&passes));
    passes_ = passes.numOfPasses;
}

Metrics CounterPlan::evaluate(std::span<const std::uint8_t> counterData, std::size_t kernel) const {
    std::vector<const char*> names = chipNames_;
    std::vector<double> values(names.size());
    auto params = WARPSMITH_PARAMS(
        CUpti_Profiler_Host_EvaluateToGpuValues_Params, .pHostObject = host_.get(),
        .pCounterDataImage = counterData.data(), .counterDataImageSize = counterData.size(),
        .rangeIndex = kernel, .ppMetricNames = names.data(), .numMetrics = names.size(),
        .pMetricValues = values.data());
    check(cupti().cuptiProfilerHostEvaluateToGpuValues(&params));
    Metrics metrics;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::isfinite(values[i])) {
            metrics.emplace(names_[i], values[i]);
        }
    }
    return metrics;
}

} // namespace warpsmith::gpu
