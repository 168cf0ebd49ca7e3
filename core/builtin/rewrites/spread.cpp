// A warp, or a whole block, for each row: the lanes stride over the row's loops and combine their
// accumulators. Everything outside those loops is computed alike by every lane, and stored by one.
// `hold` also keeps the row in registers, and `scan` also shares out loops with running values.

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/streams.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/rule.h"
#include "builtin/rewrites/spreader.h"
#include "builtin/rewrites/tiling.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// Whether every thread of a block that serves several indices would meet the same barriers.
bool suitsColumns(const Domain& domain, const RowPlan& plan) {
    const auto always = [&](const Node* node) { return std::ranges::count(domain.body, node) > 0; };
    return domain.axes.size() == 1 && domain.exits.empty() &&
           std::ranges::all_of(plan.loops,
                               [&](const RowLoop& row) { return always(row.loop.node); }) &&
           std::ranges::all_of(plan.stores,
                               [&](const RowStore& store) { return always(store.statement); });
}

std::string whoTakes(int lanes) {
    if (lanes < warpLanes) {
        return fmt::format("a group of {} in a warp", lanes);
    }
    return lanes == warpLanes ? "a warp" : fmt::format("a block of {}", lanes);
}

/// Whole warps, or an even part of one.
bool isGroup(int lanes) {
    return lanes >= 2 && (lanes % warpLanes == 0 || warpLanes % lanes == 0);
}

/// For a loop whose bounds are loaded, as a sparse row's are: its turns on average, if the rows
/// share out an array between them.
std::optional<double> meanTrips(const Program& program, const Kernel& kernel,
                                const CountedLoop& loop, double rows) {
    const Launch& launch = kernel.launch();
    if (program.timed(launch.device.trips(loop), launch)) {
        return std::nullopt;
    }
    for (const Access& access : accessesOf(program, kernel, launch)) {
        const Argument* buffer = program.bufferOf(access.address);
        if (buffer != nullptr && loop.node->field("body")->holds(access.node) &&
            strideOf(program, launch, access, loop.iteration()) == 1) {
            return std::max(static_cast<double>(elementCount(*buffer, program.timedSize())) / rows,
                            1.0);
        }
    }
    return std::nullopt;
}

/// What the rows are like at the timed size.
struct Rows {
    double count = 1;
    double length = 1;
    double before = 1;     ///< What a thread's accesses cost now.
    double after = 1;      ///< What they would with the lanes along the loops.
    bool ragged = false;   ///< The length is a mean, and the data says what each row has.
    bool repeated = false; ///< There is a long loop that every lane must run in full.
    double wanted = 1;     ///< Threads that would fill the device.
    double busier = 1;     ///< How much more of it the lanes would fill.
    double gain = 1;

    Problem problem() const {
        return before > 1.5 * after ? Problem::Uncoalesced : Problem::FewThreads;
    }
};

Rows weigh(const Program& program, const Kernel& kernel, const Domain& domain,
           const RowPlan& plan) {
    const Launch& launch = kernel.launch();
    Rows rows{.count = valuesOf(program, launch, domain),
              .wanted = program.multiprocessors() * 1024.0};
    for (const RowLoop& row : plan.loops) {
        const auto mean = meanTrips(program, kernel, row.loop, rows.count);
        rows.length = std::max(rows.length, mean.value_or(tripsOf(program, launch, row.loop.node)));
        rows.ragged |= mean.has_value();
    }
    for (const Access& access : accessesPerValue(program, kernel, launch, domain)) {
        const auto row = std::ranges::find_if(
            plan.loops, [&](const RowLoop& each) { return each.loop.node->holds(access.node); });
        const auto cost = [&](const std::string& symbol) {
            const Integer stride = strideOf(program, launch, access, symbol).value_or(8);
            return std::clamp(std::abs(static_cast<double>(stride)), 1.0, 8.0);
        };
        rows.repeated |= row == plan.loops.end() && access.trips > warpLanes;
        rows.before += access.trips * cost("threadIdx.x");
        rows.after += row == plan.loops.end() ? access.trips * warpLanes
                                              : access.trips * cost(row->loop.iteration()) +
                                                    warpLanes * access.trips / rows.length;
    }
    rows.busier = std::clamp(rows.wanted / rows.count, 1.0, std::clamp(rows.length / 8, 1.0, 32.0));
    // A product with reuse on a second axis gains more from keeping that reuse.
    rows.gain = rows.before / rows.after * rows.busier * (domain.axes.size() > 1 ? 0.4 : 1);
    return rows;
}

