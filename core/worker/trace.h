#pragma once

#include "support/waiting.h"

#include <string_view>

namespace warpsmith {

/// Appends how long it lived, and when it ended, to the file that WARPSMITH_TRACE names, if it
/// names one.
class Traced {
public:
    /// `what` must outlive it.
    explicit Traced(std::string_view what) : what_(what) {}
    Traced(const Traced&) = delete;
    Traced& operator=(const Traced&) = delete;
    ~Traced();

private:
    std::string_view what_;
    Clock::time_point start_ = Clock::now();
};

} // namespace warpsmith
