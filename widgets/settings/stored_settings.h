#pragma once

#include "study/events.h"

#include <filesystem>
#include <set>

namespace warpsmith::ui {

/// The user's models and devices, from one launch to the next. It never holds a key.
struct StoredSettings {
    std::vector<RunSettings::Agent> models;
    int defaultModel = -1; ///< Among `models`, for new studies; or -1 for the built-in one.
    std::set<std::string> keyOrigins;         ///< The services that have a key in the keychain.
    std::vector<std::string> devices{"auto"}; ///< Never empty.
    std::string python;

    /// Why the file could not be read, and the cure. It is then never written.
    std::string problem;

    /// Never throws: with no folder or no file, or with a problem, these are the defaults.
    static StoredSettings read(const std::filesystem::path& folder);

    /// Replaces the file in one step. With no folder it does nothing. Throws an Error.
    void write(const std::filesystem::path& folder) const;

    /// Those of `models` that a run could ask.
    std::vector<RunSettings::Agent> usableModels() const;
    std::optional<RunSettings::Agent> modelForNewStudies() const;
};

} // namespace warpsmith::ui
