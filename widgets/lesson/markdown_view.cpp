#include "lesson/markdown_view.h"

#include "common/appearance.h"
#include "common/text_view.h"
#include "common/theme.h"

#include <algorithm>

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextDocumentFragment>

namespace warpsmith::ui {
namespace {

struct Run {
    int start = 0;
    int length = 0;
    QTextCharFormat format;
};

/// Last first, so that changing one moves none of those still to come.
std::vector<Run> runsOf(const QTextDocument& document) {
    std::vector<Run> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto each = block.begin(); !each.atEnd(); ++each) {
            const QTextFragment fragment = each.fragment();
            runs.push_back({fragment.position(), fragment.length(), fragment.charFormat()});
        }
    }
    std::ranges::reverse(runs);
    return runs;
}

bool isCode(const QTextBlockFormat& format) {
    return format.hasProperty(QTextFormat::BlockCodeLanguage) ||
           format.hasProperty(QTextFormat::BlockCodeFence);
}

void disarmAndStyleText(QTextDocument& document, const QFont& font) {
    for (Run& run : runsOf(document)) {
        QTextCursor cursor(&document);
        cursor.setPosition(run.start);
        const QTextBlockFormat block = cursor.blockFormat();
        cursor.setPosition(run.start + run.length, QTextCursor::KeepAnchor);
        if (run.format.isImageFormat()) {
            const QString words = run.format.stringProperty(QTextFormat::ImageAltText);
            cursor.insertText(QStringLiteral("[%1]").arg(words), {});
        } else if (run.format.hasProperty(QTextFormat::AnchorHref)) {
            const QString words = cursor.selectedText();
            const QString address = run.format.anchorHref();
            cursor.insertText(
                address.endsWith(words) ? words : QStringLiteral("%1 <%2>").arg(words, address),
                {});
        } else if (isCode(block) || run.format.fontFixedPitch()) {
            QFont code = codeFont();
            code.setPointSizeF(font.pointSizeF() * (isCode(block) ? 0.88 : 0.95));
            QTextCharFormat format;
            format.setFont(code);
            cursor.setCharFormat(format);
        } else if (block.headingLevel() > 0) {
            QTextCharFormat format;
            format.setFontWeight(QFont::Bold);
            cursor.setCharFormat(format);
        }
    }
}

void styleBlocks(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool code = isCode(format);
        const bool continues = code ? isCode(block.previous().blockFormat())
                                    : block.textList() && block.previous().textList();
        const int gap = format.headingLevel() > 0 ? 12 : continues ? (code ? 0 : 2) : 6;
        format.setTopMargin(block.position() == 0 ? 0 : gap);
        format.setBottomMargin(0);
        if (code) {
            format.setBackground(toneWash(Tone::Quiet));
            format.setNonBreakableLines(false); // The panel is narrow, and has no room to scroll.
        }
        QTextCursor(block).setBlockFormat(format);
    }
}

} // namespace

MarkdownView::MarkdownView(const char* name) {
    setUpForReading(*this, name);
    document()->setIndentWidth(20);
    followPalette(this, [this] { render(); });
}

void MarkdownView::setParts(const QStringList& parts) {
    parts_ = parts;
    render();
}

void MarkdownView::scrollTo(int part) {
    const QTextBlock block = document()->findBlock(starts_.value(part));
    setTextCursor(QTextCursor(block));
    verticalScrollBar()->setValue(
        qRound(document()->documentLayout()->blockBoundingRect(block).top()) - 4);
}

QVariant MarkdownView::loadResource(int /*type*/, const QUrl& /*name*/) {
    return {};
}

void MarkdownView::render() {
    const int place = verticalScrollBar()->value();
    clear();
    starts_.clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (const QString& part : parts_) {
        // Apart from the view, since Qt would read a picture's file as soon as it was laid out.
        QTextDocument parsed;
        parsed.setMarkdown(part,
                           {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
        disarmAndStyleText(parsed, font());
        if (!starts_.isEmpty()) {
            cursor.insertBlock(parsed.begin().blockFormat(), {});
        }
        starts_ << cursor.position();
        cursor.insertFragment(QTextDocumentFragment(&parsed));
    }
    styleBlocks(*document());
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(place);
}

} // namespace warpsmith::ui
