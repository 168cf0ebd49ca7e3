#pragma once

namespace warpsmith {

/// A GPU's runner that has this variable never attaches CUPTI, which slows each launch even when it
/// records nothing. Its times are the host's, from the start of a call until all streams are idle.
inline constexpr const char* untracedVariable = "WARPSMITH_UNTRACED";

} // namespace warpsmith
