#include "builtin/rewrites/recast.h"

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/types.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// The statement that makes `call` exactly once, and does nothing else that could come first.
const Node* statementOf(const Names& names, const Node* call) {
    const Node* node = call->parent;
    while (node->isAny({"init_declarator", "assignment_expression", "parenthesized_expression",
                        "cast_expression", "argument_list", "call_expression"}) ||
           (node->is("binary_expression") && !isOneOf(node->op(), {"&&", "||"}))) {
        node = node->parent;
    }
    const bool plain = node->is("expression_statement") ||
                       (node->is("declaration") && node->parent->is("compound_statement") &&
                        names.declaredIn(node).size() == 1);
    return plain && node->find("update_expression").empty() &&
                   node->find("assignment_expression").size() <= 1 &&
                   (call->parent == node || !effectsOf(names, call).stores)
               ? node
               : nullptr;
}

bool canInline(const Names& names, const Kernel& kernel, const Function& helper, const Node* call) {
    const Nodes returns = helper.body->find("return_statement");
    const auto isPlain = [](const Variable* given) {
        return given != nullptr && given->declarator->find("array_declarator").empty();
    };
    const auto isHidden = [&](const Variable* used) {
        return used->function == nullptr && names.variableAt(used->name, call) != used;
    };
    const auto isChanged = [](const Variable* given) {
        return given != nullptr && given->reference && !given->isConst();
    };
    const bool hides = !helper.body->find([](const Node& node) { return node.isLoop(); }).empty() ||
                       effectsOf(names, helper.body).stores ||
                       std::ranges::any_of(helper.parameters, isChanged);
    const Node* space = helper.definition->enclosing("namespace_definition");
    return hides && !helper.body->holds(call) && names.tree().root()->holds(helper.definition) &&
           helper.definition->enclosing("field_declaration_list") == nullptr &&
           (space == nullptr || space->holds(kernel.definition) ||
            space->field("name") == nullptr) &&
           typesOf(names, helper, call).size() == helper.templateParameters.size() &&
           helper.definition->field("declarator")->is("function_declarator") &&
           argumentsOf(call).size() == helper.parameters.size() &&
           std::ranges::all_of(helper.parameters, isPlain) &&
           std::ranges::none_of(names.usedIn(helper.body), isHidden) &&
           std::ranges::none_of(helper.body->find("call_expression"),
                                [&](auto* inner) { return calleeOf(inner) == helper.name; }) &&
           (returns.empty() ? call->parent->is("expression_statement")
                            : returns == Nodes{withoutComments(statementsOf(helper.body)).back()} &&
                                  !returns[0]->operands().empty());
}

void inlineCall(const Names& names, const Kernel& kernel, const Function& helper, const Node* call,
                const Node* statement, Edits& edits) {
    FreshNames fresh(kernel.definition, names.fileNames());
    Edits renames;
    for (const Variable* own : names.declaredIn(helper.definition)) {
        const std::string name = fresh.take(own->name);
        renames.replace(own->identifier, name);
        for (const Node* use : own->uses) {
            renames.replace(use, name);
        }
    }
    const auto types = typesOf(names, helper, call);
    for (const Node* word :
         helper.definition->find([](const Node& node) { return node.children.empty(); })) {
        if (types.contains(word->text)) {
            renames.replace(word, types.at(word->text));
        }
    }
    Writer out(helper.body);
    for (std::size_t at = 0; at < helper.parameters.size(); ++at) {
        const Node* declaration = helper.parameters[at]->declaration;
        const std::string text = renames.render(declaration);
        out.line(fmt::format("{} = {};", trim(std::string_view(text).substr(0, text.find('='))),
                             argumentsOf(call)[at]->text));
    }
    std::string result;
    for (const Node* inner : statementsOf(helper.body)) {
        if (inner->is("return_statement")) {
            result = fresh.take(helper.name + "Result");
            out.line(fmt::format("const {} {} = {};",
                                 renames.render(helper.definition->field("type")), result,
                                 renames.render(inner->operands().front())));
        } else {
            out.copy(inner, renames);
        }
    }
    if (result.empty()) {
        edits.replace(statement,
                      statement->parent->is("compound_statement") ? out.inPlace() : out.finish());
        return;
    }
    Edits use;
    use.replace(call, result);
    out.copy(statement, use);
    edits.replace(statement,
                  statement->parent->is("compound_statement") ? out.inPlace() : out.finish());
}

