#include "builtin/rewrites/spreader.h"

#include "builtin/rewrites/held_turns.h"
#include "builtin/rewrites/relaunch.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int warpsPerBlock = 4;

class Spreader {
public:
    Spreader(const Program& program, const Kernel& kernel, const Domain& domain, const Step& step)
        : program_(program), kernel_(kernel), domain_(domain), step_(step),
          lanes_(step.setting("lanes", warpLanes)), columns_(step.setting("columns")),
          fresh_(kernel.definition, program.names().fileNames()), constants_(program),
          lane_(fresh_.take("lane")), offset_(fresh_.take("offset")), warp_(fresh_.take("warp")),
          edits_(domain.exitingBy("return;")) {
        const std::string& index = domain.axes.front().index->name;
        lanesName_ = constants_.add("kLanes", lanes_, "threads that share each " + index);
        if (columns_ > 1) {
            rowsName_ =
                constants_.add("kColumns", columns_, fmt::format("values of {} in a block", index));
        } else if (!wholeBlock()) {
            rowsName_ = constants_.add("kWarps", warpsPerBlock, "warps in a block");
        }
    }

    std::optional<std::string> write(const RowPlan& plan) {
        Edits edits;
        if (step_.settings.contains("held") || step_.settings.contains("run")) {
            four_ = provideFourAtOnce(program_, edits);
            slot_ = fresh_.take("slot");
            boundRegisters(edits);
        }
        if (step_.settings.contains("held")) {
            hold(plan);
        } else if (step_.settings.contains("run")) {
            slotsName_ = constants_.add("kRun", step_.setting("run"),
                                        "neighbouring elements that a thread takes at a time");
        }
        for (const RowLoop& loop : plan.loops) {
            spread(loop);
        }
        for (const RowStore& store : plan.stores) {
            storeOnce(store);
        }
        Writer out(kernel_.body);
        out.copy(domain_.preamble);
        const std::vector<AxisLaunch> axes =
            columns_ > 1 ? writeColumnIndices(out) : writeIndices(out);
        out.copy(domain_.body, edits_);

        constants_.declare(kernel_, edits);
        edits.replace(kernel_.body, out.finish());
        return relaunch(program_, kernel_, axes, edits)
                   ? std::optional(edits.apply(program_.source()))
                   : std::nullopt;
    }

private:
    bool wholeBlock() const { return lanes_ > warpLanes || columns_ > 1; }
    std::string barrier() const { return wholeBlock() ? "__syncthreads();" : "__syncwarp();"; }

    std::vector<AxisLaunch> writeColumnIndices(Writer& out) const {
        const Axis& axis = domain_.axes.front();
        out.comment(
            fmt::format("As rewritten, several threads take each {}, and not one. They are in "
                        "different warps, so that each warp's accesses stay side by side.",
                        axis.index->name));
        out.line(fmt::format("const int {} = threadIdx.x / {};", lane_, rowsName_));
        out.line(fmt::format("const {0} {1} = {2} * {3} + threadIdx.x % {3};", axis.type,
                             axis.index->name, axis.blockIndex(), rowsName_));
        out.open("if (" + axis.beyond(axis.index->name) + ")");
        out.line("return;");
        out.close();
        return {launchOf(program_, kernel_, axis, rowsName_ + " * " + lanesName_, rowsName_)};
    }

    std::vector<AxisLaunch> writeIndices(Writer& out) const {
        out.comment(fmt::format("As rewritten, a whole {} takes each {}, and not one thread. Its "
                                "threads take the elements in turn.",
                                wholeBlock() ? "block" : "warp", domain_.axes.front().index->name));
        out.line(fmt::format("const int {} = threadIdx.x{};", lane_,
                             wholeBlock() ? "" : " % " + lanesName_));
        std::vector<AxisLaunch> axes;
        for (const Axis& axis : domain_.axes) {
            const bool warps = axes.empty() && !wholeBlock();
            out.line(fmt::format(
                "const {} {} = {}{};", axis.type, axis.index->name, axis.blockIndex(),
                warps ? fmt::format(" * {} + threadIdx.x / {}", rowsName_, lanesName_) : ""));
            out.open("if (" + axis.beyond(axis.index->name) + ")");
            out.line("return;");
            out.close();
            const std::string threads = warps ? rowsName_ + " * " + lanesName_ : lanesName_;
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
        const std::string count = across ? lanesName_ : lanesName_ + " / 32";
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
            text += across ? fmt::format("{}[{}]{} = {};\n", array, lane_, column, each->name)
                           : fmt::format("if ({0} % 32 == 0) {{\n    {1}[{0} / 32] = {2};\n}}\n",
                                         lane_, array, each->name);
            restart += fmt::format("{} = {}[0]{};\n", each->name, array, column);
        }
        text += fmt::format("__syncthreads();\n{0}for (int {1} = 1; {1} < {2}; ++{1}) {{\n",
                            restart, warp_, count);
        return text + fold(sum, [&](const Variable* each) {
                   return fmt::format("{}[{}]{}", arrays.at(each), warp_, column);
               });
    }

