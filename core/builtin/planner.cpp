#include "builtin/planner.h"

#include "builtin/analysis/accesses.h"
#include "builtin/hint.h"
#include "builtin/judge.h"
#include "builtin/rewrites/relaunch.h"
#include "builtin/sorting.h"
#include "metrics/names.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

/// A move that promises less than this is lost in the noise of a timing.
constexpr double leastPromise = 0.001;

struct Lineage {
    int root = 0;
    Recipe recipe;
};

bool isOurs(const Trial& trial, int id) {
    const Move move = parseMove(trial.move);
    return trial.parent && *trial.parent >= 0 && *trial.parent < id && !move.empty() &&
           std::ranges::all_of(
               move, [](const Step& step) { return findRule(step.rule) != nullptr; });
}

std::vector<Lineage> lineagesOf(const History& history) {
    std::vector<Lineage> all;
    for (const Trial& trial : history.trials) {
        const int id = static_cast<int>(all.size());
        Lineage lineage{id, {}};
        if (isOurs(trial, id)) {
            lineage = {all[*trial.parent].root,
                       all[*trial.parent].recipe.with(parseMove(trial.move))};
        }
        all.push_back(lineage);
    }
    return all;
}

/// With no times to go by: the memory requests that the kernel's launches make.
double workOf(const Program& program, const Kernel& kernel) {
    double work = 1;
    for (const Launch& launch : kernel.launches) {
        const double threads = threadsOf(program, launch);
        work += std::max(threads > 0 ? threads : 1e6, program.multiprocessors() * 256.0) *
                sectorsOf(program, launch, accessesOf(program, kernel, launch));
    }
    return work;
}

/// How much more of the device the kernel fills in `prepared`, where a loop may have become an
/// axis. A rule that sees only that form knows nothing of this gain.
double busierBy(const Program& original, const Program& prepared, const Kernel& kernel) {
    const Kernel* old = original.kernel(kernel.name);
    const auto domain = domainOf(prepared, kernel);
    const double before = old != nullptr ? threadsOf(original, old->launch()) : 0;
    if (!domain || before <= 0) {
        return 1;
    }
    const double after =
        std::min(valuesOf(prepared, kernel.launch(), *domain), prepared.multiprocessors() * 1024.0);
    return std::clamp(after / before, 1.0, 128.0);
}

} // namespace

bool isVetoed(const History& history, const std::string& move) {
    return std::ranges::count(history.vetoes, move, &Veto::move) > 0;
}

Planner::Planner(const History& history, int subject) : history_(history) {
    const Trial& trial = history.trials[subject];
    const Lineage lineage = lineagesOf(history)[subject];
    evaluation_ = trial.evaluation ? &*trial.evaluation : nullptr;
    root_ = lineage.root;
    recipe_ = lineage.recipe;
    workshop_.emplace(history.trials[root_].source, *history.task, history.device);
    // If the steps no longer lead to this text, it was edited or made by another version.
    if (root_ != subject && workshop_->sourceOf(recipe_) != trial.source) {
        root_ = subject;
        recipe_ = {};
        workshop_.emplace(trial.source, *history.task, history.device);
    }
    const auto& first = history.trials[root_].evaluation;
    if (evaluation_ != nullptr && first && first->timeUs() && evaluation_->timeUs() > 0) {
        gained_ = first->timeUs().value_or(0) / evaluation_->timeUs().value_or(1);
    }
    recall();
}

bool Planner::refines(const Step& step) const {
    const Step* rival = recipe_.rival(step);
    return rival != nullptr && rival->rule == step.rule;
}

std::string Planner::kernelFor(const Step& step) {
    const auto& heirs = workshop_->make(recipe_).heirs;
    const auto heir = heirs.find(kernelOf(step));
    return heir == heirs.end() ? kernelOf(step) : heir->second;
}

