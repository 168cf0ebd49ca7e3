#include "study/sqlite_file.h"

#include "support/error.h"
#include "support/file_descriptor.h"
#include "support/text.h"

#include <cerrno>
#include <csignal>
#include <mutex>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <sys/resource.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

// Places in a database's header, from SQLite's "Database File Format".
constexpr std::size_t headerBytes = 100;
constexpr std::size_t pageSizeAt = 16;
constexpr std::size_t commitsAt = 24;
constexpr std::size_t userVersionAt = 60;
constexpr std::size_t applicationAt = 68;

std::uint32_t numberAt(std::string_view bytes, std::size_t offset, std::size_t length = 4) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(offset, length)) {
        number = number << 8 | static_cast<unsigned char>(byte);
    }
    return number;
}

/// SQLite's own descriptor of a database. Closing one of ours would drop its locks.
class MainFile {
public:
    explicit MainFile(SQLite::Database& database) {
        sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, &file_);
        if (file_ == nullptr || file_->pMethods == nullptr) {
            fail("cannot read {}", database.getFilename());
        }
    }
    MainFile(const MainFile&) = delete;
    MainFile& operator=(const MainFile&) = delete;
    ~MainFile() {
        if (locked_) {
            file_->pMethods->xUnlock(file_, SQLITE_LOCK_NONE);
        }
    }

    /// Keeps others from committing. False if one is doing so now.
    bool holdStill() {
        locked_ = file_->pMethods->xLock(file_, SQLITE_LOCK_SHARED) == SQLITE_OK;
        return locked_;
    }

    std::uint64_t size() const {
        sqlite3_int64 bytes = 0;
        file_->pMethods->xFileSize(file_, &bytes);
        return bytes;
    }

    std::string header() const {
        std::string bytes(headerBytes, '\0');
        file_->pMethods->xRead(file_, bytes.data(), headerBytes, 0);
        return bytes;
    }

private:
    sqlite3_file* file_ = nullptr;
    bool locked_ = false;
};

/// Empty past the file's end.
std::string bytesAt(const FileDescriptor& file, std::uint64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    const ssize_t got = ::pread(file.get(), bytes.data(), count, static_cast<off_t>(offset));
    return got == std::ssize(bytes) ? bytes : "";
}

/// A journal holds pages as they were before a write. The first page counts the commits, so the
/// journal's copy of it is level with the file's, or one behind.
bool journalFits(const FileDescriptor& journal, const MainFile& file) {
    const std::string start = bytesAt(journal, 0, 28);
    if (!start.starts_with("\xD9\xD5\x05\xF9\x20\xA1\x63\xD7")) {
        return true; // SQLite takes nothing from it.
    }
    const std::uint32_t records = numberAt(start, 8);
    const std::uint64_t pagesBefore = numberAt(start, 16);
    const std::uint64_t firstRecord = numberAt(start, 20);
    const std::uint64_t pageSize = numberAt(start, 24);
    const std::string header = file.header();
    const std::uint32_t commits = numberAt(header, commitsAt);
    const std::uint32_t sizeCode = numberAt(header, pageSizeAt, 2);
    if (pageSize != (sizeCode == 1 ? 65'536 : sizeCode) || pageSize * pagesBefore > file.size()) {
        return false;
    }
    for (std::uint64_t index = 0; index < records; ++index) {
        // A record is a page's number, the page and a checksum.
        const std::string record =
            bytesAt(journal, firstRecord + index * (4 + pageSize + 4), 4 + headerBytes);
        if (record.empty()) {
            break;
        }
        if (numberAt(record, 0) == 1) {
            return commits - numberAt(record, 4 + commitsAt) <= 1;
        }
    }
    return pagesBefore > 0 || commits <= 1;
}

/// A handler, unlike SIG_IGN, is not handed on to the programs that we start.
void surviveFileSizeLimit() {
    struct sigaction action{};
    if (::sigaction(SIGXFSZ, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
        action.sa_handler = [](int) {};
        action.sa_flags = SA_RESTART;
        ::sigaction(SIGXFSZ, &action, nullptr);
    }
}

/// FTS5 makes these for itself, in words that may change from release to release.
bool servesVirtualTable(const std::string& sql, const std::string& name, std::string_view known) {
    const std::string owner = name.substr(0, name.rfind('_'));
    return contains(known, fmt::format("CREATE VIRTUAL TABLE {} USING", owner)) &&
           sql.starts_with(fmt::format("CREATE TABLE '{}'(", name));
}

/// 0 if it is not known. SQLite does not keep that of a failed write to a journal.
int errnoBehind(SQLite::Database& database, const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_CANTOPEN) {
        return sqlite3_system_errno(database.getHandle());
    }
    int cause = 0;
    if (error.getExtendedErrorCode() == SQLITE_IOERR_WRITE) {
        sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
        if (rlimit size{};
            cause == 0 && ::getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur != RLIM_INFINITY) {
            cause = EFBIG;
        }
    }
    return cause;
}

} // namespace

