#include "builtin/analysis/domain.h"

#include "builtin/analysis/effects.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

Poly launchValue(std::string_view variable, int axis) {
    return Poly::symbol(axisSymbol(variable, axis));
}

Poly placeInGrid(const Axis& axis) {
    return launchValue("blockIdx", axis.grid) * launchValue("blockDim", axis.thread) +
           launchValue("threadIdx", axis.thread);
}

bool equalsAtEveryLaunch(const Kernel& kernel, const Node* expression, const Poly& wanted) {
    return std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
        return launch.withBlock(launch.device.value(expression)) == launch.withBlock(wanted);
    });
}

bool isBareReturn(const Node* statement) {
    const Nodes inner = withoutComments(statementsOf(statement));
    return inner.size() == 1 && inner.front()->is("return_statement");
}

class Reader {
public:
    Reader(const Program& program, const Kernel& kernel)
        : names_(program.names()), kernel_(kernel) {}

    std::optional<Domain> read() {
        if (kernel_.escapes || !effectsOf(names_, kernel_.body).isSolitary()) {
            return std::nullopt;
        }
        scan(statementsOf(kernel_.body));
        std::ranges::sort(domain_.axes, {}, &Axis::thread);
        if (domain_.axes.empty() || domain_.axes.front().thread != 0 || !sortOpening()) {
            return std::nullopt;
        }
        domain_.body.insert(domain_.body.end(), work_.begin(), work_.end());
        return isSelfContained() && findExits() && hasNoSpareThreads() ? std::optional(domain_)
                                                                       : std::nullopt;
    }

private:
    /// Splits statements into the opening, which declares and guards, and the work.
    void scan(const Nodes& statements) {
        const Nodes real = withoutComments(statements);
        Nodes comments;
        for (auto at = statements.begin(); at != statements.end(); ++at) {
            const Node* statement = *at;
            if (statement->is("comment")) {
                (statement->startsLine() ? comments : opening_).push_back(statement);
                continue;
            }
            const bool guard = statement->is("if_statement") && !statement->field("alternative");
            const bool leaves = guard && isBareReturn(statement->field("consequence"));
            const bool declares =
                statement->is("declaration") && effectsOf(names_, statement).changesNothing();
            std::optional<Nodes> inner;
            if (!leaves && statement == real.back()) {
                inner = guard ? guarded(statement) : strided(statement);
            }
            if (!declares && !leaves && !inner) {
                work_ = comments;
                work_.insert(work_.end(), at, statements.end());
                return;
            }
            std::erase_if(comments, [](const Node* comment) { return comment->isPragma(); });
            opening_.insert(opening_.end(), comments.begin(), comments.end());
            comments.clear();
            if (inner) {
                scan(*inner);
                return;
            }
            if (declares || !takeBounds(statement->field("condition"), false)) {
                opening_.push_back(statement);
            }
        }
    }

    std::optional<Nodes> guarded(const Node* statement) {
        return takeBounds(statement->field("condition"), true)
                   ? std::optional(statementsOf(statement->field("consequence")))
                   : std::nullopt;
    }

    /// The body of a grid-stride loop.
    std::optional<Nodes> strided(const Node* loop) {
        if (!loop->isAny({"for_statement", "while_statement"}) || !loop->field("condition")) {
            return std::nullopt;
        }
        Nodes inner = statementsOf(loop->field("body"));
        const Node* update = loop->field("update");
        if (const Nodes real = withoutComments(inner); loop->is("while_statement")) {
            if (real.empty() || !real.back()->is("expression_statement") ||
                !jumpsOutOf(loop->field("body")).empty()) {
                return std::nullopt;
            }
            update = real.back()->operands().front();
            std::erase(inner, real.back());
        }
        const auto axis = boundedAxis(loop->field("condition"), true);
        const Node* start = loop->field("initializer");
        if (!axis || update == nullptr || update->op() != "+=" ||
            axis->index->writes != Nodes{update} ||
            (start != nullptr && names_.declaredIn(start) != Variables{axis->index})) {
            return std::nullopt;
        }
        const Poly step =
            launchValue("gridDim", axis->grid) * launchValue("blockDim", axis->thread);
        if (!equalsAtEveryLaunch(kernel_, update->field("right"), step)) {
            return std::nullopt;
        }
        domain_.followsBlockDim &= kernel_.launch().device.value(update->field("right")) == step;
        loops_.push_back(loop);
        add(*axis);
        return inner;
    }

