#include "workers/worker_list.h"

#include "common/wording.h"
#include "language/translated.h"

#include <algorithm>

#include <QHeaderView>

namespace warpsmith::ui {
namespace {

using Phase = WorkerReport::State;

constexpr int detailColumn = 2;

Cell stateCell(const WorkerReport& report) {
    switch (report.state) {
    case Phase::Unstarted:
        return {WorkerList::tr("not started"), Tone::Quiet};
    case Phase::Starting:
        return {WorkerList::tr("starting"), Tone::Quiet};
    case Phase::Pending:
        return {WorkerList::tr("pending"), Tone::Warning};
    case Phase::Idle:
        return report.device->kind == DeviceKind::None
                   ? Cell{WorkerList::tr("no device"), Tone::Bad}
                   : Cell{WorkerList::tr("idle")};
    case Phase::Busy:
        return {WorkerList::tr("busy"), Tone::Good};
    case Phase::Lost:
        return {WorkerList::tr("lost"), Tone::Warning};
    case Phase::Failed:
        break;
    }
    return {WorkerList::tr("failed"), Tone::Bad};
}

Cell sandboxCell(const DeviceInfo* device) {
    if (device == nullptr) {
        return {};
    }
    return device->sandboxProblem.empty() ? Cell{WorkerList::tr("confined")}
                                          : Cell{WorkerList::tr("unconfined"), Tone::Warning};
}

RowsModel::Row rowOf(const WorkerReport& report) {
    constexpr int longestName = 24;
    const DeviceInfo* device = report.device.get();
    const QString name = qs(report.name);
    QStringList tip{name, translated(report.detail),
                    device != nullptr ? qs(device->sandboxProblem) : QString()};
    tip.removeAll(QString());
    return {{{name.size() > longestName ? name.left(longestName - 1) + u'…' : name},
             stateCell(report),
             {translated(report.detail)},
             {device != nullptr ? qs(device->name) : QString()},
             {qs(report.host)},
             {qs(report.job)},
             sandboxCell(device),
             {.text = QString::number(report.finished), .figure = true}},
            tip.join(u'\n')};
}

} // namespace

WorkerList::WorkerList(const char* name)
    : WorkerList(name, new RowsModel({tr("Worker"), tr("State"), tr("Detail"), tr("Device"),
                                      tr("Host"), tr("Job"), tr("Sandbox"), tr("Done")},
                                     nullptr)) {}

WorkerList::WorkerList(const char* name, RowsModel* rows)
    : RecordList(name, rows, detailColumn), rows_(rows) {
    rows_->setParent(this);
    header()->setSectionResizeMode(detailColumn, QHeaderView::Fixed);
}

void WorkerList::resizeEvent(QResizeEvent* event) {
    RecordList::resizeEvent(event);
    fitDetail();
}

/// It takes the room that is left, but long names of hosts and GPUs must not squeeze it out.
void WorkerList::fitDetail() {
    const int least = 27 * fontMetrics().averageCharWidth();
    const int others = header()->length() - columnWidth(detailColumn);
    setColumnWidth(detailColumn, std::max(least, viewport()->width() - others));
}

void WorkerList::setReports(const std::vector<WorkerReport>& reports) {
    constexpr int jobColumn = 5;
    std::vector<RowsModel::Row> rows;
    std::ranges::transform(reports, std::back_inserter(rows), rowOf);
    rows_->setRows(std::move(rows));
    setColumnHidden(jobColumn,
                    std::ranges::all_of(reports, &std::string::empty, &WorkerReport::job));
    fitDetail();
}

QString WorkerList::summary(const std::vector<WorkerReport>& reports) {
    const auto count = [&](std::initializer_list<Phase> states) {
        return std::ranges::count_if(reports, [&](const WorkerReport& report) {
            return std::ranges::count(states, report.state) > 0;
        });
    };
    QStringList parts;
    for (const auto& [text, number] : {std::pair(tr("%1 busy"), count({Phase::Busy})),
                                       {tr("%1 idle"), count({Phase::Idle})},
                                       {tr("%1 starting"), count({Phase::Starting})},
                                       {tr("%1 pending"), count({Phase::Pending})},
                                       {tr("%1 lost"), count({Phase::Lost})},
                                       {tr("%1 failed"), count({Phase::Failed})},
                                       {tr("%1 not started"), count({Phase::Unstarted})}}) {
        if (number > 0) {
            parts << text.arg(number);
        }
    }
    return tr("Workers: %1").arg(parts.join(QStringLiteral(" · ")));
}

QString devicesText(const std::vector<std::string>& names) {
    QStringList parts;
    std::ranges::transform(names, std::back_inserter(parts), qs);
    return parts.join(QStringLiteral("; "));
}

std::vector<std::string> devicesIn(const QString& text) {
    std::vector<std::string> names;
    for (const QString& part : text.split(u';')) {
        if (!part.trimmed().isEmpty()) {
            names.push_back(part.trimmed().toStdString());
        }
    }
    return names;
}

} // namespace warpsmith::ui
