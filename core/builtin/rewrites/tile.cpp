// A product's operands pass through tiles of shared memory, and each thread keeps a tile of the
// results in registers. The loop's own body does the arithmetic, whatever that is.

#include "builtin/rewrites/helpers.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/rule.h"
#include "builtin/rewrites/tiler.h"
#include "builtin/sorting.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int maxThreads = 256; ///< So that each may have all the registers that it can name.

std::optional<Product> movableProductOf(const Program& program, const Kernel& kernel,
                                        const Domain& domain) {
    auto product = productOf(program, kernel, domain);
    const auto moves = [&](const Access& access) {
        return movesInFours(program.names(), access.type());
    };
    if (!product || !std::ranges::all_of(product->operands, moves, &Operand::load)) {
        return std::nullopt;
    }
    if (product->result && !moves(product->result->store)) {
        product->result.reset();
    }
    return product;
}

/// Time for one turn of the loop, in no unit: the busiest multiprocessor's blocks, each of which
/// computes whole tiles, and the better for each result that a load serves.
double costOf(const Program& program, const Launch& launch, const Domain& domain,
              const Step& step) {
    const double copies = step.setting("copiesX") * step.setting("copiesY");
    const double threads = step.setting("threadsX") * step.setting("threadsY");
    const double across = step.setting("threadsX") * step.setting("copiesX");
    const double down = step.setting("threadsY") * step.setting("copiesY");
    const double width = extentOf(program, launch, domain.axes[0]);
    const double height = extentOf(program, launch, domain.axes[1]);
    const double blocks = std::ceil(width / across) * std::ceil(height / down) *
                          valuesOf(program, launch, domain) / (width * height);
    const double each = std::ceil(blocks / program.multiprocessors());
    const double loads =
        1.5 * (step.setting("copiesX") + step.setting("copiesY")) + 8 * (across + down) / threads;
    return each * threads * (copies + loads) * (1 + 160 / std::min(each * threads, 512.0));
}

/// The same for threads that each load their own operands, dearest where a warp's are far apart.
double plainCostOf(const Program& program, const Launch& launch, const Domain& domain,
                   const Product& product) {
    double turn = 0;
    for (const Operand& operand : product.operands) {
        turn += operand.axis == 0 && operand.alongLoop ? 100 : 5;
    }
    return turn * valuesOf(program, launch, domain) / program.multiprocessors();
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    const auto product = domain ? movableProductOf(program, kernel, *domain) : std::nullopt;
    if (!product) {
        return {};
    }
    std::vector<Option> found;
    for (const auto& [threadsX, threadsY, copiesX, copiesY] : {std::array{16, 16, 8, 8},
                                                               {16, 16, 4, 8},
                                                               {16, 8, 8, 8},
                                                               {16, 8, 4, 8},
                                                               {16, 16, 4, 4},
                                                               {8, 16, 4, 4},
                                                               {16, 8, 4, 4}}) {
        const Step step{.settings = {{"threadsX", threadsX},
                                     {"threadsY", threadsY},
                                     {"copiesX", copiesX},
                                     {"copiesY", copiesY},
                                     {"depth", copiesX == 8 ? 8 : 16}}};
        double before = 0;
        double after = 0;
        for (const Launch& launch : kernel.launches) {
            before += plainCostOf(program, launch, *domain, *product);
            after += costOf(program, launch, *domain, step);
        }
        found.push_back({step.settings, before / after, Problem::RepeatedLoads});
    }
    sortByKey(found, std::greater(), &Option::gain);
    found.resize(3);
    // The largest tile gains from a deeper one only if two blocks still fit on a multiprocessor.
    if (Option deeper = found.front();
        deeper.settings["copiesX"] == 8 && deeper.settings["threadsY"] == 16) {
        deeper.settings["depth"] = 16;
        deeper.settings["resident"] = 2;
        found.insert(found.begin(), deeper);
        found[1].gain *= 0.99;
    }
    return found;
}

bool isValid(const Step& step) {
    const int threads = step.setting("threadsX") * std::min(step.setting("threadsY"), maxThreads);
    const auto fits = [&](const std::string& letter) {
        const int copies = step.setting("copies" + letter);
        const int elements = step.setting("threads" + letter) * copies * step.setting("depth");
        return copies % 4 == 0 && (elements < 4 * threads || elements % (4 * threads) == 0) &&
               elements <= 16 * threads;
    };
    return threads % warpLanes == 0 && threads <= maxThreads && step.setting("depth") % 4 == 0 &&
           step.setting("depth") <= 32 && step.setting("resident") <= 2 &&
           step.setting("copiesX") <= 16 && step.setting("copiesY") <= 16 &&
           step.setting("copiesX") * step.setting("copiesY") <= 128 && fits("X") && fits("Y");
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    const auto product = domain ? movableProductOf(program, kernel, *domain) : std::nullopt;
    const auto source = product && isValid(step)
                            ? tileProduct(program, kernel, *domain, *product, step)
                            : std::nullopt;
    if (!source) {
        return std::nullopt;
    }
    const std::string tile =
        fmt::format("{} × {} × {}", step.setting("threadsX") * step.setting("copiesX"),
                    step.setting("threadsY") * step.setting("copiesY"), step.setting("depth"));
    const std::string copies =
        fmt::format("{} × {}", step.setting("copiesX"), step.setting("copiesY"));
    const std::string bound = step.setting("resident") > 1 ? ", two blocks at a time" : "";
    return Rewritten{
        *source,
        fmt::format("Pass the operands of {} through shared memory in tiles of {}, and keep {} "
                    "results in each thread's registers{}.",
                    kernel.name, tile, copies, bound),
        fmt::format("Tile {} {}, {} a thread{}", kernel.name, tile, copies, bound)};
}

} // namespace

Rule tileRule() {
    return {.name = "tile",
            .phase = Phase::Mapping,
            .knobs = {"depth", "copiesY", "copiesX", "threadsY", "threadsX"},
            .words = "tile,tiling,shared memory,register til,register block,reuse,double buffer",
            .needsRestrict = true,
            .savesBytes = true,
            .kin = "coarsen",
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
