// The passes of `recast` that bring accesses and indices out from behind other names.

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/analysis/records.h"
#include "builtin/analysis/reductions.h"
#include "builtin/rewrites/recast.h"
#include "support/text.h"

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

/// The plain assignment with which each way through `statement` ends. False if one has none.
bool findEndings(const Node* statement, Nodes& endings) {
    const Nodes inner = withoutComments(statementsOf(statement));
    const Node* last = inner.empty() ? nullptr : inner.back();
    if (last != nullptr && last->is("if_statement")) {
        const Node* otherwise = last->field("alternative");
        return otherwise != nullptr && findEndings(last->field("consequence"), endings) &&
               findEndings(otherwise->operands().back(), endings);
    }
    if (last == nullptr || !last->is("expression_statement") || last->operands().size() != 1) {
        return false;
    }
    endings.push_back(last->operands().front());
    return endings.back()->is("assignment_expression") && endings.back()->op() == "=";
}

/// How a test comes out at `launch`, if flags and the launch's shape settle that.
std::optional<bool> outcomeOf(const Names& names, const Launch& launch, const Node* test) {
    test = unbracketed(test);
    if (test->isAny({"true", "false"})) {
        return test->is("true");
    }
    if (test->is("unary_expression") && test->op() == "!") {
        const auto inner = outcomeOf(names, launch, test->field("argument"));
        return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (const Variable* flag = names.variable(test); flag != nullptr && flag->type == "bool") {
        const auto value = launch.device.atCompileTime().value(test).constant();
        return value ? std::optional(*value != 0) : std::nullopt;
    }
    if (!test->is("binary_expression")) {
        return std::nullopt;
    }
    if (isOneOf(test->op(), {"&&", "||"})) {
        const auto left = outcomeOf(names, launch, test->field("left"));
        return left == (test->op() == "&&") ? outcomeOf(names, launch, test->field("right")) : left;
    }
    const bool first = test->field("left")->text == "blockIdx.x" && launch.grid[0] == Poly(1) &&
                       test->field("right")->text == "0" && isOneOf(test->op(), {"==", "!=", ">"});
    return first ? std::optional(test->op() == "==") : std::nullopt;
}

bool dropsComments(const Node* test, const Node* taken) {
    return test->find("comment").size() != (taken != nullptr ? taken->find("comment").size() : 0);
}

/// `taken` is null for no branch.
void replaceByBranch(const Names& names, const Node* test, const Node* taken, Edits& edits) {
    if (taken == nullptr) {
        erase(test, edits);
        return;
    }
    const Node* branch = taken->is("else_clause") ? taken->operands().back() : taken;
    const Variables inner = names.declaredIn(branch);
    const bool last = withoutComments(statementsOf(test->parent)).back() == test;
    Writer out(test->parent);
    out.copy(statementsOf(branch));
    const bool bare = inner.empty() || (last && std::ranges::none_of(inner, &Variable::shadows));
    edits.replace(test, bare ? out.inPlace() : branch->str());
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

bool recastAtomic(const Program&, const Kernel& kernel, Edits& edits) {
    for (const Node* call : kernel.body->find("call_expression")) {
        const Nodes arguments = argumentsOf(call);
        const std::string last = arguments.size() == 2 ? toLower(arguments[1]->text) : "";
        const bool counts =
            calleeOf(call) == "atomicInc" &&
            isOneOf(last, {"uint_max", "uint32_max", "0xffffffff", "0xffffffffu", "~0u"});
        if (counts || (calleeOf(call) == "atomicSub" && !last.empty())) {
            edits.replace(call->field("function"), "atomicAdd");
            edits.replace(arguments[1], counts ? "1u" : "-" + operandText(arguments[1]));
            return true;
        }
    }
    return false;
}

bool recastKnownTest(const Program& program, const Kernel& kernel, Edits& edits) {
    for (const Node* test : kernel.body->find([](const Node& node) {
             return node.isAny({"if_statement", "conditional_expression"});
         })) {
        std::set<std::optional<bool>> outcomes;
        for (const Launch& launch : kernel.launches) {
            outcomes.insert(outcomeOf(program.names(), launch, test->field("condition")));
        }
        const std::optional<bool> holds = outcomes.size() == 1 ? *outcomes.begin() : std::nullopt;
        const Node* taken = holds ? test->field(*holds ? "consequence" : "alternative") : nullptr;
        if (!holds || dropsComments(test, taken)) {
            continue;
        }
        if (test->is("conditional_expression")) {
            // Branches of two types would be converted to one.
            if (test->field("consequence")->is("subscript_expression") &&
                test->field("alternative")->is("subscript_expression") &&
                sameText(test->field("consequence")->field("argument"),
                         test->field("alternative")->field("argument"))) {
                edits.replace(test, taken->str());
                return true;
            }
        } else if (test->parent->is("compound_statement")) {
            replaceByBranch(program.names(), test, taken, edits);
            return true;
        }
    }
    return false;
}

bool recastBranches(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Node* test : kernel.body->find("if_statement")) {
        Nodes endings;
        if (test->parent->is("else_clause") || !jumpsOutOf(test).empty() ||
            !findEndings(test, endings)) {
            continue;
        }
        const Node* place = endings.front()->field("left");
        const Variable* array =
            place->is("subscript_expression") ? names.variable(place->field("argument")) : nullptr;
        const auto isOutside = [&](const Variable* used) {
            return !test->holds(used->identifier) && !used->isWrittenIn(test);
        };
        const auto isSame = [&](const Node* ending) {
            return sameText(ending->field("left"), place) &&
                   std::ranges::all_of(names.usedIn(ending->field("left")), isOutside);
        };
        if (array == nullptr || array->pointers != 1 || array->type == "auto" ||
            !effectsOf(names, indexOf(place)).isFormula() ||
            !std::ranges::all_of(endings, isSame)) {
            continue;
        }
        const std::string value = FreshNames(kernel.definition, names.fileNames()).take("result");
        for (const Node* ending : endings) {
            edits.replace(ending->field("left"), value);
        }
        edits.surround(test, fmt::format("{} {};", array->type, value),
                       fmt::format("{} = {};", place->text, value));
        return true;
    }
    return false;
}

} // namespace warpsmith::builtin
