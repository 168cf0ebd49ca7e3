#include "study/database.h"

#include "study/checksum.h"
#include "study/event_reader.h"
#include "study/events_json.h"
#include "study/sqlite_file.h"
#include "support/error.h"
#include "support/text.h"
#include "task/loader.h"

#include <mutex>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t applicationId = 0x57415250; // "WARP"
constexpr int busyMilliseconds = 30'000;

constexpr const char* schema = R"(
    CREATE TABLE task (name TEXT NOT NULL, checksum INTEGER);
    CREATE TABLE files (path TEXT PRIMARY KEY, content BLOB NOT NULL);
    CREATE TABLE events (id INTEGER PRIMARY KEY, time REAL NOT NULL, worked_seconds REAL NOT NULL,
                         kind TEXT NOT NULL, body TEXT NOT NULL, checksum INTEGER);
)";

/// Early studies have these, and keep them.
constexpr const char* tablesWithoutChecksums = R"(
    CREATE TABLE task (name TEXT NOT NULL);
    CREATE TABLE events (id INTEGER PRIMARY KEY, time REAL NOT NULL, worked_seconds REAL NOT NULL,
                         kind TEXT NOT NULL, body TEXT NOT NULL);
)";

/// Even a reader asks for write access, to roll back what a killed writer left half done. SQLite
/// falls back to reading when the file is protected.
std::unique_ptr<SQLite::Database> connect(const fs::path& path) {
    return openSqlite(path, SQLite::OPEN_READWRITE, busyMilliseconds);
}

void checkHeader(SQLite::Database& database, const fs::path& path) {
    const FileStamp stamp = readStamp(database);
    if (stamp.application != applicationId) {
        fail("{} is not a Warpsmith study, or has lost its start; name a .warp file that "
             "`warpsmith run` made",
             path.string());
    }
    if (stamp.format > studyFormat) {
        fail("{} has study format {}, and this Warpsmith reads up to format {}; open it with a "
             "newer Warpsmith",
             path.string(), stamp.format, studyFormat);
    }
}

void insert(SQLite::Database& database, const std::vector<Event>& events) {
    const bool summed = SQLite::Statement(database, "SELECT * FROM events").getColumnCount() > 5;
    SQLite::Statement row(database, fmt::format("INSERT INTO events VALUES (NULL, ?, ?, ?, ?{})",
                                                summed ? ", ?" : ""));
    for (const Event& event : events) {
        const std::string kind(eventKind(event.body));
        const std::string body = encodeEvent(event.body);
        row.reset();
        row.bind(1, event.time);
        row.bind(2, event.workedSeconds);
        row.bind(3, kind);
        row.bind(4, body);
        if (summed) {
            row.bind(5, eventChecksum(event.time, event.workedSeconds, kind, body));
        }
        row.exec();
    }
}

std::int64_t lastEventIn(SQLite::Database& database) {
    return database.execAndGet("SELECT max(id) FROM events").getInt64();
}

std::int64_t taskChecksum(std::string_view name, const TaskFiles& files) {
    Checksum sum;
    for (const auto& [key, bytes] : files) {
        sum.add(key).add(bytes);
    }
    return sum.add(name).value();
}

/// Throws an Error that says what is wrong.
void checkTables(SQLite::Database& database, bool checkPages) {
    const std::string foreign =
        foreignSchemaEntry(database, fmt::format("{}{}", schema, tablesWithoutChecksums));
    if (!foreign.empty()) {
        fail("{} is not one that Warpsmith makes", foreign);
    }
    const std::string check =
        checkPages ? database.execAndGet("PRAGMA quick_check(1)").getString() : "ok";
    if (check != "ok") {
        throw Error(check);
    }
}

Task loadEmbeddedTask(SQLite::Database& database) {
    TaskFiles files;
    SQLite::Statement rows(database, "SELECT path, content FROM files");
    while (rows.executeStep()) {
        files[rows.getColumn(0).getString()] = rows.getColumn(1).getString();
    }
    SQLite::Statement row(database, "SELECT * FROM task");
    if (!row.executeStep()) {
        fail("it has no task");
    }
    std::string name = row.getColumn(0).getString();
    if (row.getColumnCount() > 1 && !row.isColumnNull(1) &&
        row.getColumn(1).getInt64() != taskChecksum(name, files)) {
        fail("the task's files do not match their checksum");
    }
    return taskFromFiles(std::move(name), files);
}

[[noreturn]] void failDamaged(const fs::path& path, std::string_view cause) {
    fail("{} is damaged ({}); it was left as it is, so restore it from a copy", path.string(),
         shorten(oneLine(validUtf8(cause)), 300));
}

} // namespace

/// A skimmed study keeps it open, and reads through it from any thread.
struct StudyDatabase::Connection {
    std::mutex mutex;
    std::unique_ptr<SQLite::Database> database;

    /// Null if the file no longer holds that event, which its time tells from any other.
    std::shared_ptr<const Event::Body> reread(std::int64_t id, double time) {
        try {
            std::unique_lock lock(mutex);
            if (id == lastId_) {
                return last_;
            }
            auto [kind, text] = row(id, time);
            lock.unlock(); // The interface thread may be waiting behind a long scan.
            const std::size_t length = text.size();
            text.append(EventDecoder::padding, ' ');
            auto body = std::make_shared<const Event::Body>(
                EventDecoder().decode(kind, {text.data(), length}));
            lock.lock();
            lastId_ = id;
            return last_ = std::move(body);
        } catch (const std::runtime_error&) {
            return nullptr;
        }
    }

private:
    std::pair<std::string, std::string> row(std::int64_t id, double time) const {
        SQLite::Statement query(*database,
                                "SELECT kind, body FROM events WHERE id = ? AND time = ?");
        query.bind(1, id);
        query.bind(2, time);
        if (!query.executeStep()) {
            fail("event {} is missing", id);
        }
        return {query.getColumn(0).getString(), query.getColumn(1).getString()};
    }

