#include "editor/editor_panel.h"

#include "common/elided_label.h"
#include "common/wording.h"
#include "editor/code_editor.h"
#include "editor/find_bar.h"
#include "editor/heat_bar.h"
#include "editor/line_link.h"
#include "session/selection.h"
#include "session/session.h"
#include "support/text.h"

#include <algorithm>
#include <ranges>

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <QToolButton>

namespace warpsmith::ui {

EditorPanel::EditorPanel(Session& session, Selection& selection)
    : session_(session), selection_(selection), editor_(new CodeEditor("editor", session.task())),
      find_(new FindBar(*editor_)), link_(new LineLink(*editor_)),
      title_(new ElidedLabel(Tone::Plain)), note_(noteLabel()),
      drafts_(session.drafts().of(DraftKind::Source)) {
    title_->setObjectName("editorTitle");
    QFont bold;
    bold.setBold(true);
    title_->setFont(bold);
    note_->setObjectName("editorNote");
    editor_->setAccessibleName(tr("Source"));
    addActions();

    auto* header = new QHBoxLayout;
    header->addWidget(title_, 1);
    for (QAction* action : actions()) {
        header->addWidget(actionButton(action));
    }
    QBoxLayout* layout = panelLayout(this);
    layout->addLayout(header);
    layout->addWidget(editor_, 1);
    layout->addWidget(find_);
    heat_ = new HeatBar(*editor_, this);
    layout->addWidget(heat_);
    layout->addWidget(note_);
    addFinding();

    connect(editor_, &CodeEditor::textChanged, this, &EditorPanel::noteEdit);
    // Not at once: Scintilla is still in the middle of the change.
    connect(editor_, &CodeEditor::textChanged, this, &EditorPanel::followText,
            Qt::QueuedConnection);
    connect(heat_, &HeatBar::jumped, this, [this](int line, const QString& description) {
        emit wantsAttention();
        editor_->setFocus();
        setNote(description);
        noteLine_ = line;
        this->layout()->activate(); // The note takes room from the editor.
        link_->goTo(line);
    });
    connect(link_, &LineLink::cursorMoved, this, [this](int line) {
        if (noteLine_ > 0 && line != noteLine_) {
            setNote({});
        }
    });
    connect(&selection, &Selection::changed, this, &EditorPanel::refresh);
    connect(&session, &Session::compiled, this, &EditorPanel::showCompiled);
    connect(&session, &Session::problem, this, [this] { setNote({}); });
    connect(&session, &Session::applied, this, [this](const Event& event) {
        if (const auto* added = std::get_if<event::CandidateAdded>(&event.body)) {
            dropSavedDrafts(added->candidate.source);
        }
    });
    if (!drafts_.empty()) {
        selection.pickCandidate(drafts_.begin()->first);
        selection.setFollowing(false);
    }
    refresh();
}

std::string EditorPanel::source() const {
    return editor_->source();
}

void EditorPanel::addActions() {
    toDraft_ = makeAction(this, "toDraft", {}, tr("Show edits that you have not evaluated"));
    connect(toDraft_, &QAction::triggered, this,
            [this] { selection_.pickCandidate(otherDraft().value_or(shown_)); });
    discard_ = makeAction(this, "discard", tr("Discard edits"),
                          tr("Go back to the candidate's own text; Undo brings your edits back"));
    connect(discard_, &QAction::triggered, this,
            [this] { editor_->replaceSource(selection_.candidate().source); });
    connect(makeAction(this, "compile", tr("Compile"),
                       tr("Compile this text and show the compiler's messages"), "F7"),
            &QAction::triggered, this, &EditorPanel::compile);
    connect(makeAction(this, "evaluate", tr("Evaluate"),
                       tr("Add this text to the study, then check, time and profile it"), "F6"),
            &QAction::triggered, this, &EditorPanel::evaluate);
}

void EditorPanel::addFinding() {
    connect(makeAction(this, "find", tr("Find…"), tr("Find in the source"), "Ctrl+F"),
            &QAction::triggered, this, [this] { find_->begin(false); });
    connect(makeAction(this, "replace", tr("Replace…"), tr("Find and replace"), "Ctrl+H"),
            &QAction::triggered, this, [this] { find_->begin(true); });
    connect(makeAction(this, "findNext", tr("Find next"), tr("Find the next one"), "F3"),
            &QAction::triggered, this, [this] { find_->findNext(true); });
    connect(makeAction(this, "findPrevious", tr("Find previous"), tr("Find the one before"),
                       "Shift+F3"),
            &QAction::triggered, this, [this] { find_->findNext(false); });
}

void EditorPanel::refresh() {
    const Candidate& candidate = selection_.candidate();
    const auto draft = drafts_.find(candidate.id);
    const bool drafted = draft != drafts_.end();
    if (shown_ != candidate.id) {
        const QScopedValueRollback loading(loading_, true);
        const int top = editor_->firstVisibleLine();
        shown_ = candidate.id;
        compiled_ = false;
        editor_->setSource(drafted ? draft->second : candidate.source);
        editor_->setFirstVisibleLine(top); // Relatives are alike, so the place is worth keeping.
        setNote({});
        followText();
    }
    heat_->setEvaluation(candidate.id, selection_.evaluation());
    if (const Evaluation* evaluation = selection_.evaluation();
        evaluation && !drafted && !compiled_) {
        const bool hadErrors = editor_->hasDiagnostics();
        editor_->setDiagnostics(evaluation->diagnostics);
        if (!hadErrors) {
            editor_->revealError();
        }
    }
    refreshHeader();
}

void EditorPanel::refreshHeader() {
    const bool drafted = drafts_.contains(shown_);
    const QString name = Wording::candidate(shown_);
    title_->setText(drafted ? tr("Your edit of %1, not evaluated").arg(name)
                            : tr("Source of %1").arg(name));
    discard_->setVisible(drafted);
    const std::optional<int> other = otherDraft();
    toDraft_->setVisible(other.has_value());
    toDraft_->setText(tr("Your edit of %1").arg(Wording::candidate(other.value_or(0))));
    emit shownChanged();
}

void EditorPanel::noteEdit() {
    if (loading_) {
        return;
    }
    std::string text = source();
    if (text == selection_.candidate().source) {
        drafts_.erase(shown_);
        session_.drafts().drop(DraftKind::Source, shown_);
    } else {
        session_.drafts().keep(DraftKind::Source, shown_, text);
        drafts_[shown_] = std::move(text);
        selection_.setFollowing(false); // The search must not turn the page under the typist.
    }
    refreshHeader();
}

void EditorPanel::followText() {
    lineMap_ = edited() ? LineMap(selection_.candidate().source, drafts_.at(shown_)) : LineMap();
    heat_->setEdit(edited() ? std::optional(lineMap_) : std::nullopt);
    emit textSettled();
}

void EditorPanel::dropSavedDrafts(const std::string& source) {
    const auto saved = [&](const auto& draft) {
        return decodeText(draft.second) == decodeText(source);
    };
    const bool wasShown = drafts_.contains(shown_) && saved(*drafts_.find(shown_));
    for (const auto& draft : drafts_ | std::views::filter(saved)) {
        session_.drafts().drop(DraftKind::Source, draft.first);
    }
    std::erase_if(drafts_, saved);
    if (wasShown) {
        shown_ = -1;
        selection_.pickCandidate(session_.study().candidates().back().id);
    }
}

void EditorPanel::evaluate() {
    session_.submit(source(), shown_);
    if (!drafts_.contains(shown_)) {
        selection_.setFollowing(true);
    }
}

void EditorPanel::compile() {
    setNote(tr("Compiling…"));
    session_.compile(source(), shown_);
}

void EditorPanel::showCompiled(const std::string& source, const Evaluation& evaluation) {
    if (source != this->source()) {
        setNote(tr("The text changed while it compiled. Compile it again."));
        return;
    }
    compiled_ = true;
    editor_->setDiagnostics(evaluation.diagnostics);
    editor_->revealError();
    if (evaluation.verdict && !evaluation.correct()) {
        setNote(tr("%1: %2").arg(Wording::verdict(&evaluation),
                                 qs(shorten(oneLine(evaluation.detail), 300))));
    } else {
        setNote(evaluation.diagnostics.empty() ? tr("It compiles.")
                                               : tr("It compiles, with warnings."));
    }
}

void EditorPanel::setNote(const QString& text) {
    noteLine_ = 0;
    note_->setText(text);
    note_->setVisible(!text.isEmpty());
}

std::optional<int> EditorPanel::otherDraft() const {
    // The next one round, so that the button visits them all.
    auto next = drafts_.upper_bound(shown_);
    if (next == drafts_.end()) {
        next = drafts_.begin();
    }
    return next == drafts_.end() || next->first == shown_ ? std::nullopt
                                                          : std::optional(next->first);
}

} // namespace warpsmith::ui
