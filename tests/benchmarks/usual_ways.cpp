#include "usual_ways.h"

#include "device/toolkit.h"
#include "metrics/catalogue.h"
#include "support/error.h"
#include "support/files.h"
#include "support/process.h"
#include "support/python.h"
#include "support/text.h"
#include "task/bundle.h"
#include "task/language.h"
#include "task/python_source.h"

namespace warpsmith::benchmarks {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

double secondsOf(const ProcessOptions& options, std::string_view mustPrint = "") {
    const auto start = Clock::now();
    Process process(options);
    const ExitStatus status = *process.wait({});
    const double seconds = secondsSince(start);
    process.kill();
    if (!status.success() || !contains(process.output(), mustPrint)) {
        fail("{} {}: {}", options.command[0], status.describe(), lastLines(process.output(), 8));
    }
    return seconds;
}

double secondsUnderNcu(ProcessOptions options, Words flags) {
    Words names;
    for (const MetricInfo& metric : metricCatalogue()) {
        if (metric.curated) {
            names.push_back(metric.name);
        }
    }
    flags.insert(flags.begin(), {"ncu", "--clock-control", "none", "--metrics", join(names, ",")});
    options.command.insert(options.command.begin(), flags.begin(), flags.end());
    return secondsOf(options, "dram__bytes_read.sum");
}

std::string mainFor(const Task& task) {
    Words arguments;
    for (const Argument& argument : task.arguments) {
        const Size& size = task.profiledSize();
        if (argument.isBuffer()) {
            arguments.push_back(fmt::format("Buffer{{{}}}", elementCount(argument, size) *
                                                                byteSize(argument.type)));
        } else if (argument.role == Role::Stream) {
            arguments.emplace_back("nullptr");
        } else {
            arguments.push_back(
                fmt::format("{}", numberAt(argument.value.value_or(argument.name), size)));
        }
    }
    return fmt::format(R"(
struct Buffer {{
    size_t bytes;
    template <typename T>
    operator T*() const {{
        void* memory = nullptr;
        cudaMalloc(&memory, bytes);
        cudaMemset(memory, 0, bytes);
        return static_cast<T*>(memory);
    }}
}};
int main() {{
    solve({});
    return cudaDeviceSynchronize();
}}
)",
                       join(arguments, ", "));
}

} // namespace

UsualCost costByHand(const Task& task, const std::string& source, const DeviceInfo& device) {
    const TemporaryFolder folder;
    const fs::path place = unpackedPath(folder.path(), ".");
    for (const auto& [key, bytes] : task.files) {
        writeFile(unpackedPath(folder.path(), key), bytes);
    }
    writeFile(place / "by_hand.cu", source + mainFor(task));
    Words nvcc{requireToolkit().nvcc(),
               "by_hand.cu",
               "-O3",
               "-lineinfo",
               "-arch=" + nativeArchitecture(device),
               "-o",
               "by_hand"};
    std::ranges::copy(task.build.flags, std::back_inserter(nvcc));
    for (const std::string& include : task.build.includeFolders) {
        nvcc.push_back("-I" + include);
    }
    for (const auto& [name, value] : task.build.defines) {
        nvcc.push_back(fmt::format("-D{}={}", name, value));
    }
    for (const std::string& library : task.build.libraries) {
        nvcc.push_back("-l" + library);
    }
    return {secondsOf({.command = nvcc, .folder = place}),
            secondsUnderNcu({.command = {"./by_hand"}, .folder = place}, {})};
}

UsualCost costInPython(const Task& task, const std::string& source, const DeviceInfo& device) {
    const TemporaryFolder folder;
    const fs::path reference = folder.path() / "reference.py";
    const fs::path candidate =
        folder.path() / (languageOf(task, source) == language::cuda ? "new.cu" : "new.py");
    writeFile(reference, task.text(task.referenceFile));
    writeFile(candidate, source);
    ProcessOptions options{
        .command = {findPython(""), "tests/benchmarks/published_loop.py", reference, candidate}};
    options.environment["TORCH_EXTENSIONS_DIR"] = folder.path() / "extensions";
    options.environment["TRITON_CACHE_DIR"] = folder.path() / "triton";
    options.environment["TORCH_CUDA_ARCH_LIST"] =
        fmt::format("{}.{}", device.computeMajor, device.computeMinor);
    if (task.kind == TaskKind::TritonTests) { // Such a file is run whole, with its own tests.
        writeFile(candidate, source + splitTritonFile(task.text(task.referenceFile)).value().tests);
        options.command = {findPython(""), candidate};
        const double running = secondsOf(options);
        return {running, secondsUnderNcu(options, {"--launch-count", "1"})};
    }
    const double building = secondsOf(options);
    options.command.emplace_back("--profile");
    return {building, secondsUnderNcu(options, {"--profile-from-start", "off"})};
}

} // namespace warpsmith::benchmarks
