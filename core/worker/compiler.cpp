#include "worker/compiler.h"

#include "device/disassembly.h"
#include "sandbox/sandbox.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/text.h"
#include "task/bundle.h"
#include "worker/diagnostics.h"
#include "worker/emulated_build.h"
#include "worker/trace.h"

#include <algorithm>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

constexpr double compileSeconds = 600;
constexpr std::size_t logLines = 150;
constexpr int mostFalseFailures = 2; ///< Beyond that, starting early may not suit this toolkit.
constexpr std::string_view entryStem = "warpsmith_entry.c"; // .cu, or .cpp for a generator.

std::string_view kindOf(const Argument& argument) {
    if (argument.role != Role::Scalar) {
        return "Pointer";
    }
    return isFloating(argument.type) ? "Real" : "Integer";
}

/// The file that nvcc is given: the harness, the source, and a call of it that needs no macro-prone
/// name of ours.
std::string entrySource(const Task& task, Compiler::Entry entry) {
    if (entry == Compiler::Entry::None) {
        return fmt::format("#include \"{}\"\n", candidateFileName);
    }
    std::vector<std::string> places;
    for (const Argument& argument : task.arguments) {
        places.push_back(fmt::format("At<{}, {}>", kindOf(argument), places.size()));
    }
    if (entry == Compiler::Entry::Generate) {
        places.push_back(fmt::format("At<Integer, {}>", places.size())); // The seed.
    }
    return fmt::format(R"(#include "warpsmith_harness.h"
namespace warpsmith_harness {{
using warpsmith_slots = const Slot*;
template <typename Function>
void warpsmith_call(Function function, const Slot* slots) {{ call<{}>(function, slots); }}
}}
#include "warpsmith_defines.h"
#include "{}"
extern "C" __attribute__((visibility("default"))) void {}(warpsmith_harness::warpsmith_slots warpsmith_arguments) {{
    warpsmith_harness::warpsmith_call(&{}, warpsmith_arguments);
}}
)",
                       join(places, ", "), candidateFileName, entryName,
                       entry == Compiler::Entry::Solve ? "solve" : "generate");
}

/// In a file rather than on the command line, where nvcc's shell would read them.
std::string definesSource(const BuildOptions& options) {
    std::string text;
    for (const auto& [name, value] : options.defines) {
        text += fmt::format("#define {} {}\n\n", name, value);
    }
    return text;
}

Fault describeFailure(const Task& task, Compiler::Entry entry, const std::string& log) {
    Fault fault{.verdict = Verdict::CompileError, .diagnostics = parseDiagnostics(log)};
    const auto removed = std::erase_if(fault.diagnostics, [](const Diagnostic& diagnostic) {
        return diagnostic.line == 0 && (contains(diagnostic.message, entryStem) ||
                                        contains(diagnostic.message, "warpsmith_harness.h"));
    });
    const auto first = std::ranges::find_if(fault.diagnostics, &Diagnostic::error);
    if (first != fault.diagnostics.end()) {
        fault.detail = first->line > 0 ? fmt::format("Line {}: {}", first->line, first->message)
                                       : first->message;
    } else if (removed > 0 && entry != Compiler::Entry::None) {
        fault.detail = entry == Compiler::Entry::Solve
                           ? fmt::format("The source must define, once: {}", task.signature())
                           : "The source must define generate, with solve's parameters and then an "
                             "unsigned long long seed";
        fault.diagnostics.push_back({.message = fault.detail});
    } else {
        fault.detail = "The compiler failed: " + shorten(oneLine(lastLines(log, 2)), 400);
    }
    return fault;
}

std::optional<Fault> findOverrun(const std::optional<ExitStatus>& status) {
    if (!status) {
        return Fault{Verdict::Timeout,
                     fmt::format("The compiler was still running after {} s.", compileSeconds)};
    }
    if (!status->excess.empty()) {
        return Fault{Verdict::CompileError, fmt::format("The compiler {}.", status->describe())};
    }
    return std::nullopt;
}

} // namespace

Compiler::Compiler(const Task& task, Toolkit toolkit, const DeviceInfo& device)
    : task_(task), toolkit_(std::move(toolkit)),
      architecture_(task.build.architecture.empty() ? nativeArchitecture(device)
                                                    : task.build.architecture),
      emulated_(device.kind == DeviceKind::Emulator) {
    for (const auto& [key, bytes] : task.files) {
        if (!key.ends_with(".npy")) {
            writeFile(unpackedPath(unpacked_.path(), key), decodeText(bytes));
            const bool compiledAlone =
                key == task.referenceFile || key == task.truthFile || key == task.generatorFile;
            taskLeansOnStd_ = taskLeansOnStd_ || (!compiledAlone && leansOnStd(bytes));
        }
    }
}

