#pragma once

#include "device/store.h"
#include "metrics/device_info.h"
#include "task/task.h"
#include "worker/audit/remarks.h"

namespace warpsmith::audit {

/// The least time in which device memory, at its peak rate, could carry what L2 cannot hold of
/// the bytes that a call reads and writes.
double floorUs(double readBytes, double writtenBytes, CacheState cache, const DeviceInfo& device);

/// The bytes a second, read and written, of a large copy within `store`. Hold a DeviceLock, alone.
double measureCopyRate(Store& store);

/// Sets Evaluation::floorUs, and copyUs if `copyRate` is known, and flags each timed size that is
/// under its own floor.
void auditFloor(const Task& task, const DeviceInfo& device, double weightBytes,
                Evaluation& evaluation, double copyRate = 0);

} // namespace warpsmith::audit
