#pragma once

#include "common/theme.h"

#include <QLabel>
#include <QPainter>

namespace warpsmith::ui {

/// One line of plain text that takes whatever width is left, and ends in "…" if that is too little.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Tone tone) : tone_(tone) {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(toneColour(tone_));
        painter.drawText(contentsRect(), Qt::AlignVCenter,
                         fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
    }

private:
    Tone tone_;
};

} // namespace warpsmith::ui
