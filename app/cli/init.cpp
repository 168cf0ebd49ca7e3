#include "cli/commands.h"
#include "cli/evaluation_text.h"
#include "cli/terminal.h"
#include "cli/workers.h"
#include "intake/task_writer.h"
#include "metrics/metrics_json.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

namespace warpsmith::cli {
namespace {

using namespace intake;

/// "x.shape=rows, cols"
void applyCorrection(Proposal& proposal, const std::string& flag) {
    const std::map<std::string, Field ProposedArgument::*> fields{
        {"type", &ProposedArgument::type},
        {"role", &ProposedArgument::role},
        {"shape", &ProposedArgument::shape},
        {"value", &ProposedArgument::values},
        {"values", &ProposedArgument::values}};
    const std::size_t dot = flag.find('.');
    const std::size_t equals = flag.find('=');
    const auto field = dot < equals && equals != std::string::npos
                           ? fields.find(flag.substr(dot + 1, equals - dot - 1))
                           : fields.end();
    if (field == fields.end()) {
        fail("--arg takes NAME.FIELD=TEXT, with type, role, shape or value as the field, as in "
             "--arg 'x.shape=rows, cols'");
    }
    const auto found =
        std::ranges::find(proposal.arguments, flag.substr(0, dot), &ProposedArgument::name);
    if (found == proposal.arguments.end()) {
        std::vector<std::string> names;
        std::ranges::transform(proposal.arguments, std::back_inserter(names),
                               &ProposedArgument::name);
        fail("there is no argument \"{}\"; there are: {}", oneLine(flag.substr(0, dot)),
             join(names, ", "));
    }
    correct(proposal, found - proposal.arguments.begin(), field->second, flag.substr(equals + 1));
}

/// "n=4096" or "n=4096,64,7,33"
void applySize(Proposal& proposal, const std::string& name, const std::string& text) {
    std::vector<std::string> names;
    std::ranges::transform(proposal.sizes, std::back_inserter(names), &ProposedSize::name);
    checkSizeName(name, names);
    const std::vector<std::string> values = extentsOf(text);
    if (values.empty() || std::ssize(values) > proposal.sizeUses()) {
        fail("--size {} takes from 1 to {} numbers: timed, then emulated, then checked", name,
             proposal.sizeUses());
    }
    ProposedSize& size = *std::ranges::find(proposal.sizes, name, &ProposedSize::name);
    std::ranges::transform(values, size.values.begin(),
                           [](const std::string& value) { return evaluateExpression(value, {}); });
    size.basis = Basis::Corrected;
}

std::string marked(const Field& field) {
    return field.text + (!field.isGuess() || field.text.empty() ? ""
                         : field.basis == Basis::Unsure         ? " ??"
                                                                : " ?");
}

std::string proposalText(const Proposal& proposal) {
    std::string text = proposal.kind == Proposal::Kind::Ready ? "The file is a task as it is.\n"
                                                              : "Entry: " + proposal.entry + "\n";
    if (proposal.entries.size() > 1) {
        text += "--entry chooses among: " + join(proposal.entries, ", ") + "\n";
    }
    std::vector<std::vector<std::string>> rows{{"argument", "type", "role", "shape", "values"}};
    for (const ProposedArgument& each : proposal.arguments) {
        rows.push_back({each.name, marked(each.type), marked(each.role), marked(each.shape),
                        marked(each.values)});
    }
    text += proposal.arguments.empty() ? "" : "\n" + table(rows, "lllll");
    rows = {{"size", "timed", "emulated", "checked", "checked"}};
    rows[0].resize(proposal.sizeUses() + 1);
    for (const ProposedSize& size : proposal.sizes) {
        rows.push_back({marked({size.name, size.basis})});
        for (int use = 0; use < proposal.sizeUses(); ++use) {
            rows.back().push_back(std::to_string(size.values.at(use)));
        }
    }
    text += proposal.sizes.empty() ? "" : "\n" + table(rows, "lrrrr");
    if (proposal.kind == Proposal::Kind::Cuda && !proposal.call.text.empty()) {
        text +=
            fmt::format("\n{}\n{}\n", marked({"solve", proposal.call.basis}), proposal.call.text);
    }
    text += proposal.kind == Proposal::Kind::Ready
                ? ""
                : "\n? is a guess, and ?? one that wants checking.\n";
    for (const intake::Note& note : proposal.notes) {
        text += note.text() + "\n";
    }
    return text;
}

Json fieldJson(const Field& field) {
    constexpr std::array bases{"declared", "corrected", "traced", "example",
                               "named",    "default",   "unsure"};
    return {{"text", field.text},
            {"guess", field.isGuess()},
            {"basis", bases.at(static_cast<std::size_t>(field.basis))}};
}

Json proposalJson(const Proposal& proposal) {
    Json json{{"entry", proposal.entry},          {"entries", proposal.entries},
              {"call", fieldJson(proposal.call)}, {"arguments", Json::array()},
              {"sizes", Json::object()},          {"notes", Json::array()}};
    for (const ProposedArgument& each : proposal.arguments) {
        json["arguments"].push_back({{"name", each.name},
                                     {"type", fieldJson(each.type)},
                                     {"role", fieldJson(each.role)},
                                     {"shape", fieldJson(each.shape)},
                                     {"values", fieldJson(each.values)}});
    }
    for (const ProposedSize& size : proposal.sizes) {
        json["sizes"][size.name] =
            std::vector(size.values.begin(), size.values.begin() + proposal.sizeUses());
    }
    for (const intake::Note& note : proposal.notes) {
        json["notes"].push_back(note.text());
    }
    return json;
}

} // namespace

Exit initCommand(const Invocation& call) {
    Proposal proposal = propose(call.input, call.init.entry);
    for (const std::string& flag : call.init.corrections) {
        applyCorrection(proposal, flag);
    }
    for (const auto& [name, values] : call.taskOptions.sizeValues()) {
        applySize(proposal, name, values);
    }
    if (!call.taskOptions.description.empty()) {
        proposal.description = call.taskOptions.description;
    }
    Json json = proposalJson(proposal);
    if (!call.json) {
        print(proposalText(proposal));
    }
    const Task task = taskOf(proposal);
    const std::string folder =
        call.output.empty() ? freshTaskFolder({}, call.input).string() : call.output;
    if (!call.init.dryRun) {
        writeTask(proposal, folder);
        json["task"] = folder;
        if (!call.json) {
            print(fmt::format(
                "\nWrote {0}. Correct it there, then try it with `warpsmith eval {1}`, and "
                "tune it with `warpsmith run {1}`.\n",
                folder, shellQuoted(folder)));
        }
    }
    bool correct = true;
    if (call.init.evaluate) {
        printNote("... trying the reference\n");
        const Evaluation evaluation = Evaluator(task, singleWorker(call.worker))
                                          .evaluate({.source = task.reference(),
                                                     .lastStage = Stage::Time,
                                                     .timeoutSeconds = call.timeoutSeconds,
                                                     .mayRunUnconfined = true},
                                                    {}, call.interrupt);
        correct = evaluation.correct();
        json["evaluation"] = evaluation;
        if (!call.json) {
            print("\n" + evaluationText(evaluation, true));
        }
    }
    if (call.json) {
        printJson(json);
    }
    return correct ? Exit::Success : Exit::NotCorrect;
}

} // namespace warpsmith::cli
