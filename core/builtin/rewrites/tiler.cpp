#include "builtin/rewrites/tiler.h"

#include "builtin/rewrites/held_turns.h"
#include "builtin/rewrites/jam.h"
#include "builtin/rewrites/recast.h"
#include "builtin/rewrites/relaunch.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

class Tiler {
public:
    Tiler(const Program& program, const Kernel& kernel, const Domain& domain,
          const Product& product, const Step& step)
        : program_(program), kernel_(kernel), domain_(domain), product_(product),
          fresh_(kernel.definition, program.names().fileNames()), constants_(program),
          four_(provideFourAtOnce(program, edits_)), out_(kernel.body), copy_(fresh_.take("copy")),
          slot_(fresh_.take("slot")), word_(fresh_.take("word")), part_(fresh_.take("part")),
          step_(fresh_.take("step")), side_(fresh_.take("side")), thread_(fresh_.take("thread")),
          first_(fresh_.take(prefixed("first", product.loop.variable->name))) {
        for (const std::string letter : {"X", "Y"}) {
            const Axis& axis = domain.axes[sides_.size()];
            const std::string& index = axis.index->name;
            const int threads = step.setting("threads" + letter);
            const int copies = step.setting("copies" + letter);
            sides_.push_back(
                {&axis, threads * copies,
                 constants_.add("kThreads" + letter, threads, "threads of a block along " + index),
                 constants_.add("kCopies" + letter, copies,
                                "values of " + index + " for each thread"),
                 constants_.add("kTile" + letter, Integer{threads} * copies,
                                "and so for each block"),
                 fresh_.take(prefixed("first", index)), fresh_.take(prefixed("final", index))});
        }
        threads_ = step.setting("threadsX") * step.setting("threadsY");
        depth_ = step.setting("depth");
        depthName_ = constants_.add("kDepth", depth_,
                                    "values of " + product.loop.variable->name + " in a tile");
        if (step.setting("resident") > 1 && kernel.definition->find("launch_bounds").empty()) {
            const std::size_t place = kernel.definition->field("declarator")->begin;
            edits_.replace(
                place, place,
                fmt::format("__launch_bounds__({}, {}) ", threadCount(), step.setting("resident")));
        }
        for (const Operand& operand : product.operands) {
            const std::string& name = operand.load.pointer->name;
            stages_.push_back({&operand, &sides_[operand.axis], fresh_.take(name + "Tile"),
                               fresh_.take(name + "Next"), fresh_.take(name + "Own")});
        }
    }

    std::optional<std::string> write() {
        writeOpening();
        JamPlan plan = planCopies();
        std::string results;
        if (product_.result) {
            results = fresh_.take(prefixed("new", product_.result->store.pointer->name));
            out_.line(
                fmt::format("{} {}[{}];", product_.result->store.type(), results, plan.count));
            plan.edits.replace(product_.result->store.node, results + "[" + copy_ + "]");
            plan.replaced.push_back(product_.result->store.node);
        }
        Jam jam(program_, kernel_, domain_, plan, fresh_);
        if (!jam.sharesLoop() || !jam.write(out_)) {
            return std::nullopt;
        }
        if (product_.result) {
            writeResults(plan, *product_.result, results);
        }
        std::vector<AxisLaunch> axes;
        for (const Axis& axis : domain_.axes) {
            const bool tiled = axes.size() < sides_.size();
            axes.push_back(launchOf(program_, kernel_, axis,
                                    tiled ? sides_[axes.size()].threads : "1",
                                    tiled ? sides_[axes.size()].tile : "1"));
        }
        constants_.declare(kernel_, edits_);
        edits_.replace(kernel_.body, withoutIdleLimits(out_.finish()));
        return relaunch(program_, kernel_, axes, edits_)
                   ? std::optional(edits_.apply(program_.source()))
                   : std::nullopt;
    }

private:
    struct Side {
        const Axis* axis = nullptr;
        int span = 1;
        std::string threads;
        std::string copies;
        std::string tile;
        std::string first; ///< The block's first value of the index.
        std::string final; ///< The last value that there is.
    };

    /// An operand's way: from global memory to `next`, to `tile`, to `own`.
    struct Stage {
        const Operand* operand = nullptr;
        const Side* side = nullptr;
        std::string tile;
        std::string next;
        std::string own;
    };

