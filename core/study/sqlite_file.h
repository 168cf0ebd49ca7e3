#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace SQLite {
class Database;
class Exception;
} // namespace SQLite

// What a study and the memory both do before they trust an SQLite file.
namespace warpsmith {

/// Reads nothing yet. `flags` are SQLite's. From now on a write past the limit of `ulimit -f`
/// fails like one to a full disk, where it would have killed the process.
std::unique_ptr<SQLite::Database> openSqlite(const std::filesystem::path& path, int flags,
                                             int busyMilliseconds);

/// What an SQLite file says of itself. Any other file has 0 for both numbers.
struct FileStamp {
    bool empty = true;
    std::uint32_t application = 0;
    std::uint32_t format = 0;
};

/// Looks at the first bytes with no query, since a query may change another program's database.
FileStamp readStamp(SQLite::Database& database);

/// SQLite plays any journal or write-ahead log of the right name into the file, even one that is
/// left from another. This throws an Error for such a one, and belongs before the first query.
void refuseStrayJournals(SQLite::Database& database);

/// For a file that is about to be made, to which no journal can belong.
void removeJournals(const std::filesystem::path& path);

/// The first thing in the schema that none of `statements` makes, as "the trigger t"; or empty.
/// Views, triggers and constraints are programs, so this belongs before any other query.
std::string foreignSchemaEntry(SQLite::Database& database, std::string_view statements);

/// Why a write failed and what to do about it: "the disk is full; make room".
std::string explainFailedWrite(SQLite::Database& database, const SQLite::Exception& error);

} // namespace warpsmith
