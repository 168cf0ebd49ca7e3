#pragma once

#include "common/theme.h"

#include <QTextEdit>

namespace warpsmith::ui {

struct TextStyle {
    Tone tone = Tone::Plain;
    bool bold = false;
    bool code = false;
    double scale = 1;
    QString tip; ///< Plain text.
};

/// Its text can then be selected, by mouse and keyboard, and not changed.
void setUpForReading(QTextEdit& view, const char* name);

/// Styled, selectable, read-only text. It is built from plain pieces and parses no markup, so what
/// a model or a compiler wrote is safe in it.
class TextView : public QTextEdit {
public:
    explicit TextView(const char* name);

    /// Starts a paragraph, `gap` pixels below the last.
    void paragraph(const QString& text, const TextStyle& style = {}, int gap = 3);

    /// Starts an item of a list.
    void item(const QString& text, const TextStyle& style = {});

    /// Adds to the last paragraph.
    void write(const QString& text, const TextStyle& style = {});

    /// Runs `fill` on an emptied view, and keeps the scroll position if `keepPlace`.
    void rewrite(bool keepPlace, const std::function<void()>& fill);

private:
    void recolour();
};

} // namespace warpsmith::ui
