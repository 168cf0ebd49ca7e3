// A transposed access goes through a tile of shared memory, so that both sides are coalesced.

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/helpers.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/rule.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

struct Transposition {
    std::size_t writeAxis = 0; ///< The stores run along it.
    std::size_t readAxis = 1;  ///< The staged loads run along it. Any third axis is a batch.
    std::vector<Access> loads;
    Nodes formulas; ///< The declarations that the loads' addresses need.
};

std::optional<Transposition> transpositionAlong(const Program& program, const Kernel& kernel,
                                                const Domain& domain, Transposition found) {
    const std::vector<Access> accesses = accessesOf(program, kernel, kernel.launch());
    const auto runsAlong = [&](const Access& access, std::size_t axis, std::size_t other) {
        const auto stride = [&](std::size_t along) {
            const std::string symbol = axisSymbol("threadIdx", domain.axes[along].thread);
            return std::abs(strideOf(program, kernel.launch(), access, symbol).value_or(0));
        };
        return stride(axis) == 1 && stride(other) >= 8;
    };
    const auto store = std::ranges::find_if(accesses, &Access::writes);
    if (store == accesses.end() || !runsAlong(*store, found.writeAxis, found.readAxis)) {
        return std::nullopt;
    }
    for (const Access& access : accesses) {
        Nodes formulas = found.formulas;
        if (access.isPlainLoad() && runsAlong(access, found.readAxis, found.writeAxis) &&
            domain.holds(access.node) && alwaysRuns(program.names(), domain.body, access.node) &&
            effectsOf(program.names(), access.node).changesNothing() &&
            access.address.usesOnly({"/", "%"}) && readsOnlyInput(program, kernel, access.node) &&
            addFormulas(program.names(), domain.body, access.node, formulas)) {
            found.loads.push_back(access);
            found.formulas = formulas;
        }
    }
    return found.loads.empty() ? std::nullopt : std::optional(found);
}

std::optional<Transposition> transpositionOf(const Program& program, const Kernel& kernel,
                                             const Domain& domain) {
    const std::size_t axes = domain.repeatable && domain.exits.empty() ? domain.axes.size() : 0;
    for (std::size_t written = 0; written < axes; ++written) {
        for (std::size_t read = 0; read < axes; ++read) {
            if (auto found = transpositionAlong(program, kernel, domain, {written, read})) {
                return found;
            }
        }
    }
    return std::nullopt;
}

/// The store, if both it and the staged loads can move four elements at a time.
std::optional<FinalStore> wideStoreOf(const Program& program, const Kernel& kernel,
                                      const Domain& domain, const Transposition& found) {
    const auto last = finalStoreOf(program, kernel, domain, found.writeAxis);
    const std::string along = axisSymbol("threadIdx", domain.axes[found.readAxis].thread);
    const auto isWide = [&](const Access& load) {
        return movesInFours(program.names(), load.type()) &&
               isSideBySide(program, kernel, load.node, along);
    };
    return last && movesInFours(program.names(), last->store.type()) &&
                   std::ranges::all_of(found.loads, isWide)
               ? last
               : std::nullopt;
}

class Stager {
public:
    Stager(const Program& program, const Kernel& kernel, const Domain& domain,
           const Transposition& found, const Step& step)
        : program_(program), kernel_(kernel), domain_(domain), found_(found), constants_(program),
          fresh_(kernel.definition, program.names().fileNames()), out_(kernel.body),
          tile_(
              constants_.add("kTile", step.setting("tile"), "a block moves a square of this side")),
          rows_(constants_.add("kRows", step.setting("rows"), "rows of it at a time")),
          pass_(fresh_.take("pass")), line_(fresh_.take("line")),
          sides_{&domain.axes[std::min(found.readAxis, found.writeAxis)],
                 &domain.axes[std::max(found.readAxis, found.writeAxis)]},
          inside_(sides_[0]->within(sides_[0]->index->name) + " && " +
                  sides_[1]->within(sides_[1]->index->name)) {}

