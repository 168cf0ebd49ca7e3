#pragma once

#include "metrics/device_info.h"

#include <filesystem>

#include <QWidget>

class QBoxLayout;
class QTreeWidget;

namespace warpsmith {
struct WorkerOptions;
}

namespace warpsmith::ui {

class Background;
class MachineView;
class Preferences;
class RecentStudies;

/// What the window shows with nothing open: recent and recorded studies, the bundled tasks, the
/// lessons, and what this machine can do.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Each of `openers` becomes a button, the first one the main one; and so does `setUp`.
    StartPage(Background& background, const Preferences& preferences,
              const std::filesystem::path& stateFolder, const QList<QAction*>& openers,
              QAction* setUp);

    void setMachine(const DeviceInfo& machine, const WorkerOptions& worker);

signals:
    void chosen(const QString& pathOrName);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QBoxLayout* makeWork(Background& background);
    void listTasks(Background& background);

    RecentStudies* recent_;
    QTreeWidget* tasks_;
    MachineView* machine_;
};

} // namespace warpsmith::ui
