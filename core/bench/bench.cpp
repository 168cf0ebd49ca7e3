#include "bench/bench.h"

#include "agents/assignment.h"
#include "bench/folder.h"
#include "bench/shared_worker.h"
#include "builtin/builtin.h"
#include "search/jobs.h"
#include "support/error.h"
#include "support/sleep.h"
#include "support/text.h"
#include "task/loader.h"

#include <algorithm>
#include <atomic>
#include <set>

namespace warpsmith::bench {
namespace {

/// After so many in a row the fault is the service's, and the arm's other runs wait for a cure.
constexpr int failuresAllowed = 3;

/// Runs a study to its next ending, and returns it as it is then.
Study finish(StudyFile file, const RunSettings& settings, const SearchOptions& options,
             const std::function<void(const Study&)>& onEvaluated, const std::stop_token& stop) {
    Study study = file.study();
    bool started = false;
    Mailbox mailbox;
    const auto apply = [&](const Event& event) {
        study.apply(event);
        started = started || std::holds_alternative<event::RunStarted>(event.body);
        const auto* evaluated = std::get_if<event::Evaluated>(&event.body);
        if (evaluated != nullptr && evaluated->evaluation.complete) {
            onEvaluated(study);
        }
    };
    Search search(
        std::move(file), options,
        {.onEvent = [&](const Event& event) { mailbox.post(std::bind_front(apply, event)); },
         .onProblem =
             [&](const std::string& problem) {
                 mailbox.post([problem] { throw Error(problem); });
             }});
    search.run(settings);
    const std::stop_callback stopping(stop, [&] { search.stop(); });
    while (!started || !study.ending()) {
        mailbox.take()();
    }
    return study;
}

class Bench {
public:
    Bench(const Request& request, const Listener& listener, std::stop_token stop)
        : request_(request), listener_(listener), stop_(std::move(stop)),
          failures_(request.arms.size()) {}

    std::vector<Run> run() {
        requireKnownFormat(request_.folder);
        for (const SuiteTask& task : request_.tasks) {
            plan(task);
        }
        requireSizesUsed();
        if (request_.reportOnly || batches_.empty()) {
            requireOneDevice("");
            return runs_;
        }
        pool_ =
            request_.search.pool
                ? request_.search.pool
                : std::make_shared<WorkerPool>(withWorkers(request_.search.worker, request_.jobs));
        const auto begun =
            std::ranges::find_if(runs_, [](auto& run) { return !run.device.empty(); });
        device_ = pool_->device(stop_, begun == runs_.end() ? "" : begun->device);
        if (device_.kind == DeviceKind::None) {
            fail("{}", device_.problem);
        }
        requireOneDevice(device_.name);
        requireSandbox();
        prepareFolder(request_.folder);
        work();
        return runs_;
    }

private:
    /// Runs of one task that one thread does in turn.
    struct Batch {
        std::shared_ptr<const Task> task;
        std::vector<std::size_t> runs;
    };

    /// Loads the task with those of the sizes that it has.
    Task load(const SuiteTask& entry) {
        TaskOptions options = request_.taskOptions;
        options.sizes.clear();
        Task task = loadTask(entry.path, options);
        for (const std::string& size : request_.taskOptions.sizes) {
            options.sizes.push_back(size);
            try {
                task = loadTask(entry.path, options);
                usedSizes_.insert(size);
            } catch (const Error& error) {
                options.sizes.pop_back();
                refusedSizes_[size] = error.what();
            }
        }
        return task;
    }

    void requireSizesUsed() const {
        for (const auto& [size, problem] : refusedSizes_) {
            if (!usedSizes_.contains(size)) {
                fail("no task takes --size {}: {}", oneLine(size), problem);
            }
        }
    }

    void plan(const SuiteTask& entry) {
        std::shared_ptr<const Task> task;
        std::string problem;
        try {
            task = std::make_shared<const Task>(load(entry));
        } catch (const std::exception& error) {
            problem = error.what();
        }
        for (std::size_t arm = 0; arm < request_.arms.size(); ++arm) {
            for (int sample = 0; sample < request_.samples; ++sample) {
                Run& run =
                    runs_.emplace_back(Run{.task = entry.name, .arm = arm, .sample = sample});
                if (!task) {
                    run.status = Status::BadTask;
                    run.detail = problem;
                } else if (hasWorkLeft(*task, run)) {
                    if (batches_.empty() || batches_.back().task != task || !request_.reuse) {
                        batches_.push_back({task, {}});
                    }
                    batches_.back().runs.push_back(runs_.size() - 1);
                }
            }
        }
        if (stop_.stop_requested()) {
            throw Cancelled();
        }
    }

