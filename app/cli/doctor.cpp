#include "doctor/doctor.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "metrics/metrics_json.h"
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

} // namespace

Exit doctorCommand(const Invocation& call) {
    std::optional<DeviceInfo> device;
    std::vector<Finding> findings;
    try {
        device = describeDevice(call.worker);
        findings = examineDevice(*device);
    } catch (const Error& error) {
        findings.push_back({"worker", false, error.what()});
    }
    const bool onGpu = device && device->kind == DeviceKind::Gpu;
    std::ranges::move(examinePython(call.worker.python, onGpu, call.interrupt),
                      std::back_inserter(findings));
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
