#include "builtin/rewrites/tiling.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/interior.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int maxCopies = 64;

/// Copies that run one by one through loops this long would hold the whole grid up.
constexpr double longLoop = 64;

} // namespace

int wordWidthOf(const std::vector<Access>& accesses, const std::string& symbol) {
    int bytes = 0;
    for (const Access& access : accesses) {
        if (access.atomic == nullptr && access.address.difference(symbol) == Poly(1)) {
            bytes = std::max(bytes, access.bytes());
        }
    }
    return bytes == 0 ? 4 : std::max(16 / bytes, 2);
}

Tiling::Tiling(const Program& program, const Kernel& kernel, const Domain& domain, const Step& step)
    : program_(program), kernel_(kernel), domain_(domain), step_(step),
      fresh_(kernel.definition, program.names().fileNames()), constants_(program),
      counter_(fresh_.take("copy")), width_(step.setting("width")) {
    std::vector<std::string> counts;
    for (const Axis& axis : domain.axes) {
        const std::string letter(1, "XYZ"[sides_.size()]);
        const std::string suffix = domain.axes.size() > 1 ? letter : "";
        const std::string& index = axis.index->name;
        Side side{.axis = &axis,
                  .threads = step.setting("threads" + letter),
                  .copies = step.setting("copies" + letter),
                  .first = index,
                  .last = index};
        if (side.threads > 1) {
            side.threadsName = constants_.add("kThreads" + suffix, side.threads,
                                              "threads of a block along " + index);
        }
        if (side.copies > 1) {
            side.copiesName = constants_.add("kCopies" + suffix, side.copies,
                                             fmt::format("values of {} for each thread", index));
            side.first = fresh_.take(prefixed("first", index));
            side.last = fresh_.take(prefixed("last", index));
            counts.push_back(side.copiesName);
        }
        sides_.push_back(side);
    }
    count_ = join(counts, " * ");
    if (step.settings.contains("blocks")) {
        blocks_ = constants_.add("kMaxBlocks", step.setting("blocks"),
                                 "the grid strides over whatever this many leave");
    }
}

bool Tiling::isValid() const {
    Integer threads = 1;
    Integer copies = 1;
    for (const Side& side : sides_) {
        threads *= side.threads;
        copies *= side.copies;
    }
    const bool flat = sides_.size() == 1;
    return domain_.repeatable && threads % warpLanes == 0 && copies > 1 && copies <= maxCopies &&
           !(flat && step_.setting("threadsY") * step_.setting("copiesY") > 1) &&
           sides_.front().copies % width_ == 0 && (width_ == 1 || copies == sides_.front().copies);
}

std::string Tiling::span(const Side& side) const {
    if (side.copies == 1 || side.threads == 1) {
        return side.copies == 1 ? side.threadsName : side.copiesName;
    }
    return fmt::format("({} * {})", side.threadsName, side.copiesName);
}

/// Along x a thread's copies are a block's width apart, so that each access stays coalesced. Along
/// y they are neighbours, so that a stencil's rows overlap.
std::string Tiling::offset(const Side& side, const std::string& copy) const {
    if (&side != &sides_.front() || side.copies == width_) {
        return copy;
    }
    if (width_ > 1) {
        return fmt::format("{0} / {1} * {1} * {2} + {0} % {1}", copy, width_, side.threadsName);
    }
    return fmt::format("{} * {}", copy, side.threadsName);
}

JamPlan Tiling::plan(const Edits& edits) const {
    JamPlan plan{.counter = counter_,
                 .count = count_,
                 .unroll = step_.setting("unroll", 4),
                 .width = width_,
                 .edits = edits};
    const bool both = sides_.size() > 1 && sides_[0].copies > 1 && sides_[1].copies > 1;
    for (const Side& side : sides_) {
        const char op = &side == &sides_.front() ? '%' : '/';
        const std::string copy =
            both ? fmt::format("{} {} {}", counter_, op, sides_[0].copiesName) : counter_;
        if (side.copies > 1) {
            plan.indices.push_back({side.axis, side.first + " + " + offset(side, copy), ""});
        }
    }
    for (const Node* exit : domain_.exits) {
        plan.edits.replace(exit, "continue;");
    }
    return plan;
}

void Tiling::writeIndices(Writer& out) {
    for (const Side& side : sides_) {
        const Axis& axis = *side.axis;
        std::string start = axis.blockIndex();
        start += span(side) == "1" ? "" : " * " + span(side);
        if (side.threads > 1) {
            const bool adjacent = &side != &sides_.front() && side.copies > 1;
            start += " + " + axisSymbol("threadIdx", axis.thread);
            start += adjacent ? " * " + side.copiesName : "";
            start += width_ > 1 && &side == &sides_.front() ? fmt::format(" * {}", width_) : "";
        }
        if (!blocks_.empty() && &side == &sides_.back()) {
            out.open(fmt::format("for ({} {} = {}; {}; {} += {} * {})", axis.type, side.first,
                                 start, axis.within(side.first), side.first,
                                 axisSymbol("gridDim", axis.grid), span(side)));
        } else {
            out.line(fmt::format("const {} {} = {};", axis.type, side.first, start));
        }
        if (side.copies > 1) {
            const std::string final = side.copiesName + " - 1";
            const std::string last = offset(side, final);
            out.line(fmt::format("const {} {} = {} + {};", axis.type, side.last, side.first,
                                 last == final ? last : offset(side, "(" + final + ")")));
        }
    }
}

