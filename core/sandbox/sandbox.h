#pragma once

#include "support/process.h"

/// Runs programs in bubblewrap. docs/confinement.md says what that protects.
namespace warpsmith {

/// Why nothing can be confined on this machine, and the cure; or empty. The first call finds out.
std::string sandboxProblem();

/// Does without the sandbox from now on, because the device does not work in it.
void giveUpSandbox(const std::string& problem);

struct SandboxOptions {
    bool withGpu = false;
    /// Where the program finds its folder. Empty for where that really is.
    std::filesystem::path folderAt;
};

/// `options` for the same program in a sandbox; unchanged if there is a sandboxProblem().
///
/// It sees the system, the host's compiler, its own file, our resources and `options.reads`, and
/// can write only `options.folder` (which may be empty), `options.writes` and a /tmp of its own.
/// All that it starts has ended once Process::wait or kill returns a status, or we have died. Any
/// thread may start it. Change nothing in the result.
ProcessOptions confined(ProcessOptions options, const SandboxOptions& sandbox = {});

/// What `confined` leaves of an environment.
Environment confinedEnvironment(Environment environment);

/// For `reads`: the folders of what is installed under `prefix`, such as a toolkit or a Python, and
/// none of what else a user may keep there.
std::vector<std::filesystem::path> installationAt(const std::filesystem::path& prefix);

/// Removes all but plain files and folders, and lets us read those. Call it before touching a
/// folder that a sandbox could write, where a link could lead us to a file that it was not shown.
void removeLinks(const std::filesystem::path& folder);

} // namespace warpsmith
