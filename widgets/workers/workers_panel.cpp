#include "workers/workers_panel.h"

#include "common/wording.h"
#include "session/session.h"
#include "workers/worker_list.h"

#include <algorithm>

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace warpsmith::ui {

using Phase = WorkerReport::State;

WorkersPanel::WorkersPanel(Session& session)
    : session_(session), list_(new WorkerList("workers")), note_(noteLabel()),
      start_(makeAction(this, "startWorkers", tr("Start the workers"),
                        tr("Start them before there is work, and try again those that failed"))),
      release_(makeAction(this, "releaseWorkers", tr("Release the workers"),
                          tr("End them, and give their GPUs and Slurm jobs back"))) {
    list_->setAccessibleName(tr("Workers"));
    note_->setObjectName("workersNote");
    auto* footer = new QHBoxLayout;
    footer->addWidget(note_, 1);
    footer->addWidget(actionButton(start_));
    footer->addWidget(actionButton(release_));
    QBoxLayout* layout = panelLayout(this);
    layout->addWidget(list_, 1);
    layout->addLayout(footer);
    connect(start_, &QAction::triggered, &session, &Session::startWorkers);
    connect(release_, &QAction::triggered, &session, &Session::releaseWorkers);
    connect(&session, &Session::stateChanged, this, &WorkersPanel::refresh);
    connect(list_, &RecordList::picked, this, &WorkersPanel::refresh);
    refresh();
}

void WorkersPanel::refresh() {
    const std::vector<WorkerReport>& reports = session_.workers();
    const bool started = reports.front().state != Phase::Unstarted;
    list_->setReports(reports);
    start_->setEnabled(!started ||
                       std::ranges::count(reports, Phase::Failed, &WorkerReport::state) > 0);
    start_->setText(started ? tr("Try again") : tr("Start the workers"));
    release_->setEnabled(started && session_.idle());
    note_->setText(note());
}

QString WorkersPanel::note() const {
    const std::vector<WorkerReport>& reports = session_.workers();
    if (reports.front().state == Phase::Unstarted) {
        return tr("They start when you first run or evaluate. Run settings names the devices.");
    }
    // A row has no room for an error and its cure.
    auto shown = std::ranges::find(reports, Phase::Failed, &WorkerReport::state);
    if (const std::optional<int> marked = list_->marked();
        marked && *marked < std::ssize(reports)) {
        shown = reports.begin() + *marked;
    }
    if (shown != reports.end()) {
        const bool troubled = shown->state != Phase::Busy && !shown->detail.empty();
        const std::string problem =
            troubled || !shown->device ? shown->detail : shown->device->sandboxProblem;
        if (!problem.empty()) {
            return tr("%1: %2").arg(qs(shown->name), qs(problem));
        }
    }
    const std::optional<DeviceInfo>& ranking = session_.machine();
    if (ranking && std::ranges::any_of(reports, [&](const WorkerReport& report) {
            return report.device && report.device->name != ranking->name;
        })) {
        return tr("Candidates are ranked on %1. Other GPUs measure the best ones too, and an "
                  "emulator beside a GPU stands by.")
            .arg(qs(ranking->name));
    }
    return tr(
        "Each worker times its own reference. If one is lost, its evaluation is tried again.");
}

} // namespace warpsmith::ui