    std::optional<std::string> write(const std::optional<FinalStore>& wide) {
        out_.copy(domain_.preamble);
        out_.comment(
            "As rewritten, a block moves a tile, and each thread several elements. It reads "
            "along the rows and writes along the columns, so that both sides are "
            "coalesced. The extra column spreads each column over all the banks.");
        std::vector<AxisLaunch> axes{
            launchOf(program_, kernel_, *sides_[0], wide ? tile_ + " / 4" : tile_, tile_),
            launchOf(program_, kernel_, *sides_[1], rows_, tile_)};
        for (const Axis& axis : domain_.axes) {
            if (std::ranges::count(sides_, &axis) == 0) {
                out_.line(fmt::format("const {} {} = {};", axis.type, axis.index->name,
                                      axis.blockIndex()));
                inside_ += " && " + axis.within(axis.index->name);
                axes.push_back(launchOf(program_, kernel_, axis, "1", "1"));
            }
        }
        for (int thread = 0; thread < std::ssize(axes); ++thread) {
            axes[thread].thread = thread;
        }
        for (const Access& load : found_.loads) {
            tiles_.push_back(fresh_.take(load.pointer->name + "Tile"));
            out_.line(fmt::format("__shared__ {0} {1}[{2}][{2} + 1];", load.type(), tiles_.back(),
                                  tile_));
        }
        if (wide) {
            writeInFours(*wide);
        } else {
            writeOneByOne();
        }
        constants_.declare(kernel_, edits_);
        edits_.replace(kernel_.body, out_.finish());
        return relaunch(program_, kernel_, axes, edits_)
                   ? std::optional(edits_.apply(program_.source()))
                   : std::nullopt;
    }

private:
    void openSweep(std::size_t along, const std::string& place) {
        out_.openCount(pass_, tile_ + " / " + rows_);
        out_.line(fmt::format("const int {} = {} * {} + threadIdx.y;", line_, pass_, rows_));
        for (const Axis* axis : sides_) {
            out_.line(fmt::format("const {} {} = {} * {} + {};", axis->type, axis->index->name,
                                  axis->blockIndex(), tile_,
                                  axis == &domain_.axes[along] ? place : line_));
        }
        out_.open("if (" + inside_ + ")");
    }

    void closeSweep() {
        out_.close();
        out_.close();
    }

    Edits readingTilesAt(const std::string& place) const {
        Edits uses;
        for (std::size_t at = 0; at < tiles_.size(); ++at) {
            uses.replace(found_.loads[at].node,
                         fmt::format("{}[{}][{}]", tiles_[at], place, line_));
        }
        return uses;
    }

    void writeOneByOne() {
        openSweep(found_.readAxis, "threadIdx.x");
        out_.copy(found_.formulas);
        for (std::size_t at = 0; at < tiles_.size(); ++at) {
            out_.line(fmt::format("{}[{}][threadIdx.x] = {};", tiles_[at], line_,
                                  found_.loads[at].node->text));
        }
        closeSweep();
        out_.line("__syncthreads();");
        openSweep(found_.writeAxis, "threadIdx.x");
        out_.copy(domain_.body, readingTilesAt("threadIdx.x"));
        closeSweep();
    }

