#include "cli/commands.h"
#include "cli/interface.h"
#include "cli/run_flags.h"
#include "cli/terminal.h"
#include "evaluate/pool.h"
#include "study/recorded.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/text.h"

#include <CLI/CLI.hpp>

namespace warpsmith::cli {
namespace {

using Command = Exit (*)(const Invocation&);

/// An unset variable in a script must not pass for a file that was left out: `eval TASK ""` would
/// call the reference correct.
void refuseEmptyNames(const CLI::App& command) {
    for (const CLI::Option* option : command.get_options()) {
        const std::string name = option->get_name();
        const bool names = option->get_positional() || name == "--output" || name == "--from" ||
                           name == "--study" || name == "--memory-file";
        if (names && std::ranges::count(option->results(), "") > 0) {
            fail("{} is given, but empty; see `warpsmith {} --help`", name, command.get_name());
        }
    }
}

/// The program's flags, bound to the fields of one Invocation.
class Parser {
public:
    explicit Parser(Invocation& call) : call_(call) {
        app_.set_version_flag("--version", "Warpsmith " + std::string(version()));
        app_.require_subcommand(0, 1);
        app_.footer("TASK is a task's folder, a KernelBench or TritonBench .py file, a description "
                    "in a .md file, or a bundled task's name.\n" +
                    std::string(confinementNote));
        addInit();
        addEval();
        addVet();
        addRunning();
        addReading();
        addMemory();
        addLesson();
        addBench();
        addTraining();
        addSetup();
        offerInterface(app_);
    }

    /// Null when the call asked for help or the version, and that has been printed.
    Command parse(int argc, char** argv) {
        if (argc > 1 && argv[1][0] != '-') {
            requireCommand(argv[1]);
        }
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return nullptr;
        } catch (const CLI::ParseError& error) {
            const auto chosen = app_.get_subcommands();
            fail("{}; see `warpsmith {}--help`", error.what(),
                 chosen.empty() ? "" : chosen[0]->get_name() + " ");
        }
        if (command_ == nullptr) {
            fail("name a command, as in `warpsmith run softmax`; `warpsmith --help` lists them");
        }
        refuseEmptyNames(*app_.get_subcommands().at(0));
        return command_;
    }

private:
    void requireCommand(const std::string& word) const {
        std::vector<std::string> names;
        for (const CLI::App* command : app_.get_subcommands({})) {
            names.push_back(command->get_name());
        }
        if (std::ranges::count(names, word) == 0) {
            fail("there is no command \"{}\"; `warpsmith --help` describes these: {}",
                 shorten(word, 100), join(names, ", "));
        }
    }

    CLI::App& add(const char* name, Command command, const char* description) {
        CLI::App& app = *app_.add_subcommand(name, description);
        app.callback([this, command] { command_ = command; });
        app.add_flag("--json", call_.json, "Print one JSON object");
        return app;
    }

    void addTask(CLI::App& app) {
        app.add_option("TASK", call_.task, "A task's folder or file, or a bundled task's name")
            ->required();
        app.add_option("--describe", call_.taskOptions.description,
                       "What the task computes, in words, for the agents");
        addTaskOptions(app);
    }

    void addTaskOptions(CLI::App& app) { addTaskFlags(app, call_.taskOptions); }

    void addStudy(CLI::App& app) {
        app.add_option("STUDY", call_.study, "A .warp file, or a recorded study's name")
            ->required()
            ->transform([](const std::string& name) { return findStudy(name).string(); });
    }

    void addDevice(CLI::App& app) {
        addDeviceFlag(app, call_.worker);
        app.add_option("--python", call_.worker.python,
                       "The interpreter for PyTorch and Triton tasks");
    }

    void addEvaluating(CLI::App& app) {
        addDevice(app);
        app.add_option("--timeout", call_.timeoutSeconds, "Seconds for each run of a candidate")
            ->capture_default_str();
        addUnconfinedFlag(app, call_.worker);
    }

    void addLines(CLI::App& app) {
        app.add_flag("--lines", call_.worker.lines,
                     "On a GPU, also sample which source lines the warps stall on");
    }

    void addSearching(CLI::App& app, const char* roundsHelp) {
        addRunFlags(app, call_.run, roundsHelp);
        app.add_flag("--review", call_.run.review,
                     "Accept, edit or veto each step in the terminal");
        addEvaluating(app);
        addLines(app);
    }

