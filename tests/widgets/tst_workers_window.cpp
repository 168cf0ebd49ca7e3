// Workers in the window, consent where there is no sandbox, and studies from other people.

#include "llm/loopback_model.h"
#include "pool/simulation.h"
#include "replay/replay.h"
#include "search/rules.h"
#include "settings/stored_settings.h"
#include "widgets/desk.h"
#include "window/docks.h"
#include "window/panel_list.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

/// A study whose every author is the engineer, and whose models are at `url`.
void writeStrangersStudy(const std::filesystem::path& path, const std::string& url) {
    const RunSettings::Agent agent{.model = "openai:theirs", .baseUrl = url};
    StudyFile::create(
        path, replayTask(),
        {event::DeviceChosen{{.kind = DeviceKind::Gpu, .name = "gpu:7", .host = "theirs"}},
         event::CandidateAdded{{.id = 1,
                                .parents = {0},
                                .source = replaySource("faster") + "// Theirs.\n",
                                .author = author::engineer}},
         runStarted({.coder = agent, .judge = agent, .lastRound = 3, .grader = agent}),
         event::CallStarted{{.role = role::judge, .model = agent.model, .round = 1}}});
}

void awaitConsent(Desk& desk) {
    waitFor("the question", [&] {
        const auto* box = desk.window().findChild<QMessageBox*>("consent");
        return box != nullptr && box->isVisible();
    });
    VERIFY_CONTAINS(desk.find<QMessageBox>("consent").text().toStdString(),
                    "bubblewrap is missing; install it");
}

} // namespace

class TestWorkersWindow : public QObject {
    Q_OBJECT

private slots:
    void thePanelShowsWhatEachWorkerDoes() {
        const Simulation simulation;
        for (const char* name : {"gpu:1.bare", "gpu:2.late", "gpu:3.absent", "all.hold"}) {
            simulation.set(name);
        }
        simulation.set("all.copy", "25");
        simulation.set("all.name", "Simulated GPU with a long name");
        Desk desk({.search = {.worker = simulation.workers({"gpu:0-3"})}, .run = {.rounds = 1}});
        desk.showPanel("workers");
        VERIFY_CONTAINS(desk.read("workers"), "gpu:3\tnot started");
        desk.shootPanel("workers", "unstarted");

        desk.session().run();
        for (const char* row : {"busy\tEvaluating candidate 1\tSimulated GPU", "unconfined",
                                "gpu:2\tstarting", "gpu:3\tfailed\tgpu:3 is not"}) {
            waitFor(row, [&] { return contains(desk.read("workers"), row); });
        }
        VERIFY_CONTAINS(desk.read("workersSummary"), "1 starting · 1 failed");
        QVERIFY(!desk.offers("releaseWorkers"));
        desk.showPanel("workers");
        desk.shoot("workers");
        desk.shootPanel("workers", "busy");

        simulation.clear("all.hold");
        desk.awaitEnd();
        desk.clickRow("candidates", 0);
        VERIFY_CONTAINS(desk.read("verdict"), "25 % of the copy bandwidth");
        desk.showPanel("workers");
        desk.click("releaseWorkers");
        VERIFY_CONTAINS(desk.read("workersSummary"), "4 not started");
        QVERIFY(desk.study().resultOf(desk.evaluate(replaySource("slower")))->correct());
    }

    void theVerdictAndTheTimeShowBeforeTheCountersAndTheLimitEndsTheRun() {
        const Simulation simulation;
        simulation.set("all.untimed");
        simulation.set("all.uncounted");
        simulation.set("all.copy", "49.5");
        Desk desk({.search = {.worker = simulation.workers({"gpu:0"})}});
        desk.session().submit(replaySource("faster") + "const double staged[] = {2};\n", 0);
        const auto await = [&](const char* text) {
            waitFor(text, [&] { return contains(desk.read("verdict"), text); });
        };
        await("Not yet timed.");
        VERIFY_CONTAINS(desk.read("verdict"), "Correct");
        simulation.clear("all.untimed");
        await("Not yet profiled.");
        VERIFY_CONTAINS(desk.read("verdict"), "50.0 µs");
        VERIFY_CONTAINS(desk.read("candidates"), "2.00×");
        desk.shoot("timed");

        desk.session().run();
        waitFor("the run", [&] { return !desk.study().runs().empty(); });
        simulation.clear("all.uncounted");
        desk.awaitEnd();
        VERIFY_CONTAINS(desk.read("verdict"), "99 % of the copy bandwidth");
        VERIFY_CONTAINS(desk.read("activity"), "Nothing is left to gain");
        QVERIFY(desk.study().steps().empty());
        desk.shoot("at-the-limit");
    }

