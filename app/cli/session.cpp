#include "cli/session.h"

#include "cli/progress.h"
#include "cli/review.h"
#include "cli/reward_text.h"
#include "cli/study_output.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "memory/memory.h"
#include "search/jobs.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

namespace warpsmith::cli {
namespace {

/// Follows one run from the main thread, on its own copy of the study.
class Session {
public:
    Session(StudyFile file, const Invocation& call)
        : call_(call), study_(file.study()), progress_(file.path().string()), workers_(call.worker),
          search_(std::move(file),
                  {.worker = call.worker,
                   .timeoutSeconds = call.timeoutSeconds,
                   .automatic = !call.run.review,
                   .waitForReplies = false,
                   .memoryFile = call.run.memoryFile,
                   .pool = workers_.pool()},
                  listener()) {}

    /// Returns the study as the run left it.
    Study run(const RunSettings& settings, const std::optional<std::string>& reply) {
        if (reply) {
            search_.reply(awaitedCall(study_)->id, *reply);
        }
        search_.run(settings);
        const std::stop_callback stop(call_.interrupt, [this] { search_.stop(); });
        while (!started_ || !study_.ending()) {
            mailbox_.take()();
            const Step* step = study_.pendingStep();
            if (call_.run.review && started_ && !study_.ending() && step != nullptr &&
                std::exchange(reviewed_, step->id) != step->id) {
                decide(*step);
            }
        }
        workers_.sumUp();
        return study_;
    }

private:
    SearchListener listener() {
        return {
            .onEvent = [this](const Event& event) { mailbox_.post([=, this] { apply(event); }); },
            .onStatus =
                [this](const SearchStatus& status) { mailbox_.post([=, this] { tell(status); }); },
            .onProblem =
                [this](const std::string& problem) {
                    mailbox_.post([problem] { throw Error(problem); });
                }};
    }

    void apply(const Event& event) {
        study_.apply(event);
        started_ = started_ || std::holds_alternative<event::RunStarted>(event.body);
        progress_.tell(study_, event);
        if (call_.run.review) {
            printNote(rewardNews(study_, event));
        }
    }

    /// A service can keep the user waiting, so what is being asked of it is shown.
    void tell(const SearchStatus& status) {
        if (study_.pendingCall() != nullptr && awaitedCall(study_) == nullptr &&
            !status.activity.empty()) {
            progress_.say(fmt::format("  {}\n", oneLine(status.activity)));
        }
    }

    void decide(const Step& step) {
        progress_.tellStep(step);
        try {
            if (const std::optional<Decision> decision = review(study_, step, call_.interrupt)) {
                search_.decide(step.id, *decision);
                return;
            }
        } catch (const Cancelled&) {
            // Ctrl-C at the question is the same as quitting.
        }
        printNote("\n");
        search_.stop();
    }

    const Invocation& call_;
    Study study_;
    Progress progress_;
    Workers workers_;
    bool started_ = false;
    int reviewed_ = -1;
    Mailbox mailbox_;
    Search search_;
};

/// A search goes on without a memory that it cannot use, so the user is told here.
bool warnIfMemoryFails(const Study& study, const Invocation& call) {
    try {
        memory::Memory memory(call.run.memoryFile);
        memory.folders();
        if (study.settings().memory) {
            memory.learn(study);
        }
        return false;
    } catch (const Error& error) {
        printNote(fmt::format("Warning: no lessons are kept: {}\n", error.what()));
        return true;
    }
}

} // namespace

Exit runSession(StudyFile file, const RunSettings& settings, const Invocation& call,
                const std::optional<std::string>& reply) {
    const std::string path = file.path().string();
    const bool warned = settings.memory && warnIfMemoryFails(file.study(), call);
    const Study study = Session(std::move(file), call).run(settings, reply);
    if (settings.memory && !warned) {
        warnIfMemoryFails(study, call);
    }
    const event::RunEnded& ending = *study.ending();
    const bool failed = ending.reason == EndReason::Failed || ending.reason == EndReason::Unfit;

    if (call.json) {
        printJson(studyJson(study, path));
    } else if (ending.reason == EndReason::AwaitingReply) {
        print(awaitedCall(study)->wholePrompt() + "\n");
    } else if (!failed) {
        printNote("\n");
        print(studyText(study, path));
    }

    if (ending.reason == EndReason::AwaitingReply) {
        printNote(fmt::format("\nPaste the {}'s prompt into a new chat, save the answer to a file, "
                              "and run: warpsmith reply {} FILE\n",
                              awaitedCall(study)->role, shellQuoted(path)));
    } else if (failed) {
        printError(fmt::format("{} (nothing is lost: `warpsmith resume {}` goes on)",
                               ending.message, shellQuoted(path)));
        return Exit::Failure;
    }
    return call.interrupt.stop_requested() ? Exit::Interrupted : Exit::Success;
}

} // namespace warpsmith::cli
