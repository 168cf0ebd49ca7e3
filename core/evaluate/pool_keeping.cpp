// Starting the workers, and starting them again.

#include "evaluate/pool_state.h"
#include "remote/device_name.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith {
namespace {

using namespace std::chrono_literals;
using Phase = WorkerReport::State;

/// Jobs wait for a lost worker through starts after these pauses. After that it has failed.
constexpr std::array pauses{1s, 2s, 4s, 8s};
/// One that has failed is still tried this often, while the others have work.
constexpr auto longPause = 60s;
constexpr auto idleCheck = 1s;

/// Ending a worker takes a moment, for which nothing else should wait.
void discard(std::unique_ptr<Evaluator>& evaluator, std::unique_lock<std::mutex>& lock) {
    std::unique_ptr<Evaluator> taken = std::move(evaluator);
    lock.unlock();
    taken.reset();
    lock.lock();
}

int rankOf(DeviceKind kind) {
    return kind == DeviceKind::Gpu ? 0 : (kind == DeviceKind::Emulator ? 1 : 2);
}

} // namespace

WorkerPool::State::State(const WorkerOptions& given) : options(given) {
    const std::vector<std::string> names = workerNames(given);
    for (const std::string& name : names) {
        Slot& slot = *slots.emplace_back(std::make_unique<Slot>());
        const DeviceName parsed = parseDeviceName(name);
        slot.report = {.name = name, .host = parsed.host};
        slot.index = slots.size() - 1;
        slot.order = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        slot.emulated = parsed.device.starts_with("emulator");
    }
    options.moreDevices.clear();
    options.retries = 0;
}

void WorkerPool::State::demand() {
    if (closed) {
        throw Cancelled();
    }
    lastDemand_ = Clock::now();
    const bool first = slots.front()->report.state == Phase::Unstarted;
    for (const std::unique_ptr<Slot>& slot : slots) {
        if (first) {
            slot->report.state = Phase::Starting;
            slot->keeper = std::jthread(
                [this, &slot = *slot](const std::stop_token& stop) { keep(slot, stop); });
        } else if (!slot->report.up() && slot->due <= lastDemand_) {
            slot->wake.notify_one();
        }
    }
    for (std::size_t at = 0; first && at < slots.size(); ++at) {
        announce(*slots[at]);
    }
}

void WorkerPool::State::revive() {
    for (const std::unique_ptr<Slot>& slot : slots) {
        WorkerReport& report = slot->report;
        slot->refused.reset();
        if (report.state == Phase::Failed ||
            (report.state == Phase::Idle && report.device->kind == DeviceKind::None)) {
            report = {.name = report.name, .state = Phase::Starting, .finished = report.finished};
            slot->failures = 0;
            slot->wake.notify_one();
            announce(*slot);
        }
    }
}

void WorkerPool::State::announce(const Slot& slot) {
    chooseLeader();
    for (const Watcher& watcher : watchers) {
        watcher(slot.index, slot.report);
    }
    changed.notify_all();
}

void WorkerPool::State::chooseLeader() {
    const auto rank = [&](const Slot& slot) {
        const DeviceInfo& device = *slot.report.device;
        return std::tuple(rankOf(device.kind), slot.order,
                          !leading || device.name != leading->name);
    };
    const Slot* best = nullptr;
    bool moreToCome = false;
    for (const std::unique_ptr<Slot>& slot : slots) {
        const WorkerReport& report = slot->report;
        // A break of some seconds is no reason to change, but a queue can take hours.
        const bool returning = (report.state == Phase::Lost || report.state == Phase::Starting) &&
                               report.device && leading && report.device->name == leading->name;
        if ((report.up() || returning) && (best == nullptr || rank(*slot) < rank(*best))) {
            best = slot.get();
        }
        moreToCome = moreToCome || (slot->hopeful() && !report.up());
    }
    if (best != nullptr && (best->report.device->kind != DeviceKind::None || !moreToCome)) {
        const bool same = leading && leading->name == best->report.device->name &&
                          leading->kind != DeviceKind::None;
        leading = same ? leading : best->report.device;
    } else if (leading && (leading->kind == DeviceKind::None || !moreToCome)) {
        leading.reset();
    }
}

