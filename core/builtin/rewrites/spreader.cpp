#include "builtin/rewrites/spreader.h"

#include "builtin/analysis/effects.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/stretches.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int warpsPerBlock = 4;

class Spreader {
public:
    Spreader(const Program& program, const Kernel& kernel, const Domain& domain,
             const RowPlan& plan, const Step& step)
        : program_(program), kernel_(kernel), domain_(domain), plan_(plan), step_(step),
          count_(step.setting("lanes", warpLanes)), columns_(step.setting("columns")),
          fresh_(kernel.definition, program.names().fileNames()), constants_(program) {
        const std::string& index = domain.axes.front().index->name;
        lanes_ = {.lane = fresh_.take("lane"),
                  .count = constants_.add("kLanes", count_, "threads that share each " + index),
                  .offset = fresh_.take("offset"),
                  .warp = fresh_.take("warp"),
                  .wholeBlock = count_ > warpLanes || columns_ > 1};
        const std::string inBlock = fmt::format("values of {} in a block", index);
        if (columns_ > 1) {
            rowsName_ = constants_.add("kColumns", columns_, inBlock);
        } else if (count_ < warpLanes) {
            rowsName_ = constants_.add("kGroups", warpsPerBlock * warpLanes / count_, inBlock);
            group_ = fresh_.take("group");
        } else if (!lanes_.wholeBlock) {
            rowsName_ = constants_.add("kWarps", warpsPerBlock, "warps in a block");
        }
    }

    std::optional<std::string> write() {
        Edits edits;
        provideRegisters(edits);
        Writer out(kernel_.body);
        out.copy(domain_.preamble);
        const std::vector<AxisLaunch> axes =
            columns_ > 1 ? writeColumnIndices(out) : writeIndices(out);
        if (step_.settings.contains("held")) {
            writeHeld(out);
        } else {
            out.copy(domain_.body, shareOut(nullptr));
        }
        constants_.declare(kernel_, edits);
        edits.replace(kernel_.body, out.finish());
        return relaunch(program_, kernel_, axes, edits)
                   ? std::optional(edits.apply(program_.source()))
                   : std::nullopt;
    }

private:
    bool isWide() const { return step_.setting("width") > 1; }

    std::string barrier() const {
        return lanes_.wholeBlock ? "__syncthreads();" : "__syncwarp(" + group_ + ");";
    }

    void provideRegisters(Edits& edits) {
        if (step_.settings.contains("held")) {
            lanes_.slots = constants_.add("kHeld", step_.setting("held"),
                                          "elements that each of them keeps in registers");
        } else if (step_.settings.contains("run")) {
            lanes_.slots = constants_.add("kRun", step_.setting("run"),
                                          "neighbouring elements that a thread takes at a time");
        } else if (isWide() || step_.settings.contains("early")) {
            lanes_.slots = constants_.add("kAtOnce", step_.setting("unroll"),
                                          "elements that a thread loads before it uses any");
        } else {
            return;
        }
        lanes_.four = step_.settings.contains("early") && !isWide()
                          ? FourAtOnce{}
                          : provideFourAtOnce(program_, edits);
        lanes_.slot = fresh_.take("slot");
        // Without the bound, the compiler may give a large block more registers than there are.
        if (count_ > 256 && kernel_.definition->find("launch_bounds").empty()) {
            const std::size_t place = kernel_.definition->field("declarator")->begin;
            edits.replace(place, place, fmt::format("__launch_bounds__({}) ", lanes_.count));
        }
    }

    std::vector<AxisLaunch> writeColumnIndices(Writer& out) const {
        const Axis& axis = domain_.axes.front();
        out.comment(
            fmt::format("As rewritten, several threads take each {}, and not one. They are in "
                        "different warps, so that each warp's accesses stay side by side.",
                        axis.index->name));
        out.line(fmt::format("const int {} = threadIdx.x / {};", lanes_.lane, rowsName_));
        out.line(fmt::format("const {0} {1} = {2} * {3} + threadIdx.x % {3};", axis.type,
                             axis.index->name, axis.blockIndex(), rowsName_));
        out.open("if (" + axis.beyond(axis.index->name) + ")");
        out.line("return;");
        out.close();
        return {launchOf(program_, kernel_, axis, rowsName_ + " * " + lanes_.count, rowsName_)};
    }

