#include "start/machine_view.h"

#include "common/background.h"
#include "common/wording.h"
#include "language/translated.h"
#include "llm/keys.h"
#include "session/session.h"
#include "support/text.h"
#include "workers/worker_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTimer>

namespace warpsmith::ui {

FindingsList::FindingsList(const char* name)
    : FindingsList(name, new RowsModel({tr("Part"), tr("Present"), tr("Detail")}, nullptr)) {}

FindingsList::FindingsList(const char* name, RowsModel* rows)
    : RecordList(name, rows, 2), rows_(rows) {
    rows->setParent(this);
    setHeaderHidden(true);
}

QString FindingsList::partName(const std::string& part) {
    const std::map<std::string, QString> names{{"compiler", tr("Compiler")},
                                               {"device", tr("Device")},
                                               {"gpu", tr("GPU")},
                                               {"counters", tr("Counters")},
                                               {"sandbox", tr("Sandbox")},
                                               {"model keys", tr("Models' keys")},
                                               {"python", QStringLiteral("Python")}};
    return names.contains(part) ? names.at(part) : qs(part);
}

void FindingsList::setFindings(const std::vector<doctor::Finding>& findings) {
    std::vector<RowsModel::Row> rows;
    for (const auto& [part, present, detail] : findings) {
        const QString text = translated(oneLine(detail));
        rows.push_back({{{partName(part)},
                         present ? Cell{tr("yes"), Tone::Good} : Cell{tr("no"), Tone::Warning},
                         {text, Tone::Quiet}},
                        text});
    }
    rows_->setRows(std::move(rows));
}

MachineView::MachineView(Background& background)
    : background_(background), delay_(new QTimer(this)), summary_(noteLabel(Tone::Plain)),
      findings_(new FindingsList("findings")) {
    summary_->setObjectName("machine");
    summary_->setText(tr("Looking for a device…"));
    findings_->setAccessibleName(tr("What this machine has and lacks"));
    setFocusProxy(findings_);
    delay_->setSingleShot(true);
    delay_->setInterval(2000);
    connect(delay_, &QTimer::timeout, this, &MachineView::askPython);
    QBoxLayout* layout = panelLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(summary_);
    layout->addWidget(findings_, 1);
}

MachineView::~MachineView() {
    asking_.request_stop();
}

void MachineView::setMachine(const DeviceInfo& machine, const WorkerOptions& worker) {
    if (machine_ != machine || python_ != worker.python) {
        asking_.request_stop();
        pythonFindings_.clear();
        delay_->start();
    }
    machine_ = machine;
    python_ = worker.python;
    summary_->setText(
        usesOtherMachines(worker)
            ? tr("Kernels run on these devices, once there is work: %1. This machine itself has:")
                  .arg(devicesText(deviceNames(worker)))
            : Wording::machine(machine));
    list();
}

void MachineView::showEvent(QShowEvent*) {
    delay_->start();
    list();
}

void MachineView::hideEvent(QHideEvent*) {
    asking_.request_stop();
}

void MachineView::askPython() {
    if (!isVisible() || !machine_ || !pythonFindings_.empty()) {
        return;
    }
    asking_.request_stop();
    asking_ = {};
    // Not as work that the window waits for before it counts as settled.
    background_.run([this, &background = background_, guard = QPointer<QObject>(this),
                     python = python_, onGpu = machine_->kind == DeviceKind::Gpu,
                     stop = asking_.get_token()] {
        std::vector<doctor::Finding> findings;
        try {
            findings = doctor::examinePython(python, onGpu, stop);
        } catch (const std::exception& error) {
            findings = {{"python", false, error.what()}};
        }
        background.post(guard, [this, findings, stop] {
            if (!stop.stop_requested()) {
                pythonFindings_ = findings;
                list();
            }
        });
    });
}

void MachineView::list() {
    if (!machine_) {
        return;
    }
    std::vector<doctor::Finding> findings = doctor::examineDevice(*machine_);
    findings.push_back(doctor::examineKeys());
    if (doctor::Finding& keys = findings.back(); !keys.present) {
        keys.present = !llm::lentKeys().empty();
        keys.detail = (keys.present ? tr("From the window's settings.")
                                    : tr("Only a hosted model needs one: see Models and devices."))
                          .toStdString();
    }
    findings.insert(findings.end(), pythonFindings_.begin(), pythonFindings_.end());
    findings_->setFindings(findings);
}

} // namespace warpsmith::ui
