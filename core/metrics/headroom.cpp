#include "metrics/headroom.h"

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

} // namespace

std::string Headroom::text() const {
    const std::optional<double> share = ofCopy ? ofCopy : ofFloor;
    if (!share) {
        return {};
    }
    return fmt::format("{:.{}f}% of the {} bandwidth", 100 * *share, *share < 0.1 ? 1 : 0,
                       ofCopy ? "copy" : "peak");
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
    return {shareOf(evaluation.floorUs), shareOf(evaluation.copyUs)};
}

bool leavesNothingToGain(const Evaluation& evaluation) {
    const Headroom headroom = headroomOf(evaluation);
    const double share = std::max(headroom.ofCopy.value_or(0), headroom.ofFloor.value_or(0));
    return share >= nearEnough && share <= beyondCopy && headroom.ofFloor.value_or(0) <= 1 &&
           evaluation.complete && !evaluation.estimated && evaluation.timings.size() == 1 &&
           std::ranges::all_of(evaluation.flags, isHarmless);
}

} // namespace warpsmith
