#pragma once

#include "session/selection.h"
#include "session/session.h"

#include <QWidget>

class QLabel;

namespace warpsmith::ui {

class AgentsPanel;
class Banner;
class Docks;
class EditorPanel;
class MemoryStore;
class Preferences;
class ReviewPanel;
class RunBar;
class SourceWriter;

/// One open study with all its panels. The panels know the session and the selection, and not each
/// other.
class Workbench : public QWidget {
    Q_OBJECT

public:
    Workbench(Document document, SessionOptions options, Background& background,
              MemoryStore& memory, Preferences& preferences);
    ~Workbench() override;

    Session& session() { return session_; }
    Selection& selection() { return selection_; }
    Docks& docks() { return *docks_; }

    /// The commands of the run and of the panels, for the Study menu.
    QList<QAction*> commands();

    /// The panels and the layouts, for the View menu.
    QList<QAction*> viewCommands() const;

    void resetLayout();
    void saveSource();
    void exportCandidate(bool best); ///< Otherwise the selected one.

    /// The engineer has typed something that is not in the study.
    bool hasUnsavedText() const;

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void markStale();
    QLayout* makeFooter();
    void refreshState();
    void attendTo(const Event& event);

    Session session_;
    Selection selection_;
    Preferences& preferences_;
    RunBar* runBar_;
    Banner* noDevice_;
    Banner* problem_;
    Banner* written_;
    Banner* stale_;
    EditorPanel* editor_;
    Docks* docks_;
    ReviewPanel* review_ = nullptr;
    AgentsPanel* agents_ = nullptr;
    SourceWriter* writer_;
    QLabel* path_;
    QLabel* workers_;
    QLabel* device_;
    QLabel* spending_;
    bool remembered_ = false;
    bool toldOfDevice_ = false;
    bool suggestedRoofline_ = false;
};

} // namespace warpsmith::ui
