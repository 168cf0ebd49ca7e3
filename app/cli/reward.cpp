#include "agents/assignment.h"
#include "cli/commands.h"
#include "cli/reward_text.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "reward/grader.h"
#include "reward/reward_json.h"
#include "reward/scorer.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"

#include <unistd.h>

namespace warpsmith::cli {
namespace {

Json scoredJson(const reward::Scored& scored) {
    return {{"reward", scored.reward ? scored.reward->total : 0},
            {"verdict", scored.verdict ? verdictName(*scored.verdict) : "no_code"},
            {"detail", scored.detail},
            {"device", scored.device},
            {"estimated", scored.reward && scored.reward->estimated},
            {"parts", scored.reward}};
}

/// TRL gives a completion as text, or as a list of messages.
std::string textOf(const Json& completion) {
    const Json& last =
        completion.is_array() && !completion.empty() ? completion.back() : completion;
    const Json text = last.is_object() ? last.value("content", Json()) : last;
    if (!text.is_string()) {
        fail("\"completion\" must be text, or a list of messages whose last has text as its "
             "\"content\"");
    }
    return text.get<std::string>();
}

reward::Completion completionIn(const Json& line, const std::string& target) {
    if (!line.is_object()) {
        fail("the line is not a JSON object; give one such as {{\"task\": \"softmax\", "
             "\"completion\": \"...\"}}");
    }
    const auto id = [&](const char* key) {
        const Json value = line.value(key, Json());
        if (!value.is_null() &&
            (!value.is_number_integer() || value < -1 || value > std::numeric_limits<int>::max())) {
            fail("\"{}\" must be an id from the study", key);
        }
        return value.is_null() || value < 0 ? std::nullopt : std::optional(value.get<int>());
    };
    reward::Completion completion{.text = textOf(line.value("completion", Json())),
                                  .target = target,
                                  .parent = id("parent").value_or(0),
                                  .step = id("step")};
    for (const char* key : {"task", "study"}) {
        if (const Json value = line.value(key, Json()); value.is_string()) {
            completion.target = value.get<std::string>();
        }
    }
    if (completion.target.empty()) {
        fail("the line has no \"task\" or \"study\"; add one, or name a TARGET");
    }
    return completion;
}

/// Answers one line with one line, at once, whatever it holds. False if it could not be scored.
bool answerLine(reward::Scorer& scorer, std::string_view text, const Invocation& call) {
    if (trim(text).empty()) {
        return true;
    }
    const Json line = parseJson(text).value_or(Json());
    Json answer;
    try {
        answer = scoredJson(scorer.score(completionIn(line, call.task), call.interrupt));
    } catch (const Error& error) {
        answer = {{"reward", nullptr}, {"error", oneLine(error.what())}};
        printError(error.what());
    }
    if (line.is_object() && line.contains("id")) {
        answer["id"] = line["id"];
    }
    printExactly(answer.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n");
    return !answer.contains("error");
}

Exit scoreLines(reward::Scorer& scorer, const std::string& file, const Invocation& call) {
    bool all = true;
    if (file == "-") {
        while (const std::optional<std::string> line =
                   readLine(call.interrupt, 2 * limits::replyBytes)) {
            all = answerLine(scorer, *line, call) && all;
        }
    } else {
        const std::string text = readText(file, limits::taskBytes);
        for (const std::string_view line : splitLines(text)) {
            all = answerLine(scorer, line, call) && all;
        }
    }
    return all ? Exit::Success : Exit::Failure;
}

Exit scoreFiles(reward::Scorer& scorer, const Invocation& call) {
    Json results = Json::array();
    for (const std::string& file : call.paths) {
        const reward::Scored scored =
            scorer.score({readText(file, limits::replyBytes), call.task}, call.interrupt);
        results.push_back(scoredJson(scored));
        results.back()["file"] = file;
        if (!call.json) {
            print(fmt::format("{}: {}. {}\n{}", file, results.back()["verdict"].get<std::string>(),
                              oneLine(scored.detail),
                              scored.reward ? rewardText(*scored.reward) : "Reward 0\n"));
        }
    }
    if (call.json) {
        printJson(results.size() == 1 ? results[0] : Json{{"results", results}});
    }
    return Exit::Success;
}

/// Keeps the grades in the study, so that review and datasets have them.
void gradeStudy(const Invocation& call, const RunSettings::Agent& grader) {
    StudyFile file = openToWrite(call.task);
    for (int id = 1; id < std::ssize(file.study().candidates()); ++id) {
        const auto submission = reward::submissionOf(file.study(), id);
        if (submission && !reward::ungraded(*submission).empty()) {
            printNote(fmt::format("Grading candidate {}\n", id));
            const reward::Grading grading = reward::grade(*submission, grader, call.interrupt);
            file.append({event::Graded{id, grading.grades, grading.spending}});
        }
    }
}

Exit showRewards(const Invocation& call) {
    const Study study = readStudy(call.task);
    Json candidates = Json::array();
    std::string text;
    for (const Candidate& candidate : study.candidates()) {
        const std::optional<reward::Reward> reward = reward::of(study, candidate.id);
        candidates.push_back({{"id", candidate.id},
                              {"reward", reward ? Json(reward->total) : Json()},
                              {"parts", reward}});
        text += fmt::format("Candidate {}: {}", candidate.id,
                            reward ? rewardText(*reward) : "no verdict yet\n");
    }
    if (call.json) {
        printJson({{"candidates", candidates}});
    } else {
        print(text);
    }
    return Exit::Success;
}

bool holdsLines(const std::string& file) {
    return file == "-" || toLower(file).ends_with(".jsonl");
}

} // namespace

Exit rewardCommand(const Invocation& call) {
    const RunSettings::Agent grader = withFlags({}, call.run).grader;
    if (call.paths.empty() && reward::isStudyFile(call.task)) {
        if (grader.model != agents::builtinModel) {
            gradeStudy(call, grader);
        }
        return showRewards(call);
    }
    reward::Scorer scorer(
        {singleWorker(call.worker), call.taskOptions, call.timeoutSeconds, grader});
    if (call.paths.empty() && holdsLines(call.task)) {
        Invocation untargeted = call;
        untargeted.task.clear();
        return scoreLines(scorer, call.task, untargeted);
    }
    if (call.paths.empty() && isatty(STDIN_FILENO) != 0) {
        fail("name a task and the files to score, or pipe in lines of JSON; see `warpsmith reward "
             "--help`");
    }
    if (call.paths.empty() || (call.paths.size() == 1 && holdsLines(call.paths[0]))) {
        return scoreLines(scorer, call.paths.empty() ? "-" : call.paths[0], call);
    }
    return scoreFiles(scorer, call);
}

} // namespace warpsmith::cli