bool hasWords(const Program& program, const Kernel& kernel, const RowPlan& plan) {
    return std::ranges::any_of(
        plan.loops, [&](const RowLoop& row) { return movesInWords(program, kernel, row.loop); });
}

/// Each lane should have several turns, or most would only wait. Ragged rows get more lanes than
/// their mean needs, since a warp takes as long as its longest row.
Option shortRowOption(const Program& program, const Kernel& kernel, const RowPlan& plan,
                      const Rows& rows) {
    const double lanes =
        std::max({rows.length / 8, rows.ragged ? std::min(rows.length / 2, 32.0) : 0,
                  std::min(rows.wanted / rows.count, rows.length)});
    Option option{{{"lanes", powerOfTwo(lanes, 2, rows.repeated ? warpLanes : 256)}, {"unroll", 4}},
                  std::max(rows.gain, rows.ragged ? 1.5 : 0),
                  rows.problem()};
    if (rows.ragged && hasWords(program, kernel, plan)) {
        option.settings["early"] = 1;
    }
    return option;
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    const auto plan = domain ? planRows(program, kernel, *domain) : std::nullopt;
    if (!plan) {
        return {};
    }
    const Rows rows = weigh(program, kernel, *domain, *plan);
    if (rows.after > 2 * rows.before && rows.busier >= 2 && suitsColumns(*domain, *plan)) {
        const int lanes = powerOfTwo(2 * rows.busier, 4, warpLanes);
        return {{{{"lanes", lanes}, {"columns", warpLanes}, {"unroll", 8}},
                 rows.busier / 1.5,
                 Problem::FewThreads}};
    }
    if (rows.ragged || rows.length < 8 * warpLanes) {
        return {shortRowOption(program, kernel, *plan, rows)};
    }
    const int most = rows.count < 1024 ? 1024 : 256;
    const int lanes =
        powerOfTwo(std::max(rows.length / 8, std::min(rows.wanted / rows.count, rows.length)),
                   warpLanes, rows.repeated ? warpLanes : most);
    const bool warps = rows.length < 2048 && rows.count * warpLanes >= rows.wanted;
    const int first = warps ? warpLanes : lanes;
    std::vector<Option> found{{{{"lanes", first}, {"unroll", 8}}, rows.gain, rows.problem()}};
    if (first != lanes) {
        found.push_back({{{"lanes", lanes}, {"unroll", 8}}, rows.gain * 0.9, rows.problem()});
    }
    if (hasWords(program, kernel, *plan) && std::fmod(rows.length, 4) == 0 &&
        rows.length >= 8.0 * first) {
        // Single floats keep memory as busy as words of them do. Smaller elements do not.
        const bool small = wordWidthOf(accessesOf(program, kernel, kernel.launch()),
                                       plan->loops.front().loop.iteration()) > 4;
        found.push_back({{{"lanes", first}, {"unroll", 8}, {"width", 4}},
                         rows.gain * (small ? 1.05 : 0.8),
                         rows.problem()});
    }
    return found;
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    const auto plan = domain ? planRows(program, kernel, *domain) : std::nullopt;
    const int lanes = step.setting("lanes", warpLanes);
    const int columns = step.setting("columns");
    const bool wide = step.setting("width") > 1;
    if (!plan || !isGroup(lanes) ||
        (columns > 1 &&
         (columns < 8 || lanes * columns % warpLanes != 0 || !suitsColumns(*domain, *plan))) ||
        (wide &&
         (columns > 1 || step.setting("unroll") % 4 != 0 || !hasWords(program, kernel, *plan))) ||
        (columns > 1 && step.settings.contains("early")) || step.setting("unroll") > 32 ||
        step.settings.contains("held") || step.settings.contains("run")) {
        return std::nullopt;
    }
    const auto source = spreadRows(program, kernel, *domain, *plan, step);
    if (!source) {
        return std::nullopt;
    }
    if (columns > 1) {
        return Rewritten{
            *source,
            fmt::format("Give each {} of {} to {} threads that stride over its loops (unrolled by "
                        "{}), in blocks {} wide so that accesses stay coalesced.",
                        domain->axes.front().index->name, kernel.name, lanes,
                        step.setting("unroll", 4), columns),
            fmt::format("Spread {} over {} lanes × {} columns, unroll {}", kernel.name, lanes,
                        columns, step.setting("unroll", 4))};
    }
    const bool reduces = std::ranges::any_of(
        plan->loops, [](const RowLoop& row) { return !row.accumulators.empty(); });
    return Rewritten{
        *source,
        fmt::format("Give each {} of {} to {}, whose threads stride over its loops (unrolled by "
                    "{}{}){}.",
                    domain->axes.front().index->name, kernel.name, whoTakes(lanes),
                    step.setting("unroll", 4), wide ? ", four elements in each access" : "",
                    reduces ? " and combine their results with shuffles" : ""),
        fmt::format("Spread {} over {} lanes, unroll {}{}", kernel.name, lanes,
                    step.setting("unroll", 4), wide ? ", 128-bit" : "")};
}

