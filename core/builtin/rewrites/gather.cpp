// In a block reduction, each thread gathers several elements before the tree, so that the tree,
// its barriers and the block's one result are paid for less often.

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/block_reduction.h"
#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/helpers.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/rule.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// The expression to divide so that a launch, and all that depends on its size, has fewer blocks.
const Node* blockCountOf(const Names& names, const Launch& launch, bool partials) {
    const Node* grid = unbracketed(launch.configuration[0]);
    const auto parts = componentsOf(names, grid);
    const Variable* shape = names.variable(grid);
    if (!parts || parts->empty() ||
        (parts->front() != grid && shape && shape->uses.size() > 1 && !partials)) {
        return nullptr;
    }
    if (!partials) {
        return parts->front();
    }
    // Whatever reads the blocks' results must learn their number from the same variable.
    const Variable* count = names.variable(unbracketed(parts->front()));
    const bool handedOn = count != nullptr && count->initial != nullptr && !count->parameter &&
                          count->writes.empty() && count->uses.size() > 1 &&
                          count->declarator->parent->hasChild("=");
    return handedOn ? count->initial : nullptr;
}

/// Whether every other kernel that sees the blocks' results only folds them together, and is told
/// how many there are.
bool partialsAreOnlyFolded(const Program& program, const Kernel& kernel,
                           const BlockReduction& found) {
    const Poly& results = found.output.address;
    const Argument* buffer = program.bufferOf(results);
    bool read = false;
    for (const Kernel& other : program.kernels()) {
        for (const Launch& launch : other.launches) {
            for (const Access& access : accessesOf(program, other, launch)) {
                if (&other == &kernel || !access.reads || access.isShared() ||
                    !mayAlias(access.address, results)) {
                    continue;
                }
                const auto fold = accumulationAround(program.names(), access.node);
                const auto next = blockReductionOf(program, other);
                const bool told =
                    std::ranges::any_of(argumentsOf(launch.call), [&](const Node* given) {
                        return launch.host.value(given) == kernel.launch().grid[0];
                    });
                const bool folded =
                    fold ? fold->op == found.op && fold->terms == Nodes{access.node}
                         : next && next->op == found.op && next->value == access.node;
                if (!told || !folded) {
                    return false;
                }
                read = true;
            }
        }
    }
    // With no other reader, the kernel is launched again on its own results, as they are.
    const bool repeats =
        kernel.launches.size() > 1 || kernel.launch().call->enclosingLoop() != nullptr;
    const bool feedsItself = repeats && found.value->is("subscript_expression");
    return (read || feedsItself) && (buffer == nullptr || !buffer->isOutput());
}

void writeGathering(const BlockReduction& found, const std::string& copies, FreshNames& fresh,
                    Edits& edits) {
    const Axis& axis = found.axis;
    const std::string& index = axis.index->name;
    const std::string first = fresh.take(prefixed("first", index));
    const std::string total = fresh.take("gathered");
    const std::string copy = fresh.take("copy");
    Writer out(found.feed->parent);
    const auto writeFold = [&] {
        out.copy(found.steps);
        out.line(accumulate(found.op, found.type, total, found.value->text) + ";");
        out.close();
    };
    out.comment(
        "As rewritten, each thread gathers several elements before the block combines them.");
    out.line(fmt::format("const {} {} = {} * blockDim.x * {} + threadIdx.x;", axis.type, first,
                         axis.blockIndex(), copies));
    out.line(fmt::format("{} {} = {};", found.type, total, found.neutral->text));
    out.open("if (" + axis.within(fmt::format("{} + ({} - 1) * blockDim.x", first, copies)) + ")");
    out.openCount(copy, copies);
    out.line(fmt::format("const {} {} = {} + {} * blockDim.x;", axis.type, index, first, copy));
    writeFold();
    out.otherwise();
    out.open(fmt::format("for ({} {} = {}; {}; {} += blockDim.x)", axis.type, index, first,
                         axis.within(index), index));
    writeFold();
    out.close();
    out.line(fmt::format("{} = {};", found.destination, total));
    edits.replace(found.feed, out.inPlace());
    edits.remove(axis.index->declaration);
}

/// The loads that every element makes, of elements that lie side by side.
std::vector<Access> wideLoadsOf(const Program& program, const Kernel& kernel,
                                const BlockReduction& found) {
    Nodes work = found.steps;
    work.push_back(found.value);
    std::vector<Access> loads = accessesOf(program, kernel, kernel.launch());
    std::erase_if(loads, [&](const Access& load) {
        Nodes formulas;
        return !load.isPlainLoad() || !alwaysRuns(program.names(), work, load.node) ||
               !addFormulas(program.names(), work, load.node, formulas) || !formulas.empty() ||
               !movesInFours(program.names(), load.type()) ||
               !isSideBySide(program, kernel, load.node, "threadIdx.x");
    });
    return loads;
}