void Planner::recall() {
    const std::vector<Lineage> lineages = lineagesOf(history_);
    for (int id = 0; id < std::ssize(lineages); ++id) {
        const Trial& trial = history_.trials[id];
        if (!isOurs(trial, id) || lineages[id].root != lineages[root_].root || !trial.evaluation) {
            continue;
        }
        const auto& before = history_.trials[*trial.parent].evaluation;
        Attempt attempt{.step = parseMove(trial.move).front()};
        if (const Step* replaced = lineages[*trial.parent].recipe.rival(attempt.step)) {
            attempt.replaced = *replaced;
        }
        attempt.paid = before && compareSpeed(*trial.evaluation, *before) == Comparison::Faster;
        attempt.failed = trial.evaluation->verdict == Verdict::Wrong ||
                         trial.evaluation->verdict == Verdict::CompileError;
        if (before && before->timeUs() > 0 && trial.evaluation->timeUs() > 0) {
            attempt.gain = before->timeUs().value_or(1) / trial.evaluation->timeUs().value_or(1);
        }
        attempts_.push_back(attempt);
    }
}

double Planner::shareOf(const std::string& kernel) {
    if (const auto share = Reading(evaluation_, kernel).share()) {
        return *share;
    }
    const Program& own = *program();
    double total = 0;
    for (const Kernel& each : own.kernels()) {
        total += workshop_->make(recipe_).heirs.contains(each.name) ? 0 : workOf(own, each);
    }
    return own.kernel(kernel) != nullptr ? workOf(own, *own.kernel(kernel)) / total : 0;
}

/// The steps that the first needs in order to pay.
void Planner::addCompanions(Move& move) {
    const Step step = move.front();
    const Rule& rule = *findRule(step.rule);
    const std::string kernel = kernelOf(step);
    const auto offer = [&](const Step& hint) {
        if (recipe_.rival(hint) == nullptr && !isVetoed(history_, hint.text())) {
            move.push_back(hint);
        }
    };
    const Kernel* own = program()->kernel(kernel);
    if (rule.inverts && own != nullptr && !findRule("invert")->options(*program(), *own).empty()) {
        offer({"invert", kernel, {}});
    }
    if (rule.needsRestrict) {
        offer({"restrict", kernel, {}});
    }
}

/// To be fused, a kernel with other launches is copied. The copy takes over what it has had.
void Planner::passOnSteps(Move& move) {
    const std::string kernel = kernelOf(move.front());
    for (const Kernel& made : workshop_->make(recipe_.with(move)).program->kernels()) {
        for (const Step& had : recipe_.steps()) {
            const Step passed{had.rule, made.name, had.settings};
            if (program()->kernel(made.name) == nullptr && had.target == kernel &&
                std::ranges::count(move, passed) == 0 &&
                findRule(had.rule)->phase > Phase::Fusion) {
                move.push_back(passed);
            }
        }
    }
}

void Planner::add(Move move, const Option& option, std::vector<Proposal>& found) {
    const Step step = move.front();
    const std::string kernel = kernelFor(step);
    const Reading reading(evaluation_, kernel, program());
    double gain = option.gain;
    // Without moving fewer bytes, a kernel cannot beat the memory's own speed.
    if (const auto bandwidth = reading.value(metric::dramThroughput);
        bandwidth && !findRule(step.rule)->savesBytes) {
        gain = std::min(gain, std::max(95 / std::max(*bandwidth, 1.0), 1 + (gain - 1) / 20));
    }
    double share = option.others.empty() ? shareOf(kernel) : 0;
    for (const std::string& other : option.others) {
        share += shareOf(other);
    }
    // Counting requests leaves out what a launch itself costs, which is never nothing.
    share = step.rule == "fuse" && !reading.share() ? std::max(share, 0.02) : share;
    double promise =
        share * (1 - 1 / gain) * (0.8 + 0.2 * reading.severity(option.problem).value_or(0.5));
    for (const Attempt& attempt : attempts_) {
        if (attempt.step == step && !attempt.paid) {
            return;
        }
        // It paid beside the subject, on a kernel that the subject has left alone.
        if (attempt.step == step && !attempt.replaced && recipe_.rival(step) == nullptr) {
            promise = std::max(promise, 1 - 1 / attempt.gain);
        }
        promise *= sameFamily(attempt.step, step) && attempt.failed ? 0.05 : 1;
    }
    for (const Veto& veto : history_.vetoes) {
        const Move refused = parseMove(veto.move);
        if (!refused.empty() && refused.front() == step) {
            return;
        }
        promise *= !refused.empty() && sameFamily(refused.front(), step) ? 0.1 : 1;
    }
    if (promise >= leastPromise) {
        addCompanions(move);
        found.push_back({move, option.problem, promise});
    }
}

