#pragma once

#include <filesystem>
#include <string>

/// Where Warpsmith notes what the user answers for, since a study can claim anything. It keeps
/// whole texts, which cannot be forged as a short hash can.
namespace warpsmith {

/// In own-code/ of the user's data folder, or in $WARPSMITH_OWN_CODE. Each format has a folder of
/// its own there, so that no release reads or changes a newer one's.
std::filesystem::path ownFolder();

bool isKept(const std::filesystem::path& folder, const std::string& kind, const std::string& text);

/// False if it cannot be written.
bool keepText(const std::filesystem::path& folder, const std::string& kind,
              const std::string& text);

} // namespace warpsmith
