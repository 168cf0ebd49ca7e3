// The passes of `recast` that bring accesses and indices out from behind other names.

#include "builtin/analysis/effects.h"
#include "builtin/analysis/records.h"
#include "builtin/analysis/reductions.h"
#include "builtin/rewrites/recast.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// `view.at(i, j)`, `view(i, j)` or `view[i]`.
struct MemberCall {
    const Variable* object = nullptr;
    std::string name;
    Nodes arguments;
};

std::optional<MemberCall> memberCallOf(const Names& names, const Node* node) {
    if (node->is("subscript_expression")) {
        return MemberCall{names.variable(node->field("argument")), "operator[]", {indexOf(node)}};
    }
    if (!node->is("call_expression")) {
        return std::nullopt;
    }
    const Node* target = node->field("function");
    if (target->is("field_expression") && target->op() == ".") {
        return MemberCall{names.variable(target->field("argument")), target->field("field")->str(),
                          argumentsOf(node)};
    }
    return MemberCall{names.variable(target), "operator()", argumentsOf(node)};
}

/// What a member that only returns an expression comes to, in the caller's words.
std::optional<std::string> writtenOut(const Names& names, const MemberCall& call,
                                      const Function& member) {
    const std::vector<Field> fields = fieldsOf(names, *call.object);
    const Node* result = member.result();
    if (fields.empty() || result == nullptr ||
        member.definition->parent != bodyOf(names, *call.object) ||
        withoutComments(statementsOf(member.body)).size() != 1 ||
        member.parameters.size() != call.arguments.size()) {
        return std::nullopt;
    }
    Edits edits;
    for (const Node* name : result->find([](const Node& node) {
             return node.isAny({"identifier", "type_identifier", "this"});
         })) {
        const auto given = std::ranges::find(member.parameters, names.variable(name));
        if (given != member.parameters.end() && *given != nullptr) {
            const Node* argument = call.arguments[given - member.parameters.begin()];
            edits.replace(name,
                          (*given)->type == "int"
                              ? operandText(argument)
                              : fmt::format("static_cast<{}>({})", (*given)->type, argument->text));
        } else if (std::ranges::count(fields, name->text, &Field::name) > 0) {
            edits.replace(name, call.object->name + "." + name->str());
        } else if (name->text != "static_cast") {
            return std::nullopt;
        }
    }
    const std::string text = edits.render(result);
    return operandText(result) == result->text || result->is("subscript_expression")
               ? text
               : "(" + text + ")";
}

/// The call operator of the structure that every launch makes for `parameter`, as `Max{}` does.
const Function* operatorOf(const Names& names, const Kernel& kernel, const Variable* parameter) {
    const auto place = std::ranges::find(kernel.parameters, parameter);
    std::set<std::string_view> types;
    for (const Launch& launch :
         place != kernel.parameters.end() ? kernel.launches : std::vector<Launch>{}) {
        const Node* made = argumentsOf(launch.call)[place - kernel.parameters.begin()];
        const Nodes words = made->find(
            [](const Node& node) { return node.isAny({"identifier", "type_identifier"}); });
        types.insert(words.size() == 1 ? words.front()->text : "");
    }
    std::vector<const Function*> found = names.functionsNamed("operator()");
    std::erase_if(found, [&](const Function* each) {
        const Node* owner = each->definition->enclosing("struct_specifier");
        return types.size() != 1 || owner == nullptr ||
               plainName(owner->field("name")) != *types.begin();
    });
    return found.size() == 1 ? found.front() : nullptr;
}

} // namespace

bool recastReference(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    const Variables locals = names.declaredIn(kernel.body);
    for (const Variable* alias :
         std::ranges::any_of(locals, &Variable::shadows) ? Variables{} : locals) {
        if (!alias->reference || alias->initial == nullptr) {
            continue;
        }
        const bool element = alias->initial->is("subscript_expression");
        const Variable* meant =
            names.variable(element ? alias->initial->field("argument") : alias->initial);
        const bool fixed =
            !element ||
            (isSteady(names, alias->initial->field("argument"), alias->declaration->parent) &&
             isSteady(names, indexOf(alias->initial), alias->declaration->parent));
        // With another type, a reference to const stands for a converted copy.
        if (meant != nullptr && fixed && isOneOf(alias->type, {"auto", meant->type})) {
            for (const Node* use : alias->uses) {
                edits.replace(use, alias->initial->str());
            }
            undeclare(names, *alias, edits);
            return true;
        }
    }
    return false;
}