bool WorkerPool::State::mayBeOutranked() const {
    const auto leader = std::ranges::find_if(slots, [&](const std::unique_ptr<Slot>& slot) {
        return slot->report.device && slot->report.device->name == leading->name;
    });
    return leader != slots.end() && std::ranges::any_of(slots, [&](const auto& slot) {
               const bool earlier = slot->order < (*leader)->order;
               return slot->report.state == Phase::Starting && slot->order != (*leader)->order &&
                      (leading->kind == DeviceKind::Gpu ? earlier && !slot->emulated
                                                        : earlier || !slot->emulated);
           });
}

void WorkerPool::State::keep(Slot& slot, const std::stop_token& stop) {
    Lock lock(mutex);
    const auto mustStart = [&] {
        // A window that is left open must not take one allocation after another.
        const bool wanted = waiting > 0 || lastDemand_ >= slot.lostAt;
        return slot.report.state == Phase::Starting ||
               (!slot.report.up() && wanted && Clock::now() >= slot.due);
    };
    const auto isDead = [&] { return slot.evaluator && !slot.report.up(); };
    while (!stop.stop_requested()) {
        if (isDead()) {
            discard(slot.evaluator, lock);
        } else if (mustStart()) {
            connect(slot, lock, stop);
        } else if (slot.report.state == Phase::Idle && !slot.evaluator->connected()) {
            lose(slot, "the worker ended while it was idle");
        } else {
            slot.wake.wait_for(lock, stop, idleCheck, [&] { return isDead() || mustStart(); });
        }
    }
    slot.wake.wait(lock, [&] { return slot.report.state != Phase::Busy; });
    discard(slot.evaluator, lock);
}

void WorkerPool::State::connect(Slot& slot, Lock& lock, const std::stop_token& stop) {
    WorkerReport& report = slot.report;
    const bool failed = report.state == Phase::Failed;
    if (report.state == Phase::Lost) {
        report.state = Phase::Starting;
        report.detail.clear();
        announce(slot);
    }
    WorkerOptions own = options;
    own.device = report.name;
    own.onStatus = [this, &slot](const WorkerStatus& status) { follow(slot, status); };
    auto evaluator = std::make_unique<Evaluator>(std::move(own));
    std::shared_ptr<const DeviceInfo> device;
    std::string problem;
    bool mayPass = false;
    lock.unlock();
    try {
        device = std::make_shared<const DeviceInfo>(evaluator->device(stop));
    } catch (const std::exception& error) {
        problem = oneLine(error.what());
        mayPass = dynamic_cast<const WorkerLost*>(&error) != nullptr;
        evaluator.reset();
    }
    lock.lock();

    slot.task.reset();
    report.detail = problem;
    if (device) {
        slot.evaluator = std::move(evaluator);
        slot.failures = 0;
        report.state = Phase::Idle;
        report.host = device->host.empty() ? report.host : device->host;
        report.device = std::move(device);
    } else {
        const auto attempt = static_cast<std::size_t>(slot.failures++);
        const bool awaited = mayPass && !failed && report.device && attempt < pauses.size();
        report.state = awaited ? Phase::Lost : Phase::Failed;
        report.job.clear();
        slot.due = mayPass ? Clock::now() + (awaited ? pauses.at(attempt) : longPause)
                           : Clock::time_point::max();
        slot.lostAt = slot.due;
    }
    announce(slot);
}

void WorkerPool::State::follow(Slot& slot, const WorkerStatus& status) {
    using Step = WorkerStatus::State;
    const std::scoped_lock lock(mutex);
    WorkerReport& report = slot.report;
    const bool pending = status.state == Step::Pending;
    if (report.up() || status.state == Step::Lost || (report.state == Phase::Failed && !pending)) {
        return;
    }
    report.state = pending ? Phase::Pending : Phase::Starting;
    report.detail = status.state == Step::Copying ? "Copying the worker there" : status.reason;
    report.host = status.host.empty() ? report.host : status.host;
    report.job = status.job;
    announce(slot);
}

void WorkerPool::State::lose(Slot& slot, const std::string& why) {
    slot.report.state = Phase::Lost;
    slot.report.detail = oneLine(why);
    slot.report.job.clear();
    slot.lostAt = slot.due = Clock::now();
    slot.wake.notify_one();
    announce(slot);
}

