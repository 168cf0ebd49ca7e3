#include "verdict/verdict_panel.h"

#include "common/wording.h"
#include "language/translated.h"
#include "metrics/baselines.h"
#include "metrics/headroom.h"
#include "session/selection.h"
#include "support/text.h"

namespace warpsmith::ui {
namespace {

constexpr double headlineScale = 1.55;
constexpr std::size_t logLines = 40;

} // namespace

VerdictPanel::VerdictPanel(const Selection& selection)
    : TextView("verdict"), selection_(selection) {
    setAccessibleName(tr("Verdict"));
    connect(&selection, &Selection::changed, this, &VerdictPanel::refresh);
    refresh();
}

void VerdictPanel::refresh() {
    const Candidate& candidate = selection_.candidate();
    const Evaluation* evaluation = selection_.evaluation();
    rewrite(std::exchange(shown_, candidate.id) == candidate.id, [&] {
        paragraph(Wording::verdict(evaluation),
                  {.tone = verdictTone(evaluation), .bold = true, .scale = headlineScale});
        if (evaluation && evaluation->speedup()) {
            write("   " + Wording::outcome(evaluation),
                  {.bold = true,
                   .scale = headlineScale,
                   .tip = tr("The reference's time over this candidate's.")});
        }
        if (&candidate == selection_.best() && candidate.id != 0) {
            write("   " + tr("best so far"), {.tone = Tone::Best, .bold = true});
        }
        paragraph(candidate.id == 0 ? tr("The reference")
                                    : QStringLiteral("%1 · %2").arg(
                                          Wording::candidate(candidate.id),
                                          Wording::origin(selection_.study(), candidate)),
                  {.tone = Tone::Quiet}, 0);
        describeUnfitness();
        if (evaluation) {
            describe(*evaluation);
        } else if (!candidate.evaluations.empty()) {
            paragraph(tr("It was evaluated on another device, %1, whose times do not compare.")
                          .arg(qs(candidate.evaluations.back().device)));
        } else {
            paragraph(
                busy_ ? tr("Work is under way. Its verdict and its time come with its evaluation.")
                      : tr("Evaluate (F6) checks, times and profiles it."),
                {.tone = Tone::Quiet}, 6);
        }
    });
}

void VerdictPanel::describe(const Evaluation& evaluation) {
    if (!evaluation.complete) {
        const QStringList next{tr("Not yet checked."), tr("Not yet timed."),
                               tr("Not yet profiled.")};
        paragraph(next.value(static_cast<int>(evaluation.stage)), {.tone = Tone::Quiet});
    }
    if (!evaluation.detail.empty() && !evaluation.correct()) {
        paragraph(translated(evaluation.detail), {}, 6);
    }
    describeTimes(evaluation);
    describeBaselines(evaluation);
    describeStanding(evaluation);
    for (const std::string& flag : evaluation.flags) {
        paragraph(tr("Warning: %1").arg(translated(flag)), {.tone = Tone::Warning});
    }
    if (!evaluation.device.empty() && evaluation.timings.empty()) { // A time names it itself.
        fact(tr("Device"), qs(evaluation.device), tr("It need not be this machine's."));
    }
    describeCosts(evaluation);
    if (!evaluation.correct() && !trim(evaluation.log).empty()) {
        paragraph(qs(lastLines(evaluation.log, logLines)), {.code = true, .scale = 0.9}, 8);
    }
    describeChecks(evaluation);
    describeMethods(evaluation);
}

void VerdictPanel::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy && !selection_.evaluation()) {
        refresh();
    }
}

void VerdictPanel::noteProblem(const QString& message) {
    if (message.contains("the task is unfit")) {
        unfitness_ = message;
        refresh();
    }
}

void VerdictPanel::describeUnfitness() {
    const auto& ending = selection_.study().ending();
    QString reason = selection_.evaluation() ? QString() : unfitness_;
    if (ending && ending->reason == EndReason::Unfit) {
        reason = qs(ending->message);
    }
    if (!reason.isEmpty()) {
        paragraph(tr("This task cannot tell a right answer from a wrong one."),
                  {.tone = Tone::Bad, .bold = true}, 6);
        paragraph(reason);
    }
}

void VerdictPanel::fact(const QString& label, const QString& value, const QString& tip) {
    paragraph(label + "  ", {.tone = Tone::Quiet, .tip = tip}, 2);
    write(value, {.tip = tip});
}

