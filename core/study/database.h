#pragma once

#include "study/study_file.h"

#include <filesystem>
#include <memory>

namespace warpsmith {

inline constexpr int studyFormat = 2;

/// The tables of a `*.warp` file. Everyone else goes through study_file.h.
class StudyDatabase {
public:
    /// Fills the empty file at `path` with the tables, the task's files and the first events.
    static void initialise(const std::filesystem::path& path, const Task& task,
                           const std::vector<Event>& events);

    /// Refuses, without touching it, a file that is not a study or has a newer format.
    explicit StudyDatabase(std::filesystem::path path);
    ~StudyDatabase();

    /// Reads the task and applies every event. Throws an Error if the file is damaged.
    Study load(Reading reading, bool toWrite);

    /// All of the events, or none.
    void append(const std::vector<Event>& events);

private:
    struct Connection;

    Study read(bool skim, bool checkPages);

    std::filesystem::path path_;
    std::shared_ptr<Connection> connection_;
    std::optional<std::int64_t> lastEvent_; ///< The id of the last that was read or written.
};

} // namespace warpsmith
