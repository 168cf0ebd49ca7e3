#pragma once

#include "evaluate/evaluator.h"
#include "lesson/marking.h"

namespace warpsmith::lesson {

struct Attempt {
    Evaluation evaluation; ///< Complete, and with a verdict.
    Mark mark;
};

/// A kernel of the lesson's own, of which the lesson says whether it meets the goal.
struct Trial {
    std::string file;
    std::string source;
    bool meets = false;
};

/// The start, the answer, and the files trials/meets_*.cu and trials/misses_*.cu in `folder`.
/// Throws an Error if there is no answer, or a trial has another name.
std::vector<Trial> trialsOf(const Task& task, const std::filesystem::path& folder);

/// Marks kernels against the lesson that a task carries, outside any study. Its calls block.
class Examiner {
public:
    /// It takes the emulator in the place of a GPU that cannot check the lesson. With no device at
    /// all it throws an Error.
    Examiner(const Task& task, WorkerOptions worker, double timeoutSeconds,
             std::stop_token stop = {});

    const Lesson& lesson() const { return lesson_; }
    const DeviceInfo& device() const { return device_; }

    /// Throws NeedsConsent where there is no sandbox, unless the worker may run unconfined.
    Attempt examine(const std::string& source);

    /// What the attempt shows to be wrong with the lesson, and the cure; or nothing.
    std::string problemWith(const Trial& trial, const Attempt& attempt) const;

private:
    std::string problemWithBottleneck(const Evaluation& start) const;

    Lesson lesson_;
    Task task_;
    double timeoutSeconds_;
    bool unconfined_;
    std::stop_token stop_;
    std::optional<Evaluator> evaluator_;
    DeviceInfo device_;
};

} // namespace warpsmith::lesson
