#include "search/own_code.h"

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

fs::path ownCodeFolder() {
    const std::string chosen = environmentValue("WARPSMITH_OWN_CODE");
    return chosen.empty() ? userDataFolder() / "own-code" : fs::path(chosen);
}

/// All that can be compiled or run. Arrays of numbers are neither, and can be very large.
std::string codeOf(const Task& task) {
    std::string text;
    for (const auto& [name, bytes] : task.files) {
        const bool array = name.ends_with(".npy") && bytes.starts_with("\x93NUMPY");
        text += fmt::format("{} {} {}\n", name.size(), name, array ? 0 : bytes.size());
        text += array ? "" : bytes;
    }
    return text;
}

} // namespace

OwnCode::OwnCode(const Task& task)
    : files_(codeOf(task)), reference_(task.reference()),
      folder_(ownCodeFolder() / memory::digest({files_})) {}

void OwnCode::addTask() {
    keep("task", files_);
    add(reference_);
}

void OwnCode::add(const std::string& source) {
    keep("source", source);
}

bool OwnCode::covers(const Study& study, int candidate) {
    if (covered_.empty() && !holds("task", files_)) {
        return false;
    }
    std::set<int> line;
    for (std::vector<int> open{candidate}; !open.empty();) {
        const Candidate& at = study.candidates().at(open.back());
        open.pop_back();
        if (covered_.contains(at.id) || !line.insert(at.id).second) {
            continue;
        }
        if (!has(at.source)) {
            return false;
        }
        open.insert(open.end(), at.parents.begin(), at.parents.end());
    }
    covered_.merge(line);
    return true;
}

bool OwnCode::holds(const std::string& kind, const std::string& text) const {
    try {
        return unwritten_.contains(kind + text) ||
               readFile(folder_ / (kind + "-" + memory::digest({text})), text.size()) == text;
    } catch (const Error&) {
        return false;
    }
}

void OwnCode::keep(const std::string& kind, const std::string& text) {
    if (holds(kind, text)) {
        return;
    }
    // Other searches may be reading it, so it appears whole.
    const fs::path draft =
        folder_ / fmt::format("draft-{}-{}", getpid(),
                              std::hash<std::thread::id>()(std::this_thread::get_id()));
    try {
        if (fs::create_directories(folder_)) {
            fs::permissions(folder_, fs::perms::owner_all);
        }
        writeFile(draft, text);
        fs::rename(draft, folder_ / (kind + "-" + memory::digest({text})));
    } catch (const std::exception&) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        unwritten_.insert(kind + text);
    }
}

void vouchFor(const Study& study) {
    OwnCode own(study.task());
    own.addTask();
    for (const Candidate& candidate : study.candidates()) {
        own.add(candidate.source);
    }
}

} // namespace warpsmith
