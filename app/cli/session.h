#pragma once

#include "cli/commands.h"

/// What `run`, `resume` and `reply` share.
namespace warpsmith::cli {

/// The study's settings under the flags. Throws an Error if they would call a service that only the
/// study names.
RunSettings settingsToGoOn(const Study& study, const RunFlags& flags);

/// Runs the study to the end of a run, with progress on standard error, and prints the result.
/// `reply`, if given, first answers the call that waits for one.
Exit runSession(StudyFile file, const RunSettings& settings, const Invocation& call,
                const std::optional<std::string>& reply = {});

} // namespace warpsmith::cli
