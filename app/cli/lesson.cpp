#include "lesson/lesson.h"

#include "cli/actions.h"
#include "cli/evaluation_text.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "lesson/course.h"
#include "lesson/examiner.h"
#include "support/error.h"
#include "support/json.h"
#include "support/markdown.h"
#include "support/text.h"
#include "task/loader.h"

#include <algorithm>
#include <ranges>

namespace warpsmith::cli {
namespace {

namespace fs = std::filesystem;
using namespace lesson;
using Rows = std::vector<std::vector<std::string>>;

std::string wantedText(const Goal& goal) {
    if (goal.atLeast && goal.atMost) {
        return fmt::format("{} to {}", *goal.atLeast, *goal.atMost);
    }
    return goal.atLeast ? fmt::format("at least {}", *goal.atLeast)
                        : fmt::format("at most {}", goal.atMost.value_or(0));
}

Json goalJson(const Goal& goal) {
    return {{"label", goal.label},
            {"measure", goal.formula},
            {"at_least", goal.atLeast},
            {"at_most", goal.atMost}};
}

Json attemptJson(const Lesson& lesson, const std::string& file, const Attempt& attempt) {
    Json goals = Json::array();
    for (std::size_t index = 0; index < lesson.goals.size(); ++index) {
        const GoalMark& result = attempt.mark.goals[index];
        goals.push_back(goalJson(lesson.goals[index]));
        goals.back().update({{"measured", result.measured}, {"met", result.met}});
    }
    return {{"file", file},
            {"met", attempt.mark.met},
            {"verdict", verdictName(attempt.evaluation.verdict.value())},
            {"detail", attempt.evaluation.detail},
            {"flags", attempt.evaluation.flags},
            {"goals", goals}};
}

std::string goalsText(const Lesson& lesson, const Attempt& attempt) {
    const Evaluation& evaluation = attempt.evaluation;
    if (!evaluation.correct()) {
        return fmt::format("  {}: {}\n", verdictName(evaluation.verdict.value()),
                           shorten(oneLine(evaluation.detail), 600));
    }
    Rows rows;
    for (std::size_t index = 0; index < lesson.goals.size(); ++index) {
        const Goal& goal = lesson.goals[index];
        const GoalMark& result = attempt.mark.goals[index];
        rows.push_back({result.met ? "  met" : "  NOT MET",
                        result.measured ? formatMeasure(*result.measured, goal) : "not counted",
                        wantedText(goal), goal.label});
    }
    return table(rows, "lrll");
}

Exit list(const Invocation& call) {
    const std::vector<std::string>& operands = call.lesson.operands;
    const fs::path course = operands.empty() ? bundledCourse() : fs::path(operands[0]);
    Rows rows;
    Json lessons = Json::array();
    for (const Entry& entry : listCourse(course, call.lesson.language)) {
        const std::string name = entry.folder.filename().string();
        const bool faulty = !entry.problem.empty();
        rows.push_back({name, faulty ? "FAULTY: " + entry.problem : shorten(entry.summary, 200)});
        lessons.push_back({{"name", name},
                           {"title", entry.title},
                           {"summary", entry.summary},
                           {"path", entry.folder.string()},
                           {"problem", faulty ? Json(entry.problem) : Json()}});
    }
    return respond(call, {{"lessons", lessons}}, table(rows, "ll"));
}

Exit show(const Invocation& call) {
    const LessonFlags& flags = call.lesson;
    const Lesson lesson =
        readLesson(loadLessonTask(requireLesson(flags.operands[0])), flags.language);
    if (flags.answer && lesson.answer.empty()) {
        fail("this copy of the lesson has no answer.cu; leave out --answer");
    }
    Json json{{"name", lesson.name},   {"title", lesson.title},
              {"text", lesson.text},   {"model_translated", lesson.modelTranslated},
              {"start", lesson.start}, {"goals", Json::array()},
              {"hints", Json::array()}};
    std::string text =
        fmt::format("# {}{}\n\n{}\n\n## Goal\n\n- The output is correct\n", lesson.title,
                    lesson.modelTranslated ? " (model-translated)" : "", trim(lesson.text));
    for (const Goal& goal : lesson.goals) {
        json["goals"].push_back(goalJson(goal));
        text += fmt::format("- {}: {}\n", goal.label, wantedText(goal));
    }
    text += fmt::format("\n## Starting kernel\n\n{}\n", fenced(lesson.start, "cuda"));
    for (const std::string& hint : lesson.hints | std::views::take(flags.hints)) {
        json["hints"].push_back(hint);
        text += fmt::format("\n## Hint {} of {}\n\n{}\n", json["hints"].size(), lesson.hints.size(),
                            hint);
    }
    if (flags.answer) {
        json.update({{"explanation", lesson.explanation}, {"answer", lesson.answer}});
        text += fmt::format("\n## Answer\n\n{}\n\n{}\n", lesson.explanation,
                            fenced(lesson.answer, "cuda"));
    }
    return respond(call, json, text);
}

Exit copy(const Invocation& call) {
    const std::string& folder = call.lesson.operands[1];
    copyLesson(requireLesson(call.lesson.operands[0]), folder, call.lesson.forStudents);
    return respond(
        call, {{"path", folder}},
        fmt::format("Copied. `warpsmith-ui {0}` opens it{1}.\n", shellQuoted(folder),
                    call.lesson.forStudents
                        ? ""
                        : fmt::format(", and `warpsmith lesson verify {}` tests your changes",
                                      shellQuoted(folder))));
}

Exit check(const Invocation& call) {
    const std::vector<std::string>& operands = call.lesson.operands;
    const Task task = loadLessonTask(requireLesson(operands[0]));
    const Lesson lesson = readLesson(task, call.lesson.language);
    std::vector<std::string> sources; // All are read first, so that a bad path fails at once.
    for (const std::string& file : operands | std::views::drop(1)) {
        sources.push_back(loadCandidate(file));
    }
    Examiner examiner(task, singleWorker(call.worker), call.timeoutSeconds, call.interrupt);
    printNote(deviceText(examiner.device()));
    Json results = Json::array();
    std::string text;
    bool met = true;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const std::string& file = operands[index + 1];
        printNote(fmt::format("... {}\n", file));
        const Attempt attempt = examiner.examine(sources[index]);
        met = met && attempt.mark.met;
        results.push_back(attemptJson(lesson, file, attempt));
        text += fmt::format("{}: the goal is {}\n{}", file, attempt.mark.met ? "met" : "not met",
                            goalsText(lesson, attempt));
    }
    return respond(call,
                   {{"lesson", lesson.name},
                    {"device", examiner.device().name},
                    {"met", met},
                    {"results", results}},
                   text, met);
}

std::vector<fs::path> lessonsToVerify(const std::vector<std::string>& operands) {
    std::vector<fs::path> folders;
    for (const std::string& operand :
         operands.empty() ? std::vector{bundledCourse().string()} : operands) {
        if (std::error_code ignored; !fs::is_directory(operand, ignored)) {
            folders.push_back(requireLesson(operand));
            continue;
        }
        for (const Entry& entry : listCourse(operand)) {
            if (!entry.problem.empty()) {
                throw Error(entry.problem);
            }
            folders.push_back(entry.folder);
        }
    }
    return folders;
}

Exit verify(const Invocation& call) {
    Json lessons = Json::array();
    std::string text;
    bool sound = true;
    WorkerOptions worker = singleWorker(call.worker);
    worker.unconfined = true; // These kernels are the lessons' own, and no student's.
    for (const fs::path& folder : lessonsToVerify(call.lesson.operands)) {
        const Task task = loadLessonTask(folder);
        const std::vector<Trial> trials = trialsOf(task, folder);
        Examiner examiner(task, worker, call.timeoutSeconds, call.interrupt);
        const Lesson& lesson = examiner.lesson();
        Json results = Json::array();
        for (const Trial& trial : trials) {
            printNote(fmt::format("... {}/{}\n", lesson.name, trial.file));
            const Attempt attempt = examiner.examine(trial.source);
            const std::string problem = examiner.problemWith(trial, attempt);
            sound = sound && problem.empty();
            results.push_back(attemptJson(lesson, trial.file, attempt));
            results.back()["problem"] = problem.empty() ? Json() : Json(problem);
            const char* expected =
                trial.meets ? "meets the goal, as it should" : "misses the goal, as it should";
            text += fmt::format("{}/{}: {}\n{}", lesson.name, trial.file,
                                problem.empty() ? expected : "PROBLEM: " + problem,
                                goalsText(lesson, attempt));
        }
        lessons.push_back(
            {{"name", lesson.name}, {"device", examiner.device().name}, {"results", results}});
    }
    text += sound ? "All is as it should be.\n" : "There are problems: see above.\n";
    return respond(call, {{"sound", sound}, {"lessons", lessons}}, text, sound);
}

constexpr std::array<Action<Exit(const Invocation&)>, 5> actions{
    {{"list [FOLDER]", 0, 1, list},
     {"show LESSON", 1, 1, show},
     {"copy LESSON NEW_FOLDER", 2, 2, copy},
     {"check LESSON FILE...", 2, anyNumber, check},
     {"verify [LESSON | FOLDER]...", 0, anyNumber, verify}}};

} // namespace

std::string lessonActions() {
    return usagesOf(actions);
}

Exit lessonCommand(const Invocation& call) {
    return chooseAction("lesson", actions, call.lesson.action, call.lesson.operands).run(call);
}

} // namespace warpsmith::cli
