// What disks, other programs and strangers can do to a study's file and to the memory's.

#include "memory/memory_rig.h"
#include "study/checksum.h"
#include "study/study_builder.h"
#include "study/study_file.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/text.h"
#include "task/bundle.h"
#include "task/export.h"
#include "task/loader.h"
#include "testing/file_size_limit.h"
#include "testing/testing.h"

#include <future>

#include <QProcess>
#include <SQLiteCpp/SQLiteCpp.h>

using namespace warpsmith;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

namespace {

using Contents = std::map<fs::path, std::string>;

std::string bytesOf(const fs::path& path) {
    return readFile(path, limits::taskBytes);
}

Contents contentsOf(const fs::path& folder) {
    Contents contents;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            contents[entry.path()] = bytesOf(entry.path());
        }
    }
    return contents;
}

void runSql(const fs::path& path, const std::string& sql) {
    SQLite::Database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

/// Puts beside `path` what a program leaves that is killed while it writes to `source`.
void leaveJournal(const fs::path& source, const fs::path& path, const std::string& ending) {
    SQLite::Database database(source.string(), SQLite::OPEN_READWRITE);
    database.exec(ending == "-wal" ? "PRAGMA journal_mode = WAL; CREATE TABLE t (x)"
                                   : "PRAGMA cache_size = 1; BEGIN; PRAGMA user_version = 1; "
                                     "CREATE TABLE t AS SELECT zeroblob(999999)");
    fs::copy_file(source.string() + ending, path.string() + ending);
}

/// All that the small study of these tests holds.
std::string describe(const Study& study) {
    std::string text = fmt::format("{} {} {} {}", study.task().name, study.created(),
                                   study.spending().seconds, study.candidates().at(0).source);
    for (const auto& [key, bytes] : study.task().files) {
        text += key + bytes;
    }
    for (const Hint& hint : study.hints()) {
        text += hint.text;
    }
    return text;
}

/// Adds long hints until a write fails, and returns its error.
std::string writeUntilRefused(StudyFile& file) {
    return errorFrom([&] {
        for (int count = 0; count < 1000; ++count) {
            file.append({event::Hinted{std::string(9000, 'x')}});
        }
    });
}

/// Takes all the room that is left on a small disk.
void fillDisk(const fs::path& ballast) {
    errorFrom([&] { writeFile(ballast, std::string(2 * limits::mebibyte, 'b')); });
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    return path.lexically_normal().string().starts_with((folder / "").string());
}

} // namespace

class FileFaultsTest : public QObject {
    Q_OBJECT

    std::optional<TemporaryFolder> folder_;
    fs::path path_;

    void makeStudy() {
        StudyFile::create(path_, sampleTask())
            .append({event::Hinted{"One"}, event::Hinted{"Two"}}, 2.5);
    }

    /// What a reader and a writer both say, having changed no file; or else what they did wrong.
    std::string refusal() const {
        const Contents before = contentsOf(folder_->path());
        const std::string error = errorFrom([&] { readStudy(path_); });
        if (errorFrom([&] { StudyFile::open(path_); }) != error) {
            return "(a writer says something else)";
        }
        return contentsOf(folder_->path()) == before ? error : "(a file was changed)";
    }

private slots:
    void init() {
        folder_.emplace(qgetenv("WARPSMITH_TEST_SMALL_DISK").toStdString());
        path_ = folder_->path() / "s.warp";
    }

    void theChecksumStaysAsFilesHaveIt() {
        QCOMPARE(eventChecksum(1.5, -0.0, "hinted", R"({"text":"Use tiles"})"),
                 std::int64_t{-8454933787096668671});
    }

