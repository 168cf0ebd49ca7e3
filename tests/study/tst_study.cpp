#include "study/diff.h"
#include "study/events_json.h"
#include "study/plan.h"
#include "study/study_builder.h"
#include "study/study_file.h"
#include "support/files.h"
#include "support/limits.h"
#include "testing/testing.h"

#include <random>

#include <SQLiteCpp/SQLiteCpp.h>

using namespace warpsmith;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

namespace {

std::string bytesOf(const fs::path& path) {
    return readFile(path, limits::taskBytes);
}

void runSql(const fs::path& path, const std::string& sql) {
    SQLite::Database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

/// One event of each kind, with no field at its default.
std::vector<Event::Body> everyEvent() {
    const RunSettings::Agent agent{"openai:m", "http://localhost/v1", 1.5, 6};
    const Advice advice{
        true, "slow", {{"k", "m", 2.5}, {"k", "absent", {}}}, "tile it", {{"k", "m", true}}};
    return {
        event::RunStarted{{"forge", agent, agent, 7, 0, 1000, 2.5, 60}},
        event::DeviceChosen{{.kind = DeviceKind::Gpu, .name = "Test GPU"}},
        event::CallStarted{{0, "judge", "openai:m", 1, 0, {}, "system", "prompt", {}, 512}},
        event::CallFinished{0, {"é\n", "why", "bad", {3, 4, 0.5, 2, true}, CallOutcome::Overflow}},
        event::StepProposed{{0, StepKind::Candidate, 1, "a", 0, {}, 0, "move", advice, "s", "t"}},
        event::StepDecided{0, {Choice::Edit, "engineer", "reason", "edited"}},
        event::CandidateAdded{{1, {0}, 1, "cuda", "source", "engineer", "summary", 0}},
        event::Evaluated{1, timedEvaluation(2)},
        event::RoundSpent{2, "no reply"},
        event::Graded{1, {{"engineering", 0.5, "no tiles", "openai:m"}}, {}},
        event::Noted{{0, 0, "author", "note"}},
        event::Hinted{"hint"},
        event::HintWithdrawn{0},
        event::Branched{1},
        event::RunEnded{EndReason::Budget, "message"}};
}

} // namespace

class StudyTest : public QObject {
    Q_OBJECT

    std::optional<TemporaryFolder> folder_;
    fs::path path_;

private slots:
    void init() {
        folder_.emplace();
        path_ = folder_->path() / "étude 1.warp";
    }

    void keepsEveryEventAndTheTask() {
        StudyFile::create(path_, sampleTask()).append(everyEvent(), 1.25);
        const fs::path moved = folder_->path() / "moved.warp";
        fs::rename(path_, moved);

        const Study study = readStudy(moved);
        QVERIFY(study.task().files == sampleTask().files);
        QCOMPARE(study.candidates().at(0).source, sampleTask().reference());
        QCOMPARE(study.settings().judge.outputPrice, 6.0);
        QCOMPARE(study.settings().maxTokens.value(), 1000);
        QCOMPARE(study.calls().at(0).maxOutputTokens, 512);
        QCOMPARE(study.calls().at(0).result->reply, std::string("é\n"));
        QCOMPARE(study.calls().at(0).result->outcome, CallOutcome::Overflow);
        QCOMPARE(study.steps().at(0).advice.evidence.at(0).value.value(), 2.5);
        QVERIFY(study.steps().at(0).advice.predictions.at(0).raise);
        QCOMPARE(study.notesOn(0).at(0)->author, std::string("author"));
        QVERIFY(study.hints().at(0).text == "hint" && study.standingHints().empty());
        QCOMPARE(study.branch().candidate, 1);
        QVERIFY(!study.steps().at(0).advice.evidence.at(1).value);
        QCOMPARE(study.steps().at(0).decision->edited, std::string("edited"));
        QVERIFY(*study.resultOf(1) == timedEvaluation(2));
        QCOMPARE(study.roundsDone(), 2);
        QCOMPARE(study.spending().outputTokens, 4);
        QCOMPARE(study.spending().seconds, 1.25);
        QCOMPARE(study.ending()->reason, EndReason::Budget);
        QCOMPARE(std::distance(fs::directory_iterator(folder_->path()), {}), 1);
    }

    void namesEachKindOfEventApart() {
        QCOMPARE(everyEvent().size(), std::variant_size_v<Event::Body>);
        for (const Event::Body& body : everyEvent()) {
            const Event::Body decoded = decodeEvent(eventKind(body), encodeEvent(body));
            QCOMPARE(decoded.index(), body.index());
            QCOMPARE(encodeEvent(decoded), encodeEvent(body));
        }
    }

