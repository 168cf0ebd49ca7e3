#pragma once

#include <span>

namespace warpsmith {

/// What a process in a sandbox takes on, for good, before it runs anything of a candidate's: a
/// session of its own, the kernel's share of the limits, and a filter on system calls.
void restrainThisProcess();

/// Moves this process, which must have one thread, into a running sandbox's namespaces, and gives
/// up the powers that this takes. The first descriptor is of the user namespace and the second of
/// the mounts. Only its later children are among the sandbox's processes.
void enterSandbox(std::span<const int> namespaces);

/// Whether we are root and the driver gives counters only to administrators. A sandbox then keeps
/// CAP_PERFMON, which counts only outside a user namespace.
bool countersNeedPower();

} // namespace warpsmith
