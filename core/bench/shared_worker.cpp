#include "bench/shared_worker.h"

#include "evaluate/protocol.h"
#include "support/json.h"

#include <algorithm>

namespace warpsmith::bench {
namespace {

std::string keyOf(EvaluationRequest request) {
    request.mayRunUnconfined = false;
    return dumpJson(protocol::packRequest(request));
}

/// Only then does it matter whether the request allowed them, as a planned subtask's does.
bool leansOnLibraries(const Evaluation& evaluation) {
    return evaluation.verdict == Verdict::Rejected ||
           std::ranges::any_of(evaluation.flags, [](const std::string& flag) {
               return flag.starts_with("library_only:");
           });
}

} // namespace

SearchOptions SharedWorker::lend(SearchOptions options) {
    options.stopAtFloor = false; // Every arm gets the same rounds.
    options.describe = [this](const std::stop_token&) { return device_; };
    options.evaluate = [this](EvaluationRequest request, const Evaluator::Progress& progress,
                              const std::stop_token& stop) {
        request.confirm = request.confirm && confirm_;
        request.speedupToBeat.reset(); // The result may serve a search with another best.
        if (const auto found = known_.find(keyOf(request)); found != known_.end()) {
            return found->second;
        }
        Evaluation evaluation =
            pool_.evaluate({task_, device_.name, task_->name}, request, progress, stop);
        known_.emplace(keyOf(request), evaluation);
        if (!leansOnLibraries(evaluation)) {
            request.allowLibrary = !request.allowLibrary;
            known_.emplace(keyOf(request), evaluation);
        }
        return evaluation;
    };
    return options;
}

} // namespace warpsmith::bench
