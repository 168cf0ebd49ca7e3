#include "worker/trial.h"

#include "worker/device_lock.h"

#include <algorithm>

namespace warpsmith {

void addFlag(Evaluation& evaluation, std::string flag) {
    if (std::ranges::find(evaluation.flags, flag) == evaluation.flags.end()) {
        evaluation.flags.push_back(std::move(flag));
    }
}

void recordFault(Evaluation& evaluation, const Fault& fault) {
    evaluation.verdict = fault.verdict;
    evaluation.detail = fault.detail;
    evaluation.diagnostics.insert(evaluation.diagnostics.end(), fault.diagnostics.begin(),
                                  fault.diagnostics.end());
    evaluation.timings.clear();
}

Trial::Trial(const Task& task, const DeviceInfo& device, Oracle& oracle,
             const RunnerSettings& settings, Evaluation& evaluation, std::unique_ptr<Runner> runner)
    : task_(task), device_(device), oracle_(oracle), store_(oracle.store()), settings_(settings),
      evaluation_(evaluation), runner_(std::move(runner)), stand_(task, store_, *runner_) {}

Trial::~Trial() {
    if (runner_) {
        evaluation_.log += runner_->finish();
    }
}

std::unique_ptr<Runner> Trial::dismiss() {
    evaluation_.log += runner_->dismiss();
    return std::move(runner_);
}

bool Trial::load(const Build& build) {
    const Outcome outcome = runner_->load(build);
    const bool compiling = outcome.fault && outcome.fault->verdict == Verdict::CompileError;
    return absorb(outcome, compiling ? "" : "On loading");
}

bool Trial::check(const std::vector<Probe>& probes) {
    return std::ranges::all_of(probes, [&](const Probe& probe) {
        const std::shared_ptr<Case> known = oracle_.caseFor(probe.draw);
        return !known || checkOne(probe, *known, passed(probe.draw.size) == 0);
    });
}

int Trial::passed(const Size& size) const {
    const auto found = passed_.find(size.values);
    return found == passed_.end() ? 0 : found->second;
}

bool Trial::release() {
    return absorb(stand_.release(), "After its last call");
}

bool Trial::absorb(const Outcome& outcome, const std::string& where) {
    for (const std::string& flag : outcome.flags) {
        addFlag(evaluation_, flag);
    }
    for (const Diagnostic& warning : outcome.warnings) {
        if (std::ranges::count(evaluation_.diagnostics, warning) == 0) {
            evaluation_.diagnostics.push_back(warning);
        }
    }
    if (outcome.fault) {
        Fault fault = *outcome.fault;
        fault.detail = where.empty() ? fault.detail : fmt::format("{}: {}", where, fault.detail);
        recordFault(evaluation_, fault);
    }
    return !outcome.fault;
}

std::optional<std::string> Trial::findProblem(Case& known) {
    const bool native = task_.kind == TaskKind::Native;
    if (auto problem = findStrayWrite(store_, stand_.results())) {
        return problem;
    }
    if (const auto problem = findChangedInput(store_, known, stand_.results())) {
        return *problem + (native ? " (role = \"inout\" would allow that.)" : "");
    }
    std::optional<std::string> problem = oracle_.judge(known, stand_.results());
    if (problem && native && known.draw.variation != Variation::None) {
        *problem += " (A range on an input keeps its values within that.)";
    }
    return problem;
}

Outcome Trial::callAndJudge(Case& known, bool moves, const CallOptions& options) {
    Outcome outcome = stand_.call(known.inputs, moves, options);
    if (outcome.fault) {
        return outcome;
    }
    if (std::optional<std::string> problem = findProblem(known)) {
        outcome.fault = Fault{Verdict::Wrong, std::move(*problem)};
    } else {
        ++passed_[known.draw.size.values];
    }
    return outcome;
}

bool Trial::checkOne(const Probe& probe, Case& known, bool first) {
    const DeviceLock lock(settings_.uuid, first ? DeviceLock::Mode::None : DeviceLock::Mode::Shared,
                          settings_.stop);
    const bool usual = probe.draw.variation == Variation::None;
    const CallOptions options{.watched = true, .withTimeline = usual};
    Outcome outcome = callAndJudge(known, probe.moves, options);
    if (outcome.fault && outcome.fault->verdict == Verdict::Wrong && first) {
        const std::optional<Fault> again = callAndJudge(known, false, options).fault;
        if (!again) {
            outcome.fault->detail +=
                " Only the first call failed, and a second on the same inputs passed: look at what "
                "runs once, such as tuning that repeats an update in place.";
        } else if (again->verdict == Verdict::Rejected) {
            outcome.fault = again; // Work that came too late is why the output was wrong.
        }
    }
    if (!outcome.fault && first && task_.bitwise) {
        outcome.fault = findUnsteadyBits(known);
    }
    if (outcome.libraryMadeOutputs) {
        libraryMadeOutputs_.push_back(*outcome.libraryMadeOutputs);
    }
    // Until it is timed, the last call at the most telling size stands for the candidate.
    const bool telling = device_.kind == DeviceKind::Emulator ||
                         probe.draw.size.values == task_.profiledSize().values;
    if (usual && telling) {
        evaluation_.timeline = std::move(outcome.timeline);
        evaluation_.peakBytes = outcome.peakBytes;
    }
    return absorb(outcome, "At " + probe.describe());
}

std::optional<Fault> Trial::findUnsteadyBits(Case& known) {
    constexpr int repeats = 3;
    Frame first = stand_.results();
    for (Slot& slot : first.arguments) {
        slot = slot.argument->isOutput() ? copyOf(store_, slot) : slot;
    }
    for (int i = 0; i < repeats; ++i) {
        if (auto fault = stand_.call(known.inputs, false, {.watched = true}).fault) {
            return fault;
        }
        if (const auto problem = findBitDifference(store_, first, stand_.results())) {
            return Fault{Verdict::Wrong, *problem};
        }
    }
    return std::nullopt;
}

std::optional<Measurement> Trial::time(const Plan& plan, const Size& size,
                                       std::optional<double> toBeatUs) {
    if (!oracle_.takesTurns()) {
        oracle_.start();
    }
    // Others wait while it is timed, so what a generator makes is made before, where it can be
    // kept.
    if (oracle_.programs().generator) {
        for (int i = 0; i < callsAhead; ++i) {
            oracle_.caseFor(plan.timed(size, i).draw);
        }
        for (const Probe& probe : plan.afterTiming(size)) {
            oracle_.caseFor(probe.draw);
        }
    }
    const DeviceLock lock(settings_.uuid, DeviceLock::Mode::Alone, settings_.stop);
    std::string where;
    const auto call = [&](const Probe& probe,
                          const CallOptions& options) -> std::optional<Outcome> {
        where = "While being timed at " + probe.describe();
        const std::shared_ptr<Case> known = oracle_.caseFor(probe.draw);
        if (!known) {
            return std::nullopt;
        }
        Outcome outcome = callAndJudge(*known, probe.moves, options);
        const bool counts = outcome.fault || probe.draw.variation == Variation::None;
        return counts ? std::optional(std::move(outcome)) : std::nullopt;
    };
    Measurement measured = stand_.time(
        device_, plan,
        [&](int index, const CallOptions& options) {
            return call(plan.timed(size, index), options);
        },
        toBeatUs);
    for (const Probe& probe : plan.afterTiming(size)) {
        if (!measured.outcome.fault) {
            const CallOptions options{.timed = true, .coldCache = task_.cache == CacheState::Cold};
            measured.outcome.add(call(probe, options).value_or(Outcome()));
        }
    }
    return absorb(measured.outcome, where) && release() ? std::optional(measured) : std::nullopt;
}

std::optional<Measurement> Trial::estimate(const Frame& sketch) {
    Outcome outcome = runner_->estimate(sketch, task_.cache == CacheState::Cold);
    return absorb(outcome, "While being timed at " + sketch.size.label())
               ? std::optional(Measurement{std::move(outcome)})
               : std::nullopt;
}

Outcome Trial::profile(const Frame& inputs) {
    const DeviceLock lock(settings_.uuid, DeviceLock::Mode::Profiling, settings_.stop);
    Outcome outcome = stand_.profile(inputs);
    if (outcome.fault) {
        outcome.flags.push_back("no_counters: the profiled run failed. " + outcome.fault->detail);
        outcome.fault.reset();
    }
    absorb(outcome, "");
    return outcome;
}

} // namespace warpsmith
