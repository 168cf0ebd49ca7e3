#include "search/search_rig.h"

#include "search/scripted_replies.h"

namespace warpsmith::testing {

SearchRig::SearchRig(bool automatic)
    : SearchRig(replayTask(), {.worker = replayWorker(), .automatic = automatic}) {}

SearchRig::SearchRig(Task task, SearchOptions options) {
    StudyFile::create(path(), std::move(task));
    reopen(std::move(options));
}

void SearchRig::reopen(SearchOptions options) {
    search_.reset();
    while (mailbox_.take(0)) {
    }
    if (options.memoryFile.empty()) {
        options.memoryFile = folder_.path() / "memory.db";
    }
    StudyFile file = StudyFile::open(path());
    study_ = file.study();
    status = {};
    search_.emplace(
        std::move(file), std::move(options),
        SearchListener{
            .onEvent =
                [this](const Event& event) {
                    mailbox_.post([this, event] {
                        study_->apply(event);
                        runs_ += std::holds_alternative<event::RunStarted>(event.body) ? 1 : 0;
                    });
                },
            .onStatus = [this](const auto& now) { mailbox_.post([this, now] { status = now; }); },
            .onText =
                [this](const auto& piece) {
                    mailbox_.post([this, piece] { streamed += piece.text; });
                },
            .onProblem =
                [this](const auto& text) {
                    mailbox_.post([this, text] { problems.push_back(text); });
                }});
}

RunSettings SearchRig::settings(int lastRound) const {
    const RunSettings::Agent agent{.model = "openai:scripted", .baseUrl = model.baseUrl()};
    return {.coder = agent, .judge = agent, .lastRound = lastRound};
}

void SearchRig::scriptRound(const std::string& recording) {
    model.queueText(judgeReply("Go for the " + recording + " one"));
    model.queueText(coderReply(recording));
}

void SearchRig::waitUntil(const std::function<bool()>& done) {
#ifdef NDEBUG
    constexpr double patienceSeconds = 120;
#else
    constexpr double patienceSeconds = 600; // Unoptimised, the built-in model thinks for long.
#endif
    while (!done()) {
        const Mailbox::Message message = mailbox_.take(patienceSeconds);
        if (!message) {
            fail("the search fell silent; its ending is '{}'",
                 study().ending() ? study().ending()->message : "");
        }
        message();
    }
}

void SearchRig::start(const RunSettings& settings) {
    const int before = runs_;
    search_->run(settings);
    waitUntil([&] { return runs_ > before; });
}

EndReason SearchRig::finish() {
    waitUntil([&] { return study().ending().has_value(); });
    return study().ending()->reason;
}

EndReason SearchRig::run(const RunSettings& settings) {
    start(settings);
    return finish();
}

Step SearchRig::decide(const Decision& decision) {
    waitUntil([&] { return study().pendingStep() != nullptr || study().ending(); });
    if (study().pendingStep() == nullptr) {
        fail("the run ended with no step to decide: {}", study().ending()->message);
    }
    Step step = *study().pendingStep();
    search_->decide(step.id, decision);
    waitUntil([&] { return study().steps()[step.id].decision.has_value(); });
    return step;
}

} // namespace warpsmith::testing