void Compiler::writeSources(const fs::path& folder, const std::string& source) const {
    writeFile(folder / candidateFileName, source + "\n");
    writeFile(folder / "warpsmith_harness.h", readResource("harness/entry.h"));
    writeFile(folder / "warpsmith_defines.h", definesSource(task_.build));
}

std::vector<std::string> Compiler::includeFlags(const fs::path& folder,
                                                const std::string& file) const {
    const BuildOptions& options = task_.build;
    std::vector<std::string> words;
    std::vector<std::string> includes{fs::path(file).parent_path().string(), "."};
    includes.insert(includes.end(), options.includeFolders.begin(), options.includeFolders.end());
    for (std::size_t i = 0; i < includes.size(); ++i) {
        const std::string link = fmt::format("include{}", i);
        fs::create_directory_symlink(unpackedPath(unpacked_.path(), includes[i]), folder / link);
        words.push_back("-I" + link);
    }
    return words;
}

std::string Compiler::targetFlag() const {
    return fmt::format("-gencode=arch=compute_{0},code=sm_{0}",
                       architecture_.substr(std::string_view("sm_").size()));
}

// The task's paths never reach the command line: folders are linked, and sources included, under
// plain names of ours.
std::vector<std::string> Compiler::command(const fs::path& folder, const std::string& file,
                                           Entry entry) const {
    const BuildOptions& options = task_.build;
    const std::string entryFile = std::string(entryStem) + (entry == Entry::Generate ? "pp" : "u");
    writeFile(folder / entryFile, entrySource(task_, entry));
    std::vector<std::string> words{toolkit_.nvcc(),          entryFile, "-o",
                                   "candidate.so",           "-shared", "-Xcompiler=-fPIC",
                                   "-Xlinker=--no-undefined"};

    std::ranges::copy(includeFlags(folder, file), std::back_inserter(words));
    if (entry == Entry::Generate) {
        words.insert(words.end(), {"-O2", "--cudart=none", "--no-device-link"});
        return words;
    }

    for (const std::string& source : options.sources) {
        const std::string name =
            fmt::format("source{}.{}", words.size(), source.ends_with(".cu") ? "cu" : "cpp");
        writeFile(folder / name, fmt::format("#include \"warpsmith_defines.h\"\n#include \"{}\"\n",
                                             unpackedPath(unpacked_.path(), source).string()));
        words.push_back(name);
    }
    words.insert(words.end(), {"-lineinfo", targetFlag()});
    if (emulated_) {
        std::ranges::copy(emulatedBuildFlags(options), std::back_inserter(words));
        return words;
    }
    words.emplace_back("-O3");
    words.insert(words.end(), options.flags.begin(), options.flags.end());
    for (const std::string& library : options.libraries) {
        words.push_back("-l" + library);
    }
    return words;
}

Compiler::Run Compiler::finish(Process& process, const std::stop_token& stop) {
    const std::optional<ExitStatus> status = process.wait(Deadline::after(compileSeconds, stop));
    process.kill();
    return {status, validUtf8(process.output())};
}

ProcessOptions Compiler::optionsIn(const fs::path& folder) const {
    ProcessOptions options{.folder = folder, .reads = installationAt(toolkit_.home)};
    options.environment["TMPDIR"] = ".";
    options.reads.push_back(unpacked_.path());
    return options;
}

Compiler::Run Compiler::run(std::vector<std::string> words, const fs::path& folder,
                            const std::stop_token& stop) const {
    ProcessOptions options = optionsIn(folder);
    options.command = std::move(words);
    Process process(confined(options));
    return finish(process, stop);
}

// Readies `folder`, and returns the command to run there; or nothing, if nvcc's phases are unusual.
std::optional<std::vector<std::string>> Compiler::writePhases(const fs::path& folder,
                                                              const std::string& source,
                                                              const std::string& file, Kind kind,
                                                              const std::stop_token& stop) const {
    writeSources(folder, source);
    const auto dryRun = Phases::dryRun(command(folder, file, kind.entry), kind.withoutStd);
    const std::lock_guard lock(mutex_);
    if (!phases_.contains(dryRun)) {
        const Run listed = run(dryRun, folder, stop);
        const bool worked = listed.status && listed.status->success();
        phases_[dryRun] = worked ? Phases::parse(listed.log, fs::canonical(folder)) : std::nullopt;
    }
    const std::optional<Phases>& phases = phases_[dryRun];
    return phases ? std::optional(phases->writeTo(folder)) : std::nullopt;
}

void Compiler::expectAnother() const {
    const std::lock_guard lock(earlyMutex_);
    if (!lastKind_ || ahead_[*lastKind_].build || falseFailures_ > mostFalseFailures) {
        return;
    }
    const auto readyFolder = [&] {
        auto folder = std::make_shared<TemporaryFolder>();
        return writePhases(folder->path(), "", task_.referenceFile, *lastKind_, {}) ? folder
                                                                                    : nullptr;
    };
    auto& [prelude, build] = ahead_[*lastKind_];
    if (const auto folder = prelude ? nullptr : readyFolder()) {
        prelude = std::make_unique<Prelude>(folder, optionsIn(folder->path()));
    }
    if (const auto folder = prelude && prelude->outcome() != false ? readyFolder() : nullptr) {
        build = std::make_unique<EarlyBuild>(folder, optionsIn(folder->path()), *prelude);
    }
}

