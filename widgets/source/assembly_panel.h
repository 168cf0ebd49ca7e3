#pragma once

#include "metrics/listing.h"

#include <deque>
#include <memory>
#include <optional>
#include <stop_token>

#include <QPointer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;

namespace warpsmith::ui {

class EditorPanel;
class LineLink;
class ListingView;
class Session;

/// The PTX and the SASS of the text in the editor, linked with its lines.
class AssemblyPanel : public QWidget {
    Q_OBJECT

public:
    AssemblyPanel(Session& session, EditorPanel& editor);
    ~AssemblyPanel() override;

    /// From now on it compiles whatever the editor shows, while it is in sight. A task brings its
    /// own compiler flags, so merely opening a study must not come to this.
    void begin();

signals:
    void wantsAttention();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Compiled {
        std::string source;
        std::shared_ptr<const Listings> listings;
    };

    void followEditor();
    void compile(bool mayRun, bool asked);
    void present(Compiled compiled);
    void refresh();
    QString describe() const;
    void highlight(int line);
    void reveal(int line);
    std::vector<ListingView*> shownViews() const;
    bool current() const;

    Session& session_;
    EditorPanel& editor_;
    QPointer<LineLink> link_; ///< As the window closes, the editor may go first.
    QComboBox* form_;
    QAction* compile_;
    ListingView* sass_;
    ListingView* ptx_;
    QLabel* note_;
    QWidget* filler_;
    QTimer pause_; ///< In the typing.

    bool begun_ = false;
    std::optional<std::string> compiling_;
    std::stop_source stop_;
    Compiled shown_;
    std::deque<Compiled> recent_;
};

} // namespace warpsmith::ui
