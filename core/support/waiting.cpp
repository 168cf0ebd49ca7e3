#include "support/waiting.h"

#include "support/error.h"

#include <algorithm>
#include <cerrno>

#include <poll.h>

namespace warpsmith {

Deadline Deadline::after(double seconds, std::stop_token stop) {
    constexpr double year = 365 * 24 * 3600; // Keeps the sum inside the clock's range.
    const std::chrono::duration<double> wait(std::clamp(seconds, -year, year));
    return {Clock::now() + std::chrono::duration_cast<Clock::duration>(wait), std::move(stop)};
}

bool Deadline::passed() const {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
    return Clock::now() >= time;
}

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

bool waitFor(int descriptor, short events, const Deadline& deadline) {
    constexpr int sliceMilliseconds = 25; // How late a stop or a deadline can be noticed.
    while (!deadline.passed()) {
        pollfd request{descriptor, events, 0};
        const int ready = ::poll(&request, 1, sliceMilliseconds);
        if (ready > 0) {
            return true;
        }
        if (ready < 0 && errno != EINTR) {
            failWithErrno("poll failed");
        }
    }
    return false;
}

} // namespace warpsmith
