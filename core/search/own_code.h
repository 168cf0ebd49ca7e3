#pragma once

#include "study/study.h"

#include <filesystem>
#include <set>

namespace warpsmith {

/// The sources for one task that the user wrote or named on this machine, and the built-in Coder's
/// rewrites of them. Only these run where there is no sandbox.
///
/// Anybody can write any author into a study, so this is kept apart from it, in ownFolder(). What
/// it cannot write there, it remembers for its own life.
class OwnCode {
public:
    explicit OwnCode(const Task& task);

    /// The user has named the task itself, and so answers for its files and its reference.
    void addTask();
    void add(const std::string& source);

    bool has(const std::string& source) const { return holds("source", source); }

    /// Whether the task, the candidate and all that it descends from are the user's own.
    bool covers(const Study& study, int candidate);

private:
    bool holds(const std::string& kind, const std::string& text) const;
    void keep(const std::string& kind, const std::string& text);

    std::string files_; ///< The task's, as one text.
    std::string reference_;
    std::filesystem::path folder_;
    std::set<std::string> unwritten_;
    std::set<int> covered_;
};

/// Notes all of a study that the user has just made: its task, its services, and the sources that
/// it starts with.
void vouchFor(const Study& study);

} // namespace warpsmith
