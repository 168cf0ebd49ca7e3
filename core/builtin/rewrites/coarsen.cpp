// Thread coarsening: each thread does the work of several, on one axis or two.

#include "builtin/rewrites/rule.h"
#include "builtin/rewrites/tiling.h"
#include "builtin/sorting.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

struct Shape2 {
    int threadsX = 1;
    int threadsY = 1;
    int copiesX = 1;
    int copiesY = 1;

    Settings settings(bool flat) const {
        Settings result{{"threadsX", threadsX}, {"copiesX", copiesX}};
        if (!flat) {
            result.insert({{"threadsY", threadsY}, {"copiesY", copiesY}});
        }
        return result;
    }
};

/// A load inside a loop, as the cost model sees it.
struct LoopLoad {
    double trips = 1;
    double cost = 1; ///< Of one request, in cycles of the L1 cache.
    bool alongX = false;
    bool alongY = false;
    double window = 1; ///< Rows of a stencil that an unrolled loop reads, which neighbours share.
};

class Model {
public:
    Model(const Program& program, const Kernel& kernel, const Domain& domain)
        : program_(program), launch_(kernel.launch()), domain_(domain),
          accesses_(accessesPerValue(program, kernel, launch_, domain)) {
        for (const Access& access : accesses_) {
            if (access.trips > 1 && access.reads) {
                loads_.push_back(describe(access));
            }
        }
        for (const Launch& launch : kernel.launches) {
            values_ = std::min(values_, valuesOf(program, launch, domain));
        }
    }

    bool hasLoops() const { return !loads_.empty(); }
    bool isFlat() const { return domain_.axes.size() == 1; }
    double extent(std::size_t axis) const {
        return axis < domain_.axes.size() ? extentOf(program_, launch_, domain_.axes[axis]) : 1;
    }

    /// How much of the device a shape keeps busy.
    double utilisation(const Shape2& shape, double threadsWanted) const {
        const auto filled = [&](std::size_t axis, double span) {
            return extent(axis) / (std::ceil(extent(axis) / span) * span);
        };
        const double threads = values_ / (shape.copiesX * shape.copiesY);
        return filled(0, shape.threadsX * shape.copiesX) *
               filled(1, shape.threadsY * shape.copiesY) *
               std::min(1.0, std::pow(threads / (program_.multiprocessors() * threadsWanted), 0.7));
    }

    /// Cycles for each value of the indices.
    double cost(const Shape2& shape) const {
        double cycles = 0;
        for (const LoopLoad& load : loads_) {
            const double rows = (shape.copiesY + load.window - 1) / load.window;
            const double requests = (load.alongX ? shape.copiesX : 1) * (load.alongY ? rows : 1);
            cycles += load.trips * (load.cost * requests / (shape.copiesX * shape.copiesY) + 0.12);
        }
        return cycles / utilisation(shape, 768);
    }

    int narrowestBytes() const {
        int bytes = 16;
        for (const Access& access : accesses_) {
            bytes = moves(access, 0) ? std::min(bytes, access.bytes()) : bytes;
        }
        return bytes;
    }

    int wordWidth() const { return wordWidthOf(accesses_); }

    /// Whether it reads one buffer at neighbouring rows.
    bool isStencil() const {
        return !isFlat() && std::ranges::any_of(accesses_, [&](const Access& access) {
            return std::ranges::count(accesses_, access.root, &Access::root) >= 4;
        });
    }

    /// Whether some access skips elements along x, and would skip more if each thread took a word.
    bool hasGaps() const {
        return std::ranges::any_of(accesses_, [&](const Access& access) {
            return std::abs(strideOf(program_, launch_, access, "threadIdx.x").value_or(0)) > 1;
        });
    }

    bool isScattered() const {
        return std::ranges::any_of(accesses_, [&](const Access& access) {
            const auto stride = strideOf(program_, launch_, access, "threadIdx.x");
            return access.atomic != nullptr || (stride && std::abs(*stride) > 8);
        });
    }

private:
    bool moves(const Access& access, std::size_t axis) const {
        return axis < domain_.axes.size() &&
               access.address.mentions(axisSymbol("threadIdx", domain_.axes[axis].thread));
    }

    LoopLoad describe(const Access& access) const {
        const double stride = std::abs(static_cast<double>(
            strideOf(program_, launch_, access, "threadIdx.x").value_or(warpLanes)));
        LoopLoad load{access.trips, std::clamp(stride * access.bytes() / 4, 1.0, 32.0),
                      moves(access, 0), moves(access, 1)};
        const Frame compiler = launch_.device.atCompileTime();
        for (const Node* loop = access.node->enclosingLoop(); load.alongY && loop != nullptr;
             loop = loop->enclosingLoop()) {
            const auto counted = countedLoop(program_.names(), loop);
            const auto trips = counted ? compiler.trips(*counted).constant() : std::nullopt;
            if (trips && *trips > 0 && *trips <= 16 &&
                access.address.difference(counted->iteration()) ==
                    access.address.difference(axisSymbol("threadIdx", domain_.axes[1].thread))) {
                load.window = static_cast<double>(*trips);
            }
        }
        return load;
    }

