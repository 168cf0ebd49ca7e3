#include "builtin/rewrites/planes.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/relaunch.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// The digits of a flat index have too many spellings to match, so they are told by their values.
class Digits {
public:
    Digits(const Kernel& kernel, const Domain& domain) : kernel_(kernel), domain_(domain) {}

    using Digit = std::function<Integer(Integer index, Integer width, Integer height)>;

    /// Whether `node` is `digit` at every launch, for planes of `plane` elements.
    bool matches(const Node* node, const Node* width, const Node* plane, bool planeIsHeight,
                 const Digit& digit) const {
        for (const Launch& launch : kernel_.launches) {
            const Poly value = launch.device.value(node);
            if (!value.mentions("threadIdx.x") || !value.usesOnly({"/", "%"})) {
                return false;
            }
            for (Integer round = 1; round <= 24; ++round) {
                const Valuation at = valuation(round);
                const Integer index = launch.device.value(domain_.axes[0].index->identifier)
                                          .evaluate(at)
                                          .value_or(-1);
                const Integer across = launch.device.value(width).evaluate(at).value_or(0);
                const Integer given = launch.device.value(plane).evaluate(at).value_or(0);
                if (index < 0 || across < 1 || given < 1 ||
                    (!planeIsHeight && given % across != 0) ||
                    value.evaluate(at) !=
                        digit(index, across, planeIsHeight ? given : given / across)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    static Valuation valuation(Integer round) {
        return [round](const std::string& symbol) -> std::optional<Integer> {
            const auto mixed = static_cast<Integer>(
                std::hash<std::string>{}(symbol + std::to_string(round)) >> 40);
            return symbol == "threadIdx.x" ? mixed : mixed % 29 + 2;
        };
    }

    const Kernel& kernel_;
    const Domain& domain_;
};

Integer columnOf(Integer index, Integer width, Integer) {
    return index % width;
}
Integer rowOf(Integer index, Integer width, Integer height) {
    return index / width % height;
}
Integer planeOf(Integer index, Integer width, Integer height) {
    return index / width / height;
}

/// What a plane's size is known from.
struct Plane {
    const Node* size = nullptr;
    bool isHeight = false; ///< In rows, and not in elements.
};

std::optional<Plane> planeIn(const Program& program, const Kernel& kernel, const Domain& domain,
                             const Node* width) {
    const Names& names = program.names();
    const Axis& flat = domain.axes.front();
    for (const Node* node : kernel.body->find("binary_expression")) {
        const Node* size = node->field("right");
        const auto isFixed = [&](const Variable* used) {
            return used != flat.index && !domain.holds(used->identifier) &&
                   isWholeNumberType(used->type);
        };
        if (node->op() != "/" || !domain.holds(node) || !effectsOf(names, size).isFormula() ||
            !std::ranges::all_of(names.usedIn(size), isFixed)) {
            continue;
        }
        const bool isHeight = names.variable(unbracketed(node->field("left"))) != flat.index;
        const auto isWhole = [&](const Launch& launch) {
            const Poly given = launch.device.value(size);
            const Poly across = launch.device.value(width);
            return given != (isHeight ? Poly(1) : across) &&
                   divides(isHeight ? given * across : given, flat.extent(launch));
        };
        if (std::ranges::all_of(kernel.launches, isWhole) &&
            Digits(kernel, domain).matches(node, width, size, isHeight, planeOf)) {
            return Plane{size, isHeight};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> unflattenPlanes(const Program& program, const Kernel& kernel,
                                           const Domain& domain, const Node* width) {
    const auto plane = planeIn(program, kernel, domain, width);
    if (!plane || kernel.launch().grid[2] != Poly(1)) {
        return std::nullopt;
    }
    const Axis& flat = domain.axes.front();
    FreshNames fresh(kernel.definition, program.names().fileNames());
    const std::array indices{fresh.take("col"), fresh.take("row"), fresh.take("plane")};
    const std::array<Digits::Digit, 3> digits{columnOf, rowOf, planeOf};
    Edits inBody = domain.exitingBy("return;");
    Nodes replaced;
    for (const Node* node : kernel.body->find("binary_expression")) {
        for (std::size_t at = 0;
             at < digits.size() && domain.holds(node) && !anyHolds(replaced, node); ++at) {
            if (Digits(kernel, domain)
                    .matches(node, width, plane->size, plane->isHeight, digits.at(at))) {
                inBody.replace(node, indices.at(at));
                replaced.push_back(node);
            }
        }
    }
    const std::string height =
        plane->isHeight ? operandText(plane->size)
                        : fmt::format("({} / {})", operandText(plane->size), operandText(width));

    Writer out(kernel.body);
    out.copy(domain.preamble);
    out.line(
        fmt::format("const {} {} = blockIdx.x * blockDim.x + threadIdx.x;", flat.type, indices[0]));
    out.line(
        fmt::format("const {} {} = blockIdx.y * blockDim.y + threadIdx.y;", flat.type, indices[1]));
    out.line(fmt::format("const {} {} = blockIdx.z;", flat.type, indices[2]));
    out.open(fmt::format("if ({} >= {} || {} >= {})", indices[0], width->text, indices[1], height));
    out.line("return;");
    out.close();
    out.line(fmt::format("[[maybe_unused]] const {} {} = ({} * {} + {}) * {} + {};", flat.type,
                         flat.index->name, indices[2], height, indices[1], operandText(width),
                         indices[0]));
    out.copy(withoutSpentFormulas(program.names(), domain.body, replaced), inBody);

    // The extents along y and z, in the words of each launch.
    const auto along = [&](int axis) {
        AxisLaunch result =
            launchOf(program, kernel, flat, axis == 1 ? "8" : "1", axis == 1 ? "8" : "1");
        result.thread = result.grid = axis;
        result.extent = [&, axis,
                         all = result.extent](const Launch& launch) -> std::optional<std::string> {
            const auto total = all(launch);
            const auto across = atLaunch(program, kernel, launch, width);
            const auto size = atLaunch(program, kernel, launch, plane->size);
            if (!total || !across || !size) {
                return std::nullopt;
            }
            const std::string rows =
                plane->isHeight ? "(" + *size + ")" : fmt::format("(({}) / ({}))", *size, *across);
            return axis == 1 ? rows : fmt::format("({}) / ({}) / {}", *total, *across, rows);
        };
        return result;
    };
    Axis across = flat;
    across.bound = width;
    Edits edits;
    edits.replace(kernel.body, out.finish());
    return relaunch(program, kernel,
                    {launchOf(program, kernel, across, "32", "32"), along(1), along(2)}, edits)
               ? std::optional(edits.apply(program.source()))
               : std::nullopt;
}

} // namespace warpsmith::builtin
