// A result that a loop accumulates in global memory is kept in a register, and stored once.

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/domain.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/reductions.h"
#include "builtin/rewrites/rule.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

struct Promotion {
    Access target;
    const Node* loop = nullptr;
};

/// The outermost loop that always reaches `place`, and in which it names the same element.
const Node* loopAround(const Names& names, const Domain& domain, const Node* place) {
    const Node* found = nullptr;
    for (const Node* node = place->enclosing("expression_statement")->parent;
         node->isAny({"compound_statement", "for_statement"}) && domain.holds(node);
         node = node->parent) {
        const auto moves = [&](const Variable* used) {
            return node->holds(used->identifier) || used->isWrittenIn(node);
        };
        if (std::ranges::any_of(names.usedIn(place), moves) || !jumpsOutOf(node).empty()) {
            break;
        }
        found = node->is("for_statement") ? node : found;
    }
    return found;
}

std::optional<Promotion> promotionOf(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    if (!domain) {
        return std::nullopt;
    }
    for (const Access& access : accessesOf(program, kernel, kernel.launch())) {
        const auto fold = accumulationAround(program.names(), access.node);
        const bool plain = access.exact && fold && fold->target == access.node &&
                           access.node->is("subscript_expression") &&
                           effectsOf(program.names(), indexOf(access.node)).isFormula();
        const Node* loop = plain ? loopAround(program.names(), *domain, access.node) : nullptr;
        const auto isAlone = [&](const Launch& launch) {
            const std::vector<Access> all = accessesOf(program, kernel, launch);
            const Access& own = *std::ranges::find(all, access.node, &Access::node);
            return std::ranges::all_of(all, [&](const Access& other) {
                return !loop->holds(other.node) || !mayOverlap(own, other) ||
                       sameText(other.node, own.node);
            });
        };
        if (loop != nullptr && loop->parent->is("compound_statement") &&
            pragmaOf(loop) == nullptr && std::ranges::all_of(kernel.launches, isAlone)) {
            return Promotion{access, loop};
        }
    }
    return std::nullopt;
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    return promotionOf(program, kernel) ? std::vector<Option>{{{}, 1.25, Problem::Latency}}
                                        : std::vector<Option>{};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step&) {
    const auto found = promotionOf(program, kernel);
    if (!found) {
        return std::nullopt;
    }
    const Node* place = found->target.node;
    const std::string name =
        FreshNames(kernel.definition, program.names().fileNames()).take("result");
    Edits edits;
    for (const Node* use : found->loop->find("subscript_expression")) {
        if (sameText(use, place)) {
            edits.replace(use, name);
        }
    }
    const std::string declaration = fmt::format("{} {}", found->target.type(), name);
    const Nodes siblings = withoutComments(statementsOf(found->loop->parent));
    const auto at = std::ranges::find(siblings, found->loop);
    const Nodes before =
        at != siblings.begin() && at[-1]->is("expression_statement") ? at[-1]->operands() : Nodes{};
    const bool set = before.size() == 1 && before[0]->is("assignment_expression") &&
                     sameText(before[0]->field("left"), place);
    if (set) {
        const bool updates = before[0]->op() != "=";
        edits.replace(before[0]->field("left"), updates ? name : declaration);
        if (updates) {
            edits.insertAbove(at[-1], fmt::format("{} = {};", declaration, place->text));
        }
    }
    edits.surround(found->loop, set ? "" : fmt::format("{} = {};", declaration, place->text),
                   fmt::format("{} = {};", place->text, name));
    return Rewritten{edits.apply(program.source()),
                     fmt::format("Accumulate {} of {} in a register, and store it once.",
                                 place->text, kernel.name),
                     fmt::format("Keep {}'s result in a register", kernel.name)};
}

} // namespace

Rule promoteRule() {
    return {.name = "promote",
            .phase = Phase::Layout,
            .words = "in a register,local variable,local accumulator,store once",
            .prepares = true,
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
