#include "worker/oracle.h"

#include "support/text.h"
#include "worker/device_lock.h"
#include "worker/host_store.h"
#include "worker/plan.h"

#include <algorithm>
#include <cmath>

namespace warpsmith {
namespace {

/// An output with fewer elements cannot show its own scale: a lone sum may cancel to almost
/// nothing. Its scale is taken over several draws of the inputs.
constexpr std::size_t elementsForScale = 32;
constexpr int drawsForScale = 8;

/// On a GPU a case that only confirming needs is made again, unless the reference takes this long
/// or a generator this much.
constexpr double microsecondsWorthKeeping = 20'000;
constexpr std::size_t bytesWorthKeeping = 16 * limits::mebibyte;
constexpr std::size_t mostKeptCases = 128;
/// Few candidates get more calls at a size, so keeping later draws would only make memory creep.
constexpr int usualCalls = 48;

constexpr std::string_view zeroingCure =
    "outputs start poisoned, so write every element (zero one before adding to it), or give it "
    "role = \"inout\" and fill = 0";

/// The task's own code gave no usable answer for some inputs.
class NoAnswer : public Error {
public:
    using Error::Error;
};

std::vector<Tally> measureAnswers(Store& store, const Case& known) {
    std::vector<Tally> sums;
    for (const Expected& answer : known.answers) {
        sums.push_back(answer.values.block ? measure(store, answer.values) : Tally());
    }
    return sums;
}

bool hasTruth(const Case& known) {
    return std::ranges::any_of(known.answers,
                               [](const Expected& answer) { return answer.truth.has_value(); });
}

/// Of each pure input. It takes no second copy to tell whether they change.
std::vector<std::uint64_t> digestInputs(Store& store, const Frame& frame) {
    std::vector<std::uint64_t> digests;
    for (const Slot& slot : frame.arguments) {
        digests.push_back(slot.argument->role == Role::In ? store
                                                                .run({.kind = Job::Kind::Digest,
                                                                      .count = slot.bytes(),
                                                                      .target = slot.elements()})
                                                                .digest
                                                          : 0);
    }
    return digests;
}

} // namespace

void requireOfTask(const std::string& file, const std::optional<Fault>& fault, const Size* size) {
    if (fault && fault->verdict == Verdict::Unsupported) {
        throw UnsupportedTask(
            fmt::format("The task's {} cannot run here. {}", file, oneLine(fault->detail)));
    }
    if (fault) {
        throw NoAnswer(fmt::format("the task's {} fails{} and needs correcting: {}", file,
                                   size == nullptr ? "" : " at " + size->label(),
                                   oneLine(fault->detail)));
    }
}

bool lacksMemory(const Error& error) {
    return contains(error.what(), "has no room") ||
           contains(toLower(error.what()), "out of memory");
}

Oracle::Oracle(const Task& task, Store& store, const RunnerSettings& settings,
               TaskPrograms programs, bool takesTurns)
    : task_(task), store_(store), settings_(settings), programs_(std::move(programs)),
      takesTurns_(takesTurns), reference_{task.referenceFile, &programs_.reference},
      truth_{task.truthFile, programs_.truth ? &*programs_.truth : nullptr},
      generator_{task.generatorFile, programs_.generator ? &*programs_.generator : nullptr} {}

Oracle::~Oracle() {
    rest(); // A process lets go of what it was lent before that is freed.
}

void Oracle::rest() {
    for (Source* source : {&reference_, &truth_, &generator_}) {
        source->runner.reset();
    }
}

void Oracle::trim() {
    freeSpare();
    // A confirmation's draws never come again.
    std::erase_if(
        kept_, [](const auto& entry) { return entry.second.made->draw.call >= callsForEachRound; });
    usedTruth_ = false;
    if (!takesTurns_) {
        withoutTruth_.clear(); // The last candidate may have been holding the memory.
    }
}

void Oracle::freeSpare() {
    for (Source* source : {&reference_, &truth_}) {
        if (source->runner && source->runner->release().fault) {
            source->runner.reset();
        }
    }
    spare_ = spareWide_ = {};
}

Runner& Oracle::started(Source& source) {
    if (!source.runner) {
        auto runner = std::make_unique<Runner>(settings_);
        if (&source != &generator_) {
            if (takesTurns_) {
                (&source == &truth_ ? reference_ : truth_).runner.reset();
            }
            runner->open(false);
        }
        requireOfTask(source.file, runner->load(*source.build).fault);
        source.runner = std::move(runner);
    }
    source.runner->renew(settings_);
    return *source.runner;
}

void Oracle::adopt(std::unique_ptr<Runner> opened) {
    if (opened) {
        opened->renew(settings_);
        requireOfTask(reference_.file, opened->load(programs_.reference).fault);
        reference_.runner = std::move(opened);
    }
}

void Oracle::start() {
    started(solver());
}

Runner& Oracle::reference() {
    return started(reference_);
}

Frame Oracle::blankFrame(const Size& size) {
    if (!spareUser_.expired() || !canReuse(store_, spare_, size)) {
        freeSpare();
    }
    spare_ = reuseFrame(store_, task_, size, spare_);
    return spare_;
}

// What a generator writes is the task's own idea of its inputs, so a variation comes before it.
void Oracle::fill(const Frame& frame, const Draw& draw, bool sketch) {
    if (programs_.referenceGenerates) {
        const Outcome outcome = reference().generate(frame, draw.stream(frame.arguments.size()));
        requireOfTask(reference_.file, outcome.fault, &draw.size);
        varyInputs(store_, frame, draw);
        return;
    }
    HostStore host;
    const bool detour = programs_.generator && store_.onDevice();
    Store& store = detour ? host : store_;
    const Frame drawn = detour ? allocateFrame(host, task_, draw.size) : frame;
    if (sketch) {
        sketchInputs(store, task_, drawn, draw);
    } else {
        drawInputs(store, task_, drawn, draw);
    }
    varyInputs(store, drawn, draw);
    if (programs_.generator) {
        const Outcome outcome =
            started(generator_).generate(drawn, draw.stream(frame.arguments.size()));
        requireOfTask(generator_.file, outcome.fault, &draw.size);
    }
    if (detour) {
        copyInputs(store_, frame, drawn);
    }
}

Frame Oracle::inputsFor(const Draw& draw, bool sketch) {
    Frame frame = allocateFrame(store_, task_, draw.size);
    fill(frame, draw, sketch);
    return frame;
}

std::optional<Fault> Oracle::run(Source& source, const Frame& frame, std::byte poisonForIntegers) {
    resetFrame(store_, frame, poisonForIntegers);
    const std::vector<std::uint64_t> before = digestInputs(store_, frame);
    if (std::optional<Fault> fault = started(source).call(frame, {.watched = true}).fault) {
        source.runner.reset();
        return fault;
    }
    if (const auto problem = findStrayWrite(store_, frame)) {
        return Fault{.detail = *problem};
    }
    const auto changed = std::ranges::mismatch(before, digestInputs(store_, frame)).in1;
    if (changed != before.end()) {
        return Fault{
            .detail = fmt::format("It changed the input {}. (role = \"inout\" would allow that.)",
                                  task_.arguments[changed - before.begin()].name)};
    }
    return std::nullopt;
}

std::shared_ptr<Case> Oracle::solve(const Draw& draw, std::byte poisonForIntegers) {
    auto made = std::make_shared<Case>(Case{.draw = draw, .inputs = blankFrame(draw.size)});
    spareUser_ = made;
    fill(made->inputs, draw, false);
    Frame solved = made->inputs;
    if (programs_.truth) {
        solved = spareWide_ = reuseFrame(store_, task_, draw.size, spareWide_, true);
        copyInputs(store_, solved, made->inputs);
    }
    for (Slot& slot : made->inputs.arguments) {
        if (!slot.argument->isInput()) {
            slot.block.reset();
        } else if (slot.argument->isOutput() && !programs_.truth) {
            slot = copyOf(store_, slot);
        }
    }
    requireOfTask(solver().file, run(solver(), solved, poisonForIntegers), &draw.size);
    // The quickest after the first, which may have compiled or tuned.
    const auto [known, first] = quickestUs_.try_emplace(draw.size.values);
    if (!first) {
        known->second = std::min(known->second.value_or(HUGE_VAL), solver().runner->lastCallUs());
    }
    for (const Slot& slot : solved.arguments) {
        made->answers.push_back({.values = slot.argument->isOutput() ? slot : Slot()});
    }
    return made;
}

std::shared_ptr<Case> Oracle::makeCase(const Draw& draw) {
    std::shared_ptr<Case> made = solve(draw);
    const std::vector<Tally> sums = measureAnswers(store_, *made);
    const Kind kind(draw.size.values, draw.variation);
    if (draw.variation != Variation::None) {
        requireFinite(*made, sums);
    }
    if (!scales_.contains(kind)) {
        std::vector<double> scales = learnScales(*made, sums);
        if (scales_.empty()) {
            checkIntegersAreWritten(*made);
        }
        scales_[kind] = std::move(scales);
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        Expected& answer = made->answers[i];
        answer.scale =
            answer.values.count < elementsForScale ? scales_[kind][i] : rootMeanSquare(sums[i]);
        if (const auto usual = scales_.find({draw.size.values, Variation::None});
            draw.variation != Variation::None && usual != scales_.end()) {
            allowForVariation(answer, draw.variation, usual->second[i]);
        }
    }
    if (takesTurns_) {
        addTruth(*made); // There will be no way to ask for it later.
    }
    return made;
}

// An output that is in part infinite on the usual inputs too, as a masked one is, may stay so.
void Oracle::requireFinite(const Case& varied, const std::vector<Tally>& sums) const {
    const auto usual = notFinite_.find(varied.draw.size.values);
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const std::size_t allowed = usual == notFinite_.end() ? 0 : usual->second[i];
        if (varied.answers[i].values.count - sums[i].count > allowed) {
            throw NoAnswer("the reference is not finite on them");
        }
    }
}

