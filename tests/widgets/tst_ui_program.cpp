// The program warpsmith-ui itself: its screenshots and its refusals.

#include "replay/replay.h"
#include "study/study_file.h"
#include "support/files.h"
#include "testing/testing.h"

#include <QImage>
#include <QProcess>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

struct Outcome {
    int status = -1;
    std::string errors;
};

/// Runs in `folder`, which is also the user's data folder. TASK stands for the replayed task.
Outcome runWindow(const TemporaryFolder& folder, QStringList arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("WARPSMITH_WORKER", QString::fromStdString(replayWorker().command.at(0)));
    environment.insert("XDG_DATA_HOME", folder.path().c_str());
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    if (!arguments.contains("--screenshot")) {
        environment.insert("QT_LOGGING_RULES", "*.warning=false"); // The offscreen platform's own.
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder.path().c_str());
    process.start(UI_PROGRAM, arguments.replaceInStrings("TASK", dataPath("replay/task").c_str()));
    const bool exited =
        process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardError().toStdString()};
}

} // namespace

class TestUiProgram : public QObject {
    Q_OBJECT

private slots:
    void aScreenshotWritesNothingElse_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("start page") << QStringList{"--unconfined"};
        QTest::newRow("PyTorch task") << QStringList{"torch_swish", "--size", "rows=8"};
        QTest::newRow("task") << QStringList{"TASK", "--timeout", "5", "--device", "auto"};
    }
    void aScreenshotWritesNothingElse() {
        QFETCH(QStringList, arguments);
        const TemporaryFolder folder;
        const Outcome outcome = runWindow(folder, arguments << "--screenshot" << "a é.png");
        QCOMPARE(outcome.errors, "");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(QImage((folder.path() / "a é.png").c_str()).size(), QSize(1440, 900));
        QVERIFY(!std::filesystem::exists(folder.path() / "warpsmith"));
    }

    void startRunsToTheEnd() {
        const TemporaryFolder folder;
        const Outcome outcome =
            runWindow(folder, {"TASK", "--start", "--rounds", "1", "--screenshot", "run.png"});
        QCOMPARE(outcome.errors, "");
        QCOMPARE(outcome.status, 0);
        const Study study = readStudy(folder.path() / "warpsmith/studies/task.warp");
        QCOMPARE(study.ending()->reason, EndReason::Rounds);
        QCOMPARE(study.steps().at(0).decision->by, author::automatic);
        QVERIFY(std::filesystem::exists(folder.path() / "run.png"));
    }

    void startDoesNotWaitForAPaste() {
        const TemporaryFolder folder;
        const Outcome outcome =
            runWindow(folder, {"TASK", "--start", "--judge-model", "manual", "--study", "mine.warp",
                               "--screenshot", "a.png"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(readStudy(folder.path() / "mine.warp").pendingCall()->role, "judge");
    }

    void theRunsFlagsReachTheStudy() {
        const TemporaryFolder folder;
        writeFile(folder.path() / "start.py", "import torch\n");
        const QString line = "torch_swish --size rows=8 --size columns=2**5 --allow-library "
                             "--python /no/python --from start.py --language triton --samples 2 "
                             "--strategy forge --counters none --no-example --model manual "
                             "--start --study flags.warp --screenshot a.png";
        runWindow(folder, line.split(u' '));
        const Study study = readStudy(folder.path() / "flags.warp");
        QCOMPARE(study.task().sizeOverrides.at("rows"), "8");
        QCOMPARE(study.task().sizeOverrides.at("columns"), "2**5");
        QVERIFY(study.task().allowLibrary);
        const RunSettings& settings = study.settings();
        QCOMPARE(study.candidates().at(settings.start).source, "import torch\n");
        QCOMPARE(settings.language, "triton");
        QCOMPARE(settings.samples, 2);
        QCOMPARE(settings.counters, Counters::None);
        QVERIFY(!settings.example && settings.knowledge);
    }

    void refusals_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("task") << "nowhere --screenshot a.png" << "nowhere";
        QTest::newRow("task, on screen") << "nowhere" << "nowhere";
        QTest::newRow("missing study") << "gone.warp --screenshot a.png" << "gone.warp";
        QTest::newRow("not a study") << "taken.warp --screenshot a.png" << "taken.warp";
        QTest::newRow("picture's folder") << "TASK --screenshot no/a.png" << "no/a.png";
        QTest::newRow("picture is a folder") << "TASK --screenshot ." << "cannot write";
        QTest::newRow("study exists") << "TASK --study taken.warp" << "already exists";
        QTest::newRow("device") << "TASK --device tpu" << "tpu";
        QTest::newRow("model") << "TASK --model gpt" << "gpt";
        QTest::newRow("strategy") << "TASK --strategy luck" << "luck";
        QTest::newRow("language") << "TASK --language rust" << "rust";
        QTest::newRow("size") << "torch_swish --size depth=3 --screenshot a.png" << "depth";
        QTest::newRow("size of a study") << "taken.warp --size n=3 --screenshot a.png" << "--size";
        QTest::newRow("start") << "TASK --from gone.cu --screenshot a.png" << "gone.cu";
        QTest::newRow("rounds") << "TASK --rounds 0" << "--rounds";
        QTest::newRow("nothing to start") << "--start" << "TASK";
        QTest::newRow("no task yet")
            << "TASK/reference.cu --start --screenshot a.png" << "warpsmith init";
        QTest::newRow("flag") << "--fast" << "--fast";
    }
    void refusals() {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        const TemporaryFolder folder;
        writeFile(folder.path() / "taken.warp", "not a study");
        const Outcome outcome = runWindow(folder, line.split(u' '));
        VERIFY_CONTAINS(outcome.errors, cause.toStdString());
        QCOMPARE(outcome.errors.find('\n'), outcome.errors.size() - 1);
        QCOMPARE(outcome.status, 2);
        QVERIFY(!std::filesystem::exists(folder.path() / "a.png"));
    }
};

QTEST_GUILESS_MAIN(TestUiProgram)
#include "tst_ui_program.moc"
