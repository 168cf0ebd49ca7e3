#include "memory/store.h"

#include "study/sqlite_file.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <unordered_map>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <sqlite3.h>

namespace warpsmith::memory {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t applicationId = 0x57534D45; // "WSME"
constexpr int busyMilliseconds = 15'000;
constexpr int stillBusyMilliseconds = 200; ///< A lock that is never freed must not hold up a study.

// What bounds a search: its terms, the entries read for each, and those then scored in full.
constexpr std::size_t mostTerms = 36;
constexpr std::size_t mostPostings = 400;
constexpr std::size_t mostScored = 100;

constexpr const char* otherFile = "or name another file with --memory-file or WARPSMITH_MEMORY";

constexpr const char* sharedSchema = R"(
    CREATE TABLE standing (key TEXT PRIMARY KEY, uses INTEGER NOT NULL, credit REAL NOT NULL,
                           pinned INTEGER NOT NULL, deleted INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX standing_pinned ON standing (key) WHERE pinned;
    CREATE TABLE counted (event TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE folders (path TEXT PRIMARY KEY, files INTEGER NOT NULL,
                          passages INTEGER NOT NULL, skipped INTEGER NOT NULL);
)";

/// Lessons and documents each have these, so that many of one cannot hide the other.
constexpr const char* entrySchema = R"(
    CREATE TABLE {0} (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
                      origin TEXT NOT NULL, language TEXT NOT NULL, estimated INTEGER NOT NULL,
                      worth REAL NOT NULL, terms TEXT NOT NULL, title TEXT NOT NULL,
                      text TEXT NOT NULL);
    CREATE VIRTUAL TABLE {0}_index USING fts5(terms, content = {0}, content_rowid = id,
                                              tokenize = ascii, detail = none);
    CREATE TRIGGER {0}_added AFTER INSERT ON {0} BEGIN
        INSERT INTO {0}_index (rowid, terms) VALUES (new.id, new.terms);
    END;
    CREATE TRIGGER {0}_erased AFTER DELETE ON {0} BEGIN
        INSERT INTO {0}_index ({0}_index, rowid, terms) VALUES ('delete', old.id, old.terms);
    END;
)";

std::string wholeSchema() {
    return sharedSchema + fmt::format(entrySchema, "lessons") +
           fmt::format(entrySchema, "documents");
}

std::string_view tableOf(ItemKind kind) {
    return kind == ItemKind::Lesson ? "lessons" : "documents";
}

ItemKind kindOf(const std::string& key) {
    return key.starts_with("lesson:") ? ItemKind::Lesson : ItemKind::Document;
}

template <typename... Values>
int execute(SQLite::Database& database, const std::string& sql, const Values&... values) {
    SQLite::Statement statement(database, sql);
    SQLite::bind(statement, values...);
    return statement.exec();
}

std::string selectRecords(ItemKind kind, std::string_view rest) {
    return fmt::format("SELECT uses, credit, pinned, deleted, key, title, text, origin, language, "
                       "estimated, worth, terms, source FROM {} LEFT JOIN standing USING (key) {}",
                       tableOf(kind), rest);
}

Standing readStanding(const SQLite::Statement& row) {
    return {row.getColumn(0).getInt(), row.getColumn(1).getDouble(), row.getColumn(2).getInt() != 0,
            row.getColumn(3).getInt() != 0};
}

Record readRecord(const SQLite::Statement& row, ItemKind kind) {
    const auto text = [&](int column) { return row.getColumn(column).getString(); };
    return {.entry = {.key = text(4),
                      .kind = kind,
                      .title = text(5),
                      .text = text(6),
                      .origin = text(7),
                      .language = text(8),
                      .estimated = row.getColumn(9).getInt() != 0,
                      .worth = row.getColumn(10).getDouble(),
                      .standing = readStanding(row)},
            .terms = text(11),
            .source = text(12)};
}

void checkFormat(const fs::path& path, std::uint32_t format) {
    if (format > memoryFormat) {
        fail("{} has memory format {}, and this Warpsmith reads up to format {}; it was left as it "
             "is, so use a newer Warpsmith, {}",
             path.string(), format, memoryFormat, otherFile);
    }
}

[[noreturn]] void explain(const fs::path& path, int code, std::string_view cause) {
    switch (code) {
    case SQLITE_BUSY:
        fail("the memory {} is locked by another program; close that, {}", path.string(),
             otherFile);
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_FULL:
    case SQLITE_IOERR:
        fail("cannot use the memory {}: {}; check the permissions and the free space, {}",
             path.string(), cause, otherFile);
    default:
        fail("the memory {} is damaged ({}); it was left as it is, so move it away to start "
             "afresh, {}",
             path.string(), shorten(oneLine(validUtf8(cause)), 200), otherFile);
    }
}

/// The keys of the `most` greatest values, greatest first. A tie goes to the greater key.
template <typename Map>
auto greatest(const Map& values, std::size_t most) {
    std::vector<std::pair<double, typename Map::key_type>> pairs;
    pairs.reserve(values.size());
    for (const auto& [key, value] : values) {
        pairs.emplace_back(value, key);
    }
    std::vector<typename Map::key_type> keys(std::min(most, pairs.size()));
    std::ranges::partial_sort(pairs, pairs.begin() + std::ssize(keys), std::greater());
    for (std::size_t at = 0; at < keys.size(); ++at) {
        keys[at] = pairs[at].second;
    }
    return keys;
}

} // namespace