bool recastAccessor(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Node* node : kernel.body->find([](const Node& each) {
             return each.isAny({"call_expression", "subscript_expression"});
         })) {
        const auto call = memberCallOf(names, node);
        const auto isPure = [&](const Node* given) {
            return effectsOf(names, given).changesNothing();
        };
        if (!call || call->object == nullptr || !call->object->isScalar() ||
            !std::ranges::all_of(call->arguments, isPure)) {
            continue;
        }
        for (const Function* member : names.functionsNamed(call->name)) {
            if (const auto text = writtenOut(names, *call, *member)) {
                edits.replace(node, *text);
                return true;
            }
        }
    }
    return false;
}

bool recastFold(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Node* call : kernel.body->find("call_expression")) {
        const Nodes arguments = argumentsOf(call);
        const Variable* sum = arguments.size() == 2 ? names.variable(arguments[0]) : nullptr;
        const Function* fold =
            sum != nullptr && call->parent->op() == "=" &&
                    sameText(call->parent->field("left"), arguments[0])
                ? operatorOf(names, kernel, names.variable(call->field("function")))
                : nullptr;
        const auto isAlike = [&](const Variable* each) {
            return each != nullptr && each->type == sum->type;
        };
        if (fold == nullptr || fold->result() == nullptr ||
            withoutComments(statementsOf(fold->body)).size() != 1 || fold->parameters.size() != 2 ||
            !std::ranges::all_of(fold->parameters, isAlike)) {
            continue;
        }
        const auto isMember = [&](const Node* name) {
            return name->role != "function" &&
                   std::ranges::count(fold->parameters, names.variable(name)) == 0;
        };
        if (std::ranges::any_of(fold->result()->find("identifier"), isMember)) {
            continue;
        }
        const std::string term = FreshNames(kernel.definition, names.fileNames()).take("term");
        Edits inner;
        for (const Variable* parameter : fold->parameters) {
            for (const Node* use : parameter->uses) {
                inner.replace(use, parameter == fold->parameters.front() ? sum->name : term);
            }
        }
        if (const Node* statement = loneStatementOf(call->parent);
            statement == call->parent->parent) {
            edits.surround(statement,
                           fmt::format("const {} {} = {};", sum->type, term, arguments[1]->text),
                           "");
            edits.replace(call, inner.render(fold->result()));
            return true;
        }
    }
    return false;
}

bool recastGridGroup(const Program& program, const Kernel& kernel, Edits& edits) {
    const bool flat = std::ranges::all_of(kernel.launches, [](const Launch& launch) {
        return launch.grid[1] * launch.grid[2] * launch.block[1] * launch.block[2] == Poly(1);
    });
    for (const Node* grid : flat ? kernel.body->find("call_expression") : Nodes{}) {
        if (calleeOf(grid) != "this_grid") {
            continue;
        }
        const Variables named = grid->parent->is("init_declarator")
                                    ? program.names().declaredIn(grid->parent)
                                    : Variables{};
        const Nodes uses = named.empty() ? Nodes{grid} : named.front()->uses;
        const auto asks = [](const Node* use) {
            return use->parent->is("field_expression") && use->parent->role == "function" &&
                   isOneOf(use->parent->field("field")->text,
                           {"thread_rank", "size", "num_threads"});
        };
        if (!std::ranges::all_of(uses, asks)) {
            return false;
        }
        for (const Node* use : uses) {
            edits.replace(use->parent->parent,
                          use->parent->field("field")->text == "thread_rank"
                              ? "(static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x)"
                              : "(static_cast<size_t>(gridDim.x) * blockDim.x)");
        }
        if (!named.empty()) {
            undeclare(program.names(), *named.front(), edits);
        }
        return true;
    }
    return false;
}

} // namespace warpsmith::builtin
