#include "worker/standby.h"

#include "support/json.h"
#include "worker/trace.h"

namespace warpsmith {

void Standby::start(RunnerSettings settings, Preparation prepare) {
    if (runner_.valid()) {
        return;
    }
    stop_ = std::stop_source();
    settings.stop = stop_.get_token();
    runner_ = std::async(std::launch::async,
                         [settings = std::move(settings), prepare = std::move(prepare)] {
                             auto runner = std::make_unique<Runner>(settings);
                             prepare(*runner);
                             return runner;
                         });
}

void Standby::settle(const std::stop_token& stop) {
    const Traced traced("waiting for the next process");
    while (runner_.valid() &&
           runner_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }
}

std::unique_ptr<Runner> Standby::take(const RunnerSettings& settings) {
    constexpr double answerSeconds = 10;
    if (!runner_.valid()) {
        return nullptr;
    }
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

void Standby::drop() {
    stop_.request_stop();
    runner_ = {};
}

} // namespace warpsmith