    std::string combine(const Accumulator& sum, const Node* loop) {
        std::string text;
        if (columns_ == 1) {
            text = fmt::format("for (int {0} = 16; {0} > 0; {0} /= 2) {{\n", offset_);
            text += fold(sum, [&](const Variable* each) {
                return fmt::format("__shfl_xor_sync(0xffffffff, {}, {})", each->name, offset_);
            });
        }
        if (!wholeBlock()) {
            return text;
        }
        text += combineWarps(sum);
        return domain_.holds(loop->enclosingLoop()) ? text + "__syncthreads();\n" : text;
    }

    /// Without the bound, the compiler may give a large block more registers than there are.
    void boundRegisters(Edits& edits) const {
        if (lanes_ > 256 && kernel_.definition->find("launch_bounds").empty()) {
            const std::size_t place = kernel_.definition->field("declarator")->begin;
            edits.replace(place, place, fmt::format("__launch_bounds__({}) ", lanesName_));
        }
    }

    void hold(const RowPlan& plan) {
        slotsName_ = constants_.add("kHeld", step_.setting("held"),
                                    "elements that each of them keeps in registers");
        std::vector<CountedLoop> loops;
        for (const RowLoop& row : plan.loops) {
            loops.push_back(row.loop);
        }
        const Slots slots{
            .counter = slot_,
            .count = slotsName_,
            .place = fmt::format("({0} / 4 * {1} + {2}) * 4 + {0} % 4", slot_, lanesName_, lane_),
            .word = fmt::format("{} * {} + {} * 4", slot_, lanesName_, lane_)};
        held_.emplace(program_, kernel_, loops, slots, four_, fresh_, !domain_.exits.empty());
    }

    /// Makes the loop take every lane's turns after the first `skipped`, which may be empty.
    void stride(const CountedLoop& loop, const std::string& skipped) {
        const std::string step = loop.step != nullptr ? " * " + operandText(loop.step) : "";
        edits_.replace(loop.variable->initial, fromStart(loop, skipped + lane_ + step));
        edits_.replace(loop.node->field("update"),
                       fmt::format("{} += {}{}", loop.variable->name, lanesName_, step));
    }

    /// The turns that come from registers, to stand above the loop.
    std::string heldTurns(const HeldTurns& held, const CountedLoop& loop) {
        Writer out(kernel_.body);
        held.writeLoads(out, loop);
        held.writeTurns(out, loop, statementsOf(loop.node->field("body")));
        held.writeStores(out, loop);
        out.comment("What the registers have no room for.");
        out.line("#pragma unroll 1");
        stride(loop, fmt::format("{} * {} + ", lanesName_, slotsName_));
        return out.atMargin();
    }

    /// Gives the running value what it has at the lane's first turn. The name of what it will have
    /// after every lane's last.
    std::string catchUp(Writer& out, const HeldTurns& held, const CountedLoop& loop,
                        const Running& running) {
        const std::string& name = running.variable->name;
        const std::string& type = running.variable->type;
        const std::string part = fresh_.take(name + "Part");
        const std::string earlier = fresh_.take(name + "Earlier");
        const std::string after = fresh_.take(name + "After");
        const auto foldIf = [&](const std::string& test, const std::string& target) {
            out.open("if (" + test + ")");
            out.line(accumulate(running.op, type, target, earlier) + ";");
            out.close();
        };
        Edits renamed;
        for (const Node* use : running.variable->uses) {
            renamed.replace(use, part);
        }
        const std::string neutral = running.op == Combine::Sum ? "0" : "1";
        const bool extreme = running.op == Combine::Max || running.op == Combine::Min;
        out.comment(fmt::format("What this thread's turns do to {}, then with the turns of the "
                                "threads before it.",
                                name));
        out.line(fmt::format("{} {} = {};", type, part, extreme ? name : neutral));
        held.writeTurns(out, loop, running.statements, renamed);
        out.open(fmt::format("for (int {0} = 1; {0} < 32; {0} *= 2)", offset_));
        out.line(fmt::format("const {} {} = __shfl_up_sync(0xffffffff, {}, {});", type, earlier,
                             part, offset_));
        foldIf(fmt::format("{} % 32 >= {}", lane_, offset_), part);
        out.close();
        out.line(fmt::format("{} {} = {};", type, after, name));
        if (wholeBlock()) {
            const std::string array = fresh_.take(name + "OfWarp");
            out.line(fmt::format("__shared__ {} {}[{} / 32];", type, array, lanesName_));
            out.line(fmt::format("if ({0} % 32 == 31) {{\n    {1}[{0} / 32] = {2};\n}}", lane_,
                                 array, part));
            out.line("__syncthreads();");
            out.open(fmt::format("for (int {0} = 0; {0} < {1} / 32; ++{0})", warp_, lanesName_));
            out.line(fmt::format("{0} = {1} == {2} / 32 ? {3} : {0};", name, warp_, lane_, after));
            out.line(accumulate(running.op, type, after, array + "[" + warp_ + "]") + ";");
            out.close();
            out.line("__syncthreads();");
        } else {
            const std::string last = fmt::format("__shfl_sync(0xffffffff, {}, 31)", part);
            out.line(accumulate(running.op, type, after, last) + ";");
        }
        out.line(
            fmt::format("const {} {} = __shfl_up_sync(0xffffffff, {}, 1);", type, earlier, part));
        foldIf(lane_ + " % 32 > 0", name);
        return after;
    }

