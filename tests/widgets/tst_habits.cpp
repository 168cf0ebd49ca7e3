// What people expect of any workbench: themes, finding, a remembered layout, baselines, filters,
// and text that outlives a crash.

#include "desk.h"
#include "editor/code_editor.h"
#include "language/languages.h"
#include "lesson/progress.h"
#include "made_up.h"
#include "metrics/names.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QTextBlock>
#include <QTextEdit>
#include <QTreeView>

using namespace warpsmith;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

namespace {

ui::SessionOptions remembering(const TemporaryFolder& folder) {
    ui::SessionOptions options = manualOptions();
    options.stateFolder = folder.path();
    return options;
}

double brightness(QWidget& widget) {
    const QImage picture = widget.grab().toImage();
    return picture.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .pixelColor(0, 0)
        .lightnessF();
}

/// Copies the state, once it holds `text`, to `after`: what a crash at that moment would leave.
void crash(Desk& desk, const std::string& text, const TemporaryFolder& after) {
    const ui::Drafts& drafts = desk.session().drafts();
    waitFor("the draft", [&] {
        return fs::exists(drafts.file()) &&
               contains(readFile(drafts.file(), limits::mebibyte), text);
    });
    desk.settle();
    fs::copy(drafts.file().parent_path(), after.path() / "drafts");
}

QList<int> listedSteps(Desk& desk) {
    const auto& list = desk.find<QTreeView>("steps");
    QList<int> rows;
    for (int row = 0; row < list.model()->rowCount(); ++row) {
        if (!list.isRowHidden(row, {})) {
            rows << row;
        }
    }
    return rows;
}

/// Steps 0 to 3 make a gain, a failure, a regression and a flagged gain. 4 is vetoed, and 5 waits.
std::vector<Event::Body> mixedSteps() {
    Evaluation wrong = timed(1);
    wrong.verdict = Verdict::Wrong;
    Evaluation flagged = timed(2);
    flagged.flags = {"below_floor: It is faster than memory."};
    std::vector<Event::Body> events{
        event::CallStarted{{.role = role::coder, .model = "openai:any"}},
        event::CallFinished{0, {.reply = "The first reply", .spending = {300, 40}}}};
    for (int id = 0; const Evaluation& evaluation : {timed(50), wrong, timed(80), flagged}) {
        const std::string source = "int a" + std::to_string(id) + ";\n";
        events.insert(
            events.end(),
            {event::StepProposed{{.id = id,
                                  .kind = StepKind::Candidate,
                                  .round = id + 1,
                                  .subject = id,
                                  .call = id == 0 ? std::optional(0) : std::nullopt,
                                  .source = source}},
             event::StepDecided{id, {}},
             event::CandidateAdded{
                 {.id = id + 1, .parents = {id}, .round = id + 1, .source = source, .step = id}},
             event::Evaluated{id + 1, evaluation}});
        ++id;
    }
    events.insert(events.end(),
                  {event::StepProposed{{.id = 4}}, event::StepDecided{4, {.choice = Choice::Veto}},
                   event::StepProposed{{.id = 5}}});
    return events;
}

} // namespace

