#include "device/device.h"

namespace warpsmith {

void Outcome::add(Outcome later) {
    const auto take = [](auto& kept, auto& other) {
        if (other != std::remove_cvref_t<decltype(other)>()) {
            kept = std::move(other);
        }
    };
    if (!fault) {
        fault = std::move(later.fault);
    }
    flags.insert(flags.end(), later.flags.begin(), later.flags.end());
    warnings.insert(warnings.end(), later.warnings.begin(), later.warnings.end());
    take(method, later.method);
    take(timing, later.timing);
    take(kernels, later.kernels);
    take(accesses, later.accesses);
    timeline.insert(timeline.end(), later.timeline.begin(), later.timeline.end());
    take(peakBytes, later.peakBytes);
    take(libraryMadeOutputs, later.libraryMadeOutputs);
    take(headStartUs, later.headStartUs);
}

} // namespace warpsmith
