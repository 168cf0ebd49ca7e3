// The passes of `recast` that find a further axis: in a block's own loop, in a thread's loop, or
// among the digits of a flat index.

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/analysis/row_loops.h"
#include "builtin/rewrites/recast.h"
#include "builtin/rewrites/relaunch.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// Whether `axis` of the block and of the grid is free for a new use.
bool isSpare(const Program& program, const Kernel& kernel, int axis) {
    const auto names = [&](const std::string& value) { return value.back() == "xyz"[axis]; };
    return std::ranges::none_of(effectsOf(program.names(), kernel.body).launchValues, names) &&
           std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
               return launch.grid[axis] * launch.block[axis] == Poly(1);
           });
}

/// `threadIdx.x`, or a variable that is nothing else.
bool isThread(const Names& names, const Node* node) {
    return Frame(names).value(node) == Poly::symbol("threadIdx.x");
}

/// The term of the kernel's first test by which all threads but a block's first do nothing.
const Node* loneThreadTest(const Names& names, const Kernel& kernel) {
    const Nodes statements = withoutComments(statementsOf(kernel.body));
    const auto first = std::ranges::find_if_not(statements, [&](const Node* statement) {
        return statement->is("declaration") && effectsOf(names, statement).changesNothing();
    });
    if (first == statements.end() || !(*first)->is("if_statement") ||
        (*first)->field("alternative")) {
        return nullptr;
    }
    const Nodes inner = withoutComments(statementsOf((*first)->field("consequence")));
    const bool leaves = inner.size() == 1 && inner.front()->is("return_statement");
    for (const Node* term : chainOf((*first)->field("condition"), leaves ? "||" : "&&")) {
        if (term->is("binary_expression") && (leaves || *first == statements.back()) &&
            (leaves ? isOneOf(term->op(), {"!=", ">"}) : term->op() == "==") &&
            isThread(names, term->field("left")) && term->field("right")->text == "0") {
            return term;
        }
    }
    return nullptr;
}

/// Whether a loop would serve better as an axis than as a row: it holds a loop of its own, or
/// strides through memory.
bool wantsAxis(const Program& program, const Kernel& kernel, const CountedLoop& loop) {
    const Launch& launch = kernel.launch();
    return !loop.node->field("body")->find("for_statement").empty() ||
           std::ranges::any_of(accessesOf(program, kernel, launch), [&](const Access& access) {
               return strideOf(program, launch, access, loop.iteration()) >= warpLanes;
           });
}

/// What a variable that never changes was set to, followed through; otherwise `node`.
const Node* originOf(const Names& names, const Node* node) {
    node = unbracketed(node);
    const Variable* variable = names.variable(node);
    const bool copy = variable != nullptr && variable->writes.empty() && !variable->parameter &&
                      variable->initial != nullptr && !variable->isUsedIn(variable->initial) &&
                      effectsOf(names, variable->initial).launchValues.empty();
    return copy ? originOf(names, variable->initial) : node;
}

/// Respells divisions of a flat index.
class Digits {
public:
    Digits(const Program& program, const Kernel& kernel, const Domain& domain)
        : program_(program), names_(program.names()), kernel_(kernel), domain_(domain),
          accesses_(accessesOf(program, kernel, kernel.launch())) {}

    /// `node` as a division of the index itself, if that would show a transposition.
    std::optional<std::string> respell(const Node* node) const {
        const Variable* index = domain_.axes.front().index;
        const Node* left = node->field("left");
        const Node* right = node->field("right");
        const Node* origin = originOf(names_, left);
        if (!isFixed(right) || names_.variable(unbracketed(left)) == index) {
            return std::nullopt;
        }
        if (names_.variable(origin) == index) {
            return fmt::format("{} {} {}", index->name, node->op(), right->text);
        }
        if (node->op() != "/" || !origin->is("binary_expression") ||
            !isOneOf(origin->op(), {"/", "%"}) ||
            names_.variable(unbracketed(origin->field("left"))) != index ||
            !isFixed(origin->field("right"))) {
            return std::nullopt;
        }
        const Node* outer = origin->field("right");
        if (origin->op() == "/") {
            return transposesAt(valueOf(outer) * valueOf(right))
                       ? std::optional(fmt::format("{} / ({} * {})", index->name,
                                                   operandText(outer), operandText(right)))
                       : std::nullopt;
        }
        return transposesAt(valueOf(right)) && alwaysDivides(kernel_, right, outer)
                   ? std::optional(fmt::format("{0} / {1} % ({2} / {1})", index->name,
                                               operandText(right), operandText(outer)))
                   : std::nullopt;
    }

private:
    Poly valueOf(const Node* node) const { return kernel_.launch().device.value(node); }

