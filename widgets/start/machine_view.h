#pragma once

#include "common/record_list.h"
#include "doctor/doctor.h"

class QTimer;

namespace warpsmith::ui {

class Background;

/// The lines of `warpsmith doctor`.
class FindingsList : public RecordList {
    Q_OBJECT

public:
    explicit FindingsList(const char* name);

    void setFindings(const std::vector<doctor::Finding>& findings);

private:
    FindingsList(const char* name, RowsModel* rows);
    static QString partName(const std::string& part);

    RowsModel* rows_;
};

/// What this machine can do. Python is asked only once the view has been in sight for a moment,
/// since importing PyTorch takes seconds.
class MachineView : public QWidget {
    Q_OBJECT

public:
    explicit MachineView(Background& background);
    ~MachineView() override;

    void setMachine(const DeviceInfo& machine, const WorkerOptions& worker);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void askPython();
    void list();

    Background& background_;
    std::optional<DeviceInfo> machine_;
    std::string python_;
    std::vector<doctor::Finding> pythonFindings_;
    std::stop_source asking_;
    QTimer* delay_;
    QLabel* summary_;
    FindingsList* findings_;
};

} // namespace warpsmith::ui
