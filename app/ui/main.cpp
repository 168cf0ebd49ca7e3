#include "script.h"

#include "cli/interface.h"
#include "cli/run_flags.h"
#include "common/wording.h"
#include "evaluate/pool.h"
#include "language/languages.h"
#include "support/error.h"
#include "support/installation.h"
#include "ui/bundle.h"
#include "window/main_window.h"

#include <csignal>

#include <CLI/CLI.hpp>
#include <QApplication>

namespace {

using namespace warpsmith;

struct Arguments {
    ui::SessionOptions session;
    ui::Script script;
    std::string theme;
    std::string language;
};

void declare(CLI::App& parser, Arguments& arguments) {
    ui::SessionOptions& session = arguments.session;
    ui::Script& script = arguments.script;
    parser.set_version_flag("--version", std::string(version()));
    CLI::Option* target = parser.add_option(
        "TASK|STUDY", script.target, "A task's folder or file, a bundled task's name, or a study");
    parser
        .add_option("--screenshot", script.screenshot,
                    "Save the window and exit: once loaded or, with --start, when the run ends")
        ->type_name("FILE.png");
    parser.add_flag("--start", script.start, "Start an automatic run at once")->needs(target);
    parser.add_option("--theme", arguments.theme, "For this launch; the View menu remembers one")
        ->check(CLI::IsMember({"light", "dark"}));
    parser
        .add_option("--ui-language", arguments.language,
                    "Of the window, for this launch: en, de or zh_CN; the View menu remembers one")
        ->type_name("CODE");
    cli::addDeviceFlag(parser, session.search.worker);
    parser.add_option("--timeout", session.search.timeoutSeconds, "For each run of a candidate")
        ->type_name("SECONDS")
        ->check(CLI::PositiveNumber.description(""));
    parser.add_option("--python", session.search.worker.python,
                      "The interpreter for PyTorch and Triton tasks");
    parser.add_option("--describe", session.task.description, "What the task computes, in words");
    parser.add_option("--from", session.from, "Start from this candidate, not from the reference")
        ->type_name("FILE");
    cli::addTaskFlags(parser, session.task);
    cli::addRunFlags(parser, session.run, "How many rounds a run has");
    parser.get_option("--rounds")->check(CLI::Range(1, maxRounds));
    for (const char* name : {"--size", "--allow-library", "--describe", "--from"}) {
        parser.get_option(name)->needs(target);
    }
    parser.add_option("--study", session.studyFile, "Where a new study goes")->type_name("FILE");
    cli::addUnconfinedFlag(parser, session.search.worker);
}

void validate(const Arguments& arguments) {
    const ui::SessionOptions& options = arguments.session;
    workerNames(options.search.worker);
    if (!ui::isStudy(
            arguments.script.target)) { // A study's own settings count too, once it is read.
        withFlags({}, options.run);
    }
    if (std::filesystem::exists(options.studyFile)) {
        fail("{} already exists; open it as the study, or give --study a new name",
             options.studyFile.string());
    }
}

/// Qt aborts when it finds no display.
void requireDisplay(bool screenshot) {
    for (const char* name : {"QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"}) {
        if (!environmentValue(name).empty()) {
            return;
        }
    }
    if (!screenshot) {
        fail("there is no display; set DISPLAY, or use `warpsmith run` in the terminal");
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
}

int showWindow(Arguments arguments, char** argv) {
    const bool screenshot = !arguments.script.screenshot.empty();
    requireDisplay(screenshot);
    if (screenshot) { // Standard error is for the one line that says what went wrong.
        qputenv("QT_LOGGING_RULES", "*.warning=false");
    }
    ui::useBundledParts();
    int argc = 1; // Our flags are not Qt's.
    QApplication application(argc, argv);
    QApplication::setApplicationName("warpsmith");
    QApplication::setDesktopFileName("warpsmith");
    // Qt has just taken on the user's locale, but the core reads and writes numbers as C does.
    std::setlocale(LC_NUMERIC, "C");

    arguments.session.search.automatic = arguments.script.start;
    arguments.session.search.worker.lines = true;
    arguments.session.search.memoryFile = arguments.session.run.memoryFile;
    if (!screenshot) { // A picture must not depend on what the user did last.
        arguments.session.stateFolder = ui::dataFolder() / "window";
    }
    const ui::Translation translation(arguments.language.empty()
                                          ? ui::savedLanguage(arguments.session.stateFolder)
                                          : ui::qs(arguments.language));
    ui::MainWindow window(arguments.session);
    if (screenshot) {
        window.resize(ui::MainWindow::defaultSize);
    }
    if (!arguments.theme.empty()) {
        window.showTheme(arguments.theme == "dark" ? ui::Theme::Dark : ui::Theme::Light);
    }
    window.show();
    return ui::runScript(arguments.script, window);
}

} // namespace

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    CLI::App parser("Tune a GPU kernel with agents, and review each step.", "warpsmith-ui");
    Arguments arguments;
    declare(parser, arguments);
    cli::offerInterface(parser);
    try {
        parser.parse(argc, argv);
        validate(arguments);
        return showWindow(std::move(arguments), argv);
    } catch (const CLI::Success& request) {
        return parser.exit(request);
    } catch (const CLI::ParseError& error) {
        return ui::complain(std::string(error.what()) + "; see --help");
    } catch (const std::exception& error) {
        return ui::complain(error.what());
    }
}
