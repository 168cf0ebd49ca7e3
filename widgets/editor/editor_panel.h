#pragma once

#include "editor/line_map.h"
#include "metrics/evaluation.h"

#include <QWidget>

class QLabel;

namespace warpsmith::ui {

class CodeEditor;
class FindBar;
class HeatBar;
class LineLink;
class Selection;
class Session;

/// The selected candidate's source. What the engineer types is a draft, kept with the candidate
/// that it began from until it is in the study or discarded.
class EditorPanel : public QWidget {
    Q_OBJECT

public:
    EditorPanel(Session& session, Selection& selection);

    bool hasDrafts() const { return !drafts_.empty(); }
    bool edited() const { return drafts_.contains(shown_); }
    std::string source() const;
    int origin() const { return shown_; } ///< The candidate that the text is, or was edited from.

    LineLink& link() { return *link_; }
    /// Where the selected candidate's lines are in the text that is shown.
    const LineMap& lineMap() const { return lineMap_; }

signals:
    void shownChanged(); ///< The candidate, or the text.
    void textSettled();  ///< The text has changed, and lineMap() has caught up.
    void wantsAttention();

private:
    void addActions();
    void addFinding();
    void refresh();
    void refreshHeader();
    void noteEdit();
    void followText();
    void dropSavedDrafts(const std::string& source);
    void evaluate();
    void compile();
    void showCompiled(const std::string& source, const Evaluation& evaluation);
    void setNote(const QString& text);
    std::optional<int> otherDraft() const;

    Session& session_;
    Selection& selection_;
    CodeEditor* editor_;
    FindBar* find_;
    LineLink* link_;
    HeatBar* heat_ = nullptr;
    QLabel* title_;
    QLabel* note_;
    QAction* discard_ = nullptr;
    QAction* toDraft_ = nullptr;

    std::map<int, std::string> drafts_;
    LineMap lineMap_;
    int shown_ = -1;
    int noteLine_ = 0; ///< The line that the note is about, if it is about one.
    bool loading_ = false;
    bool compiled_ = false; ///< The messages shown are from Compile, and not from the study.
};

} // namespace warpsmith::ui