    std::optional<Axis> boundedAxis(const Node* comparison, bool holds) const {
        const auto order = orderingOf(comparison, holds);
        const Variable* index = order ? names_.variable(uncast(order->less)) : nullptr;
        auto axis = index != nullptr ? globalIndex(kernel_, *index) : std::nullopt;
        if (!axis || std::ranges::any_of(domain_.axes, [&](const Axis& other) {
                return other.thread == axis->thread || other.grid == axis->grid;
            })) {
            return std::nullopt;
        }
        axis->bound = order->greater;
        axis->inclusive = !order->strict;
        const auto isFixed = [](const std::string& symbol) {
            return !isLaunchVariable(symbol.substr(0, symbol.find('.')));
        };
        const bool fixed = effectsOf(names_, axis->bound).isFormula() &&
                           std::ranges::all_of(axis->extent(kernel_.launch()).symbols(), isFixed);
        return fixed ? axis : std::nullopt;
    }

    /// Takes the axes that a guard bounds. True if it says nothing else.
    bool takeBounds(const Node* condition, bool holds) {
        bool all = true;
        for (const Node* term : chainOf(condition, holds ? "&&" : "||")) {
            const auto axis = boundedAxis(term, holds);
            if (axis && axis->index->writes.empty() && gridCovers(kernel_, *axis)) {
                add(*axis);
            } else {
                all = false;
            }
        }
        return all;
    }

    void add(const Axis& axis) {
        domain_.followsBlockDim &=
            kernel_.launch().device.value(axis.index->initial) == placeInGrid(axis);
        domain_.axes.push_back(axis);
    }

    bool isIndex(const Variable* variable) const {
        return std::ranges::count(domain_.axes, variable, &Axis::index) > 0;
    }

    /// Whether `node` depends on how values are dealt to threads.
    bool seesLaunch(const Node* node) const {
        const auto dealt = [&](const std::string& value) {
            return value.starts_with("threadIdx") || value.starts_with("blockDim") ||
                   std::ranges::count(domain_.axes, value.back() - 'x', &Axis::grid) > 0;
        };
        return std::ranges::any_of(effectsOf(names_, node).launchValues, dealt) ||
               std::ranges::any_of(names_.usedIn(node),
                                   [&](const Variable* used) { return dropped_.contains(used); });
    }

    bool belongsInBody(const Node* statement) const {
        const auto varies = [&](const Variable* used) {
            return isIndex(used) || domain_.holds(used->identifier);
        };
        const auto changes = [](const Variable* declared) { return !declared->writes.empty(); };
        return !statement->is("declaration") || effectsOf(names_, statement).loads ||
               std::ranges::any_of(names_.usedIn(statement), varies) ||
               std::ranges::any_of(names_.declaredIn(statement), changes);
    }

    /// Deals the opening to the preamble and the body, and drops what only finds the indices.
    bool sortOpening() {
        Nodes comments;
        Nodes* last = &domain_.preamble;
        for (const Node* statement : opening_) {
            if (statement->is("comment")) {
                (statement->startsLine() ? comments : *last).push_back(statement);
                continue;
            }
            const Variables declared = names_.declaredIn(statement);
            const bool drop = statement->is("declaration") && seesLaunch(statement);
            last = !drop && belongsInBody(statement) ? &domain_.body : &domain_.preamble;
            last->insert(last->end(), comments.begin(), comments.end());
            comments.clear();
            for (const Variable* variable : declared) {
                if (drop && !isIndex(variable)) {
                    dropped_.insert(variable);
                } else if (!drop && (isIndex(variable) || isCarried(*variable))) {
                    return false;
                }
            }
            if (!drop) {
                last->push_back(statement);
            }
        }
        domain_.preamble.insert(domain_.preamble.end(), comments.begin(), comments.end());
        return true;
    }

    /// Whether it keeps something from one turn of a grid-stride loop to the next.
    bool isCarried(const Variable& variable) const {
        return std::ranges::any_of(loops_, [&](const Node* loop) {
            return !loop->holds(variable.identifier) &&
                   (!variable.writes.empty() ||
                    std::ranges::any_of(names_.usedIn(variable.declaration), [&](auto* used) {
                        return isIndex(used) && used->isWrittenIn(loop);
                    }));
        });
    }

    bool isSelfContained() {
        const auto isKnownEarly = [&](const Variable* used) {
            return used->writes.empty() && !domain_.holds(used->identifier) &&
                   !dropped_.contains(used);
        };
        domain_.repeatable = std::ranges::all_of(
            kernel_.parameters, [](const Variable* given) { return given->writes.empty(); });
        return (domain_.repeatable || loops_.empty()) &&
               std::ranges::none_of(domain_.body,
                                    [&](const Node* node) { return seesLaunch(node); }) &&
               std::ranges::none_of(names_.declaredIn(kernel_.body),
                                    [&](const Variable* local) {
                                        return local->shadows &&
                                               std::ranges::count(opening_, local->declaration) > 0;
                                    }) &&
               std::ranges::all_of(domain_.axes, [&](const Axis& axis) {
                   return std::ranges::all_of(names_.usedIn(axis.bound), isKnownEarly);
               });
    }

