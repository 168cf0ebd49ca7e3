#include "window/run_bar.h"

#include "common/appearance.h"
#include "common/elided_label.h"
#include "common/wording.h"
#include "language/translated.h"
#include "session/session.h"
#include "settings/settings_dialog.h"
#include "steering/steering.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPainter>

namespace warpsmith::ui {
namespace {

/// Drawn here, so that it takes the palette's colours. The shapes are on a grid of 16.
QIcon shapeIcon(std::initializer_list<QPolygonF> shapes, Tone tone) {
    constexpr int scale = 4;
    QPixmap pixmap(16 * scale, 16 * scale);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toneColour(tone));
    for (const QPolygonF& shape : shapes) {
        painter.drawPolygon(shape);
    }
    painter.end();
    return pixmap;
}

} // namespace

RunBar::RunBar(Session& session, Selection& selection)
    : session_(session), steering_(new Steering(session, selection)),
      activity_(new ElidedLabel(Tone::Plain)), models_(plainLabel({}, Tone::Quiet)) {
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({16, 16});
    activity_->setObjectName("activity");
    activity_->setContentsMargins(8, 0, 0, 0);
    models_->setObjectName("models");
    models_->setContentsMargins(8, 0, 8, 0);
    addCommands();
    connect(steering_, &Steering::told, this, &RunBar::told);
    connect(&session, &Session::stateChanged, this, &RunBar::refresh);
    refresh();
}

void RunBar::addCommands() {
    run_ = makeAction(this, "run", {}, tr("Let the agents work"), "F5");
    connect(run_, &QAction::triggered, &session_, &Session::run);
    pause_ = makeAction(this, "pause", tr("Pause"),
                        tr("Finish what has begun, and start nothing new"), "F8");
    pause_->setCheckable(true);
    connect(pause_, &QAction::triggered, &session_, &Session::setPaused);
    stop_ = makeAction(this, "stop", tr("Stop"), tr("Cancel what has begun, and end the run"),
                       "Shift+F5");
    connect(stop_, &QAction::triggered, &session_, &Session::stop);
    followPalette(this, [this] {
        run_->setIcon(shapeIcon({QPolygonF({{3, 2}, {14, 8}, {3, 14}})}, Tone::Best));
        pause_->setIcon(shapeIcon({QRectF(3, 3, 4, 10), QRectF(9, 3, 4, 10)}, Tone::Plain));
        stop_->setIcon(shapeIcon({QRectF(3, 3, 10, 10)}, Tone::Bad));
    });
    addSeparator();

    automatic_ = makeAction(this, "automatic", tr("Automatic"),
                            tr("Accept every step without asking"), "F9");
    automatic_->setCheckable(true);
    connect(automatic_, &QAction::triggered, &session_, &Session::setAutomatic);
    // A tick says "on" more plainly than a sunken button. The action keeps its key in the menu.
    removeAction(automatic_);
    auto* tick = new QCheckBox(automatic_->text());
    tick->setObjectName(automatic_->objectName());
    tick->setToolTip(automatic_->toolTip());
    connect(tick, &QCheckBox::clicked, automatic_, &QAction::trigger);
    connect(automatic_, &QAction::toggled, tick, &QCheckBox::setChecked);
    addWidget(tick);
    addSeparator();
    addWidget(steering_);
    addSeparator();

    // The holder takes the spare room, and a long message pushes nothing off the bar.
    auto* holder = new QWidget;
    holder->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    panelLayout(holder)->addWidget(activity_);
    addWidget(holder);
    addWidget(models_);
    QAction* settings = makeAction(this, "settings", tr("Run settings…"),
                                   tr("The strategy, models, budgets, sizes and device"), "Ctrl+,");
    settings->setIconText(settings->text());
    connect(settings, &QAction::triggered, this, &RunBar::editSettings);
    commands_ = {run_, pause_, stop_, automatic_, settings};
    commands_ << steering_->actions();
}

void RunBar::refresh() {
    const bool running = session_.running();
    const int rounds = session_.nextRounds();
    if (running) {
        run_->setText(tr("Run"));
    } else if (session_.study().roundsDone() == 0) {
        run_->setText(rounds == 1 ? tr("Run 1 round") : tr("Run %1 rounds").arg(rounds));
    } else {
        run_->setText(rounds == 1 ? tr("Run 1 more round") : tr("Run %1 more rounds").arg(rounds));
    }
    run_->setEnabled(!running && !session_.lacksDevice());
    pause_->setEnabled(running);
    pause_->setChecked(session_.paused());
    stop_->setEnabled(running || !session_.status().activity.empty());
    automatic_->setChecked(session_.automatic());

    const Study& study = session_.study();
    QString text = activity();
    if (running && !study.ending() && study.settings().lastRound > 0) {
        // A round that has its candidate goes on until the next one's first step or call.
        int round = std::max(study.roundsDone(), 1);
        round = std::max(round, study.steps().empty() ? 0 : study.steps().back().round);
        round = std::max(round, study.calls().empty() ? 0 : study.calls().back().round);
        text = tr("Round %1 of %2 · %3").arg(round).arg(study.settings().lastRound).arg(text);
    }
    activity_->setText(text);
    activity_->setToolTip(plainTip(text));
    models_->setText(fontMetrics().elidedText(models(), Qt::ElideRight, 340));
    models_->setToolTip(plainTip(models()));
}

QString RunBar::activity() const {
    const SearchStatus& status = session_.status();
    switch (status.state) {
    case SearchState::Working:
        return translated(status.activity);
    case SearchState::Paused:
        return status.activity.empty() ? tr("Paused")
                                       : tr("Pausing · %1").arg(translated(status.activity));
    case SearchState::AwaitingDecision:
        if (const std::size_t count = session_.study().pendingSteps().size(); count > 1) {
            return tr("%1 steps wait for your decision").arg(count);
        }
        return tr("A step waits for your decision");
    case SearchState::AwaitingReply:
        return tr("Waiting for a pasted reply");
    case SearchState::Idle:
        break;
    }
    if (session_.running()) {
        return tr("Starting…");
    }
    const auto& ending = session_.study().ending();
    if (ending && ending->reason == EndReason::Failed) {
        return tr("The run failed."); // The banner has the cause.
    }
    if (ending && ending->reason == EndReason::Unfit) {
        return tr("The task is unfit.");
    }
    return ending ? Wording::ending(*ending).simplified() : QString();
}

QString RunBar::models() const {
    // The address shows because a study from elsewhere chooses where the user's key is sent.
    const auto name = [](const RunSettings::Agent& agent) {
        return agent.baseUrl.empty() ? qs(agent.model)
                                     : tr("%1 at %2").arg(qs(agent.model), qs(agent.baseUrl));
    };
    const RunSettings settings = session_.running() && session_.status().state != SearchState::Idle
                                     ? session_.study().settings()
                                     : session_.nextSettings();
    const QString coder = name(settings.coder);
    const QString judge = name(settings.judge);
    QStringList parts{coder == judge ? tr("Model: %1").arg(coder)
                                     : tr("Coder: %1 · Judge: %2").arg(coder, judge)};
    if (settings.grader.model != RunSettings::Agent().model) {
        parts << tr("Grader: %1").arg(name(settings.grader));
    }
    parts << (settings.samples > 1
                  ? tr("Strategy: %1, %2 samples")
                        .arg(qs(settings.strategy), QString::number(settings.samples))
                  : tr("Strategy: %1").arg(qs(settings.strategy)));
    return parts.join(QStringLiteral(" · "));
}

void RunBar::editSettings() {
    auto* dialog = new SettingsDialog(session_, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace warpsmith::ui