/// The streams of a plan whose loops run one after another, each a step at a time.
std::vector<Stream> heldStreams(const Program& program, const Kernel& kernel, const Domain& domain,
                                const RowPlan& plan) {
    std::vector<CountedLoop> loops;
    for (const RowLoop& row : plan.loops) {
        if (row.loop.step != nullptr || std::ranges::count(domain.body, row.loop.node) == 0) {
            return {};
        }
        loops.push_back(row.loop);
    }
    return streamsOf(program, kernel, loops);
}

/// A thread's share of a row, in whole words; 0 if its registers could not take that.
int shareOfRow(double length, int lanes) {
    const double share = std::ceil(length / lanes / 4) * 4;
    // A multiprocessor has 64 Ki registers, and a block must fit in them.
    return share <= std::min(32, 8192 / lanes * 2) && length > lanes ? static_cast<int>(share) : 0;
}

std::vector<Option> holdOptions(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    const auto plan = domain ? planRows(program, kernel, *domain) : std::nullopt;
    const auto streams =
        plan ? heldStreams(program, kernel, *domain, *plan) : std::vector<Stream>{};
    if (streams.empty()) {
        return {};
    }
    const Rows rows = weigh(program, kernel, *domain, *plan);
    // More in each lane means fewer shuffles and barriers for each element, where rows are many.
    const double share =
        rows.length >= 512 && rows.count * rows.length / 16 >= 2 * rows.wanted ? 16 : 8;
    const int lanes = powerOfTwo(rows.length / share, 2, rows.length > 4096 ? 1024 : 256);
    if (rows.repeated || rows.ragged || shareOfRow(rows.length, lanes) == 0) {
        return {};
    }
    const bool again =
        std::ranges::any_of(streams, [](const Stream& each) { return each.visits.size() > 1; });
    return {{{{"lanes", lanes}}, rows.gain * (again ? 1.5 : 0.85), rows.problem()}};
}

