// A scan of a whole array, however many kernels it took, becomes one pass. The blocks form a chain:
// each publishes its tile's total at once, and looks back until it meets a finished prefix.

#include "builtin/analysis/whole_scan.h"
#include "builtin/rewrites/helpers.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/rewrites/rule.h"
#include "support/text.h"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr std::string_view kernels =
    R"(namespace {space} {{

constexpr int kThreads = {threads};
constexpr int kCopies = {copies}; // elements for each thread
constexpr int kTile = kThreads * kCopies;
constexpr int kAhead = {ahead} << 18; // elements between a tile and the one that it fetches into L2
constexpr int kLongest = 1 << 30;
constexpr {type} kNeutral = {neutral};

// A tile's state is a value, under a flag that says what it covers: one word, so that they arrive
// together. Each scan adds its era to the flags, so that none has to clear what the last one left.
// There is one set of states, so two scans must not run at the same time.
constexpr unsigned kOwnTile = 1, kAllSoFar = 2, kNextEra = 4;
__device__ unsigned long long states[kLongest / kTile];
__device__ unsigned long long tickets; // The era, above the number of tiles that have begun.

__device__ __forceinline__ {type} fold({type} a, {type} b) {{
    return {fold};
}}

__device__ __forceinline__ unsigned long long stateOf(unsigned long long flag, {type} value) {{
    return flag << 32 | {toBits}(value);
}}

// While a block looks back it asks nothing of the memory, so it first asks on a later one's behalf.
__device__ __forceinline__ void fetchAhead(const {type}* in, int tile, int count) {{
    for (int line = threadIdx.x * 32; line < kTile; line += kThreads * 32) {{
        if (const int at = tile * kTile + kAhead + line; at < count) {{
#ifdef __CUDA_ARCH__
            asm volatile("prefetch.global.L2 [%0];" : : "l"(in + at));
#endif
        }}
    }}
}}

// One warp reads the states of 32 earlier tiles at a time, and returns the fold of all of them.
__device__ __forceinline__ {type} lookBack(unsigned era, int tile, {type} total, int lane) {{
    volatile unsigned long long* published = states;
    if (lane == 0) {{
        published[tile] = stateOf(era + kOwnTile, total);
    }}
    {type} earlier = kNeutral;
    for (int other = tile - 1 - lane;; other -= 32) {{
        unsigned long long state = other < 0 ? stateOf(era + kAllSoFar, kNeutral) : 0;
        while (state >> 32 != era + kOwnTile && state >> 32 != era + kAllSoFar) {{
            state = published[other];
        }}
        const unsigned finished = __ballot_sync(0xffffffff, state >> 32 == era + kAllSoFar);
        const bool counts = finished == 0 || lane < __ffs(finished);
        {type} part = counts ? {fromBits}(static_cast<unsigned>(state)) : kNeutral;
        for (int offset = 16; offset > 0; offset /= 2) {{
            part = fold(part, __shfl_xor_sync(0xffffffff, part, offset));
        }}
        earlier = fold(part, earlier);
        if (finished != 0) {{
            break;
        }}
    }}
    if (lane == 0) {{
        published[tile] = stateOf(era + kAllSoFar, fold(earlier, total));
    }}
    return earlier;
}}

