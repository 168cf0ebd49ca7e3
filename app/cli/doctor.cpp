#include "doctor/doctor.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "metrics/metrics_json.h"
#include "remote/device_name.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/text.h"

namespace warpsmith::cli {
namespace {

using namespace doctor;

Finding examineFile(std::string part, const std::filesystem::path& path, std::string_view cure) {
    std::error_code ignored;
    const bool present = std::filesystem::exists(path, ignored);
    return {std::move(part), present,
            present ? path.string() : fmt::format("{} is missing. {}", path.string(), cure)};
}

/// Adds what `worker` finds, under the device's name if there are several.
std::optional<DeviceInfo> examineWorker(const WorkerOptions& worker, const std::stop_token& stop,
                                        std::vector<Finding>& findings) {
    std::optional<DeviceInfo> device;
    std::vector<Finding> found;
    try {
        device = describeDevice(worker, stop);
        found = examineDevice(*device);
    } catch (const Error& error) {
        found.push_back({"worker", false, error.what()});
    }
    for (Finding& finding : found) {
        finding.part.insert(0, worker.moreDevices.empty() ? "" : worker.device + " ");
        findings.push_back(std::move(finding));
    }
    return device;
}

} // namespace

Exit doctorCommand(const Invocation& call) {
    std::vector<Finding> findings;
    const std::optional<DeviceInfo> device = examineWorker(call.worker, call.interrupt, findings);
    bool anyHere = !parseDeviceName(call.worker.device).remote();
    for (const std::string& name : call.worker.moreDevices) {
        WorkerOptions worker = call.worker;
        worker.device = name;
        examineWorker(worker, call.interrupt, findings);
        anyHere = anyHere || !parseDeviceName(name).remote();
    }
    if (anyHere) { // A remote worker uses its own machine's.
        findings.push_back(examineHostCompiler());
        const bool onGpu = device && device->kind == DeviceKind::Gpu;
        std::ranges::move(examinePython(call.worker.python, onGpu, call.interrupt),
                          std::back_inserter(findings));
    }
    findings.push_back(examineKeys());
    findings.push_back(examineFile("tasks", resourcePath("tasks"), "Build Warpsmith again."));
    findings.push_back(
        examineFile("window", programPath("warpsmith-ui"), "This copy was built without Qt."));

    Json checks = Json::array();
    std::vector<std::vector<std::string>> rows;
    for (const auto& [part, present, detail] : findings) {
        checks.push_back({{"part", part}, {"ok", present}, {"detail", detail}});
        rows.push_back({part, present ? "yes" : "no", oneLine(detail)});
    }
    if (call.json) {
        printJson({{"version", version()}, {"checks", checks}, {"device", device}});
    } else {
        print(fmt::format("Warpsmith {}\n{}", version(), table(rows, "lll")));
    }
    return Exit::Success;
}

} // namespace warpsmith::cli