void WorkerPool::State::release(Slot& slot, const std::string& loss) {
    if (!loss.empty() || !slot.evaluator->connected()) {
        lose(slot, loss.empty() ? "the worker ended with its last request" : loss);
        return;
    }
    slot.report.state = Phase::Idle;
    slot.report.detail.clear();
    if (closed) {
        slot.wake.notify_one();
    }
    announce(slot);
}

bool WorkerPool::State::Trail::has(const Slot& slot) const {
    return std::ranges::count(lost, &slot) > 0 ||
           std::ranges::any_of(failed, [&](const auto& each) { return each.first == &slot; });
}

bool WorkerPool::State::suits(const Slot& slot, const PoolJob& job) {
    const DeviceInfo* device = slot.report.device.get();
    return slot.hopeful() && (!job.task || slot.refused.lock() != job.task) &&
           (device == nullptr || ((job.device.empty() || device->name == job.device) &&
                                  (!job.needsSandbox || device->sandboxProblem.empty())));
}

bool WorkerPool::State::hasAnother(const PoolJob& job, const Trail& trail) const {
    return std::ranges::any_of(slots, [&](const std::unique_ptr<Slot>& slot) {
        return slot->report.up() && suits(*slot, job) && !trail.has(*slot);
    });
}

WorkerPool::State::Slot* WorkerPool::State::freeSlot(const PoolJob& job, const Trail& trail) {
    // Loading a task costs as much as an evaluation, so each worker keeps its own if it can.
    const auto cost = [&](const Slot& slot) {
        const std::shared_ptr<const Task> held = slot.task.lock();
        return held == job.task ? 0 : (held ? 2 : 1);
    };
    const bool elsewhere = (!trail.lost.empty() || !trail.failed.empty()) && hasAnother(job, trail);
    Slot* best = nullptr;
    for (const std::unique_ptr<Slot>& slot : slots) {
        if (slot->report.state != Phase::Idle || !suits(*slot, job) ||
            (elsewhere && trail.has(*slot)) || (best != nullptr && cost(*slot) >= cost(*best))) {
            continue;
        }
        if (slot->evaluator->connected()) {
            best = slot.get();
        } else {
            lose(*slot, "the worker ended while it was idle");
        }
    }
    return best;
}

WorkerPool::State::Slot& WorkerPool::State::acquire(Lock& lock, const PoolJob& job,
                                                    const Trail& trail,
                                                    const std::stop_token& stop) {
    demand();
    const auto isWorthWaitingFor = [&](const std::unique_ptr<Slot>& slot) {
        return suits(*slot, job) && (job.persistent || slot->report.up());
    };
    Slot* slot = nullptr;
    ++waiting;
    changed.wait(lock, stop, [&] {
        slot = closed ? nullptr : freeSlot(job, trail);
        return closed || slot != nullptr || std::ranges::none_of(slots, isWorthWaitingFor);
    });
    --waiting;
    if (closed || stop.stop_requested()) {
        throw Cancelled();
    }
    if (slot == nullptr) {
        giveUp(job);
    }
    slot->report.state = Phase::Busy;
    slot->report.detail = job.activity;
    slot->task = job.task;
    announce(*slot);
    return *slot;
}

void WorkerPool::State::giveUp(const PoolJob& job) const {
    const Slot* failed = nullptr;
    for (const std::unique_ptr<Slot>& slot : slots) {
        const DeviceInfo* device = slot->report.device.get();
        const bool ours = device == nullptr || job.device.empty() || device->name == job.device;
        if (ours && slot->hopeful() && device != nullptr && job.needsSandbox &&
            !device->sandboxProblem.empty()) {
            throw NeedsConsent(device->sandboxProblem);
        }
        if (ours && slot->hopeful() && job.task && slot->refused.lock() == job.task) {
            throw Error(slot->refusal);
        }
        failed = failed == nullptr && ours && !slot->report.up() ? slot.get() : failed;
    }
    if (failed == nullptr) {
        fail("no worker has {} any more; check --device", job.device);
    }
    if (slots.size() == 1) {
        throw Error(failed->report.detail);
    }
    fail("none of the {} workers can do the work. {}: {}", slots.size(), failed->report.name,
         failed->report.detail);
}

} // namespace warpsmith
