#include "builtin/analysis/reductions.h"

#include "builtin/analysis/values.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// What choosing `chosen` when `condition` holds, and `other` when not, amounts to.
std::optional<Combine> choiceOf(const Node* condition, const Node* chosen, const Node* other) {
    const auto order = orderingOf(condition);
    if (order && sameText(order->greater, chosen) && sameText(order->less, other)) {
        return Combine::Max;
    }
    if (order && sameText(order->less, chosen) && sameText(order->greater, other)) {
        return Combine::Min;
    }
    return std::nullopt;
}

std::optional<Combine> choiceOf(const Node* expression) {
    const Node* node = unbracketed(expression);
    return node->is("conditional_expression") && node->field("consequence") != nullptr
               ? choiceOf(node->field("condition"), node->field("consequence"),
                          node->field("alternative"))
               : std::nullopt;
}

/// Sorts `parts` into the target's mentions and the terms. The target must stand `times` times.
std::optional<Accumulation> sorted(Accumulation found, const Nodes& parts, std::size_t times) {
    for (const Node* part : parts) {
        (sameText(part, found.target) ? found.mentions : found.terms).push_back(unbracketed(part));
    }
    return found.mentions.size() == times + 1 ? std::optional(found) : std::nullopt;
}

Nodes comparedIn(const Node* condition) {
    const auto order = orderingOf(condition);
    return {order->less, order->greater};
}

std::optional<Accumulation> plainAssignment(const Names& names, Accumulation found,
                                            const Node* value) {
    if (value->is("binary_expression") && isOneOf(value->op(), {"+", "*"})) {
        found.op = value->op() == "+" ? Combine::Sum : Combine::Product;
        return sorted(found, chainOf(value, value->op()), 1);
    }
    if (const auto op = choiceOf(value)) {
        found.op = *op;
        Nodes parts = comparedIn(value->field("condition"));
        parts.insert(parts.end(), {value->field("consequence"), value->field("alternative")});
        return sorted(found, parts, 2);
    }
    if (const auto op = extremeOf(names, value)) {
        found.op = *op;
        return sorted(found, argumentsOf(value), 1);
    }
    const Nodes arguments = argumentsOf(value);
    if (isOneOf(calleeOf(value), {"fmaf", "fma", "__fmaf_rn"}) && arguments.size() == 3 &&
        sameText(arguments[2], found.target)) {
        found.mentions.push_back(unbracketed(arguments[2]));
        return found;
    }
    const Node* block = found.statement->parent;
    const Node* branch = block->is("compound_statement") ? block : found.statement;
    const Node* test = branch->parent;
    if (branch->role == "consequence" && test->field("alternative") == nullptr &&
        withoutComments(statementsOf(branch)).size() == 1) {
        if (const auto op = choiceOf(test->field("condition"), value, found.target)) {
            found.op = *op;
            found.statement = test;
            found.terms.push_back(value);
            return sorted(found, comparedIn(test->field("condition")), 1);
        }
    }
    return std::nullopt;
}

std::optional<Accumulation> accumulationIn(const Names& names, const Node* statement) {
    if (!statement->is("expression_statement") || statement->operands().empty()) {
        return std::nullopt;
    }
    const Node* change = statement->operands().front();
    if (!change->isAny({"assignment_expression", "update_expression"})) {
        return std::nullopt;
    }
    const bool steps = change->is("update_expression");
    const Node* target = unbracketed(change->field(steps ? "argument" : "left"));
    Accumulation found{.statement = statement, .target = target, .mentions = {target}};
    if (steps) {
        return found;
    }
    const Node* value = unbracketed(change->field("right"));
    if (isOneOf(change->op(), {"+=", "-=", "*="})) {
        found.op = change->op() == "*=" ? Combine::Product : Combine::Sum;
        found.terms = {value};
        return found;
    }
    if (isOneOf(change->op(), {"|=", "&=", "^="})) {
        found.op = change->op() == "|="   ? Combine::Or
                   : change->op() == "&=" ? Combine::And
                                          : Combine::Xor;
        found.terms = {value};
        return found;
    }
    return change->op() == "=" ? plainAssignment(names, found, value) : std::nullopt;
}

} // namespace

bool isRepeatable(Combine op) {
    return op != Combine::Sum && op != Combine::Product && op != Combine::Xor;
}

bool isBitwise(Combine op) {
    return op == Combine::Or || op == Combine::And || op == Combine::Xor;
}

bool sameText(const Node* first, const Node* second) {
    return std::ranges::equal(tokenise(unbracketed(first)->text),
                              tokenise(unbracketed(second)->text), {}, &Token::text, &Token::text);
}

std::optional<Combine> extremeOf(const Names& names, const Node* call) {
    const std::string_view name = calleeOf(call);
    if (argumentsOf(call).size() != 2) {
        return std::nullopt;
    }
    const Macro* macro = names.macro(name);
    const Function* function = names.onlyFunctionNamed(name);
    const Node* formula = macro != nullptr ? macro->value : nullptr;
    formula = function != nullptr ? function->result() : formula;
    if (formula != nullptr) {
        const Node* choice = unbracketed(formula);
        const auto op = choiceOf(choice);
        const bool ofArguments = op &&
                                 unbracketed(choice->field("consequence"))->is("identifier") &&
                                 unbracketed(choice->field("alternative"))->is("identifier");
        return ofArguments ? op : std::nullopt;
    }
    if (macro == nullptr && function == nullptr && isOneOf(name, {"max", "fmax", "fmaxf"})) {
        return Combine::Max;
    }
    if (macro == nullptr && function == nullptr && isOneOf(name, {"min", "fmin", "fminf"})) {
        return Combine::Min;
    }
    return std::nullopt;
}

std::optional<Accumulation> accumulationAround(const Names& names, const Node* node) {
    const Node* statement = node;
    while (statement != nullptr && !statement->kind.ends_with("statement") &&
           !statement->is("declaration")) {
        statement = statement->parent;
    }
    if (statement == nullptr) {
        return std::nullopt;
    }
    if (!statement->is("if_statement")) {
        return accumulationIn(names, statement);
    }
    const Nodes inner = withoutComments(statementsOf(statement->field("consequence")));
    const auto found = inner.size() == 1 ? accumulationIn(names, inner.front()) : std::nullopt;
    return found && found->statement == statement ? found : std::nullopt;
}

std::string accumulate(Combine op, std::string_view type, std::string_view target,
                       std::string_view value) {
    if (op == Combine::Sum || op == Combine::Product) {
        return fmt::format("{} {}= {}", target, op == Combine::Sum ? '+' : '*', value);
    }
    if (isBitwise(op)) {
        return fmt::format("{} {}= {}", target,
                           op == Combine::Or    ? '|'
                           : op == Combine::And ? '&'
                                                : '^',
                           value);
    }
    const std::string_view name = op == Combine::Max ? "max" : "min";
    return type == "float" ? fmt::format("{0} = f{1}f({0}, {2})", target, name, value)
                           : fmt::format("{0} = {1}({0}, {2})", target, name, value);
}

} // namespace warpsmith::builtin