    std::vector<AxisLaunch> writeIndices(Writer& out) const {
        out.comment(fmt::format("As rewritten, {} takes each {}, and not one thread. Its "
                                "threads take the elements in turn.",
                                lanes_.wholeBlock ? "a whole block"
                                : group_.empty()  ? "a whole warp"
                                                  : "a part of a warp",
                                domain_.axes.front().index->name));
        out.line(fmt::format("const int {} = threadIdx.x{};", lanes_.lane,
                             lanes_.wholeBlock ? "" : " % " + lanes_.count));
        if (!group_.empty()) {
            out.line(fmt::format(
                "[[maybe_unused]] const unsigned {} = ((1u << {}) - 1) << (threadIdx.x % 32 - {});",
                group_, lanes_.count, lanes_.lane));
        }
        std::vector<AxisLaunch> axes;
        for (const Axis& axis : domain_.axes) {
            const bool warps = axes.empty() && !lanes_.wholeBlock;
            out.line(fmt::format(
                "const {} {} = {}{};", axis.type, axis.index->name, axis.blockIndex(),
                warps ? fmt::format(" * {} + threadIdx.x / {}", rowsName_, lanes_.count) : ""));
            out.open("if (" + axis.beyond(axis.index->name) + ")");
            out.line("return;");
            out.close();
            const std::string threads = warps ? rowsName_ + " * " + lanes_.count : lanes_.count;
            axes.push_back(launchOf(program_, kernel_, axis, axes.empty() ? threads : "1",
                                    warps ? rowsName_ : "1"));
        }
        return axes;
    }

    /// Gives the text of a lane's value of a variable: another's, by a shuffle or from an array.
    using Source = std::function<std::string(const Variable*)>;

    /// The inside of a loop that folds other lanes' values in, and its closing brace.
    std::string fold(const Accumulator& sum, const Source& from) {
        const std::string& value = sum.variable->name;
        if (sum.place == nullptr) {
            return fmt::format("    {};\n}}\n",
                               accumulate(sum.op, sum.variable->type, value, from(sum.variable)));
        }
        // Of equal values, the one wins that the loop would have kept.
        return fmt::format("    const {0} {2} = {6};\n    const {1} {3} = {7};\n"
                           "    if ({2} {8} {4} || ({2} == {4} && {3} {9} {5})) {{\n"
                           "        {4} = {2};\n        {5} = {3};\n    }}\n}}\n",
                           sum.variable->type, sum.place->type,
                           fresh_.take(prefixed("other", value)),
                           fresh_.take(prefixed("other", sum.place->name)), value, sum.place->name,
                           from(sum.variable), from(sum.place), sum.op == Combine::Max ? '>' : '<',
                           sum.keepsFirst ? '<' : '>');
    }

    std::string combineWarps(const Accumulator& sum) {
        const bool across = columns_ > 1;
        const std::string count = across ? lanes_.count : lanes_.count + " / 32";
        const std::string column = across ? fmt::format("[threadIdx.x % {}]", rowsName_) : "";
        std::map<const Variable*, std::string> arrays;
        std::string text;
        std::string restart;
        for (const Variable* each : {sum.variable, sum.place}) {
            if (each == nullptr) {
                continue;
            }
            const std::string& array = arrays[each] = fresh_.take(each->name + "OfWarp");
            text += fmt::format("__shared__ {} {}[{}]{};\n", each->type, array, count,
                                across ? "[" + rowsName_ + "]" : "");
            text += across ? fmt::format("{}[{}]{} = {};\n", array, lanes_.lane, column, each->name)
                           : fmt::format("if ({0} % 32 == 0) {{\n    {1}[{0} / 32] = {2};\n}}\n",
                                         lanes_.lane, array, each->name);
            restart += fmt::format("{} = {}[0]{};\n", each->name, array, column);
        }
        text += fmt::format("__syncthreads();\n{0}for (int {1} = 1; {1} < {2}; ++{1}) {{\n",
                            restart, lanes_.warp, count);
        return text + fold(sum, [&](const Variable* each) {
                   return fmt::format("{}[{}]{}", arrays.at(each), lanes_.warp, column);
               });
    }

