#include "builtin/rewrites/jam.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr Integer maxFullUnroll = 16;

/// What comes before the name in a declaration of `variable` alone: "const float* ".
std::string typeText(const Variable& variable, bool keepConst) {
    const bool constant = variable.isConst() && (keepConst || variable.pointers > 0);
    return fmt::format("{}{}{} ", constant ? "const " : "", variable.type,
                       std::string(variable.pointers, '*'));
}

} // namespace

Jam::Jam(const Program& program, const Kernel& kernel, const Domain& domain, JamPlan plan,
         FreshNames& fresh)
    : program_(program), names_(program.names()), kernel_(kernel), domain_(domain),
      plan_(std::move(plan)), fresh_(fresh), replaced_(plan_.replaced) {
    for (const Launch& launch : kernel.launches) {
        accesses_.push_back(accessesOf(program, kernel, launch));
    }
    for (const CopiedIndex& index : plan_.indices) {
        kinds_[index.axis->index] = Kind::Recomputed;
    }
    for (const Node* statement : domain.body) {
        for (const Variable* variable : names_.declaredIn(statement)) {
            classify(*variable);
        }
    }
    parts_ = divide(domain.body);
    settleExpressions();
    if (!sharesLoop()) {
        for (const Part& part : parts_) {
            if (!part.common && &part == &parts_.back()) {
                chooseTransfers(part.statements);
            }
        }
    }
}

void Jam::classify(const Variable& variable) {
    Kind& kind = kinds_[&variable] = Kind::Private;
    const Node* owner = variable.declaration->parent;
    if (owner->is("for_statement")) {
        // The header is judged as if the loop were shared, to find out whether it can be.
        kind = Kind::Common;
        kind = canShare(owner) ? Kind::Common : Kind::Private;
    } else if (variable.writes.empty() && variable.initial != nullptr) {
        const Effects effects = effectsOf(names_, variable.initial);
        if (isCommon(variable.initial) && effects.changesNothing()) {
            kind = Kind::Common;
        } else if (!variable.array && isRecomputable(variable.initial)) {
            kind = Kind::Recomputed;
        }
    }
    // A declaration of several is not taken apart unless they are all of one kind.
    for (const Variable* other : names_.declaredIn(variable.declaration)) {
        if (kinds_.contains(other) && kinds_[other] != kind && !owner->is("for_statement")) {
            kinds_[other] = kind = Kind::Private;
        }
    }
}

bool Jam::isCommon(const Node* node) const {
    return std::ranges::all_of(names_.usedIn(node), [&](const Variable* used) {
        return !kinds_.contains(used) || kinds_.at(used) == Kind::Common;
    });
}

bool Jam::isRecomputable(const Node* node) const {
    return effectsOf(names_, node).isFormula() &&
           std::ranges::all_of(names_.usedIn(node), [&](const Variable* used) {
               return !kinds_.contains(used) || kinds_.at(used) != Kind::Private;
           });
}

bool Jam::declaresOnly(const Node* statement, Kind kind) const {
    const Variables declared = names_.declaredIn(statement);
    return statement->is("declaration") && !declared.empty() &&
           std::ranges::all_of(declared,
                               [&](auto* variable) { return kinds_.at(variable) == kind; });
}

bool Jam::canShare(const Node* loop) const {
    const Node* start = loop->is("for_statement") ? loop->field("initializer") : nullptr;
    const Node* body = loop->field("body");
    if (start == nullptr || !start->is("declaration") || !effectsOf(names_, body).loads) {
        return false;
    }
    const Variables counters = names_.declaredIn(start);
    const auto isAlike = [&](const Node* part) {
        return part == body || (isCommon(part) && !effectsOf(names_, part).stores);
    };
    return counters.size() == 1 && !counters.front()->isWrittenIn(body) &&
           std::ranges::all_of(loop->children, isAlike) &&
           std::ranges::all_of(jumpsOutOf(body),
                               [](const Node* jump) { return jump->is("continue_statement"); });
}

