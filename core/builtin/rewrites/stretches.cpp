#include "builtin/rewrites/stretches.h"

#include "support/text.h"

#include <fmt/core.h>

namespace warpsmith::builtin {

namespace {

std::string inPlaceOf(const Node* loop, const Writer& out) {
    const std::string text = out.atMargin();
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(text)) {
        lines.emplace_back(line);
    }
    return join(lines, "\n" + std::string(loop->indentation()));
}

} // namespace

Slots Lanes::interleaved(const std::string& origin) const {
    return {.counter = slot,
            .count = slots,
            .origin = origin,
            .place = fmt::format("({0} / 4 * {1} + {2}) * 4 + {0} % 4", slot, count, lane),
            .word = fmt::format("{} * {} + {} * 4", slot, count, lane)};
}

std::string Stretches::catchUp(Writer& out, const HeldTurns& held, const CountedLoop& loop,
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
    out.open(fmt::format("for (int {0} = 1; {0} < 32; {0} *= 2)", lanes_.offset));
    out.line(fmt::format("const {} {} = __shfl_up_sync(0xffffffff, {}, {});", type, earlier, part,
                         lanes_.offset));
    foldIf(fmt::format("{} % 32 >= {}", lanes_.lane, lanes_.offset), part);
    out.close();
    out.line(fmt::format("{} {} = {};", type, after, name));
    if (lanes_.wholeBlock) {
        const std::string array = fresh_.take(name + "OfWarp");
        out.line(fmt::format("__shared__ {} {}[{} / 32];", type, array, lanes_.count));
        out.line(fmt::format("if ({0} % 32 == 31) {{\n    {1}[{0} / 32] = {2};\n}}", lanes_.lane,
                             array, part));
        out.line("__syncthreads();");
        out.open(
            fmt::format("for (int {0} = 0; {0} < {1} / 32; ++{0})", lanes_.warp, lanes_.count));
        out.line(fmt::format("{0} = {1} == {2} / 32 ? {3} : {0};", name, lanes_.warp, lanes_.lane,
                             after));
        out.line(accumulate(running.op, type, after, array + "[" + lanes_.warp + "]") + ";");
        out.close();
        out.line("__syncthreads();");
    } else {
        const std::string last = fmt::format("__shfl_sync(0xffffffff, {}, 31)", part);
        out.line(accumulate(running.op, type, after, last) + ";");
    }
    out.line(fmt::format("const {} {} = __shfl_up_sync(0xffffffff, {}, 1);", type, earlier, part));
    foldIf(lanes_.lane + " % 32 > 0", name);
    return after;
}

std::string Stretches::scan(const RowLoop& row) {
    const CountedLoop& loop = row.loop;
    const std::string first = fresh_.take(prefixed("first", loop.variable->name));
    const std::string place = fmt::format("{} * {} + {}", lanes_.lane, lanes_.slots, lanes_.slot);
    const std::string& type = loop.variable->type;
    const bool aligned =
        Frame(program_.names()).value(loop.variable->initial).constant().value_or(1) % 4 == 0;
    const std::string end = aligned ? "" : fresh_.take(prefixed("end", loop.variable->name));
    const std::string stretch = lanes_.count + " * " + lanes_.slots;
    const HeldTurns held(program_, kernel_, {loop},
                         {lanes_.slot, lanes_.slots, first, place, place, end}, lanes_.four, fresh_,
                         true);
    Writer out(kernel_.body);
    out.open(fmt::format("for ({} {} = {}; {};{})", type, first, loop.variable->initial->text,
                         continues(loop, first), aligned ? " " + first + " += " + stretch : ""));
    if (!aligned) {
        out.comment("A short first stretch brings the others to whole words.");
        out.line(fmt::format("const {0} {1} = {2} + min(static_cast<{0}>({3}),\n"
                             "    static_cast<{0}>(({2} & 3) != 0 ? 4 - ({2} & 3) : {4}));",
                             type, end, first, turnsLeft(loop, first), stretch));
    }
    held.writeLoads(out, loop);
    std::string finish;
    for (const Running& running : row.running) {
        finish +=
            fmt::format("{} = {};\n", running.variable->name, catchUp(out, held, loop, running));
    }
    held.writeTurns(out, loop, statementsOf(loop.node->field("body")));
    held.writeStores(out, loop);
    out.line(aligned ? finish : finish + first + " = " + end + ";");
    out.close();
    return inPlaceOf(loop.node, out);
}

std::string Stretches::loadingFirst(const CountedLoop& loop) {
    const std::string first = fresh_.take(prefixed("first", loop.variable->name));
    const Slots slots{.counter = lanes_.slot,
                      .count = lanes_.slots,
                      .origin = first,
                      .place = lanes_.slot + " * " + lanes_.count};
    const HeldTurns held(program_, kernel_, {loop}, slots, lanes_.four, fresh_, true);
    Writer out(kernel_.body);
    out.open(fmt::format("for ({0} {1} = {2}; {3}; {1} += {4} * {5})", loop.variable->type, first,
                         fromStart(loop, lanes_.lane), continues(loop, first), lanes_.count,
                         lanes_.slots));
    held.writeLoads(out, loop);
    held.writeTurns(out, loop, statementsOf(loop.node->field("body")));
    held.writeStores(out, loop);
    out.close();
    return inPlaceOf(loop.node, out);
}

std::string Stretches::whole(const CountedLoop& loop, const std::string& first) {
    const std::string stretch = lanes_.count + " * " + lanes_.slots;
    const HeldTurns held =
        HeldTurns(program_, kernel_, {loop}, lanes_.interleaved(first), lanes_.four, fresh_, true)
            .sureOf(lanes_.slots);
    Writer out(kernel_.body);
    out.line(fmt::format("{} {} = {};", loop.variable->type, first, loop.variable->initial->text));
    out.open(fmt::format("for (; {0} && {1} >= {2}; {3} += {2})", continues(loop, first),
                         turnsLeft(loop, first), stretch, first));
    held.writeLoads(out, loop);
    held.writeTurns(out, loop, statementsOf(loop.node->field("body")));
    held.writeStores(out, loop);
    out.close();
    out.comment("The rest, one element at a time.");
    return out.atMargin();
}

} // namespace warpsmith::builtin