    void writeInFours(const FinalStore& last) {
        const FourAtOnce four = provideFourAtOnce(program_, edits_);
        const std::string part = fresh_.take("part");
        const std::string place = "threadIdx.x * 4 + " + part;
        const Axis& read = domain_.axes[found_.readAxis];
        const Axis& written = domain_.axes[found_.writeAxis];
        std::vector<std::string> loaded;
        for (const Access& load : found_.loads) {
            loaded.push_back(fresh_.take(prefixed("loaded", load.pointer->name)));
            out_.line(
                fmt::format("{} {}[{} / {}][4] = {{}};", load.type(), loaded.back(), tile_, rows_));
        }
        openSweep(found_.readAxis, "threadIdx.x * 4");
        out_.copy(found_.formulas);
        for (std::size_t at = 0; at < tiles_.size(); ++at) {
            out_.line(fmt::format("{}({}[{}], {}, {});", four.load, loaded[at], pass_,
                                  addressText(found_.loads[at].node), read.left(read.index->name)));
        }
        closeSweep();
        out_.openCount(pass_, tile_ + " / " + rows_);
        out_.openCount(part, "4");
        for (std::size_t at = 0; at < tiles_.size(); ++at) {
            out_.line(fmt::format("{0}[{1} * {2} + threadIdx.y][{3}] = {4}[{1}][{5}];", tiles_[at],
                                  pass_, rows_, place, loaded[at], part));
        }
        closeSweep();
        out_.line("__syncthreads();");

        const std::string results = fresh_.take(prefixed("new", last.store.pointer->name));
        Edits uses = readingTilesAt(place);
        uses.replace(last.store.node, fmt::format("{}[{}]", results, part));
        openSweep(found_.writeAxis, "threadIdx.x * 4");
        out_.line(fmt::format("{} {}[4];", last.store.type(), results));
        out_.openCount(part, "4");
        out_.line(fmt::format("const {} {} = {} * {} + {};", written.type, written.index->name,
                              written.blockIndex(), tile_, place));
        out_.open("if (" + written.within(written.index->name) + ")");
        out_.copy(domain_.body, uses);
        closeSweep();
        out_.copy(last.formulas);
        out_.line(fmt::format("{}(&{}, {}, {});", four.store, last.store.node->text, results,
                              written.left(written.index->name)));
        closeSweep();
    }

    const Program& program_;
    const Kernel& kernel_;
    const Domain& domain_;
    const Transposition& found_;
    Constants constants_;
    FreshNames fresh_;
    Writer out_;
    Edits edits_;
    std::string tile_;
    std::string rows_;
    std::string pass_;
    std::string line_;
    std::array<const Axis*, 2> sides_; ///< Of the tile.
    std::string inside_;
    std::vector<std::string> tiles_; ///< For each load.
};

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    if (!domain || !transpositionOf(program, kernel, *domain)) {
        return {};
    }
    // The first declines where the accesses cannot be made four elements wide.
    return {{{{"tile", 64}, {"rows", 16}, {"width", 4}}, 2.6, Problem::Uncoalesced},
            {{{"tile", 32}, {"rows", 4}}, 2.5, Problem::Uncoalesced}};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    const auto found = domain ? transpositionOf(program, kernel, *domain) : std::nullopt;
    const int size = step.setting("tile");
    const bool wide = step.setting("width") > 1;
    if (!found || size % step.setting("rows") != 0 || size < warpLanes || size % 4 != 0) {
        return std::nullopt;
    }
    const auto store = wide ? wideStoreOf(program, kernel, *domain, *found) : std::nullopt;
    const auto source = wide == store.has_value()
                            ? Stager(program, kernel, *domain, *found, step).write(store)
                            : std::nullopt;
    if (!source) {
        return std::nullopt;
    }
    return Rewritten{*source,
                     fmt::format("Pass {0}'s transposed reads of {1} through a {2} × {2} tile of "
                                 "shared memory, {3} rows at a time{4}.",
                                 kernel.name, found->loads.front().root->name, size,
                                 step.setting("rows"), wide ? ", in words of four elements" : ""),
                     fmt::format("Stage {0} through a {1} × {1} tile, {2} rows{3}", kernel.name,
                                 size, step.setting("rows"), wide ? ", in fours" : "")};
}

} // namespace

Rule stageRule() {
    return {.name = "stage",
            .phase = Phase::Mapping,
            .knobs = {"tile", "rows"},
            .words = "transpos,tile,tiling,shared memory,stage,coalesc",
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