    bool findExits() {
        const Node* innermost = loops_.empty() ? nullptr : loops_.back();
        for (const Node* statement : domain_.body) {
            for (const Node* jump : jumpsOutOf(statement)) {
                // In a grid-stride loop, any other jump would skip the thread's later values.
                if (innermost != nullptr && !jump->is("continue_statement")) {
                    return false;
                }
                domain_.repeatable &= jump->enclosingLoop() == innermost;
                domain_.exits.push_back(jump);
            }
        }
        return true;
    }

    bool hasNoSpareThreads() const {
        for (int thread = 0; thread < 3; ++thread) {
            const auto single = [&](const Launch& launch) {
                return launch.block[thread] == Poly(1);
            };
            if (std::ranges::count(domain_.axes, thread, &Axis::thread) == 0 &&
                !std::ranges::all_of(kernel_.launches, single)) {
                return false;
            }
        }
        return true;
    }

    const Names& names_;
    const Kernel& kernel_;
    Domain domain_;
    Nodes opening_;
    Nodes work_;
    Nodes loops_;
    std::set<const Variable*> dropped_;
};

} // namespace

std::string Axis::within(std::string_view value) const {
    return fmt::format("{} {} {}", value, inclusive ? "<=" : "<", bound->text);
}

std::string Axis::beyond(std::string_view value) const {
    return fmt::format("{} {} {}", value, inclusive ? ">" : ">=", bound->text);
}

std::string Axis::left(std::string_view value) const {
    return fmt::format("{} - {}{}", operandText(bound), value, inclusive ? " + 1" : "");
}

Poly Axis::extent(const Launch& launch) const {
    return launch.device.value(bound) + Poly(inclusive ? 1 : 0);
}

std::string Axis::blockIndex() const {
    const std::string name = axisSymbol("blockIdx", grid);
    const bool narrow = isOneOf(type, {"int", "unsigned", "unsigned int", "uint32_t", "int32_t"});
    return narrow ? name : fmt::format("static_cast<{}>({})", type, name);
}

bool Domain::holds(const Node* node) const {
    return std::ranges::any_of(body, [&](const Node* statement) { return statement->holds(node); });
}

Edits Domain::exitingBy(const std::string& jump) const {
    Edits edits;
    for (const Node* exit : exits) {
        edits.replace(exit, jump);
    }
    return edits;
}

std::optional<Domain> domainOf(const Program& program, const Kernel& kernel) {
    return Reader(program, kernel).read();
}

std::optional<Axis> globalIndex(const Kernel& kernel, const Variable& index) {
    if (index.initial == nullptr || index.parameter || !index.isScalar() ||
        isOneOf(index.type, {"float", "double"})) {
        return std::nullopt;
    }
    Axis axis{.index = &index, .type = index.type};
    if (index.type == "auto") {
        const auto converts = [](const Node& node) {
            return node.isAny({"cast_expression", "call_expression"});
        };
        axis.type = index.initial->find(converts).empty() ? "unsigned" : "long long";
    }
    for (axis.thread = 0; axis.thread < 3; ++axis.thread) {
        for (axis.grid = 0; axis.grid < 3; ++axis.grid) {
            if (equalsAtEveryLaunch(kernel, index.initial, placeInGrid(axis))) {
                return axis;
            }
        }
    }
    return std::nullopt;
}

bool gridCovers(const Kernel& kernel, const Axis& axis) {
    // Ceiling division has too many spellings to match, so the inequality is tried on sizes that
    // fall on, beside and far from the multiples of any block, and past any likely cap on the grid.
    static constexpr std::array<Integer, 12> samples{1,   2,    3,    7,     31,     33,
                                                     257, 1025, 4099, 65537, 999983, 1'000'000'007};
    constexpr std::size_t rounds = 96;
    return std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
        const Poly spare = launch.grid[axis.grid] * launch.block[axis.thread] - axis.extent(launch);
        std::size_t known = 0;
        for (std::size_t round = 0; round < rounds; ++round) {
            const auto value = spare.evaluate([&](const std::string& symbol) {
                const std::size_t mixed = std::hash<std::string>{}(symbol + std::to_string(round));
                return samples[(round < samples.size() ? round : mixed) % samples.size()];
            });
            if (value && *value < 0) {
                return false;
            }
            known += value ? 1 : 0;
        }
        return known >= rounds / 4;
    });
}

} // namespace warpsmith::builtin