void VerdictPanel::describeBaselines(const Evaluation& evaluation) {
    const Task& task = selection_.study().task();
    const auto speedup = evaluation.speedup();
    if (!speedup || task.kind != TaskKind::PyTorch) {
        return;
    }
    const QString tip =
        task.tf32 ? tr("Both sides may use TF32.") : tr("TF32 is off on both sides.");
    const auto against = [&](const QString& name, double ratio, double theirUs) {
        fact(tr("Against %1").arg(name), {}, tip);
        write(Wording::speedup(ratio, evaluation.estimated),
              {.tone = ratio < 1 ? Tone::Bad : Tone::Plain, .bold = true, .tip = tip});
        write(tr("; it takes %1").arg(Wording::time(theirUs, evaluation.estimated)));
    };
    against(tr("eager PyTorch"), *speedup, *speedup * *evaluation.timeUs());
    // A baseline is timed once for the task, so the reference's evaluation may be the one with it.
    const Evaluation* reference = selection_.study().evaluationOf(0);
    const bool own = !evaluation.baselines.empty() || !reference;
    for (const Baseline& baseline : (own ? evaluation : *reference).baselines) {
        if (const auto ratio = speedupOver(baseline, evaluation)) {
            against(qs(baseline.name), *ratio, baseline.timing.medianUs);
        } else {
            fact(tr("Against %1").arg(qs(baseline.name)),
                 tr("not measured: %1").arg(qs(shorten(oneLine(baseline.problem), 200))), tip);
        }
    }
}

void VerdictPanel::describeCosts(const Evaluation& evaluation) {
    if (const auto peak = evaluation.peakBytes) {
        const auto theirs = evaluation.referencePeakBytes;
        fact(tr("Peak memory"),
             theirs ? tr("%1; the reference's is %2")
                          .arg(qs(formatBytes(*peak)), qs(formatBytes(*theirs)))
                    : qs(formatBytes(*peak)),
             tr("The most device memory that a call held beyond its arguments."));
    }
    if (const auto share = evaluation.libraryShare) {
        const int percent = qRound(100 * *share);
        fact(tr("Kernel time"),
             Wording::markEstimate(
                 tr("%1 % its own, %2 % in libraries").arg(100 - percent).arg(percent),
                 evaluation.estimated && percent % 100 != 0),
             tr("CUB or CUTLASS that is compiled into a candidate counts as its own."));
    }
    if (const auto floor = evaluation.floorUs) {
        fact(tr("Physical floor"), Wording::time(*floor, evaluation.estimated),
             tr("The least time that the unavoidable work could take on this device."));
    }
    if (const QString reach = Wording::reach(&evaluation); !reach.isEmpty()) {
        fact(tr("Reaches"), reach,
             tr("Counting the bytes that the task must move. Near 100 % there is nothing left to "
                "gain."));
    }
    if (const Headroom headroom = headroomOf(evaluation); headroom.arithmeticIsNearer()) {
        fact(tr("Its own arithmetic"),
             (headroom.onTensorCores ? tr("%1 % of the tensor pipe, the nearer limit")
                                     : tr("%1 % of the FMA pipe, the nearer limit"))
                 .arg(qRound(100 * headroom.ofArithmetic.value_or(0))),
             tr("How busy this candidate keeps the pipe. Another algorithm may need less."));
    }
    if (!evaluation.worker.empty()) {
        fact(tr("Worker"), qs(evaluation.worker), tr("The reference was timed there too."));
    }
    const bool measured = evaluation.speedup() && !evaluation.estimated && evaluation.complete;
    if (evaluation.confirmed || (measured && selection_.candidate().id != 0)) {
        fact(tr("Confirmed"),
             evaluation.confirmed ? tr("yes, in a fresh process")
                                  : tr("no, it was measured in one process"),
             tr("A new best is measured again in a fresh process."));
    }
}

void VerdictPanel::describeChecks(const Evaluation& evaluation) {
    std::vector<std::string> checked = evaluation.checked;
    if (!evaluation.checkedSizes.empty()) {
        checked.insert(checked.begin(),
                       tr("Sizes: %1").arg(qs(join(evaluation.checkedSizes, "; "))).toStdString());
    }
    // What is missing comes first: it is the shorter list, and the one that can mislead.
    for (const auto& [title, tone, phrases] :
         {std::tuple(tr("Not checked"), Tone::Warning, evaluation.unchecked),
          {tr("Checked"), Tone::Quiet, checked}}) {
        if (!phrases.empty()) {
            paragraph(title, {.tone = tone, .bold = true}, 8);
        }
        for (const std::string& phrase : phrases) {
            item(translated(phrase), {.scale = 0.92});
        }
    }
}

