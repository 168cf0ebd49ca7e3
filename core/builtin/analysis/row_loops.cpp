#include "builtin/analysis/row_loops.h"

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

constexpr double shortestLoop = 8;

class Planner {
public:
    Planner(const Program& program, const Kernel& kernel, const Domain& domain, bool allowRunning)
        : program_(program), names_(program.names()), kernel_(kernel), domain_(domain),
          allowRunning_(allowRunning) {
        for (const Launch& launch : kernel.launches) {
            accesses_.push_back(accessesOf(program, kernel, launch));
        }
    }

    std::optional<RowPlan> plan() {
        if (!std::ranges::all_of(domain_.body, [&](const Node* node) { return visit(node); }) ||
            plan_.loops.empty()) {
            return std::nullopt;
        }
        for (RowLoop& row : plan_.loops) {
            row.fences = fencesFor(row.loop.node);
        }
        for (RowStore& store : plan_.stores) {
            store.fences = fencesFor(store.statement);
        }
        return plan_;
    }

    bool hasIndependentTurns(const Node* loop) const {
        const auto row = asRowLoop(loop);
        return row && row->accumulators.empty();
    }

private:
    bool visit(const Node* node) {
        if (const auto row = asRowLoop(node); row && (isCoalesced(*row) || !hasBetterLoop(node))) {
            plan_.loops.push_back(*row);
            return true;
        }
        if (!effectsOf(names_, node).stores && node->find("for_statement").empty()) {
            return true;
        }
        if (node->is("expression_statement")) {
            plan_.stores.push_back({node, {}});
            return std::ranges::none_of(
                names_.usedIn(node), [&](const Variable* used) { return used->isWrittenIn(node); });
        }
        return (node->kind.ends_with("statement") || node->is("else_clause")) &&
               std::ranges::all_of(node->children, [&](const Node* child) { return visit(child); });
    }

    bool hasBetterLoop(const Node* loop) const {
        return std::ranges::any_of(loop->field("body")->find("for_statement"),
                                   [&](const Node* inner) {
                                       const auto row = asRowLoop(inner);
                                       return row && isCoalesced(*row);
                                   });
    }

    /// Whether the accesses that move with the loop move by one element.
    bool isCoalesced(const RowLoop& row) const {
        int votes = 0;
        for (const Access& access : accesses_.front()) {
            const auto stride = strideOf(program_, kernel_.launch(), access, row.loop.iteration());
            if (stride.value_or(0) != 0) {
                votes += std::abs(*stride) <= 2 ? 1 : -1;
            }
        }
        return votes > 0;
    }

    std::optional<RowLoop> asRowLoop(const Node* node) const {
        const auto loop = node->is("for_statement") ? countedLoop(names_, node) : std::nullopt;
        if (!loop || loop->bound == nullptr || !jumpsOutOf(node).empty() ||
            !loop->variable->declarator->parent->hasChild("=") ||
            sizeOfType(loop->variable->type) < 4 ||
            isOneOf(loop->variable->type, {"float", "double"}) ||
            tripsOf(program_, kernel_.launch(), node) < shortestLoop ||
            std::ranges::any_of(jumpsOutOf(node->field("body")),
                                [](const Node* jump) { return jump->is("break_statement"); })) {
            return std::nullopt;
        }
        RowLoop row{.loop = *loop};
        for (const Node* test : node->find("if_statement")) {
            if (const auto best = asBestWithPlace(test, *loop)) {
                row.accumulators.push_back(*best);
            }
        }
        for (const Variable* used : names_.usedIn(node)) {
            const bool known = std::ranges::any_of(row.accumulators, [&](const Accumulator& each) {
                return each.variable == used || each.place == used;
            });
            if (!known && used->isWrittenIn(node) && !node->holds(used->identifier)) {
                if (const auto sum = asAccumulator(*used, node)) {
                    row.accumulators.push_back(*sum);
                } else if (const auto running = asRunning(*used, *loop)) {
                    row.running.push_back(*running);
                } else {
                    return std::nullopt;
                }
            }
        }
        const auto independent = [&](const auto& all) { return turnsAreIndependent(*loop, all); };
        return std::ranges::all_of(accesses_, independent) ? std::optional(row) : std::nullopt;
    }