    void addInit() {
        CLI::App& app = add("init", initCommand, "Make a task from your own CUDA or PyTorch file");
        app.add_option("FILE", call_.input, "A .cu or .py file, which is only read")->required();
        app.add_option("-o,--output", call_.output, "A new folder; by default named after FILE");
        app.add_option("--entry", call_.init.entry, "The function, kernel or class to tune");
        app.add_option("--arg", call_.init.corrections,
                       "Correct a type, role, shape or value: 'x.shape=rows, cols'")
            ->allow_extra_args(false);
        app.add_option("--size", call_.taskOptions.sizes,
                       "Correct a size: NAME=TIMED[,EMULATED[,CHECKED,CHECKED]]")
            ->allow_extra_args(false);
        app.add_option("--describe", call_.taskOptions.description,
                       "What the task computes, in words, for the agents");
        app.add_flag("--try", call_.init.evaluate, "Also compile, check and time the reference");
        app.add_flag("--dry-run", call_.init.dryRun, "Write nothing");
        addEvaluating(app);
    }

    void addEval() {
        CLI::App& eval = add("eval", evalCommand, "Check, time and profile one candidate");
        addTask(eval);
        eval.add_option("CANDIDATE", call_.input, "A .cu or .py file; without it, the reference");
        addEvaluating(eval);
        eval.add_option("--seeds", call_.seeds, "How many draws of the inputs to check")
            ->capture_default_str();
        eval.add_option("--seed", call_.seed, "The first draw's seed; secret by default");
        eval.add_flag("--confirm", call_.confirm,
                      "Measure again in a fresh process, and run compute-sanitizer");
        addLines(eval);
        eval.add_flag("--no-counters", call_.withoutCounters, "Stop after timing");
        eval.add_flag("--no-baselines", call_.withoutBaselines, "Do not time torch.compile");
        eval.add_flag("--allow-unfit", call_.allowUnfit,
                      "Go on even if a trivial answer would pass the task");
    }

    void addVet() {
        CLI::App& vet = add("vet", vetCommand, "Say whether tasks can tell right from wrong");
        vet.add_option("TASK", call_.tasks, "Tasks' folders or files, or bundled tasks' names")
            ->required();
        addTaskOptions(vet);
        addEvaluating(vet);
        vet.add_option("--jobs", call_.jobs, "How many tasks to vet at once")
            ->check(CLI::Range(1, 64))
            ->capture_default_str();
    }

    void addRunning() {
        CLI::App& run = add("run", runCommand, "Start a study: the agents improve a kernel");
        addTask(run);
        run.add_option("--from", call_.input, "Start from this .cu file, not from the reference");
        run.add_option("--study", call_.study, "The file to make; by default TASK.warp");
        addSearching(run, "How many rounds; by default 10");

        CLI::App& resume = add("resume", resumeCommand, "Go on with a study");
        addStudy(resume);
        addSearching(resume, "How many more rounds; by default those left, or 10");
        resume.add_option("--branch", call_.branch, "Go on from this candidate, not from the best");
        resume.add_option("--hint", call_.hints, "Words for every prompt from now on")
            ->allow_extra_args(false);
        resume.add_flag("--withdraw-hints", call_.withdrawHints, "Take back the earlier hints");

        CLI::App& reply = add("reply", replyCommand, "Give the manual model's reply, and go on");
        addStudy(reply);
        reply.add_option("FILE", call_.input, "The reply; - for standard input")->required();
        addSearching(reply, "How many more rounds; by default those left");

        CLI::App& remeasure =
            add("remeasure", remeasureCommand,
                "Evaluate all of a study's candidates again, by default on a GPU");
        addStudy(remeasure);
        addEvaluating(remeasure);
        addLines(remeasure);
        // Falling back to the emulator would defeat the purpose.
        remeasure.preparse_callback([this](std::size_t) { call_.worker.device = "gpu"; });
    }

