#include "workers/consent.h"

#include "session/session.h"

#include <QMessageBox>
#include <QPushButton>

namespace warpsmith::ui {

void Consent::ask(QWidget* parent, Session& session, const QString& problem) {
    auto* box = new QMessageBox(QMessageBox::Warning, tr("No sandbox"), {},
                                QMessageBox::Yes | QMessageBox::Cancel, parent);
    box->setObjectName("consent");
    box->setTextFormat(Qt::PlainText);
    box->setText(tr("This code comes from a model or from someone else, and there is no sandbox to "
                    "run it in. Unconfined, it can read and change your files and use the "
                    "network.\n\nWhy there is none, and the cure: %1\n\nYour consent holds until "
                    "you close this study.")
                     .arg(problem));
    box->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    box->button(QMessageBox::Yes)->setText(tr("Run &unconfined"));
    box->setDefaultButton(QMessageBox::Cancel);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QDialog::finished, &session,
                     [&session](int answer) { session.answerConsent(answer == QMessageBox::Yes); });
    box->open();
}

} // namespace warpsmith::ui