/// The `T` of `T(0)`, `T{}` or `static_cast<T>(0)`, where the value is a literal; otherwise null.
const Node* typeNamedBy(const Names& names, const Kernel& kernel, const Node* value) {
    const Nodes given = calleeOf(value) == "static_cast" ? templateArgumentsOf(value) : Nodes{};
    const Node* type = !given.empty()
                           ? given.front()
                           : value->field(value->is("call_expression") ? "function" : "type");
    const bool known = type != nullptr && (isNumberType(names.plainType(type->text)) ||
                                           std::ranges::count(templateParametersOf(kernel),
                                                              type->text, typeNameOf) > 0);
    return known &&
                   value->isAny(
                       {"call_expression", "cast_expression", "compound_literal_expression"}) &&
                   names.usedIn(value).empty()
               ? type
               : nullptr;
}

const Variable* counterOf(const Names& names, const Node* loop) {
    return loop != nullptr ? countedLoop(names, loop).value_or(CountedLoop{}).variable : nullptr;
}

/// The text of `node`, were `place` to stand where `counter` does, without white space.
std::string withPlace(const Node* node, const Variable& counter, const std::string& place) {
    Edits edits;
    for (const Node* use : counter.uses) {
        edits.replace(use, place);
    }
    std::string text = edits.render(node);
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

} // namespace

bool recastCall(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Node* call : kernel.body->find("call_expression")) {
        const Function* helper = names.onlyFunctionNamed(calleeOf(call));
        const Node* statement = helper != nullptr ? statementOf(names, call) : nullptr;
        if (statement != nullptr && canInline(names, kernel, *helper, call)) {
            inlineCall(names, kernel, *helper, call, statement, edits);
            return true;
        }
    }
    return false;
}

bool recastAuto(const Program& program, const Kernel& kernel, Edits& edits) {
    for (const Variable* variable : program.names().declaredIn(kernel.body)) {
        if (variable->type != "auto" || variable->initial == nullptr) {
            continue;
        }
        if (const Node* type = typeNamedBy(program.names(), kernel, variable->initial)) {
            edits.replace(variable->declaration->field("type"), type->str());
            return true;
        }
        if (!variable->initial->is("number_literal")) {
            continue;
        }
        const std::string_view text = variable->initial->text;
        const std::size_t end = text.find_first_not_of("-0123456789.");
        const std::string_view suffix = end == std::string_view::npos ? "" : text.substr(end);
        const bool real = contains(text, ".");
        if (real ? isOneOf(suffix, {"", "f", "F"}) : suffix.empty() && text.size() < 10) {
            edits.replace(variable->declaration->field("type"), !real            ? "int"
                                                                : suffix.empty() ? "double"
                                                                                 : "float");
            return true;
        }
    }
    return false;
}

bool recastBestPlace(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Access& access : accessesOf(program, kernel, kernel.launch())) {
        const Node* around = access.node->enclosingLoop();
        const Node* test = access.node->enclosing("if_statement");
        const Variable* counter = counterOf(names, around);
        const auto order = test != nullptr ? orderingOf(test->field("condition")) : std::nullopt;
        if (counter == nullptr || !order || !access.isPlainLoad() || !around->holds(test) ||
            effectsOf(names, around).stores ||
            (access.node != order->less && access.node != order->greater)) {
            continue;
        }
        const Nodes inner = withoutComments(statementsOf(test->field("consequence")));
        const Nodes sets = test->find("assignment_expression");
        const Variable* place = sets.size() == 1 ? names.variable(sets[0]->field("left")) : nullptr;
        const Node* other = access.node == order->less ? order->greater : order->less;
        const auto isKnownAbove = [&](const Variable* used) {
            return !around->holds(used->identifier) &&
                   std::ranges::none_of(used->writes, [&](auto* write) {
                       return around->holds(write) && write != sets[0];
                   });
        };
        if (place == nullptr || inner != Nodes{sets[0]->parent} || sets[0]->op() != "=" ||
            names.variable(sets[0]->field("right")) != counter || !place->isUsedIn(access.node) ||
            place->isUsedIn(other) ||
            !std::ranges::all_of(names.usedIn(access.node), isKnownAbove) ||
            pragmaOf(around) != nullptr ||
            withPlace(other, *counter, place->name) !=
                withPlace(access.node, *counter, place->name)) {
            continue;
        }
        const std::string value =
            FreshNames(kernel.definition, names.fileNames()).take(place->name + "Value");
        edits.surround(around, fmt::format("{} {} = {};", access.type(), value, access.node->text),
                       "");
        edits.replace(access.node, value);
        edits.surround(inner[0], fmt::format("{} = {};", value, other->text), "");
        return true;
    }
    return false;
}

} // namespace warpsmith::builtin
