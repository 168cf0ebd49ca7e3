#pragma once

#include "support/deferred.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpsmith {

enum class Verdict { Correct, Wrong, CompileError, RuntimeError, Timeout, Rejected, Unsupported };

inline constexpr std::array<std::string_view, 7> verdictNames{
    "correct", "wrong", "compile_error", "runtime_error", "timeout", "rejected", "unsupported"};

inline std::string_view verdictName(Verdict verdict) {
    return verdictNames.at(static_cast<std::size_t>(verdict));
}

/// An evaluation's stages, in the order in which they arrive.
enum class Stage { Compile, Check, Time, Profile };

/// A message about one place in the candidate's source.
struct Diagnostic {
    bool error = true; ///< Otherwise a warning.
    int line = 0;      ///< From 1; 0 when the place is not in the candidate.
    std::string message;

    bool operator==(const Diagnostic&) const = default;
};

struct Timing {
    double medianUs = 0;
    double spread = 0; ///< The interquartile range, as a fraction of the median.
    int samples = 0;
    double wallUs = 0; ///< The median as the host saw it, launch overhead included.

    bool operator==(const Timing&) const = default;
};

Timing summariseSamples(std::vector<double> deviceUs, std::vector<double> wallUs);

/// The candidate and the reference at one of the task's timed sizes.
struct SizeTiming {
    std::string size; ///< "n=16384, d=4096"
    double weight = 1;
    Timing candidate;
    Timing reference;

    double speedup() const { return reference.medianUs / candidate.medianUs; }
    bool operator==(const SizeTiming&) const = default;
};

/// Values under Nsight Compute's names, in base units. What is not known is absent.
using Metrics = std::map<std::string, double, std::less<>>;

std::optional<double> findMetric(const Metrics& metrics, std::string_view name);

struct LineProfile {
    int line = 0;
    Metrics metrics;

    bool operator==(const LineProfile&) const = default;
};

/// One launch of a kernel.
struct KernelProfile {
    std::string name; ///< As in the source, with template arguments and without parameters.
    std::array<int, 3> grid{1, 1, 1};
    std::array<int, 3> block{1, 1, 1};
    Metrics metrics;
    /// The emulator's counts, or a GPU's stall samples. Those are of all the kernel's launches, and
    /// only its slowest launch holds them.
    Deferred<std::vector<LineProfile>> lines;

    bool operator==(const KernelProfile&) const = default;
};

/// A load or a store in the source, and the most wasteful request that one warp made of it.
struct WarpAccess {
    enum class Kind { Load, Store, Atomic };

    std::string kernel;
    int line = 0;
    Kind kind = Kind::Load;
    bool shared = false; ///< Otherwise it is to global memory.
    std::string buffer;  ///< The argument or the variable.
    int bytes = 0;       ///< For each lane.

    std::uint64_t block = 0; ///< Linear.
    int warp = 0;            ///< In its block.
    /// Each lane's byte in the buffer, or in the block's shared memory; -1 if it took no part.
    std::array<std::int64_t, 32> offsets{};
    int cost = 0;  ///< In sectors, or for shared memory in wavefronts.
    int ideal = 0; ///< The least that the same data could cost.

    std::uint64_t requests = 0; ///< By all warps.
    std::uint64_t totalCost = 0;
    std::uint64_t totalIdeal = 0;

    bool operator==(const WarpAccess&) const = default;
};

/// Another way to do the task's work, such as torch.compile, timed as the candidate was.
struct Baseline {
    std::string name;
    Timing timing; ///< At the profiled size; it has no samples if `problem` says why.
    std::string problem;

    bool operator==(const Baseline&) const = default;
};

/// A kernel, a copy or a fill on the device during one call.
struct Activity {
    std::string kind = "kernel"; ///< Or "copy" or "memset".
    std::string name;
    double startUs = 0; ///< From the start of the call's first activity.
    double durationUs = 0;
    int stream = 0;
    bool library = false; ///< Its code is not the candidate's own.

    bool operator==(const Activity&) const = default;
};

/// What one device found out about one candidate. It fills in stage by stage.
struct Evaluation {
    Stage stage = Stage::Compile; ///< The last stage that has run.
    bool complete = false;        ///< Nothing more will arrive.
    /// Empty until the check ends, and for a request that only compiles and succeeds.
    std::optional<Verdict> verdict;
    std::string detail;
    /// Warnings that leave the verdict standing, each as "stable_tag: sentence".
    std::vector<std::string> flags;
    std::vector<Diagnostic> diagnostics;
    std::string log; ///< The end of what the compiler and the candidate printed.

    std::string device;     ///< DeviceInfo::name.
    bool estimated = false; ///< The times are estimates, and must be shown as such.
    std::string worker;     ///< Which of several workers evaluated it; empty with one.
    /// The shapes and weights that a candidate is given, where only a worker can know them.
    std::string interface;
    std::vector<std::string> checkedSizes;
    /// What the verdict rests on, and what it does not cover, as short phrases for people.
    std::vector<std::string> checked;
    std::vector<std::string> unchecked;
    bool confirmed = false; ///< It was measured again in a fresh process, as a new best is.

    std::string timeMethod; ///< How the times were got, for people.
    std::vector<SizeTiming> timings;
    std::vector<Baseline> baselines;
    std::optional<double> floorUs; ///< The least time that the unavoidable work could take.
    /// How long the GPU's own copy, as measured, takes over the bytes that the task must move.
    std::optional<double> copyUs;
    /// The share, from 0 to 1, of the kernels' time that ran in libraries.
    std::optional<double> libraryShare;
    /// The most device memory that a call held beyond its arguments.
    std::optional<double> peakBytes;
    std::optional<double> referencePeakBytes;
    std::vector<Activity> timeline; ///< Of one call at the profiled size.

    std::string counterMethod;          ///< How the counters were got, and at which size.
    std::vector<KernelProfile> kernels; ///< In launch order.
    std::string lineMethod;             ///< How a GPU's stall samples were got.
    std::string lineProblem;            ///< Or why there are none, though they were asked for.
    /// From the emulator, in the order of their lines.
    Deferred<std::vector<WarpAccess>> accesses;

    bool correct() const { return verdict == Verdict::Correct; }

    /// Weighted geometric means over the timed sizes; empty unless correct and timed.
    std::optional<double> timeUs() const;
    std::optional<double> speedup() const;

    /// The kernel that takes the most time, all its launches together; null without a profile.
    const KernelProfile* slowestKernel() const;

    bool operator==(const Evaluation&) const = default;
};

enum class Comparison { Slower, Tie, Faster, Unknown };

/// How `candidate` stands against `other`. A difference within their noise is a tie. Unknown unless
/// both were timed on the same device in the same way.
Comparison compareSpeed(const Evaluation& candidate, const Evaluation& other);
Comparison compareSpeed(const Timing& candidate, const Timing& other);

/// "135.1 µs", "2.40 ms".
std::string formatTime(double microseconds);

} // namespace warpsmith