    /// Most products load nothing but their operands, and so have no index to keep within bounds.
    std::string withoutIdleLimits(std::string body) const {
        for (const Side& side : sides_) {
            const std::vector<Token> tokens = tokenise(body);
            if (std::ranges::count(tokens, side.final, &Token::text) == 1) {
                const std::size_t begin =
                    body.rfind('\n', std::ranges::find(tokens, side.final, &Token::text)->begin);
                body.erase(begin, body.find('\n', begin + 1) - begin);
            }
        }
        return body;
    }

    std::string threadCount() const { return sides_[0].threads + " * " + sides_[1].threads; }
    bool isRagged(const Stage& stage) const {
        return stage.side->span * depth_ % (4 * threads_) != 0;
    }

    std::string slotCount(const Stage& stage) const {
        return isRagged(stage)
                   ? "4"
                   : fmt::format("{} * {} / ({})", stage.side->tile, depthName_, threadCount());
    }

    /// A thread's copies come in fours, so that a warp reads whole words of a tile side by side.
    static std::string offset(const Side& side, const std::string& copy) {
        return fmt::format("({0} / 4 * {1} + {2}) * 4 + {0} % 4", copy, side.threads,
                           axisSymbol("threadIdx", side.axis->thread));
    }

    std::string copyAlong(const Side& side) const {
        return fmt::format("{} {} {}", copy_, &side == sides_.data() ? '%' : '/', sides_[0].copies);
    }

    void writeOpening() {
        out_.copy(domain_.preamble);
        out_.comment(
            "As rewritten, a block computes a tile of the results, and each thread several "
            "of them. Copies past the edges store nothing.");
        for (std::size_t at = 0; at < domain_.axes.size(); ++at) {
            const Axis& axis = domain_.axes[at];
            const bool tiled = at < sides_.size();
            const std::string& name = tiled ? sides_[at].first : axis.index->name;
            out_.line(fmt::format("const {} {} = {}{};", axis.type, name, axis.blockIndex(),
                                  tiled ? " * " + sides_[at].tile : ""));
            out_.open("if (" + axis.beyond(name) + ")");
            out_.line("return;");
            out_.close();
        }
        for (const Side& side : sides_) {
            out_.line(fmt::format("const {} {} = {}{};", side.axis->type, side.final,
                                  operandText(side.axis->bound),
                                  side.axis->inclusive ? "" : " - 1"));
        }
        out_.line(fmt::format("const int {} = threadIdx.y * {} + threadIdx.x;", thread_,
                              sides_[0].threads));
    }

    JamPlan planCopies() {
        JamPlan plan{.counter = copy_, .count = sides_[0].copies + " * " + sides_[1].copies};
        for (const Side& side : sides_) {
            const std::string value = side.first + " + " + offset(side, copyAlong(side));
            plan.indices.push_back(
                {side.axis, value,
                 fmt::format("min(static_cast<{}>({}), {})", side.axis->type, value, side.final)});
        }
        for (const Stage& stage : stages_) {
            for (const Node* place : stage.operand->places) {
                plan.edits.replace(place, fmt::format("{}[{}]", stage.own, copyAlong(*stage.side)));
                plan.replaced.push_back(place);
            }
        }
        plan.writeLoop = [this](Writer&, const std::function<void()>& body) { writeLoop(body); };
        return plan;
    }

    /// Opens a loop over the words of a tile that this thread moves. The place of each along the
    /// operand's axis, and along the loop.
    std::pair<std::string, std::string> openWords(const Stage& stage) {
        out_.line("#pragma unroll");
        out_.open(fmt::format("for (int {0} = 0; {0} < {1}; {0} += 4)", slot_, slotCount(stage)));
        out_.line(
            fmt::format("const int {} = {} * {} + {} * 4;", word_, slot_, threadCount(), thread_));
        if (isRagged(stage)) {
            out_.line(
                fmt::format("if ({} >= {} * {}) break;", word_, stage.side->tile, depthName_));
        }
        return stage.operand->alongLoop
                   ? std::pair(word_ + " / " + depthName_, word_ + " % " + depthName_)
                   : std::pair(word_ + " % " + stage.side->tile, word_ + " / " + stage.side->tile);
    }

