#include "cli/workers.h"

#include "cli/terminal.h"
#include "support/text.h"

namespace warpsmith::cli {
namespace {

using State = WorkerReport::State;

std::string upText(const WorkerReport& report) {
    const DeviceInfo& device = *report.device;
    if (device.kind == DeviceKind::None) {
        return "no device: " + device.problem;
    }
    return fmt::format("up, {}{}{}, {}", device.name,
                       report.host.empty() ? "" : " on " + report.host,
                       report.job.empty() ? "" : ", job " + report.job,
                       device.sandboxProblem.empty() ? "confined" : "no sandbox");
}

std::string pendingText(const std::string& job, const std::string& reason) {
    return fmt::format("pending{}{}", job.empty() ? "" : " as job " + job,
                       reason.empty() ? "" : " (" + reason + ")");
}

/// Empty for what is no news.
std::string newsOf(const WorkerReport& report) {
    switch (report.state) {
    case State::Unstarted:
        break;
    case State::Starting:
        return toLower(report.detail);
    case State::Pending:
        return pendingText(report.job, report.detail);
    case State::Idle:
    case State::Busy:
        return upText(report);
    case State::Lost:
        return "lost, and its work is tried again: " + report.detail;
    case State::Failed:
        return "failed: " + report.detail;
    }
    return {};
}

} // namespace

Workers::Workers(const WorkerOptions& options)
    : pool_(std::make_shared<WorkerPool>(options)),
      talkative_(pool_->size() > 1 || isRemote(options)), lastLines_(pool_->size()),
      watching_(pool_->watch(std::bind_front(&Workers::tell, this))) {}

void Workers::tell(std::size_t index, const WorkerReport& report) {
    const bool alone = lastLines_.size() == 1;
    // The failure of the only worker is the command's own error.
    if (!(talkative_ || report.state == State::Lost) || (alone && report.state == State::Failed)) {
        return;
    }
    const std::string line = newsOf(report);
    if (!line.empty() && std::exchange(lastLines_.at(index), line) != line) {
        printNote(
            oneLine(fmt::format("Worker {}({}): {}", alone ? "" : fmt::format("{} ", index + 1),
                                report.name, line)) +
            "\n");
    }
}

void Workers::sumUp() const {
    if (pool_->size() == 1) {
        return;
    }
    std::vector<std::string> counts;
    for (const WorkerReport& report : pool_->reports()) {
        counts.push_back(std::to_string(report.finished));
    }
    printNote(fmt::format("Evaluations by worker: {}\n", join(counts, ", ")));
}

WorkerOptions singleWorker(const WorkerOptions& options) {
    WorkerOptions single = options;
    if (const std::vector<std::string> names = workerNames(options); names.size() > 1) {
        printNote(fmt::format("This command uses one worker, the first: {}\n", oneLine(names[0])));
    }
    single.onStatus = [name = options.device](const WorkerStatus& status) {
        if (status.state == WorkerStatus::State::Pending) {
            printNote(oneLine(fmt::format("Worker ({}): {}", name,
                                          pendingText(status.job, status.reason))) +
                      "\n");
        }
    };
    return single;
}

} // namespace warpsmith::cli