std::shared_ptr<Case> Oracle::caseFor(const Draw& draw) {
    const Kind kind(draw.size.values, draw.variation);
    const Key key(kind, draw.seed, draw.call);
    if (const auto found = kept_.find(key); found != kept_.end()) {
        return found->second.made;
    }
    if (!whyNot(draw.size, draw.variation).empty()) {
        return nullptr;
    }
    start();
    // The first at a size may load and tune libraries, and a generator is the host's work.
    const bool quick = notFinite_.contains(draw.size.values) && !programs_.generator;
    const DeviceLock lock(settings_.uuid, quick ? DeviceLock::Mode::Shared : DeviceLock::Mode::None,
                          settings_.stop);
    const Traced traced("making a case");
    try {
        std::shared_ptr<Case> made = makeCase(draw);
        keep(key, made);
        return made;
    } catch (const NoAnswer& error) {
        if (draw.variation == Variation::None || lacksMemory(error)) {
            throw;
        }
        refused_[kind] = contains(error.what(), "needs correcting") ? "the reference fails on them"
                                                                    : error.what();
        return nullptr;
    }
}

std::string Oracle::whyNot(const Size& size, Variation variation) const {
    if (variation != Variation::None && !canVary(task_, size, variation)) {
        return "the task's types and ranges do not allow them";
    }
    const auto found = refused_.find({size.values, variation});
    return found == refused_.end() ? "" : found->second;
}

