#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"
#include "task/loader.h"

#include <atomic>
#include <future>

namespace warpsmith::cli {
namespace {

constexpr std::string_view unfitTag = "unfit_task: ";

struct Report {
    std::string task;
    std::string status = "fit"; ///< Or "unfit" or "failed".
    std::string reason;
    Evaluation evaluation;
};

/// The worker vets a task on its way to any verdict, so the reference's own serves.
Report vet(const std::string& name, WorkerPool& pool, const Invocation& call) {
    Report report{.task = name};
    try {
        const auto task = std::make_shared<const Task>(loadTask(name, call.taskOptions));
        report.evaluation =
            pool.evaluate({.task = task, .device = pool.device(call.interrupt).name},
                          {.source = task->reference(),
                           .lastStage = Stage::Check,
                           .timeoutSeconds = call.timeoutSeconds,
                           .allowUnfit = true,
                           .mayRunUnconfined = true},
                          {}, call.interrupt);
        const Evaluation& found = report.evaluation;
        const auto flag = std::ranges::find_if(
            found.flags, [](const std::string& one) { return one.starts_with(unfitTag); });
        if (flag != found.flags.end()) {
            report.status = "unfit";
            report.reason = flag->substr(unfitTag.size());
        } else if (found.verdict == Verdict::Wrong && task->truthFile.empty()) {
            report.status = "unfit";
            report.reason = "the reference does not match itself. " + found.detail;
        } else if (found.verdict == Verdict::Wrong) {
            report.reason = "but its reference is outside the bound round the truth";
        } else if (!found.correct()) {
            throw Error(found.detail);
        }
    } catch (const Error& error) {
        report.status = "failed";
        report.reason = oneLine(error.what());
    }
    return report;
}

std::vector<Report> vetAll(const Invocation& call) {
    std::vector<Report> reports(call.tasks.size());
    const Workers workers(
        withWorkers(call.worker, std::min(call.jobs, static_cast<int>(reports.size()))));
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < reports.size(); i = next++) {
            reports[i] = vet(call.tasks[i], *workers.pool(), call);
            printNote(fmt::format("... {} of {}: {}: {}{}{}\n", ++done, reports.size(),
                                  reports[i].task, reports[i].status,
                                  reports[i].reason.empty() ? "" : ": ", reports[i].reason));
        }
    };
    std::vector<std::future<void>> jobs(
        std::min(std::max<std::size_t>(call.jobs, workers.pool()->size()), reports.size()));
    for (std::future<void>& job : jobs) {
        job = std::async(std::launch::async, work);
    }
    for (std::future<void>& job : jobs) {
        job.get();
    }
    return reports;
}

/// The reference's time and its use of libraries say nothing of the task.
std::vector<std::string> flagsOf(const Report& report) {
    std::vector<std::string> flags = report.evaluation.flags;
    std::erase_if(flags, [](const std::string& flag) {
        return flag.starts_with(unfitTag) || flag.starts_with("library_only") ||
               flag.starts_with("mostly_library");
    });
    return flags;
}

Json reportJson(const Report& report) {
    return {{"task", report.task},
            {"status", report.status},
            {"reason", report.reason},
            {"flags", flagsOf(report)},
            {"device", report.evaluation.device},
            {"checked_sizes", report.evaluation.checkedSizes}};
}

std::string reportText(const Report& report) {
    std::string text = fmt::format("{:7} {}\n", report.status, report.task);
    if (!report.reason.empty()) {
        text += fmt::format("{:7} {}\n", "", report.reason);
    }
    for (const std::string& flag : flagsOf(report)) {
        text += fmt::format("{:7} {}\n", "", flag);
    }
    return text;
}

} // namespace

Exit vetCommand(const Invocation& call) {
    const std::vector<Report> reports = vetAll(call);
    const auto count = [&](std::string_view status) {
        return std::ranges::count(reports, status, &Report::status);
    };
    if (call.json) {
        Json tasks = Json::array();
        std::ranges::transform(reports, std::back_inserter(tasks), reportJson);
        printJson({{"tasks", tasks},
                   {"fit", count("fit")},
                   {"unfit", count("unfit")},
                   {"failed", count("failed")}});
    } else {
        for (const Report& report : reports) {
            print(reportText(report));
        }
        print(fmt::format("{} fit, {} unfit, {} failed to run\n", count("fit"), count("unfit"),
                          count("failed")));
    }
    if (const auto failed = std::ranges::find(reports, "failed", &Report::status);
        failed != reports.end()) {
        printError(fmt::format("{} could not be vetted: {}", failed->task, failed->reason));
        return Exit::Failure;
    }
    return count("unfit") > 0 ? Exit::NotCorrect : Exit::Success;
}

} // namespace warpsmith::cli