/// A mapping of the same kind as one that has paid well comes after that one's settings, and is not
/// tried again once it has clearly lost.
double Planner::hopeForKin(const Step& step, double gain) const {
    double excess = gained_ < 1.5 ? 0.5 : std::min(gain - 1, 1.0) * 0.02;
    for (const Attempt& attempt : attempts_) {
        if (sameFamily(attempt.step, step) && !attempt.paid) {
            excess *= attempt.clearlyLost() ? 0 : 0.4;
        }
    }
    return 1 + excess;
}

/// The part of a rule's own guess that is left, given what the kernel has already had or refused.
double Planner::hopeFor(const Step& step, double gain) const {
    const Phase phase = findRule(step.rule)->phase;
    const Step* rival = recipe_.rival(step);
    const Step* mapping = recipe_.rival({"block", kernelOf(step), {}});
    const bool remapped = mapping != nullptr && mapping->rule != "block";
    double excess = gain - 1;
    if (rival != nullptr && rival->rule == step.rule) {
        excess = *rival == step || phase == Phase::Constants ? 0 : std::min(excess, 1.0) * 0.13;
    } else if (remapped && (findRule(step.rule)->kin == mapping->rule ||
                            findRule(mapping->rule)->kin == step.rule)) {
        return hopeForKin(step, gain);
    } else if (remapped && phase == Phase::Mapping) {
        // This would undo the subject's mapping, which is worth it only if that gained little.
        excess = gained_ < 1.5 && gain > 2 * gained_ ? 0.5 : 0;
    } else if (remapped && (phase == Phase::Layout || step.rule == "unroll")) {
        excess = 0; // The mapping has seen to both.
    }
    for (const Attempt& attempt : attempts_) {
        if (sameFamily(attempt.step, step) && !attempt.paid) {
            // A setting that was tried and lost says little about a rule's other guesses.
            const bool setting = attempt.replaced && sameFamily(*attempt.replaced, step);
            excess = std::min(excess, 1.0) * (setting ? 0.85 : 0.4);
        }
    }
    return 1 + excess;
}

/// The steps that gain little alone, but let a mapping see more of the kernel.
Move Planner::preparationFor(const std::string& kernel) {
    const Recipe base = recipe_.before(*findRule("block"));
    Move steps;
    for (const Rule& rule : rules()) {
        Move more = steps;
        more.push_back({std::string(rule.name), kernel, {}});
        const Program& sofar = *workshop_->make(base.with(steps)).program;
        if (sofar.kernel(kernel) == nullptr) {
            return {};
        }
        // Only an index that has just been split can have its axes the wrong way round unseen.
        const auto swaps = rule.name == "swap" && !steps.empty()
                               ? rule.options(sofar, *sofar.kernel(kernel))
                               : std::vector<Option>{};
        const bool wanted = rule.prepares || (!swaps.empty() && swaps.front().gain > 2.5);
        more.back().settings = swaps.empty() ? Settings{} : swaps.front().settings;
        if (wanted && base.rival(more.back()) == nullptr &&
            !workshop_->after(base.with(more), more.back()).summary.empty() &&
            !workshop_->make(base.with(more)).broken) {
            steps = more;
        }
    }
    return steps;
}