    const Program& program_;
    const Launch& launch_;
    const Domain& domain_;
    std::vector<Access> accesses_;
    std::vector<LoopLoad> loads_;
    double values_ = 1e12; ///< In the smallest launch.
};

std::vector<Option> loopOptions(const Model& model) {
    const bool flat = model.isFlat();
    const int threadsX = flat ? 128 : powerOfTwo(model.extent(0), 8, warpLanes);
    const Shape2 plain{threadsX, flat ? 1 : 128 / threadsX, 1, 1};
    std::vector<Option> options;
    for (int copiesY = 1; copiesY <= (flat ? 1 : 16); copiesY *= 2) {
        for (int copiesX = 1; copiesX <= 8 && copiesX * copiesY <= 32; copiesX *= 2) {
            const Shape2 shape{plain.threadsX, plain.threadsY, copiesX, copiesY};
            // Registers are not free: of two shapes that load alike, the smaller is better.
            const double gain =
                model.cost(plain) / model.cost(shape) * (1 - 0.003 * copiesX * copiesY);
            if (copiesX * copiesY > 1 && gain > 1.1) {
                options.push_back({shape.settings(flat), gain, Problem::RepeatedLoads});
                options.back().settings["unroll"] = 4;
            }
        }
    }
    sortByKey(options, std::greater(), &Option::gain);
    options.resize(std::min<std::size_t>(options.size(), 3));
    return options;
}

std::vector<Option> streamOptions(const Model& model) {
    const bool flat = model.isFlat();
    const int width = 16 / model.narrowestBytes();
    // With elements of several sizes, the widest fill a word and the others move in smaller ones.
    const int copies = std::clamp(width, model.wordWidth(), std::max(model.wordWidth(), 8));
    const int threadsX = flat ? 256 : powerOfTwo(model.extent(0) / copies, warpLanes, 256);
    const Shape2 rows{threadsX, 256 / threadsX, copies, 1};
    const Shape2 columns{64, 4, 1, 4};
    const double promise = model.isScattered() ? 0.15 : 0.5;
    const auto option = [&](const Shape2& shape, double share) {
        return Option{shape.settings(flat),
                      1 + promise * share * (2 * model.utilisation(shape, 2048) - 1)};
    };
    std::vector<Option> options{option(rows, 1), option(rows, model.hasGaps() ? 0.9
                                                              : width > 4     ? 1.5
                                                                              : 1.1)};
    options.back().settings["width"] = model.wordWidth();
    if (!flat) {
        options.push_back(option(columns, model.isStencil() ? 1.6 : 0.5));
    }
    return options;
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    if (!domain) {
        return {};
    }
    const Model model(program, kernel, *domain);
    return model.hasLoops() ? loopOptions(model) : streamOptions(model);
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    if (!domain) {
        return std::nullopt;
    }
    Tiling tiling(program, kernel, *domain, step);
    const bool loops = Model(program, kernel, *domain).hasLoops();
    const std::string why = loops ? "so that a value loaded once serves several of them"
                            : step.setting("width") > 1 ? "moving them 128 bits at a time"
                                                        : "with all their loads in flight together";
    Writer out(kernel.body);
    out.copy(domain->preamble);
    out.comment(
        fmt::format("As rewritten, each thread computes several elements and not one, {}.", why));
    if (!tiling.isValid() || !tiling.write(out, {}) || (loops && !tiling.sharedLoop())) {
        return std::nullopt;
    }
    const auto source = tiling.finish(out);
    if (!source) {
        return std::nullopt;
    }
    const auto pair = [&](const std::string& name) {
        return domain->axes.size() == 1
                   ? std::to_string(step.setting(name + "X"))
                   : fmt::format("{} × {}", step.setting(name + "X"), step.setting(name + "Y"));
    };
    return Rewritten{
        *source,
        fmt::format("Give each thread of {} {} elements, {}, in blocks of {} threads{}.",
                    kernel.name, pair("copies"), why, pair("threads"),
                    step.setting("unroll", 4) == 4
                        ? ""
                        : fmt::format(", unrolling by {}", step.setting("unroll"))),
        fmt::format("Coarsen {} {} in blocks of {}{}{}", kernel.name, pair("copies"),
                    pair("threads"), step.setting("width") > 1 ? ", 128-bit" : "",
                    step.setting("unroll", 4) == 4
                        ? ""
                        : fmt::format(", unroll {}", step.setting("unroll")))};
}

} // namespace

Rule coarsenRule() {
    return {.name = "coarsen",
            .phase = Phase::Mapping,
            .knobs = {"copiesX", "copiesY", "unroll", "threadsY", "threadsX"},
            .words = "coarsen,per thread,each thread,register til,register block,reuse,in flight,"
                     "instruction-level,ilp,vector,float4,128-bit,latency",
            .needsRestrict = true,
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