    bool isFixed(const Node* width) const {
        return effectsOf(names_, width).isFormula() && width->find("cast_expression").empty() &&
               std::ranges::all_of(names_.usedIn(width), [&](const Variable* used) {
                   return used != domain_.axes.front().index && !domain_.holds(used->identifier) &&
                          isWholeNumberType(used->type);
               });
    }

    static bool alwaysDivides(const Kernel& kernel, const Node* part, const Node* whole) {
        return std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
            return divides(launch.device.value(part), launch.device.value(whole));
        });
    }

    bool transposesAt(const Poly& width) const {
        return std::ranges::any_of(accesses_, [&](const Access& access) {
            return runsDown(program_, kernel_.launch(), access,
                            program_.timed(width, kernel_.launch()).value_or(0));
        });
    }

    const Program& program_;
    const Names& names_;
    const Kernel& kernel_;
    const Domain& domain_;
    std::vector<Access> accesses_;
};

} // namespace

bool recastLoneThread(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    const Node* term = loneThreadTest(names, kernel);
    if (term == nullptr || !isSpare(program, kernel, 1) || !isSpare(program, kernel, 2) ||
        effectsOf(names, kernel.body).launchValues.contains("blockDim.x") ||
        helpersSeeLaunch(names, kernel.body)) {
        return false;
    }
    for (const Node* node : kernel.body->find("field_expression")) {
        if (node->text == "threadIdx.x") {
            edits.replace(node, "0");
        }
    }
    edits.replace(term, term->op() == "==" ? "true" : "false");
    for (const Launch& launch : kernel.launches) {
        edits.replace(launch.configuration[1], "1");
    }
    return true;
}

bool recastBlockLoop(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    const Launch& launch = kernel.launch();
    const int spare = isSpare(program, kernel, 1) ? 1 : 2;
    const auto startsAtThread = [&](const Variable* each) {
        return each->initial != nullptr && !each->uses.empty() && isThread(names, each->initial);
    };
    const auto isGlobal = [&](const Variable* each) {
        const auto axis = globalIndex(kernel, *each);
        return axis && axis->thread == 0;
    };
    const Variables locals = names.declaredIn(kernel.body);
    if (!isSpare(program, kernel, spare) || launch.grid[0] == Poly(1) ||
        launch.block[0] == Poly(1) || launch.block[1] != Poly(1) ||
        helpersSeeLaunch(names, kernel.body) || std::ranges::none_of(locals, startsAtThread) ||
        std::ranges::any_of(locals, isGlobal)) {
        return false;
    }
    // The block's threads go on along a spare axis of the grid, and the blocks along one of the
    // block.
    const char other = "xyz"[spare];
    const std::map<std::string_view, std::string> meanings{
        {"threadIdx.x", fmt::format("blockIdx.{} * blockDim.x + threadIdx.x", other)},
        {"blockDim.x", fmt::format("gridDim.{} * blockDim.x", other)},
        {"blockIdx.x", "blockIdx.x * blockDim.y + threadIdx.y"},
        {"gridDim.x", "gridDim.x * blockDim.y"}};
    for (const Node* node : kernel.body->find("field_expression")) {
        if (const auto found = meanings.find(node->text); found != meanings.end()) {
            const bool bare = node->parent->isAny({"init_declarator", "assignment_expression"});
            edits.replace(node, bare ? found->second : "(" + found->second + ")");
        }
    }
    for (const Node* node : kernel.body->find("for_statement")) {
        const auto loop = countedLoop(names, node);
        const auto stepsByBlock = [&](const Launch& each) {
            return each.device.value(loop->step) == each.block[0];
        };
        if (loop && loop->step != nullptr && isThread(names, loop->variable->initial) &&
            std::ranges::all_of(kernel.launches, stepsByBlock)) {
            edits.replace(loop->step, meanings.at("blockDim.x"));
        }
    }
    return true;
}

