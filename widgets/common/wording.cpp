#include "common/wording.h"

#include "language/translated.h"
#include "metrics/headroom.h"
#include "support/text.h"

#include <QLocale>
#include <algorithm>

namespace warpsmith::ui {
namespace {

/// A name that is not listed stands for itself.
QString wordFor(std::string_view name,
                std::initializer_list<std::pair<std::string_view, QString>> words) {
    for (const auto& [known, word] : words) {
        if (known == name) {
            return word;
        }
    }
    return qs(name);
}

} // namespace

QString plainTip(const QString& text) {
    constexpr qsizetype longest = 2000;
    const QString shown = text.size() > longest ? text.left(longest) + u'…' : text;
    return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(shown.toHtmlEscaped());
}

QString Wording::candidate(int id) {
    return id == 0 ? tr("the reference") : tr("#%1").arg(id);
}

QString Wording::author(const std::string& name) {
    if (name == author::engineer) {
        return tr("the engineer");
    }
    if (name == "manual") {
        return tr("a pasted reply");
    }
    return name == "builtin" ? tr("the built-in model") : qs(name);
}

QString Wording::summary(const Candidate& candidate) {
    if (candidate.id == 0) {
        return tr("The reference");
    }
    return candidate.summary.empty() ? tr("By %1").arg(author(candidate.author))
                                     : qs(oneLine(candidate.summary));
}

QString Wording::origin(const Study& study, const Candidate& candidate) {
    QStringList parts{tr("Round %1").arg(candidate.round)};
    if (candidate.step && hasSamples(study)) {
        parts << sample(candidate.sample);
    }
    if (!candidate.parents.empty()) {
        parts << tr("from %1").arg(parents(candidate.parents));
    }
    parts << tr("by %1").arg(author(candidate.author));
    return parts.join(QStringLiteral(" · "));
}

QString Wording::verdict(const Evaluation* evaluation) {
    if (!evaluation) {
        return tr("Not evaluated");
    }
    if (!evaluation->verdict) {
        return tr("Compiled");
    }
    switch (*evaluation->verdict) {
    case Verdict::Correct:
        return tr("Correct");
    case Verdict::Wrong:
        return tr("Wrong");
    case Verdict::CompileError:
        return tr("Compile error");
    case Verdict::RuntimeError:
        return tr("Runtime error");
    case Verdict::Timeout:
        return tr("Timed out");
    case Verdict::Rejected:
        return tr("Rejected");
    case Verdict::Unsupported:
        break;
    }
    return tr("Unsupported");
}

QString Wording::markEstimate(const QString& value, bool estimated) {
    return estimated ? tr("%1 estimated").arg(value) : value;
}

QString Wording::speedup(double value, bool estimated) {
    return markEstimate(QString::number(value, 'f', 2) + u'×', estimated);
}

QString Wording::time(double microseconds, bool estimated) {
    return markEstimate(qs(formatTime(microseconds)), estimated);
}

QString Wording::reach(const Evaluation* evaluation) {
    const Headroom headroom = evaluation ? headroomOf(*evaluation) : Headroom();
    const auto share = headroom.ofBandwidth();
    if (!share) {
        return {};
    }
    const QString percent = QString::number(100 * *share, 'f', *share < 0.1 ? 1 : 0);
    return markEstimate(headroom.ofCopy ? tr("%1 % of the copy bandwidth").arg(percent)
                                        : tr("%1 % of the peak bandwidth").arg(percent),
                        evaluation->estimated);
}

QString Wording::outcome(const Evaluation* evaluation) {
    const auto value = evaluation ? evaluation->speedup() : std::nullopt;
    return value ? speedup(*value, evaluation->estimated) : verdict(evaluation);
}

QString Wording::taskKind(const Task& task) {
    return QStringList{tr("CUDA"), tr("PyTorch"), tr("Triton")}.value(static_cast<int>(task.kind));
}

QString Wording::role(const std::string& name) {
    return wordFor(name, {{role::judge, tr("Judge")},
                          {role::coder, tr("Coder")},
                          {role::generator, tr("Generator")},
                          {role::reflector, tr("Reflector")},
                          {role::optimizer, tr("Optimizer")},
                          {role::planner, tr("Planner")},
                          {role::verifier, tr("Verifier")},
                          {role::tuner, tr("Tuner")}});
}

QString Wording::sample(int index) {
    return tr("Sample %1").arg(index);
}

QString Wording::parents(const std::vector<int>& ids) {
    QStringList names;
    for (const int id : ids) {
        names << candidate(id);
    }
    const QString last = names.isEmpty() ? QString() : names.takeLast();
    return names.isEmpty() ? last : tr("%1 and %2").arg(names.join(", "), last);
}

QString Wording::course(Course course) {
    return QStringList{tr("Try again"), tr("Next subtask"), tr("Plan again"), tr("Stop")}.value(
        static_cast<int>(course));
}

QString Wording::technique(std::string_view name) {
    return wordFor(name, {{"fusion", tr("Fusion")},
                          {"layout", tr("Memory layout")},
                          {"library", tr("Library call")},
                          {"graph", tr("CUDA graph")},
                          {"kernel", tr("Kernel tuning")}});
}

QString Wording::measure(std::string_view name) {
    const MetricInfo* counter = findMetricInfo(name);
    return counter ? translated(counter->label)
                   : wordFor(name, {{"time", tr("Time")},
                                    {"launches", tr("Launches")},
                                    {"copies", tr("Copies")},
                                    {"gaps", tr("Gaps")},
                                    {"host_time", tr("Host time")},
                                    {"library_share", tr("Library time")}});
}

QString Wording::expectation(const Subtask& subtask) {
    const QString move =
        (subtask.raise ? tr("%1 should rise") : tr("%1 should fall")).arg(measure(subtask.measure));
    return subtask.target ? tr("%1; target %2").arg(move, speedup(*subtask.target, false)) : move;
}

QString Wording::stepKind(const Step& step) {
    switch (step.kind) {
    case StepKind::Candidate:
        if (step.role == role::tuner) {
            return tr("Tuning");
        }
        return step.role == role::generator ? tr("Draft") : tr("Code");
    case StepKind::Plan:
        return tr("Plan");
    case StepKind::Verification:
        return tr("Verification");
    case StepKind::Reflection:
        return tr("Reflection");
    case StepKind::Advice:
        break;
    }
    return step.advice.correction ? tr("Correction") : tr("Advice");
}

QString Wording::decision(const Step& step) {
    if (!step.decision) {
        return tr("Waiting");
    }
    if (step.decision->setAside) {
        return tr("Set aside");
    }
    switch (step.decision->choice) {
    case Choice::Edit:
        return tr("Edited");
    case Choice::Veto:
        return tr("Vetoed");
    case Choice::Accept:
        break;
    }
    return tr("Accepted");
}

QString Wording::ending(const event::RunEnded& ending) {
    if (!ending.message.empty()) {
        return translated(ending.message);
    }
    switch (ending.reason) {
    case EndReason::Rounds:
        return tr("All rounds are done.");
    case EndReason::NothingLeft:
        return tr("There is nothing left to try.");
    case EndReason::Budget:
        return tr("A budget is spent.");
    case EndReason::Stopped:
        return tr("Stopped.");
    case EndReason::AwaitingReply:
        return tr("Waiting for a pasted reply.");
    case EndReason::Unfit:
        return tr("The task is unfit.");
    case EndReason::Failed:
        break;
    }
    return tr("The run failed.");
}

QString Wording::machine(const DeviceInfo& device) {
    if (device.kind == DeviceKind::None) {
        return tr("No device, so kernels cannot run here: %1\nYou can still edit, compile and read "
                  "studies.")
            .arg(translated(device.problem));
    }
    if (!device.problem.empty()) {
        return tr("Kernels run on %1, whose times are estimated.\nNot a GPU, because %2.")
            .arg(qs(device.name), translated(device.problem));
    }
    return (device.estimated ? tr("Kernels run on %1, whose times are estimated.")
                             : tr("Kernels run on %1."))
        .arg(qs(device.name));
}

QString Wording::spending(const Spending& spending) {
    QStringList parts;
    if (spending.inputTokens + spending.outputTokens > 0) {
        const QLocale locale;
        parts << (spending.estimated ? tr("about %1 tokens in, %2 out")
                                     : tr("%1 tokens in, %2 out"))
                     .arg(locale.toString(static_cast<qlonglong>(spending.inputTokens)),
                          locale.toString(static_cast<qlonglong>(spending.outputTokens)));
    }
    if (spending.cost > 0) {
        parts << tr("cost %1").arg(spending.cost, 0, 'f', spending.cost < 1 ? 4 : 2);
    }
    parts << tr("%1 s").arg(spending.seconds, 0, 'f', 0);
    return parts.join(QStringLiteral(" · "));
}

bool hasSamples(const Study& study) {
    return std::ranges::any_of(study.runs(),
                               [](const RunSettings& run) { return run.samples > 1; });
}

Tone verdictTone(const Evaluation* evaluation) {
    if (!evaluation || !evaluation->verdict) {
        return Tone::Quiet;
    }
    if (evaluation->verdict == Verdict::Unsupported) {
        return Tone::Warning;
    }
    return evaluation->correct() ? Tone::Good : Tone::Bad;
}

Tone decisionTone(const Step& step) {
    if (!step.decision) {
        return Tone::Warning;
    }
    return step.refused() ? Tone::Bad : Tone::Quiet;
}

} // namespace warpsmith::ui
