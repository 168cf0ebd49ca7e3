#include "cli/run_flags.h"

#include "evaluate/pool.h"
#include "search/search.h"
#include "support/text.h"

#include <CLI/CLI.hpp>

namespace warpsmith::cli {
namespace {

void addAgent(CLI::App& app, AgentFlags& agent, const std::string& prefix,
              const std::array<const char*, 4>& help) {
    app.add_option(prefix + "model", agent.model, help[0])->group("Models");
    app.add_option(prefix + "base-url", agent.baseUrl, help[1])->group("Models");
    app.add_option(prefix + "input-price", agent.inputPrice, help[2])->group("Models");
    app.add_option(prefix + "output-price", agent.outputPrice, help[3])->group("Models");
}

/// --no-NAME, and --NAME to switch it on again in a study that has it off.
void addSwitch(CLI::App& app, const std::string& name, std::optional<bool>& on, const char* help) {
    app.add_flag_callback("--no-" + name, [&on] { on = false; }, help)->group("Ablations");
    app.add_flag_callback("--" + name, [&on] { on = true; })->group("");
}

void addStrategies(CLI::App& app, RunFlags& flags) {
    const auto add = [&](const char* name, auto& value, const char* help) {
        app.add_option(name, value, help)->group("Strategies");
    };
    add("--repairs", flags.repairs, "Repairs of a failure before another approach; by default 3");
    add("--ancestors", flags.ancestors, "reflect: how many the Optimizer sees; by default 5");
    add("--replans", flags.replans, "plan: how often it may plan again; by default 2");
    add("--target", flags.target, "plan: the speedup at which it may stop");
    add("--population", flags.population, "evolve: how many it keeps; by default 6");
    add("--search-seed", flags.seed, "evolve: the seed of its choice of parents");
    add("--polish", flags.polish, "auto: the tuner's tries on each kernel; by default 3");
}

void addPrompts(CLI::App& app, RunFlags& flags) {
    app.add_option("--prompt-tokens", flags.promptTokens,
                   "The budget of a prompt; by default 12000")
        ->group("Memory");
    app.add_option("--memory-share", flags.memoryShare,
                   "The most of it for retrieved text; by default 0.4")
        ->group("Memory");
    app.add_option("--memory-file", flags.memoryFile, "Another memory than your own")
        ->group("Memory");
    app.add_option("--counters", flags.counters, "curated (the default), full or none")
        ->group("Ablations");
    addSwitch(app, "knowledge", flags.knowledge, "Retrieve no documents or hardware notes");
    addSwitch(app, "example", flags.example, "Retrieve no example");
    addSwitch(app, "optimiser", flags.optimiser, "Show no ranked ancestors or second parent");
    addSwitch(app, "memory", flags.memory, "Recall and learn no lessons");
}

} // namespace

void addRunFlags(CLI::App& app, RunFlags& flags, const char* roundsHelp) {
    app.add_option("--rounds", flags.rounds, roundsHelp);
    app.add_option("--strategy", flags.strategy, "One of: " + join(strategyNames(), ", "));
    app.add_option("--samples", flags.samples, "Independent runs in parallel; by default 1");
    app.add_option("--language", flags.language, "What the agents write: cuda or triton");
    app.add_flag_callback(
        "--allow-unfit", [&flags] { flags.allowUnfit = true; },
        "Go on with a task that a trivial answer would pass");
    addAgent(app, flags.coder, "--",
             {"builtin (the default), manual, openai:NAME, anthropic:NAME or ollama:NAME",
              "Where the model's service is", "What a million input tokens cost",
              "What a million output tokens cost"});
    addAgent(app, flags.judge, "--judge-",
             {"Another model for the Judge, Reflector, Planner and Verifier",
              "Where the Judge's service is", "The Judge's own input price",
              "The Judge's own output price"});
    addAgent(app, flags.grader, "--grader-",
             {"A model to grade the parts of the rubric that were not measured",
              "Where the grader's service is", "The grader's own input price",
              "The grader's own output price"});
    const char* budgets = "Budgets, for the whole study";
    app.add_option("--max-tokens", flags.maxTokens, "Input and output together")->group(budgets);
    app.add_option("--max-cost", flags.maxCost, "In the currency of the prices")->group(budgets);
    app.add_option("--max-seconds", flags.maxSeconds, "Of work; waiting for you is not counted")
        ->group(budgets);
    addStrategies(app, flags);
    addPrompts(app, flags);
}

void addDeviceFlag(CLI::App& app, WorkerOptions& worker) {
    // One value a flag, taken whole: a name may hold commas and spaces.
    app.add_option_function<std::vector<std::string>>(
           "--device",
           [&worker](const std::vector<std::string>& names) { setDeviceNames(worker, names); },
           std::string(deviceChoices) + ". Repeat it for more workers")
        ->allow_extra_args(false);
}

void addUnconfinedFlag(CLI::App& app, WorkerOptions& worker) {
    app.add_flag("--unconfined", worker.unconfined,
                 "Where there is no sandbox, run code that you did not write all the same");
}

void addTaskFlags(CLI::App& app, TaskOptions& options) {
    // One value a flag, taken whole: CLI11 would split "[1, 2]" and swallow the candidate.
    app.add_option_function<std::string>(
           "--size", [&options](const std::string& size) { options.sizes.push_back(size); },
           "Set one of the task's sizes; repeat it for more")
        ->type_name("NAME=VALUE")
        ->trigger_on_parse();
    app.add_flag("--allow-library", options.allowLibrary,
                 "Accept a candidate that only calls libraries");
}

} // namespace warpsmith::cli
