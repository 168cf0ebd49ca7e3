#include "common/text_view.h"

#include "common/appearance.h"
#include "common/wording.h"

#include <QScrollBar>
#include <QTextBlock>

namespace warpsmith::ui {
namespace {

constexpr int toneProperty = QTextFormat::UserProperty;

} // namespace

void setUpForReading(QTextEdit& view, const char* name) {
    view.setObjectName(QLatin1String(name));
    view.setReadOnly(true);
    view.setUndoRedoEnabled(false);
    view.setCursorWidth(0);
    view.setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view.document()->setDocumentMargin(7);
}

TextView::TextView(const char* name) {
    setUpForReading(*this, name);
    followPalette(this, [this] { recolour(); });
}

void TextView::recolour() {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat format;
            format.setForeground(toneColour(Tone(range.format.intProperty(toneProperty))));
            QTextCursor cursor(block);
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(format);
        }
    }
}

void TextView::paragraph(const QString& text, const TextStyle& style, int gap) {
    if (!document()->isEmpty()) {
        QTextCursor cursor(document());
        cursor.movePosition(QTextCursor::End);
        QTextBlockFormat block;
        block.setTopMargin(gap);
        cursor.insertBlock(block, {});
    }
    // As one block, so that the gap is not repeated between the lines.
    write(QString(text).replace(u'\n', QChar::LineSeparator), style);
}

void TextView::item(const QString& text, const TextStyle& style) {
    const QString bullet = QStringLiteral("•  ");
    paragraph(bullet + text, style, 1);
    QTextBlockFormat hanging;
    hanging.setLeftMargin(fontMetrics().horizontalAdvance(bullet) * style.scale);
    hanging.setTextIndent(-hanging.leftMargin());
    QTextCursor(document()->lastBlock()).mergeBlockFormat(hanging);
}

void TextView::write(const QString& text, const TextStyle& style) {
    QFont face = style.code ? codeFont() : font();
    face.setBold(style.bold);
    face.setPointSizeF(face.pointSizeF() * style.scale);
    QTextCharFormat format;
    format.setFont(face);
    format.setForeground(toneColour(style.tone));
    format.setProperty(toneProperty, static_cast<int>(style.tone));
    if (!style.tip.isEmpty()) {
        format.setToolTip(plainTip(style.tip));
    }
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.insertText(text, format);
}

void TextView::rewrite(bool keepPlace, const std::function<void()>& fill) {
    const int place = keepPlace ? verticalScrollBar()->value() : 0;
    clear();
    QTextCursor whole(document()); // Or each piece would be laid out as it is added.
    whole.beginEditBlock();
    fill();
    whole.endEditBlock();
    moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(place);
}

} // namespace warpsmith::ui
