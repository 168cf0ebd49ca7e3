// The passes of `recast` that make a thread's index a plain place in the grid.

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/recast.h"
#include "builtin/rewrites/relaunch.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

Poly launchValue(std::string_view name, int axis) {
    return Poly::symbol(axisSymbol(name, axis));
}

bool isSigned(const Variable* variable) {
    return isOneOf(variable->type, {"int", "long", "long long", "int32_t", "int64_t", "ptrdiff_t"});
}

/// By how much `index` lies past the thread's place along `axis`; 0 unless that is one number.
Integer shiftOf(const Kernel& kernel, const Variable& index, int axis) {
    const Poly place = launchValue("blockIdx", axis) * launchValue("blockDim", axis) +
                       launchValue("threadIdx", axis);
    std::set<Integer> shifts;
    for (const Launch& launch : kernel.launches) {
        shifts.insert(
            launch.withBlock(launch.device.value(index.initial) - place).constant().value_or(0));
    }
    return shifts.size() == 1 ? *shifts.begin() : 0;
}

/// Makes the tests of `index` against a bound tests of `place`. False if there are none.
bool shiftBounds(const Names& names, const Variable& index, const std::string& place, Integer shift,
                 Edits& edits) {
    bool any = false;
    for (const Node* use : index.uses) {
        const Node* test = use->parent;
        if (!orderingOf(test) || use->role != "left" ||
            test->field("right")->is("number_literal")) {
            continue;
        }
        const Node* bound = test->field("right");
        if (shift == 1 && isOneOf(test->op(), {"<=", ">"})) {
            edits.replace(test->field("operator"), test->op() == ">" ? ">=" : "<");
        } else if (isSigned(&index) && std::ranges::all_of(names.usedIn(bound), isSigned)) {
            edits.replace(bound, fmt::format("{} - {}", operandText(bound), shift));
        } else {
            continue;
        }
        edits.replace(use, place);
        any = true;
    }
    return any;
}

} // namespace

std::optional<std::string> extentIn(const Program& program, const Kernel& kernel, const Axis& axis,
                                    Edits& edits) {
    const auto counts = [&](const Variable* given) {
        return given->writes.empty() && std::ranges::all_of(kernel.launches, [&](auto& launch) {
                   return launch.device.value(given->identifier) ==
                          launch.grid[axis.grid] * launch.block[axis.thread];
               });
    };
    if (const auto found = std::ranges::find_if(kernel.parameters, counts);
        found != kernel.parameters.end()) {
        return (*found)->name;
    }
    const Launch& launch = kernel.launch();
    const auto grid = componentsOf(program.names(), launch.configuration[0]);
    const auto threads = launch.block[axis.thread].constant();
    const Nodes declarators = program.names().tree().root()->find([&](const Node& node) {
        return node.is("function_declarator") && plainName(node.field("declarator")) == kernel.name;
    });
    if (kernel.launches.size() != 1 || !grid || axis.grid >= std::ssize(*grid) || !threads ||
        declarators.size() != 1 || kernel.parameters.empty()) {
        return std::nullopt;
    }
    if (const auto total = (launch.grid[axis.grid] * Poly(*threads)).constant()) {
        return std::to_string(*total);
    }
    const std::string name =
        FreshNames(kernel.definition, program.names().fileNames()).take(axis.index->name + "Count");
    edits.append(kernel.parameters.back()->declaration, fmt::format(", {} {}", axis.type, name));
    edits.append(argumentsOf(launch.call).back(),
                 ", " + operandText((*grid)[axis.grid]) +
                     (*threads == 1 ? "" : fmt::format(" * {}", *threads)));
    return name;
}

bool recastShifted(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Variable* index : names.declaredIn(kernel.body)) {
        if (index->declaration->parent != kernel.body || index->initial == nullptr ||
            !index->writes.empty() || !index->isScalar() || !isWholeNumberType(index->type) ||
            effectsOf(names, index->initial).launchValues.empty()) {
            continue;
        }
        for (int axis = 0; axis < 3; ++axis) {
            const Integer shift = shiftOf(kernel, *index, axis);
            const std::string place =
                FreshNames(kernel.definition, names.fileNames()).take(index->name + "FromZero");
            if (shift <= 0 || !shiftBounds(names, *index, place, shift, edits)) {
                continue;
            }
            edits.insertAbove(index->declaration,
                              fmt::format("const {0} {1} = {2} * blockDim.{3} + threadIdx.{3};",
                                          index->type, place,
                                          Axis{.type = index->type, .grid = axis}.blockIndex(),
                                          "xyz"[axis]));
            edits.replace(index->initial, fmt::format("{} + {}", place, shift));
            return true;
        }
    }
    return false;
}

bool recastShares(const Program& program, const Kernel& kernel, Edits& edits) {
    const Names& names = program.names();
    for (const Variable* index : names.declaredIn(kernel.body)) {
        const auto axis = index->declaration->parent == kernel.body && index->writes.empty()
                              ? globalIndex(kernel, *index)
                              : std::nullopt;
        const auto findsItsShare = [](const Node* use) {
            const Node* element = use->enclosing("subscript_expression");
            return use->enclosingLoop() == nullptr &&
                   ((element != nullptr && isWritten(element)) || use->parent->op() == "*");
        };
        if (!axis || std::ranges::none_of(index->uses, findsItsShare)) {
            continue;
        }
        const Poly all = launchValue("gridDim", axis->grid) * launchValue("blockDim", axis->thread);
        const Nodes strides = kernel.body->find([&](const Node& node) {
            return node.is("binary_expression") && node.op() == "*" &&
                   std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
                       return launch.withBlock(launch.device.value(&node) - all) == Poly();
                   });
        });
        const auto extent =
            strides.empty() ? std::nullopt : extentIn(program, kernel, *axis, edits);
        if (extent) {
            for (const Node* stride : strides) {
                edits.replace(stride, *extent);
            }
            return true;
        }
    }
    return false;
}

} // namespace warpsmith::builtin