void Planner::proposeOptions(const Rule& rule, const std::string& kernel, const Move& preparation,
                             std::vector<Proposal>& found) {
    const Program& base = *workshop_->make(recipe_.before(rule).with(preparation)).program;
    // A kernel that a later step made is not there yet.
    const Kernel* own = base.kernel(kernel);
    const double busier =
        own != nullptr && !preparation.empty() && isOneOf(rule.name, {"stage", "tile"})
            ? busierBy(*workshop_->make(recipe_.before(rule)).program, base, *own)
            : 1;
    for (Option& option : own != nullptr ? rule.options(base, *own) : std::vector<Option>{}) {
        Move move{{std::string(rule.name), option.target.empty() ? kernel : option.target,
                   option.settings}};
        move.insert(move.end(), preparation.begin(), preparation.end());
        option.gain = hopeFor(move.front(), option.gain * busier);
        add(move, option, found);
    }
}

void Planner::proposeFirsts(const Rule& rule, std::vector<Proposal>& found) {
    for (const Kernel& kernel : program()->kernels()) {
        if (workshop_->make(recipe_).heirs.contains(kernel.name)) {
            continue;
        }
        proposeOptions(rule, kernel.name, {}, found);
        if (const Move preparation =
                rule.phase == Phase::Mapping ? preparationFor(kernel.name) : Move{};
            !preparation.empty()) {
            proposeOptions(rule, kernel.name, preparation, found);
        }
    }
}

/// A mapping is chosen to suit the layout, so axes that are plainly wrong are mended first, and
/// kernels that are well worth fusing are fused.
void Planner::putGroundworkFirst(std::vector<Proposal>& found) {
    for (Proposal& proposal : found) {
        const Step& step = proposal.move.front();
        const bool leads = step.rule == "swap" ? proposal.promise >= 0.25 * shareOf(kernelOf(step))
                                               : step.rule == "fuse" && proposal.promise >= 0.1;
        if (!leads) {
            continue;
        }
        for (const Proposal& other : found) {
            if (other.move.front().target == step.target &&
                (step.rule == "fuse" || !isOneOf(other.move.front().rule, {"stage", "tile"})) &&
                findRule(other.move.front().rule)->phase == Phase::Mapping) {
                proposal.promise = std::max(proposal.promise, other.promise * 1.001);
            }
        }
        // In a transposition, either way round leaves one side scattered.
        for (const Proposal& other : found) {
            if (step.rule == "swap" && other.move.front().rule == "stage" &&
                other.move.front().target == step.target) {
                proposal.promise = std::min(proposal.promise, other.promise * 0.999);
            }
        }
    }
}

std::vector<Proposal> Planner::proposals() {
    std::vector<Proposal> found;
    if (program() == nullptr) {
        return found;
    }
    for (const Rule& rule : rules()) {
        proposeFirsts(rule, found);
    }
    for (const Step& step : recipe_.steps()) {
        proposeNeighbours(step, found);
    }
    putGroundworkFirst(found);
    sortByKey(found, std::greater(), &Proposal::promise);
    if (!history_.hints.empty()) {
        const Wishes wishes = readHints(history_.hints);
        sortByKey(found, std::greater(),
                  [&](const Proposal& each) { return leaningTo(each.move.front(), wishes); });
    }
    return found;
}

std::optional<Revision> Planner::make(Move move) {
    if (program() == nullptr || move.empty() || findRule(move.front().rule) == nullptr) {
        return std::nullopt;
    }
    if (findRule(move.front().rule)->phase == Phase::Fusion) {
        passOnSteps(move);
    }
    const Recipe recipe = recipe_.with(move);
    const Workshop::Product first = workshop_->after(recipe, move.front());
    if (workshop_->make(recipe).broken || first.summary.empty()) {
        return std::nullopt;
    }
    const std::string source = workshop_->sourceOf(recipe);
    if (std::ranges::count(history_.trials, source, &Trial::source) > 0) {
        return std::nullopt;
    }
    std::string summary = first.summary;
    if (const Step* rival = recipe_.rival(move.front());
        rival != nullptr && !refines(move.front())) {
        summary += " This takes the place of: " + workshop_->after(recipe_, *rival).title + ".";
    }
    for (auto step = move.begin() + 1; step != move.end(); ++step) {
        const std::string more = workshop_->after(recipe, *step).summary;
        summary += more.empty() ? "" : " " + more;
    }
    return Revision{source, first.title, moveText(move), summary};
}

} // namespace warpsmith::builtin