    /// `if (v > best) { best = v; place = counter; }`, and its close relations.
    std::optional<Accumulator> asBestWithPlace(const Node* test, const CountedLoop& loop) const {
        const auto order = orderingOf(test->field("condition"));
        Nodes sets = test->field("consequence")->find("assignment_expression");
        const auto isPlain = [](const Node* set) {
            return set->op() == "=" && set->parent->is("expression_statement");
        };
        if (!order || test->field("alternative") != nullptr || sets.size() != 2 ||
            withoutComments(statementsOf(test->field("consequence"))) !=
                Nodes{sets[0]->parent, sets[1]->parent} ||
            !std::ranges::all_of(sets, isPlain)) {
            return std::nullopt;
        }
        if (names_.variable(uncast(sets[0]->field("right"))) == loop.variable) {
            std::swap(sets[0], sets[1]);
        }
        const Variable* best = names_.variable(sets[0]->field("left"));
        const Variable* place = names_.variable(sets[1]->field("left"));
        const auto isOwn = [&](const Variable* each, std::ptrdiff_t uses) {
            return each != nullptr && each->isScalar() && each->type != "auto" &&
                   sizeOfType(each->type) >= 4 && domain_.holds(each->identifier) &&
                   !loop.node->holds(each->identifier) &&
                   std::ranges::count_if(each->uses,
                                         [&](auto* use) { return loop.node->holds(use); }) == uses;
        };
        if (!isOwn(best, 2) || !isOwn(place, 1) ||
            names_.variable(uncast(sets[1]->field("right"))) != loop.variable) {
            return std::nullopt;
        }
        const bool rises = names_.variable(unbracketed(order->less)) == best;
        // Where a tie replaces the best, the place that it starts with must lose to any other.
        const bool startsLowest = place->writes.size() == 1 && place->initial != nullptr &&
                                  Frame(names_).value(place->initial).constant().value_or(1) <= 0;
        if (!sameText(rises ? order->less : order->greater, sets[0]->field("left")) ||
            !sameText(rises ? order->greater : order->less, sets[0]->field("right")) ||
            !(order->strict || startsLowest)) {
            return std::nullopt;
        }
        return Accumulator{best, rises ? Combine::Max : Combine::Min, true, place, order->strict};
    }

    std::optional<Accumulator> asAccumulator(const Variable& variable, const Node* loop) const {
        std::set<Combine> ops;
        for (const Node* use : variable.uses) {
            if (!loop->holds(use)) {
                continue;
            }
            const auto found = accumulationAround(names_, use);
            if (!found || std::ranges::count(found->mentions, use) == 0) {
                return std::nullopt;
            }
            ops.insert(found->op);
        }
        if (ops.size() != 1 || !variable.isScalar() || !domain_.holds(variable.identifier) ||
            variable.type == "auto" || sizeOfType(variable.type) < 4) {
            return std::nullopt;
        }
        const Combine op = *ops.begin();
        const bool fresh = variable.initial != nullptr &&
                           variable.declaration->enclosingLoop() == loop->enclosingLoop() &&
                           std::ranges::none_of(variable.writes, [&](auto* write) {
                               return write->begin < loop->begin;
                           });
        const bool neutral =
            fresh && Frame(names_).value(variable.initial) == Poly(op == Combine::Product ? 1 : 0);
        return Accumulator{&variable, op, neutral || isRepeatable(op)};
    }

    std::optional<Running> asRunning(const Variable& variable, const CountedLoop& loop) const {
        const Nodes body = statementsOf(loop.node->field("body"));
        Nodes writes = variable.writes;
        std::erase_if(writes, [&](const Node* write) { return !loop.node->holds(write); });
        const auto fold = accumulationAround(names_, writes.front());
        if (!allowRunning_ || loop.step != nullptr || writes.size() != 1 || !fold ||
            isBitwise(fold->op) || names_.variable(fold->target) != &variable ||
            !variable.isScalar() || !domain_.holds(variable.identifier) ||
            variable.type == "auto" || sizeOfType(variable.type) < 4 ||
            !anyHolds(body, fold->statement) || !jumpsOutOf(loop.node->field("body")).empty()) {
            return std::nullopt;
        }
        const Node* step =
            *std::ranges::find_if(body, [&](auto* each) { return each->holds(fold->statement); });
        Running running{&variable, fold->op, {step}};
        if (!addFormulas(names_, body, step, running.statements, true)) {
            return std::nullopt;
        }
        const auto standsAlone = [&](const Node* statement) {
            const auto isSteady = [&](const Variable* used) {
                return used == &variable || used == loop.variable ||
                       statement->holds(used->identifier) || !used->isWrittenIn(loop.node);
            };
            const auto isFolded = [&](const Node* use) {
                return !statement->holds(use) || std::ranges::count(fold->mentions, use) > 0;
            };
            return !effectsOf(names_, statement).stores && !followsStore(statement, loop.node) &&
                   std::ranges::all_of(names_.usedIn(statement), isSteady) &&
                   std::ranges::all_of(variable.uses, isFolded);
        };
        return std::ranges::all_of(running.statements, standsAlone) ? std::optional(running)
                                                                    : std::nullopt;
    }

