#include "builtin/analysis/formulas.h"

#include "builtin/analysis/effects.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith::builtin {

bool anyHolds(const Nodes& nodes, const Node* inner) {
    return std::ranges::any_of(nodes, [&](const Node* node) { return node->holds(inner); });
}

bool addFormulas(const Names& names, const Nodes& scope, const Node* node, Nodes& formulas,
                 bool mayLoad) {
    return std::ranges::all_of(names.usedIn(node), [&](const Variable* used) {
        if (!anyHolds(scope, used->identifier) || node->holds(used->identifier)) {
            return true;
        }
        if (!used->writes.empty()) {
            return false;
        }
        if (std::ranges::count(formulas, used->declaration) > 0) {
            return true;
        }
        formulas.push_back(used->declaration);
        std::ranges::sort(formulas, {}, &Node::begin);
        const Effects effects = effectsOf(names, used->declaration);
        return effects.changesNothing() && (mayLoad || !effects.loads) &&
               addFormulas(names, scope, used->declaration, formulas, mayLoad);
    });
}

bool alwaysRuns(const Names& names, const Nodes& statements, const Node* node) {
    for (; std::ranges::count(statements, node) == 0; node = node->parent) {
        const Node* parent = node->parent;
        if (parent == nullptr || parent->isLoop() ||
            parent->isAny({"compound_statement", "sizeof_expression"}) ||
            isOneOf(node->role, {"consequence", "alternative"}) ||
            (isOneOf(parent->op(), {"&&", "||"}) && node->role == "right") ||
            names.macro(calleeOf(parent)) != nullptr) {
            return false;
        }
    }
    return std::ranges::none_of(statements, [&](const Node* earlier) {
        return earlier->begin < node->begin && !jumpsOutOf(earlier).empty();
    });
}

Nodes withoutSpentFormulas(const Names& names, Nodes statements, Nodes replaced) {
    const auto isSpent = [&](const Variable* variable) {
        return !variable->uses.empty() && std::ranges::all_of(variable->uses, [&](const Node* use) {
            return anyHolds(replaced, use);
        });
    };
    for (std::size_t at = statements.size(); at-- > 0;) {
        const Node* statement = statements[at];
        if (statement->is("declaration") && effectsOf(names, statement).isFormula() &&
            std::ranges::all_of(names.declaredIn(statement), isSpent)) {
            replaced.push_back(statement);
            statements.erase(statements.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
    return statements;
}

bool readsOnlyInput(const Program& program, const Kernel& kernel, const Node* load) {
    return std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
        const std::vector<Access> all = accessesOf(program, kernel, launch);
        const Access& own = *std::ranges::find(all, load, &Access::node);
        return std::ranges::none_of(
            all, [&](auto& other) { return other.writes && mayOverlap(other, own); });
    });
}

bool isSideBySide(const Program& program, const Kernel& kernel, const Node* place,
                  const std::string& symbol) {
    return std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
        const std::vector<Access> all = accessesOf(program, kernel, launch);
        const Poly& address = std::ranges::find(all, place, &Access::node)->address;
        return address.difference(symbol) == Poly(1) && address.usesOnly({"/", "%", "min", "max"});
    });
}

std::optional<FinalStore> finalStoreOf(const Program& program, const Kernel& kernel,
                                       const Domain& domain, std::size_t axis) {
    const Nodes statements = withoutComments(domain.body);
    for (const Access& store : accessesOf(program, kernel, kernel.launch())) {
        FinalStore found{store, {}};
        if (store.exact && !store.reads && !statements.empty() &&
            store.node->parent->parent == statements.back() &&
            statements.back()->is("expression_statement") &&
            isSideBySide(program, kernel, store.node,
                         axisSymbol("threadIdx", domain.axes[axis].thread)) &&
            addFormulas(program.names(), domain.body, store.node, found.formulas)) {
            return found;
        }
    }
    return std::nullopt;
}

bool isWholeNumberType(std::string_view type) {
    return !contains(type, "double") &&
           (type == "int" || type == "uint" || type.ends_with(" int") ||
            contains(type, "unsigned") || contains(type, "long") || contains(type, "short") ||
            type.ends_with("size_t") || type.ends_with("ptrdiff_t") ||
            (contains(type, "int") && type.ends_with("_t")));
}

} // namespace warpsmith::builtin