    /// As `openWords`, and declares the indices of each word for the tile that starts at `first`.
    void openPlaces(const Stage& stage, const std::string& first) {
        const Variable& counter = *product_.loop.variable;
        const Axis& axis = *stage.side->axis;
        const auto [line, step] = openWords(stage);
        out_.line(fmt::format("const {} {} = {} + {};", axis.type, axis.index->name,
                              stage.side->first, line));
        out_.line(fmt::format("const {} {} = {} + {};", counter.type, counter.name, first, step));
    }

    void writeFormulas(const Stage& stage) {
        for (const Variable* formula : stage.operand->formulas) {
            out_.line(
                fmt::format("{}{} = {};", typeOf(*formula), formula->name, formula->initial->text));
        }
    }

    std::string wordOf(const Stage& stage) const {
        return fmt::format("{}<{}>", four_.type, stage.operand->load.type());
    }

    void writeFetch(const Stage& stage) {
        const CountedLoop& loop = product_.loop;
        const Axis& axis = *stage.side->axis;
        openPlaces(stage, first_);
        out_.open(fmt::format("if ({} && {})", axis.within(axis.index->name),
                              continues(loop, loop.variable->name)));
        writeFormulas(stage);
        const Node* load = stage.operand->load.node;
        out_.line(fmt::format("{}({} + {}, {}, {});", four_.load, stage.next, slot_,
                              addressText(load),
                              stage.operand->alongLoop ? turnsLeft(loop, loop.variable->name)
                                                       : axis.left(axis.index->name)));
        out_.close();
        out_.close();
    }

    /// Whether each turn moves every operand on alike, so that words which are aligned in the first
    /// tile are so in all.
    bool staysAligned() const {
        const std::string turn = product_.loop.iteration();
        return std::ranges::all_of(kernel_.launches, [&](const Launch& launch) {
            return std::ranges::none_of(accessesOf(program_, kernel_, launch), [&](auto& access) {
                return access.address.difference(turn).mentions(turn);
            });
        });
    }

    /// Declares a flag that says whether all this thread's words are whole and aligned.
    void writeWordTest(const std::string& flag) {
        const CountedLoop& loop = product_.loop;
        out_.line(fmt::format("bool {} = true;", flag));
        for (const Stage& stage : stages_) {
            const Axis& axis = *stage.side->axis;
            openPlaces(stage, operandText(loop.variable->initial));
            out_.line(fmt::format(
                "{0} = {0} && {1} && {2};", flag,
                axis.within(axis.index->name + (stage.operand->alongLoop ? "" : " + 3")),
                continues(loop, loop.variable->name)));
            out_.open("if (" + flag + ")");
            writeFormulas(stage);
            out_.line(fmt::format("{} = reinterpret_cast<size_t>({}) % sizeof({}) == 0;", flag,
                                  addressText(stage.operand->load.node), wordOf(stage)));
            out_.close();
            out_.close();
        }
    }

    void writeUntestedFetch(const Stage& stage, const std::string& loaded) {
        openPlaces(stage, first_);
        writeFormulas(stage);
        out_.line(fmt::format("const {0} {1} = *reinterpret_cast<const {0}*>({2});", wordOf(stage),
                              loaded, addressText(stage.operand->load.node)));
        out_.openCount(part_, "4");
        out_.line(
            fmt::format("{0}[{1} + {2}] = {3}.parts[{2}];", stage.next, slot_, part_, loaded));
        out_.close();
        out_.close();
    }

    void writeFetcher(const std::string& fetch) {
        const CountedLoop& loop = product_.loop;
        const std::string flag = staysAligned() ? fresh_.take("wholeWords") : "";
        if (!flag.empty()) {
            writeWordTest(flag);
        }
        out_.open(fmt::format("const auto {} = [&]({} {})", fetch, loop.variable->type, first_));
        if (!flag.empty()) {
            const std::string loaded = fresh_.take("loaded");
            out_.open(fmt::format("if ({} && {})", flag,
                                  continues(loop, first_ + " + " + depthName_ + " - 1")));
            for (const Stage& stage : stages_) {
                writeUntestedFetch(stage, loaded);
            }
            out_.line("return;");
            out_.close();
        }
        for (const Stage& stage : stages_) {
            writeFetch(stage);
        }
        out_.close(";");
    }

    void writeStash(const Stage& stage) {
        const auto [line, step] = openWords(stage);
        const std::string more = " + " + part_;
        const bool down = stage.operand->alongLoop;
        out_.openCount(part_, "4");
        out_.line(fmt::format("{}[{}][{}{}][{}{}] = {}[{}{}];", stage.tile, side_, step,
                              down ? more : "", line, down ? "" : more, stage.next, slot_, more));
        out_.close();
        out_.close();
    }

