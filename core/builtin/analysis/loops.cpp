// The part of values.h that needs no frame: loops, comparisons and types as they are written.

#include "builtin/analysis/values.h"
#include "support/text.h"

#include <fmt/core.h>

namespace warpsmith::builtin {

std::string CountedLoop::iteration() const {
    return fmt::format("#{}", node->begin);
}

std::optional<Ordering> orderingOf(const Node* comparison, bool holds) {
    comparison = unbracketed(comparison);
    if (comparison->is("unary_expression") && comparison->op() == "!") {
        return orderingOf(comparison->field("argument"), !holds);
    }
    const std::string_view op = comparison->op();
    if (!comparison->is("binary_expression") || !isOneOf(op, {"<", "<=", ">", ">="})) {
        return std::nullopt;
    }
    const bool leftIsLess = op.starts_with('<') == holds;
    return Ordering{comparison->field(leftIsLess ? "left" : "right"),
                    comparison->field(leftIsLess ? "right" : "left"), (op.size() == 1) == holds};
}

std::optional<CountedLoop> countedLoop(const Names& names, const Node* loop) {
    const Node* start = loop->is("for_statement") ? loop->field("initializer") : nullptr;
    const Node* update = loop->field("update");
    const Variables declared = start != nullptr ? names.declaredIn(start) : Variables{};
    if (declared.size() != 1 || update == nullptr || declared[0]->initial == nullptr ||
        declared[0]->writes != Nodes{update} || !declared[0]->isScalar()) {
        return std::nullopt;
    }
    CountedLoop counted{.node = loop, .variable = declared[0]};
    if (update->op() == "+=" && !counted.variable->isUsedIn(update->field("right"))) {
        counted.step = update->field("right");
    } else if (update->op() != "++") {
        return std::nullopt;
    }
    const Node* condition = loop->field("condition");
    const auto order = condition != nullptr ? orderingOf(condition) : std::nullopt;
    if (order && names.variable(uncast(order->less)) == counted.variable &&
        !counted.variable->isUsedIn(order->greater)) {
        counted.bound = order->greater;
        counted.inclusive = !order->strict;
    }
    return counted;
}

const Node* loneStatementOf(const Node* write) {
    const Node* statement = write->parent;
    if (!write->isAny({"assignment_expression", "update_expression"}) ||
        !statement->is("expression_statement")) {
        return nullptr;
    }
    const Node* branch =
        statement->parent->is("compound_statement") ? statement->parent : statement;
    const bool alone = branch->role == "consequence" && !branch->parent->field("alternative") &&
                       withoutComments(statementsOf(branch)) == Nodes{statement};
    return alone ? branch->parent : statement;
}

std::string axisSymbol(std::string_view variable, int axis) {
    return fmt::format("{}.{}", variable, "xyz"[axis]);
}

Nodes templateArgumentsOf(const Node* call) {
    const Node* name = call->field("function");
    while (name != nullptr && name->is("qualified_identifier")) {
        name = name->field("name");
    }
    return name != nullptr && name->is("template_function") ? argumentsOf(name) : Nodes{};
}

int sizeOfType(std::string_view type) {
    if (isOneOf(type, {"float4", "int4", "uint4", "double2", "cuDoubleComplex"})) {
        return 16;
    }
    if (contains(type, "long") || contains(type, "64_t") || contains(type, "size_t") ||
        isOneOf(type, {"double", "float2", "int2", "uint2", "cuComplex", "cuFloatComplex"})) {
        return 8;
    }
    if (contains(type, "short") || contains(type, "16_t") || type.ends_with("half") ||
        type.ends_with("bfloat16")) {
        return 2;
    }
    return type.ends_with("char") || contains(type, "int8_t") || type == "bool" ? 1 : 4;
}

} // namespace warpsmith::builtin