    void opensFormatTwoWithoutChecksums() {
        fs::copy_file(dataPath("studies/format-2-early.warp"), path_);
        const Study study = readStudy(path_);
        QCOMPARE(study.settings().strategy, "plan");
        QCOMPARE(study.steps().at(0).subtasks.at(0).target.value(), 8.0);
        QCOMPARE(study.steps().at(3).subtask.value().index, 1);
        QCOMPARE(study.steps().at(4).role, "verifier");
        QVERIFY(study.steps().at(4).verification.asPlanned == true);
        QCOMPARE(planProgress(study, 0).at(1).state, SubtaskState::Done);
        QVERIFY(std::ranges::any_of(study.calls().at(1).packing.items, [](const PromptItem& item) {
            return item.kind == ItemKind::Example && item.included;
        }));
    }

    void opensFormatOneWhole() {
        fs::copy_file(dataPath("studies/format-1.warp"), path_);
        const Study study = StudyFile::open(path_).study();
        QCOMPARE(study.candidates().size(), 4U);
        QCOMPARE(study.candidates()[0].source, study.task().reference());
        QCOMPARE(study.resultOf(1)->verdict.value(), Verdict::Wrong);
        QCOMPARE(study.candidates()[3].author, std::string(author::engineer));
        QCOMPARE(study.best()->id, 3);
        QVERIFY(!study.resultOf(3)->kernels.at(0).metrics.empty());
        QCOMPARE(study.steps().at(0).decision->reason, std::string("keep the block shape"));
        QVERIFY(study.steps().at(1).advice.evidence.at(0).value.has_value());
        QVERIFY(study.steps().at(3).advice.correction);
        QCOMPARE(study.spentRounds().at(0).round, 4);
        QCOMPARE(study.pendingCall()->round, 5);
        QCOMPARE(study.ending()->reason, EndReason::AwaitingReply);
    }

    void neverOverwrites() {
        writeFile(path_, "precious");
        VERIFY_CONTAINS(errorFrom([&] { StudyFile::create(path_, sampleTask()); }), "exists");
        QCOMPARE(bytesOf(path_), std::string("precious"));

        StudyFile::create(freshStudyPath(folder_->path(), sampleTask()), sampleTask());
        QCOMPARE(freshStudyPath(folder_->path(), sampleTask()).filename().string(),
                 std::string("double-2.warp"));
    }

    void refusesAndLeavesUntouched_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<int>("keptBytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "PRAGMA user_version = 3" << -1 << "newer Warpsmith";
        QTest::newRow("another program's")
            << "PRAGMA application_id = 0; PRAGMA journal_mode = WAL" << -1 << "not a Warpsmith";
        QTest::newRow("empty") << "" << 0 << "not a Warpsmith";
        QTest::newRow("cut short") << "" << 5000 << "damaged";
        QTest::newRow("no table") << "DROP TABLE events" << -1 << "damaged";
        QTest::newRow("no events") << "DELETE FROM events" << -1 << "damaged";
        QTest::newRow("no task") << "DELETE FROM files" << -1 << "damaged";
        QTest::newRow("a gap") << "DELETE FROM events WHERE id = 3" << -1 << "event 3 is missing";
        QTest::newRow("not JSON") << "UPDATE events SET body = '{' WHERE id = 2" << -1 << "event 2";
        QTest::newRow("wrong type")
            << R"(UPDATE events SET body = '{"round": "x"}' WHERE id = 10)" << -1 << "wrong type";
        QTest::newRow("unknown kind")
            << "UPDATE events SET kind = 'x' WHERE id = 2" << -1 << "newer";
        QTest::newRow("dangling id")
            << R"(UPDATE events SET body = '{"candidate": 9}' WHERE id = 9)" << -1
            << "no candidate 9";
    }

    void refusesAndLeavesUntouched() {
        QFETCH(QString, sql);
        QFETCH(int, keptBytes);
        QFETCH(QString, message);
        StudyFile::create(path_, sampleTask()).append(everyEvent());
        runSql(path_, sql.toStdString());
        if (keptBytes >= 0) {
            fs::resize_file(path_, keptBytes);
        }
        const std::string before = bytesOf(path_);
        VERIFY_CONTAINS(errorFrom([&] { readStudy(path_); }), message.toStdString());
        VERIFY_CONTAINS(errorFrom([&] { StudyFile::open(path_); }), message.toStdString());
        QVERIFY(bytesOf(path_) == before);
        QCOMPARE(std::distance(fs::directory_iterator(folder_->path()), {}), 1);
    }

    void makesNoFileWhenAskedToOpenOne() {
        VERIFY_CONTAINS(errorFrom([&] { StudyFile::open(path_); }), "cannot open the study");
        VERIFY_CONTAINS(errorFrom([&] { readStudy(folder_->path()); }), "not a file");
        QVERIFY(!fs::exists(path_));
    }