    void writeStep(const std::function<void()>& body, bool usesCounter) {
        const Variable& counter = *product_.loop.variable;
        if (usesCounter) {
            out_.line(
                fmt::format("const {} {} = {} + {};", counter.type, counter.name, first_, step_));
        }
        for (const Stage& stage : stages_) {
            out_.line(fmt::format("{} {}[{}];", stage.operand->load.type(), stage.own,
                                  stage.side->copies));
            out_.openCount(copy_, stage.side->copies);
            out_.line(fmt::format("{}[{}] = {}[{}][{}][{}];", stage.own, copy_, stage.tile, side_,
                                  step_, offset(*stage.side, copy_)));
            out_.close();
        }
        body();
        out_.close();
    }

    void writeLoop(const std::function<void()>& body) {
        const CountedLoop& loop = product_.loop;
        const std::string fetch = fresh_.take("fetch");
        out_.blank();
        out_.comment(
            "Each operand has two tiles, so that one is filled while the other is read. The "
            "four extra columns spread a transposed fill over the banks.");
        for (const Stage& stage : stages_) {
            const std::string type = stage.operand->load.type();
            out_.line(fmt::format("__shared__ __align__(16) {} {}[2][{}][{} + 4];", type,
                                  stage.tile, depthName_, stage.side->tile));
            out_.line(fmt::format("{} {}[{}] = {{}};", type, stage.next, slotCount(stage)));
        }
        writeFetcher(fetch);
        out_.line(fmt::format("{}({});", fetch, loop.variable->initial->text));
        out_.line(fmt::format("int {} = 0;", side_));
        out_.open(fmt::format("for ({0} {1} = {2}; {3}; {1} += {4}, {5} ^= 1)", loop.variable->type,
                              first_, loop.variable->initial->text, continues(loop, first_),
                              depthName_, side_));
        for (const Stage& stage : stages_) {
            writeStash(stage);
        }
        out_.line("__syncthreads();");
        out_.line(fmt::format("{}({} + {});", fetch, first_, depthName_));
        out_.open(fmt::format("if ({})", continues(loop, first_ + " + " + depthName_ + " - 1")));
        out_.openCount(step_, depthName_);
        writeStep(body, product_.usesCounter);
        out_.otherwise();
        out_.line("#pragma unroll 1");
        out_.open(fmt::format("for (int {0} = 0; {1}; ++{0})", step_,
                              continues(loop, first_ + " + " + step_)));
        writeStep(body, product_.usesCounter);
        out_.close();
        out_.close();
        out_.blank();
    }

    void writeResults(const JamPlan& plan, const FinalStore& result, const std::string& array) {
        out_.line("#pragma unroll");
        out_.open(fmt::format("for (int {0} = 0; {0} < {1}; {0} += 4)", copy_, plan.count));
        std::string inside;
        for (const CopiedIndex& index : plan.indices) {
            const std::string& name = index.axis->index->name;
            out_.line(fmt::format("const {} {} = {};", index.axis->type, name, index.value));
            inside += (inside.empty() ? "" : " && ") + index.axis->within(name);
        }
        out_.open("if (" + inside + ")");
        out_.copy(result.formulas);
        out_.line(fmt::format("{}(&{}, {} + {}, {});", four_.store, result.store.node->text, array,
                              copy_, sides_[0].axis->left(sides_[0].axis->index->name)));
        out_.close();
        out_.close();
    }

    const Program& program_;
    const Kernel& kernel_;
    const Domain& domain_;
    const Product& product_;
    FreshNames fresh_;
    Constants constants_;
    Edits edits_;
    FourAtOnce four_;
    Writer out_;
    std::string copy_;
    std::string slot_;
    std::string word_;
    std::string part_;
    std::string step_;
    std::string side_;
    std::string thread_;
    std::string first_;
    std::string depthName_;
    int depth_ = 1;
    int threads_ = 1;
    std::vector<Side> sides_;
    std::vector<Stage> stages_;
};

} // namespace

std::optional<std::string> tileProduct(const Program& program, const Kernel& kernel,
                                       const Domain& domain, const Product& product,
                                       const Step& step) {
    return Tiler(program, kernel, domain, product, step).write();
}

} // namespace warpsmith::builtin