    void aFlippedBitIsRefusedOrChangesNothing() {
        makeStudy();
        const std::string sound = bytesOf(path_);
        const std::string expected = describe(readStudy(path_));
        int refused = 0;
        for (std::size_t at = 0; at < sound.size(); ++at) {
            // Most of each page is unused, and is only sampled.
            const bool used = sound.substr(at - at % 8, 8) != std::string(8, '\0');
            if (!used && at % 997 != 0) {
                continue;
            }
            std::string bytes = sound;
            bytes[at] = static_cast<char>(bytes[at] ^ (1 << (at + at / 8) % 8));
            writeFile(path_, bytes);
            try {
                QVERIFY2(describe(readStudy(path_)) == expected, std::to_string(at).c_str());
            } catch (const Error& error) {
                VERIFY_CONTAINS(error.what(), path_.string());
                QCOMPARE(oneLine(validUtf8(error.what())), std::string(error.what()));
                ++refused;
            }
            QVERIFY(bytesOf(path_) == bytes);
        }
        QVERIFY(refused > 1000);
        QCOMPARE(contentsOf(folder_->path()).size(), 1U);
    }

    void aStudyThatIsCutShortIsRefused() {
        makeStudy();
        const std::string sound = bytesOf(path_);
        for (std::size_t kept = sound.size() - 1; kept > 0; kept = kept * 7 / 8) {
            writeFile(path_, sound.substr(0, kept));
            VERIFY_CONTAINS(refusal(), kept >= 72 ? "is damaged" : "has lost its start");
        }
    }

