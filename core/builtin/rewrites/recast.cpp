// Other spellings of an index or a loop become the ones that the analyses know. It gains nothing
// alone, so it only ever comes in the same move as a mapping.

#include "builtin/rewrites/recast.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/records.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/rule.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int maxChanges = 40;

bool isSingle(const Kernel& kernel, Shape Launch::* shape, int axis) {
    return std::ranges::all_of(
        kernel.launches, [&](const Launch& launch) { return (launch.*shape)[axis] == Poly(1); });
}

std::string placeInGrid(int axis) {
    return fmt::format("blockIdx.{0} * blockDim.{0} + threadIdx.{0}", "xyz"[axis]);
}

void replaceAll(const Kernel& kernel, const std::string& old, const std::string& text,
                Edits& edits) {
    for (const Node* node : kernel.body->find("field_expression")) {
        const bool bare = node->parent->isAny({"init_declarator", "assignment_expression"});
        if (node->text == old) {
            edits.replace(node, bare ? text : "(" + text + ")");
        }
    }
}

/// Whether neighbouring elements lie along an axis of the grid, and not along a warp.
bool runsAlongGrid(const Program& program, const Kernel& kernel, int axis) {
    const Launch& launch = kernel.launch();
    return std::ranges::any_of(accessesOf(program, kernel, launch), [&](const Access& access) {
        return strideOf(program, launch, access, axisSymbol("blockIdx", axis)) == 1 &&
               strideOf(program, launch, access, "threadIdx.x") > 8;
    });
}

/// Whether the blocks along an axis each load in a loop what the others do, as in a product.
bool isReusedAlongGrid(const Program& program, const Kernel& kernel, int axis) {
    const std::vector<Access> accesses = accessesOf(program, kernel, kernel.launch());
    const std::string block = axisSymbol("blockIdx", axis);
    const auto follows = [&](const std::string& one, const std::string& other) {
        return std::ranges::any_of(accesses, [&](const Access& access) {
            return access.trips > 1 && access.address.mentions(one) &&
                   !access.address.mentions(other);
        });
    };
    return axis == 1 && follows(block, "threadIdx.x") && follows("threadIdx.x", block);
}

/// In a grid of one block, a loop that steps by the block's size, as a number, steps by the grid's.
void respellSteps(const Program& program, const Kernel& kernel, int axis, Edits& edits) {
    for (const Node* node : kernel.body->find("for_statement")) {
        const auto loop = countedLoop(program.names(), node);
        const auto stepsByBlock = [&](const Launch& launch) {
            return launch.device.value(loop->step) == launch.block[axis] &&
                   launch.device.value(loop->variable->initial) ==
                       Poly::symbol(axisSymbol("threadIdx", axis));
        };
        if (loop && loop->step != nullptr && std::ranges::all_of(kernel.launches, stepsByBlock)) {
            edits.replace(loop->step, fmt::format("gridDim.{0} * blockDim.{0}", "xyz"[axis]));
        }
    }
}

/// In blocks of one thread, blockIdx is the place in the grid; in a grid of one block, threadIdx
/// is.
bool recastIndex(const Program& program, const Kernel& kernel, Edits& edits) {
    const std::set<std::string> used = effectsOf(program.names(), kernel.body).launchValues;
    if (used.empty() && threadsOf(program, kernel.launch()) == 1 &&
        kernel.launch().grid[0] == Poly(1) && kernel.launch().block[0] == Poly(1)) {
        const std::string job =
            FreshNames(kernel.definition, program.names().fileNames()).take("job");
        edits.insertAbove(withoutComments(statementsOf(kernel.body)).front(),
                          fmt::format("const int {} = {};", job, placeInGrid(0)));
        return true;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const std::string block = axisSymbol("blockIdx", axis);
        const std::string thread = axisSymbol("threadIdx", axis);
        const std::string threads = axisSymbol("blockDim", axis);
        const std::string blocks = axisSymbol("gridDim", axis);
        const bool byBlock =
            used.contains(block) && !used.contains(thread) &&
            isSingle(kernel, &Launch::block, axis) &&
            (isSingle(kernel, &Launch::block, 0) || runsAlongGrid(program, kernel, axis) ||
             isReusedAlongGrid(program, kernel, axis));
        const bool byThread =
            used.contains(thread) && !used.contains(block) && isSingle(kernel, &Launch::grid, axis);
        if (byThread) {
            respellSteps(program, kernel, axis, edits);
        }
        if (byBlock || byThread) {
            replaceAll(kernel, byBlock ? block : thread, placeInGrid(axis), edits);
            replaceAll(kernel, byBlock ? blocks : threads, fmt::format("{} * {}", blocks, threads),
                       edits);
            return true;
        }
    }
    return false;
}

