// The session's workers, and what they may run.

#include "common/background.h"
#include "common/wording.h"
#include "evaluate/pool.h"
#include "remote/device_name.h"
#include "search/own_code.h"
#include "search/spreading.h"
#include "session/session.h"

#include <algorithm>
#include <atomic>

#include <QTimer>

namespace warpsmith::ui {
namespace {

/// Changes within this time are shown together.
constexpr std::chrono::milliseconds workersPause{50};

/// The emulator that needs nothing of this machine, if the GPUs are on a host of the user's.
std::string emulatorFor(const WorkerOptions& worker) {
    const DeviceName name = parseDeviceName(worker.device);
    const std::string emulator = name.device.starts_with("emulator") ? name.device : "emulator";
    if (name.host.empty() || name.slurm) {
        return emulator;
    }
    constexpr std::size_t schemeLength = std::string_view("ssh://").size();
    return worker.device.substr(0, worker.device.find('/', schemeLength)) + "/" + emulator;
}

/// Does an errand on a worker of its own, so that it never waits for the search.
void runAlone(const WorkerOptions& worker, const PoolJob& job,
              const std::function<void(Evaluator&)>& work, const std::stop_token& stop) {
    Evaluator evaluator(worker);
    evaluator.setTask(job.task);
    if (const std::string problem = evaluator.device(stop).sandboxProblem;
        job.needsSandbox && !problem.empty()) {
        throw NeedsConsent(problem);
    }
    work(evaluator);
}

} // namespace

bool usesOtherMachines(const WorkerOptions& worker) {
    return std::ranges::any_of(deviceNames(worker), [](const std::string& name) {
        return parseDeviceName(name).remote();
    });
}

DeviceInfo describeThisMachine(WorkerOptions worker) {
    std::vector<std::string> names = deviceNames(worker);
    std::erase_if(names, [](const std::string& name) { return parseDeviceName(name).remote(); });
    setDeviceNames(worker, names);
    DeviceInfo found = describeDevice(worker);
    for (std::size_t at = 1; at < names.size() && found.kind == DeviceKind::None; ++at) {
        worker.device = names[at];
        found = describeDevice(worker);
    }
    return found;
}

void probeThisMachine(Background& background, QObject* receiver, const WorkerOptions& worker,
                      const std::function<void(const DeviceInfo&)>& found) {
    const auto deliver = [&worker, found, names = deviceNames(worker)](const DeviceInfo& machine) {
        if (names == deviceNames(worker)) {
            found(machine);
        }
    };
    background.run(
        receiver,
        [deliver, asked = worker]() -> Background::Delivery {
            return [deliver, machine = describeThisMachine(asked)] { deliver(machine); };
        },
        [deliver](const QString& message) { deliver({.problem = message.toStdString()}); });
}

void Session::makePool() {
    watching_.reset();
    if (pool_) {
        pool_->close();
        background_.run([old = std::move(pool_)] {});
    }
    pool_ = std::make_shared<WorkerPool>(options_.search.worker);
    workers_ = pool_->reports();
    const auto waking = std::make_shared<std::atomic<bool>>(false);
    const auto wake = [this, waking] {
        QTimer::singleShot(workersPause, this, [this, waking] {
            *waking = false;
            followWorkers();
        });
    };
    watching_ = pool_->watch([&background = background_, guard = QPointer<QObject>(this), waking,
                              wake](std::size_t, const WorkerReport&) {
        if (!waking->exchange(true)) {
            background.post(guard, wake);
        }
    });
}

void Session::followWorkers() {
    workers_ = pool_->reports();
    const std::shared_ptr<const DeviceInfo> leading = pool_->strength().leading;
    if (hasManyWorkers() && leading && leading->kind != DeviceKind::None) {
        machine_ = *leading;
    }
    emit stateChanged();
}

bool Session::hasManyWorkers() const {
    return workers_.size() > 1 || isRemote(options_.search.worker);
}

void Session::startWorkers() {
    pool_->start();
}

void Session::releaseWorkers() {
    if (search_) { // The next command opens the file for a search with new workers.
        retired_ = std::move(search_);
        opening_ = false;
    }
    makePool();
    emit stateChanged();
}

void Session::setMachine(const DeviceInfo& machine) {
    // With workers elsewhere, what this machine has says nothing about where kernels will run.
    if (!usesOtherMachines(options_.search.worker)) {
        machine_ = machine;
        emit stateChanged();
    }
}

void Session::setWorker(const WorkerOptions& worker, double timeoutSeconds) {
    const WorkerOptions old = std::exchange(options_.search.worker, worker);
    const bool sameTimeout =
        std::exchange(options_.search.timeoutSeconds, timeoutSeconds) == timeoutSeconds;
    const bool sameDevices = deviceNames(old) == deviceNames(worker);
    if (!sameDevices || old.python != worker.python) {
        releaseWorkers();
    } else if (!sameTimeout && search_) { // The workers stay: they may have waited in a queue.
        retired_ = std::move(search_);
        opening_ = false;
    }
    if (!sameDevices) {
        probeDevice();
    }
}

void Session::probeDevice() {
    machine_.reset();
    emit stateChanged();
    if (!usesOtherMachines(options_.search.worker)) {
        probeThisMachine(background_, this, options_.search.worker,
                         [this](const DeviceInfo& machine) { setMachine(machine); });
    }
}

void Session::askConsent(const std::string& problem, std::function<void()> retry) {
    refused_.push_back(std::move(retry));
    if (refused_.size() == 1) {
        emit consentNeeded(qs(problem));
    }
}

void Session::answerConsent(bool given) {
    const std::vector<std::function<void()>> retries = std::exchange(refused_, {});
    if (!given) {
        return;
    }
    options_.search.worker.unconfined = true;
    if (search_) {
        search_->allowUnconfined();
    }
    emit consented();
    for (const std::function<void()>& retry : retries) {
        retry();
    }
}

void Session::hear(const Refusal& refusal) {
    askConsent(refusal.problem, [this, refusal] {
        command([ids = refusal.candidates](Search& search) { search.remeasure(ids); });
        if (refusal.endedRun) {
            run();
        }
    });
}

void Session::runErrand(QObject* receiver, Errand errand) {
    WorkerOptions worker = options_.search.worker;
    // A second worker elsewhere would mean a second login, or a second wait in the queue.
    const auto pool = !errand.emulated && isRemote(worker) ? pool_ : nullptr;
    worker.device = errand.emulated ? emulatorFor(worker) : worker.device;
    const auto refused = [this, guard = QPointer(receiver), errand](const NeedsConsent& needed) {
        errand.failed(qs(needed.what()));
        if (errand.retry) {
            askConsent(needed.problem(), [guard, retry = errand.retry] {
                if (guard) {
                    retry();
                }
            });
        }
    };
    background_.run(
        receiver,
        [errand, worker, pool, refused, task = sharedTask(study()), study = study(),
         fresh = path().empty()]() -> Background::Delivery {
            const bool unconfined =
                worker.unconfined || fresh || OwnCode(*task).covers(study, errand.origin);
            const PoolJob job{
                .task = task, .activity = errand.activity, .needsSandbox = !unconfined};
            Background::Delivery delivery;
            const auto work = [&](Evaluator& with) { delivery = errand.work(with, unconfined); };
            try {
                if (pool) {
                    pool->use(job, work, errand.stop);
                } else {
                    runAlone(worker, job, work, errand.stop);
                }
            } catch (const NeedsConsent& needed) {
                return std::bind_front(refused, needed);
            }
            return delivery;
        },
        errand.failed);
}

void Session::compile(const std::string& source, int origin) {
    std::exchange(compiling_, {}).request_stop();
    const std::stop_token stop = compiling_.get_token();
    const auto work = [this, source, stop, seconds = options_.search.timeoutSeconds](
                          Evaluator& evaluator, bool unconfined) -> Background::Delivery {
        const Evaluation evaluation = evaluator.evaluate({.source = source,
                                                          .lastStage = Stage::Compile,
                                                          .timeoutSeconds = seconds,
                                                          .mayRunUnconfined = unconfined},
                                                         {}, stop);
        return [this, source, evaluation, stop] {
            if (!stop.stop_requested()) {
                emit compiled(source, evaluation);
            }
        };
    };
    runErrand(this, {.origin = origin,
                     .activity = "Compiling the editor's text",
                     .stop = stop,
                     .work = work,
                     .failed = [this](const QString& message) { emit problem(message); },
                     .retry = [this, source, origin] { compile(source, origin); }});
}

} // namespace warpsmith::ui
