#pragma once

#include "common/theme.h"
#include "metrics/catalogue.h"
#include "study/study.h"

#include <QCoreApplication>

namespace warpsmith::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A tooltip that shows `text` as it is. Qt would otherwise guess whether it is markup.
QString plainTip(const QString& text);

/// The words for a study's records, so that every panel says the same.
class Wording {
    Q_DECLARE_TR_FUNCTIONS(Wording)

public:
    /// "#3", or "the reference".
    static QString candidate(int id);
    static QString author(const std::string& name);
    static QString summary(const Candidate& candidate);
    /// Its round, sample, parents and author.
    static QString origin(const Study& study, const Candidate& candidate);

    /// The verdict, or how far the evaluation has got. `evaluation` may be null.
    static QString verdict(const Evaluation* evaluation);

    /// "7.20×" and "135.1 µs". Every time and speedup on screen goes through these, so that no
    /// estimate passes for a measurement.
    static QString speedup(double value, bool estimated);
    static QString time(double microseconds, bool estimated);
    static QString markEstimate(const QString& value, bool estimated);

    /// The speedup if there is one; otherwise the verdict.
    static QString outcome(const Evaluation* evaluation);

    /// "92 % of the copy bandwidth"; empty if it is not known. `evaluation` may be null.
    static QString reach(const Evaluation* evaluation);

    static QString taskKind(const Task& task);
    static QString role(const std::string& name);
    static QString sample(int index);
    static QString parents(const std::vector<int>& ids);
    static QString course(Course course);
    static QString technique(std::string_view name);
    static QString measure(std::string_view name);
    static QString expectation(const Subtask& subtask); ///< What should move, and how far.

    static QString stepKind(const Step& step);
    static QString decision(const Step& step);
    static QString ending(const event::RunEnded& ending);
    static QString machine(const DeviceInfo& device); ///< What it can do, or why it cannot.
    static QString spending(const Spending& spending);
};

/// Whether a counter in this unit is an estimate when the times are.
inline bool restsOnTime(MetricUnit unit) {
    return unit == MetricUnit::Nanoseconds || unit == MetricUnit::BytesPerSecond;
}

/// Whether the study has, or will have, more than one independent run.
bool hasSamples(const Study& study);

Tone verdictTone(const Evaluation* evaluation);
Tone decisionTone(const Step& step);

} // namespace warpsmith::ui
