#include "testing/testing.h"

#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"

namespace warpsmith::testing {

/// Gives each test program, and the programs that it starts, a memory that is not the user's.
struct PrivateMemory {
    PrivateMemory() {
        qputenv("WARPSMITH_MEMORY", (folder.path() / "memory.db").c_str());
        qputenv("WARPSMITH_OWN_CODE", (folder.path() / "own-code").c_str());
    }

    TemporaryFolder folder;
};

extern "C" const PrivateMemory warpsmithPrivateMemory{};

std::filesystem::path dataPath(std::string_view relative) {
    // A build's resources are a link into the checkout, so tests also run from a copied tree.
    return std::filesystem::canonical(resourcePath("")).parent_path() / "tests" / "data" / relative;
}

std::string errorFrom(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

std::string missing(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) {
        return {};
    }
    return fmt::format("no \"{}\" in \"{}\"", part, text);
}

} // namespace warpsmith::testing
