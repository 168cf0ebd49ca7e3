#include "worker/frontend.h"

#include "worker/compiler.h"
#include "worker/python/python_frontend.h"
#include "worker/runner.h"

#include <future>

namespace warpsmith {
namespace {

/// Sources that define `solve`, compiled by nvcc.
class NativeFrontend final : public Frontend {
public:
    NativeFrontend(Task task, const DeviceInfo& device)
        : task_(std::move(task)), compiler_(task_, requireToolkit(), device) {}

    ProcessOptions runnerProcess(bool /*underTool*/) const override {
        return nativeRunnerProcess();
    }

    TaskPrograms prepare(const RunnerSettings& settings) override {
        const auto start = [&](const std::string& file, Compiler::Entry entry) {
            return std::async(std::launch::async, [&, entry]() -> std::optional<Build> {
                if (file.empty()) {
                    return std::nullopt;
                }
                Build built = compiler_.build(task_.text(file), file, entry, settings.stop);
                requireOfTask(file, built.fault);
                return built;
            });
        };
        auto reference = start(task_.referenceFile, Compiler::Entry::Solve);
        auto truth = start(task_.truthFile, Compiler::Entry::Solve);
        auto generator = start(task_.generatorFile, Compiler::Entry::Generate);
        return {.reference = *reference.get(), .truth = truth.get(), .generator = generator.get()};
    }

    const Task& task() const override { return task_; }

    Build build(const std::string& source, const std::stop_token& stop) const override {
        return compiler_.build(source, task_.referenceFile, Compiler::Entry::Solve, stop);
    }

    Listings list(const std::string& source, const std::stop_token& stop) const override {
        return compiler_.list(source, task_.referenceFile, Compiler::Entry::Solve, stop);
    }

    bool buildsUnprepared() const override { return true; }
    void expectAnother() const override { compiler_.expectAnother(); }

private:
    const Task task_;
    Compiler compiler_;
};

} // namespace

std::unique_ptr<Runner> Frontend::takeRunner() {
    return nullptr;
}

std::unique_ptr<Frontend> makeFrontend(Task task, const DeviceInfo& device,
                                       const std::string& python) {
    if (task.kind != TaskKind::Native) {
        return makePythonFrontend(std::move(task), device, python);
    }
    return std::make_unique<NativeFrontend>(std::move(task), device);
}

} // namespace warpsmith