std::optional<Rewritten> applyHold(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    const auto plan = domain ? planRows(program, kernel, *domain) : std::nullopt;
    const int lanes = step.setting("lanes", warpLanes);
    if (!plan || !isGroup(lanes) || heldStreams(program, kernel, *domain, *plan).empty()) {
        return std::nullopt;
    }
    const int held = shareOfRow(weigh(program, kernel, *domain, *plan).length, lanes);
    const Step full{step.rule, step.target, {{"lanes", lanes}, {"held", held}}};
    const auto source = held > 0 ? spreadRows(program, kernel, *domain, *plan, full) : std::nullopt;
    if (!source) {
        return std::nullopt;
    }
    return Rewritten{
        *source,
        fmt::format("Give each {} of {} to {}, whose threads each load {} elements once, four at a "
                    "time, and keep them in registers. What a longer row has beyond those is read "
                    "as before.",
                    domain->axes.front().index->name, kernel.name, whoTakes(lanes), held),
        fmt::format("Hold {}'s rows in {} lanes × {} registers", kernel.name, lanes, held)};
}

std::optional<RowPlan> planScans(const Program& program, const Kernel& kernel,
                                 const Domain& domain) {
    const auto plan = planRows(program, kernel, domain, true);
    const auto runs = [](const RowLoop& row) { return !row.running.empty(); };
    return plan && std::ranges::any_of(plan->loops, runs) ? plan : std::nullopt;
}

std::vector<Option> scanOptions(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    const auto plan = domain ? planScans(program, kernel, *domain) : std::nullopt;
    if (!plan) {
        return {};
    }
    const Rows rows = weigh(program, kernel, *domain, *plan);
    if (rows.repeated) {
        return {};
    }
    const int lanes =
        powerOfTwo(std::min(rows.wanted / rows.count, rows.length / 8), warpLanes, 1024);
    const int run = rows.length >= 8.0 * lanes ? 8 : 4;
    return {{{{"lanes", lanes}, {"run", run}}, rows.gain, rows.problem()}};
}

std::optional<Rewritten> applyScan(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    const auto plan = domain ? planScans(program, kernel, *domain) : std::nullopt;
    const int lanes = step.setting("lanes", warpLanes);
    const int run = step.setting("run", 4);
    if (!plan || lanes % warpLanes != 0 || run % 4 != 0 || run > 16) {
        return std::nullopt;
    }
    const Step full{step.rule, step.target, {{"lanes", lanes}, {"run", run}}};
    const auto source = spreadRows(program, kernel, *domain, *plan, full);
    if (!source) {
        return std::nullopt;
    }
    return Rewritten{
        *source,
        fmt::format("Give each {} of {} to {}, whose threads each take {} neighbouring "
                    "elements and learn by shuffles where the running value stands.",
                    domain->axes.front().index->name, kernel.name, whoTakes(lanes), run),
        fmt::format("Scan {} with {} lanes × {} elements", kernel.name, lanes, run)};
}

} // namespace

Rule holdRule() {
    return {.name = "hold",
            .phase = Phase::Mapping,
            .knobs = {"lanes"},
            .words = "in registers,read once,only once,single pass,one pass,read twice,re-read",
            .needsRestrict = true,
            .savesBytes = true,
            .inverts = true,
            .kin = "spread",
            .options = holdOptions,
            .apply = applyHold};
}

Rule scanRule() {
    return {.name = "scan",
            .phase = Phase::Mapping,
            .knobs = {"lanes", "run"},
            .words = "scan,prefix,cumulative,running sum,shfl_up",
            .needsRestrict = true,
            .savesBytes = true,
            .options = scanOptions,
            .apply = applyScan};
}

Rule spreadRule() {
    return {.name = "spread",
            .phase = Phase::Mapping,
            .knobs = {"lanes", "unroll", "columns"},
            .words =
                "warp per,warp for each,block per,block for each,one warp,per row,shuffle,shfl,"
                "lanes,warp-level,cooperat,coalesc,parallelism",
            .needsRestrict = true,
            .savesBytes = true,
            .inverts = true,
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
