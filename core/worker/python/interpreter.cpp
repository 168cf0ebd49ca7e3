#include "worker/python/interpreter.h"

#include "device/toolkit.h"
#include "sandbox/sandbox.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/python.h"
#include "support/text.h"

#include <array>

#include <sys/socket.h>

namespace warpsmith {
namespace {

constexpr double shortCommandSeconds = 60;
constexpr int requestDescriptor = 4; ///< As in resources/python/warpsmith_bridge/warm.py.

/// Any version of Python can read this. It finds PyTorch without the seconds of importing it.
constexpr const char* probe = R"(import json, sys
found = {"state": "old"}
if sys.version_info >= (3, 10):
    import importlib.util, os, site
    torch, triton = map(importlib.util.find_spec, ("torch", "triton"))
    packages = [each.origin for each in (torch, triton) if each and each.origin]
    found = {"state": "ready" if torch else "bare", "program": sys.executable,
             "user_base": site.getuserbase() or "", "prefixes": [sys.prefix, sys.base_prefix],
             "folders": sys.path + [os.path.dirname(each) for each in packages]}
print(json.dumps(found)))";

Environment environmentFor(const std::filesystem::path& program, const DeviceInfo& device) {
    Environment environment = toolEnvironment();
    for (const char* name : {"PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "CC", "CXX", "MAX_JOBS",
                             "OMP_NUM_THREADS", "TRITON_PTXAS_PATH", "TRITON_LIBCUDA_PATH"}) {
        if (std::string value = environmentValue(name); !value.empty()) {
            environment[name] = std::move(value);
        }
    }
    // PyTorch looks on the PATH for ninja, which pip puts beside the interpreter.
    environment["PATH"] = program.parent_path().string() + ":" + environment["PATH"];
    environment["PYTHONUNBUFFERED"] = "1";
    environment["PYTHONUTF8"] = "1";
    environment["OMP_WAIT_POLICY"] = "PASSIVE";
    environment["WARPSMITH_BRIDGE"] = programPath("libwarpsmith-bridge.so");
    if (const std::optional<Toolkit> toolkit = findToolkit()) {
        environment["CUDA_HOME"] = toolkit->home;
    }
    if (device.kind != DeviceKind::Gpu) {
        environment["CUDA_VISIBLE_DEVICES"] = "";
        environment["TRITON_INTERPRET"] = "1";
    }
    return environment;
}

std::optional<std::string> outputOf(const ProcessOptions& options, const std::stop_token& stop) {
    Process process(options);
    const std::optional<ExitStatus> status =
        process.wait(Deadline::after(shortCommandSeconds, stop));
    process.kill();
    if (!status || !status->success()) {
        return std::nullopt;
    }
    return std::string(trim(lastLines(process.output(), 1)));
}

} // namespace

Interpreter::Interpreter(const std::string& requested, const DeviceInfo& device)
    : program_(findPython(requested)), environment_(environmentFor(program_, device)) {
    examine();
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        failWithErrno("cannot make a socket");
    }
    requests_ = FileDescriptor(ends[0]);
    const FileDescriptor theirs(ends[1]);
    const bool confines = sandboxProblem().empty();
    if (confines) {
        environment_["WARPSMITH_CONFINED"] = "1";
    }
    ProcessOptions options = bridge({confines ? "restart" : "warm"});
    if (confines) {
        // It stays outside, to reach each runner's sandbox, but its forks inherit all that it
        // knows.
        options.environment = confinedEnvironment(environment_);
    }
    options.folder = "/";
    options.descriptors[requestDescriptor] = theirs.get();
    warm_ = std::make_unique<Process>(options);
}

void Interpreter::examine() {
    const std::optional<std::string> output = outputOf(
        {.command = {program_, "-c", probe}, .folder = "/", .environment = environment_}, {});
    const Json found = parseJson(output.value_or("")).value_or(Json());
    const std::string state = found.is_object() ? found.value("state", "") : "";
    const std::string name = program_;
    if (state == "bare") {
        fail("{0} has no PyTorch, which this task needs; install it with `{0} -m pip install "
             "torch` or `warpsmith setup python`, or name another interpreter with --python",
             name);
    }
    if (state != "ready") {
        fail("{} is not Python 3.10 or later; name an interpreter that is with --python", name);
    }
    if (!std::filesystem::exists(environment_.at("WARPSMITH_BRIDGE"))) {
        fail("{} is missing; build or install Warpsmith again",
             environment_.at("WARPSMITH_BRIDGE"));
    }

    // A version manager's script, and the user's own packages, are found through the home folder.
    program_ = found.at("program").get<std::string>();
    environment_["PYTHONUSERBASE"] = found.at("user_base");
    parts_ = {program_, environment_.at("WARPSMITH_BRIDGE")};
    for (const Json& prefix : found.at("prefixes")) {
        std::ranges::copy(installationAt(prefix.get<std::string>()), std::back_inserter(parts_));
    }
    for (const Json& folder : found.at("folders")) {
        parts_.emplace_back(folder.get<std::string>());
    }
    for (const char* name : {"TRITON_PTXAS_PATH", "TRITON_LIBCUDA_PATH"}) {
        parts_.emplace_back(environmentValue(name));
    }
}

ProcessOptions Interpreter::bridge(const std::vector<std::string>& words) const {
    ProcessOptions options{.command = {program_, resourcePath("python/bridge.py")},
                           .environment = environment_,
                           .reads = parts_};
    options.command.insert(options.command.end(), words.begin(), words.end());
    return options;
}

ProcessOptions Interpreter::runnerProcess(bool underTool) const {
    ProcessOptions options = bridge({underTool ? "serve" : "fork"});
    if (underTool) {
        // Each tensor then has an allocation of its own, whose ends the tool can watch.
        options.environment["PYTORCH_NO_CUDA_MEMORY_CACHING"] = "1";
    } else {
        options.command.insert(options.command.begin() + 1, "-S"); // A stand-in needs no package.
        options.descriptors[requestDescriptor] = requests_.get();
    }
    return options;
}

std::optional<std::string> Interpreter::run(const std::vector<std::string>& words,
                                            const std::stop_token& stop) const {
    ProcessOptions options = bridge(words);
    options.reads.insert(options.reads.end(), words.begin(), words.end());
    return outputOf(confined(options), stop);
}

} // namespace warpsmith
