#include "workers/consent.h"

#include "common/confirm.h"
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

void Consent::askAbout(const QStringList& addresses, QWidget* parent, Session& session) {
    confirm(parent, tr("A service that you have not used"),
            tr("This study asks its models at:\n\n%1\n\nWhoever runs that service would get the "
               "prompts, with lessons and documents from your memory, and any key that you have "
               "set for it. Do you trust it? If not, cancel, and choose another model in Run "
               "settings.")
                .arg(addresses.join(u'\n')),
            QMessageBox::Yes, [&session] { session.trustAddresses(); });
}

} // namespace warpsmith::ui