void VerdictPanel::describeTimes(const Evaluation& evaluation) {
    const bool estimated = evaluation.estimated;
    const bool several = evaluation.timings.size() > 1;
    const auto nameDevice = [&] {
        write((estimated ? tr(" for %1") : tr(" on %1")).arg(qs(evaluation.device)),
              {.tip = tr("The device that gave this time. It need not be this machine's.")});
    };
    if (evaluation.correct() && evaluation.complete && evaluation.timings.empty()) {
        paragraph(tr("Not timed, so there is no speedup to show."),
                  {.tip = translated(evaluation.timeMethod)}, 6);
    }
    if (const auto mean = evaluation.timeUs(); mean && several) {
        paragraph(Wording::time(*mean, estimated), {.bold = true}, 6);
        nameDevice();
        write(tr(", the weighted geometric mean of:"));
    }
    for (const SizeTiming& timing : evaluation.timings) {
        const Timing& own = timing.candidate;
        const QString tip =
            tr("The reference: %1").arg(Wording::time(timing.reference.medianUs, estimated));
        paragraph(Wording::time(own.medianUs, estimated), {.bold = true, .tip = tip},
                  several ? 1 : 6);
        if (!several) {
            nameDevice();
        }
        if (own.samples > 1) {
            write(tr(", spread %1 %, %2 samples").arg(100 * own.spread, 0, 'f', 1).arg(own.samples),
                  {.tip = tr("The time is the median. The spread is the interquartile range.")});
        }
        write(tr(", at %1").arg(qs(timing.size)));
        if (several && own.medianUs > 0) {
            Evaluation alone = evaluation;
            Evaluation reference = evaluation;
            alone.timings = reference.timings = {timing};
            reference.timings[0].candidate = timing.reference;
            const bool regressed = compareSpeed(alone, reference) == Comparison::Slower;
            const QString speedup = Wording::speedup(timing.speedup(), estimated);
            write(": " + (regressed ? tr("%1, slower than the reference").arg(speedup) : speedup),
                  {.tone = regressed ? Tone::Bad : Tone::Plain, .bold = true});
        }
    }
}

void VerdictPanel::describeStanding(const Evaluation& evaluation) {
    const std::optional<int> baseline = selection_.baseline();
    if (!baseline) {
        return;
    }
    const Evaluation& other = *selection_.study().evaluationOf(*baseline);
    const Comparison comparison = compareSpeed(evaluation, other);
    const QString name = Wording::candidate(*baseline);
    const bool saidOfEager = baseline == 0 && selection_.study().task().kind == TaskKind::PyTorch;
    if (comparison == Comparison::Tie) {
        paragraph(tr("A tie with %1: the difference is within the noise.").arg(name));
    } else if (comparison != Comparison::Unknown && !saidOfEager) {
        const bool faster = comparison == Comparison::Faster;
        const double ratio = *evaluation.speedup() / *other.speedup();
        paragraph(
            (faster ? tr("Faster than %1 by %2") : tr("Slower than %1 by %2"))
                .arg(name, Wording::speedup(faster ? ratio : 1 / ratio, evaluation.estimated)),
            {.tone = faster ? Tone::Good : Tone::Bad});
    }
}

void VerdictPanel::describeMethods(const Evaluation& evaluation) {
    std::string timeMethod = evaluation.timeMethod;
    if (const std::size_t limit = timeMethod.find(" (chief limit");
        limit != std::string::npos && selection_.veiled(selection_.candidate().id)) {
        timeMethod.erase(limit, timeMethod.find(')', limit) + 1 - limit);
    }
    int gap = 8;
    for (const auto& [form, text] :
         {std::pair(QStringLiteral("%1"), evaluation.correct() ? evaluation.detail : std::string()),
          {tr("Time: %1"), timeMethod},
          {tr("Counters: %1"), evaluation.counterMethod}}) {
        if (!text.empty()) {
            paragraph(form.arg(translated(text)), {.tone = Tone::Quiet, .scale = 0.92},
                      std::exchange(gap, 1));
        }
    }
}

} // namespace warpsmith::ui
