#include "worker/python/python_frontend.h"

#include "device/outcome_json.h"
#include "support/json.h"
#include "support/text.h"
#include "task/language.h"
#include "task/quick_form.h"
#include "worker/compiler.h"
#include "worker/python/description.h"
#include "worker/python/interpreter.h"
#include "worker/runner.h"

#include <future>

namespace warpsmith {
namespace {

// Allowed beyond --timeout, which is about running and not about compiling.
constexpr double describingSeconds = 600;
constexpr double buildingModelSeconds = 30;
constexpr double compilingSeconds = 900;
constexpr double autotuningSeconds = 240;
constexpr double loadingLibrariesSeconds = 20;

constexpr std::string_view missingBlock =
    "A .cu candidate for a PyTorch task needs a comment that opens with the line \"/* python\", "
    "defines the class ModelNew and closes with the line \"*/\". Its forward calls each extern "
    "\"C\" launcher as kernels.NAME(...).";

Build refused(std::string_view why) {
    return {.fault =
                Fault{Verdict::CompileError, std::string(why), {{.message = std::string(why)}}}};
}

/// Triton compiles a C launcher for each signature, in a quarter of a second, and a candidate's are
/// mostly the reference's. Only those are passed on, since the reference is trusted; no kernel is.
void lendLaunchers(const std::filesystem::path& from, const std::filesystem::path& to) {
    namespace fs = std::filesystem;
    std::error_code ignored; // Whatever is missed is compiled again.
    for (fs::recursive_directory_iterator entry(from / "triton", ignored), end; entry != end;
         entry.increment(ignored)) {
        if (entry->path().filename().string().starts_with("__triton_launcher.")) {
            const fs::path copy = to / entry->path().lexically_relative(from);
            fs::create_directories(copy.parent_path(), ignored);
            fs::copy_file(entry->path(), copy, ignored);
        }
    }
}

class PythonFrontend final : public Frontend {
public:
    PythonFrontend(Task task, DeviceInfo device, const std::string& python)
        : task_(std::move(task)), device_(std::move(device)), interpreter_(python, device_) {
        writeFile(taskFile(), task_.text(task_.referenceFile));
        Json emulated = Json::object();
        for (const auto& [name, value] : task_.emulated.value_or(Size()).values) {
            emulated[name] = value;
        }
        setting_ = {{"kind", task_.kind == TaskKind::PyTorch ? "pytorch" : "triton_tests"},
                    {"task_file", taskFile().string()},
                    {"device", onGpu() ? "cuda" : "cpu"},
                    {"training", task_.training},
                    {"tf32", task_.tf32},
                    {"overrides", task_.sizeOverrides},
                    {"emulated", emulated}};
    }

    ProcessOptions runnerProcess(bool underTool) const override {
        ProcessOptions options = interpreter_.runnerProcess(underTool);
        options.reads.push_back(taskFile());
        return options;
    }

    TaskPrograms prepare(const RunnerSettings& settings) override {
        auto runner = std::make_unique<Runner>(settings);
        runner->open(false);
        Json setting = setting_;
        setting["seed"] = settings.weightsSeed;
        const auto start = std::chrono::steady_clock::now();
        Json answer;
        try {
            answer = runner->ask({{"type", "describe"}, {"setting", setting}}, describingSeconds);
        } catch (const Error& error) {
            fail("the task {} does not run: {}", task_.name, error.what());
        }
        if (const std::optional<Fault> fault = answer.get<Outcome>().fault) {
            if (fault->verdict == Verdict::Unsupported) {
                throw UnsupportedTask("The task cannot run here. " + oneLine(fault->detail));
            }
            fail("the task {} does not run: {}", task_.name, oneLine(fault->detail));
        }
        describedIn_ = std::chrono::steady_clock::now() - start;
        description_ = answer.at("description");
        applyDescription(task_, description_);
        if (task_.kind == TaskKind::PyTorch) { // A Triton file's tests leave too much behind.
            described_ = std::move(runner);
        }
        return {.reference = referenceAs("reference"),
                .referenceGenerates = true,
                .referenceWidens = description_.value("truth", false)};
    }

    std::unique_ptr<Runner> takeRunner() override { return std::move(described_); }

    void rehearse(Runner& opened) const override {
        Json setting = setting_;
        setting["seed"] = 0;
        opened.ask(
            {{"type", "rehearse"}, {"setting", setting}, {"weights", notes().weightBytes > 0}},
            buildingModelSeconds);
    }

    const Task& task() const override { return task_; }
    TaskNotes notes() const override {
        return description_.is_null() ? TaskNotes() : notesFrom(description_);
    }
    bool canTime() const override { return onGpu(); }

    Build build(const std::string& source, const std::stop_token& stop) const override {
        const bool quick = languageOf(task_, source) == language::cuda;
        if (quick && task_.kind == TaskKind::PyTorch) {
            return buildQuickForm(source, stop);
        }
        Build build{.folder = std::make_shared<TemporaryFolder>()};
        lendLaunchers(folder_->path(), build.folder->path());
        addPython(build, source, {}, checkSyntax(source, stop));
        return build;
    }

