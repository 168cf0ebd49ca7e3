#pragma once

#include "common/background.h"
#include "prompt_memory/memory_store.h"
#include "session/preferences.h"
#include "session/session.h"
#include "settings/stored_settings.h"
#include "study/recorded.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace warpsmith::ui {

class Banner;
class StartPage;
class Session;
class Workbench;

/// The window: its menus, and either the start page or the workbench of what is open.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    static constexpr QSize defaultSize{1440, 900};

    explicit MainWindow(SessionOptions options);
    ~MainWindow() override;

    /// Loads a task or a study, and then replaces what is open. A CUDA file goes to newTask.
    void open(const QString& pathOrName);

    /// Offers to make a task from the user's own CUDA or PyTorch file, and opens it.
    void newTask(const QString& file);

    /// Until the window closes; the View menu also remembers it.
    void showTheme(Theme theme);

    Workbench* workbench() const { return workbench_; } ///< Null on the start page.
    const std::optional<DeviceInfo>& machine() const { return machine_; } ///< Empty until known.

    /// Nothing is being loaded or worked out off the interface thread, a search apart.
    bool settled() const { return background_.idle(); }

signals:
    void opened();
    void openFailed(const QString& message);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QList<QAction*> addMenus();
    void addViewMenu();
    void applyStoredSettings();
    void warnOfUnreadFiles();
    void setUp();
    void adopt(const StoredSettings& settings);
    void present(Document document, const std::optional<RecordedStudy>& recording);
    void labelAsRecorded(const RecordedStudy& recording);
    void announceOpened();
    void probeDevice();
    void setMachine(const DeviceInfo& machine);
    void keepDevicesOf(const Session& session);
    void setWorkbench(Workbench* workbench);

    /// Calls `leave` at once or, if typed text would be lost, once the user agrees.
    void confirmLeaving(const std::function<void()>& leave);

    SessionOptions options_;
    Background background_;
    MemoryStore memory_;
    Preferences preferences_;
    StoredSettings stored_;
    std::optional<DeviceInfo> machine_;
    Banner* banner_;
    Banner* recorded_;
    QStackedWidget* pages_;
    StartPage* start_ = nullptr;
    Workbench* workbench_ = nullptr;
    QActionGroup* themes_ = nullptr;
    QMenu* studyMenu_ = nullptr;
    QMenu* viewMenu_ = nullptr;
    QAction* resetLayout_ = nullptr;
    QAction* setUp_ = nullptr;
    QList<QAction*> needWorkbench_;
    int opening_ = 0; ///< Counts requests to open, so that only the last one lands.
    int keysToLoad_ = 0;
    bool openedUntold_ = false; ///< A run that starts by itself must wait for the keys.
    bool deviceChosen_ = false; ///< In the settings, since the workbench was opened.
    bool closing_ = false;
};

} // namespace warpsmith::ui
