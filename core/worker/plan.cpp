#include "worker/plan.h"

#include "support/limits.h"
#include "worker/sizes.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith {
namespace {

/// The first, one in the same buffers, and one at new addresses.
constexpr int usualChecks = 3;

constexpr int callsForEachDecoy = 8;

/// A call on the emulator costs in proportion to its size, so a small one takes the further calls.
Size quickSize(const Task& task, const std::vector<Size>& sizes) {
    Size chosen = emulatedSize(task);
    const std::size_t most = bytesAt(task, chosen) / 4;
    std::size_t largest = 4 * limits::kibibyte; // Fewer values would show too little.
    for (const Size& size : sizes) {
        if (const std::size_t bytes = bytesAt(task, size); bytes > largest && bytes <= most) {
            chosen = size;
            largest = bytes;
        }
    }
    return chosen;
}

} // namespace

std::string Probe::describe() const {
    const std::string where = fmt::format("{} (seed {})", draw.size.label(), draw.seed);
    if (draw.call % callsForEachRound == 0 && draw.variation == Variation::None && !moves) {
        return where;
    }
    return fmt::format("{}, on {} {}", where,
                       draw.variation == Variation::None ? "new values"
                                                         : warpsmith::describe(draw.variation),
                       moves ? "at new addresses" : "in the same buffers");
}

Plan::Plan(const Task& task, DeviceKind device, std::uint64_t seed,
           std::optional<std::size_t> roomBytes)
    : task_(&task), seed_(seed), roomBytes_(roomBytes), sizes_(sizesToCheck(task, device)),
      thorough_(device == DeviceKind::Emulator ? std::vector{quickSize(task, sizes_)}
                                               : task.timed) {}

Plan Plan::forConfirming(int round) const {
    Plan plan = *this;
    plan.confirms_ = true;
    plan.sizes_ = thorough_;
    plan.firstCall_ = roomBytes_ ? 0 : round * callsForEachRound;
    return plan;
}

std::vector<Draw> Plan::firstDraws() const {
    std::vector<Draw> draws;
    for (const Size& size : sizes_) {
        draws.push_back(usual(size, 0));
    }
    return draws;
}

std::vector<Probe> Plan::checks(int seeds) const {
    std::vector<Probe> probes;
    for (const Size& size : sizes_) {
        probes.push_back({usual(size, 0)});
        for (int extra = 1; extra < seeds; ++extra) {
            probes.push_back({{size, seed_ + extra, firstCall_}});
        }
        if (!isThorough(size)) {
            continue;
        }
        probes.push_back({usual(size, 1)});
        probes.push_back({usual(size, 2), true});
        for (const Variation variation : variationsAt(size)) {
            probes.push_back({{size, seed_, firstCall_, variation}, !probes.back().moves});
        }
    }
    return probes;
}

bool Plan::isThorough(const Size& size) const {
    return std::ranges::count(thorough_, size.values, &Size::values) > 0;
}

std::vector<Variation> Plan::variationsAt(const Size& size) const {
    std::vector<Variation> chosen;
    if (casesThatFit(size) < usualChecks + static_cast<int>(variations.size())) {
        return chosen;
    }
    std::ranges::copy_if(variations, std::back_inserter(chosen), [&](Variation variation) {
        // What the worker draws has both signs already.
        return variation != Variation::MixedSigns || task_->kind != TaskKind::Native;
    });
    return chosen;
}

Probe Plan::timed(const Size& size, int index) const {
    const std::uint64_t secret = usual(size, 0).stream(limits::arguments + 1 + index);
    const std::vector<Variation> choices = variationsAt(size);
    const bool moves = index % 2 == 0;
    if (roomBytes_ || choices.empty() || secret % callsForEachDecoy != 0) {
        return {usual(size, usualChecks + index), moves};
    }
    return {
        {size, seed_, firstCall_ + usualChecks + index, choices[(secret >> 8) % choices.size()]},
        moves};
}

std::vector<Probe> Plan::afterTiming(const Size& size) const {
    std::vector<Probe> probes;
    for (const Variation variation : variationsAt(size)) {
        if (variation == Variation::Negated || variation == Variation::Uneven) {
            probes.push_back({{size, seed_, firstCall_ + (roomBytes_ ? 0 : 1), variation}});
        }
    }
    return probes;
}

std::optional<int> Plan::mostTimedCalls() const {
    return roomBytes_ ? std::optional(callsAhead) : std::nullopt;
}

bool Plan::repeats(const Size& size) const {
    return casesThatFit(size) - static_cast<int>(variationsAt(size).size()) <
           usualChecks + callsAhead;
}

Draw Plan::usual(const Size& size, int call) const {
    const int distinct = casesThatFit(size) - static_cast<int>(variationsAt(size).size());
    return {size, seed_, firstCall_ + call % distinct};
}

int Plan::casesThatFit(const Size& size) const {
    const std::size_t fit = roomBytes_.value_or(SIZE_MAX) / (bytesAt(*task_, size) + 1);
    return static_cast<int>(std::clamp<std::size_t>(fit, 2, callsForEachRound));
}

} // namespace warpsmith
