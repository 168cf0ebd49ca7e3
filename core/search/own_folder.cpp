#include "search/own_folder.h"

#include "memory/terms.h"
#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/installation.h"

#include <thread>

#include <unistd.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

fs::path fileFor(const fs::path& folder, const std::string& kind, const std::string& text) {
    return folder / (kind + "-" + memory::digest({text}));
}

} // namespace

fs::path ownFolder() {
    const std::string chosen = environmentValue("WARPSMITH_OWN_CODE");
    return (chosen.empty() ? userDataFolder() / "own-code" : fs::path(chosen)) / "format-1";
}

bool isKept(const fs::path& folder, const std::string& kind, const std::string& text) {
    try {
        return readFile(fileFor(folder, kind, text), text.size()) == text;
    } catch (const Error&) {
        return false;
    }
}

bool keepText(const fs::path& folder, const std::string& kind, const std::string& text) {
    if (isKept(folder, kind, text)) {
        return true;
    }
    // Other searches may be reading it, so it appears whole.
    const fs::path draft =
        folder / fmt::format("draft-{}-{}", getpid(),
                             std::hash<std::thread::id>()(std::this_thread::get_id()));
    try {
        if (fs::create_directories(folder)) {
            fs::permissions(folder, fs::perms::owner_all);
        }
        writeFile(draft, text);
        fs::rename(draft, fileFor(folder, kind, text));
        return true;
    } catch (const std::exception&) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        return false;
    }
}

} // namespace warpsmith
