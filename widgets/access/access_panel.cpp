#include "access/access_panel.h"

#include "access/access_chart.h"
#include "access/access_wording.h"
#include "common/background.h"
#include "common/wording.h"
#include "editor/editor_panel.h"
#include "editor/line_link.h"
#include "session/selection.h"
#include "session/session.h"
#include "support/text.h"
#include "task/language.h"

#include <algorithm>

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace warpsmith::ui {
namespace {

/// The index of the access that wastes most, on one line or with 0 on any; -1 if there is none.
int worstOf(const std::vector<WarpAccess>& accesses, int line) {
    const auto rank = [line](const WarpAccess& access) {
        return std::tuple(line == 0 || access.line == line, access.totalCost - access.totalIdeal,
                          access.totalCost);
    };
    const auto worst = std::ranges::max_element(accesses, {}, rank);
    return worst != accesses.end() && std::get<0>(rank(*worst))
               ? static_cast<int>(worst - accesses.begin())
               : -1;
}

} // namespace

AccessPanel::AccessPanel(Session& session, const Selection& selection, EditorPanel& editor)
    : session_(session), selection_(selection), editor_(editor), choice_(new QComboBox),
      emulate_(makeAction(this, "emulateAccesses", tr("Get accesses from the emulator"),
                          tr("Run this candidate on the emulator to see its addresses. The study "
                             "is not changed."))),
      cost_(noteLabel(Tone::Plain)), chart_(new AccessChart), note_(noteLabel()),
      filler_(new QWidget) {
    choice_->setObjectName("accessChoice");
    choice_->setAccessibleName(tr("Load or store"));
    choice_->setToolTip(tr("Choose here, or put the cursor on a line of the source"));
    choice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    cost_->setObjectName("accessCost");
    note_->setObjectName("accessNote");
    QBoxLayout* layout = panelLayout(this);
    layout->addWidget(choice_);
    layout->addWidget(cost_);
    layout->addWidget(chart_, 1);
    layout->addWidget(note_);
    layout->addWidget(actionButton(emulate_), 0, Qt::AlignLeft);
    layout->addWidget(filler_, 1);

    connect(choice_, &QComboBox::activated, this, [this](int index) {
        editor_.link().goTo(editor_.lineMap().toEdited(accesses_.at(index).line));
        present();
    });
    connect(&editor.link(), &LineLink::cursorMoved, this, &AccessPanel::pickLine);
    connect(&editor, &EditorPanel::textSettled, this, [this] {
        list();
        present();
    });
    connect(chart_, &AccessChart::marked, this, &AccessPanel::present);
    connect(emulate_, &QAction::triggered, this, &AccessPanel::emulate);
    connect(&selection, &Selection::changed, this, &AccessPanel::refresh);
    present();
}

AccessPanel::~AccessPanel() {
    stop_.request_stop();
}

void AccessPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
    pickLine(editor_.link().cursorLine());
}

void AccessPanel::refresh() {
    if (!isVisible()) {
        emulate_->setVisible(false);
        return;
    }
    std::vector<WarpAccess> wanted;
    if (const Evaluation* evaluation = selection_.evaluation()) {
        wanted = evaluation->accesses.get();
    }
    if (const auto own = emulated_.find(selection_.candidate().id);
        wanted.empty() && own != emulated_.end()) {
        wanted = own->second.accesses;
    }
    if (wanted != accesses_) {
        accesses_ = std::move(wanted);
        list();
        choice_->setCurrentIndex(worstOf(accesses_, 0));
    }
    present();
}

void AccessPanel::list() {
    const int chosen = choice_->currentIndex();
    choice_->clear();
    for (const WarpAccess& access : accesses_) {
        const int moved = editor_.lineMap().toEdited(access.line);
        choice_->addItem(AccessWording::title(access, moved > 0 ? moved : access.line));
    }
    choice_->setCurrentIndex(std::min(chosen, choice_->count() - 1));
}

