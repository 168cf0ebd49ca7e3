#include "lesson/examiner.h"

#include "evaluate/pool_report.h"
#include "lesson/question.h"
#include "remote/device_name.h"
#include "support/error.h"
#include "task/loader.h"

#include <algorithm>

namespace warpsmith::lesson {

namespace fs = std::filesystem;

std::vector<Trial> trialsOf(const Task& task, const fs::path& folder) {
    const Lesson lesson = readLesson(task);
    if (lesson.answer.empty()) {
        fail("{} has no answer.cu; add a kernel that meets the goal", folder.string());
    }
    std::vector<Trial> trials{
        {lesson.start == task.reference() ? task.referenceFile : "start.cu", lesson.start, false},
        {"answer.cu", lesson.answer, true}};
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "trials", ignored)) {
        const std::string name = entry.path().filename().string();
        if (!name.ends_with(".cu")) {
            continue;
        }
        if (!name.starts_with("meets") && !name.starts_with("misses")) {
            fail("{} does not say what should come of it; begin its name with meets or misses",
                 entry.path().string());
        }
        trials.push_back(
            {"trials/" + name, loadCandidate(entry.path()), name.starts_with("meets")});
    }
    std::ranges::sort(trials.begin() + 2, trials.end(), {}, &Trial::file);
    return trials;
}

Examiner::Examiner(const Task& task, WorkerOptions worker, double timeoutSeconds,
                   std::stop_token stop)
    : lesson_(readLesson(task)), task_(withoutLesson(task)), timeoutSeconds_(timeoutSeconds),
      unconfined_(worker.unconfined), stop_(std::move(stop)) {
    device_ = evaluator_.emplace(task_, worker).device(stop_);
    if (device_.kind == DeviceKind::Gpu && !parseDeviceName(worker.device).slurm) {
        // An evaluator does not try the counters beforehand. Under Slurm that would take a second
        // job.
        device_.counterProblem = describeDevice(worker, stop_).counterProblem;
    }
    if (needsEmulator(lesson_, device_)) {
        worker.device = "emulator";
        device_ = evaluator_.emplace(task_, worker).device(stop_);
        device_.problem = lesson_.emulatorOnly ? "a GPU cannot check this lesson"
                                               : "the GPU's counters cannot be read";
    }
    if (device_.kind == DeviceKind::None) {
        fail("the lesson cannot be checked: {}", device_.problem);
    }
}

Attempt Examiner::examine(const std::string& source) {
    if (!unconfined_ && !device_.sandboxProblem.empty()) {
        throw NeedsConsent(device_.sandboxProblem);
    }
    Attempt attempt{
        evaluator_->evaluate({.source = source, .timeoutSeconds = timeoutSeconds_}, {}, stop_)};
    attempt.mark = mark(lesson_, task_, attempt.evaluation);
    return attempt;
}

std::string Examiner::problemWith(const Trial& trial, const Attempt& attempt) const {
    if (attempt.mark.met != trial.meets) {
        return trial.meets ? "it misses the goal; mend it, or loosen the goal"
                           : "it meets the goal; tighten the goal, or add one that it misses";
    }
    if (trial.source == lesson_.start) {
        return problemWithBottleneck(attempt.evaluation);
    }
    return attempt.evaluation.verdict == Verdict::CompileError
               ? "it does not compile, so it says nothing about the goal; mend it"
               : "";
}

std::string Examiner::problemWithBottleneck(const Evaluation& start) const {
    // On a GPU the rules weigh more than the lesson's author may have had to hand.
    if (!lesson_.bottleneck || !start.estimated) {
        return {};
    }
    constexpr std::array onlyMeasured{Cause::Cache, Cause::Latency, Cause::Barriers,
                                      Cause::Bandwidth, Cause::Arithmetic};
    if (std::ranges::count(onlyMeasured, *lesson_.bottleneck) > 0) {
        return {};
    }
    const Question question = ask(task_, lesson_.start, start, device_);
    if (question.accepts(*lesson_.bottleneck)) {
        return {};
    }
    const auto right = std::ranges::find(question.options, Fit::Right, &Option::fit);
    return fmt::format("the lesson's bottleneck is \"{}\", and the counters say \"{}\"; change the "
                       "kernel, or that key in lesson.toml",
                       causeName(*lesson_.bottleneck),
                       causeName(right == question.options.end() ? Cause::Nothing : right->cause));
}

} // namespace warpsmith::lesson
