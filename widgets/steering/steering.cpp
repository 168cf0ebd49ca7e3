#include "steering/steering.h"

#include "common/background.h"
#include "common/file_dialogs.h"
#include "common/wording.h"
#include "report/page.h"
#include "session/selection.h"
#include "session/session.h"
#include "steering/hint_dialog.h"
#include "steering/remeasure_dialog.h"
#include "task/export.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace warpsmith::ui {
namespace {

void present(QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace

Steering::Steering(Session& session, Selection& selection)
    : session_(session), selection_(selection),
      branch_(makeAction(this, "branch", {},
                         tr("Let the agents go on from the selected candidate, and not from the "
                            "best"),
                         "Ctrl+Shift+B")),
      hint_(makeAction(this, "hint", {}, tr("Tell the agents what to try, or what to leave alone"),
                       "Ctrl+K")),
      remeasure_(makeAction(this, "remeasure", tr("Measure again…"),
                            tr("Evaluate candidates again, here or on another device"),
                            "Ctrl+Shift+D")),
      report_(makeAction(this, "writeReport", tr("Write a report…"),
                         tr("Write the study as one HTML page"), "Ctrl+Shift+P")),
      devices_(new QComboBox) {
    auto* more = new QToolButton;
    more->setObjectName("more");
    more->setText(tr("More"));
    more->setPopupMode(QToolButton::InstantPopup);
    more->setMenu(new QMenu(more));
    more->menu()->setToolTipsVisible(true);
    more->menu()->addActions({remeasure_, report_});
    more->setAutoRaise(true);
    devices_->setObjectName("shownDevice");
    devices_->setAccessibleName(tr("The device whose numbers are shown"));
    devices_->setToolTip(devices_->accessibleName());
    devices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    devices_->setMinimumContentsLength(18);
    branch_->setIconText(tr("Branch"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    for (QAction* action : {branch_, hint_}) {
        QToolButton* button = actionButton(action);
        button->setAutoRaise(true);
        layout->addWidget(button);
    }
    layout->addWidget(more);
    layout->addWidget(devices_);

    connect(branch_, &QAction::triggered, this,
            [this] { session_.branch(selection_.candidate().id); });
    connect(hint_, &QAction::triggered, this, [this] { present(new HintDialog(session_, this)); });
    connect(remeasure_, &QAction::triggered, this,
            [this] { present(new RemeasureDialog(session_, selection_, this)); });
    connect(report_, &QAction::triggered, this, [this] {
        const std::string stem =
            session_.path().empty() ? fileStem(*session_.task()) : session_.path().stem().string();
        chooseNewFile(this, tr("Write a report"), qs(stem + ".html"),
                      [this](const QString& path) { writeReport(path); });
    });
    connect(devices_, &QComboBox::activated, this,
            [this](int row) { session_.showDevice(session_.study().devices().at(row).name); });
    connect(&session, &Session::applied, this, [this](const Event& event) {
        if (const auto* branched = std::get_if<event::Branched>(&event.body)) {
            emit told((session_.running() ? tr("The agents now go on from %1.")
                                          : tr("The next run goes on from %1. Run (F5) starts it."))
                          .arg(Wording::candidate(branched->candidate)),
                      Tone::Good);
        }
    });
    connect(&selection, &Selection::changed, this, &Steering::refresh);
    connect(&session, &Session::stateChanged, this, &Steering::refresh);
    refresh();
}

void Steering::refresh() {
    const Study& study = session_.study();
    branch_->setText(tr("Branch from %1").arg(Wording::candidate(selection_.candidate().id)));
    branch_->setEnabled(study.candidates().size() > 1);
    const std::size_t hints = study.standingHints().size();
    hint_->setText(hints == 0 ? tr("Hint…") : tr("Hints (%1)…").arg(hints));
    hint_->setIconText(hint_->text());
    remeasure_->setEnabled(session_.idle());
    listDevices();
}

void Steering::listDevices() {
    const Study& study = session_.study();
    bool listed = devices_->count() == std::ssize(study.devices());
    for (int row = 0; listed && row < devices_->count(); ++row) {
        listed = devices_->itemText(row) == qs(study.devices()[row].name);
    }
    if (!listed) {
        devices_->clear();
        for (const DeviceInfo& device : study.devices()) {
            devices_->addItem(qs(device.name));
        }
    }
    devices_->setCurrentIndex(study.device() ? devices_->findText(qs(study.device()->name)) : -1);
    devices_->setVisible(devices_->count() > 1);
    devices_->setEnabled(session_.idle());
}

void Steering::writeReport(const QString& path) {
    emit told(tr("Writing %1…").arg(path), Tone::Quiet);
    session_.background().run(
        this,
        [this, path, study = session_.study(), file = session_.path()]() -> Background::Delivery {
            report::writePage(report::pageOf(study, {.provenance = report::provenanceOf(file)}),
                              path.toStdString(), true);
            return [this, path] { emit told(tr("Wrote %1").arg(path), Tone::Good); };
        },
        [this](const QString& problem) { emit told(problem, Tone::Bad); });
}

} // namespace warpsmith::ui
