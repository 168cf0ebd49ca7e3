#include "editor/heat_bar.h"

#include "common/elided_label.h"
#include "common/wording.h"
#include "editor/code_editor.h"
#include "editor/heat_wording.h"
#include "language/translated.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QHelpEvent>
#include <QLabel>
#include <QToolButton>
#include <QToolTip>
#include <Qsci/qscistyle.h>

namespace warpsmith::ui {
namespace {

constexpr int margin = 2;
constexpr int levels = 5;
constexpr int firstStyle = 210; ///< Above those of the compiler's messages.

QsciStyle heatStyle(int level, bool stale) {
    QFont font = codeFont();
    font.setItalic(stale);
    font.setBold(!stale && level == levels - 1);
    return {firstStyle + level,
            {},
            toneColour(stale ? Tone::Quiet : Tone::Plain),
            stale ? toneWash(Tone::Plain, 0.05 + 0.03 * level)
                  : toneWash(Tone::Bad, 0.08 + 0.11 * level),
            font};
}

QString marginText(double share) {
    return share < 0.005 ? QStringLiteral("<1%") : QString::number(100 * share, 'f', 0) + u'%';
}

} // namespace

HeatBar::HeatBar(CodeEditor& editor, QWidget* owner)
    : editor_(editor), kinds_(new QComboBox), status_(new ElidedLabel(Tone::Quiet)),
      jump_(makeAction(owner, "hottestLine", tr("Hottest line"),
                       tr("Go to the hottest line, and from there to the next hottest"), "F2")) {
    kinds_->setObjectName("heatKind");
    kinds_->setAccessibleName(tr("Heat"));
    kinds_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    status_->setObjectName("heatStatus");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plainLabel(tr("Heat")));
    layout->addWidget(kinds_);
    layout->addWidget(actionButton(jump_));
    layout->addWidget(status_, 1);

    editor.setMarginType(margin, QsciScintilla::TextMarginRightJustified);
    editor.setMarginMarkerMask(margin, 0);
    editor.viewport()->installEventFilter(this);
    connect(&editor, &CodeEditor::restyled, this, &HeatBar::paint);
    connect(jump_, &QAction::triggered, this, &HeatBar::jump);
    connect(kinds_, &QComboBox::activated, this, [this] {
        chosen_ = kind();
        rank();
    });
    shown_ = {-1, false, 0, {}};
}

HeatKind HeatBar::kind() const {
    return static_cast<HeatKind>(kinds_->currentData().toInt());
}

void HeatBar::setEvaluation(int candidate, const Evaluation* evaluation) {
    const decltype(shown_) wanted{candidate, evaluation && evaluation->complete,
                                  evaluation ? evaluation->kernels.size() : 0,
                                  evaluation ? evaluation->device + evaluation->lineMethod : ""};
    if (std::exchange(shown_, wanted) == wanted) {
        return;
    }
    lines_ = evaluation ? sumByLine(*evaluation) : decltype(lines_)();
    if (lines_.empty()) {
        method_ = HeatWording::whyNone(evaluation);
    } else {
        // What follows a semicolon in the counters' method is about times.
        const std::string counted =
            evaluation->counterMethod.substr(0, evaluation->counterMethod.find(';'));
        method_ =
            translated(oneLine(evaluation->lineMethod.empty() ? counted : evaluation->lineMethod));
    }
    kinds_->clear();
    for (const HeatKind kind : heatKinds(lines_)) {
        kinds_->addItem(HeatWording::name(kind), static_cast<int>(kind));
    }
    kinds_->setCurrentIndex(std::max(0, kinds_->findData(static_cast<int>(chosen_))));
    kinds_->setVisible(!lines_.empty());
    rank();
}

void HeatBar::setEdit(std::optional<LineMap> edit) {
    edit_ = std::move(edit);
    paint();
    explain();
}

void HeatBar::rank() {
    hot_ = hotLines(lines_, kind());
    next_ = 0;
    jump_->setVisible(!lines_.empty());
    jump_->setEnabled(!hot_.empty());
    kinds_->setToolTip(plainTip(HeatWording::meaning(kind())));
    paint();
    explain();
}

void HeatBar::paint() {
    editor_.clearMarginText();
    const QFontMetrics metrics(codeFont());
    editor_.setMarginWidth(margin,
                           lines_.empty() ? 0 : metrics.horizontalAdvance(marginText(1)) + 10);
    for (int level = 0; level < levels && !hot_.empty(); ++level) {
        heatStyle(level, edit_.has_value()).apply(&editor_);
    }
    for (const HotLine& hot : hot_) {
        // A share of the hottest line's value, so that one line always stands out.
        const int level = static_cast<int>(std::lround((levels - 1) * hot.value / hot_[0].value));
        if (const int line = shownLine(hot.line); line > 0 && line <= editor_.lines()) {
            editor_.setMarginText(line - 1, marginText(hot.share), firstStyle + level);
        }
    }
}

void HeatBar::explain() {
    QString text = method_;
    if (!lines_.empty() && edit_) {
        text = tr("Stale: it is from before your edit.");
    } else if (!lines_.empty() && hot_.empty()) {
        text = HeatWording::allZero(kind());
    } else if (!lines_.empty()) {
        text = kind() == HeatKind::Samples ? tr("Measured on the GPU.")
                                           : tr("Counted by the emulator.");
    }
    status_->setText(text);
    status_->setToolTip(plainTip(method_));
}

QString HeatBar::describe(int line, bool briefly) const {
    const int measured = edit_ ? edit_->toOriginal(line) : line;
    const auto totals = lines_.find(measured);
    if (totals == lines_.end()) {
        return {};
    }
    QStringList rows;
    if (edit_) {
        rows << tr("Stale: it is from before your edit.");
    }
    if (const auto found = std::ranges::find(hot_, measured, &HotLine::line); found != hot_.end()) {
        HotLine hot = *found;
        hot.line = line;
        rows << HeatWording::headline(hot, kind());
    }
    return briefly ? (rows << HeatWording::detail(totals->second, kind())).join(u' ')
                   : (rows + HeatWording::details(totals->second)).join(u'\n');
}

void HeatBar::jump() {
    int line = 0;
    int index = 0;
    editor_.getCursorPosition(&line, &index);
    if (next_ > 0 && shownLine(hot_.at(next_ - 1).line) != line + 1) {
        next_ = 0; // The cursor has been elsewhere since.
    }
    for (std::size_t tried = 0; tried < hot_.size(); ++tried) {
        next_ = next_ % hot_.size() + 1;
        if (const int to = shownLine(hot_[next_ - 1].line); to > 0) {
            emit jumped(to, describe(to, true));
            return;
        }
    }
}

bool HeatBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::eventFilter(watched, event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event);
    const int margins = editor_.marginWidth(0) + editor_.marginWidth(1) + editor_.marginWidth(2);
    const QString text = help.pos().x() < margins
                             ? describe(editor_.lineAtHeight(help.pos().y()), false)
                             : QString();
    if (text.isEmpty()) {
        QToolTip::hideText();
    } else {
        const QStringList parts{text, HeatWording::meaning(kind()), tr("Method: %1.").arg(method_)};
        QToolTip::showText(help.globalPos(), plainTip(parts.join(QStringLiteral("\n\n"))),
                           editor_.viewport());
    }
    return true;
}

} // namespace warpsmith::ui