std::unique_ptr<SQLite::Database> openSqlite(const fs::path& path, int flags,
                                             int busyMilliseconds) {
    static std::once_flag once;
    std::call_once(once, surviveFileSizeLimit);
    // An absolute path cannot be taken for ":memory:" or a "file:" URI.
    auto database =
        std::make_unique<SQLite::Database>(fs::absolute(path).string(), flags, busyMilliseconds);
    sqlite3_db_config(database->getHandle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(database->getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    return database;
}

FileStamp readStamp(SQLite::Database& database) {
    const MainFile file(database);
    const std::string header = file.header();
    if (!header.starts_with("SQLite format 3")) {
        return {.empty = file.size() == 0};
    }
    return {.empty = false,
            .application = numberAt(header, applicationAt),
            .format = numberAt(header, userVersionAt)};
}

void refuseStrayJournals(SQLite::Database& database) {
    const std::string path = sqlite3_db_filename(database.getHandle(), "main"); // Past any links.
    std::error_code missing;
    if (fs::file_size(path + "-wal", missing) > 0 && !missing) {
        fail("{0}-wal is another program's log, and could damage {0}; both were left as they are, "
             "so close that program, or move the log away",
             path);
    }
    if (!fs::is_regular_file(path + "-journal", missing)) {
        return;
    }
    MainFile file(database);
    if (!file.holdStill()) {
        return; // The journal is that writer's.
    }
    const FileDescriptor journal(::open((path + "-journal").c_str(), O_RDONLY | O_CLOEXEC));
    if (journal && !journalFits(journal, file)) {
        fail("{0}-journal is left from another file than this {0}, and would damage it; both were "
             "left as they are, so move the journal away",
             path);
    }
}

void removeJournals(const fs::path& path) {
    for (const char* ending : {"-journal", "-wal", "-shm"}) {
        std::error_code ignored; // One that stays is refused when the file is opened.
        fs::remove(path.string() + ending, ignored);
    }
}

std::string foreignSchemaEntry(SQLite::Database& database, std::string_view statements) {
    // The last is what ANALYZE leaves.
    const std::string known = oneLine(statements) + " CREATE TABLE sqlite_stat1(tbl,idx,stat);";
    SQLite::Statement rows(database, "SELECT type, name, sql FROM sqlite_master WHERE sql NOTNULL");
    while (rows.executeStep()) {
        const std::string name = rows.getColumn(1).getString();
        const std::string sql = oneLine(rows.getColumn(2).getString());
        if (!contains(known, sql + ";") && !servesVirtualTable(sql, name, known)) {
            return fmt::format("the {} {}", rows.getColumn(0).getString(), name);
        }
    }
    return {};
}

std::string explainFailedWrite(SQLite::Database& database, const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    const int cause = errnoBehind(database, error);
    if (code == SQLITE_FULL || cause == ENOSPC) {
        return "the disk is full; make room";
    }
    if (cause == EDQUOT) {
        return "your disk quota is used up; make room";
    }
    if (cause == EFBIG) {
        return "it has reached the limit on a file's size; raise `ulimit -f`";
    }
    if (code == SQLITE_BUSY) {
        return "it is locked by another program; close that";
    }
    if (error.getExtendedErrorCode() == SQLITE_READONLY_DBMOVED) {
        return "it was moved or deleted while it was open; open it where it is now";
    }
    return fmt::format("{}; check the free space, and the permissions of it and its folder",
                       error.what());
}

} // namespace warpsmith
