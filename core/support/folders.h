#pragma once

#include <filesystem>

/// The folders behind installation.h, and the user's own.
namespace warpsmith {

/// The folder above bin/: /usr, an unpacked archive, or a build folder.
const std::filesystem::path& installationPrefix();

/// What is not for the PATH: the bridge and, in the archive, other projects' libraries and bwrap.
/// programPath() looks here for what is not in bin/. A build folder has none.
std::filesystem::path privateFolder();

/// The user's memory and studies, and what `warpsmith setup` installs.
std::filesystem::path userDataFolder();

} // namespace warpsmith