Store::Store(const fs::path& path) : path_(fs::absolute(path)) {}

Store::~Store() = default;

void Store::guarded(bool create, const std::function<void()>& work) {
    try {
        int moved = 0;
        if (database_) {
            sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
        }
        if (!database_ || moved != 0) {
            database_.reset();
            vetted_ = checked_ = false;
            std::error_code ignored; // Opening the file gives the better message.
            if (!create && !fs::exists(path_, ignored)) {
                return;
            }
            fs::create_directories(path_.parent_path(), ignored);
            database_ =
                openSqlite(path_, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busyMilliseconds);
        }
        const FileStamp stamp = readStamp(*database_);
        if (!stamp.empty && stamp.application != applicationId) {
            fail("{} is not a Warpsmith memory, or is damaged; it was left as it is, so move it "
                 "away to start afresh, {}",
                 path_.string(), otherFile);
        }
        checkFormat(path_, stamp.format);
        if (!vetted_ && !stamp.empty) {
            refuseStrayJournals(*database_);
            if (const std::string foreign = foreignSchemaEntry(*database_, wholeSchema());
                !foreign.empty()) {
                explain(path_, SQLITE_CORRUPT, foreign + " is not one that Warpsmith makes");
            }
            vetted_ = true;
        }
        work();
        database_->setBusyTimeout(busyMilliseconds);
    } catch (const SQLite::Exception& error) {
        if (database_ && error.getErrorCode() == SQLITE_BUSY) {
            database_->setBusyTimeout(stillBusyMilliseconds);
        }
        if (database_ &&
            (error.getErrorCode() == SQLITE_FULL || error.getErrorCode() == SQLITE_IOERR)) {
            fail("cannot use the memory {}: {}, {}", path_.string(),
                 explainFailedWrite(*database_, error), otherFile);
        }
        explain(path_, error.getErrorCode(), error.what());
    }
}

bool Store::hasTables() {
    const std::uint32_t format = database_->execAndGet("PRAGMA user_version").getUInt();
    checkFormat(path_, format);
    return format != 0;
}

void Store::read(const std::function<void()>& work) {
    guarded(false, [&] {
        const SQLite::Transaction snapshot(*database_);
        if (hasTables()) {
            work();
        }
    });
}

void Store::write(const std::function<void()>& work) {
    guarded(true, [&] {
        if (!checked_) {
            const std::string check = database_->execAndGet("PRAGMA quick_check(1)").getString();
            if (check != "ok") {
                explain(path_, SQLITE_CORRUPT, check);
            }
            checked_ = true;
            database_->exec("PRAGMA journal_mode = DELETE"); // Another program may have changed it.
            // Others can then go on reading while a large folder is added.
            database_->exec("PRAGMA cache_spill = OFF");
        }
        SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
        if (!hasTables()) {
            database_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                        applicationId, memoryFormat, wholeSchema()));
        }
        work();
        transaction.commit();
    });
}

std::vector<std::int64_t> Store::postings(ItemKind kind, const std::string& expression) {
    SQLite::Statement rows(*database_,
                           fmt::format("SELECT rowid FROM {0}_index WHERE {0}_index MATCH ? "
                                       "ORDER BY rowid DESC LIMIT {1}",
                                       tableOf(kind), mostPostings));
    rows.bind(1, expression);
    std::vector<std::int64_t> ids;
    while (rows.executeStep()) {
        ids.push_back(rows.getColumn(0).getInt64());
    }
    return ids;
}

// FTS5's own ranking scores every entry that has any of the terms, which for code is most of them.
// So each term nominates its newest holders, the common terms nominate those that hold several of
// them at once, and only the most nominated entries are scored.
std::vector<Match> Store::search(ItemKind kind, const Query& query, std::size_t most) {
    const auto idAt = [&](std::string_view end) {
        return database_->execAndGet(fmt::format("SELECT {}(id) FROM {}", end, tableOf(kind)))
            .getDouble();
    };
    const double lastId = idAt("max");
    const double total = lastId - idAt("min") + 1; // Near enough, and counting reads every entry.
    Query weighed;
    std::map<std::string, double> common;
    std::unordered_map<std::int64_t, double> votes;
    for (const std::string& term : greatest(query.weights, mostTerms)) {
        const std::vector<std::int64_t> ids = postings(kind, '"' + term + '"');
        auto holders = static_cast<double>(ids.size());
        if (ids.size() == mostPostings) {
            holders *= total / (lastId - static_cast<double>(ids.back()) + 1);
        }
        const double weight = query.weights.at(term) * rarity(holders, total);
        weighed.add(term, weight);
        if (ids.size() == mostPostings) {
            common['"' + term + '"'] = weight;
        }
        for (const std::int64_t id : ids) {
            votes[id] += weight;
        }
    }
    std::vector<std::string> together;
    double sum = 0;
    for (const std::string& term : greatest(common, 4)) {
        together.push_back(term);
        sum += common[term];
        if (together.size() > 1) {
            for (const std::int64_t id : postings(kind, join(together, " AND "))) {
                votes[id] += sum;
            }
        }
    }

    std::vector<Match> matches;
    SQLite::Statement row(*database_, selectRecords(kind, "WHERE id = ?"));
    for (const std::int64_t id : greatest(votes, std::max(most, mostScored))) {
        row.reset();
        row.bind(1, id);
        if (row.executeStep()) {
            Record record = readRecord(row, kind);
            const double score = matchScore(weighed, record.terms);
            matches.push_back({std::move(record), score});
        }
    }
    std::ranges::sort(matches, {}, [](const Match& match) {
        return std::pair(-match.score, std::string_view(match.record.entry.key));
    });
    matches.resize(std::min(most, matches.size()));
    return matches;
}

