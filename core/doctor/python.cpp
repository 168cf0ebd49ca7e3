#include "doctor/doctor.h"

#include "support/error.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/process.h"
#include "support/python.h"
#include "support/text.h"

namespace warpsmith::doctor {
namespace {

constexpr double probeSeconds = 120;
constexpr int oldestMinorVersion = 10;

Json probe(const std::string& python, const std::stop_token& stop) {
    ProcessOptions options{.command = {python, resourcePath("python/doctor.py").string()}};
    if (const std::string path = environmentValue("PYTHONPATH"); !path.empty()) {
        options.environment["PYTHONPATH"] = path;
    }
    Process process(options);
    process.wait(Deadline::after(probeSeconds, stop));
    const ExitStatus status = process.kill();
    // Imports may print warnings on either side of the report.
    for (const std::string_view line : splitLines(process.output())) {
        if (const auto report = parseJson(line); report && report->contains("packages")) {
            return *report;
        }
    }
    fail("{} did not answer as Python 3 does: it {}. {} Name another with --python", python,
         status.describe(), shorten(oneLine(lastLines(validUtf8(process.output()), 2)), 200));
}

} // namespace

std::vector<Finding> examinePython(const std::string& requested, bool onGpu,
                                   const std::stop_token& stop) {
    std::string python;
    Json report;
    try {
        python = findPython(requested).string();
        report = probe(python, stop);
    } catch (const Error& error) {
        return {{"python", false, fmt::format("{}. Native tasks need none.", error.what())}};
    }
    const auto version = report.at("version").get<std::array<int, 3>>();
    const bool recent = version[1] >= oldestMinorVersion;
    std::vector<Finding> findings{
        {"python", recent,
         fmt::format("{}.{}.{} at {}{}", version[0], version[1], version[2], python,
                     recent ? "" : ". Python tasks need 3.10 or later; name one with --python.")}};

    const auto cure = [&](std::string_view package) {
        return fmt::format("`{} -m pip install {}`", python, package);
    };
    for (const auto& [name, use] : {std::pair{"torch", "Every Python task needs it"},
                                    {"triton", "Triton kernels need it"},
                                    {"numpy", "Triton's interpreter needs it"},
                                    {"pytest", "The ROCm benchmark's files need it"}}) {
        const Json& package = report.at("packages").at(name);
        if (package.contains("version")) {
            findings.push_back({name, true, package.at("version")});
        } else {
            findings.push_back(
                {name, false,
                 fmt::format("{}. {}: {}, or `warpsmith setup python`.",
                             shorten(package.value("problem", ""), 200), use, cure(name))});
        }
    }
    if (onGpu && findings[1].present && !report.value("torch_sees_gpu", false)) {
        findings[1].present = false;
        findings[1].detail += " cannot use the GPU. Install a build for this driver's CUDA.";
    }

    std::vector<std::string> lacks;
    if (!report.value("ninja", false)) {
        lacks.push_back("There is no ninja: " + cure("ninja") + ".");
    }
    if (!report.value("headers", false)) {
        lacks.emplace_back("There is no Python.h, which Triton needs too: install python3-dev.");
    }
    findings.push_back(
        {"load_inline", lacks.empty(), lacks.empty() ? "ninja and Python.h" : join(lacks, " ")});
    return findings;
}

} // namespace warpsmith::doctor