void writeWideGathering(const Program& program, const BlockReduction& found,
                        const std::vector<Access>& loads, const std::string& copies,
                        FreshNames& fresh, Edits& edits) {
    const Axis& axis = found.axis;
    const std::string& index = axis.index->name;
    const std::string first = fresh.take(prefixed("first", index));
    const std::string total = fresh.take("gathered");
    const std::string copy = fresh.take("copy");
    const FourAtOnce four = provideFourAtOnce(program, edits);
    Writer out(found.feed->parent);
    out.comment("As rewritten, each thread gathers several elements, four at a time, before the "
                "block combines them.");
    out.line(fmt::format("const {} {} = {} * blockDim.x * {} + threadIdx.x * 4;", axis.type, first,
                         axis.blockIndex(), copies));
    Edits uses;
    std::string fills;
    for (const Access& load : loads) {
        const std::string array = fresh.take(prefixed("loaded", load.pointer->name));
        out.line(fmt::format("{} {}[{}];", load.type(), array, copies));
        uses.replace(load.node, fmt::format("{}[{}]", array, copy));
        fills += fmt::format("{}({} + {}, {}, {});\n", four.load, array, copy,
                             addressText(load.node), axis.left(index));
    }
    out.line("#pragma unroll");
    out.open(fmt::format("for (int {0} = 0; {0} < {1}; {0} += 4)", copy, copies));
    out.line(fmt::format("const {} {} = {} + {} * blockDim.x;", axis.type, index, first, copy));
    out.open("if (" + axis.within(index) + ")");
    out.line(fills);
    out.close();
    out.close();
    out.line(fmt::format("{} {} = {};", found.type, total, found.neutral->text));
    out.openCount(copy, copies);
    out.line(fmt::format("const {0} {1} = {2} + {3} / 4 * 4 * blockDim.x + {3} % 4;", axis.type,
                         index, first, copy));
    out.open("if (" + axis.within(index) + ")");
    out.copy(found.steps, uses);
    out.line(accumulate(found.op, found.type, total, uses.render(found.value)) + ";");
    out.close();
    out.close();
    out.line(fmt::format("{} = {};", found.destination, total));
    edits.replace(found.feed, out.inPlace());
    edits.remove(axis.index->declaration);
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    if (!blockReductionOf(program, kernel)) {
        return {};
    }
    const double spare = threadsOf(program, kernel.launch()) / (program.multiprocessors() * 4096.0);
    return {{{{"copies", powerOfTwo(spare, 2, 32)}}, spare > 2 ? 3 : 1.1, Problem::Barriers}};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto found = blockReductionOf(program, kernel);
    const int count = step.setting("copies");
    if (!found || count < 2 || count > 64) {
        return std::nullopt;
    }
    const bool partials = found->output.atomic == nullptr;
    if (partials && !partialsAreOnlyFolded(program, kernel, *found)) {
        return std::nullopt;
    }
    Constants constants(program);
    const std::string copies = constants.add("kCopies", count, "elements for each thread");
    Edits edits;
    std::set<const Node*> divided;
    for (const Launch& launch : kernel.launches) {
        const Node* blocks = blockCountOf(program.names(), launch, partials);
        if (blocks == nullptr) {
            return std::nullopt;
        }
        if (divided.insert(blocks).second) {
            const bool tight = isOneOf(blocks->op(), {"/", "*", "+"});
            edits.replace(blocks, fmt::format("({0} + {1} - 1) / {1}",
                                              tight ? blocks->str() : operandText(blocks), copies));
        }
    }
    FreshNames fresh(kernel.definition, program.names().fileNames());
    if (const auto loads = wideLoadsOf(program, kernel, *found); count % 4 == 0 && !loads.empty()) {
        writeWideGathering(program, *found, loads, copies, fresh, edits);
    } else {
        writeGathering(*found, copies, fresh, edits);
    }
    constants.declare(kernel, edits);
    return Rewritten{edits.apply(program.source()),
                     fmt::format("Make each thread of {} gather {} elements before the block "
                                 "combines them, in a grid that many times smaller.",
                                 kernel.name, count),
                     fmt::format("Gather {} elements a thread in {}", count, kernel.name)};
}

} // namespace

Rule gatherRule() {
    return {.name = "gather",
            .phase = Phase::Mapping,
            .knobs = {"copies"},
            .words =
                "coarsen,per thread,each thread,several elements,multiple elements,grid-stride,"
                "barrier,syncthreads,before the tree",
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