void AccessPanel::pickLine(int line) {
    const int measured = editor_.lineMap().toOriginal(line);
    const int index = measured > 0 ? worstOf(accesses_, measured) : -1;
    if (index >= 0 && accesses_.at(choice_->currentIndex()).line != measured) {
        choice_->setCurrentIndex(index);
        present();
    }
}

void AccessPanel::present() {
    const bool any = !accesses_.empty();
    for (QWidget* part : std::initializer_list<QWidget*>{choice_, cost_, chart_}) {
        part->setVisible(any);
    }
    filler_->setVisible(!any);
    if (!isVisible()) {
        return;
    }
    const Candidate& candidate = selection_.candidate();
    const Evaluation* evaluation = selection_.evaluation();
    const bool failed = evaluation && evaluation->verdict && !evaluation->correct();
    emulate_->setVisible(!any && !failed &&
                         languageOf(*session_.task(), candidate.source) == language::cuda);
    emulate_->setEnabled(emulating_ != candidate.id);
    if (!any) {
        note_->setText(whyNone());
        return;
    }
    const WarpAccess& access = accesses_.at(choice_->currentIndex());
    chart_->setAccess(access);
    cost_->setText(AccessWording::cost(access));
    if (chart_->lane() >= 0) {
        note_->setMinimumHeight(note_->height()); // Or the chart would move under the mouse.
        note_->setText(AccessWording::lane(access, chart_->lane()));
    } else {
        note_->setMinimumHeight(0);
        note_->setText(editor_.edited() ? tr("Stale: it is from before your edit.")
                                        : AccessWording::origin(access));
    }
    chart_->setAccessibleDescription(note_->text());
}

QString AccessPanel::whyNone() const {
    const Candidate& candidate = selection_.candidate();
    const Evaluation* evaluation = selection_.evaluation();
    if (emulating_ == candidate.id) {
        return tr("Running it on the emulator…");
    }
    if (const auto own = emulated_.find(candidate.id); own != emulated_.end()) {
        return own->second.problem;
    }
    if (languageOf(*session_.task(), candidate.source) != language::cuda) {
        return tr("Addresses come from the emulator, which runs CUDA. This candidate is Python.");
    }
    if (evaluation && evaluation->verdict && !evaluation->correct()) {
        return tr("Only a correct candidate is profiled.");
    }
    if (evaluation && evaluation->complete && !evaluation->estimated) {
        return tr("A GPU does not tell which addresses a warp uses. The emulator does, at the "
                  "task's small size.");
    }
    return tr(
        "Each load and store is shown here as one warp makes it, with its 32 lanes on sectors "
        "or banks, once the emulator has run the candidate.");
}

void AccessPanel::emulate() {
    std::exchange(stop_, {}).request_stop();
    const Candidate& candidate = selection_.candidate();
    emulating_ = candidate.id;
    const auto finish = [this, id = candidate.id, stop = stop_.get_token()](Emulated found) {
        if (!stop.stop_requested()) {
            emulating_.reset();
            emulated_[id] = std::move(found);
            refresh();
        }
    };
    const auto work = [finish, source = candidate.source, stop = stop_.get_token(),
                       seconds = session_.options().search.timeoutSeconds](
                          Evaluator& evaluator, bool unconfined) -> Background::Delivery {
        const Evaluation found = evaluator.evaluate({.source = source,
                                                     .timeoutSeconds = seconds,
                                                     .allowLibrary = true,
                                                     .allowUnfit = true,
                                                     .mayRunUnconfined = unconfined},
                                                    {}, stop);
        const QString problem =
            found.correct()
                ? tr("The emulator saw no load or store in its lines.")
                : tr("On the emulator its verdict is %1. %2")
                      .arg(Wording::verdict(&found), qs(shorten(oneLine(found.detail), 400)));
        return std::bind_front(finish, Emulated{found.accesses.get(), problem});
    };
    session_.runErrand(
        this, {.origin = candidate.id,
               .emulated = true,
               .stop = stop_.get_token(),
               .work = work,
               .failed = [finish](const QString& message) { finish({.problem = message}); },
               .retry = [this] { emulate(); }});
    present();
}

} // namespace warpsmith::ui
