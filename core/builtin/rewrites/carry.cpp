// `y[j] = y[j - 1] + x[j]` passes a running value from turn to turn through memory. In a register
// it is quicker, and `scan` can see it.

#include "builtin/analysis/domain.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/held_turns.h"
#include "builtin/rewrites/rule.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

struct Recurrence {
    CountedLoop loop;
    Access store;
    Nodes loads; ///< Of what the turn before stored. They are all in the store's statement.
};

std::optional<Recurrence> recurrenceAt(const Program& program, const Kernel& kernel,
                                       const Access& store, std::size_t place) {
    const Names& names = program.names();
    const Node* around = store.node->enclosingLoop();
    const auto loop = around != nullptr ? countedLoop(names, around) : std::nullopt;
    const Node* assignment = store.node->parent;
    if (!loop || loop->bound == nullptr || !store.exact ||
        !isOneOf(assignment->op(), {"=", "+=", "*="}) ||
        !assignment->parent->is("expression_statement") || pragmaOf(around) != nullptr ||
        !alwaysRuns(names, statementsOf(around->field("body")), store.node) ||
        !store.address.usesOnly({"/", "%"}) || !store.address.mentions(loop->iteration())) {
        return std::nullopt;
    }
    Recurrence found{*loop, store, {}};
    for (const Launch& launch : kernel.launches) {
        const std::vector<Access> all = accessesOf(program, kernel, launch);
        const Poly previous = all[place].address.substitute(
            loop->iteration(), Poly::symbol(loop->iteration()) - Poly(1));
        Nodes loads;
        for (const Access& other : all) {
            if (other.isPlainLoad() && other.address == previous && assignment->holds(other.node)) {
                loads.push_back(other.node);
            } else if (other.writes && other.node != store.node && around->holds(other.node) &&
                       mayOverlap(other, all[place])) {
                return std::nullopt;
            }
        }
        if (loads.empty() || (!found.loads.empty() && found.loads != loads)) {
            return std::nullopt;
        }
        found.loads = loads;
    }
    const Nodes body = statementsOf(around->field("body"));
    Nodes formulas;
    return alwaysRuns(names, body, found.loads.front()) &&
                   addFormulas(names, body, found.loads.front(), formulas)
               ? std::optional(found)
               : std::nullopt;
}

std::optional<Recurrence> recurrenceOf(const Program& program, const Kernel& kernel) {
    const std::vector<Access> all = effectsOf(program.names(), kernel.body).isSolitary()
                                        ? accessesOf(program, kernel, kernel.launch())
                                        : std::vector<Access>{};
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (auto found =
                all[at].writes ? recurrenceAt(program, kernel, all[at], at) : std::nullopt) {
            return found;
        }
    }
    return std::nullopt;
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    return recurrenceOf(program, kernel) ? std::vector<Option>{{{}, 1.2, Problem::Latency}}
                                         : std::vector<Option>{};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step&) {
    const auto found = recurrenceOf(program, kernel);
    if (!found) {
        return std::nullopt;
    }
    const CountedLoop& loop = found->loop;
    const std::string name =
        FreshNames(kernel.definition, program.names().fileNames()).take("carried");
    Nodes formulas;
    addFormulas(program.names(), statementsOf(loop.node->field("body")), found->loads.front(),
                formulas);
    Writer out(kernel.body);
    out.line(fmt::format("{} {}{{}};", found->store.type(), name));
    out.open("if (" + continues(loop, operandText(loop.variable->initial)) + ")");
    out.line(fmt::format("const {} {} = {};", loop.variable->type, loop.variable->name,
                         loop.variable->initial->text));
    out.copy(formulas);
    out.line(fmt::format("{} = {};", name, found->loads.front()->text));
    out.close();

    Edits edits;
    edits.surround(loop.node, out.atMargin(), "");
    for (const Node* load : found->loads) {
        edits.replace(load, name);
    }
    const Node* place = found->store.node;
    const Node* value = place->parent->field("right");
    if (place->parent->op() == "=") {
        edits.replace(place, name);
    } else {
        const bool tight = operandText(value) == value->text;
        edits.replace(place->begin, value->begin,
                      fmt::format("{} = {} {} {}", name, place->text, place->parent->op().front(),
                                  tight ? "" : "("));
        edits.append(value, tight ? "" : ")");
    }
    edits.surround(found->store.node->parent->parent, "",
                   fmt::format("{} = {};", found->store.node->text, name));
    return Rewritten{edits.apply(program.source()),
                     fmt::format("Carry {} of {} from turn to turn in a register.",
                                 found->loads.front()->text, kernel.name),
                     fmt::format("Carry {}'s running value in a register", kernel.name)};
}

} // namespace

Rule carryRule() {
    return {.name = "carry",
            .phase = Phase::Layout,
            .words = "recurrence,previous element,running value",
            .prepares = true,
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