void Oracle::keep(const Key& key, const std::shared_ptr<Case>& made) {
    const std::size_t budget = store_.capacity() / (store_.onDevice() ? 6 : 16);
    std::size_t bytes = 0;
    for (const Frame* frame : {&spare_, &spareWide_}) {
        for (const Slot& slot : frame->arguments) {
            bytes += slot.block ? slot.block->size : 0;
        }
    }
    std::size_t keptBytes = 0;
    for (const auto& entry : kept_) {
        keptBytes += entry.second.bytes;
    }
    const Size& size = made->draw.size;
    const bool slow = (programs_.generator && bytesAt(task_, size) > bytesWorthKeeping) ||
                      quickestUs_[size.values].value_or(0) > microsecondsWorthKeeping;
    // Half of a GPU is always left to candidates, and to other workers and users.
    const bool worthwhile = !store_.onDevice() || ((slow || made->draw.call < usualCalls) &&
                                                   store_.freeBytes() > store_.capacity() / 2);
    if (takesTurns_ || (worthwhile && bytes <= store_.capacity() / 128 &&
                        keptBytes + bytes <= budget && kept_.size() < mostKeptCases)) {
        kept_[key] = {made, bytes};
    }
}

std::vector<double> Oracle::learnScales(const Case& first, std::vector<Tally> sums) {
    const std::vector<Slot>& slots = first.inputs.arguments;
    const Size& size = first.draw.size;
    const bool usual = first.draw.variation == Variation::None;
    if (usual) {
        notFinite_[size.values].clear();
        for (std::size_t i = 0; i < sums.size(); ++i) {
            notFinite_[size.values].push_back(first.answers[i].values.count - sums[i].count);
        }
    }
    const bool small = std::ranges::any_of(slots, [](const Slot& slot) {
        return slot.argument->isOutput() && isFloating(slot.type) && slot.count < elementsForScale;
    });
    for (int extra = 1; small && extra < (usual ? drawsForScale : drawsForScale / 2); ++extra) {
        Draw other = first.draw;
        other.seed = mixBits(other.seed + extra);
        const std::vector<Tally> more = measureAnswers(store_, *solve(other));
        for (std::size_t i = 0; i < more.size(); ++i) {
            sums[i].add(more[i]);
        }
    }
    // At the smallest sizes NaN can be the right answer, as in the variance of one value.
    const bool degenerate =
        std::ranges::all_of(slots, [](const Slot& slot) { return slot.count < elementsForScale; });
    std::vector<double> scales;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const Slot& slot = slots[i];
        if (usual && sums[i].unwritten > 0) {
            fail("the task's {} leaves part of {} unwritten at {}; {}", solver().file,
                 slot.argument->name, size.label(), zeroingCure);
        }
        if (usual && slot.argument->isOutput() && slot.count > 0 && sums[i].count == 0 &&
            !degenerate) {
            fail("the task's {} gives no finite value in {} at {}; set a range on the inputs, and "
                 "note that {}",
                 solver().file, slot.argument->name, size.label(), zeroingCure);
        }
        scales.push_back(rootMeanSquare(sums[i]));
    }
    return scales;
}