    std::string combine(const Accumulator& sum, const Node* loop) {
        std::string text;
        if (columns_ == 1) {
            text = fmt::format("for (int {0} = {1}; {0} > 0; {0} /= 2) {{\n", lanes_.offset,
                               group_.empty() ? "16" : lanes_.count + " / 2");
            text += fold(sum, [&](const Variable* each) {
                return fmt::format("__shfl_xor_sync({}, {}, {})",
                                   group_.empty() ? "0xffffffff" : group_, each->name,
                                   lanes_.offset);
            });
        }
        if (!lanes_.wholeBlock) {
            return text;
        }
        text += combineWarps(sum);
        return domain_.holds(loop->enclosingLoop()) ? text + "__syncthreads();\n" : text;
    }

    /// How many of its registers every lane fills at the timed size; 0 unless one test of the first
    /// loop's length can tell that for all the loops.
    int filledSlots() const {
        const CountedLoop& first = plan_.loops.front().loop;
        for (const Launch& launch : kernel_.launches) {
            const Poly trips = launch.device.trips(first);
            const auto differs = [&](const RowLoop& row) {
                return launch.device.trips(row.loop) != trips;
            };
            if (!trips.usesOnly({"/", "%", "min", "max"}) ||
                std::ranges::any_of(plan_.loops, differs)) {
                return 0;
            }
        }
        const double words = tripsOf(program_, kernel_.launch(), first.node) / count_ / 4;
        return std::min(static_cast<int>(words) * 4, step_.setting("held"));
    }

    /// Tests cost as much as light work does, and keep the compiler from using again what an
    /// earlier loop has worked out. So the loops are written twice, first for rows that need none.
    void writeHeld(Writer& out) {
        std::vector<CountedLoop> loops;
        for (const RowLoop& row : plan_.loops) {
            loops.push_back(row.loop);
        }
        const HeldTurns held(program_, kernel_, loops, lanes_.interleaved(), lanes_.four, fresh_,
                             !domain_.exits.empty());
        const int filled = filledSlots();
        if (filled == 0) {
            out.copy(domain_.body, shareOut(&held));
            return;
        }
        const std::string sure =
            filled == step_.setting("held")
                ? lanes_.slots
                : constants_.add("kFilled", filled, "of those, how many a long row gives to all");
        const HeldTurns untested = held.sureOf(sure);
        const Edits forLong = shareOut(&untested);
        const auto first = std::ranges::find(domain_.body, loops.front().node);
        const Nodes rest(first, domain_.body.end());
        out.copy(Nodes(domain_.body.begin(), first), forLong);
        const std::string last = fmt::format("{} * {} - 1", lanes_.count, sure);
        out.open("if (" + continues(loops.front(), fromStart(loops.front(), last)) + ")");
        out.comment("The row fills these registers, so they need no tests.");
        out.copy(rest, forLong);
        out.otherwise();
        out.copy(rest, shareOut(&held));
        out.close();
    }

    /// The edits that deal the domain's work out to the lanes. `held` may be null.
    Edits shareOut(const HeldTurns* held) {
        edits_ = domain_.exitingBy("return;");
        for (const RowLoop& loop : plan_.loops) {
            spread(loop, held);
        }
        for (const RowStore& store : plan_.stores) {
            storeOnce(store);
        }
        return edits_;
    }

    /// Makes the loop take every lane's turns from `origin`, or after the first `skipped`.
    void stride(const CountedLoop& loop, const std::string& skipped,
                const std::string& origin = "") {
        const std::string step = loop.step != nullptr ? " * " + operandText(loop.step) : "";
        edits_.replace(loop.variable->initial, origin.empty()
                                                   ? fromStart(loop, skipped + lanes_.lane + step)
                                                   : origin + " + " + lanes_.lane);
        edits_.replace(loop.node->field("update"),
                       fmt::format("{} += {}{}", loop.variable->name, lanes_.count, step));
    }

