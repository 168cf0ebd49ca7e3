// A flat index that the kernel splits with / and % becomes two, so that later rewrites see the
// rows.

#include "builtin/analysis/effects.h"
#include "builtin/analysis/reductions.h"
#include "builtin/rewrites/planes.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/rule.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr Integer narrowestRow = 16;

/// Every `index / width` and `index % width`, for the width of the narrowest rows, or of
/// those down whose columns some elements lie side by side.
Nodes splitsOf(const Program& program, const Kernel& kernel, const Domain& domain) {
    const Names& names = program.names();
    const Axis& axis = domain.axes.front();
    Nodes splits = kernel.body->find([&](const Node& node) {
        if (!node.is("binary_expression") || !isOneOf(node.op(), {"/", "%"}) ||
            !domain.holds(&node) || names.variable(unbracketed(node.field("left"))) != axis.index) {
            return false;
        }
        const Node* width = node.field("right");
        const auto isFixed = [&](const Variable* used) {
            return used != axis.index && !domain.holds(used->identifier) &&
                   !isOneOf(used->type, {"float", "double"});
        };
        return effectsOf(names, width).isFormula() && uncast(width) == unbracketed(width) &&
               std::ranges::all_of(names.usedIn(width), isFixed) &&
               std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
                   return divides(launch.device.value(width), axis.extent(launch));
               });
    });
    const auto widthOf = [&](const Node* split) {
        const Launch& launch = kernel.launch();
        return program.timed(launch.device.value(split->field("right")), launch).value_or(0);
    };
    const Node* chosen = splits.empty() ? nullptr : std::ranges::min(splits, {}, widthOf);
    const std::vector<Access> accesses = accessesOf(program, kernel, kernel.launch());
    for (const Access& access : accesses) {
        for (const Node* split : splits) {
            chosen = runsDown(program, kernel.launch(), access, widthOf(split)) ? split : chosen;
        }
    }
    std::erase_if(splits, [&](const Node* split) {
        return widthOf(chosen) < narrowestRow ||
               !sameText(split->field("right"), chosen->field("right"));
    });
    return splits;
}

/// How many rows there are, as source.
std::string heightOf(const Names& names, const Axis& axis, const Node* width) {
    const Node* bound = unbracketed(axis.bound);
    if (const Variable* total = names.variable(bound);
        total && !total->parameter && total->initial) {
        bound = unbracketed(total->initial);
    }
    if (bound->op() == "*" && sameText(uncast(bound->field("right")), width)) {
        return bound->field("left")->str();
    }
    if (bound->op() == "*" && sameText(uncast(bound->field("left")), width)) {
        return bound->field("right")->str();
    }
    return fmt::format("{} / {}", operandText(axis.bound), operandText(width));
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step&) {
    const auto domain = domainOf(program, kernel);
    if (!domain || domain->axes.size() != 1 || !domain->repeatable || domain->axes[0].inclusive ||
        domain->axes[0].grid != 0 || kernel.launch().grid[1] != Poly(1)) {
        return std::nullopt;
    }
    const Nodes splits = splitsOf(program, kernel, *domain);
    if (splits.empty()) {
        return std::nullopt;
    }
    const Names& names = program.names();
    const Axis& flat = domain->axes.front();
    const Node* width = splits.front()->field("right");

    // Only a loop gains enough from a third axis to be worth the grid's limit along z.
    const auto loops = [](const Node* statement) {
        return !statement->find("for_statement").empty();
    };
    if (const auto source = std::ranges::any_of(domain->body, loops)
                                ? unflattenPlanes(program, kernel, *domain, width)
                                : std::nullopt) {
        return Rewritten{*source,
                         "Index it by plane, row and column, in a grid of three dimensions.",
                         "Unflatten " + kernel.name};
    }

    // The two indices take the names that the kernel gave them, where it did.
    std::map<std::string_view, std::string> named;
    Nodes body = domain->body;
    for (const Node* split : splits) {
        const Node* statement = split->enclosing("declaration");
        const Variables declared = statement != nullptr ? names.declaredIn(statement) : Variables{};
        if (declared.size() == 1 && declared[0]->initial == split && declared[0]->writes.empty() &&
            declared[0]->type == flat.type && std::ranges::count(body, statement) > 0 &&
            named.emplace(split->op(), declared[0]->name).second) {
            std::erase(body, statement);
        }
    }
    FreshNames fresh(kernel.definition, names.fileNames());
    const std::string column = named.contains("%") ? named["%"] : fresh.take("col");
    const std::string row = named.contains("/") ? named["/"] : fresh.take("row");
    Edits inBody = domain->exitingBy("return;");
    for (const Node* split : splits) {
        inBody.replace(withBrackets(split), split->op() == "%" ? column : row);
    }
    const auto isWhole = [&](const Node* use) {
        return domain->holds(use) && std::ranges::count(splits, withBrackets(use)->parent) == 0;
    };

    Writer out(kernel.body);
    out.copy(domain->preamble);
    out.line(
        fmt::format("const {} {} = blockIdx.x * blockDim.x + threadIdx.x;", flat.type, column));
    out.line(fmt::format("const {} {} = blockIdx.y * blockDim.y + threadIdx.y;", flat.type, row));
    out.open(fmt::format("if ({} >= {} || {} >= {})", column, width->text, row,
                         heightOf(names, flat, width)));
    out.line("return;");
    out.close();
    if (std::ranges::any_of(flat.index->uses, isWhole)) {
        out.line(fmt::format("const {} {} = {} * {} + {};", flat.type, flat.index->name, row,
                             operandText(width), column));
    }
    out.copy(body, inBody);

    Axis across = flat;
    across.bound = width;
    std::vector<AxisLaunch> axes{launchOf(program, kernel, across, "32", "32"),
                                 launchOf(program, kernel, flat, "8", "8")};
    axes[1].thread = axes[1].grid = 1;
    axes[1].extent = [&, all = axes[1].extent](const Launch& launch) -> std::optional<std::string> {
        const auto total = all(launch);
        const auto each = atLaunch(program, kernel, launch, width);
        return total && each ? std::optional(fmt::format("({}) / ({})", *total, *each))
                             : std::nullopt;
    };
    Edits edits;
    edits.replace(kernel.body, out.finish());
    if (!relaunch(program, kernel, axes, edits)) {
        return std::nullopt;
    }
    return Rewritten{
        edits.apply(program.source()),
        fmt::format("Index it by {} and {}, in a grid of two dimensions.", row, column),
        "Unflatten " + kernel.name};
}

} // namespace

Rule unflattenRule() {
    return {.name = "unflatten",
            .phase = Phase::Layout,
            .prepares = true,
            .options = [](const Program&, const Kernel&) { return std::vector<Option>{}; },
            .apply = apply};
}

} // namespace warpsmith::builtin
