#pragma once

#include "metrics/evaluation.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct CUpti_Profiler_Host_Object;

namespace warpsmith::gpu {

/// The catalogue's counters, scheduled into passes for one chip. Making one needs no GPU.
class CounterPlan {
public:
    /// `availability` is the device's own image of which counters it has; it may be empty.
    explicit CounterPlan(const std::string& chip, std::span<const std::uint8_t> availability = {});

    const std::vector<std::uint8_t>& configuration() const { return configuration_; }
    const std::vector<const char*>& chipNames() const { return chipNames_; }
    const std::vector<std::string>& missing() const { return missing_; } ///< On this chip.
    std::size_t passes() const { return passes_; }

    /// One kernel's values, under the catalogue's names.
    Metrics evaluate(std::span<const std::uint8_t> counterData, std::size_t kernel) const;

private:
    void chooseNames(bool sectors);
    void addFrom(std::size_t first);
    void schedule();

    std::unique_ptr<CUpti_Profiler_Host_Object, void (*)(CUpti_Profiler_Host_Object*)> host_;
    std::vector<const char*> names_; // These two run in step, and point into the catalogue.
    std::vector<const char*> chipNames_;
    std::vector<std::string> missing_;
    std::vector<std::uint8_t> configuration_;
    std::size_t passes_ = 0;
};

} // namespace warpsmith::gpu
