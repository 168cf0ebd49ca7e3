#include "metrics/metrics_json.h"
#include "replay/replay.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"
#include "testing/testing.h"
#include "worker/server.h"

#include <thread>

using namespace warpsmith;

namespace {

Json recording(const std::string& name) {
    return Json::parse(readFile(testing::dataPath("replay") / (name + ".json"), limits::mebibyte));
}

/// What was known of `whole` when `stage` had just ended.
Evaluation upTo(Evaluation whole, Stage stage) {
    whole.complete = false;
    if (stage >= whole.stage) {
        return whole;
    }
    whole.stage = stage;
    whole.kernels.clear();
    whole.counterMethod.clear();
    if (stage < Stage::Time) {
        whole.timings.clear();
        whole.timeMethod.clear();
    }
    if (stage < Stage::Check) {
        whole.verdict.reset();
        whole.detail.clear();
        whole.checkedSizes.clear();
    }
    return whole;
}

class ReplayService final : public Service {
public:
    DeviceInfo open(const std::string& /*device*/, const std::stop_token& /*stop*/) override {
        return device_;
    }

    void load(Task /*task*/) override {}

    Evaluation evaluate(const EvaluationRequest& request, const Progress& progress,
                        const std::stop_token& stop) override {
        const auto is = [&](const char* name) {
            return trim(request.source) == trim(testing::replaySource(name));
        };
        if (is("hang")) {
            while (!stop.stop_requested()) {
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
            }
            throw Cancelled();
        }
        for (const char* name :
             {"reference", "faster", "fastest", "slower", "wrong", "broken", "crash"}) {
            if (is(name)) {
                return replay(recording(name).get<Evaluation>(), request.lastStage, progress);
            }
        }
        return {.verdict = Verdict::Unsupported,
                .detail = "There is no recording of this source.",
                .device = device_.name};
    }

private:
    static Evaluation replay(const Evaluation& whole, Stage lastStage, const Progress& progress) {
        const Stage last = std::min(lastStage, whole.stage);
        for (int stage = 0; stage < static_cast<int>(last); ++stage) {
            progress(upTo(whole, static_cast<Stage>(stage)));
        }
        return upTo(whole, last);
    }

    DeviceInfo device_ = recording("device").get<DeviceInfo>();
};

} // namespace

int main() {
    ReplayService service;
    return serve(service);
}
