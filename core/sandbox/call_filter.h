#pragma once

namespace warpsmith {

/// Refuses this process and its children the system calls that reach past namespaces.
void filterSystemCalls();

} // namespace warpsmith
