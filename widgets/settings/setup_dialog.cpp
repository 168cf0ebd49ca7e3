#include "settings/setup_dialog.h"

#include "common/wording.h"
#include "settings/devices_page.h"
#include "settings/models_page.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QTabWidget>

namespace warpsmith::ui {

SetupDialog::SetupDialog(StoredSettings settings, std::filesystem::path folder,
                         const WorkerOptions& worker, Background& background, QWidget* parent)
    : QDialog(parent), settings_(std::move(settings)), folder_(std::move(folder)),
      pages_(new QTabWidget), models_(new ModelsPage(settings_, background)),
      problem_(noteLabel(Tone::Bad)) {
    setWindowTitle(tr("Models and devices"));
    pages_->setObjectName("setupPages");
    pages_->addTab(models_, tr("Models"));
    pages_->addTab(new DevicesPage(settings_, worker, background), tr("Devices"));
    problem_->setObjectName("setupProblem");
    problem_->setText(qs(settings_.problem));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(models_, &ModelsPage::keysChanged, this, [this] {
        save();
        if (closing_ && !models_->storing()) {
            reject();
        }
    });
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(pages_, 1);
    layout->addWidget(problem_);
    layout->addWidget(buttons);
    resize(880, 600);
}

SetupDialog::~SetupDialog() {
    delete pages_; // Before the settings that they write into.
}

bool SetupDialog::save() {
    emit changed(settings_);
    try {
        settings_.write(folder_);
        return true;
    } catch (const Error& error) {
        problem_->setText(
            tr("These settings last only until Warpsmith closes: %1").arg(qs(error.what())));
        return false;
    }
}

void SetupDialog::done(int result) {
    models_->storeKey();
    if (models_->storing() && !std::exchange(closing_, true)) {
        return;
    }
    // It stays open once, so that a failure is read.
    if (save() || std::exchange(warned_, true)) {
        QDialog::done(result);
    }
}

} // namespace warpsmith::ui
