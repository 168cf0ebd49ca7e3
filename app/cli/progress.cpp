#include "cli/progress.h"

#include "cli/evaluation_text.h"
#include "cli/step_text.h"
#include "cli/terminal.h"
#include "support/text.h"

#include <fmt/core.h>

namespace warpsmith::cli {
namespace {

std::string nameOf(const Candidate& candidate) {
    if (candidate.id == 0) {
        return "Reference";
    }
    const std::vector<Evaluation>& results = candidate.evaluations;
    const bool again = results.size() > 1 && results.end()[-2].device == results.back().device;
    if (candidate.duplicateOf && !again) {
        return fmt::format("Candidate {}, the same as {} and not evaluated again", candidate.id,
                           *candidate.duplicateOf);
    }
    return fmt::format("Candidate {}{}", candidate.id, again ? ", a second time" : "");
}

} // namespace

void Progress::say(std::string_view text) {
    // Not before there is news, so that a run that cannot start prints only its error.
    if (!std::exchange(begun_, true)) {
        printNote(fmt::format("Study {}\n", path_));
    }
    printNote(text);
}

void Progress::enterRound(int round, int sample) {
    if (std::exchange(place_, {round, sample}) != std::pair(round, sample)) {
        say(fmt::format("Round {}{}\n", round,
                        samples_ > 1 ? fmt::format(" in sample {}", sample) : ""));
    }
}

void Progress::tellStep(const Step& step) {
    if (std::exchange(lastStep_, step.id) != step.id) {
        enterRound(step.round, step.sample);
        say(stepText(step));
    }
}

void Progress::tellResult(const Study& study, int candidate, Evaluation result) {
    if (result.stage == Stage::Time && !result.complete) {
        timed_.insert(candidate);
    } else if (result.complete && timed_.erase(candidate) == 0 && result.timeUs()) {
        result.stage = Stage::Time; // It came whole, so its time has not been told.
    }
    const std::string& device = result.device;
    const bool aside = !device.empty() && study.device() && device != study.device()->name;
    const std::string line =
        fmt::format("  {}{}: {}\n", nameOf(study.candidates()[candidate]),
                    aside ? ", on " + oneLine(device) : "", stageText(result, candidate == 0));
    if (std::exchange(lastResult_, line) != line) { // A stage may have nothing to add.
        say(line);
    }
}

void Progress::tell(const Study& study, const Event& event) {
    if (const auto* run = std::get_if<event::RunStarted>(&event.body)) {
        samples_ = run->settings.samples;
        // A study from someone else may name an address that the user did not expect.
        const std::string& coderUrl = run->settings.coder.baseUrl;
        const std::string& judgeUrl = run->settings.judge.baseUrl;
        for (const std::string& url : {coderUrl, judgeUrl == coderUrl ? "" : judgeUrl}) {
            if (!url.empty()) {
                say(fmt::format("Model service: {}\n", oneLine(url)));
            }
        }
    } else if (const auto* chosen = std::get_if<event::DeviceChosen>(&event.body)) {
        say(devices_.insert(chosen->device.name).second
                ? deviceText(chosen->device)
                : fmt::format("Candidates are ranked on {}\n", oneLine(chosen->device.name)));
    } else if (const auto* started = std::get_if<event::CallStarted>(&event.body)) {
        enterRound(started->call.round, started->call.sample);
    } else if (const auto* finished = std::get_if<event::CallFinished>(&event.body)) {
        if (!finished->result.problem.empty()) {
            enterRound(study.calls()[finished->call].round, study.calls()[finished->call].sample);
            say(fmt::format("  No step from the {}: {}\n", study.calls()[finished->call].role,
                            oneLine(finished->result.problem)));
        }
    } else if (const auto* proposed = std::get_if<event::StepProposed>(&event.body)) {
        tellStep(proposed->step);
    } else if (const auto* evaluated = std::get_if<event::Evaluated>(&event.body)) {
        tellResult(study, evaluated->candidate, evaluated->evaluation);
    } else if (const auto* spent = std::get_if<event::RoundSpent>(&event.body)) {
        say(fmt::format("  {}\n", oneLine(spent->reason)));
    }
}

} // namespace warpsmith::cli