    void addReading() {
        CLI::App& show = add("show", showCommand, "Print a study; this runs nothing");
        addStudy(show);
        show.add_option("--candidate", call_.candidate, "Print this candidate's evaluation");
        show.add_option("--step", call_.step,
                        "Print this step, and what its prompt held and lacked")
            ->excludes("--candidate");

        CLI::App& report = add("report", reportCommand, "Write a study as one HTML page");
        addStudy(report);
        report.add_option("-o,--output", call_.output, "A .html file; - for standard output")
            ->required();
        report.add_flag("--full", call_.full, "Show every step in full, however long the study");
        report.add_flag("--force", call_.force, "Replace a file that is not a web page");
        for (CLI::App* reader : {&show, &report}) {
            reader->add_option("--numbers-from", call_.numbersFrom,
                               "One of the study's devices, by name; by default the latest");
        }

        CLI::App& write = add("export", exportCommand, "Write the best candidate, ready to ship");
        addStudy(write);
        write.add_option("-o,--output", call_.output, "A file or a folder; - for standard output")
            ->required();
        write.add_option("--candidate", call_.candidate, "Write this candidate instead");
        write.add_flag("--force", call_.force, "Replace the file if it exists");

        add("tasks", tasksCommand, "List the bundled tasks");
        addDevice(add("doctor", doctorCommand, "Say what this machine has, and what it lacks"));
    }

    void addSetup() {
        add("setup", setupCommand, "Install the CUDA compiler or PyTorch, for you alone")
            .add_option("PART", call_.input, "cuda (about 1 GB) or python (about 5 GB)")
            ->required()
            ->check(CLI::IsMember({"cuda", "python"}));
    }

    void addMemory() {
        CLI::App& app = add("memory", memoryCommand, "See and edit what prompts can draw on");
        MemoryFlags& flags = call_.memory;
        app.add_option("ACTION", flags.action, memoryActions())->capture_default_str();
        app.add_option("OPERAND", flags.operands, "The words, the key or the folder");
        app.add_option("--kind", flags.kind, "List only: lesson, document, example or hardware");
        app.add_option("--limit", flags.limit, "The most entries to list")->capture_default_str();
        app.add_option("--memory-file", call_.run.memoryFile, "Another memory than your own");
    }

    void addLesson() {
        CLI::App& app = add("lesson", lessonCommand, "List, copy, mark and verify lessons");
        LessonFlags& flags = call_.lesson;
        app.add_option("ACTION", flags.action, lessonActions())->capture_default_str();
        app.add_option("OPERAND", flags.operands, "A LESSON is a folder, or a bundled one's name");
        app.add_option("--locale", flags.language, "The lesson's language, such as de or zh_CN");
        app.add_option("--hints", flags.hints, "show: also this many hints")
            ->check(CLI::NonNegativeNumber);
        app.add_flag("--answer", flags.answer, "show: also the answer");
        app.add_flag("--for-students", flags.forStudents, "copy: without the answer and trials");
        addEvaluating(app);
    }

    void addBench() {
        CLI::App& app = add("bench", benchCommand, "Compare strategies and models on many tasks");
        BenchFlags& flags = call_.bench;
        app.add_option("SUITE", call_.paths, "Folders of tasks, single tasks, or \"bundled\"")
            ->required();
        app.add_option("-o,--output", call_.output,
                       "The folder for its studies and reports; by default SUITE.bench");
        app.add_flag("--csv", flags.csv, "Print the table as CSV")->excludes("--json");
        addRunFlags(app, call_.run, "How many rounds for each task; by default 10");
        addEvaluating(app);
        addTaskOptions(app);
        const auto list = [&](const std::string& name, auto& values, const std::string& help) {
            if (CLI::Option* single = app.get_option_no_throw(name)) {
                app.remove_option(single);
            }
            app.add_option(name, values, help)
                ->delimiter(',')
                ->allow_extra_args(false)
                ->group("Lists, as A,B or by repeating the flag");
        };
        list("--strategy", flags.variations.strategies,
             "all, or some of: " + join(strategyNames(), ", "));
        list("--model", flags.variations.models, "As for `run`; by default builtin");
        list("--base-url", flags.variations.baseUrls, "One for all services, or one for each");
        list("--input-price", flags.variations.inputPrices, "Likewise, for a million tokens");
        list("--output-price", flags.variations.outputPrices, "Likewise");
        list("--ablate", flags.variations.ablations,
             "Also run without: knowledge, example, optimiser, counters, memory, or all in turn");
        list("--only", flags.only, "Patterns for the tasks' names, such as 'level1/*'");
        list("--fast-p", flags.thresholds, "The speedups p of fast_p; by default 1,1.5,2");
        app.add_option("-j,--jobs", flags.jobs,
                       "How many studies run at once; at least one a worker")
            ->capture_default_str();
        app.add_flag("--reuse", flags.reuse, "Evaluate a source once for all the runs of its task");
        app.add_flag("--no-confirm", flags.withoutConfirming, "Do not measure a new best again");
        app.add_flag("--report", flags.report, "Run nothing, and report what the folder holds");
    }