Nodes Jam::flatten(const Nodes& statements) const {
    Nodes flat;
    for (const Node* statement : withoutComments(statements)) {
        const auto found = plan_.settled.find(statement);
        if (found == plan_.settled.end()) {
            flat.push_back(statement);
            continue;
        }
        const Node* otherwise = statement->field("alternative");
        const Node* taken = otherwise != nullptr ? otherwise->operands().back() : nullptr;
        taken = found->second ? statement->field("consequence") : taken;
        // A branch's names would clash with their namesakes once it has lost its braces.
        const auto clashes = [&](const Variable* inner) {
            return std::ranges::any_of(kinds_, [&](const auto& entry) {
                return entry.first->name == inner->name &&
                       !statement->holds(entry.first->identifier);
            });
        };
        if (taken != nullptr && statement != withoutComments(statements).back() &&
            std::ranges::any_of(names_.declaredIn(taken), clashes)) {
            flat.push_back(statement);
        } else if (taken != nullptr) {
            const Nodes inner = flatten(statementsOf(taken));
            flat.insert(flat.end(), inner.begin(), inner.end());
        }
    }
    return flat;
}

std::vector<Jam::Part> Jam::divide(const Nodes& statements) const {
    std::vector<Part> parts;
    bool jumped = false; // After a jump, the rest must be in the loop that the jump continues.
    for (const Node* statement : flatten(statements)) {
        const bool open = !parts.empty() && !parts.back().common;
        if (!jumped && declaresOnly(statement, Kind::Recomputed)) {
            continue;
        }
        if (!jumped && declaresOnly(statement, Kind::Common)) {
            const bool early = open && (!effectsOf(names_, statement).loads ||
                                        std::ranges::none_of(parts.back().statements, [&](auto* s) {
                                            return effectsOf(names_, s).stores;
                                        }));
            parts.insert(parts.end() - (early ? 1 : 0), {{statement}, true, {}});
        } else if (!jumped && statement->isLoop() && canShare(statement)) {
            parts.push_back({{statement}, true, divide(statementsOf(statement->field("body")))});
        } else {
            if (!open) {
                parts.emplace_back();
            }
            parts.back().statements.push_back(statement);
            jumped |= !jumpsOutOf(statement).empty();
        }
    }
    return parts;
}

bool Jam::sharesLoop() const {
    return std::ranges::any_of(
        parts_, [](const Part& part) { return part.common && part.statements.front()->isLoop(); });
}

void Jam::settleExpressions() {
    for (const auto& [test, holds] : plan_.settled) {
        if (test->is("conditional_expression")) {
            // The test stays, as a constant, because the other branch has a say in the type.
            plan_.edits.replace(test->field("condition"), holds ? "true" : "false");
            replaced_.push_back(test->field("condition"));
        }
    }
}

bool Jam::findArrays(const std::vector<Part>& parts) {
    for (const Part& part : parts) {
        for (const Node* statement : part.common ? Nodes{} : part.statements) {
            const Variables declared =
                statement->is("declaration") ? names_.declaredIn(statement) : Variables{};
            const auto outlives = [&](const Variable* variable) {
                return std::ranges::any_of(variable->uses, [&](const Node* use) {
                    return !anyHolds(part.statements, use) && &part != &parts.back();
                });
            };
            if (std::ranges::any_of(declared, outlives)) {
                arrays_.insert(declared.begin(), declared.end());
            }
        }
        if (!findArrays(part.inner)) {
            return false;
        }
    }
    return std::ranges::none_of(arrays_, [](const Variable* variable) {
        return variable->type == "auto" ||
               (variable->initial != nullptr &&
                (variable->array || variable->initial->is("argument_list")));
    });
}

bool Jam::write(Writer& out) {
    const bool hides =
        std::ranges::any_of(kinds_, [](auto& entry) { return entry.first->shadows; });
    if (hides || !findArrays(parts_)) {
        return false;
    }
    for (const Variable* variable : arrays_) {
        for (const Node* use : variable->uses) {
            plan_.edits.replace(use, fmt::format("{}[{}]", variable->name, plan_.counter));
        }
    }
    writeParts(out, parts_);
    return true;
}

void Jam::writeParts(Writer& out, const std::vector<Part>& parts) {
    for (const Part& part : parts) {
        if (!part.common) {
            const bool transfers = &part == &parts_.back();
            for (const bool wide : {true, false}) {
                if (transfers) {
                    writeTransfers(out, false, wide);
                }
            }
            writeRun(out, part.statements);
            if (transfers) {
                writeTransfers(out, true, true);
            }
        } else if (part.statements.front()->isLoop()) {
            writeLoop(out, part);
        } else {
            out.copy(part.statements, plan_.edits);
        }
    }
}