void Tiling::writeTest(Writer& out, const Jam& jam, const std::vector<std::string>& conditions) {
    std::string test = join(conditions, " && ");
    if (test.size() > 84) {
        test = join(conditions, " &&\n    ");
    }
    if (jam.wideAccesses().empty()) {
        out.open("if (" + test + ")");
        return;
    }
    Nodes nodes;
    std::map<int, std::set<std::string>> addresses; // By the size of their words.
    for (const Access* access : jam.wideAccesses()) {
        nodes.push_back(access->node);
        addresses[access->bytes() * width_].insert(
            fmt::format("reinterpret_cast<size_t>(&{})", access->node->text));
    }
    const std::string flag = fresh_.take("aligned");
    out.line(fmt::format("bool {} = {};", flag, test));
    out.open("if (" + flag + ")");
    out.line(fmt::format("const int {} = 0;", counter_));
    jam.declareFor(out, nodes, false, true);
    const std::string margin(flag.size() + 3, ' ');
    std::vector<std::string> tests;
    for (const auto& [bytes, some] : addresses) {
        tests.push_back(fmt::format("({}) % {} == 0",
                                    join({some.begin(), some.end()}, " |\n " + margin), bytes));
    }
    out.line(fmt::format("{} = {};", flag, join(tests, " &&\n" + margin)));
    out.close();
    out.open("if (" + flag + ")");
}

void Tiling::writeOneByOne(Writer& out, const JamPlan& plan, const std::string& inside) const {
    out.openCount(counter_, count_, false);
    for (const CopiedIndex& index : plan.indices) {
        out.line(fmt::format("const {} {} = {};", index.axis->type, index.axis->index->name,
                             index.value));
    }
    out.open("if (" + inside + ")");
    out.copy(domain_.body, plan.edits);
    out.close();
    out.close();
}

/// Whether the timed size leaves partial tiles, with long loops to run in them.
bool Tiling::edgesMatter() const {
    const auto hasLongLoop = [&](const Launch& launch) {
        return std::ranges::any_of(accessesPerValue(program_, kernel_, launch, domain_),
                                   [](const Access& access) { return access.trips >= longLoop; });
    };
    const auto storesEarly = [&](const Node* statement) {
        return effectsOf(program_.names(), statement).stores &&
               std::ranges::any_of(domain_.body, [&](const Node* later) {
                   return later->begin >= statement->begin && !later->find("for_statement").empty();
               });
    };
    return std::ranges::none_of(domain_.body, storesEarly) &&
           std::ranges::any_of(kernel_.launches, [&](const Launch& launch) {
               return hasLongLoop(launch) && std::ranges::any_of(sides_, [&](const Side& side) {
                          const auto extent =
                              static_cast<Integer>(extentOf(program_, launch, *side.axis));
                          return side.copies > 1 &&
                                 extent % (Integer{side.threads} * side.copies) != 0;
                      });
           });
}

bool Tiling::writeClamped(Writer& out, JamPlan plan) {
    std::vector<std::string> starts;
    for (const Side& side : sides_) {
        starts.push_back(side.axis->within(side.first));
    }
    out.otherwise("if (" + join(starts, " && ") + ")");
    out.comment("At the edges, copies past the end repeat the last value and store nothing.");
    for (CopiedIndex& index : plan.indices) {
        const Axis& axis = *index.axis;
        const std::string final = fresh_.take(prefixed("final", axis.index->name));
        out.line(fmt::format("const {} {} = {}{};", axis.type, final, operandText(axis.bound),
                             axis.inclusive ? "" : " - 1"));
        index.clamped = fmt::format("min({}, {})", index.value, final);
    }
    return Jam(program_, kernel_, domain_, std::move(plan), fresh_).write(out);
}

bool Tiling::write(Writer& out, const Edits& edits) {
    std::vector<IndexRange> ranges;
    std::vector<std::string> inside;
    std::vector<std::string> whole;
    for (const Side& side : sides_) {
        ranges.push_back({side.first, side.last});
        inside.push_back(side.axis->within(side.axis->index->name));
        whole.push_back(side.axis->within(side.last));
    }
    const Interior interior = interiorOf(program_, kernel_, domain_, ranges);
    for (const std::string& condition : interior.conditions) {
        if (std::ranges::find(whole, condition) == whole.end()) {
            whole.push_back(condition);
        }
    }
    const JamPlan general = plan(edits);
    JamPlan fast = general;
    fast.settled = interior.settled;
    Jam jam(program_, kernel_, domain_, fast, fresh_);
    sharedLoop_ = jam.sharesLoop();
    if (width_ > 1 && (jam.wideAccesses().empty() || jam.splitsWords())) {
        return false;
    }

    writeIndices(out);
    writeTest(out, jam, whole);
    if (!interior.settled.empty()) {
        out.comment("Away from the edges, the tests against them all come out one way.");
    }
    if (!jam.write(out)) {
        return false;
    }
    if (sharedLoop_ && edgesMatter()) {
        if (!writeClamped(out, general)) {
            return false;
        }
    } else {
        out.otherwise();
        out.comment(width_ > 1 ? "At the edges, or out of alignment, take the copies one by one."
                               : "At the edges, take the copies one by one.");
        writeOneByOne(out, general, join(inside, " && "));
    }
    out.close();
    if (!blocks_.empty()) {
        out.close();
    }
    return true;
}

std::optional<std::string> Tiling::finish(const Writer& out) {
    std::vector<AxisLaunch> axes;
    for (const Side& side : sides_) {
        axes.push_back(launchOf(program_, kernel_, *side.axis, side.threadsName, span(side)));
    }
    axes.back().limit = blocks_;
    Edits edits;
    constants_.declare(kernel_, edits);
    edits.replace(kernel_.body, out.finish());
    return relaunch(program_, kernel_, axes, edits) ? std::optional(edits.apply(program_.source()))
                                                    : std::nullopt;
}

} // namespace warpsmith::builtin
