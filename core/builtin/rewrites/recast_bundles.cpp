// The pass of `recast` that undoes a coarsening made by hand, so that the rules can choose another.

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/recast.h"
#include "builtin/rewrites/relaunch.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr Integer mostTurns = 16;

/// A loop of a few turns, in which `base` plus what the turn adds counts through one axis.
class Bundle {
public:
    Bundle(const Program& program, const Kernel& kernel, const CountedLoop& loop,
           const Variable& base, int axis)
        : program_(program), names_(program.names()), kernel_(kernel), launch_(kernel.launch()),
          loop_(loop), base_(base), axis_(axis), thread_(axisSymbol("threadIdx", axis)),
          turns_(launch_.device.trips(loop).constant().value_or(0)),
          threads_(launch_.block[axis].constant().value_or(0)) {}

    bool fits() {
        const Poly thread = Poly::symbol(thread_);
        const Poly first = Poly::symbol(axisSymbol("blockIdx", axis_)) * Poly(turns_ * threads_);
        const Poly start = valueOf(base_.initial);
        together_ = start == first + thread * Poly(turns_);
        const auto isFound = [&](const Node* node) {
            const bool named = node->is("field_expression") && node->text.ends_with("xyz"[axis_]) &&
                               isLaunchVariable(node->field("argument")->text);
            return !named || base_.initial->holds(node);
        };
        whole_ = start + Poly::symbol(loop_.iteration()) * Poly(together_ ? 1 : threads_);
        return turns_ > 1 && turns_ <= mostTurns && threads_ > 0 &&
               (together_ || start == first + thread) &&
               std::ranges::all_of(kernel_.body->find("field_expression"), isFound) &&
               onlySums(base_) && onlySums(*loop_.variable) && turnsAreApart();
    }

    bool write(Edits& edits) const {
        const auto grid = componentsOf(names_, launch_.configuration[0]);
        const Variable* shared = names_.variable(launch_.configuration[0]);
        if (!grid || axis_ >= std::ssize(*grid) || (shared != nullptr && shared->uses.size() > 1)) {
            return false;
        }
        edits.replace((*grid)[axis_], fmt::format("{} * {}", operandText((*grid)[axis_]), turns_));
        edits.replace(base_.initial,
                      fmt::format("{0} * blockDim.{1} + threadIdx.{1}",
                                  Axis{.type = base_.type, .grid = axis_}.blockIndex(),
                                  "xyz"[axis_]));
        Edits inner;
        const Node* body = loop_.node->field("body");
        for (const Node* sum : body->find("binary_expression")) {
            if (valueOf(sum) == whole_) {
                inner.replace(sum, base_.name);
            }
        }
        for (const Node* use : loop_.variable->uses) {
            inner.replace(use, "0");
        }
        Writer out(loop_.node->parent);
        out.copy(statementsOf(body), inner);
        edits.replace(loop_.node, out.inPlace());
        if (const Node* pragma = pragmaOf(loop_.node)) {
            edits.remove(pragma);
        }
        return true;
    }

private:
    Poly valueOf(const Node* node) const { return launch_.withBlock(launch_.device.value(node)); }

    /// Whether it depends on the thread and the turn only through the index that they make.
    bool followsWhole(const Poly& value) const {
        const std::string turn = loop_.iteration();
        const Poly later =
            value.substitute(turn, Poly::symbol(turn) + Poly(together_ ? turns_ : 1));
        return later ==
               value.substitute(thread_, Poly::symbol(thread_) + Poly(together_ ? 1 : threads_));
    }

    bool onlySums(const Variable& variable) const {
        return std::ranges::all_of(variable.uses, [&](const Node* node) {
            if (loop_.node->holds(node) && !loop_.node->field("body")->holds(node)) {
                return true;
            }
            while (node->parent->isAny({"parenthesized_expression", "cast_expression"}) ||
                   (node->parent->is("binary_expression") &&
                    isOneOf(node->parent->op(), {"+", "-", "*"}))) {
                node = node->parent;
            }
            return valueOf(node).usesOnly({}) && followsWhole(valueOf(node));
        });
    }

    bool turnsAreApart() const {
        const std::vector<Access> all = accessesOf(program_, kernel_, launch_);
        const auto isOwn = [&](const Access& write) {
            return write.exact && write.address.usesOnly({}) &&
                   write.address.mentions(loop_.iteration()) &&
                   std::ranges::all_of(all, [&](const Access& other) {
                       return !mayOverlap(write, other) ||
                              (other.exact && other.address == write.address);
                   });
        };
        const auto isCarried = [&](const Variable* used) {
            return !loop_.node->holds(used->identifier) && used->isWrittenIn(loop_.node);
        };
        return std::ranges::none_of(names_.usedIn(loop_.node), isCarried) &&
               std::ranges::all_of(all, [&](const Access& each) {
                   return !each.writes || (loop_.node->holds(each.node) && isOwn(each));
               });
    }

    const Program& program_;
    const Names& names_;
    const Kernel& kernel_;
    const Launch& launch_;
    const CountedLoop& loop_;
    const Variable& base_;
    int axis_;
    std::string thread_;
    Integer turns_;
    Integer threads_;
    bool together_ = false; ///< A thread's turns are neighbours, and not a block's width apart.
    Poly whole_;
};

} // namespace

bool recastBundle(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    const Node* last = withoutComments(statementsOf(kernel.body)).back();
    const auto loop = countedLoop(names, last);
    const Variables locals = names.declaredIn(kernel.body);
    if (!loop || loop->variable->initial->text != "0" || kernel.launches.size() != 1 ||
        !jumpsOutOf(last->field("body")).empty() || helpersSeeLaunch(names, kernel.body) ||
        std::ranges::any_of(locals, &Variable::shadows)) {
        return false;
    }
    for (const Variable* base : locals) {
        const bool plain = base->initial != nullptr && base->writes.empty() && base->isScalar() &&
                           isWholeNumberType(base->type) &&
                           base->declaration->parent == kernel.body;
        for (int axis = 0; plain && axis < 2; ++axis) {
            if (Bundle bundle(program, kernel, *loop, *base, axis); bundle.fits()) {
                return bundle.write(edits);
            }
        }
    }
    return false;
}

} // namespace warpsmith::builtin