std::vector<Record> Store::newest(ItemKind kind, std::size_t most) {
    SQLite::Statement rows(*database_, selectRecords(kind, "ORDER BY id DESC"));
    std::vector<Record> records;
    while (records.size() < most && rows.executeStep()) {
        records.push_back(readRecord(rows, kind));
    }
    return records;
}

std::optional<Record> Store::find(const std::string& key) {
    SQLite::Statement row(*database_, selectRecords(kindOf(key), "WHERE key = ?"));
    row.bind(1, key);
    return row.executeStep() ? std::optional(readRecord(row, kindOf(key))) : std::nullopt;
}

std::int64_t Store::count(ItemKind kind) {
    return database_->execAndGet(fmt::format("SELECT count(*) FROM {}", tableOf(kind))).getInt64();
}

void Store::add(const Record& record) {
    const Entry& entry = record.entry;
    if (standing(entry.key).deleted) {
        return;
    }
    if (entry.kind == ItemKind::Lesson && !entry.estimated) {
        execute(*database_, "DELETE FROM lessons WHERE key = ? AND estimated", entry.key);
    }
    execute(*database_,
            fmt::format("INSERT OR IGNORE INTO {} VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        tableOf(entry.kind)),
            entry.key, record.source, entry.origin, entry.language,
            static_cast<int>(entry.estimated), entry.worth, record.terms, entry.title, entry.text);
}

void Store::erase(const std::string& key) {
    execute(*database_, fmt::format("DELETE FROM {} WHERE key = ?", tableOf(kindOf(key))), key);
    execute(*database_, "DELETE FROM standing WHERE key = ?", key);
}

void Store::trimLessons(std::int64_t capacity) {
    const std::int64_t excess = count(ItemKind::Lesson) - capacity;
    if (excess <= 0) {
        return;
    }
    SQLite::Statement rows(*database_, "SELECT key FROM lessons LEFT JOIN standing USING (key) "
                                       "WHERE pinned IS NOT 1 "
                                       "ORDER BY worth + coalesce(credit, 0), id LIMIT ?");
    rows.bind(1, excess);
    std::vector<std::string> keys;
    while (rows.executeStep()) {
        keys.push_back(rows.getColumn(0).getString());
    }
    for (const std::string& key : keys) {
        erase(key);
    }
}

Standing Store::standing(const std::string& key) {
    SQLite::Statement row(*database_,
                          "SELECT uses, credit, pinned, deleted FROM standing WHERE key = ?");
    row.bind(1, key);
    return row.executeStep() ? readStanding(row) : Standing{};
}

void Store::setStanding(const std::string& key, const Standing& standing) {
    execute(*database_, "REPLACE INTO standing VALUES (?, ?, ?, ?, ?)", key, standing.uses,
            standing.credit, static_cast<int>(standing.pinned), static_cast<int>(standing.deleted));
}

std::vector<std::string> Store::pinnedKeys() {
    SQLite::Statement rows(*database_, "SELECT key FROM standing WHERE pinned ORDER BY key");
    std::vector<std::string> keys;
    while (rows.executeStep()) {
        keys.push_back(rows.getColumn(0).getString());
    }
    return keys;
}

bool Store::claim(const std::string& event) {
    return execute(*database_, "INSERT OR IGNORE INTO counted VALUES (?)", event) > 0;
}

std::vector<Folder> Store::folders() {
    SQLite::Statement rows(*database_,
                           "SELECT path, files, passages, skipped FROM folders ORDER BY path");
    std::vector<Folder> folders;
    while (rows.executeStep()) {
        folders.push_back({rows.getColumn(0).getString(), rows.getColumn(1).getInt64(),
                           rows.getColumn(2).getInt64(), rows.getColumn(3).getInt64()});
    }
    return folders;
}

void Store::addFolder(const Folder& folder) {
    execute(*database_, "INSERT INTO folders VALUES (?, ?, ?, ?)", folder.path.string(),
            folder.files, folder.passages, folder.skipped);
}

void Store::eraseFolder(const fs::path& path) {
    execute(*database_, "DELETE FROM documents WHERE source = ?", path.string());
    execute(*database_, "DELETE FROM folders WHERE path = ?", path.string());
}

} // namespace warpsmith::memory
