#pragma once

#include "doctor/doctor.h"
#include "settings/stored_settings.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace warpsmith {
class WorkerPool;
}

namespace warpsmith::ui {

class Background;
class FindingsList;
class RecordList;
class RowsModel;
class WorkerList;

/// What there is to run kernels on, which of them are the default, and Python. It writes into
/// `settings` as the user chooses.
class DevicesPage : public QWidget {
    Q_OBJECT

public:
    DevicesPage(StoredSettings& settings, WorkerOptions worker, Background& background);
    ~DevicesPage() override;

protected:
    void showEvent(QShowEvent* event) override; ///< Looks for the devices, the first time.

private:
    void list(const std::vector<doctor::NamedDevice>& devices);
    bool takeDevices();
    void testDevices();
    void followTest();
    void endTest();
    void checkPython();

    StoredSettings& settings_;
    WorkerOptions worker_;
    Background& background_;
    std::vector<std::string> names_; ///< Of the rows.
    bool onGpu_ = false;
    bool looked_ = false;
    std::stop_source listing_;
    std::stop_source checking_;
    RowsModel* rows_;
    RecordList* list_;
    QLabel* note_;
    QLineEdit* devices_;
    QLabel* problem_;
    WorkerList* tested_;
    FindingsList* python_;
    std::shared_ptr<WorkerPool> pool_; ///< While a test goes on.
    std::shared_ptr<void> watching_;
};

} // namespace warpsmith::ui
