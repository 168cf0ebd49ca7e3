// The passes of `recast` that leave fewer ways through a kernel, and fewer kinds of store.

#include "builtin/analysis/effects.h"
#include "builtin/analysis/reductions.h"
#include "builtin/rewrites/recast.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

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
