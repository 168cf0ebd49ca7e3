#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/study_output.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "search/jobs.h"
#include "search/own_code.h"
#include "search/rules.h"
#include "search/spreading.h"
#include "support/json.h"

#include <algorithm>

namespace warpsmith::cli {
namespace {

/// Evaluates every candidate on one kind of device, as many at once as it has workers.
class Remeasurement {
public:
    Remeasurement(StudyFile& file, WorkerPool& pool, const Invocation& call)
        : file_(file), pool_(pool), call_(call), task_(sharedTask(study())), own_(*task_),
          progress_(call.study) {}

    void run() {
        const DeviceInfo device = pool_.device(call_.interrupt);
        if (device.kind == DeviceKind::None) {
            throw Error(device.problem);
        }
        if (!call_.worker.unconfined &&
            !std::ranges::all_of(study().candidates(), [&](const Candidate& candidate) {
                return own_.covers(study(), candidate.id);
            })) {
            pool_.requireSandbox(device.name);
        }
        if (study().device() != device) {
            commit(event::DeviceChosen{device});
        }
        const std::stop_callback interrupted(call_.interrupt,
                                             [this] { mailbox_.post([] { throw Cancelled(); }); });
        while (lanes_.size() < std::min(pool_.size(), study().candidates().size())) {
            lanes_.emplace_back(mailbox_);
        }
        do {
            for (JobLane& lane : lanes_) {
                if (!lane.busy() && next_ < std::ssize(study().candidates())) {
                    start(lane, next_++, device.name);
                }
            }
            mailbox_.take()();
        } while (done_ < std::ssize(study().candidates()));
    }

private:
    const Study& study() const { return file_.study(); }

    void commit(Event::Body body) {
        progress_.tell(study(), file_.append({std::move(body)}).front());
    }

    void start(JobLane& lane, int id, const std::string& device) {
        EvaluationRequest request = evaluationRequest(study(), id);
        request.timeoutSeconds = call_.timeoutSeconds;
        request.mayRunUnconfined = own_.covers(study(), id);
        const PoolJob job{task_, device, fmt::format("Evaluating candidate {}", id)};
        lane.start(
            job.activity,
            [=, this](const std::stop_token& stop, const JobLane::Send&) -> Mailbox::Message {
                return [this, id, result = pool_.evaluate(job, request, {}, stop)] {
                    commit(event::Evaluated{id, result});
                    ++done_;
                };
            });
    }

    StudyFile& file_;
    WorkerPool& pool_;
    const Invocation& call_;
    std::shared_ptr<const Task> task_;
    OwnCode own_;
    Progress progress_;
    int next_ = 0;
    int done_ = 0;
    Mailbox mailbox_;
    std::deque<JobLane> lanes_;
};

} // namespace

// No agent takes part, so the rounds, and any step or prompt that waits, stay as they are.
Exit remeasureCommand(const Invocation& call) {
    StudyFile file = openToWrite(call.study);
    const Workers workers(call.worker);
    Remeasurement(file, *workers.pool(), call).run();
    workers.sumUp();

    if (call.json) {
        printJson(studyJson(file.study(), call.study));
    } else {
        printNote("\n");
        print(studyText(file.study(), call.study));
    }
    return Exit::Success;
}

} // namespace warpsmith::cli
