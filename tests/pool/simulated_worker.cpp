// A worker for tests and benchmarks alone. simulation.h says how it is steered.

#include "evaluate/protocol.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/sleep.h"
#include "worker/server.h"

#include <csignal>
#include <fstream>

using namespace warpsmith;

namespace {

namespace fs = std::filesystem;

double speedupOf(const std::string& source) {
    constexpr std::string_view marker = "staged[] = {";
    const std::size_t at = source.find(marker);
    return at != std::string::npos
               ? std::stod(source.substr(at + marker.size()))
               : 0.5 + static_cast<double>(std::hash<std::string>()(source) % 1000) / 400;
}

class SimulatedService final : public Service {
public:
    explicit SimulatedService(fs::path folder) : folder_(std::move(folder)) {}

    DeviceInfo open(const std::string& device, const std::stop_token& stop) override {
        name_ = device;
        while (setting("late")) {
            sleepFor(0.01, stop);
        }
        if (setting("absent")) {
            fail("{} is not there", device);
        }
        const bool emulated = device.starts_with("emulator");
        device_ = {.kind = emulated ? DeviceKind::Emulator : DeviceKind::Gpu,
                   .name =
                       setting("name").value_or(emulated ? "Simulated emulator" : "Simulated GPU"),
                   .estimated = emulated,
                   .sandboxProblem = setting("bare") ? "bubblewrap is missing; install it" : "",
                   .multiprocessors = 132};
        return device_;
    }

    void load(Task task) override { reference_ = task.reference(); }

    Evaluation evaluate(const EvaluationRequest& request, const Progress& progress,
                        const std::stop_token& stop) override {
        note(protocol::packRequest(request));
        if (setting("broken") || (setting("bare") && !request.mayRunUnconfined)) {
            fail("{} cannot do that", name_);
        }
        Evaluation result{.device = device_.name, .estimated = device_.estimated};
        if (request.lastStage == Stage::Compile) {
            return result;
        }
        progress(result);
        const bool reference = request.source == reference_;
        const auto holdWhile = [&](const char* name) {
            while (!reference && setting(name)) {
                sleepFor(0.01, stop);
            }
        };
        holdWhile("hold");
        if (setting("doomed") || fs::remove(folder_ / (name_ + ".dies"))) {
            std::raise(SIGKILL);
        }
        sleepFor(std::stod(setting("seconds").value_or("0")), stop);

        const double speedup = reference ? 1 : speedupOf(request.source);
        result.stage = Stage::Check;
        result.verdict = speedup > 0 ? Verdict::Correct : Verdict::Wrong;
        if (speedup <= 0) {
            return result;
        }
        progress(result);
        holdWhile("untimed");
        result.stage = Stage::Time;
        result.timings = {{.size = "simulated",
                           .candidate = {.medianUs = 100 / speedup, .samples = 50},
                           .reference = {.medianUs = 100, .samples = 50}}};
        if (const std::optional<std::string> copy = setting("copy")) {
            result.copyUs = std::stod(*copy);
        }
        progress(result);
        holdWhile("uncounted");
        result.stage = Stage::Profile;
        result.confirmed = request.confirm;
        return result;
    }

    Listings list(const std::string& source, bool, const std::stop_token&) override {
        note({{"type", "list"}, {"source", source}});
        return Listings::failed("A simulated worker has no compiler.");
    }

private:
    std::optional<std::string> setting(const std::string& name) const {
        for (const fs::path& file : {folder_ / (name_ + "." + name), folder_ / ("all." + name)}) {
            if (std::ifstream in(file); in) {
                return std::string(std::istreambuf_iterator(in), {});
            }
        }
        return std::nullopt;
    }

    void note(Json request) const {
        request["device"] = name_;
        std::ofstream log;
        log.rdbuf()->pubsetbuf(nullptr, 0); // One write, so that workers' lines do not mix.
        log.open(folder_ / "requests", std::ios::app);
        log << dumpJson(request) + "\n";
    }

    fs::path folder_;
    std::string name_;
    DeviceInfo device_;
    std::string reference_;
};

} // namespace

int main(int argc, char** argv) {
    SimulatedService service(argc > 1 ? argv[1] : environmentValue("WARPSMITH_SIMULATION"));
    return serve(service);
}