    // An event's deferred parts are mostly wanted together.
    std::int64_t lastId_ = 0;
    std::shared_ptr<const Event::Body> last_;
};

void StudyDatabase::initialise(const fs::path& path, const Task& task,
                               const std::vector<Event>& events) {
    const auto database = connect(path);
    try {
        database->exec("PRAGMA page_size = 16384"); // Most of a study is rows of about that size.
        database->exec("PRAGMA journal_mode = MEMORY"); // Nobody sees this file until it is whole.
        SQLite::Transaction transaction(*database);
        database->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                   applicationId, studyFormat, schema));
        SQLite::Statement name(*database, "INSERT INTO task VALUES (?, ?)");
        name.bind(1, task.name);
        name.bind(2, taskChecksum(task.name, task.files));
        name.exec();
        for (const auto& [file, content] : task.files) {
            SQLite::Statement row(*database, "INSERT INTO files VALUES (?, ?)");
            row.bind(1, file);
            row.bindNoCopy(2, content.data(), static_cast<int>(content.size()));
            row.exec();
        }
        insert(*database, events);
        transaction.commit();
    } catch (const SQLite::Exception& error) {
        throw Error(explainFailedWrite(*database, error));
    }
}

StudyDatabase::StudyDatabase(fs::path path)
    : path_(std::move(path)), connection_(std::make_shared<Connection>()) {
    std::error_code cause;
    if (!fs::is_regular_file(path_, cause)) {
        // People give the task's name, after which its study is named.
        const fs::path meant = (path_ / "").parent_path() += ".warp";
        std::error_code ignored;
        fail("cannot open the study {}: {}; name a .warp file that `warpsmith run` made{}",
             path_.string(), cause ? cause.message() : "it is not a file",
             fs::exists(meant, ignored) ? ", such as " + meant.string() : "");
    }
    try {
        connection_->database = connect(path_);
    } catch (const SQLite::Exception& error) {
        fail("cannot open the study {}: {}; check its permissions", path_.string(), error.what());
    }
    checkHeader(*connection_->database, path_);
    refuseStrayJournals(*connection_->database);
}

StudyDatabase::~StudyDatabase() = default;

Study StudyDatabase::load(Reading reading, bool toWrite) {
    std::error_code ignored;
    if (reading == Reading::Whole || fs::file_size(path_, ignored) <= wholeStudyBytes) {
        return read(false, true);
    }
    // The check reads the whole file a second time. Damage to what a reader uses shows without it.
    Study study = read(true, toWrite);
    for (const ModelCall* call : study.pendingCalls()) {
        call->wholePrompt(); // It is still to be sent, so it must not depend on the file.
    }
    return study;
}

Study StudyDatabase::read(bool skim, bool checkPages) {
    const RereadOf rereadOf = [this](std::int64_t id, double time) {
        return [from = connection_, id, time] { return from->reread(id, time); };
    };
    const std::scoped_lock lock(connection_->mutex);
    SQLite::Database& database = *connection_->database;
    try {
        const SQLite::Transaction snapshot(database);
        checkTables(database, checkPages);
        Study study(std::make_shared<const Task>(loadEmbeddedTask(database)));
        applyEvents(database, study, skim ? rereadOf : nullptr);
        lastEvent_ = lastEventIn(database);
        return study;
    } catch (const SQLite::Exception& error) {
        if (error.getErrorCode() == SQLITE_BUSY) {
            fail("{} is locked by another program; close that and try again", path_.string());
        }
        if (error.getErrorCode() == SQLITE_READONLY) {
            fail("{0} was cut off in a write and is read-only; copy it and {0}-journal to a "
                 "folder that you can write, and open it there",
                 path_.string());
        }
        if (error.getErrorCode() == SQLITE_IOERR || error.getErrorCode() == SQLITE_CANTOPEN) {
            fail("cannot read {}: {}; check the disk, or open a copy in a folder of your own",
                 path_.string(), error.what());
        }
        failDamaged(path_, error.what());
    } catch (const Error& error) {
        failDamaged(path_, error.what());
    }
}

void StudyDatabase::append(const std::vector<Event>& events) {
    const std::scoped_lock lock(connection_->mutex);
    SQLite::Database& database = *connection_->database;
    try {
        database.exec("PRAGMA journal_mode = DELETE"); // Another program may have changed it.
        SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
        // The writer's lock does not stop `cp`, and some network file systems ignore it.
        const std::int64_t last = lastEventIn(database);
        if (last != lastEvent_.value_or(last)) {
            fail("{} was changed by another program while it was open here; open it again",
                 path_.string());
        }
        // An older program could not read what is added, and must say so.
        database.exec(fmt::format("PRAGMA user_version = {}", studyFormat));
        insert(database, events);
        transaction.commit();
        lastEvent_ = last + std::ssize(events);
    } catch (const SQLite::Exception& error) {
        fail("cannot write to {}: {}, and then resume the study, which has all its earlier steps",
             path_.string(), explainFailedWrite(database, error));
    }
}

} // namespace warpsmith
