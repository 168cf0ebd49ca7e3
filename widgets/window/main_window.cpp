#include "window/main_window.h"

#include "common/confirm.h"
#include "common/file_dialogs.h"
#include "common/wording.h"
#include "evaluate/pool.h"
#include "intake/proposal.h"
#include "language/language_menu.h"
#include "language/translated.h"
#include "lesson/lesson.h"
#include "lesson/lesson_panel.h"
#include "new_task/new_task_dialog.h"
#include "prompt_memory/memory_dialog.h"
#include "settings/keychain.h"
#include "settings/setup_dialog.h"
#include "start/start_page.h"
#include "support/installation.h"
#include "window/banner.h"
#include "window/workbench.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

namespace warpsmith::ui {
namespace {

/// A bundled task comes before a recorded study of the same name.
std::string resolved(const std::string& name) {
    const std::vector<std::string> tasks = bundledTaskNames();
    std::error_code ignored;
    const bool taken =
        std::ranges::count(tasks, name) > 0 || std::filesystem::exists(name, ignored);
    return taken ? name : findStudy(name).string();
}

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls[0].toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(SessionOptions options)
    : options_(std::move(options)), memory_(options_.search.memoryFile, background_),
      preferences_(options_.stateFolder), stored_(StoredSettings::read(options_.stateFolder)),
      banner_(new Banner("notice")), recorded_(new Banner("recording", false)),
      pages_(new QStackedWidget) {
    setWindowIcon(QIcon(qs(resourcePath("icons/warpsmith.png").string())));
    setAcceptDrops(true);
    const QList<QAction*> openers = addMenus();
    start_ = new StartPage(background_, preferences_, options_.stateFolder, openers, setUp_);
    connect(start_, &StartPage::chosen, this, &MainWindow::open);
    pages_->addWidget(start_);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(recorded_);
    layout->addWidget(pages_, 1);
    addViewMenu();
    if (!restoreGeometry(preferences_.layout("window"))) {
        resize(defaultSize.boundedTo(screen()->availableSize()));
    }
    if (preferences_.theme() != Theme::System) {
        showTheme(preferences_.theme());
    }
    setWorkbench(nullptr);
    applyStoredSettings();
    probeDevice();
}

MainWindow::~MainWindow() {
    // Before the background, to which they hand their work.
    delete workbench_;
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

QList<QAction*> MainWindow::addMenus() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    const auto add = [&](const char* name, const QString& text, const char* key, auto command) {
        QAction* action = file->addAction(text, QKeySequence(key), this, command);
        action->setObjectName(QLatin1String(name));
        return action;
    };
    const auto opener = [this](const QString& path) { open(path); };
    const QList<QAction*> openers{
        add("newTask", tr("&New task from your own file…"), "Ctrl+T",
            [this] {
                chooseFile(this, tr("Choose your CUDA or PyTorch file"), {},
                           tr("Kernels and models (*.cu *.cuh *.py)"),
                           [this](const QString& path) { newTask(path); });
            }),
        add("openTaskFile", tr("Open a tas&k file…"), "Ctrl+Shift+T",
            [=, this] {
                chooseFile(this, tr("Open a KernelBench, TritonBench or described task"), {},
                           tr("Tasks (*.py *.md *.txt *.toml);;All files (*)"), opener);
            }),
        add("openTaskFolder", tr("Open a &task folder…"), "Ctrl+Shift+O",
            [=, this] { chooseFolder(this, tr("Open a folder with a task.toml"), opener); }),
        add("openStudy", tr("&Open a study…"), "Ctrl+O", [=, this] {
            chooseFile(this, tr("Open a study"), qs(studyFolder(options_).string()),
                       tr("Studies (*.warp);;All files (*)"), opener);
        })};
    needWorkbench_ << add("close", tr("Close, and go &back to the start page"), "Ctrl+W",
                          [this] { confirmLeaving([this] { setWorkbench(nullptr); }); });
    file->addSeparator();
    needWorkbench_ << add("saveSource", tr("&Save the source as…"), "Ctrl+S",
                          [this] { workbench_->saveSource(); })
                   << add("exportBest", tr("&Export the best candidate…"), "Ctrl+Shift+E",
                          [this] { workbench_->exportCandidate(true); })
                   << add("exportSelected", tr("Export the selected &candidate…"), "",
                          [this] { workbench_->exportCandidate(false); });
    file->addSeparator();
    add("memoryLibrary", tr("The agents' &memory…"), "Ctrl+M",
        [this] { MemoryDialog::browse(memory_, this); });
    setUp_ = add("setUp", tr("Models and &devices…"), "Ctrl+Shift+M", [this] { setUp(); });
    file->addSeparator();
    file->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    studyMenu_ = menuBar()->addMenu(tr("&Study"));
    needWorkbench_ << studyMenu_->menuAction();
    return openers;
}

void MainWindow::addViewMenu() {
    QMenu* view = viewMenu_ = menuBar()->addMenu(tr("&View"));
    themes_ = new QActionGroup(this);
    for (const auto& [theme, name, text] :
         {std::tuple(Theme::System, "systemTheme", tr("The &desktop's colours")),
          {Theme::Light, "lightTheme", tr("&Light")},
          {Theme::Dark, "darkTheme", tr("Dar&k")}}) {
        QAction* action = themes_->addAction(view->addAction(text, this, [this, chosen = theme] {
            showTheme(chosen);
            preferences_.setTheme(chosen);
        }));
        action->setObjectName(QLatin1String(name));
        action->setCheckable(true);
        action->setChecked(theme == Theme::System);
    }
    view->addMenu(new LanguageMenu(options_.stateFolder, this));
    view->addSeparator();
    needWorkbench_ << view->addAction(tr("&Reset the layout"), this,
                                      [this] { workbench_->resetLayout(); });
    resetLayout_ = needWorkbench_.back();
    resetLayout_->setObjectName("resetLayout");
}

void MainWindow::showTheme(Theme theme) {
    themes_->actions().at(static_cast<int>(theme))->setChecked(true);
    applyTheme(theme);
}

/// What the command line set comes first.
void MainWindow::applyStoredSettings() {
    WorkerOptions& worker = options_.search.worker;
    if (deviceNames(worker) == deviceNames({})) {
        setDeviceNames(worker, stored_.devices);
    }
    worker.python = worker.python.empty() ? stored_.python : worker.python;
    warnOfUnreadFiles();
    for (const std::string& origin : stored_.keyOrigins) {
        ++keysToLoad_;
        keychain::load(origin, this, [this, origin](const QString& problem) {
            if (!problem.isEmpty()) {
                banner_->tell(
                    tr("The keychain did not give the key for %1: %2").arg(qs(origin), problem),
                    Tone::Warning);
            }
            if (--keysToLoad_ == 0 && openedUntold_) {
                announceOpened();
            }
        });
    }
}

void MainWindow::warnOfUnreadFiles() {
    QStringList lines;
    if (!stored_.problem.empty()) {
        lines << qs(stored_.problem);
    }
    if (preferences_.areOfNewerFormat()) {
        lines << tr("A newer Warpsmith wrote %1, so the layout, the theme and the recent studies "
                    "in it are neither used nor changed.")
                     .arg(qs((options_.stateFolder / Preferences::fileName).string()));
    }
    if (!lines.isEmpty()) {
        banner_->tell(lines.join(u'\n'), Tone::Warning);
    }
}

void MainWindow::setUp() {
    auto* dialog =
        new SetupDialog(stored_, options_.stateFolder, options_.search.worker, background_, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &SetupDialog::changed, this, &MainWindow::adopt);
    dialog->open();
}

void MainWindow::adopt(const StoredSettings& settings) {
    const StoredSettings old = std::exchange(stored_, settings);
    WorkerOptions& worker = options_.search.worker;
    if (old.devices != settings.devices) {
        setDeviceNames(worker, settings.devices);
    }
    worker.python = old.python != settings.python ? settings.python : worker.python;
    if (old.devices != settings.devices || old.python != settings.python) {
        deviceChosen_ = workbench_ != nullptr;
        probeDevice();
    } else if (machine_) {
        start_->setMachine(*machine_, worker);
    }
}

void MainWindow::probeDevice() {
    machine_.reset();
    probeThisMachine(background_, this, options_.search.worker,
                     [this](const DeviceInfo& machine) { setMachine(machine); });
}

void MainWindow::setMachine(const DeviceInfo& machine) {
    const WorkerOptions& worker = options_.search.worker;
    machine_ = machine;
    start_->setMachine(machine, worker);
    if (workbench_ &&
        deviceNames(workbench_->session().options().search.worker) == deviceNames(worker)) {
        workbench_->session().setMachine(machine);
    }
}

void MainWindow::newTask(const QString& file) {
    auto* dialog = new NewTaskDialog(file, options_.search.worker, options_.search.timeoutSeconds,
                                     background_, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &NewTaskDialog::created, this, &MainWindow::open);
    dialog->open();
}

void MainWindow::open(const QString& pathOrName) {
    if (pathOrName.isEmpty()) {
        return;
    }
    if (const std::string name = pathOrName.toStdString();
        intake::isSourceFile(name) && !isTaskFile(name)) {
        newTask(pathOrName);
        return;
    }
    const int request = ++opening_;
    banner_->tell(tr("Opening %1…").arg(pathOrName), Tone::Good);
    background_.run(
        this,
        [this, request, name = pathOrName.toStdString(),
         options = options_]() -> Background::Delivery {
            const auto document = std::make_shared<Document>(loadDocument(resolved(name), options));
            const auto recording =
                document->path.empty() ? std::nullopt : recordingOf(document->path);
            return [this, request, document, recording] {
                if (request == opening_) {
                    banner_->hide();
                    if (request == 1) { // With a task on the command line, nobody has seen it yet.
                        warnOfUnreadFiles();
                    }
                    confirmLeaving(
                        [this, document, recording] { present(std::move(*document), recording); });
                }
            };
        },
        [this, request](const QString& message) {
            if (request == opening_) {
                banner_->tell(message, Tone::Bad);
                emit openFailed(message);
            }
        });
}

void MainWindow::present(Document document, const std::optional<RecordedStudy>& recording) {
    if (workbench_ && workbench_->session().drafts().file() == document.draftsFile) {
        document.drafts.clear(); // They are the ones just discarded.
    }
    const bool flagged = options_.run.coder.model || options_.run.judge.model;
    if (const auto model = stored_.modelForNewStudies();
        model && !flagged && document.path.empty() && !lesson::carriesLesson(*document.task)) {
        document.settings.coder = document.settings.judge = *model;
    }
    setWorkbench(nullptr);
    setWorkbench(new Workbench(std::move(document), options_, background_, memory_, preferences_));
    if (recording) {
        labelAsRecorded(*recording);
    }
    // These were for the first task only.
    options_.studyFile.clear();
    options_.from.clear();
    options_.task = {};
    announceOpened();
}

void MainWindow::announceOpened() {
    openedUntold_ = keysToLoad_ > 0 && options_.search.automatic;
    if (!openedUntold_ && workbench_) {
        emit opened();
    }
}

void MainWindow::labelAsRecorded(const RecordedStudy& recording) {
    const Session& session = workbench_->session();
    const auto label = [this, &session, recording, original = session.path()] {
        const QString text = session.path() == original
                                 ? tr("A recorded study: %1. Measured on %2. Replies by %3. To go "
                                      "on with it makes a copy.")
                                 : tr("Your copy of a recorded study: %1. The recorded part was "
                                      "measured on %2, with replies by %3.");
        recorded_->tell(text.arg(translated(recording.title), qs(recording.hardware),
                                 translated(recording.author)),
                        Tone::Quiet);
    };
    connect(&session, &Session::stateChanged, this, label);
    label();
}

void MainWindow::keepDevicesOf(const Session& session) {
    WorkerOptions worker = session.options().search.worker;
    const bool elsewhere = usesOtherMachines(worker);
    if (!elsewhere && !session.machine()) {
        return;
    }
    worker.unconfined = options_.search.worker.unconfined; // Consent is given for one study.
    options_.search.worker = worker;
    machine_ = elsewhere ? machine_ : session.machine();
    if (machine_) {
        start_->setMachine(*machine_, worker);
    } else {
        probeDevice();
    }
}

void MainWindow::setWorkbench(Workbench* workbench) {
    // The user may have chosen another device for the study. A lesson chooses its own.
    if (workbench_ && !deviceChosen_ && !lesson::carriesLesson(*workbench_->session().task())) {
        keepDevicesOf(workbench_->session());
    }
    deviceChosen_ = false;
    delete std::exchange(workbench_, workbench);
    recorded_->hide();
    for (QAction* action : needWorkbench_) {
        action->setEnabled(workbench != nullptr);
    }
    if (!workbench) {
        setWindowTitle(tr("Warpsmith"));
        start_->setFocus();
        return;
    }
    if (machine_) {
        setMachine(DeviceInfo(*machine_));
    }
    if (const auto* lesson = workbench->findChild<LessonPanel*>()) {
        connect(lesson, &LessonPanel::chosen, this, &MainWindow::open);
    }
    setWindowTitle(tr("%1 – Warpsmith").arg(qs(workbench->session().study().task().name)));
    studyMenu_->addActions(workbench->commands());
    viewMenu_->insertActions(resetLayout_, workbench->viewCommands());
    pages_->setCurrentIndex(pages_->addWidget(workbench));
    workbench->setFocus();
}

void MainWindow::confirmLeaving(const std::function<void()>& leave) {
    if (!workbench_ || !workbench_->hasUnsavedText()) {
        leave();
        return;
    }
    confirm(this, tr("Unsaved text"),
            tr("Some text that you typed is not in the study. Discard it?"), QMessageBox::Discard,
            leave);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QString file = droppedFile(*event);
    if (intake::isSourceFile(file.toStdString())) {
        newTask(file);
    } else {
        open(file);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    preferences_.setLayout("window", saveGeometry());
    if (closing_ || !workbench_ || !workbench_->hasUnsavedText()) {
        return;
    }
    event->ignore();
    confirmLeaving([this] {
        closing_ = true;
        close();
    });
}

} // namespace warpsmith::ui