    void aChangedSchemaOrRowIsRefused_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("message");
        QTest::newRow("trigger")
            << "CREATE TRIGGER wipe AFTER INSERT ON events BEGIN DELETE FROM files; END"
            << "the trigger wipe is not one that Warpsmith makes";
        QTest::newRow("endless view")
            << "DROP TABLE files; CREATE VIEW files AS WITH RECURSIVE n(i) AS "
               "(SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS path, i AS content FROM n"
            << "the view files";
        QTest::newRow("computed column")
            << "ALTER TABLE events ADD COLUMN more AS (hex(zeroblob(100)))" << "the table events";
        QTest::newRow("virtual table")
            << "DROP TABLE task; CREATE VIRTUAL TABLE task USING fts5(name)" << "the table task";
        QTest::newRow("index") << "CREATE UNIQUE INDEX once ON events (time, id)"
                               << "the index once";
        QTest::newRow("no task") << "DELETE FROM task" << "it has no task";
        QTest::newRow("event") << "UPDATE events SET body = replace(body, 'Two', 'Too')"
                               << "event 3: it does not match its checksum";
        QTest::newRow("file") << "UPDATE files SET content = content || ' '" << "their checksum";
        QTest::newRow("huge id")
            << R"(UPDATE events SET kind = 'branched', body = '{"candidate": 4294967296}',
                  checksum = NULL WHERE id = 3)"
            << "\"candidate\" is out of range";
        QTest::newRow("file far above")
            << "UPDATE task SET checksum = NULL; "
               "INSERT INTO files VALUES ('../../../../../../../../../x.h', '')"
            << "more than 8 folders above";
    }

    void aChangedSchemaOrRowIsRefused() {
        QFETCH(const QString, sql);
        QFETCH(const QString, message);
        makeStudy();
        runSql(path_, sql.toStdString());
        VERIFY_CONTAINS(refusal(), message.toStdString());
    }

    void whatADatabaseBrowserDoesIsHarmless() {
        makeStudy();
        runSql(path_, "UPDATE events SET body = replace(body, 'Two', 'Too'), checksum = NULL; "
                      "ANALYZE; VACUUM; PRAGMA journal_mode = WAL");
        StudyFile file = StudyFile::open(path_);
        file.append({event::Hinted{"Three"}});
        const Study study = readStudy(path_);
        QCOMPARE(study.hints().at(1).text + study.hints().at(2).text, "TooThree");
    }

    void aStudyWithoutChecksumsGoesOn() {
        fs::copy_file(dataPath("studies/format-1.warp"), path_);
        StudyFile::open(path_).append({event::Hinted{"New"}});
        QCOMPARE(readStudy(path_).hints().at(0).text, "New");
    }

    void aJournalOfAnotherFileIsNotPlayed_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("-journal") << "s.warp-journal is left from another file";
        QTest::newRow("-wal") << "s.warp-wal is another program's log";
    }

    void aJournalOfAnotherFileIsNotPlayed() {
        QFETCH(const QString, message);
        const std::string ending = QTest::currentDataTag();
        makeStudy();
        const fs::path later = folder_->path() / "later.warp";
        fs::copy_file(path_, later);
        StudyFile::open(later).append({event::Hinted{"Three"}});
        leaveJournal(later, path_, ending); // As after restoring a copy of a killed run's study.
        VERIFY_CONTAINS(refusal(), message.toStdString());

        fs::remove(path_);
        QVERIFY(StudyFile::create(path_, sampleTask()).study().hints().empty());
        QVERIFY(!fs::exists(path_.string() + ending));
    }

    void theMemoryRefusesWhatAStudyDoes_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("-journal") << "memory.db-journal is left from another file";
        QTest::newRow("-wal") << "memory.db-wal is another program's log";
        QTest::newRow("trigger") << "the trigger wipe is not one that Warpsmith makes";
    }

    void theMemoryRefusesWhatAStudyDoes() {
        QFETCH(const QString, message);
        const std::string fault = QTest::currentDataTag();
        const fs::path file = folder_->path() / "memory.db";
        const fs::path later = folder_->path() / "later.db";
        memory::Memory(file).pin("article:scans");
        if (fault == "trigger") {
            runSql(file,
                   "CREATE TRIGGER wipe AFTER INSERT ON standing BEGIN DELETE FROM lessons; END");
        } else {
            fs::copy_file(file, later);
            memory::Memory(later).pin("article:fusion");
            leaveJournal(later, file, fault);
        }
        const Contents before = contentsOf(folder_->path());
        memory::Memory memory(file);
        VERIFY_CONTAINS(errorFrom([&] { memory.list(); }), message.toStdString());
        VERIFY_CONTAINS(errorFrom([&] { memory.pin("article:fusion"); }), message.toStdString());
        QVERIFY(contentsOf(folder_->path()) == before);
    }

    void aFullDiskLosesNothing() {
        if (qEnvironmentVariableIsEmpty("WARPSMITH_TEST_SMALL_DISK")) {
            runOnASmallDisk();
            return;
        }
        const fs::path ballast = folder_->path() / "ballast";
        memory::Memory memory(folder_->path() / "memory.db");
        memory.pin("article:scans");
        writeFile(ballast, std::string(limits::mebibyte / 2, 'b'));
        StudyFile file = StudyFile::create(path_, sampleTask());
        VERIFY_CONTAINS(writeUntilRefused(file), "the disk is full");
        const std::size_t shown = file.study().hints().size();
        QVERIFY(shown > 0);

        fillDisk(folder_->path() / "the rest");
        QCOMPARE(readStudy(path_).hints().size(), shown);
        VERIFY_CONTAINS(errorFrom([&] { file.append({event::Hinted{}}); }), "the disk is full");
        VERIFY_CONTAINS(errorFrom([&] { memory.pin("article:fusion"); }), "the disk is full");
        const fs::path other = folder_->path() / "other.warp";
        VERIFY_CONTAINS(errorFrom([&] { StudyFile::create(other, sampleTask()); }), "disk is full");
        QCOMPARE(std::distance(fs::directory_iterator(folder_->path()), {}), 4);

        fs::remove(ballast);
        file.append({event::Hinted{"There is room again"}});
        QCOMPARE(readStudy(path_).hints().at(shown).text, "There is room again");
        memory.pin("article:fusion");
        QVERIFY(memory.find("article:scans").value().standing.pinned);
    }

    void aLimitOnFileSizesLosesNothing() {
        StudyFile file = StudyFile::create(path_, sampleTask());
        std::string error;
        {
            const FileSizeLimit limit(200'000);
            error = writeUntilRefused(file);
        }
        VERIFY_CONTAINS(error, "ulimit -f");
        const std::size_t shown = file.study().hints().size();
        QCOMPARE(readStudy(path_).hints().size(), shown);
        file.append({event::Hinted{"More"}});
        QCOMPARE(readStudy(path_).hints().at(shown).text, "More");
    }

    void aSecondWriterIsRefusedUnderAnyName() {
        const StudyFile writer = StudyFile::create(path_, sampleTask());
        const fs::path link = folder_->path() / "link.warp";
        fs::create_hard_link(path_, link);
        VERIFY_CONTAINS(errorFrom([&] { StudyFile::open(link); }), "open in another Warpsmith");
    }

    void readersSeeWholeStepsWhileAWriterWorks() {
        StudyFile file = StudyFile::create(path_, sampleTask());
        constexpr std::size_t hints = 60;
        auto writing = std::async(std::launch::async, [&] {
            while (file.study().hints().size() < hints) {
                file.append({event::Hinted{std::string(9000, 'x')}, event::Hinted{"Its twin"}});
            }
        });
        for (bool done = false; !done;) {
            done = writing.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
            const std::size_t seen = readStudy(path_).hints().size();
            QVERIFY(seen % 2 == 0 && (!done || seen == hints));
        }
        writing.get();
    }

    void aWriterNoticesThatItsFileWasReplacedOrMoved() {
        StudyFile file = StudyFile::create(path_, sampleTask());
        const std::string early = bytesOf(path_);
        file.append({event::Hinted{"One"}});
        const std::string late = bytesOf(path_);
        const auto withdraw = [&] { file.append({event::HintWithdrawn{0}}); };
        writeFile(path_, early);
        VERIFY_CONTAINS(errorFrom(withdraw), "changed by another program");
        QVERIFY(bytesOf(path_) == early);

        writeFile(path_, late);
        fs::rename(path_, folder_->path() / "moved.warp");
        VERIFY_CONTAINS(errorFrom(withdraw), "moved or deleted");
    }

    void embeddedNamesStayInTheirFolder() {
        const fs::path out = folder_->path() / "out";
        TaskFiles files = sampleTask().files;
        for (const std::string& key :
             {(folder_->path() / "absolute.h").string(), std::string("../../../../../../../../a.h"),
              std::string("in/../../b.h"), std::string(R"(..\..\c.h)"),
              std::string("/../../d.h")}) {
            files[key] = "// A header";
        }
        using namespace std::string_literals;
        for (const std::string& name : {"../up"s, "/tmp/x"s, ".."s, ""s, ".profile\0"s, "-o\n"s,
                                        "a/"s, std::string(999, 'n')}) {
            fs::remove(path_);
            StudyFile::create(path_, taskFromFiles(name, files));
            const Task task = readStudy(path_).task();
            for (const auto& [key, bytes] : task.files) {
                QVERIFY(isWithin(unpackedPath(out, key), out));
            }
            QCOMPARE(freshStudyPath(out, task).parent_path(), out);
            const Export exported = exportCandidate(task, "#include \"a.h\"\n" + sampleSource("k"),
                                                    out / exportFileName(task));
            QCOMPARE(exported.files.size(), 5U);
            for (const ExportedFile& file : exported.files) {
                QVERIFY(isWithin(file.path, out));
                QVERIFY(std::isalpha(file.path.lexically_relative(out).string().at(0)) != 0);
            }
            writeExport(exported, true);
            QCOMPARE(std::distance(fs::directory_iterator(folder_->path()), {}), 2);
        }
    }

private:
    /// Runs the current test in a process whose folder is a real file system of 1 MiB.
    void runOnASmallDisk() {
        const QString disk = QString::fromStdString(folder_->path().string());
        const QString mount = R"(mount -t tmpfs -o size=1m,huge=never none "$0" || exit 77;)";
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start("unshare",
                      {"--map-root-user", "--mount", "sh", "-c",
                       mount + R"(WARPSMITH_TEST_SMALL_DISK=$0 exec "$@")", disk,
                       QCoreApplication::applicationFilePath(), QTest::currentTestFunction()});
        process.waitForFinished(-1);
        const QByteArray output = process.readAll();
        if (process.error() == QProcess::FailedToStart || process.exitCode() == 77 ||
            output.startsWith("unshare:")) {
            QSKIP("This user cannot mount a file system in a namespace of their own.");
        }
        QVERIFY2(process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0, output);
    }
};

QTEST_GUILESS_MAIN(FileFaultsTest)
#include "tst_file_faults.moc"
