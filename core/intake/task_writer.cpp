#include "intake/task_writer.h"

#include "intake/python/reader.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "support/text.h"
#include "support/writable.h"
#include "task/loader.h"

#include <algorithm>
#include <charconv>

namespace warpsmith::intake {
namespace {

namespace fs = std::filesystem;

/// TOML reads JSON's strings and numbers.
std::string tomlString(std::string_view text) {
    return dumpJson(oneLine(text));
}

std::string numberOrExpression(std::string_view text) {
    text = trim(text);
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? fmt::format("{}", value) : tomlString(text);
}

std::string guessesOf(const ProposedArgument& argument) {
    std::vector<std::string> guesses;
    for (const auto& [name, field] : {std::pair{"type", &argument.type},
                                      {"role", &argument.role},
                                      {"shape", &argument.shape},
                                      {argument.buffer ? "values" : "value", &argument.values}}) {
        if (field->isGuess() && !field->text.empty()) {
            guesses.push_back(name + std::string(field->basis == Basis::Unsure ? " (unsure)" : ""));
        }
    }
    return guesses.empty() ? "" : "  # guessed: " + join(guesses, ", ");
}

std::string argumentLine(const ProposedArgument& argument) {
    std::string line = fmt::format("name = {}, type = {}", tomlString(argument.name),
                                   tomlString(argument.type.text));
    const std::string& values = argument.values.text;
    if (argument.buffer) {
        std::vector<std::string> extents = extentsOf(argument.shape.text);
        if (extents.empty()) {
            fail("{} has no shape; give one, such as \"rows, cols\"", argument.name);
        }
        std::ranges::transform(extents, extents.begin(), numberOrExpression);
        line += fmt::format(", role = {}, shape = [{}]", tomlString(argument.role.text),
                            join(extents, ", "));
        const std::size_t dots = values.find("..");
        if (argument.role.text.starts_with("in") && !values.empty()) {
            line +=
                dots == std::string::npos
                    ? ", fill = " + numberOrExpression(values)
                    : fmt::format(", range = [{}, {}]", numberOrExpression(values.substr(0, dots)),
                                  numberOrExpression(values.substr(dots + 2)));
        }
    } else if (argument.type.text != "stream" && values != argument.name) {
        line += ", value = " + numberOrExpression(values);
    }
    return fmt::format("  {{ {} }},{}\n", line, guessesOf(argument));
}

std::string sizeTable(const std::vector<ProposedSize>& sizes, int use) {
    std::vector<std::string> parts;
    for (const ProposedSize& size : sizes) {
        parts.push_back(fmt::format("{} = {}", size.name, size.values.at(use)));
    }
    return parts.empty() ? "{}" : "{ " + join(parts, ", ") + " }";
}

std::string sizesSection(const Proposal& proposal) {
    std::vector<ProposedSize> sizes = proposal.sizes;
    if (proposal.kind == Proposal::Kind::Ready) { // The others are in the file.
        std::erase_if(sizes, [](const auto& size) { return size.basis != Basis::Corrected; });
    }
    if (sizes.empty()) {
        return proposal.kind == Proposal::Kind::Cuda ? "\n[sizes]\ntimed = {}\n" : "";
    }
    const bool guessed =
        std::ranges::any_of(sizes, [](const auto& size) { return size.basis > Basis::Corrected; });
    std::string text = guessed ? "\n[sizes]  # guessed\n" : "\n[sizes]\n";
    if (proposal.kind != Proposal::Kind::PyTorch) {
        text += "timed    = " + sizeTable(sizes, ProposedSize::Timed) + "\n";
    }
    if (proposal.kind != Proposal::Kind::Ready) {
        text += "emulated = " + sizeTable(sizes, ProposedSize::Emulated) + "\n";
    }
    if (proposal.kind == Proposal::Kind::Cuda) {
        text += fmt::format("checked  = [{}, {}]\n", sizeTable(sizes, ProposedSize::FirstChecked),
                            sizeTable(sizes, ProposedSize::SecondChecked));
    }
    return text;
}

/// Empty unless some buffer holds offsets.
std::string generatorOf(const Proposal& proposal) {
    std::vector<std::string> parameters;
    std::string body;
    for (const ProposedArgument& argument : proposal.arguments) {
        const std::optional<ElementType> type = findElementType(argument.type.text);
        const bool whole = type && !isFloating(*type);
        const std::string element = whole ? std::string(cudaTypeName(*type)) : "void";
        parameters.push_back((argument.buffer || !type ? element + "*"
                              : whole                  ? element
                                                       : "double") +
                             " " + argument.name);
        if (const std::size_t dots = argument.values.text.find("..");
            argument.offsets && whole && dots != std::string::npos) {
            body += fmt::format(
                "    for (long long at_ = 0, last_ = {} - 1; at_ <= last_; ++at_) {{\n"
                "        {}[at_] = last_ > 0 ? at_ * ({}) / last_ : 0;\n    }}\n",
                argument.shape.text, argument.name, argument.values.text.substr(dots + 2));
        }
    }
    return body.empty()
               ? ""
               : fmt::format("extern \"C\" void generate({}, unsigned long long) {{\n{}}}\n",
                             join(parameters, ", "), body);
}

std::string taskToml(const Proposal& proposal) {
    std::string text = fmt::format("# Made by Warpsmith from {}.\n",
                                   oneLine(validUtf8(proposal.file.filename().string())));
    for (const Note& note : proposal.notes) {
        text += "# " + oneLine(note.text()) + "\n";
    }
    if (!proposal.description.empty()) {
        text += "description = " + tomlString(proposal.description) + "\n";
    }
    text += "reference = " + tomlString(proposal.reference) + "\n";
    if (proposal.kind == Proposal::Kind::Cuda) {
        text += generatorOf(proposal).empty() ? "" : "generator = \"generate.cpp\"\n";
        text += "args = [\n";
        for (const ProposedArgument& argument : proposal.arguments) {
            text += argumentLine(argument);
        }
        text += "]\n";
    }
    text += sizesSection(proposal);
    if (!proposal.libraries.empty()) {
        text += "\n[build]\nlibraries = " + dumpJson(proposal.libraries) + "\n";
    }
    return text;
}

std::string declarationOf(const ProposedArgument& argument) {
    if (!argument.declaration.empty()) {
        return argument.declaration + " " + argument.name;
    }
    return fmt::format("{}{}{} {}", argument.role.text == "in" ? "const " : "",
                       cudaTypeName(findElementType(argument.type.text).value()),
                       argument.buffer ? "*" : "", argument.name);
}

std::string addedSolve(const Proposal& proposal) {
    constexpr std::size_t lineWidth = 100;
    std::string text = fmt::format("// Added by Warpsmith{}.\nextern \"C\" void solve(",
                                   proposal.call.isGuess() ? ", which guessed at this call" : "");
    const std::size_t indent = text.size() - text.rfind('\n') - 1;
    for (const ProposedArgument& argument : proposal.arguments) {
        const std::string declaration = declarationOf(argument);
        if (!text.ends_with('(')) {
            const bool fits = text.size() - text.rfind('\n') + declaration.size() + 4 <= lineWidth;
            text += fits ? ", " : ",\n" + std::string(indent, ' ');
        }
        text += declaration;
    }
    text += ") {\n";
    for (const std::string_view line : splitLines(proposal.call.text)) {
        text += fmt::format("    {}\n", line);
    }
    return text + "}\n";
}

TaskFiles filesOf(const Proposal& proposal) {
    TaskFiles files = proposal.files;
    std::string& source = files.at(proposal.reference);
    if (proposal.kind == Proposal::Kind::PyTorch) {
        source = fmt::format("{}\n\n\n{}", trim(source), addedPython(proposal));
    } else if (!proposal.call.text.empty()) {
        source = fmt::format("{}\n\n{}", trim(source), addedSolve(proposal));
    }
    if (std::string generator = generatorOf(proposal); !generator.empty()) {
        files["generate.cpp"] = std::move(generator);
    }
    files["task.toml"] = taskToml(proposal);
    return files;
}

} // namespace

Task taskOf(const Proposal& proposal) {
    try {
        return taskFromFiles(validUtf8(proposal.file.stem().string()), filesOf(proposal));
    } catch (const Error& error) { // The line of a file that nobody has seen would only puzzle.
        const std::string_view message = error.what();
        const std::size_t cause = message.find(": ");
        const bool placed = message.starts_with("task.toml") && cause != std::string_view::npos;
        throw Error(std::string(placed ? message.substr(cause + 2) : message));
    }
}

fs::path freshTaskFolder(const fs::path& parent, const fs::path& file) {
    const std::string stem = file.stem().string();
    fs::path folder = parent / stem;
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(folder, ignored)); ++number) {
        folder = parent / fmt::format("{}-{}", stem, number);
    }
    return folder.lexically_normal();
}

void writeTask(const Proposal& proposal, const fs::path& folder) {
    const Task task = taskOf(proposal);
    if (folder.empty()) {
        fail("name a folder for the task");
    }
    const fs::path target = (fs::absolute(folder) / "").lexically_normal().parent_path();
    std::error_code error;
    if (fs::exists(target, error) &&
        !(fs::is_directory(target, error) && fs::is_empty(target, error))) {
        fail("{} already exists, and nothing is replaced; name a new folder", folder.string());
    }
    error = makeWritableFolder(target.parent_path());
    if (!error) {
        const TemporaryFolder staging(target.parent_path());
        for (const auto& [key, bytes] : task.files) {
            writeFile(staging.path() / "task" / key, bytes);
        }
        fs::rename(staging.path() / "task", target, error); // It fails unless `target` is empty.
    }
    if (error) {
        fail("cannot make {}: {}; name another folder", folder.string(), error.message());
    }
}

} // namespace warpsmith::intake