// Null unless its prelude is made: a build that started afresh would finish first.
std::unique_ptr<EarlyBuild> Compiler::takeEarlyBuild(Kind kind) const {
    const std::lock_guard lock(earlyMutex_);
    lastKind_ = kind;
    auto& [prelude, build] = ahead_[kind];
    const std::optional<bool> made = build ? prelude->outcome() : std::nullopt;
    if (!made) {
        return nullptr;
    }
    std::unique_ptr<EarlyBuild> early = std::move(build);
    return *made ? std::move(early) : nullptr;
}

// Empty if nvcc itself must be asked, as it is about every error, so that the words are its own.
std::optional<Compiler::Run> Compiler::buildInPhases(const std::string& source,
                                                     const std::string& file, Entry entry,
                                                     Build& build,
                                                     const std::stop_token& stop) const {
    if (entry == Entry::Generate || !task_.build.sources.empty() ||
        environmentValue("WARPSMITH_COMPILER") == "nvcc") {
        return std::nullopt;
    }
    const Kind kind{entry, !taskLeansOnStd_ && !leansOnStd(source)};
    Run done;
    if (const auto early = file == task_.referenceFile ? takeEarlyBuild(kind) : nullptr) {
        build.folder = early->folder();
        writeFile(build.folder->path() / candidateFileName, source + "\n");
        done = finish(early->release(), stop);
    } else {
        build.folder = std::make_shared<TemporaryFolder>();
        const auto script = writePhases(build.folder->path(), source, file, kind, stop);
        if (!script) {
            return std::nullopt;
        }
        done = run(*script, build.folder->path(), stop);
    }
    const bool stands = !done.status || done.status->success() || !done.status->excess.empty();
    return stands ? std::optional(std::move(done)) : std::nullopt;
}

Build Compiler::build(const std::string& source, const std::string& file, Entry entry,
                      const std::stop_token& stop) const {
    const Traced traced("compiling");
    Build build;
    std::optional<Run> done = buildInPhases(source, file, entry, build, stop);
    if (!done) {
        const bool failedInPhases = build.folder != nullptr;
        build.folder = std::make_shared<TemporaryFolder>();
        writeSources(build.folder->path(), source);
        done = run(command(build.folder->path(), file, entry), build.folder->path(), stop);
        falseFailures_ += failedInPhases && done->status && done->status->success() ? 1 : 0;
    }
    const fs::path& folder = build.folder->path();
    removeLinks(folder);
    build.program = dumpJson(build.library().string());

    const std::string log = emulated_ ? setAsideAssemblerReport(done->log, folder) : done->log;
    build.log = shorten(lastLines(log, logLines), 32 * limits::kibibyte);
    if (const std::optional<Fault> fault = findOverrun(done->status)) {
        build.fault = fault;
    } else if (!done->status->success()) {
        const std::optional<Fault> unsupported =
            emulated_ ? findUnsupported(log, source, task_.build) : std::nullopt;
        build.fault = unsupported ? *unsupported : describeFailure(task_, entry, log);
    } else {
        build.warnings = parseDiagnostics(log);
    }
    return build;
}

Listings Compiler::list(const std::string& source, const std::string& file, Entry entry,
                        const std::stop_token& stop) const {
    const TemporaryFolder scratch;
    const fs::path& folder = scratch.path();
    const fs::path entryFile = folder / fmt::format("{}u", entryStem);
    writeSources(folder, source);
    writeFile(entryFile, entrySource(task_, entry));
    std::vector<std::string> words{
        toolkit_.nvcc(), entryFile.filename(), "-cubin",    "-o", "candidate.cubin",
        "--keep",        "-lineinfo",          targetFlag()};
    std::ranges::copy(includeFlags(folder, file), std::back_inserter(words));
    std::ranges::copy(task_.build.flags, std::back_inserter(words));
    const Run done = run(std::move(words), folder, stop);
    removeLinks(folder);
    if (const std::optional<Fault> fault = findOverrun(done.status)) {
        return Listings::failed(fault->detail);
    }
    if (!done.status->success()) {
        return Listings::failed(describeFailure(task_, entry, done.log).detail);
    }
    return {.ptx = readPtxListing(fs::path(entryFile).replace_extension(".ptx")),
            .sass = disassemble(folder / "candidate.cubin", stop),
            .method =
                fmt::format("nvcc {}, {}", formatCudaVersion(toolkit_.version), architecture_)};
}

} // namespace warpsmith