void Jam::writeLoop(Writer& out, const Part& part) {
    if (plan_.writeLoop) {
        plan_.writeLoop(out, [&] { writeParts(out, part.inner); });
        return;
    }
    const Node* loop = part.statements.front();
    const auto counted = countedLoop(names_, loop);
    const auto trips =
        counted ? kernel_.launch().device.atCompileTime().trips(*counted).constant() : std::nullopt;
    if (trips.value_or(maxFullUnroll + 1) <= maxFullUnroll) {
        out.line("#pragma unroll");
    } else if (loop->find([](const Node& node) { return node.isLoop(); }).size() == 1) {
        out.line(fmt::format("#pragma unroll {}", plan_.unroll));
    }
    const std::string_view header = loop->text.substr(0, loop->field("body")->begin - loop->begin);
    out.open(header.substr(0, tokenise(header).back().end()));
    writeParts(out, part.inner);
    out.close();
}

void Jam::writeRun(Writer& out, const Nodes& run) {
    Nodes work;
    for (const Node* statement : run) {
        const Variables declared =
            statement->is("declaration") ? names_.declaredIn(statement) : Variables{};
        bool idle = !declared.empty();
        for (const Variable* variable : declared) {
            if (arrays_.contains(variable)) {
                const std::string_view dimensions = variable->declarator->text.substr(
                    variable->identifier->end() - variable->declarator->begin);
                out.line(fmt::format("{}{}[{}]{};", typeText(*variable, false), variable->name,
                                     plan_.count, dimensions));
            }
            idle &= arrays_.contains(variable) && variable->initial == nullptr;
        }
        if (!idle) {
            work.push_back(statement);
        }
    }
    if (work.empty()) {
        return;
    }
    const bool stores =
        std::ranges::any_of(work, [&](const Node* node) { return effectsOf(names_, node).stores; });
    out.openCount(plan_.counter, plan_.count);
    // A copy past the edge repeats the last one's loads and arithmetic, but must store nothing.
    for (const CopiedIndex& index : plan_.indices) {
        if (stores && !index.clamped.empty()) {
            out.line(fmt::format("if ({}) continue;", index.axis->beyond(index.value)));
        }
    }
    declareFor(out, work, !stores);
    for (const Node* statement : work) {
        writeStatement(out, statement);
    }
    out.close();
}

void Jam::writeStatement(Writer& out, const Node* statement) const {
    const Variables declared =
        statement->is("declaration") ? names_.declaredIn(statement) : Variables{};
    if (declared.empty() || !arrays_.contains(declared.front())) {
        if (const Node* pragma = statement->isLoop() ? pragmaOf(statement) : nullptr) {
            out.copy(pragma);
        }
        out.copy(statement, plan_.edits);
        return;
    }
    for (const Variable* variable : declared) {
        if (variable->initial != nullptr) {
            out.line(fmt::format("{}[{}] = {};", variable->name, plan_.counter,
                                 plan_.edits.render(variable->initial)));
        }
    }
}

void Jam::declareFor(Writer& out, const Nodes& nodes, bool clamp, bool early) const {
    std::map<std::size_t, const Variable*> needed; // In the order of the source.
    for (Nodes pending = nodes; !pending.empty();) {
        const Node* node = pending.back();
        pending.pop_back();
        for (const Variable* used : names_.usedIn(node)) {
            const auto counts = [&](const Node* use) {
                return node->holds(use) && std::ranges::none_of(replaced_, [&](const Node* gone) {
                           return gone != node && node->holds(gone) && gone->holds(use);
                       });
            };
            if (kinds_.contains(used) &&
                (kinds_.at(used) == Kind::Recomputed ||
                 (early && kinds_.at(used) == Kind::Common)) &&
                !anyHolds(nodes, used->identifier) && std::ranges::any_of(used->uses, counts) &&
                needed.emplace(used->identifier->begin, used).second &&
                domain_.holds(used->identifier)) {
                pending.push_back(used->initial);
            }
        }
    }
    for (const CopiedIndex& index : plan_.indices) {
        if (needed.erase(index.axis->index->identifier->begin) > 0) {
            out.line(fmt::format("const {} {} = {};", index.axis->type, index.axis->index->name,
                                 clamp && !index.clamped.empty() ? index.clamped : index.value));
        }
    }
    for (const auto& [place, variable] : needed) {
        const bool bracketed = variable->initial->is("argument_list");
        out.line(fmt::format("{}{}{}{};", typeText(*variable, true), variable->name,
                             bracketed ? "" : " = ", plan_.edits.render(variable->initial)));
    }
}

} // namespace warpsmith::builtin