    void addTraining() {
        using reward::DatasetFormat;
        CLI::App& dataset =
            add("dataset", datasetCommand, "Write studies as training data, in JSON Lines");
        dataset.add_option("STUDY", call_.paths, ".warp files, or folders that hold them")
            ->required();
        const std::map<std::string, DatasetFormat> formats{
            {"sft", DatasetFormat::Supervised}, {"supervised", DatasetFormat::Supervised},
            {"dpo", DatasetFormat::Preference}, {"preference", DatasetFormat::Preference},
            {"grpo", DatasetFormat::Grouped},   {"grouped", DatasetFormat::Grouped}};
        dataset
            .add_option_function<std::string>(
                "--format",
                [this, formats](const std::string& name) {
                    call_.dataset.format = formats.at(name);
                },
                "By default supervised")
            ->check(CLI::IsMember(formats));
        dataset.add_option("-o,--output", call_.output, "A file; by default standard output");
        dataset.add_flag("--force", call_.force, "Replace the file if it exists");
        dataset.add_option("--min-reward", call_.dataset.leastReward,
                           "supervised: the least reward of an example");
        dataset
            .add_option("--margin", call_.dataset.margin,
                        "preference: by how much rewards must differ")
            ->capture_default_str();

        CLI::App& reward =
            add("reward", rewardCommand, "Score completions, or a study's candidates");
        reward.add_option("TARGET", call_.task,
                          "A task or a study; lines of JSON may name their own");
        reward.add_option(
            "FILE", call_.paths,
            "Replies or sources; or lines of JSON, in a .jsonl file or - for standard input");
        addEvaluating(reward);
        addTaskOptions(reward);
        reward.add_option("--grader-model", call_.run.grader.model,
                          "A model to grade what was not measured");
        reward.add_option("--grader-base-url", call_.run.grader.baseUrl,
                          "Where the grader's service is");
    }

    Invocation& call_;
    Command command_ = nullptr;
    CLI::App app_{"Warpsmith: agents tune GPU kernels from hardware counters, and you decide.",
                  "warpsmith"};
};

void validate(const Invocation& call) {
    constexpr double longestTimeout = 86'400;
    constexpr int mostSeeds = 100'000;
    workerNames(call.worker);
    if (!(call.timeoutSeconds > 0 && call.timeoutSeconds <= longestTimeout)) {
        fail("--timeout takes seconds above 0 and up to {}", longestTimeout);
    }
    if (call.seeds < 1 || call.seeds > mostSeeds) {
        fail("--seeds takes a number from 1 to {}", mostSeeds);
    }
    if (call.run.rounds && (*call.run.rounds < 0 || *call.run.rounds > maxRounds)) {
        fail("--rounds takes a number from 0 to {}", maxRounds);
    }
}

Exit failure(const std::string& message, bool json, Exit status) {
    printError(message);
    if (json) {
        std::puts(dumpJson({{"error", oneLine(message)}}).c_str());
    }
    return status;
}

Exit execute(int argc, char** argv) {
    const bool json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    try {
        Invocation call;
        const Command command = Parser(call).parse(argc, argv);
        if (command == nullptr) {
            return Exit::Success;
        }
        validate(call);
        const InterruptWatcher interrupt;
        call.interrupt = interrupt.token();
        return command(call);
    } catch (const Cancelled&) {
        return failure("interrupted", json, Exit::Interrupted);
    } catch (const std::exception& error) {
        return failure(error.what(), json, Exit::Failure);
    }
}

} // namespace
} // namespace warpsmith::cli

int main(int argc, char** argv) {
    return static_cast<int>(warpsmith::cli::execute(argc, argv));
}
