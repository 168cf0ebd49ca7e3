#include "study/study_file.h"

#include "study/database.h"
#include "study/events_json.h"
#include "study/sqlite_file.h"
#include "support/error.h"
#include "support/file_descriptor.h"
#include "support/files.h"
#include "support/waiting.h"
#include "support/writable.h"
#include "task/export.h"
#include "task/language.h"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

double now() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

/// Each event goes through its JSON first, so that `study` gets exactly what a reader will find.
std::vector<Event> stampAndApply(Study& study, const std::vector<Event::Body>& bodies,
                                 double workedSeconds) {
    std::vector<Event> events;
    for (const Event::Body& body : bodies) {
        events.push_back({.body = decodeEvent(eventKind(body), encodeEvent(body)),
                          .time = now(),
                          .workedSeconds = events.empty() ? workedSeconds : 0});
        study.apply(events.back());
    }
    return events;
}

bool taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

[[noreturn]] void failTaken(const fs::path& path) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
        fail("{} is a folder; name the study's file, such as {}", path.string(),
             (path / "study.warp").string());
    }
    fail("{} exists, and a study is never overwritten; give it to `warpsmith resume`, or choose "
         "another name",
         path.string());
}

/// Gives the finished file its name in one step, unless the name is taken.
void publish(const fs::path& draft, const fs::path& path) {
    if (!taken(path)) {
        removeJournals(path); // A run that was killed leaves one, which outlasts `rm *.warp`.
    }
    // Some file systems lack the first call, and others the second.
    if (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0 ||
        ::link(draft.c_str(), path.c_str()) == 0) {
        return;
    }
    if (errno == EEXIST) {
        failTaken(path);
    }
    failWithErrno("cannot make " + path.string());
}

/// The system drops the lock when its holder dies. It covers one byte that SQLite never locks,
/// because NFS turns a lock on the whole file into one that would stop SQLite itself.
FileDescriptor lockForWriting(const fs::path& path) {
    FileDescriptor file(::open(path.c_str(), O_RDWR | O_CLOEXEC));
    if (!file) {
        failWithErrno(fmt::format("cannot write to {} (work on a copy of it)", path.string()));
    }
    struct flock firstByte{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};
    // A child that a killed writer was just starting holds the lock until it has started.
    const Deadline patience = Deadline::after(2);
    while (::fcntl(file.get(), F_OFD_SETLK, &firstByte) != 0 &&
           (errno != EINVAL || ::flock(file.get(), LOCK_EX | LOCK_NB) != 0)) {
        if (errno != EAGAIN && errno != EACCES) {
            failWithErrno("cannot lock " + path.string());
        }
        if (patience.passed()) {
            fail("{} is open in another Warpsmith; stop that run or close that window first",
                 path.string());
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return file;
}

} // namespace

Study readStudy(const fs::path& path, Reading reading) {
    return StudyDatabase(path).load(reading, false);
}

fs::path freshStudyPath(const fs::path& folder, const Task& task) {
    const std::string stem = fileStem(task);
    fs::path path = folder / (stem + ".warp");
    for (int number = 2; taken(path); ++number) {
        path = folder / fmt::format("{}-{}.warp", stem, number);
    }
    return path;
}

struct StudyFile::State {
    explicit State(const fs::path& file)
        : path(file), database(file), lock(lockForWriting(file)),
          study(database.load(Reading::Skim, true)) {}

    fs::path path;
    StudyDatabase database;
    FileDescriptor lock;
    Study study;
};

StudyFile::StudyFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
StudyFile::StudyFile(StudyFile&&) noexcept = default;
StudyFile& StudyFile::operator=(StudyFile&&) noexcept = default;
StudyFile::~StudyFile() = default;

StudyFile StudyFile::create(const fs::path& path, Task task, std::vector<Event::Body> firstEvents) {
    if (taken(path)) {
        failTaken(path);
    }
    firstEvents.insert(
        firstEvents.begin(),
        event::CandidateAdded{{.language = std::string(languageOf(task, task.reference())),
                               .source = task.reference(),
                               .author = author::reference,
                               .summary = "The task's reference"}});
    Study study(std::make_shared<const Task>(std::move(task)));
    const std::vector<Event> events = stampAndApply(study, firstEvents, 0);

    const fs::path folder = fs::absolute(path).parent_path();
    if (const std::error_code error = makeWritableFolder(folder)) {
        fail("cannot make {}: {}; name another place with --study", path.string(), error.message());
    }
    {
        const TemporaryFolder scratch(folder);
        const fs::path draft = scratch.path() / "draft.warp";
        writeFile(draft, "");
        try {
            StudyDatabase::initialise(draft, study.task(), events);
        } catch (const std::runtime_error& error) {
            fail("cannot make {}: {}", path.string(), error.what());
        }
        publish(draft, path);
    }
    return open(path);
}

StudyFile StudyFile::open(const fs::path& path) {
    return StudyFile(std::make_unique<State>(path));
}

const fs::path& StudyFile::path() const {
    return state_->path;
}

const Study& StudyFile::study() const {
    return state_->study;
}

std::vector<Event> StudyFile::append(const std::vector<Event::Body>& events, double workedSeconds) {
    Study next = state_->study; // The study changes only once the file has.
    std::vector<Event> stamped = stampAndApply(next, events, workedSeconds);
    state_->database.append(stamped);
    state_->study = std::move(next);
    return stamped;
}

} // namespace warpsmith