    void hasOneWriterAndAnyReaders() {
        {
            const StudyFile writer = StudyFile::create(path_, sampleTask());
            QCOMPARE(readStudy(path_).candidates().size(), 1U);
            VERIFY_CONTAINS(errorFrom([&] { StudyFile::open(path_); }), "another Warpsmith");
            VERIFY_CONTAINS(errorFrom([&] { StudyFile::open(path_); }), "another Warpsmith");
        }
        QCOMPARE(StudyFile::open(path_).study().candidates().size(), 1U);
    }

    void readsAReadOnlyFile() {
        StudyFile::create(path_, sampleTask());
        fs::permissions(path_, fs::perms::owner_read);
        QCOMPARE(readStudy(path_).task().name, std::string("double"));
    }

    void rollsBackAWriteThatWasCutOff() {
        StudyFile::create(path_, sampleTask());
        const fs::path copy = folder_->path() / "copy.warp";
        {
            // With a tiny cache the open transaction spills into the file, as a commit would.
            SQLite::Database database(path_.string(), SQLite::OPEN_READWRITE);
            database.exec(
                "PRAGMA cache_size = 1; BEGIN; UPDATE events SET body = zeroblob(999999)");
            fs::copy_file(path_, copy);
            fs::copy_file(path_.string() + "-journal", copy.string() + "-journal");
        }
        QVERIFY(bytesOf(copy) != bytesOf(path_));
        QCOMPARE(readStudy(copy).candidates().at(0).source, sampleTask().reference());
    }

    void commitsAllEventsOrNone() {
        StudyFile file = StudyFile::create(path_, sampleTask());
        VERIFY_CONTAINS(
            errorFrom([&] { file.append({event::RoundSpent{1, ""}, event::StepDecided{4, {}}}); }),
            "no step 4");
        QCOMPARE(file.study().roundsDone(), 0);
        QCOMPARE(readStudy(path_).roundsDone(), 0);
    }

    void replacesOnlyAnIncompleteEvaluation() {
        StudyBuilder builder;
        const int id = builder.candidate(0, Evaluation{.device = "Test GPU"});
        QVERIFY(builder.study().evaluationOf(id) != nullptr);
        QVERIFY(builder.study().resultOf(id) == nullptr);
        builder.add(event::Evaluated{id, timedEvaluation(2)});
        builder.add(event::Evaluated{id, timedEvaluation(3)});
        QCOMPARE(builder.study().candidates()[id].evaluations.size(), 2U);
        QCOMPARE(builder.study().resultOf(id)->speedup().value(), 3.0);
    }

    void picksTheBestOnEachDevice() {
        StudyBuilder builder;
        const int fast = builder.candidate(0, timedEvaluation(2));
        const int tied = builder.candidate(0, timedEvaluation(2.01));
        builder.candidate(0, failedEvaluation());
        QCOMPARE(builder.study().best()->id, fast);

        builder.add(event::DeviceChosen{{.kind = DeviceKind::Gpu, .name = "Other"}});
        QVERIFY(builder.study().best() == nullptr);
        builder.add(event::Evaluated{tied, timedEvaluation(1.2, "Other")});
        QCOMPARE(builder.study().best()->id, tied);
    }

    void writesUnifiedDiffs() {
        QCOMPARE(unifiedDiff("a\nb\nc\nd\ne\nf\n", "a\nB\nc\nd\ne\nf\ng\n", 1),
                 std::string("@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n@@ -6,1 +6,2 @@\n f\n+g\n"));
        QCOMPARE(unifiedDiff("", "a\n"), std::string("@@ -0,0 +1,1 @@\n+a\n"));
        QCOMPARE(unifiedDiff("a\n", "a\n"), std::string());
    }

    void aDiffHoldsBothTexts() {
        std::mt19937 random(1);
        const auto text = [&] {
            std::string lines;
            for (auto count = random() % 12; count > 0; --count) {
                lines += {static_cast<char>('a' + random() % 4), '\n'};
            }
            return lines;
        };
        for (int trial = 0; trial < 500; ++trial) {
            const std::string before = text();
            const std::string after = text();
            std::string oldSide;
            std::string newSide;
            for (const DiffLine& line : diffLines(before, after)) {
                oldSide += line.kind == DiffLine::Kind::Added ? "" : line.text + "\n";
                newSide += line.kind == DiffLine::Kind::Removed ? "" : line.text + "\n";
                QVERIFY(line.oldLine == 0 || 2 * line.oldLine == std::ssize(oldSide));
                QVERIFY(line.newLine == 0 || 2 * line.newLine == std::ssize(newSide));
            }
            QCOMPARE(oldSide, before);
            QCOMPARE(newSide, after);
        }
    }
};

QTEST_GUILESS_MAIN(StudyTest)
#include "tst_study.moc"
