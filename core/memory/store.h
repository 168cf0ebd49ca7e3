#pragma once

#include "memory/entry.h"
#include "memory/terms.h"

#include <functional>
#include <memory>
#include <optional>

namespace SQLite {
class Database;
}

namespace warpsmith::memory {

inline constexpr int memoryFormat = 1;

/// A lesson or a passage, as the file holds it.
struct Record {
    Entry entry;
    std::string terms;  ///< From termList.
    std::string source; ///< The identity of a lesson's study, or a passage's folder.
};

struct Match {
    Record record;
    double score = 0;
};

/// The tables of the memory file, for one thread at a time. `kind` is ItemKind::Lesson or
/// ItemKind::Document. Every method belongs inside `read` or `write`.
class Store {
public:
    explicit Store(const std::filesystem::path& path);
    ~Store();

    const std::filesystem::path& path() const { return path_; }

    /// Runs `work` on one snapshot of the file; or not at all, if nothing has been written yet.
    void read(const std::function<void()>& work);
    /// Runs `work` as one transaction, making the file if need be.
    void write(const std::function<void()>& work);

    /// The best matches, best first. The work is bounded, however many entries there are.
    std::vector<Match> search(ItemKind kind, const Query& query, std::size_t most);
    std::vector<Record> newest(ItemKind kind, std::size_t most);
    std::optional<Record> find(const std::string& key);
    std::int64_t count(ItemKind kind);

    /// Does nothing if the user deleted its key, or if it is there already, unless as an estimate
    /// that `record` replaces by a measurement.
    void add(const Record& record);
    void erase(const std::string& key);
    /// Erases the unpinned lessons of least value until at most `capacity` lessons are left.
    void trimLessons(std::int64_t capacity);

    Standing standing(const std::string& key);
    void setStanding(const std::string& key, const Standing& standing);
    std::vector<std::string> pinnedKeys();

    /// True the first time that the file is asked about `event`.
    bool claim(const std::string& event);

    std::vector<Folder> folders();
    void addFolder(const Folder& folder);
    void eraseFolder(const std::filesystem::path& path); ///< With its passages.

private:
    void guarded(bool create, const std::function<void()>& work);
    bool hasTables();
    std::vector<std::int64_t> postings(ItemKind kind, const std::string& expression);

    std::filesystem::path path_;
    std::unique_ptr<SQLite::Database> database_;
    bool vetted_ = false;  ///< Its journal and its schema have been found to be ours.
    bool checked_ = false; ///< The whole file has been found sound.
};

} // namespace warpsmith::memory
