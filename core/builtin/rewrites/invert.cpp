// A division by a value that a whole loop shares becomes a multiplication. A GPU divides in about
// ten instructions, and in about a hundred where the quotient is tiny.

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/effects.h"
#include "builtin/rewrites/helpers.h"
#include "builtin/rewrites/rule.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr std::string_view quotient =
    R"(// A divisor, made ready for many divisions. The scale keeps its inverse from overflowing or
// vanishing, and each quotient is then within two units in the last place.
struct Divisor$ {
    float scale;
    float inverse;
};

__device__ __forceinline__ Divisor$ divisorOf$(float value) {
    const float big = 4294967296.0f;
    const float scale = fabsf(value) < 1e-30f ? big : fabsf(value) > 1e30f ? 1.0f / big : 1.0f;
    return {scale, 1.0f / (value * scale)};
}

__device__ __forceinline__ float quotient$(float value, Divisor$ by) {
    return value * by.scale * by.inverse;
}
)";

/// Whether nothing in `node` can be wider than a float.
bool isSinglePrecision(const Names& names, const Node* node) {
    const auto isWide = [&](const Node& part) {
        const Variable* variable = names.variable(&part);
        if (part.is("number_literal")) {
            return part.text.find_first_of(".eE") != std::string::npos &&
                   !toLower(part.text).ends_with('f');
        }
        if (variable != nullptr) {
            return !isOneOf(variable->type, {"float", "int", "unsigned", "unsigned int", "size_t",
                                             "long long", "int64_t"});
        }
        return part.text == "double" || names.macro(part.text) != nullptr ||
               !names.functionsNamed(calleeOf(&part)).empty() ||
               (part.is("call_expression") && !calleeOf(&part).ends_with('f'));
    };
    return node->find(isWide).empty();
}

/// The outermost loop round `division` in which `divisor` stays the same, if that is in a block.
const Node* loopSharing(const Node* division, const Variable& divisor) {
    const Node* found = nullptr;
    for (const Node* loop = division->enclosingLoop();
         loop != nullptr && !loop->holds(divisor.identifier) && !divisor.isWrittenIn(loop);
         loop = loop->enclosingLoop()) {
        found = loop->parent->is("compound_statement") ? loop : found;
    }
    return found;
}

/// Divisions, and `/=` statements, of which none lies within another.
Nodes sharedDivisions(const Program& program, const Kernel& kernel) {
    const Names& names = program.names();
    Nodes found = kernel.body->find([&](const Node& node) {
        const Node* loop = isOneOf(node.op(), {"/", "/="}) ? node.enclosingLoop() : nullptr;
        const Variable* divisor =
            loop != nullptr ? names.variable(unbracketed(node.field("right"))) : nullptr;
        if (divisor == nullptr || divisor->type != "float" || !divisor->isScalar() ||
            divisor->function == nullptr || divisor->isShared() ||
            loopSharing(&node, *divisor) == nullptr) {
            return false;
        }
        const Effects effects = effectsOf(names, node.field("left"));
        // A quotient that is cut to a whole number must not come out just below one.
        const Node* user = withBrackets(&node)->parent;
        const Variables declared =
            user->is("init_declarator") ? names.declaredIn(user) : Variables{};
        const bool stays = declared.empty() ? user->is("expression_statement") ||
                                                  (user->is("assignment_expression") &&
                                                   isSinglePrecision(names, user->field("left")))
                                            : declared.front()->type == "float";
        return stays && !effects.assigns && isSinglePrecision(names, node.field("left"));
    });
    const bool cuts = std::ranges::any_of(kernel.parameters, [](const Variable* parameter) {
        return parameter != nullptr && parameter->pointers > 0 && !parameter->isConst() &&
               parameter->type != "float";
    });
    return cuts ? Nodes{} : found;
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    return sharedDivisions(program, kernel).empty()
               ? std::vector<Option>{}
               : std::vector<Option>{{{}, 1.22, Problem::Arithmetic}};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step&) {
    const Nodes divisions = sharedDivisions(program, kernel);
    if (divisions.empty()) {
        return std::nullopt;
    }
    Edits edits;
    const std::string suffix =
        provide(program, {"Divisor", "divisorOf", "quotient"}, quotient, edits);
    FreshNames fresh(kernel.definition, program.names().fileNames());
    std::map<const Variable*, std::pair<const Node*, std::string>>
        ready; // Above which loop, as what.
    for (const Node* division : divisions) {
        const Variable* divisor = program.names().variable(unbracketed(division->field("right")));
        const Node* loop = loopSharing(division, *divisor);
        std::pair<const Node*, std::string>& made = ready[divisor];
        const auto isLater = [&](const Node* write) { return write->begin > made.first->begin; };
        if (made.first == nullptr || !made.first->parent->holds(loop) ||
            std::ranges::any_of(divisor->writes, isLater)) {
            made = {loop, fresh.take(prefixed("by", divisor->name))};
            edits.insertAbove(pragmaOf(loop) != nullptr ? pragmaOf(loop) : loop,
                              fmt::format("const Divisor{0} {1} = divisorOf{0}({2});", suffix,
                                          made.second, divisor->name));
        }
        const Node* left = division->field("left");
        edits.replace(division, fmt::format("{}quotient{}({}, {})",
                                            division->op() == "/=" ? left->str() + " = " : "",
                                            suffix, unbracketed(left)->text, made.second));
    }
    return Rewritten{edits.apply(program.source()),
                     fmt::format("Multiply by the inverse of {} in {}, in the place of dividing "
                                 "each element by it.",
                                 divisions.front()->field("right")->text, kernel.name),
                     fmt::format("Multiply by an inverse in {}", kernel.name)};
}

} // namespace

Rule invertRule() {
    return {.name = "invert",
            .words = "reciprocal,inverse,division,divide",
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
