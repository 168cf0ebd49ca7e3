#include "evaluate/pool.h"

#include "evaluate/pool_state.h"
#include "remote/device_name.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith {
namespace {

/// How long the first device waits for one that is starting and would replace it.
constexpr std::chrono::seconds leaderPause{3};

/// An error that so many workers give is the task's own.
constexpr std::size_t opinions = 3;

} // namespace

std::vector<std::string> deviceNames(const WorkerOptions& options) {
    std::vector<std::string> names = options.moreDevices;
    names.insert(names.begin(), options.device);
    return names;
}

void setDeviceNames(WorkerOptions& options, std::vector<std::string> names) {
    if (names.empty()) {
        names = {WorkerOptions().device};
    }
    options.device = names.front();
    options.moreDevices.assign(names.begin() + 1, names.end());
}

std::vector<std::string> workerNames(const WorkerOptions& options) {
    std::vector<std::string> names;
    for (const std::string& device : deviceNames(options)) {
        validateDeviceName(device);
        std::ranges::copy(parseDeviceName(device).workers, std::back_inserter(names));
        if (names.size() > maxPoolWorkers) {
            fail("the devices add up to more workers than the limit of {}; name fewer",
                 maxPoolWorkers);
        }
    }
    return names;
}

WorkerOptions withWorkers(WorkerOptions options, int count) {
    std::vector<std::string> names = workerNames(options);
    std::vector<std::string> repeatable;
    std::ranges::copy_if(names, std::back_inserter(repeatable),
                         [](const std::string& name) { return !parseDeviceName(name).slurm; });
    for (std::size_t at = 0; !repeatable.empty() && std::ssize(names) < count; ++at) {
        names.push_back(repeatable[at % repeatable.size()]);
    }
    setDeviceNames(options, std::move(names));
    return options;
}

bool isRemote(const WorkerOptions& options) {
    return parseDeviceName(options.device).remote();
}

int PoolStrength::workersOn(const std::string& device) const {
    const auto found =
        std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.device->name == device; });
    return found == kinds.end() ? 0 : found->workers;
}

WorkerPool::WorkerPool(const WorkerOptions& options) : state_(std::make_shared<State>(options)) {}

WorkerPool::~WorkerPool() {
    close();
    for (const auto& slot : state_->slots) {
        slot->keeper = {};
    }
}

void WorkerPool::start() {
    const std::scoped_lock lock(state_->mutex);
    state_->demand();
    state_->revive();
}

void WorkerPool::close() {
    const std::scoped_lock lock(state_->mutex);
    state_->closed = true;
    for (const auto& slot : state_->slots) {
        slot->keeper.request_stop();
    }
    state_->changed.notify_all();
}

DeviceInfo WorkerPool::device(const std::stop_token& stop, const std::string& wanted) {
    State& state = *state_;
    State::Lock lock(state.mutex);
    state.demand();
    const auto asWanted = [&](const auto& slot) {
        return !wanted.empty() && slot->report.up() && slot->report.device->name == wanted;
    };
    const auto mayBringIt = [&](const auto& slot) {
        return !wanted.empty() && slot->hopeful() && !slot->report.device;
    };
    const auto settled = [&] {
        return state.closed || std::ranges::any_of(state.slots, asWanted) ||
               (state.leading && std::ranges::none_of(state.slots, mayBringIt)) ||
               std::ranges::none_of(state.slots, &State::Slot::hopeful);
    };
    ++state.waiting;
    state.changed.wait(lock, stop, settled);
    state.changed.wait_for(lock, stop, leaderPause, [&] {
        return state.closed || !wanted.empty() || !state.leading || !state.mayBeOutranked();
    });
    state.changed.wait(lock, stop, settled);
    --state.waiting;
    if (state.closed || stop.stop_requested()) {
        throw Cancelled();
    }
    if (const auto found = std::ranges::find_if(state.slots, asWanted);
        found != state.slots.end()) {
        return *(*found)->report.device;
    }
    if (!state.leading) {
        state.giveUp({});
    }
    return *state.leading;
}

