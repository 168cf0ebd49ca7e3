#include "search/own_code.h"

#include "memory/terms.h"
#include "search/own_folder.h"
#include "search/own_services.h"

#include <fmt/core.h>

namespace warpsmith {
namespace {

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
      folder_(ownFolder() / memory::digest({files_})) {}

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
    return unwritten_.contains(kind + text) || isKept(folder_, kind, text);
}

void OwnCode::keep(const std::string& kind, const std::string& text) {
    if (!keepText(folder_, kind, text)) {
        unwritten_.insert(kind + text);
    }
}

void vouchFor(const Study& study) {
    OwnCode own(study.task());
    own.addTask();
    vouchForServices(study.settings());
    for (const Candidate& candidate : study.candidates()) {
        own.add(candidate.source);
    }
}

} // namespace warpsmith
