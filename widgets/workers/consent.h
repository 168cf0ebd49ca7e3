#pragma once

#include <QCoreApplication>

class QWidget;

namespace warpsmith::ui {

class Session;

/// Asks what only the user can allow, and tells the session. The dialogs do not block.
class Consent {
    Q_DECLARE_TR_FUNCTIONS(Consent)

public:
    /// To run others' code with no sandbox. `problem` says why there is none, and the cure.
    static void ask(QWidget* parent, Session& session, const QString& problem);

    /// To call the model services that only the study names.
    static void askAbout(const QStringList& addresses, QWidget* parent, Session& session);
};

} // namespace warpsmith::ui
