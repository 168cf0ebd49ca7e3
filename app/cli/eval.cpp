#include "cli/commands.h"
#include "cli/evaluation_text.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "support/error.h"
#include "support/json.h"
#include "task/loader.h"

namespace warpsmith::cli {

Exit evalCommand(const Invocation& call) {
    const auto task = std::make_shared<const Task>(loadTask(call.task, call.taskOptions));
    EvaluationRequest request{.source = call.input.empty() ? task->reference()
                                                           : loadCandidate(call.input),
                              .lastStage = call.withoutCounters ? Stage::Time : Stage::Profile,
                              .timeoutSeconds = call.timeoutSeconds,
                              .seeds = call.seeds,
                              .seed = call.seed,
                              .allowUnfit = call.allowUnfit,
                              .confirm = call.confirm,
                              .baselines = !call.withoutBaselines,
                              .mayRunUnconfined = true};
    const Workers workers(call.worker);
    const DeviceInfo device = workers.pool()->device(call.interrupt);
    if (device.kind == DeviceKind::None) {
        request.lastStage = Stage::Compile; // That much can still give a verdict.
    } else {
        printNote(deviceText(device));
    }
    const Evaluation evaluation = workers.pool()->evaluate(
        {task, device.name}, request,
        [&](const Evaluation& partial) {
            printNote("... " + stageText(partial, call.input.empty()) + "\n");
        },
        call.interrupt);
    if (!evaluation.verdict) {
        fail("the candidate compiles, but cannot be run: {}", device.problem);
    }

    if (call.json) {
        printJson(evaluationJson(evaluation));
    } else {
        print(evaluationText(evaluation, call.input.empty()));
    }
    return evaluation.correct() ? Exit::Success : Exit::NotCorrect;
}

} // namespace warpsmith::cli