    /// Reads what the folder has of the run.
    bool hasWorkLeft(const Task& task, Run& run) const {
        const RunSettings settings = settingsFor(request_, run);
        if (settings.coder.model == agents::builtinModel &&
            !builtin::hasKernel(task, task.reference())) {
            run.status = Status::NeedsModel;
            run.detail = "The built-in model needs a kernel to start from; give --model.";
            return false;
        }
        try {
            validateSettings(settings, task, {task.reference()});
        } catch (const Error& error) {
            run.status = Status::BadTask;
            run.detail = error.what();
            return false;
        }
        const std::filesystem::path path = studyPath(request_, run);
        if (!std::filesystem::exists(path)) {
            return true;
        }
        run.study = path.string();
        std::optional<Study> study;
        try {
            study = readStudy(path);
        } catch (const Error& error) {
            run.status = Status::Failed;
            run.detail = error.what();
            return false;
        }
        requireSameBench(request_, run, task, *study);
        readOutcome(*study, request_.rounds(), run);
        const RunSettings& before = study->settings();
        const bool newBudget = std::tie(before.maxTokens, before.maxCost, before.maxSeconds) !=
                               std::tie(settings.maxTokens, settings.maxCost, settings.maxSeconds);
        if (run.status == Status::Pending) {
            return true;
        }
        const EndReason reason = study->ending()->reason;
        return run.status == Status::Waiting || reason == EndReason::Failed ||
               (reason == EndReason::Budget && newBudget) ||
               (reason == EndReason::Unfit && settings.allowUnfit);
    }

    /// Times of two devices, or estimates and measurements, have no common mean.
    void requireOneDevice(std::string device) const {
        for (const Run& run : runs_) {
            if (!run.device.empty() && !device.empty() && run.device != device) {
                fail("{} was run on {}, and this bench is on {}; a bench has one device, so name "
                     "another --output",
                     run.study, run.device, device);
            }
            device = run.device.empty() ? device : run.device;
        }
    }

    /// Before any model is paid. A worker with a sandbox then stands for them all.
    void requireSandbox() {
        const bool needed = std::ranges::any_of(batches_, [&](const Batch& batch) {
            return std::ranges::any_of(batch.runs, [&](std::size_t run) {
                return request_.arms[runs_[run].arm].settings.coder.model != agents::builtinModel;
            });
        });
        if (needed && !request_.search.worker.unconfined) {
            while (!pool_->requireSandbox(device_.name)) {
                sleepFor(0.1, stop_);
            }
            device_.sandboxProblem.clear();
        }
    }

    void work() {
        std::size_t left = 0;
        for (const Batch& batch : batches_) {
            left += batch.runs.size();
        }
        tell(listener_.onStart, runs_.size() - left, runs_.size());
        // A study starts for each worker as it comes up, so that none has to change between tasks.
        Mailbox changes;
        std::atomic<std::size_t> next = 0;
        std::vector<std::jthread> threads;
        const auto watching =
            pool_->watch([&](std::size_t, const WorkerReport&) { changes.post([] {}); });
        for (; next < batches_.size(); changes.take()) {
            const int workers = pool_->strength().workersOn(device_.name);
            const int waitedFor = std::min(request_.jobs, static_cast<int>(pool_->size()));
            const int wanted = std::max(workers + request_.jobs - waitedFor, 1);
            while (std::ssize(threads) < wanted) {
                threads.emplace_back([&] {
                    for (std::size_t at = next++; at < batches_.size(); at = next++) {
                        changes.post([] {});
                        doBatch(batches_[at]);
                    }
                });
            }
        }
    }

    void doBatch(const Batch& batch) {
        SharedWorker worker(*batch.task, *pool_, device_, request_.confirm);
        for (const std::size_t index : batch.runs) {
            Run& run = runs_[index];
            if (stop_.stop_requested() || failures_[run.arm] >= failuresAllowed) {
                continue;
            }
            try {
                doRun(*batch.task, worker.lend(request_.search), run);
            } catch (const std::exception& error) {
                run.status = Status::Failed;
                run.detail = error.what();
            }
            if (run.status == Status::Failed) {
                failures_[run.arm] +=
                    request_.arms[run.arm].model() == agents::builtinModel ? 0 : 1;
            } else if (run.status == Status::Done) {
                failures_[run.arm] = 0;
            }
            if (run.status != Status::Pending) {
                tell(listener_.onFinish, run);
            }
        }
    }

    void doRun(const Task& task, SearchOptions options, Run& run) {
        {
            const std::scoped_lock lock(mutex_);
            options.memoryFile = prepareMemory(request_, run);
        }
        options.pool.reset();
        options.automatic = true;
        options.waitForReplies = false;
        RunSettings settings = settingsFor(request_, run);
        const std::filesystem::path path = studyPath(request_, run);
        StudyFile file =
            run.study.empty() ? createStudy(path, task, settings) : StudyFile::open(path);
        run.study = path.string();
        const auto onEvaluated = [&](const Study& study) {
            readOutcome(study, request_.rounds(), run);
            tell(listener_.onRound, run);
        };
        readOutcome(finish(std::move(file), settings, options, onEvaluated, stop_),
                    request_.rounds(), run);
    }

    void tell(const auto& callback, const auto&... news) {
        const std::scoped_lock lock(mutex_);
        if (callback) {
            callback(news...);
        }
    }

    const Request& request_;
    const Listener& listener_;
    std::stop_token stop_;
    std::shared_ptr<WorkerPool> pool_;
    DeviceInfo device_; ///< Only the workers with its name are used.
    std::vector<Run> runs_;
    std::vector<Batch> batches_;
    std::set<std::string> usedSizes_;
    std::map<std::string, std::string> refusedSizes_;
    std::vector<std::atomic<int>> failures_; ///< In a row, for each arm.
    std::mutex mutex_;
};

} // namespace

std::vector<Run> runBench(const Request& request, const Listener& listener,
                          const std::stop_token& stop) {
    return Bench(request, listener, stop).run();
}

} // namespace warpsmith::bench
