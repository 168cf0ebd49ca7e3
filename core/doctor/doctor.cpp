#include "doctor/doctor.h"

#include "support/error.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith::doctor {

std::vector<Finding> examineDevice(const DeviceInfo& device) {
    std::vector<Finding> findings{
        {"compiler", !device.toolkitVersion.empty(),
         device.toolkitVersion.empty()
             ? "No CUDA compiler was found. `warpsmith setup cuda` installs one."
             : fmt::format("CUDA {} in {}", device.toolkitVersion, device.toolkitPath)}};
    const bool confines = device.sandboxProblem.empty();
    findings.push_back({"sandbox", confines,
                        confines ? "Candidates are compiled and run in bubblewrap."
                                 : fmt::format("{}. Until then a model's code runs only with "
                                               "--unconfined, or your consent in the window.",
                                               device.sandboxProblem)});
    if (device.kind == DeviceKind::None) {
        findings.push_back({"device", false, device.problem});
        return findings;
    }
    if (device.kind == DeviceKind::Emulator) {
        if (!device.problem.empty()) {
            findings.push_back({"gpu", false, device.problem});
        }
        findings.push_back({"device", true,
                            fmt::format("{} ({}): it checks and counts, and estimates times",
                                        device.name, nativeArchitecture(device))});
        return findings;
    }
    findings.push_back(
        {"device", true,
         fmt::format("{} ({}, {} SMs, {}), driver for CUDA {}", device.name,
                     nativeArchitecture(device), device.multiprocessors,
                     formatBytes(static_cast<double>(device.memoryBytes)), device.driverVersion)});
    const bool counters = device.counterProblem.empty();
    findings.push_back({"counters", counters, counters ? "Readable." : device.counterProblem});
    return findings;
}

Finding examineHostCompiler() {
    try {
        Process compiler({.command = {"g++", "--version"}});
        const std::optional<ExitStatus> status = compiler.wait(Deadline::after(30));
        if (status && status->success() && !compiler.output().empty()) {
            return {"g++", true, validUtf8(splitLines(compiler.output()).at(0))};
        }
    } catch (const Error&) {
        return {"g++", false, "nvcc needs it. Install it, as with `sudo apt install g++`."};
    }
    return {"g++", false, "It does not run, and nvcc needs it. Try `g++ --version`."};
}

Finding examineKeys() {
    std::vector<std::string> set;
    for (const char* name :
         {"WARPSMITH_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN",
          "OLLAMA_API_KEY", "OPENROUTER_API_KEY", "DEEPSEEK_API_KEY", "GEMINI_API_KEY"}) {
        if (!environmentValue(name).empty()) {
            set.emplace_back(name);
        }
    }
    return {"model keys", !set.empty(),
            set.empty() ? "builtin, manual and local servers need none. For a hosted model, set "
                          "OPENAI_API_KEY or ANTHROPIC_API_KEY."
                        : "Set: " + join(set, ", ")};
}

std::vector<NamedDevice> listDevices(WorkerOptions worker, const std::stop_token& stop) {
    constexpr int mostGpus = 64;
    std::vector<NamedDevice> devices;
    const auto add = [&](const std::string& name, DeviceKind kind) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        worker.device = name;
        const DeviceInfo info = describeDevice(worker);
        if (info.kind == kind) {
            devices.push_back({name, info});
        }
        return info.kind == kind;
    };
    for (int index = 0; index < mostGpus; ++index) {
        if (!add(fmt::format("gpu:{}", index), DeviceKind::Gpu)) {
            break;
        }
    }
    std::vector<std::string> emulated;
    for (const auto& file : std::filesystem::directory_iterator(resourcePath("gpus"))) {
        emulated.push_back("emulator:" + file.path().stem().string());
    }
    std::ranges::sort(emulated);
    for (const std::string& name : emulated) {
        add(name, DeviceKind::Emulator);
    }
    return devices;
}

} // namespace warpsmith::doctor