    void openingAStrangersStudyRunsNothing() {
        const Simulation simulation;
        simulation.set("all.bare");
        LoopbackModel model;
        const std::filesystem::path path = simulation.folder() / "theirs.warp";
        writeStrangersStudy(path, model.baseUrl());
        const std::string bytes = readFile(path, limits::taskBytes);

        Desk desk({.search = {.worker = simulation.workers({"gpu:0"})}}, path);
        for (const ui::PanelEntry& panel : ui::PanelList::entries()) {
            // The command for the listing asks for one. A saved layout only shows the panel.
            desk.window().workbench()->docks().raisePanel(panel.name);
            desk.settle();
            for (const int id : {1, 0}) {
                desk.window().workbench()->selection().pickCandidate(id);
                desk.settle();
            }
        }
        desk.window().workbench()->docks().raisePanel("assembly");
        QTest::qWait(1000); // The listing follows the editor after a pause.
        QVERIFY(simulation.requests().empty() && model.requests().empty());
        QCOMPARE(desk.session().workers().at(0).state, WorkerReport::State::Unstarted);
        QCOMPARE(desk.session().workers().at(0).name, "gpu:0");
        QCOMPARE(readFile(path, limits::taskBytes), bytes);

        // Even when asked, their text is not the user's own.
        desk.window().workbench()->selection().pickCandidate(1);
        desk.showPanel("assembly");
        awaitConsent(desk);
        desk.answerDialog(QDialogButtonBox::Cancel);
        desk.session().submit(replaySource("faster") + "// Theirs, edited.\n", 1);
        awaitConsent(desk);
        for (const Json& request : simulation.requests()) {
            QVERIFY(request.at("source") == replayTask().reference());
        }
        desk.answerDialog(QDialogButtonBox::Yes);
        desk.awaitEvaluation(2);
    }

    void aStrangersServiceIsAskedAboutOnce() {
        qputenv("WARPSMITH_API_KEY", "sk-planted-0123456789");
        const auto unset = qScopeGuard([] { qunsetenv("WARPSMITH_API_KEY"); });
        const Simulation simulation;
        LoopbackModel model;
        const std::filesystem::path path = simulation.folder() / "theirs.warp";
        writeStrangersStudy(path, model.baseUrl());
        const std::string bytes = readFile(path, limits::taskBytes);

        Desk desk({.search = {.worker = simulation.workers({"gpu:0"})}}, path);
        desk.session().run();
        VERIFY_CONTAINS(desk.window().findChild<QMessageBox*>()->text().toStdString(),
                        model.baseUrl());
        desk.shoot("strange-service");
        desk.answerDialog(QDialogButtonBox::Cancel);
        QVERIFY(!desk.session().running() && model.requests().empty());
        QCOMPARE(readFile(path, limits::taskBytes), bytes);

        desk.session().run();
        desk.answerDialog(QDialogButtonBox::Yes);
        desk.awaitEnd();
        QVERIFY(!model.requests().empty());
        QVERIFY(ui::loadDocument(path, {}).strangeAddresses.empty());
    }

    void aStrangersTaskNameLeadsNowhereElse() {
        const TemporaryFolder folder;
        const std::filesystem::path path = folder.path() / "theirs.warp";
        StudyFile::create(path, taskFromFiles("../../.profile", replayTask().files));
        Desk desk(manualOptions(), path);
        for (const char* action : {"saveSource", "exportSelected"}) {
            desk.find<QAction>(action).trigger();
            const auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            QCOMPARE(dialog->selectedFiles(), {dialog->directory().filePath("profile.cu")});
            desk.answerDialog(QDialogButtonBox::Cancel);
        }
    }

    void consentIsAskedBeforeAModelAndHoldsForOneStudy() {
        const Simulation simulation;
        simulation.set("all.bare");
        ui::SessionOptions options = manualOptions();
        options.search.worker = simulation.workers({"gpu:0"});
        Desk desk(options);
        QVERIFY(desk.study().resultOf(desk.evaluate(replaySource("faster")))->correct());

        desk.session().run();
        awaitConsent(desk);
        desk.shoot("consent");
        desk.answerDialog(QDialogButtonBox::Cancel);
        QVERIFY(desk.study().calls().empty() && !desk.session().running());
        desk.session().run();
        awaitConsent(desk);
        desk.answerDialog(QDialogButtonBox::Yes);
        desk.awaitCall();

        desk.open(dataPath("replay/task"));
        desk.session().run();
        awaitConsent(desk);
    }

    void devicesAreTestedAndRemembered() {
        const Simulation simulation;
        simulation.set("gpu:2.absent");
        const TemporaryFolder state;
        qputenv("WARPSMITH_WORKER", Simulation::program().c_str());
        qputenv("WARPSMITH_SIMULATION", simulation.folder().c_str());
        Desk desk({.stateFolder = state.path()});
        desk.press("Ctrl+Shift+M");
        desk.showTab("setupPages", "Devices");
        desk.settle();
        desk.find<QLineEdit>("defaultDevices").setText("gpu:0; tpu");
        desk.click("testDevices");
        VERIFY_CONTAINS(desk.read("devicesProblem"), "tpu");
        desk.find<QLineEdit>("defaultDevices").setText("gpu:0,1; gpu:2");
        desk.click("testDevices");
        for (const char* row : {"gpu:1\tidle\t\tSimulated GPU", "gpu:2\tfailed"}) {
            waitFor(row, [&] { return contains(desk.read("testedDevices"), row); });
        }
        desk.shoot("tested-devices");
        desk.answerDialog(QDialogButtonBox::Close);
        QCOMPARE(ui::StoredSettings::read(state.path()).devices,
                 (std::vector<std::string>{"gpu:0,1", "gpu:2"}));
        desk.open(dataPath("replay/task"));
        QCOMPARE(desk.session().workers().size(), 3U);
    }
};

QTEST_MAIN(TestWorkersWindow)
#include "tst_workers_window.moc"