/// A place in the grid that is spelt out wherever it is needed gets a name.
bool recastUnnamed(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (int axis = 0; axis < 3; ++axis) {
        const auto symbol = [&](std::string_view name) {
            return Poly::symbol(axisSymbol(name, axis));
        };
        const Poly place = symbol("blockIdx") * symbol("blockDim") + symbol("threadIdx");
        const auto isPlace = [&](const Node* node) { return Frame(names).value(node) == place; };
        const Nodes spelt = kernel.body->find([&](const Node& node) {
            return node.is("binary_expression") && node.op() == "+" &&
                   node.find("cast_expression").empty() && isPlace(&node);
        });
        if (spelt.empty() || std::ranges::any_of(names.declaredIn(kernel.body), [&](auto* each) {
                return each->initial != nullptr && isPlace(each->initial);
            })) {
            continue;
        }
        const std::string name = FreshNames(kernel.definition, names.fileNames()).take("index");
        edits.insertAbove(withoutComments(statementsOf(kernel.body)).front(),
                          fmt::format("const unsigned {} = {};", name, placeInGrid(axis)));
        for (const Node* node : spelt) {
            edits.replace(node->parent->is("parenthesized_expression") ? node->parent : node, name);
        }
        return true;
    }
    return false;
}

/// An index that the grid fits exactly gets the bound that another grid will need.
bool recastBound(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    const auto domain = domainOf(program, kernel);
    for (const Variable* index : names.declaredIn(kernel.body)) {
        const auto bounds = [&](const Node& node) {
            return std::ranges::any_of(std::array{true, false}, [&](bool holds) {
                const auto order =
                    node.is("binary_expression") ? orderingOf(&node, holds) : std::nullopt;
                return order && names.variable(uncast(order->less)) == index;
            });
        };
        const auto axis = index->declaration->parent == kernel.body && index->writes.empty()
                              ? globalIndex(kernel, *index)
                              : std::nullopt;
        // An index that only starts a grid-stride loop has its bound there.
        const auto startsLoop = [](const Node* use) {
            const Node* declaration = use->enclosing("declaration");
            return declaration != nullptr && declaration->role == "initializer" &&
                   use->parent->is("init_declarator");
        };
        if (!axis || !kernel.body->find(bounds).empty() ||
            (!index->uses.empty() && std::ranges::all_of(index->uses, startsLoop)) ||
            (domain && std::ranges::count(domain->axes, axis->thread, &Axis::thread) > 0)) {
            continue;
        }
        if (const auto extent = extentIn(program, kernel, *axis, edits)) {
            edits.surround(index->declaration, "",
                           fmt::format("if ({} >= {}) return;", index->name, *extent));
            return true;
        }
    }
    return false;
}

