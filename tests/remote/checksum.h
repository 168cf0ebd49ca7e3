#pragma once

#include "task/task.h"

namespace warpsmith::testing {

/// A task whose reference needs a header, and 64 KiB of data in which every byte value occurs. Each
/// byte counts towards the answer, and the candidate knows the answer without them.
struct Checksum {
    Task task;
    std::string candidate;
};

Checksum makeChecksum();

} // namespace warpsmith::testing