bool recastOuterLoop(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    const auto domain = domainOf(program, kernel);
    const Nodes statements = domain ? withoutComments(domain->body) : Nodes{};
    const auto loop = statements.empty() ? std::nullopt : countedLoop(names, statements.back());
    const int axis = domain ? static_cast<int>(domain->axes.size()) : 3;
    if (!loop || axis > 2 || loop->bound == nullptr || loop->step != nullptr ||
        loop->variable->initial->text != "0" || !isSpare(program, kernel, axis) ||
        !domain->repeatable || !wantsAxis(program, kernel, *loop)) {
        return false;
    }
    const auto isFormula = [&](const Node* statement) {
        return statement == loop->node ||
               (statement->is("declaration") && effectsOf(names, statement).isFormula());
    };
    const auto varies = [&](const Variable* used) {
        return domain->holds(used->identifier) ||
               std::ranges::count(domain->axes, used, &Axis::index) > 0;
    };
    if (!std::ranges::all_of(statements, isFormula) || !isSteady(names, loop->bound, kernel.body) ||
        std::ranges::any_of(names.usedIn(loop->bound), varies) ||
        !hasIndependentTurns(program, kernel, *domain, loop->node)) {
        return false;
    }
    const char letter = "xyz"[axis];
    edits.replace(loop->variable->initial,
                  fmt::format("blockIdx.{0} * blockDim.{0} + threadIdx.{0}", letter));
    edits.replace(loop->node->field("update"),
                  fmt::format("{1} += gridDim.{0} * blockDim.{0}", letter, loop->variable->name));
    return true;
}

bool recastRemainder(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Variable* rest : names.declaredIn(kernel.body)) {
        const auto dividesIt = [&](const Node* write) {
            return isOneOf(write->op(), {"/=", "%=", "-=", "="}) &&
                   loneStatementOf(write) == write->parent &&
                   write->parent->parent == rest->declaration->parent &&
                   (write->op() != "=" || isOneOf(write->field("right")->op(), {"/", "%"}));
        };
        if (rest->writes.empty() || rest->initial == nullptr || !rest->isScalar() ||
            rest->reference || !rest->declaration->parent->is("compound_statement") ||
            !isWholeNumberType(rest->type) || !std::ranges::all_of(rest->writes, dividesIt)) {
            continue;
        }
        // The last change first, so that the new name never changes.
        const Node* write = rest->writes.back();
        const Node* right = write->field("right");
        const std::string name = FreshNames(kernel.definition, names.fileNames()).take(rest->name);
        edits.replace(write, fmt::format("const {} {} = {}", rest->type, name,
                                         write->op() == "=" ? right->str()
                                                            : fmt::format("{} {} {}", rest->name,
                                                                          write->op().front(),
                                                                          operandText(right))));
        for (const Node* use : rest->uses) {
            if (use->begin >= write->end()) {
                edits.replace(use, name);
            }
        }
        return true;
    }
    return false;
}

bool recastDigits(const Program& program, const Kernel& kernel, Edits& edits) {
    const auto domain = domainOf(program, kernel);
    if (!domain || domain->axes.size() != 1) {
        return false;
    }
    const Digits digits(program, kernel, *domain);
    for (const Node* node : kernel.body->find("binary_expression")) {
        if (const auto text = isOneOf(node->op(), {"/", "%"}) && domain->holds(node)
                                  ? digits.respell(node)
                                  : std::nullopt) {
            edits.replace(node, *text);
            return true;
        }
    }
    return false;
}

} // namespace warpsmith::builtin
