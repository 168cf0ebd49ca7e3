#include "window/workbench.h"

#include "agents/agents_panel.h"
#include "common/wording.h"
#include "editor/editor_panel.h"
#include "review/review_panel.h"
#include "session/preferences.h"
#include "window/banner.h"
#include "window/docks.h"
#include "window/run_bar.h"
#include "window/source_writer.h"
#include "workers/consent.h"
#include "workers/worker_list.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>

namespace warpsmith::ui {

Workbench::Workbench(Document document, SessionOptions options, Background& background,
                     MemoryStore& memory, Preferences& preferences)
    : session_(std::move(document), std::move(options), background), selection_(session_),
      preferences_(preferences), runBar_(new RunBar(session_, selection_)),
      noDevice_(new Banner("noDevice")), problem_(new Banner("problem")),
      written_(new Banner("written")), stale_(new Banner("stale", false)),
      editor_(new EditorPanel(session_, selection_)), docks_(new Docks(preferences)),
      writer_(new SourceWriter(session_, this)), path_(plainLabel({}, Tone::Quiet)),
      workers_(plainLabel({}, Tone::Quiet)), device_(plainLabel({}, Tone::Quiet)),
      spending_(plainLabel({}, Tone::Quiet)) {
    docks_->fill({session_, selection_, memory, preferences_, *editor_, *docks_});
    review_ = docks_->findChild<ReviewPanel*>();
    agents_ = docks_->findChild<AgentsPanel*>();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(runBar_);
    layout->addWidget(noDevice_);
    layout->addWidget(problem_);
    layout->addWidget(written_);
    layout->addWidget(docks_, 1);
    layout->addWidget(stale_);
    layout->addLayout(makeFooter());

    connect(review_, &ReviewPanel::wantsAttention, this, [this] { docks_->raisePanel("review"); });
    connect(docks_, &Docks::appeared, this, [this](std::string_view name) {
        if (name == "compare" && !review_->composing()) {
            docks_->raisePanel(name);
        }
    });
    connect(runBar_, &RunBar::told, written_, &Banner::tell);
    connect(writer_, &SourceWriter::finished, written_, &Banner::tell);
    connect(editor_, &EditorPanel::shownChanged, this, &Workbench::markStale);
    connect(&session_.drafts(), &Drafts::problem, this,
            [this](const QString& message) { problem_->tell(message, Tone::Warning); });
    connect(&session_, &Session::applied, this, &Workbench::attendTo);
    connect(&session_, &Session::stateChanged, this, &Workbench::refreshState);
    connect(&session_, &Session::problem, this,
            [this](const QString& message) { problem_->tell(message, Tone::Bad); });
    connect(&session_, &Session::consentNeeded, this, [this](const QString& problem) {
        problem_->tell(tr("There is no sandbox, so code that you did not write has not been run."),
                       Tone::Warning);
        Consent::ask(this, session_, problem);
    });
    connect(&session_, &Session::addressesNeedConsent, this,
            [this](const QStringList& addresses) { Consent::askAbout(addresses, this, session_); });
    connect(&session_, &Session::consented, problem_, &QWidget::hide);
    if (const ModelCall* call = session_.study().pendingCall(); call && call->model == "manual") {
        docks_->raisePanel("agents");
    }
    if (const auto& ending = session_.study().ending();
        ending && ending->reason == EndReason::Failed) {
        problem_->tell(tr("The last run failed: %1").arg(Wording::ending(*ending)), Tone::Warning);
    }
    if (!session_.drafts().empty()) {
        written_->tell(tr("The window was not closed properly. What you were typing is back."),
                       Tone::Good);
    }
    markStale();
    refreshState();
}

void Workbench::markStale() {
    if (editor_->edited() && selection_.evaluation()) {
        stale_->tell(tr("Stale: the numbers shown are of %1, and not of your edit. Evaluate (F6) "
                        "measures it.")
                         .arg(Wording::candidate(selection_.candidate().id)),
                     Tone::Warning);
    } else {
        stale_->hide();
    }
}

Workbench::~Workbench() {
    // The panels refer to the session and the selection, which would otherwise go first.
    session_.disconnect();
    selection_.disconnect();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

// A focus proxy would do this too, but Tab would then jump to it, past all that comes before.
void Workbench::focusInEvent(QFocusEvent*) {
    if (auto* candidates = findChild<QWidget*>("candidates"); candidates->isVisible()) {
        candidates->setFocus();
    }
}

void Workbench::resetLayout() {
    docks_->resetLayout();
}

QLayout* Workbench::makeFooter() {
    path_->setObjectName("path");
    path_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    path_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    spending_->setObjectName("spending");
    workers_->setObjectName("workersSummary");
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(6, 1, 6, 4);
    footer->setSpacing(24);
    footer->addWidget(path_, 1);
    footer->addWidget(spending_);
    footer->addWidget(workers_);
    footer->addWidget(device_);
    return footer;
}

QList<QAction*> Workbench::commands() {
    auto* separator = new QAction(this);
    separator->setSeparator(true);
    return runBar_->commands() + QList{separator} + docks_->panelCommands();
}

QList<QAction*> Workbench::viewCommands() const {
    return docks_->viewCommands();
}

void Workbench::saveSource() {
    writer_->save(editor_->source());
}

void Workbench::exportCandidate(bool best) {
    if (const Candidate* candidate = best ? session_.study().best() : &selection_.candidate()) {
        writer_->exportCandidate(*candidate);
    } else {
        written_->tell(tr("No candidate has passed the check yet, so there is no best one."),
                       Tone::Warning);
    }
}

bool Workbench::hasUnsavedText() const {
    return editor_->hasDrafts() || review_->composing() || agents_->hasUnsentReply();
}

void Workbench::refreshState() {
    if (!session_.path().empty() && !std::exchange(remembered_, true)) {
        preferences_.addRecentStudy(qs(std::filesystem::absolute(session_.path()).string()));
    }
    path_->setText(session_.path().empty()
                       ? tr("A study file is made when you first run or evaluate.")
                       : tr("Study: %1").arg(qs(session_.path().string())));
    spending_->setText(tr("Spent: %1").arg(Wording::spending(session_.study().spending())));
    workers_->setText(WorkerList::summary(session_.workers()));
    workers_->setVisible(session_.hasManyWorkers());
    const auto& machine = session_.machine();
    if (!machine) {
        const bool elsewhere = usesOtherMachines(session_.options().search.worker);
        device_->setText(elsewhere ? QString() : tr("Looking for a device…"));
        noDevice_->hide();
        toldOfDevice_ = false;
        return;
    }
    const DeviceInfo& shown = session_.study().device() ? *session_.study().device() : *machine;
    if (shown.estimated && !std::exchange(suggestedRoofline_, true)) {
        docks_->suggestPanel("roofline"); // The emulator has no speed of light to show.
    }
    device_->setText(session_.lacksDevice() ? tr("No device") : qs(machine->name));
    device_->setToolTip(plainTip(Wording::machine(*machine)));
    if (!machine->problem.empty() && !std::exchange(toldOfDevice_, true)) {
        noDevice_->tell(Wording::machine(*machine), Tone::Warning);
    }
}

void Workbench::attendTo(const Event& event) {
    // The search turns only between these two tabs, and not away from a step that waits.
    const bool watching = docks_->inFront("review") || docks_->inFront("agents");
    const bool reviewing =
        review_->composing() || (!session_.automatic() && session_.study().pendingStep());
    const bool free = selection_.following() && watching && !reviewing;
    if (const auto* started = std::get_if<event::CallStarted>(&event.body)) {
        if (free || (started->call.model == "manual" && !reviewing)) {
            docks_->raisePanel("agents");
        }
    } else if (std::holds_alternative<event::StepProposed>(event.body)) {
        if (!session_.automatic() && !agents_->hasUnsentReply()) {
            docks_->raisePanel("review");
        }
    } else if (const auto* ended = std::get_if<event::RunEnded>(&event.body)) {
        if (ended->reason == EndReason::Failed || ended->reason == EndReason::Unfit) {
            problem_->tell(Wording::ending(*ended), Tone::Bad);
        } else if (free && !session_.study().pendingCall()) {
            docks_->raisePanel("review");
        }
    } else if (std::holds_alternative<event::RunStarted>(event.body)) {
        problem_->hide();
    }
}

} // namespace warpsmith::ui