bool WorkerPool::requireSandbox(const std::string& device) const {
    const std::scoped_lock lock(state_->mutex);
    const PoolJob job{.device = device, .needsSandbox = true};
    bool toCome = false;
    for (const auto& slot : state_->slots) {
        if (State::suits(*slot, job) && slot->report.device) {
            return true;
        }
        toCome = toCome || State::suits(*slot, job);
    }
    if (!toCome) {
        state_->giveUp(job);
    }
    return false;
}

std::string WorkerPool::use(const PoolJob& job, const std::function<void(Evaluator&)>& work,
                            const std::stop_token& stop) {
    State& state = *state_;
    State::Trail trail;
    State::Lock lock(state.mutex);
    while (true) {
        State::Slot& slot = state.acquire(lock, job, trail, stop);
        lock.unlock();
        try {
            slot.evaluator->setTask(job.task);
            work(*slot.evaluator);
        } catch (const WorkerLost& lost) {
            lock.lock();
            state.release(slot, lost.what());
            trail.lost.push_back(&slot);
            if (!job.persistent) {
                throw;
            }
            if (std::ssize(trail.lost) > lossesAllowed) {
                fail("one evaluation lost its worker {} times, and has no verdict. The last time, "
                     "{}",
                     trail.lost.size(), lost.what());
            }
            continue;
        } catch (const Error& error) {
            // It may be that host's own trouble: no PyTorch, a full disk, a GPU that is taken.
            lock.lock();
            state.release(slot);
            trail.failed.emplace_back(&slot, oneLine(error.what()));
            if (!job.persistent || trail.failed.size() >= opinions ||
                !state.hasAnother(job, trail)) {
                throw;
            }
            continue;
        } catch (...) {
            lock.lock();
            state.release(slot);
            throw;
        }
        lock.lock();
        for (const auto& [other, problem] : trail.failed) {
            if (other != &slot) {
                other->refused = job.task;
                other->refusal = problem;
            }
        }
        ++slot.report.finished;
        state.release(slot);
        return slot.report.name;
    }
}

Evaluation WorkerPool::evaluate(PoolJob job, const EvaluationRequest& request,
                                const Evaluator::Progress& progress, const std::stop_token& stop) {
    job.needsSandbox = !request.mayRunUnconfined && !state_->options.unconfined;
    Evaluation result;
    const std::string worker = use(
        job, [&](Evaluator& evaluator) { result = evaluator.evaluate(request, progress, stop); },
        stop);
    result.worker = size() > 1 ? worker : "";
    return result;
}

void WorkerPool::retire(const Task& task) {
    const std::scoped_lock lock(state_->mutex);
    for (const auto& slot : state_->slots) {
        if (slot->task.lock().get() == &task) {
            slot->task.reset();
        }
    }
}

std::size_t WorkerPool::size() const {
    return state_->slots.size();
}

std::vector<WorkerReport> WorkerPool::reports() const {
    const std::scoped_lock lock(state_->mutex);
    std::vector<WorkerReport> reports;
    for (const auto& slot : state_->slots) {
        WorkerReport& report = reports.emplace_back(slot->report);
        if (report.state == WorkerReport::State::Idle) {
            report.detail = report.device->kind == DeviceKind::None ? report.device->problem
                            : slot->refused.expired()               ? ""
                                                                    : slot->refusal;
        }
    }
    return reports;
}

PoolStrength WorkerPool::strength() const {
    const std::scoped_lock lock(state_->mutex);
    PoolStrength strength{.leading = state_->leading};
    for (const auto& slot : state_->slots) {
        const WorkerReport& report = slot->report;
        strength.queued = strength.queued || report.state == WorkerReport::State::Pending;
        if (!report.up()) {
            continue;
        }
        const auto kind = std::ranges::find_if(strength.kinds, [&](const PoolStrength::Kind& each) {
            return each.device->name == report.device->name;
        });
        if (kind == strength.kinds.end()) {
            strength.kinds.push_back({report.device, 1});
        } else {
            ++kind->workers;
        }
    }
    strength.queued = strength.queued && strength.kinds.empty();
    return strength;
}

std::shared_ptr<void> WorkerPool::watch(Watcher watcher) {
    const std::scoped_lock lock(state_->mutex);
    const auto place = state_->watchers.insert(state_->watchers.end(), std::move(watcher));
    return {nullptr, [state = state_, place](void*) {
                const std::scoped_lock ending(state->mutex);
                state->watchers.erase(place);
            }};
}

} // namespace warpsmith
