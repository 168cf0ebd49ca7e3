#include "metrics/headroom.h"

#include "metrics/names.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith {
namespace {

constexpr double nearEnough = 0.97;

/// A kernel that is so much faster than a copy does not move the bytes that were counted, or they
/// stay in the cache. The copy then says nothing about what is left.
constexpr double beyondCopy = 1.15;

/// These are about the counters or the record, and cast no doubt on the time.
constexpr std::array<std::string_view, 5> harmlessFlags{
    "duplicate:", "missing_counters:", "no_counters:", "no_lines:", "partial_profile:"};

bool isHarmless(const std::string& flag) {
    return std::ranges::any_of(harmlessFlags,
                               [&](std::string_view tag) { return flag.starts_with(tag); });
}

std::string percent(double share) {
    return fmt::format("{:.{}f}%", 100 * share, share < 0.1 ? 1 : 0);
}

/// Over all the launches, each for as long as it took.
std::optional<double> busyShare(const Evaluation& evaluation, metric::Name pipe) {
    double busy = 0;
    double whole = 0;
    for (const KernelProfile& kernel : evaluation.kernels) {
        const auto duration = findMetric(kernel.metrics, metric::duration);
        const auto share = findMetric(kernel.metrics, pipe);
        if (!duration || !share) {
            return std::nullopt;
        }
        busy += *duration * *share / 100;
        whole += *duration;
    }
    return whole > 0 ? std::optional(busy / whole) : std::nullopt;
}

} // namespace

std::string Headroom::text() const {
    const std::optional<double> share = ofBandwidth();
    return share ? fmt::format("{} of the {} bandwidth", percent(*share), ofCopy ? "copy" : "peak")
                 : "";
}

std::string Headroom::arithmeticText() const {
    return ofArithmetic ? fmt::format("{} of the {} pipe", percent(*ofArithmetic),
                                      onTensorCores ? "tensor" : "FMA")
                        : "";
}

std::string Headroom::brief() const {
    if (ofArithmetic && arithmeticIsNearer()) {
        return fmt::format("{} of {} pipe", percent(*ofArithmetic),
                           onTensorCores ? "tensor" : "FMA");
    }
    const std::optional<double> share = ofBandwidth();
    return share ? fmt::format("{}{} of {}", estimated ? "~" : "", percent(*share),
                               ofCopy ? "copy" : "peak")
                 : "";
}

Headroom headroomOf(const Evaluation& evaluation) {
    if (!evaluation.timeUs()) {
        return {};
    }
    const double time =
        std::ranges::max_element(evaluation.timings, {}, &SizeTiming::weight)->candidate.medianUs;
    const auto shareOf = [&](std::optional<double> least) {
        return least > 0.0 ? std::optional(*least / time) : std::nullopt;
    };
    const std::optional<double> fma = busyShare(evaluation, metric::fmaPipe);
    const std::optional<double> tensor = busyShare(evaluation, metric::tensorPipe);
    return {.ofFloor = shareOf(evaluation.floorUs),
            .ofCopy = shareOf(evaluation.copyUs),
            .ofArithmetic = std::max(fma, tensor),
            .onTensorCores = tensor > fma,
            .estimated = evaluation.estimated};
}

bool leavesNothingToGain(const Evaluation& evaluation) {
    const Headroom headroom = headroomOf(evaluation);
    const double share = std::max(headroom.ofCopy.value_or(0), headroom.ofFloor.value_or(0));
    return share >= nearEnough && share <= beyondCopy && headroom.ofFloor.value_or(0) <= 1 &&
           evaluation.complete && !evaluation.estimated && evaluation.timings.size() == 1 &&
           std::ranges::all_of(evaluation.flags, isHarmless);
}

} // namespace warpsmith
