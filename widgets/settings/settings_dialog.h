#pragma once

#include "evaluate/evaluator.h"
#include "study/events.h"
#include "task/options.h"

#include <QDialog>

class QComboBox;
class QGridLayout;
class QLabel;
class QPlainTextEdit;

namespace warpsmith::ui {

class Form;
class Session;

/// Everything that the flags of `warpsmith run` set, for the run under way or the next. It never
/// sees a key.
class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    SettingsDialog(Session& session, QWidget* parent);

    void accept() override; ///< Stays open, and says why, if the settings cannot work.

private:
    QWidget* makeSearchPage();
    void addStrategyFields(Form& form, const QComboBox& strategy);
    QWidget* makeModelsPage();
    QWidget* makePromptsPage();
    QWidget* makeTaskPage();
    static void addAgent(QGridLayout& grid, int column, const QString& name,
                         RunSettings::Agent& agent, const std::vector<RunSettings::Agent>& saved);
    std::vector<std::string> sizes() const;
    void apply();

    Session& session_;
    RunSettings settings_;
    int rounds_;
    TaskOptions task_;
    WorkerOptions worker_;
    std::string devices_; ///< As they are typed.
    double timeoutSeconds_;
    QPlainTextEdit* sizes_;
    QLabel* problem_;
};

} // namespace warpsmith::ui
