#include "worker/local_service.h"

#include "device/toolkit.h"
#include "sandbox/sandbox.h"
#include "support/error.h"

namespace warpsmith {
namespace {

DeviceInfo ask(const RunnerSettings& settings, bool withCounters) {
    try {
        // This is asked in a child, since a driver or CUPTI that fails may take its process along.
        return Runner(settings).describe(withCounters);
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
}

bool hasDriver() {
    std::error_code ignored;
    return std::filesystem::exists("/proc/driver/nvidia", ignored) ||
           std::filesystem::exists("/dev/dxg", ignored);
}

/// The device as a candidate would find it.
DeviceInfo describe(const std::string& device, bool withCounters, const std::stop_token& stop) {
    const RunnerSettings inside{.process = nativeRunnerProcess(), .device = device, .stop = stop};
    DeviceInfo found = ask(inside, withCounters);
    if (found.kind != DeviceKind::None || !device.starts_with("gpu") || !hasDriver() ||
        !sandboxProblem().empty()) {
        return found;
    }
    // The driver makes its device nodes when it is first used, which it cannot do from a sandbox.
    RunnerSettings outside = inside;
    outside.confined = false;
    DeviceInfo plain = ask(outside, withCounters);
    if (plain.kind == DeviceKind::None) {
        return plain;
    }
    found = ask(inside, withCounters);
    if (found.kind == DeviceKind::None) {
        giveUpSandbox(fmt::format("the GPU does not work inside bubblewrap ({}); name the folder "
                                  "of the driver's libraries in WARPSMITH_SANDBOX_SHOW",
                                  found.problem));
        return plain;
    }
    return found;
}

Evaluation withConfinement(Evaluation evaluation, const DeviceInfo& device) {
    if (device.sandboxProblem.empty()) {
        evaluation.checked.emplace_back("its reach: it was confined, away from files and network");
    } else {
        evaluation.unchecked.push_back("its reach: it was not confined, since " +
                                       device.sandboxProblem);
    }
    return evaluation;
}

} // namespace

DeviceInfo LocalService::open(const std::string& device, const std::stop_token& stop) {
    // `auto` is settled once, so that a GPU that fails later is never quietly replaced.
    deviceName_ = device == "auto" ? "gpu" : device;
    device_ = describe(deviceName_, wishes_.tryCounters, stop);
    if (device == "auto" && device_.kind == DeviceKind::None) {
        const std::string whyNoGpu = device_.problem;
        deviceName_ = "emulator";
        device_ = describe(deviceName_, wishes_.tryCounters, stop);
        device_.problem = device_.kind == DeviceKind::None ? device_.problem : whyNoGpu;
    }
    if (const std::optional<Toolkit> toolkit = findToolkit()) {
        device_.toolkitVersion = formatCudaVersion(toolkit->version);
        device_.toolkitPath = toolkit->home;
    }
    device_.sandboxProblem = sandboxProblem();
    return device_;
}

void LocalService::load(Task task) {
    session_.emplace(makeFrontend(std::move(task), device_, wishes_.python), deviceName_, device_,
                     openStore_);
}

Session& LocalService::sessionFor(bool mayRunUnconfined) {
    if (!session_) {
        fail("the worker has no task; send one first");
    }
    if (!mayRunUnconfined && !device_.sandboxProblem.empty()) {
        fail("candidates cannot be confined, so this source was neither compiled nor run: {}. Or "
             "give --unconfined, which lets it read your files and use the network",
             device_.sandboxProblem);
    }
    return *session_;
}

Evaluation LocalService::evaluate(const EvaluationRequest& request, const Progress& progress,
                                  const std::stop_token& stop) {
    const Progress noted = [&](const Evaluation& partial) {
        progress(withConfinement(partial, device_));
    };
    return withConfinement(sessionFor(request.mayRunUnconfined).evaluate(request, noted, stop),
                           device_);
}

Listings LocalService::list(const std::string& source, bool mayRun, const std::stop_token& stop) {
    return sessionFor(wishes_.unconfined).list(source, mayRun, stop);
}

} // namespace warpsmith
