#include "gpu/head_start.h"

#include "support/installation.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace warpsmith::gpu {
namespace {

constexpr const char* kernel = "warpsmith_wait";

constexpr const char* source = R"(
.version 6.0
.target sm_70
.address_size 64
.visible .entry warpsmith_wait(.param .u64 nanoseconds) {
    .reg .b64 %now, %end;
    .reg .pred %early;
    ld.param.u64 %end, [nanoseconds];
    mov.u64 %now, %globaltimer;
    add.u64 %end, %end, %now;
again:
    mov.u64 %now, %globaltimer;
    setp.lt.u64 %early, %now, %end;
    @%early bra again;
    ret;
})";

std::uint64_t wantedMicroseconds() {
    constexpr std::uint64_t most = 1000;
    std::uint64_t microseconds = 500;
    const std::string text = environmentValue("WARPSMITH_HEAD_START_US");
    std::from_chars(text.data(), text.data() + text.size(), microseconds);
    return std::min(microseconds, most);
}

} // namespace

HeadStart::HeadStart() : module_(source), nanoseconds_(1000 * wantedMicroseconds()) {}

double HeadStart::give() {
    given_ = nanoseconds_ > 0;
    if (given_) {
        module_.launch(kernel, 1, 1, {&nanoseconds_});
    }
    return static_cast<double>(nanoseconds_) / 1e3;
}

void HeadStart::removeFrom(Trace& trace) {
    // Were a candidate to use the name too, both kernels would count as its own.
    if (!std::exchange(given_, false) ||
        std::ranges::count(trace.spans, kernel, &Span::name) != 1) {
        return;
    }
    const auto ours = std::ranges::find(trace.spans, kernel, &Span::name);
    const std::uint64_t released = ours->end;
    trace.spans.erase(ours);
    std::erase_if(trace.kernels,
                  [](const TracedKernel& one) { return one.launch.symbol == kernel; });
    trace.start = trace.spans.empty() ? UINT64_MAX : trace.spans.front().start;
    trace.end = trace.spans.empty() ? 0 : std::ranges::max(trace.spans, {}, &Span::end).end;
    // A stream that does not wait for the default one would be pulled apart from those that do.
    constexpr std::uint64_t slackNanoseconds = 5000;
    if (!trace.spans.empty() && trace.start + slackNanoseconds < released) {
        nanoseconds_ = 0;
    }
}

} // namespace warpsmith::gpu
