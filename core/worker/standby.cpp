#include "worker/standby.h"

#include "support/json.h"
#include "worker/trace.h"

namespace warpsmith {

Standby::Standby(std::unique_ptr<Runner> runner, RunnerSettings settings, Preparation open) {
    settings.stop = stop_.get_token();
    runner->renew(settings);
    runner_ = std::async(std::launch::async,
                         [runner = std::move(runner), open = std::move(open)]() mutable {
                             open(*runner);
                             return std::move(runner);
                         });
}

void Standby::then(Preparation prepare) {
    if (std::exchange(followed_, true)) {
        return;
    }
    runner_ = std::async(std::launch::async,
                         [opened = std::move(runner_), prepare = std::move(prepare)]() mutable {
                             std::unique_ptr<Runner> runner = opened.get();
                             prepare(*runner);
                             return runner;
                         });
}

void Standby::settle(const std::stop_token& stop) {
    const Traced traced("waiting for the next process");
    while (runner_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }
}

std::unique_ptr<Runner> Standby::take(const RunnerSettings& settings) {
    constexpr double answerSeconds = 10;
    settle(settings.stop);
    try {
        std::unique_ptr<Runner> runner = runner_.get();
        runner->renew(settings);
        // It may have waited for hours, and its death must not become a candidate's verdict.
        runner->ask({{"type", "ping"}}, answerSeconds);
        return runner;
    } catch (const Error&) {
        return nullptr;
    }
}

} // namespace warpsmith