// An integer has no NaN to give an unwritten element away, so another poison is tried.
void Oracle::checkIntegersAreWritten(const Case& first) {
    const auto isIntegerOutput = [](const Argument& argument) {
        return argument.role == Role::Out && !isFloating(argument.type);
    };
    if (programs_.truth || task_.kind != TaskKind::Native ||
        std::ranges::none_of(task_.arguments, isIntegerOutput)) {
        return;
    }
    const std::shared_ptr<Case> again = solve(first.draw, ~integerPoison);
    for (std::size_t i = 0; i < task_.arguments.size(); ++i) {
        if (isIntegerOutput(task_.arguments[i]) &&
            scanOutput(store_, first.answers[i], again->answers[i].values.elements()).count > 0) {
            fail("the task's {} gives another {} when called again at {}; {}", reference_.file,
                 task_.arguments[i].name, first.draw.size.label(), zeroingCure);
        }
    }
}

bool Oracle::addTruth(Case& known) {
    const Size& size = known.draw.size;
    if (!programs_.referenceWidens || hasTruth(known) || withoutTruth_.contains(size.values)) {
        return false;
    }
    Frame wide;
    try {
        wide = allocateFrame(store_, task_, size, true);
    } catch (const Error&) {
        withoutTruth_[size.values] = "there is no room for it";
        return false;
    }
    copyInputs(store_, wide, known.inputs);
    if (const std::optional<Fault> fault = run(reference_, wide)) {
        withoutTruth_[size.values] = shorten(oneLine(fault->detail), 200);
        return false;
    }
    reference().release();
    for (std::size_t i = 0; i < wide.arguments.size(); ++i) {
        if (wide.arguments[i].argument->isOutput()) {
            adoptTruth(store_, known.answers[i], wide.arguments[i]);
        }
    }
    return true;
}

// What is near the reference is no further from the truth than the bound and the reference's own
// error, so the truth could not change that verdict, and is worked out only for the rest.
std::optional<std::string> Oracle::judge(Case& known, const Frame& results) {
    const Traced traced("comparing");
    std::optional<std::string> problem = findMismatch(store_, known, results);
    if (problem && addTruth(known)) {
        problem = findMismatch(store_, known, results);
    }
    usedTruth_ = usedTruth_ || hasTruth(known);
    return problem;
}

std::optional<std::string> Oracle::judgeReference(Case& known) {
    reference();
    const DeviceLock lock(settings_.uuid, DeviceLock::Mode::Shared, settings_.stop);
    const Frame results = allocateFrame(store_, task_, known.draw.size);
    copyInputs(store_, results, known.inputs);
    requireOfTask(reference_.file, run(reference_, results), &known.draw.size);
    reference().release();
    return judge(known, results);
}

std::string Oracle::describeTruth() const {
    if (programs_.truth) {
        return "the double-precision truth";
    }
    if (usedTruth_) {
        return "the reference or its own run in double precision";
    }
    return "the reference";
}

std::string Oracle::whyNoTruth() const {
    if (!withoutTruth_.empty()) {
        return withoutTruth_.begin()->second;
    }
    return programs_.truth || programs_.referenceWidens ? "" : "the task has none";
}

} // namespace warpsmith