    /// A loop with running values goes a stretch at a time, and over each stretch twice.
    void scan(const RowLoop& row) {
        const CountedLoop& loop = row.loop;
        const std::string first = fresh_.take(prefixed("first", loop.variable->name));
        const std::string place = fmt::format("{} * {} + {}", lane_, slotsName_, slot_);
        const std::string& type = loop.variable->type;
        const bool aligned =
            Frame(program_.names()).value(loop.variable->initial).constant().value_or(1) % 4 == 0;
        const std::string end = aligned ? "" : fresh_.take(prefixed("end", loop.variable->name));
        const std::string stretch = lanesName_ + " * " + slotsName_;
        const HeldTurns held(program_, kernel_, {loop},
                             {slot_, slotsName_, first, place, place, end}, four_, fresh_, true);
        Writer out(kernel_.body);
        out.open(fmt::format("for ({} {} = {}; {};{})", type, first, loop.variable->initial->text,
                             continues(loop, first),
                             aligned ? " " + first + " += " + stretch : ""));
        if (!aligned) {
            out.comment("A short first stretch brings the others to whole words.");
            out.line(fmt::format("const {0} {1} = {2} + min(static_cast<{0}>({3}),\n"
                                 "    static_cast<{0}>(({2} & 3) != 0 ? 4 - ({2} & 3) : {4}));",
                                 type, end, first, turnsLeft(loop, first), stretch));
        }
        held.writeLoads(out, loop);
        std::string finish;
        for (const Running& running : row.running) {
            finish += fmt::format("{} = {};\n", running.variable->name,
                                  catchUp(out, held, loop, running));
        }
        held.writeTurns(out, loop, statementsOf(loop.node->field("body")));
        held.writeStores(out, loop);
        out.line(aligned ? finish : finish + first + " = " + end + ";");
        out.close();
        const std::string text = out.atMargin();
        std::vector<std::string> lines;
        for (const std::string_view line : splitLines(text)) {
            lines.emplace_back(line);
        }
        edits_.replace(loop.node, join(lines, "\n" + std::string(loop.node->indentation())));
    }

    void spread(const RowLoop& row) {
        const Node* loop = row.loop.node;
        std::string above = row.fences.before ? barrier() + "\n" : "";
        std::string below;
        for (const Accumulator& sum : row.accumulators) {
            if (!sum.startsNeutral) {
                above += fmt::format("if ({} != 0) {{\n    {} = {};\n}}\n", lane_,
                                     sum.variable->name, sum.op == Combine::Sum ? 0 : 1);
            }
            below += combine(sum, loop);
        }
        if (const Node* pragma = pragmaOf(loop)) {
            edits_.replace(pragma, "");
        }
        if (!row.running.empty()) {
            scan(row);
        } else if (held_) {
            above += heldTurns(*held_, row.loop);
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
        edits_.surround(store.statement, fmt::format("{}if ({} == 0) {{", before, lane_),
                        "}" + after, "    ");
    }

    const Program& program_;
    const Kernel& kernel_;
    const Domain& domain_;
    const Step& step_;
    int lanes_;
    int columns_; ///< Above 1, a warp runs across this many indices, and the lanes lie across
                  ///< warps.
    FreshNames fresh_;
    Constants constants_;
    std::string lane_;
    std::string offset_;
    std::string warp_;
    std::string lanesName_;
    std::string rowsName_;
    Edits edits_;
    FourAtOnce four_;
    std::string slot_;
    std::string slotsName_;
    std::optional<HeldTurns> held_;
};

} // namespace

std::optional<std::string> spreadRows(const Program& program, const Kernel& kernel,
                                      const Domain& domain, const RowPlan& plan, const Step& step) {
    return Spreader(program, kernel, domain, step).write(plan);
}

} // namespace warpsmith::builtin
