#pragma once

#include <QCoreApplication>

class QWidget;

namespace warpsmith::ui {

class Session;

/// Asks whether code that the user did not write may run with no sandbox, and tells the session.
class Consent {
    Q_DECLARE_TR_FUNCTIONS(Consent)

public:
    /// `problem` says why there is none, and the cure. The dialog does not block.
    static void ask(QWidget* parent, Session& session, const QString& problem);
};

} // namespace warpsmith::ui
