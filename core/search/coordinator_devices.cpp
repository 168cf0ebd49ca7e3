// Which worker evaluates what. Candidates are ranked on one kind of device, by their speedups over
// a reference that the same worker timed. Other kinds measure the best too, and screen the
// overflow.

#include "search/coordinator.h"
#include "search/rules.h"
#include "search/spreading.h"

#include <algorithm>

namespace warpsmith {

using Message = Mailbox::Message;

void Search::Coordinator::findDevice() {
    if (!options_.describe && !watching_) {
        pool_ = pool_ ? pool_ : std::make_shared<WorkerPool>(options_.worker);
        watching_ = pool_->watch([this](std::size_t, const WorkerReport&) {
            if (!workersChanged_.exchange(true)) {
                mailbox_.post([this] { followWorkers(); });
            }
        });
    }
    if (pool_) {
        pool_->start();
    }
    freeFlight().lane.start("Looking for a device",
                            [this](const std::stop_token& stop, const JobLane::Send&) -> Message {
                                return [this, found = pool_ ? pool_->device(stop)
                                                            : options_.describe(stop)] {
                                    adopt(found);
                                    followWorkers();
                                };
                            });
}

void Search::Coordinator::adopt(const DeviceInfo& device) {
    if (device.kind != DeviceKind::None && study().device() != device) {
        commit({event::DeviceChosen{device}});
    }
    device_ = device;
    for (Strand& strand : strands_) {
        strand.finished = false;
    }
}

void Search::Coordinator::followWorkers() {
    if (!pool_) {
        return;
    }
    workersChanged_ = false;
    workedSeconds_ = unrecordedSeconds(); // Waiting in a queue is not work.
    since_ = Clock::now();
    strength_ = pool_->strength();
    if (!device_ || !strength_.leading || strength_.leading->name == device_->name) {
        return;
    }
    const bool working = running_ || !requested_.empty() || flightsOn({}) > 0;
    for (Flight& flight : flights_) {
        if (flight.lane.busy() && std::exchange(flight.requested, false)) {
            requested_.push_back(flight.candidate);
        }
        flight.lane.cancel();
    }
    if (working) {
        adopt(*strength_.leading);
    } else { // The study keeps showing what it has, until there is something to measure.
        device_.reset();
    }
}

/// With none up, one job waits for a worker to come back.
int Search::Coordinator::workers() const {
    return std::max(device_ ? strength_.workersOn(device_->name) : 0, 1);
}

/// An estimate and a measurement say nothing about each other.
bool Search::Coordinator::isHelper(const DeviceInfo& device) const {
    return device.name != device_->name && device.kind == device_->kind &&
           !setAside_.contains(device.name);
}

int Search::Coordinator::helpers() const {
    int count = 0;
    for (const PoolStrength::Kind& kind : strength_.kinds) {
        count += isHelper(*kind.device) ? kind.workers : 0;
    }
    return settings_.coder.model == agents::builtinModel ? count : 0;
}

int Search::Coordinator::flightsOn(const std::string& aside) const {
    return static_cast<int>(std::ranges::count_if(flights_, [&](const Flight& flight) {
        return flight.lane.busy() && flight.aside == aside;
    }));
}

bool Search::Coordinator::inFlight(int candidate) const {
    return std::ranges::any_of(flights_, [&](const Flight& flight) {
        return flight.lane.busy() && flight.candidate == candidate;
    });
}

Search::Coordinator::Flight& Search::Coordinator::freeFlight() {
    const auto found =
        std::ranges::find_if(flights_, [](const Flight& flight) { return !flight.lane.busy(); });
    Flight& flight = found == flights_.end() ? flights_.emplace_back(mailbox_) : *found;
    flight.candidate = Flight::none;
    flight.requested = false;
    flight.aside.clear();
    return flight;
}

void Search::Coordinator::request(int candidate) {
    if (watching_ && strength_.kinds.empty()) {
        pool_->start(); // Workers that have failed get another try.
    }
    requested_.push_back(candidate);
}

void Search::Coordinator::serveRequests() {
    while (!requested_.empty() && hasFreeWorker()) {
        const int candidate = requested_.front();
        if (!device_) {
            findDevice();
        } else if (device_->kind != DeviceKind::None && study().resultOf(0) == nullptr &&
                   !inFlight(0)) {
            evaluate(0, false); // The engineer's candidate is shown against the reference.
        } else if (inFlight(candidate)) {
            return;
        } else {
            advanceDevice(candidate, true);
            requested_.pop_front();
        }
    }
}

std::vector<int> Search::Coordinator::awaited() const {
    std::vector<int> ids = awaitingEvaluation(study());
    std::ranges::copy_if(carried_, std::back_inserter(ids),
                         [&](int id) { return study().resultOf(id) == nullptr; });
    std::set<int> seen;
    std::erase_if(ids, [&](int id) { // A second measurement can wait for a device.
        return !seen.insert(id).second ||
               (device_->kind == DeviceKind::None && study().resultOf(id) != nullptr);
    });
    return ids;
}

bool Search::Coordinator::advanceDevices(const std::vector<int>& unevaluated) {
    std::vector<int> overflow;
    for (const int id : unevaluated) {
        const std::optional<int> original = study().candidates()[id].duplicateOf;
        if (inFlight(id) || std::ranges::count(requested_, id) > 0 ||
            (original && inFlight(*original))) {
            continue;
        }
        if (!hasFreeWorker()) {
            overflow.push_back(id);
        } else if (advanceDevice(id)) {
            return true;
        }
    }
    useOtherKinds(overflow);
    return false;
}

bool Search::Coordinator::advanceDevice(int candidate, bool requested) {
    if (std::optional<Evaluation> result = inheritedResult(study(), candidate)) {
        commit({event::Evaluated{candidate, std::move(*result)}});
        return true;
    }
    evaluate(candidate, requested);
    return false;
}

void Search::Coordinator::useOtherKinds(const std::vector<int>& overflow) {
    for (const PoolStrength::Kind& kind : strength_.kinds) {
        const DeviceInfo& device = *kind.device;
        const Candidate* best = isHelper(device) ? study().best() : nullptr;
        if (best == nullptr) {
            continue;
        }
        std::vector<int> ids;
        for (const int id : {0, best->id}) {
            if (study().resultOf(id) != nullptr && !evaluationRequest(study(), id).confirm &&
                resultOn(study().candidates()[id], device.name) == nullptr) {
                ids.push_back(id);
            }
        }
        std::ranges::copy_if(overflow, std::back_inserter(ids),
                             [&](int id) { return mayBeScreened(study(), id); });
        for (const int id : ids) {
            if (flightsOn(device.name) < kind.workers && !inFlight(id)) {
                evaluateAside(id, device);
            }
        }
    }
}

bool Search::Coordinator::mayRunUnconfined(int candidate) {
    return options_.worker.unconfined || own().covers(study(), candidate);
}

/// Throws NeedsConsent if a model's code could not be run. False while that is not known yet.
bool Search::Coordinator::awaitSandbox() {
    if (options_.worker.unconfined || device_->kind == DeviceKind::None) {
        return true;
    }
    if (pool_) {
        return pool_->requireSandbox(device_->name);
    }
    if (!device_->sandboxProblem.empty()) {
        throw NeedsConsent(device_->sandboxProblem);
    }
    return true;
}

/// No model is paid for code, or for advice on code, that could not then be run.
bool Search::Coordinator::mayAskModel(int subject) {
    return (settings_.coder.model == agents::builtinModel && mayRunUnconfined(subject)) ||
           awaitSandbox();
}

EvaluationRequest Search::Coordinator::requestFor(int candidate) {
    EvaluationRequest request = evaluationRequest(study(), candidate);
    request.timeoutSeconds = options_.timeoutSeconds;
    request.mayRunUnconfined = mayRunUnconfined(candidate);
    return request;
}

void Search::Coordinator::evaluate(int candidate, bool requested) {
    const bool compileOnly = device_->kind == DeviceKind::None;
    EvaluationRequest request = requestFor(candidate);
    request.lastStage = compileOnly ? Stage::Compile : Stage::Profile;
    if (!requested && !request.confirm) {
        request.speedupToBeat = speedupToBeat(study(), candidate);
        request.profileOnlyIfFaster = request.speedupToBeat && !device_->estimated &&
                                      needsFewCounters(study(), candidate) &&
                                      breadthOf(settings_, firstRound_, workers()) > 1;
    }
    if (!pool_ && !request.mayRunUnconfined) {
        awaitSandbox();
    }
    const char* doing = request.confirm ? "Confirming" : "Evaluating";
    const PoolJob job{task_, device_->name,
                      fmt::format("{} candidate {}", compileOnly ? "Compiling" : doing, candidate)};
    const auto arrived = [this, candidate, device = compileOnly ? "" : device_->name](
                             Evaluation evaluation, bool complete) {
        evaluation.device = device;
        evaluation.complete = complete;
        arrive(candidate, std::move(evaluation));
    };
    Flight& flight = freeFlight();
    flight.candidate = candidate;
    flight.requested = requested;
    flight.lane.start(
        job.activity,
        [this, request, job, arrived](const std::stop_token& stop,
                                      const JobLane::Send& sendHome) -> Message {
            const auto progress = [&](const Evaluation& partial) {
                if (!request.confirm) { // The first result stands until the second is whole.
                    sendHome(std::bind_front(arrived, partial, false));
                }
            };
            return std::bind_front(arrived,
                                   pool_ ? pool_->evaluate(job, request, progress, stop)
                                         : options_.evaluate(request, progress, stop),
                                   true);
        });
}

void Search::Coordinator::arrive(int candidate, Evaluation evaluation) {
    for (Flight& flight : flights_) {
        flight.requested =
            flight.requested && !(evaluation.complete && flight.candidate == candidate);
    }
    std::erase_if(arrivals_, [&](const event::Evaluated& earlier) {
        return earlier.candidate == candidate && !earlier.evaluation.complete &&
               earlier.evaluation.stage < Stage::Time;
    });
    arrivals_.push_back({candidate, std::move(evaluation)});
    if (!pool_ || pool_->size() == 1) {
        recordArrivals();
    }
}

void Search::Coordinator::recordArrivals() {
    if (arrivals_.empty()) {
        return;
    }
    std::vector<Event::Body> events;
    std::vector<int> completed;
    for (event::Evaluated& arrival : std::exchange(arrivals_, {})) {
        if (arrival.evaluation.complete) {
            completed.push_back(arrival.candidate);
        }
        events.emplace_back(std::move(arrival));
    }
    commit(events);
    if (completed.empty()) {
        return;
    }
    ++results_;
    for (int sample = 0; Strand & strand : strands_) {
        strand.declined.clear();
        strand.finished =
            strand.finished && std::ranges::none_of(completed, [&](int id) {
                return !study().candidates()[id].step || study().candidates()[id].sample == sample;
            });
        ++sample;
    }
    // One that is to be confirmed is not final yet.
    if (std::ranges::any_of(completed,
                            [&](int id) { return !evaluationRequest(study(), id).confirm; })) {
        learn();
    }
}

/// The run can do without these, so no failure here ends it.
void Search::Coordinator::evaluateAside(int candidate, const DeviceInfo& device) {
    const bool screening = study().resultOf(candidate) == nullptr;
    EvaluationRequest request = requestFor(candidate);
    request.lastStage = screening ? Stage::Time : Stage::Profile;
    const PoolJob job{.task = task_,
                      .device = device.name,
                      .activity = fmt::format("Evaluating candidate {}", candidate),
                      .persistent = false};
    const auto arrived = [this, candidate, device, screening](Evaluation evaluation) {
        evaluation.device = device.name;
        if (std::ranges::count(study().devices(), device.name, &DeviceInfo::name) == 0) {
            commit({event::DeviceChosen{device}, event::DeviceChosen{*device_}});
        }
        if (screening && passesScreening(study(), candidate, evaluation)) {
            carried_.insert(candidate);
        }
        arrive(candidate, std::move(evaluation));
    };
    Flight& flight = freeFlight();
    flight.candidate = candidate;
    flight.aside = device.name;
    flight.lane.start(job.activity,
                      [this, request, job, arrived](const std::stop_token& stop,
                                                    const JobLane::Send&) -> Message {
                          try {
                              return std::bind_front(arrived,
                                                     pool_->evaluate(job, request, {}, stop));
                          } catch (const WorkerLost&) {
                              return [] {};
                          } catch (const Error&) {
                              return [this, name = job.device] { setAside_.insert(name); };
                          }
                      });
}

} // namespace warpsmith