class TestHabits : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { ui::applyTheme(ui::Theme::System); }

    void aThemeChangesEveryPanelAtOnce() {
        const TemporaryFolder state;
        {
            Desk desk(remembering(state));
            desk.evaluate(replaySource("faster"));
            for (const bool dark : {true, false, true}) {
                desk.find<QAction>(dark ? "darkTheme" : "lightTheme").trigger();
                QApplication::processEvents();
                for (const char* name : {"editor", "diff", "chart", "verdict", "candidates"}) {
                    QVERIFY2((brightness(desk.find<QWidget>(name)) < 0.35) == dark, name);
                }
                const QTextBlock headline = desk.find<QTextEdit>("verdict").document()->begin();
                QCOMPARE(headline.textFormats().front().format.foreground().color(),
                         ui::toneColour(ui::Tone::Good));
            }
            desk.shoot("dark-theme");
        }
        ui::applyTheme(ui::Theme::System);
        QVERIFY(!ui::darkPalette());
        const Desk again(remembering(state));
        QVERIFY(ui::darkPalette());
    }

    void theSpeedOfLightIsNotClippedOnASmallScreen() {
        Desk desk;
        desk.evaluate(replaySource("faster"));
        desk.shoot("small-screen");
        const auto& table = desk.find<QWidget>("speedOfLight");
        const auto* rows = table.findChild<QTreeView*>();
        testing::waitFor("the layout", [&] { return table.rect().contains(rows->geometry()); });
        QVERIFY(rows->height() >= rows->model()->rowCount() * rows->sizeHintForRow(0));
    }

    void storedFormatsAreReadAndNewerOnesLeftAlone() {
        const TemporaryFolder state;
        const fs::path file = state.path() / "window.ini";
        fs::copy(dataPath("window/window-1.ini"), file);
        QCOMPARE(ui::Preferences(state.path()).theme(), ui::Theme::Dark);
        writeFile(file, "[General]\nversion=2\n");
        ui::Preferences(state.path()).setTheme(ui::Theme::Light);
        QCOMPARE(readFile(file, limits::mebibyte), "[General]\nversion=2\n");

        writeFile(ui::draftsFile(state.path(), "softmax"),
                  readFile(dataPath("window/drafts-1.json"), limits::mebibyte));
        Desk desk(remembering(state), "softmax");
        QCOMPARE(desk.read("editor"), "// typed before a crash\n");
        QVERIFY(!desk.offers("toDraft"));
    }

    void newerDraftsAndPreferencesAreNamedAndLeftAlone() {
        const TemporaryFolder state;
        const fs::path drafts = ui::draftsFile(state.path(), "softmax");
        writeFile(drafts, R"({"version": 2})");
        writeFile(state.path() / "window.ini", "[General]\nversion=2\n");
        {
            Desk desk(remembering(state), "softmax");
            VERIFY_CONTAINS(desk.read("notice"), "A newer Warpsmith wrote");
            desk.replaceText("editor", "// mine\n");
            waitFor("the warning",
                    [&] { return contains(desk.read("problem"), "drafts of a newer Warpsmith"); });
        }
        QCOMPARE(readFile(drafts, limits::mebibyte), R"({"version": 2})");
    }

    /// The release's own window wrote these files. They are never changed: see docs/stability.md.
    void allThatTheFirstReleaseStoredOpensWhole() {
        const TemporaryFolder state;
        fs::copy(dataPath("stored/window"), state.path(), fs::copy_options::recursive);
        const TemporaryFolder again;
        const auto expectWrittenBack = [&](const char* name) {
            const auto in = [&](const TemporaryFolder& folder) {
                return Json::parse(readFile(folder.path() / name, limits::mebibyte));
            };
            for (const Json& change : Json::diff(in(state), in(again))) {
                QVERIFY2(change.at("op") == "add" || change.at("path") == "/version",
                         change.dump().c_str());
            }
        };
        ui::StoredSettings::read(state.path()).write(again.path());
        expectWrittenBack("settings.json");
        lesson::changeProgress(again.path() / "lessons.json", [&](lesson::Progress& progress) {
            progress = lesson::readProgress(state.path() / "lessons.json");
        });
        expectWrittenBack("lessons.json");
        QCOMPARE(ui::savedLanguage(state.path()), "de");
        const ui::DraftTexts drafts = ui::readDrafts(ui::draftsFile(state.path(), "softmax"));
        QCOMPARE(drafts.size(), 6U);
        QCOMPARE(drafts.at({ui::DraftKind::Note, 4}), "Größe 4\n");

        const ui::Preferences preferences(state.path());
        QCOMPARE(preferences.theme(), ui::Theme::Dark);
        QCOMPARE(preferences.reviewerName(), "reviewer");
        QCOMPARE(preferences.recentStudies(), QStringList({"/tmp/b.warp", "/tmp/a, é.warp"}));
        fs::remove(state.path() / "settings.json"); // Its key would be looked for in the keychain.
        Desk desk(remembering(state), "softmax");
        QCOMPARE(desk.read("editor"), "Größe 0\n");
        QVERIFY(!desk.find<QWidget>("steps").isVisible());
        QVERIFY(desk.find<QDockWidget>("verdictDock").isFloating());
    }

    void theLayoutIsRememberedUntilItIsReset() {
        const TemporaryFolder state;
        int original = 0;
        int dragged = 0;
        {
            Desk desk(remembering(state));
            const auto& left = desk.find<QWidget>("candidatesDock");
            original = left.width();
            auto* docks = &desk.find<QWidget>("docks");
            const QPoint divider(left.geometry().right() + 2, left.geometry().center().y());
            QTest::mousePress(docks, Qt::LeftButton, {}, divider);
            QTest::mouseMove(docks, divider + QPoint(100, 0));
            waitFor("the divider", [&] { return left.width() > original + 50; });
            QTest::mouseRelease(docks, Qt::LeftButton, {}, divider + QPoint(100, 0));
            desk.press("Ctrl+3");
            desk.press("Ctrl+F4");
            desk.press("Ctrl+5");
            desk.press("Shift+F11");
            desk.window().close();
            QApplication::closeAllWindows(); // As quitting does.
            QApplication::processEvents();
            dragged = left.width(); // Only now, for a tab that floats away gives up some room.
            QVERIFY(dragged > original + 50);
        }
        Desk desk(remembering(state));
        const auto& left = desk.find<QWidget>("candidatesDock");
        QCOMPARE(left.width(), dragged);
        QVERIFY(!desk.find<QWidget>("steps").isVisible());
        QVERIFY(desk.find<QDockWidget>("verdictDock").isFloating());
        QVERIFY(desk.find<QWidget>("verdict").isVisible());
        desk.find<QAction>("resetLayout").trigger();
        QVERIFY(std::abs(left.width() - original) < 3);
        QVERIFY(desk.find<QWidget>("steps").isVisible());
        QVERIFY(!desk.find<QDockWidget>("verdictDock").isFloating());
    }

    void recentStudiesAreOnTheStartPage() {
        const TemporaryFolder state;
        const MadeUpStudy kept({timed(100), timed(50)});
        {
            Desk first(remembering(state), kept.path());
            first.open(dataPath("replay/task"));
            first.evaluate(replaySource("faster"));
            first.press("Ctrl+W");
            first.settle();
            first.shoot("recent");
            QVERIFY(first.read("recent").starts_with("task.warp\t"));
        }
        Desk desk(remembering(state));
        desk.press("Ctrl+W");
        desk.settle();
        QVERIFY(!contains(desk.read("recent"), "task.warp")); // It went with its folder.
        desk.clickRow("recent", 0);
        desk.press("Return");
        desk.settle();
        QCOMPARE(desk.session().path().string(), kept.path());
    }

    void findAndReplace() {
        Desk desk;
        const auto& editor = desk.find<ui::CodeEditor>("editor");
        const auto foundAt = [&] {
            return editor.SendScintilla(QsciScintilla::SCI_GETSELECTIONSTART);
        };
        desk.replaceText("editor", "n; // é\nN; in; n;");
        desk.press("Ctrl+F");
        desk.type("n");
        QCOMPARE(foundAt(), 0); // Round from the end.
        desk.press("Return");
        QCOMPARE(foundAt(), 9);
        desk.press("Shift+F3");
        desk.press("Shift+F3");
        QCOMPARE(foundAt(), 16);
        desk.type("q");
        QCOMPARE(desk.read("findOutcome"), "Not found");

        desk.press("Ctrl+H");
        desk.click("matchCase");
        desk.click("wholeWords");
        desk.replaceText("replaceText", "n + n");
        desk.shoot("find");
        desk.click("replaceOne");
        QCOMPARE(desk.read("editor"), "n; // é\nN; in; n + n;");
        desk.replaceText("replaceText", "\\1");
        desk.click("replaceAll");
        QCOMPARE(desk.read("editor"), "\\1; // é\nN; in; \\1 + \\1;");
        QCOMPARE(desk.read("findOutcome"), "Replaced: 3");
        QCOMPARE(desk.session().drafts().of(ui::DraftKind::Source).at(0), desk.read("editor"));
        desk.press("Esc");
        desk.press("Ctrl+Z");
        QCOMPARE(desk.read("editor"), "n; // é\nN; in; n + n;");
    }

    void anEditMakesTheNumbersStale() {
        Desk desk;
        desk.evaluate(replaySource("faster"));
        QCOMPARE(desk.read("stale"), "");
        desk.replaceText("editor", replaySource("fastest"));
        desk.shoot("stale");
        VERIFY_CONTAINS(desk.read("stale"), "are of #1, and not of your edit");
        desk.click("evaluate");
        desk.awaitEvaluation(2);
        QCOMPARE(desk.read("stale"), "");
    }

    void aPinnedBaselineComparesAnyTwo() {
        const auto taking = [](double microseconds) {
            return timed(
                microseconds,
                {{.name = "k", .metrics = {{std::string(metric::duration), microseconds * 1e3}}}});
        };
        const MadeUpStudy study(
            {taking(100)},
            {event::CandidateAdded{{.id = 1, .parents = {0}, .round = 1, .source = "int left;\n"}},
             event::Evaluated{1, taking(25)},
             event::CandidateAdded{{.id = 2, .parents = {0}, .round = 2, .source = "int right;\n"}},
             event::Evaluated{2, taking(50)}});
        Desk desk(manualOptions(), study.path());
        desk.press("Ctrl+P");
        desk.clickRow("candidates", 2);
        desk.settle();
        desk.shoot("baseline");
        QCOMPARE(desk.read("compareTitle"), "From #1 (4.00×) to #2 (2.00×)");
        QCOMPARE(desk.read("comparison"), "int left;\nint right;");
        VERIFY_CONTAINS(desk.read("verdict"), "Slower than #1 by 2.00×");
        QCOMPARE(desk.read("against"), "against #1");
        VERIFY_CONTAINS(desk.read("speedOfLight"), "Duration\t50.0 µs\t2.0× ▲");

        desk.clickRow("candidates", 1);
        desk.click("pinBaseline");
        desk.clickRow("candidates", 2);
        QCOMPARE(desk.read("against"), "against the reference");
        QCOMPARE(desk.read("compareTitle"), "");
    }

    void filtersChooseSteps() {
        const MadeUpStudy study({timed(100)}, mixedSteps());
        Desk desk(manualOptions(), study.path());
        for (const auto& [filter, row] : {std::pair("Waiting", 5),
                                          {"Vetoed", 4},
                                          {"Failed", 1},
                                          {"Regressed", 2},
                                          {"Suspect", 3}}) {
            desk.choose("stepFilter", filter);
            QCOMPARE(listedSteps(desk), QList{row});
        }
        desk.click("previousStep");
        QCOMPARE(desk.selected(), 4);
        QVERIFY(!desk.offers("previousStep") && !desk.offers("nextStep"));
        desk.choose("stepFilter", "All");
        QCOMPARE(listedSteps(desk).size(), 6);
    }

    void aStudyIsSteppedThroughByKey() {
        const MadeUpStudy study({timed(100)}, mixedSteps());
        Desk desk(manualOptions(), study.path());
        desk.find<QWidget>("editor").setFocus();
        for (int press = 0; press < 7; ++press) {
            desk.press("Alt+Left");
        }
        desk.shoot("stepping");
        QCOMPARE(desk.read("editor"), "int a0;\n");
        QCOMPARE(desk.read("stepAccount"), "Decided by the engineer · 300 tokens in, 40 out · 0 s");
        desk.press("Alt+2");
        QCOMPARE(desk.read("agentText"), "The first reply");
        desk.press("Alt+Right");
        VERIFY_CONTAINS(desk.read("verdict"), "Wrong");
        VERIFY_CONTAINS(desk.read("agentText"), "no reply");
    }

    void aSourceAndAReplySurviveACrash() {
        const TemporaryFolder state;
        const TemporaryFolder after;
        ui::SessionOptions options = remembering(state);
        options.studyFile = state.path() / "study.warp";
        {
            Desk desk(options);
            desk.replaceText("editor", "// mine, é"); // Typed before there was a study.
            desk.click("run");
            desk.awaitCall();
            desk.replaceText("reply", "Half a reply");
            crash(desk, "Half a reply", after);
        }
        QVERIFY(fs::is_empty(state.path() / "drafts")); // That one did close properly.
        Desk desk(remembering(after), options.studyFile);
        VERIFY_CONTAINS(desk.read("written"), "not closed properly");
        QCOMPARE(desk.read("editor"), "// mine, é");
        QCOMPARE(desk.read("reply"), "Half a reply");
        desk.click("discard");
        desk.paste(adviceReply("Loads are scattered", "Swap the thread axes"));
        waitFor("nothing to keep", [&] { return fs::is_empty(after.path() / "drafts"); });
    }

    void aStepsEditSurvivesACrash_data() {
        QTest::addColumn<StepKind>("kind");
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("field");
        QTest::newRow("code") << StepKind::Candidate << "edit" << "stepCode";
        QTest::newRow("advice") << StepKind::Advice << "edit" << "stepAdvice";
        QTest::newRow("plan") << StepKind::Plan << "edit" << "subtaskChange";
        QTest::newRow("veto") << StepKind::Advice << "veto" << "vetoReason";
    }
    void aStepsEditSurvivesACrash() {
        QFETCH(StepKind, kind);
        QFETCH(QString, action);
        QFETCH(QString, field);
        const TemporaryFolder state;
        const TemporaryFolder after;
        const MadeUpStudy study(
            {timed(100)}, {event::StepProposed{{.kind = kind, .subtasks = {{"Fuse", "fusion"}}}}});
        {
            Desk desk(remembering(state), study.path());
            desk.click(qPrintable(action));
            desk.replaceText(qPrintable(field), "My own words");
            crash(desk, "My own words", after);
        }
        Desk desk(remembering(after), study.path());
        desk.click("accept");
        waitFor("the decision", [&] { return desk.study().pendingStep() == nullptr; });
        const Decision& decision = *desk.study().steps().at(0).decision;
        QCOMPARE(kind == StepKind::Plan ? decision.subtasks.at(0).change
                                        : decision.edited + decision.reason,
                 "My own words");
        QVERIFY(desk.session().drafts().empty());
    }
};

QTEST_MAIN(TestHabits)
#include "tst_habits.moc"
