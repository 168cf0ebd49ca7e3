#include "reward/scorer.h"

#include "agents/replies.h"
#include "evaluate/pool_report.h"
#include "reward/exercise.h"
#include "reward/grader.h"
#include "study/study_file.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/text.h"
#include "task/loader.h"

#include <algorithm>

namespace warpsmith::reward {
namespace {

constexpr std::size_t workersKept = 4; ///< Each holds its task's buffers on the device.
constexpr std::size_t verdictsKept = 256;

} // namespace

struct Scorer::Target {
    Target(std::string named, Study read, const WorkerOptions& worker)
        : name(std::move(named)), study(std::move(read)), evaluator(study.task(), worker) {}

    std::string name;
    Study study;
    Evaluator evaluator;
    std::map<std::string, Evaluation> known; ///< By source.
};

bool isStudyFile(const std::string& path) {
    return toLower(path).ends_with(".warp");
}

Scorer::Scorer(ScorerOptions options) : options_(std::move(options)) {}

Scorer::~Scorer() = default;

Scorer::Target& Scorer::targetNamed(const std::string& name) {
    if (const auto found = std::ranges::find(targets_, name, &Target::name);
        found != targets_.end()) {
        targets_.splice(targets_.begin(), targets_, found);
    } else {
        targets_.emplace_front(
            name, isStudyFile(name) ? readStudy(name) : blankStudy(loadTask(name, options_.task)),
            options_.worker);
    }
    if (targets_.size() > workersKept) {
        targets_.pop_back();
    }
    return targets_.front();
}

Scored Scorer::score(const Completion& completion, const std::stop_token& stop) {
    Target& target = targetNamed(completion.target);
    const Study& study = target.study;
    if (completion.parent < 0 || completion.parent >= std::ssize(study.candidates())) {
        fail("{} has no candidate {} to be the parent", completion.target, completion.parent);
    }
    if (completion.step &&
        (*completion.step < 0 || *completion.step >= std::ssize(study.steps()))) {
        fail("{} has no step {} to take the advice from", completion.target, *completion.step);
    }
    const llm::Extracted source =
        completion.text.size() > limits::replyBytes
            ? llm::Extracted{.problem = "the reply is larger than the limit of " +
                                        formatBytes(limits::replyBytes)}
            : agents::readSource(study.task(), decodeText(completion.text));
    if (!source.text) {
        return {.detail = source.problem};
    }
    if (!target.known.contains(*source.text)) {
        if (const std::string problem = target.evaluator.device(stop).sandboxProblem;
            !problem.empty() && !options_.worker.unconfined) {
            throw NeedsConsent(problem);
        }
        Evaluation evaluation = target.evaluator.evaluate(
            {.source = *source.text, .timeoutSeconds = options_.timeoutSeconds}, {}, stop);
        if (target.known.size() >= verdictsKept) {
            target.known.clear();
        }
        target.known[*source.text] = std::move(evaluation);
    }
    const Evaluation& evaluation = target.known.at(*source.text);

    Submission submission{.task = &study.task(),
                          .source = *source.text,
                          .evaluation = &evaluation,
                          .parentSource = study.candidates()[completion.parent].source,
                          .parentEvaluation = study.resultOf(completion.parent)};
    if (completion.step) {
        submission.advice = adviceOf(study, study.steps()[*completion.step]);
    }
    if (submission.advice && (!study.device() || study.device()->name != evaluation.device)) {
        submission.advice->evidence.clear(); // Another device's counters are no yardstick.
    }
    if (options_.grader.model != agents::builtinModel) {
        submission.grades = grade(submission, options_.grader, stop).grades;
    }
    return {reward::score(submission), evaluation.verdict, evaluation.detail, evaluation.device};
}

} // namespace warpsmith::reward