__global__ void __launch_bounds__(kThreads) {kernel}(const {type}* in, {type}* out, int count) {{
    __shared__ unsigned long long ticket;
    __shared__ {type} ofWarp[kThreads / 32];
    __shared__ {type} ofEarlierTiles;
    // Tiles are numbered as they begin, so that none waits for one that has not.
    if (threadIdx.x == 0) {{
        ticket = atomicAdd(&tickets, 1ULL);
        if (static_cast<unsigned>(ticket) == gridDim.x - 1) {{
            atomicAdd(&tickets, (1ULL << 32) * kNextEra - gridDim.x);
        }}
    }}
    __syncthreads();
    const int tile = static_cast<unsigned>(ticket);
    const unsigned era = ticket >> 32;
    const int lane = threadIdx.x % 32;
    const int warp = threadIdx.x / 32;
    const int first = tile * kTile + warp * 32 * kCopies + lane * 4;

    {type} values[kCopies];
    #pragma unroll
    for (int slot = 0; slot < kCopies; slot += 4) {{
        const int at = first + slot * 32;
        values[slot] = values[slot + 1] = values[slot + 2] = values[slot + 3] = kNeutral;
        {load}(values + slot, in + at, count - at);
    }}
    fetchAhead(in, tile, count);

    // For each of this thread's words, the fold of all that its warp has before it.
    {type} before[kCopies / 4];
    {type} total = kNeutral;
    #pragma unroll
    for (int slot = 0; slot < kCopies; slot += 4) {{
        {type} upTo = fold(fold(values[slot], values[slot + 1]),
                          fold(values[slot + 2], values[slot + 3]));
        for (int offset = 1; offset < 32; offset *= 2) {{
            const {type} earlier = __shfl_up_sync(0xffffffff, upTo, offset);
            upTo = lane >= offset ? fold(earlier, upTo) : upTo;
        }}
        const {type} earlier = __shfl_up_sync(0xffffffff, upTo, 1);
        before[slot / 4] = lane > 0 ? fold(total, earlier) : total;
        total = fold(total, __shfl_sync(0xffffffff, upTo, 31));
    }}
    if (lane == 0) {{
        ofWarp[warp] = total;
    }}
    __syncthreads();

    {type} ofEarlierWarps = kNeutral;
    total = kNeutral;
    for (int other = 0; other < kThreads / 32; ++other) {{
        ofEarlierWarps = other == warp ? total : ofEarlierWarps;
        total = fold(total, ofWarp[other]);
    }}
    if (warp == 0) {{
        const {type} earlier = lookBack(era, tile, total, lane);
        if (lane == 0) {{
            ofEarlierTiles = earlier;
        }}
    }}
    __syncthreads();

    #pragma unroll
    for (int slot = 0; slot < kCopies; slot += 4) {{
        const int at = first + slot * 32;
        {type} running = fold(ofEarlierTiles, fold(ofEarlierWarps, before[slot / 4]));
        #pragma unroll
        for (int part = slot; part < slot + 4; ++part) {{
            const {type} next = fold(running, values[part]);
            values[part] = {result};
            running = next;
        }}
        {store}(out + at, values + slot, count - at);
    }}
}}

}} // namespace {space}

)";

constexpr std::string_view launches =
    R"(// As rewritten, one pass does all of this. What follows it is left for longer arrays.
if (const long long {count} = {length}; {count} > 0 && {count} <= {space}::kLongest) {{
    const int {tiles} = ({count} + {space}::kTile - 1) / {space}::kTile;
    {space}::{kernel}<<<{tiles}, {space}::kThreads{stream}>>>({input}, {output}, {count});
    return;
}})";

std::string neutralOf(Combine op, const std::string& type) {
    if (op == Combine::Sum || op == Combine::Product) {
        return op == Combine::Sum ? "0" : "1";
    }
    if (type == "float") {
        return op == Combine::Max ? "-INFINITY" : "INFINITY";
    }
    if (type.starts_with('u')) {
        return op == Combine::Max ? "0" : "0xffffffff";
    }
    return op == Combine::Max ? "-0x7fffffff - 1" : "0x7fffffff";
}

