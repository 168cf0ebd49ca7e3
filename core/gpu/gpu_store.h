#pragma once

#include "device/store.h"
#include "metrics/device_info.h"

namespace warpsmith::gpu {

/// The memory of `device`, which can be lent. Throws an Error that says why, if that cannot be had:
/// a GPU in exclusive mode has no context to spare.
std::unique_ptr<Store> openStore(const DeviceInfo& device);

} // namespace warpsmith::gpu
