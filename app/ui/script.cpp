#include "script.h"

#include "common/wording.h"
#include "support/error.h"
#include "support/text.h"
#include "window/main_window.h"
#include "window/workbench.h"

#include <unistd.h>

#include <QApplication>
#include <QImageWriter>

namespace warpsmith::ui {
namespace {

void processUntil(const MainWindow& window, const std::function<bool()>& done) {
    QApplication::processEvents();
    while (!done()) {
        if (!window.isVisible()) {
            fail("the window was closed before the screenshot was taken");
        }
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void settle(const MainWindow& window) {
    processUntil(window, [&] { return window.settled(); });
    // Each level of nested layouts takes a turn of the loop.
    for (int turn = 0; turn < 10; ++turn) {
        QApplication::processEvents();
    }
}

/// Runs until the run ends or needs a person. Returns why it failed, or nothing.
std::string runToEnd(MainWindow& window) {
    Session& session = window.workbench()->session();
    if (session.lacksDevice()) {
        return session.machine()->problem;
    }
    std::string failure;
    const QObject scope;
    QObject::connect(&session, &Session::problem, &scope,
                     [&](const QString& message) { failure = message.toStdString(); });
    QObject::connect(&session, &Session::addressesNeedConsent, &scope, [&](const QStringList& all) {
        failure = fmt::format("the study names the service {}, which you have not used here; if "
                              "you trust it, give it with --base-url",
                              all.join(", ").toStdString());
    });
    session.run();
    processUntil(window, [&] {
        return !session.running() || !failure.empty() ||
               session.status().state == SearchState::AwaitingReply;
    });
    if (const Candidate* best = session.study().best()) {
        window.workbench()->selection().pickCandidate(best->id);
    }
    const auto& ending = session.study().ending();
    const bool failed =
        ending && (ending->reason == EndReason::Failed || ending->reason == EndReason::Unfit);
    return failure.empty() && failed ? ending->message : failure;
}

int takeScreenshot(const Script& script, MainWindow& window) {
    // Found out now, and not after a long run.
    const auto folder = std::filesystem::absolute(script.screenshot).parent_path();
    if (access((folder / "").c_str(), W_OK) != 0) {
        failWithErrno("cannot write " + script.screenshot);
    }
    std::string failure;
    const QObject scope;
    QObject::connect(&window, &MainWindow::openFailed, &scope,
                     [&](const QString& message) { failure = message.toStdString(); });
    window.open(qs(script.target));
    settle(window);
    if (!failure.empty()) {
        return complain(failure);
    }
    if (script.start && window.workbench() == nullptr) {
        fail("{} is not a task yet; `warpsmith init` makes one of it, which --start can run",
             script.target);
    }
    if (script.start) {
        failure = runToEnd(window);
        settle(window);
    }
    QImageWriter writer(qs(script.screenshot), "png");
    QWidget* dialog = QApplication::activeModalWidget(); // A source file opens the New task dialog.
    if (!writer.write((dialog != nullptr && !script.start ? dialog : &window)->grab().toImage())) {
        fail("cannot write {}: {}", script.screenshot, writer.errorString().toStdString());
    }
    return failure.empty() ? 0 : complain(failure);
}

} // namespace

int runScript(const Script& script, MainWindow& window) {
    if (!script.screenshot.empty()) {
        return takeScreenshot(script, window);
    }
    // Only what the command line names may start by itself, or end the program by failing to open.
    auto* first = new QObject(&window);
    QObject::connect(&window, &MainWindow::opened, first, [&, first] {
        delete first;
        if (script.start) {
            window.workbench()->session().run();
        }
    });
    if (!script.target.empty()) {
        QObject::connect(&window, &MainWindow::openFailed, first, [](const QString& message) {
            QApplication::exit(complain(message.toStdString()));
        });
    }
    window.open(qs(script.target));
    return QApplication::exec();
}

int complain(const std::string& message) {
    fmt::print(stderr, "warpsmith-ui: {}\n", oneLine(message));
    return 2;
}

} // namespace warpsmith::ui