/// A pointer in a structure that is passed by value gets a name of its own.
bool recastMember(const Program& program, const Kernel& kernel, Edits& edits) {
    for (const Variable* record : kernel.parameters) {
        for (const Field& field :
             record->writes.empty() ? fieldsOf(program.names(), *record) : std::vector<Field>{}) {
            const Nodes uses = kernel.body->find([&](const Node& node) {
                return node.is("field_expression") && node.field("field")->text == field.name &&
                       program.names().variable(node.field("argument")) == record &&
                       !node.parent->is("init_declarator");
            });
            if (!field.type.ends_with('*') || uses.empty()) {
                continue;
            }
            const std::string name = FreshNames(kernel.definition, program.names().fileNames())
                                         .take(prefixed(record->name, field.name));
            edits.insertAbove(withoutComments(statementsOf(kernel.body)).front(),
                              fmt::format("{} {} = {};", field.type, name, uses[0]->text));
            for (const Node* use : uses) {
                edits.replace(use, name);
            }
            return true;
        }
    }
    return false;
}

/// `a += batch * size;` at the top of a kernel becomes a pointer of its own, where that parameter's
/// change is what hides the kernel's axes or keeps a thread from taking several elements.
bool recastOffset(const Program& program, const Kernel& kernel, Edits& edits) {
    const auto domain = domainOf(program, kernel);
    for (const Variable* pointer :
         domain && domain->axes.size() == 1 && !kernel.body->find("for_statement").empty()
             ? Variables{}
             : kernel.parameters) {
        const Node* write = pointer->writes.size() == 1 ? pointer->writes.front() : nullptr;
        if (pointer->pointers != 1 || write == nullptr || write->op() != "+=" ||
            write->parent->parent != kernel.body || !write->parent->is("expression_statement")) {
            continue;
        }
        const std::string name = FreshNames(kernel.definition, program.names().fileNames())
                                     .take(prefixed("own", pointer->name));
        edits.replace(write, fmt::format("{}{} = {} + {}", typeOf(*pointer), name, pointer->name,
                                         operandText(write->field("right"))));
        for (const Node* use : pointer->uses) {
            if (use->begin >= write->end()) {
                edits.replace(use, name);
            }
        }
        return true;
    }
    return false;
}

/// These may make plain a kernel that the analyses cannot follow at all.
constexpr std::array revealing{recastGridGroup, recastAccessor, recastFold, recastReference,
                               recastCall};

constexpr std::array respelling{
    recastAuto,       recastBestPlace, recastMember,    recastWhile,    recastDeclaration,
    recastHeader,     recastStepping,  recastAtomic,    recastBranches, recastRemainder,
    recastLoneThread, recastKnownTest, recastBundle,    recastIndex,    recastShifted,
    recastUnnamed,    recastShares,    recastBlockLoop, recastBound,    recastOffset,
    recastDigits,     recastOuterLoop};

std::optional<Rewritten> apply(const Program& original, const Kernel& given, const Step&) {
    const Effects effects = effectsOf(original.names(), given.body);
    if (given.escapes || effects.barriers || effects.warpWide || effects.shared ||
        withoutComments(statementsOf(given.body)).empty()) {
        return std::nullopt;
    }
    std::unique_ptr<Program> changed;
    for (int change = 0; change < maxChanges; ++change) {
        const Program& program = changed ? *changed : original;
        const Kernel& kernel = *program.kernel(given.name);
        Edits edits;
        const auto changes = [&](auto pass) { return pass(program, kernel, edits); };
        const bool found = std::ranges::any_of(revealing, changes) ||
                           (effectsOf(program.names(), kernel.body).isSolitary() &&
                            std::ranges::any_of(respelling, changes));
        const std::string source = edits.apply(program.source());
        auto next = found && source != program.source()
                        ? Program::read(source, program.task(), program.device())
                        : nullptr;
        if (!next || next->kernel(given.name) == nullptr ||
            withoutComments(statementsOf(next->kernel(given.name)->body)).empty()) {
            break;
        }
        changed = std::move(next);
    }
    return changed ? std::optional(Rewritten{changed->source(),
                                             "Spell its indices and loops in the usual way first.",
                                             "Recast " + given.name})
                   : std::nullopt;
}

} // namespace

Rule recastRule() {
    return {.name = "recast",
            .phase = Phase::Layout,
            .prepares = true,
            .options = [](const Program&, const Kernel&) { return std::vector<Option>{}; },
            .apply = apply};
}

} // namespace warpsmith::builtin
