#include "builtin/rewrites/unwrap.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/types.h"
#include "builtin/rewrites/relaunch.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int mostLaunchers = 16;

Nodes callsOf(const Program& program, const Function& function) {
    return program.names().tree().root()->find(
        [&](const Node& node) { return calleeOf(&node) == function.name; });
}

const Node* wholeOf(const Function& function) {
    return templateParametersOf(function).empty() ? function.definition
                                                  : function.definition->parent;
}

/// The first call of `function`, if it is a launcher and that call can give way to its body.
const Node* firstCallOf(const Program& program, const Function& function) {
    const Names& names = program.names();
    const Node* type = function.definition->field("type");
    const Node* space = wholeOf(function)->enclosing("namespace_definition");
    if (type == nullptr || type->text != "void" ||
        function.body->find("kernel_call_syntax").size() != 1 ||
        !jumpsOutOf(function.body).empty() || !names.tree().root()->holds(function.definition) ||
        (space != nullptr && space->field("name") != nullptr) ||
        function.definition->enclosing("field_declaration_list") != nullptr) {
        return nullptr;
    }
    const Nodes calls = callsOf(program, function);
    if (calls.empty() ||
        typesOf(names, function, calls.front()).size() != function.templateParameters.size() ||
        std::ranges::count(tokenise(program.source()), function.name, &Token::text) !=
            std::ssize(calls) + 1) {
        return nullptr;
    }
    const Node* call = calls.front();
    const Nodes arguments = argumentsOf(call);
    const auto isPlain = [](const Variable* each) {
        return each != nullptr && each->writes.empty() && !each->reference;
    };
    const auto isFormula = [&](const Node* given) { return effectsOf(names, given).isFormula(); };
    // A file-level name must mean the same in the caller.
    const auto isSeen = [&](const Variable* used) {
        return used->function != nullptr || names.variableAt(used->name, call) == used;
    };
    return call->parent->is("expression_statement") &&
                   call->parent->parent->is("compound_statement") && !function.body->holds(call) &&
                   arguments.size() == function.parameters.size() &&
                   std::ranges::all_of(function.parameters, isPlain) &&
                   std::ranges::all_of(arguments, isFormula) &&
                   std::ranges::all_of(names.usedIn(function.body), isSeen)
               ? call
               : nullptr;
}

std::string writtenOut(const Program& program, const Function& launcher, const Node* call) {
    const Names& names = program.names();
    FreshNames fresh(call->enclosing("function_definition"), names.fileNames());
    Writer out(call->parent->parent);
    Edits inner;
    const auto rename = [&](const Variable& variable, const std::string& name) {
        inner.replace(variable.identifier, name);
        for (const Node* use : variable.uses) {
            inner.replace(use, name);
        }
    };
    const auto types = typesOf(names, launcher, call);
    for (const Node* word :
         launcher.definition->find([](const Node& node) { return node.children.empty(); })) {
        if (types.contains(word->text)) {
            inner.replace(word, types.at(word->text));
        }
    }
    const bool last = callsOf(program, launcher).size() == 1;
    const std::size_t begin = withLeadingComments(wholeOf(launcher))->begin;
    if (const std::string_view comments = trim(
            std::string_view(program.source()).substr(begin, wholeOf(launcher)->begin - begin));
        last && !comments.empty()) {
        out.line(comments);
    }
    const Nodes arguments = argumentsOf(call);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Variable& parameter = *launcher.parameters[at];
        const Variable* given = names.variable(arguments[at]);
        if (given != nullptr &&
            given->type ==
                (types.contains(parameter.type) ? types.at(parameter.type) : parameter.type) &&
            given->pointers == parameter.pointers) {
            rename(parameter, given->name);
        } else if (!parameter.uses.empty()) {
            rename(parameter, fresh.take(parameter.name));
            const std::string declared = inner.render(parameter.declaration);
            out.line(fmt::format("{} = {};",
                                 trim(std::string_view(declared).substr(0, declared.find('='))),
                                 arguments[at]->text));
        }
    }
    for (const Variable* local : names.declaredIn(launcher.body)) {
        rename(*local, fresh.take(local->name));
    }
    out.copy(statementsOf(launcher.body), inner);
    Edits edits;
    if (last) {
        edits.replace(begin, program.source().find_first_not_of('\n', launcher.definition->end()),
                      "");
    }
    edits.replace(call->parent, out.inPlace());
    return edits.apply(program.source());
}

} // namespace

std::unique_ptr<Program> withLaunchersWrittenOut(const Program& program) {
    std::unique_ptr<Program> latest;
    for (int round = 0; round < mostLaunchers; ++round) {
        const Program& now = latest ? *latest : program;
        std::unique_ptr<Program> next;
        for (const Function& function : now.names().functions()) {
            if (const Node* call = firstCallOf(now, function); call != nullptr && !next) {
                next = Program::read(writtenOut(now, function, call), now.task(), now.device());
            }
        }
        if (!next) {
            break;
        }
        latest = std::move(next);
    }
    return latest;
}

} // namespace warpsmith::builtin
