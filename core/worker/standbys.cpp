#include "worker/standbys.h"

#include "support/json.h"
#include "support/sleep.h"
#include "worker/trace.h"

namespace warpsmith {
namespace {

/// A client with one candidate has left by then, and need not wait for idle contexts to be undone.
constexpr double firstDelaySeconds = 0.05;

void await(const std::future<std::unique_ptr<Runner>>& runner, const std::stop_token& stop) {
    while (runner.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }
}

} // namespace

Standbys::Standbys(std::vector<Step> steps, std::size_t needed)
    : steps_(std::move(steps)), needed_(needed) {}

Standbys::~Standbys() {
    stop_.request_stop();
}

// On this thread, because a runner outside a sandbox dies with the thread that started it.
void Standbys::fill(const RunnerSettings& settings) {
    RunnerSettings ours = settings;
    ours.stop = stop_.get_token();
    while (line_.size() < steps_.size()) {
        std::promise<std::unique_ptr<Runner>> started;
        started.set_value(std::make_unique<Runner>(ours));
        line_.push_back({.runner = started.get_future()});
    }
}

void Standbys::advance() {
    const double delay = std::exchange(advanced_, true) ? 0 : firstDelaySeconds;
    for (std::size_t place = 0; place < line_.size(); ++place) {
        lead(line_[place], steps_.size() - place, delay);
    }
}

void Standbys::lead(Standby& standby, std::size_t steps, double delaySeconds) {
    if (standby.stepsBegun >= steps) {
        return;
    }
    const auto next = std::span(steps_).first(steps).subspan(standby.stepsBegun);
    standby.stepsBegun = steps;
    standby.runner =
        std::async(std::launch::async, [before = std::move(standby.runner), next, delaySeconds,
                                        stop = stop_.get_token()]() mutable {
            std::unique_ptr<Runner> runner = before.get();
            sleepFor(delaySeconds, stop);
            for (const Step& step : next) {
                if (stop.stop_requested()) {
                    throw Cancelled();
                }
                step(*runner);
            }
            return runner;
        });
}

void Standbys::settle(const std::stop_token& stop) const {
    const Traced traced("waiting for later processes");
    for (const Standby& standby : line_) {
        await(standby.runner, stop);
    }
}

std::unique_ptr<Runner> Standbys::take(const RunnerSettings& settings) {
    constexpr double answerSeconds = 10;
    if (line_.empty()) {
        return nullptr;
    }
    const Traced traced("waiting for its process");
    lead(line_.front(), needed_);
    await(line_.front().runner, settings.stop);
    std::future<std::unique_ptr<Runner>> first = std::move(line_.front().runner);
    line_.pop_front();
    try {
        std::unique_ptr<Runner> runner = first.get();
        runner->renew(settings);
        // It may have waited for hours, and its death must not become a candidate's verdict.
        runner->ask({{"type", "ping"}}, answerSeconds);
        return runner;
    } catch (const Error&) {
        return nullptr;
    }
}

} // namespace warpsmith
