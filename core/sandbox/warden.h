#pragma once

#include <string_view>

namespace warpsmith {

/// The worker is a sandbox's first process when its arguments are this flag, the number of its
/// connection, the folders that can be written, "--" and a command.
inline constexpr std::string_view wardenFlag = "--warden";

/// Runs the command within the limits, and sends a WardenReport of how it ended.
[[noreturn]] void serveAsWarden(int argc, char** argv);

} // namespace warpsmith
