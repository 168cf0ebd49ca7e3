#pragma once

#include "common/record_list.h"
#include "evaluate/pool.h"

namespace warpsmith::ui {

/// A row for each worker: what it is doing, where, and on what.
class WorkerList : public RecordList {
    Q_OBJECT

public:
    explicit WorkerList(const char* name);

    void setReports(const std::vector<WorkerReport>& reports);

    /// "Workers: 2 busy · 1 pending".
    static QString summary(const std::vector<WorkerReport>& reports);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    WorkerList(const char* name, RowsModel* rows);

    void fitDetail();

    RowsModel* rows_;
};

/// Several devices in one line. Semicolons part them, since a name may hold commas and spaces.
QString devicesText(const std::vector<std::string>& names);
std::vector<std::string> devicesIn(const QString& text);

} // namespace warpsmith::ui
