#include "steering/remeasure_dialog.h"

#include "common/background.h"
#include "common/wording.h"
#include "evaluate/pool.h"
#include "session/selection.h"
#include "session/session.h"
#include "support/installation.h"

#include <numeric>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace warpsmith::ui {
namespace {

enum class Scope { Best, Selected, All };

} // namespace

RemeasureDialog::RemeasureDialog(Session& session, const Selection& selection, QWidget* parent)
    : QDialog(parent), session_(session), selected_(selection.candidate().id),
      device_(new QComboBox), scope_(new QComboBox), problem_(noteLabel(Tone::Bad)) {
    setWindowTitle(tr("Measure again"));
    device_->setObjectName("remeasureDevice");
    device_->setEditable(true);
    device_->addItems({"auto", "gpu", "emulator"});
    for (const QFileInfo& file :
         QDir(qs(resourcePath("gpus").string())).entryInfoList({"*.toml"})) {
        device_->addItem("emulator:" + file.completeBaseName());
    }
    device_->setCurrentText(qs(session.options().search.worker.device));
    device_->setToolTip(tr("Or type gpu:N, ssh://HOST or slurm."));
    scope_->setObjectName("remeasureScope");
    scope_->addItems({tr("The best, and those that led to it"),
                      tr("The selected one: %1").arg(Wording::candidate(selected_)),
                      tr("All %1").arg(session.study().candidates().size())});
    QLabel* about = noteLabel();
    about->setText(tr("The reference is timed there too. The study keeps each device's numbers "
                      "apart, and the toolbar chooses whose are shown. Later runs in this window "
                      "use the new device."));
    problem_->setObjectName("remeasureProblem");
    problem_->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    measure_ = buttons->button(QDialogButtonBox::Ok);
    measure_->setText(tr("&Measure"));

    auto* form = new QFormLayout;
    form->addRow(tr("&Device"), device_);
    form->addRow(tr("&Candidates"), scope_);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(about);
    layout->addWidget(problem_);
    layout->addStretch(1);
    layout->addWidget(buttons);
    resize(520, 240);
    connect(buttons, &QDialogButtonBox::accepted, this, &RemeasureDialog::probe);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

std::vector<int> RemeasureDialog::chosen() const {
    const Study& study = session_.study();
    const auto scope = static_cast<Scope>(scope_->currentIndex());
    std::vector<int> ids;
    if (scope == Scope::All) {
        ids.resize(study.candidates().size() - 1);
        std::iota(ids.begin(), ids.end(), 1);
    } else if (scope == Scope::Selected && selected_ > 0) {
        ids.push_back(selected_);
    } else if (scope == Scope::Best) {
        for (const Candidate* at = study.best(); at && !at->parents.empty();
             at = &study.candidates()[at->parents[0]]) {
            ids.insert(ids.begin(), at->id);
        }
    }
    // The search times the reference unasked, where the device has not yet.
    return ids.empty() ? std::vector{0} : ids;
}

/// Asks first, or a device that is not there would only compile, and replace the one that is.
void RemeasureDialog::probe() {
    WorkerOptions worker = session_.options().search.worker;
    worker.device = device_->currentText().trimmed().toStdString();
    problem_->hide();
    measure_->setEnabled(false);
    measure_->setText(tr("Looking for the device…"));
    session_.background().run(
        this,
        [this, worker]() -> Background::Delivery {
            validateDeviceName(worker.device);
            // One elsewhere may be long in coming, and the Workers panel follows it.
            const auto found =
                isRemote(worker) ? std::nullopt : std::optional(describeDevice(worker));
            return [this, worker, found] {
                if (found && found->kind == DeviceKind::None) {
                    showProblem(qs(found->problem));
                } else if (isVisible()) {
                    session_.remeasure(worker.device, chosen());
                    accept();
                }
            };
        },
        [this](const QString& message) { showProblem(message); });
}

void RemeasureDialog::showProblem(const QString& message) {
    problem_->setText(message);
    problem_->show();
    measure_->setEnabled(true);
    measure_->setText(tr("&Measure"));
}

} // namespace warpsmith::ui
