#pragma once

#include <QWidget>

class QLabel;

namespace warpsmith::ui {

class Session;
class WorkerList;

/// The session's workers, with a way to start them early and to give them back.
class WorkersPanel : public QWidget {
    Q_OBJECT

public:
    explicit WorkersPanel(Session& session);

private:
    void refresh();
    QString note() const;

    Session& session_;
    WorkerList* list_;
    QLabel* note_;
    QAction* start_;
    QAction* release_;
};

} // namespace warpsmith::ui
