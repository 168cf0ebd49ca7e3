#include "window/source_writer.h"

#include "common/background.h"
#include "common/confirm.h"
#include "common/file_dialogs.h"
#include "common/wording.h"
#include "session/session.h"
#include "support/error.h"
#include "task/export.h"
#include "task/language.h"

#include <ranges>

namespace warpsmith::ui {

SourceWriter::SourceWriter(Session& session, QWidget* window)
    : QObject(window), session_(session), window_(window) {}

void SourceWriter::save(const std::string& source) {
    const Task& task = *session_.task();
    // Not the task's own name, which a Python task's file has.
    const std::string name =
        fileStem(task) + (languageOf(task, source) == language::cuda ? ".cu" : "_candidate.py");
    chooseNewFile(window_, tr("Save the source"), qs(name), [this, source](const QString& path) {
        write({.files = {{path.toStdString(), source}}});
    });
}

void SourceWriter::exportCandidate(const Candidate& candidate) {
    const Evaluation* evaluation = session_.study().evaluationOf(candidate.id);
    const QString name = Wording::candidate(candidate.id);
    const QString warning = evaluation && evaluation->correct()
                                ? QString()
                                : tr("Warning: %1 has not passed the check.").arg(name);
    chooseNewFile(window_, tr("Export %1").arg(name), qs(exportFileName(*session_.task())),
                  [this, source = candidate.source, warning,
                   flags = evaluation ? evaluation->flags : std::vector<std::string>()](
                      const QString& path) { prepare(source, flags, path, warning); });
}

void SourceWriter::prepare(const std::string& source, const std::vector<std::string>& flags,
                           const QString& path, const QString& warning) {
    session_.background().run(
        this,
        [=, this, task = session_.task()]() -> Background::Delivery {
            Export exported = warpsmith::exportCandidate(*task, source, path.toStdString(), flags);
            if (!warning.isEmpty()) {
                exported.notes.insert(exported.notes.begin(), warning.toStdString());
            }
            QStringList taken; // The file dialog has asked about the first file only.
            for (const ExportedFile& file : exported.files | std::views::drop(1)) {
                if (std::error_code ignored; std::filesystem::exists(file.path, ignored)) {
                    taken << qs(file.path.string());
                }
            }
            return [this, exported, taken] {
                if (taken.isEmpty()) {
                    write(exported);
                    return;
                }
                confirm(window_, tr("Export"),
                        tr("The export also replaces these files:\n%1").arg(taken.join(u'\n')),
                        QMessageBox::Ok, [this, exported] { write(exported); });
            };
        },
        [this](const QString& problem) { report(problem); });
}

void SourceWriter::write(const Export& exported) {
    session_.background().run(
        this,
        [this, exported, study = session_.path()]() -> Background::Delivery {
            QStringList paths;
            for (const ExportedFile& file : exported.files) {
                if (std::error_code ignored; equivalent(file.path, study, ignored)) {
                    fail("{} is the study itself; name another file", study.string());
                }
                paths << qs(file.path.string());
            }
            writeExport(exported, true);
            return [this, paths, notes = exported.notes] {
                QStringList lines{tr("Wrote %1").arg(paths.join(", "))};
                std::ranges::transform(notes, std::back_inserter(lines), qs);
                emit finished(lines.join(u'\n'), notes.empty() ? Tone::Good : Tone::Warning);
            };
        },
        [this](const QString& problem) { report(problem); });
}

} // namespace warpsmith::ui