std::optional<WholeScan> chainable(const Program& program, const Kernel& kernel) {
    auto found = wholeScanOf(program, kernel);
    // Where a look back ends depends on timing, and so does the rounding of a sum.
    const bool rounds = found && found->output->type == "float" &&
                        (found->op == Combine::Sum || found->op == Combine::Product);
    // A macro could change the meaning of any word in the new kernels.
    const std::vector<Token> words = found ? tokenise(kernels) : std::vector<Token>{};
    const bool redefined = std::ranges::any_of(
        words, [&](const Token& word) { return program.names().macro(word.text) != nullptr; });
    return redefined || (rounds && program.task().bitwise) ? std::nullopt : found;
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    const auto found = chainable(program, kernel);
    if (!found) {
        return {};
    }
    return {{.settings = {{"threads", 256}, {"copies", 32}, {"ahead", 4}},
             .gain = found->kernels.size() > 1 ? 3.0 : 1000.0,
             .problem = found->kernels.size() > 1 ? Problem::Bandwidth : Problem::FewThreads,
             .others = found->kernels}};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto found = chainable(program, kernel);
    const int threads = step.setting("threads");
    const int copies = step.setting("copies");
    const int ahead = step.setting("ahead", 4); // In MiB.
    if (!found || !std::has_single_bit(static_cast<unsigned>(threads)) || threads < 64 ||
        threads > 1024 || !std::has_single_bit(static_cast<unsigned>(copies)) || copies < 4 ||
        copies > 64 || threads * copies < 1024 || threads * copies > 32768 || ahead < 1 ||
        ahead > 16) {
        return std::nullopt;
    }
    FreshNames fresh(program.names().tree().root(), program.names().fileNames());
    FreshNames local(found->host->definition, program.names().fileNames());
    const std::string space = fresh.take("chained");
    const std::string name = fresh.take("scanInOnePass");
    const std::string& type = found->output->type;
    const bool extreme = found->op == Combine::Max || found->op == Combine::Min;
    const std::string statement = accumulate(found->op, type, "a", "b");
    Edits edits;
    const FourAtOnce four = provideFourAtOnce(program, edits);
    const std::size_t place = withLeadingComments(topLevelOf(found->host->definition))->begin;
    edits.replace(
        place, place,
        fmt::format(
            fmt::runtime(kernels), fmt::arg("space", space), fmt::arg("kernel", name),
            fmt::arg("threads", threads), fmt::arg("ahead", ahead), fmt::arg("copies", copies),
            fmt::arg("type", type), fmt::arg("neutral", neutralOf(found->op, type)),
            fmt::arg("fold", extreme                     ? statement.substr(4)
                             : found->op == Combine::Sum ? "a + b"
                                                         : "a * b"),
            fmt::arg("toBits", type == "float" ? "__float_as_uint" : "static_cast<unsigned>"),
            fmt::arg("fromBits", type == "float" ? "__uint_as_float" : "static_cast<" + type + ">"),
            fmt::arg("result", found->inclusive ? "next" : "running"), fmt::arg("load", four.load),
            fmt::arg("store", four.store)));
    std::string length;
    for (const Variable* factor : found->lengths) {
        length += length.empty() ? factor->name : " * " + factor->name;
    }
    edits.insertAbove(
        statementsOf(found->host->body).front(),
        fmt::format(
            fmt::runtime(launches), fmt::arg("space", space), fmt::arg("kernel", name),
            fmt::arg("count", local.take("count")), fmt::arg("tiles", local.take("tiles")),
            fmt::arg("length", found->lengths.size() > 1 ? "1LL * " + length : length),
            fmt::arg("stream", found->stream != nullptr ? ", 0, " + found->stream->name : ""),
            fmt::arg("input", found->input->name), fmt::arg("output", found->output->name)));
    Rewritten result{
        edits.apply(program.source()),
        fmt::format(
            "Do the scan that {} makes with {} in one pass, which reads and writes each element "
            "once. Each block takes a tile of {} × {}, fetches the one {} MiB ahead into L2, and "
            "looks back for the tiles before it.",
            found->host->name, join(found->kernels, " and "), threads, copies, ahead),
        fmt::format("Scan in one pass, {} threads × {} elements, {} MiB ahead", threads, copies,
                    ahead)};
    for (const std::string& old : found->kernels) {
        result.heirs[old] = name;
    }
    return result;
}

} // namespace

Rule chainRule() {
    return {.name = "chain",
            .phase = Phase::Mapping,
            .knobs = {"copies", "threads", "ahead"},
            .words = "look-back,lookback,look back,single pass,one pass,scan,prefix",
            .savesBytes = true,
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
