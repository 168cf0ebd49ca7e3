#include "builtin/analysis/product.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/analysis/reductions.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

constexpr double shortestLoop = 16;
constexpr std::size_t mostOperands = 4;

class Reader {
public:
    Reader(const Program& program, const Kernel& kernel, const Domain& domain,
           const CountedLoop& loop)
        : program_(program), names_(program.names()), kernel_(kernel), domain_(domain), loop_(loop),
          body_(statementsOf(loop.node->field("body"))), scope_(domain.body) {
        std::erase(scope_, loop.node);
        scope_.insert(scope_.end(), body_.begin(), body_.end());
    }

    std::optional<Product> read() const {
        Product product{.loop = loop_, .result = finalStoreOf(program_, kernel_, domain_, 0)};
        Nodes staged;
        for (const Access& access : accessesOf(program_, kernel_, kernel_.launch())) {
            if (!loop_.node->holds(access.node)) {
                continue;
            }
            // Past the edges an operand's value means nothing, so it must not lead to a load.
            if (!access.address.usesOnly({"/", "%", "min", "max"})) {
                return std::nullopt;
            }
            const auto same = std::ranges::find_if(product.operands, [&](const Operand& other) {
                return sameText(other.load.node, access.node) &&
                       other.load.address == access.address;
            });
            if (same != product.operands.end()) {
                same->places.push_back(access.node);
                staged.push_back(access.node);
            } else if (const auto operand = asOperand(access)) {
                product.operands.push_back(*operand);
                staged.push_back(access.node);
            }
        }
        product.usesCounter = std::ranges::any_of(loop_.variable->uses, [&](const Node* use) {
            return anyHolds(body_, use) && !anyHolds(staged, use);
        });
        const auto onFirst = std::ranges::count(product.operands, 0U, &Operand::axis);
        return onFirst > 0 && onFirst < std::ssize(product.operands) &&
                       product.operands.size() <= mostOperands
                   ? std::optional(product)
                   : std::nullopt;
    }

private:
    std::string symbolOf(std::size_t axis) const {
        return axisSymbol("threadIdx", domain_.axes[axis].thread);
    }

    /// Adds all that `node` depends on. False if one of the body's variables is no formula.
    bool addSources(const Node* node, Variables& sources) const {
        return std::ranges::all_of(names_.usedIn(node), [&](const Variable* used) {
            if (std::ranges::count(sources, used) > 0) {
                return true;
            }
            sources.push_back(used);
            return !anyHolds(scope_, used->identifier) ||
                   (used->writes.empty() && !used->array &&
                    used->declarator->parent->hasChild("=") &&
                    effectsOf(names_, used->initial).isFormula() &&
                    addSources(used->initial, sources));
        });
    }

    std::optional<Operand> asOperand(const Access& access) const {
        Operand operand{.load = access, .places = {access.node}};
        if (!access.isPlainLoad() || !alwaysRuns(names_, body_, access.node) ||
            !access.address.mentions(loop_.iteration()) ||
            !effectsOf(names_, access.node).changesNothing() ||
            !readsOnlyInput(program_, kernel_, access.node) ||
            !addSources(access.node, operand.formulas)) {
            return std::nullopt;
        }
        const bool first = std::ranges::count(operand.formulas, domain_.axes[0].index) > 0;
        operand.axis = first ? 0 : 1;
        operand.alongLoop = isSideBySide(program_, kernel_, access.node, loop_.iteration());
        const bool alone =
            first != (std::ranges::count(operand.formulas, domain_.axes[1].index) > 0);
        std::erase_if(operand.formulas,
                      [&](auto* each) { return !anyHolds(scope_, each->identifier); });
        std::ranges::sort(operand.formulas, {}, [](auto* each) { return each->identifier->begin; });
        return alone && (operand.alongLoop ||
                         isSideBySide(program_, kernel_, access.node, symbolOf(operand.axis)))
                   ? std::optional(operand)
                   : std::nullopt;
    }

    const Program& program_;
    const Names& names_;
    const Kernel& kernel_;
    const Domain& domain_;
    const CountedLoop& loop_;
    Nodes body_;
    Nodes scope_;
};

} // namespace

std::optional<Product> productOf(const Program& program, const Kernel& kernel,
                                 const Domain& domain) {
    const Names& names = program.names();
    Nodes loops;
    for (const Node* statement : domain.body) {
        const Nodes inner = statement->find([](const Node& node) { return node.isLoop(); });
        loops.insert(loops.end(), inner.begin(), inner.end());
    }
    if (domain.axes.size() < 2 || domain.axes[1].thread != 1 || !domain.repeatable ||
        !domain.exits.empty() || loops.size() != 1 ||
        std::ranges::count(domain.body, loops.front()) == 0) {
        return std::nullopt;
    }
    const auto loop = countedLoop(names, loops.front());
    const auto storesEarly = [&](const Node* statement) {
        return statement->begin <= loops.front()->begin && effectsOf(names, statement).stores;
    };
    if (!loop || loop->bound == nullptr || loop->step != nullptr ||
        !isWholeNumberType(loop->variable->type) ||
        !jumpsOutOf(loop->node->field("body")).empty() ||
        tripsOf(program, kernel.launch(), loop->node) < shortestLoop ||
        std::ranges::any_of(domain.body, storesEarly)) {
        return std::nullopt;
    }
    return Reader(program, kernel, domain, *loop).read();
}

} // namespace warpsmith::builtin