    void expectAnother() const override {
        const std::lock_guard lock(mutex_);
        if (compiler_) {
            compiler_->expectAnother();
        }
    }

    Listings list(const std::string& source, const std::stop_token& stop) const override {
        if (languageOf(task_, source) == language::cuda && task_.kind == TaskKind::PyTorch) {
            const std::optional<QuickForm> form = splitQuickForm(source);
            return compiler().list(form ? form->cuda : source, task_.referenceFile,
                                   Compiler::Entry::None, stop);
        }
        if (contains(source, "triton")) {
            return {.needsRun = true};
        }
        return Listings::failed(
            contains(source, "cpp_extension")
                ? "PyTorch builds this CUDA from a string, so no instruction leads back to a line "
                  "here. The quick CUDA form has PTX and SASS."
                : "It has no kernel of its own: all its work is PyTorch's.");
    }

    std::vector<std::pair<std::string, Build>> baselines() const override {
        if (task_.kind != TaskKind::PyTorch || !onGpu()) {
            return {};
        }
        Build compiled = referenceAs("compiled");
        compiled.loadSeconds = compiled.firstCallSeconds = compilingSeconds;
        return {{"torch.compile", compiled}};
    }

private:
    bool onGpu() const { return device_.kind == DeviceKind::Gpu; }
    std::filesystem::path taskFile() const { return folder_->path() / "reference.py"; }

    /// Made on first use, since only the quick form needs a toolkit.
    const Compiler& compiler() const {
        const std::lock_guard lock(mutex_);
        return compiler_ ? *compiler_ : compiler_.emplace(task_, requireToolkit(), device_);
    }

    /// What Program::load gets.
    std::string program(std::string_view role, const Json& files) const {
        return dumpJson({{"setting", setting_},
                         {"description", description_},
                         {"role", role},
                         {"files", files}});
    }

    Build referenceAs(std::string_view role) const {
        return {.folder = folder_,
                .program = program(role, {{"file", taskFile().string()}}),
                .loadSeconds = describingSeconds,
                .firstCallSeconds = autotuningSeconds};
    }

    Build buildQuickForm(const std::string& source, const std::stop_token& stop) const {
        const std::optional<QuickForm> form = splitQuickForm(source);
        if (!form) {
            return refused(missingBlock);
        }
        // On its own lines, so that Python's messages fit the whole source.
        const std::string python = std::string(form->pythonLine - 1, '\n') + form->python;
        auto syntax = std::async(std::launch::async, [&] { return checkSyntax(python, stop); });
        Build build =
            compiler().build(form->cuda, task_.referenceFile, Compiler::Entry::None, stop);
        if (!build.fault) {
            addPython(build, python,
                      {{"library", build.library().string()},
                       {"cuda_file", (build.folder->path() / "candidate.cu").string()}},
                      syntax.get());
        }
        return build;
    }

    std::optional<Fault> checkSyntax(const std::string& python, const std::stop_token& stop) const {
        const TemporaryFolder folder;
        const std::filesystem::path file = folder.path() / "candidate.py";
        writeFile(file, python);
        const std::optional<Json> checked =
            parseJson(interpreter_.run({"check", file}, stop).value_or(""));
        return checked ? checked->get<Outcome>().fault
                       : Fault{Verdict::CompileError, "Python could not parse it."};
    }

    void addPython(Build& build, const std::string& python, Json files,
                   std::optional<Fault> badSyntax) const {
        const std::filesystem::path file = build.folder->path() / "candidate.py";
        writeFile(file, python);
        build.fault = std::move(badSyntax);
        files["file"] = file.string();
        build.program = program("candidate", files);

        // Python compiles kernels as it loads, or on their first call.
        const bool builds =
            onGpu() && (contains(python, "cpp_extension") || contains(python, "torch.compile"));
        build.loadSeconds = builds ? compilingSeconds : buildingModelSeconds;
        if (task_.kind == TaskKind::TritonTests) {
            // Loading runs the file's tests, as describing it did.
            build.loadSeconds += 2 * describedIn_.count() + (onGpu() ? autotuningSeconds : 0);
        }
        if (builds || (onGpu() && contains(python, "triton"))) {
            build.firstCallSeconds = autotuningSeconds;
        } else if (onGpu()) {
            build.firstCallSeconds = loadingLibrariesSeconds;
        }
    }

    Task task_;
    DeviceInfo device_;
    Interpreter interpreter_;
    std::shared_ptr<TemporaryFolder> folder_ = std::make_shared<TemporaryFolder>();
    mutable std::mutex mutex_;
    mutable std::optional<Compiler> compiler_;
    Json setting_;
    Json description_;
    std::unique_ptr<Runner> described_;
    std::chrono::duration<double> describedIn_{};
};

} // namespace

std::unique_ptr<Frontend> makePythonFrontend(Task task, const DeviceInfo& device,
                                             const std::string& python) {
    return std::make_unique<PythonFrontend>(std::move(task), device, python);
}

} // namespace warpsmith