    /// Whether `statement` may load what the same turn of `loop` has stored.
    bool followsStore(const Node* statement, const Node* loop) const {
        return std::ranges::any_of(accesses_, [&](const std::vector<Access>& all) {
            return std::ranges::any_of(all, [&](const Access& store) {
                return store.writes && loop->holds(store.node) &&
                       store.node->begin < statement->begin &&
                       std::ranges::any_of(
                           all,
                           [&](const Access& load) {
                               return statement->holds(load.node) && mayOverlap(store, load);
                           });
            });
        });
    }

    /// Each turn writes elements of its own, and no other turn touches them.
    bool turnsAreIndependent(const CountedLoop& loop, const std::vector<Access>& all) const {
        const auto isOwn = [&](const Access& write) {
            const Poly stride = write.address.difference(loop.iteration());
            const auto inner = [&](const Node* other) {
                const auto counted = countedLoop(names_, other);
                return counted && write.address.mentions(counted->iteration());
            };
            return write.exact && stride != Poly() && stride.usesOnly({}) &&
                   !stride.mentions(loop.iteration()) &&
                   write.address.usesOnly({"/", "%", "min", "max", "load"}) &&
                   std::ranges::none_of(loop.node->field("body")->find("for_statement"), inner);
        };
        const auto isBlind = [](const Access& access) {
            return access.atomic != nullptr && access.atomic->parent->is("expression_statement") &&
                   isOneOf(calleeOf(access.atomic), {"atomicAdd", "atomicMax", "atomicMin"});
        };
        for (const Access& write : all) {
            const auto agrees = [&](const Access& other) {
                return !loop.node->holds(other.node) || !mayOverlap(write, other) ||
                       (isBlind(write) && isBlind(other)) ||
                       (isOwn(write) && other.exact && other.address == write.address);
            };
            if (write.writes && loop.node->holds(write.node) && !std::ranges::all_of(all, agrees)) {
                return false;
            }
        }
        return true;
    }

    /// The address, such that two are equal only if the same lane makes both accesses.
    std::optional<Poly> laneAddress(const Access& access) const {
        for (const RowLoop& row : plan_.loops) {
            if (row.loop.node->field("body")->holds(access.node) && access.exact &&
                row.running.empty() && access.address.usesOnly({"/", "%"}) &&
                !domain_.holds(row.loop.node->enclosingLoop())) {
                return access.address.substitute(row.loop.iteration(), Poly::symbol("#turn"));
            }
        }
        return std::nullopt;
    }

    Fences fencesFor(const Node* unit) const {
        Fences fences;
        const bool repeats = domain_.holds(unit->enclosingLoop());
        for (const std::vector<Access>& all : accesses_) {
            for (const Access& write : all) {
                for (const Access& other :
                     write.writes && unit->holds(write.node) ? all : std::vector<Access>{}) {
                    const bool sameLane =
                        laneAddress(write) && laneAddress(write) == laneAddress(other);
                    const bool own = unit->holds(other.node) && !(repeats && unit->isLoop());
                    if (!sameLane && !own && mayOverlap(write, other)) {
                        fences.before |= repeats || other.node->begin < unit->begin;
                        fences.after |= repeats || other.node->begin > unit->begin;
                    }
                }
            }
        }
        return fences;
    }

    const Program& program_;
    const Names& names_;
    const Kernel& kernel_;
    const Domain& domain_;
    bool allowRunning_;
    std::vector<std::vector<Access>> accesses_; ///< For each launch.
    RowPlan plan_;
};

} // namespace

bool hasIndependentTurns(const Program& program, const Kernel& kernel, const Domain& domain,
                         const Node* loop) {
    return Planner(program, kernel, domain, false).hasIndependentTurns(loop);
}

std::optional<RowPlan> planRows(const Program& program, const Kernel& kernel, const Domain& domain,
                                bool allowRunning) {
    return Planner(program, kernel, domain, allowRunning).plan();
}

} // namespace warpsmith::builtin