    /// The turns that come from registers, to stand above the loop.
    std::string heldTurns(const HeldTurns& held, const CountedLoop& loop) {
        Writer out(kernel_.body);
        held.writeLoads(out, loop);
        held.writeTurns(out, loop, statementsOf(loop.node->field("body")));
        held.writeStores(out, loop);
        out.comment("What the registers have no room for.");
        out.line("#pragma unroll 1");
        stride(loop, fmt::format("{} * {} + ", lanes_.count, lanes_.slots));
        return out.atMargin();
    }

    /// With words, which lane takes a turn depends on the loop's length, so a lane cannot count on
    /// meeting only its own elements of an earlier loop.
    bool waitsForEarlierLoops(const RowLoop& row) const {
        const auto stores = [&](const RowLoop& each) {
            return effectsOf(program_.names(), each.loop.node).stores;
        };
        const auto upToIt = std::span(plan_.loops).first(&row - plan_.loops.data() + 1);
        return isWide() && upToIt.size() > 1 && std::ranges::any_of(upToIt, stores);
    }

    void spread(const RowLoop& row, const HeldTurns* held) {
        const Node* loop = row.loop.node;
        Stretches stretches(program_, kernel_, lanes_, fresh_);
        std::string above = row.fences.before || waitsForEarlierLoops(row) ? barrier() + "\n" : "";
        std::string below;
        for (const Accumulator& sum : row.accumulators) {
            if (!sum.startsNeutral) {
                above += fmt::format("if ({} != 0) {{\n    {} = {};\n}}\n", lanes_.lane,
                                     sum.variable->name, sum.op == Combine::Product ? 1 : 0);
            }
            below += combine(sum, loop);
        }
        if (const Node* pragma = pragmaOf(loop)) {
            edits_.replace(pragma, "");
        }
        if (!row.running.empty()) {
            edits_.replace(loop, stretches.scan(row));
        } else if (held != nullptr) {
            above += heldTurns(*held, row.loop);
        } else if (isWide() && movesInWords(program_, kernel_, row.loop)) {
            const std::string first = fresh_.take(prefixed("first", row.loop.variable->name));
            above += stretches.whole(row.loop, first);
            stride(row.loop, "", first);
        } else if (step_.settings.contains("early") && movesInWords(program_, kernel_, row.loop)) {
            edits_.replace(loop, stretches.loadingFirst(row.loop));
        } else {
            stride(row.loop, "");
            if (loop->field("body")->find([](const Node& node) { return node.isLoop(); }).empty()) {
                above += fmt::format("#pragma unroll {}\n", step_.setting("unroll", 4));
            }
        }
        edits_.surround(loop, above, row.fences.after ? below + barrier() : below);
    }

    void storeOnce(const RowStore& store) {
        const std::string before = store.fences.before ? barrier() + "\n" : "";
        const std::string after = store.fences.after ? "\n" + barrier() : "";
        edits_.surround(store.statement, fmt::format("{}if ({} == 0) {{", before, lanes_.lane),
                        "}" + after, "    ");
    }

    const Program& program_;
    const Kernel& kernel_;
    const Domain& domain_;
    const RowPlan& plan_;
    const Step& step_;
    int count_;
    int columns_; ///< Above 1, a warp runs across this many indices, and the lanes lie across
                  ///< warps.
    FreshNames fresh_;
    Constants constants_;
    Lanes lanes_;
    std::string rowsName_;
    std::string group_; ///< The mask of the lanes, where they are fewer than a warp.
    Edits edits_;
};

} // namespace

bool movesInWords(const Program& program, const Kernel& kernel, const CountedLoop& loop) {
    const auto fits = [&](const Stream& each) { return movesInFours(program.names(), each.type); };
    return loop.step == nullptr &&
           loop.node->field("body")->find([](const Node& node) { return node.isLoop(); }).empty() &&
           std::ranges::any_of(streamsOf(program, kernel, {loop}), fits);
}

std::optional<std::string> spreadRows(const Program& program, const Kernel& kernel,
                                      const Domain& domain, const RowPlan& plan, const Step& step) {
    return Spreader(program, kernel, domain, plan, step).write();
}

} // namespace warpsmith::builtin
