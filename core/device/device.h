#pragma once

#include "metrics/device_info.h"
#include "metrics/evaluation.h"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace warpsmith {

/// Why a candidate failed.
struct Fault {
    Verdict verdict = Verdict::RuntimeError;
    std::string detail;
    std::vector<Diagnostic> diagnostics;
};

/// A timeline lists no more than the first so many.
inline constexpr std::size_t mostActivities = 20'000;

/// What came of running a candidate.
struct Outcome {
    std::optional<Fault> fault;
    std::vector<std::string> flags;
    std::string method;           ///< How the time or the counters were got.
    std::optional<Timing> timing; ///< Of one call, or an estimate; unless a flag says why not.
    /// From Device::profile, likewise. Device::estimate gives the timed launches here.
    std::vector<KernelProfile> kernels;
    std::vector<WarpAccess> accesses;
    std::vector<Diagnostic> warnings;
    std::vector<Activity> timeline;
    std::optional<double> peakBytes; ///< The most memory that the call held beyond its arguments.
    /// Whether a library's operators alone made the outputs, where the program can tell.
    std::optional<bool> libraryMadeOutputs;

    double headStartUs = 0; ///< How long the device was held, of the timing's `wallUs`.

    /// Takes in what a later step of the same call found. The first fault stands.
    void add(Outcome later);
};

/// A buffer that the worker has lent to this process, with a guard band on each side.
struct BufferImage {
    std::uint64_t identity = 0; ///< The same for as long as the memory is.
    std::span<std::byte> bytes; ///< All of it, if it is host memory. It outlives the placement.
    std::string handle;         ///< Otherwise it is on the GPU, and this opens it.
    std::size_t offset = 0;     ///< Of the buffer itself.
    std::size_t size = 0;
    bool input = false;  ///< Whether what it holds before a call matters.
    bool output = false; ///< Whether what a call leaves there is checked.
    std::string name;    ///< The argument's, for messages.
};

struct DeviceOptions {
    /// For a process under a checking tool: CUPTI is left to the tool, and each buffer gets an
    /// allocation of exactly its size, so that the tool sees an access just outside it.
    bool underTool = false;
    /// Host code may touch an emulator's buffers, as PyTorch's operators do on the CPU.
    bool hostVisible = false;
    /// Whether a kernel that this shared object launches is the candidate's own. It is asked
    /// during the launch, on the launching thread.
    std::function<bool(const std::filesystem::path&)> owns;
};

/// Something that runs candidates. It lives in the candidate's own short-lived process, and knows
/// neither the task nor the expected answers. One call is place, ready, run, report and deliver.
class Device {
public:
    /// Calls the candidate once.
    using Call = std::function<void()>;

    virtual ~Device() = default;

    virtual DeviceInfo info() const = 0;

    /// Called once, after any prepareCounters() and before anything is loaded or placed.
    virtual void configure(DeviceOptions options) = 0;

    /// Does the slow set-up for profile() ahead of time.
    virtual void prepareCounters() = 0;

    /// Finds out whether counters can be read, for DeviceInfo::counterProblem.
    virtual void tryCounters() {}

    /// Called before configure() in a process that will sampleLines().
    virtual void prepareLines() {}

    /// Called just before a candidate's library is loaded.
    virtual void prepareFor(const std::filesystem::path& /*library*/) {}

    /// Replaces the device's buffers. Returns the address that the candidate gets for each.
    virtual std::vector<void*> place(const std::vector<BufferImage>& images) = 0;

    /// What the candidate gets for a stream argument.
    virtual void* stream() = 0;

    /// A fault if the candidate has given the device any work since its last call returned.
    virtual Outcome findStrayWork() = 0;

    /// Empties the caches, or fills them with the buffers.
    virtual Outcome ready(bool coldCache) = 0;

    /// Calls the candidate and waits for all its work. Watching it costs time.
    virtual Outcome run(const Call& call, bool watched) = 0;

    /// What the last run did on the device, and how long that took.
    virtual Outcome report(bool withTimeline) = 0;

    /// Waits for this thread's own work on the buffers, and lets the worker see what they hold.
    virtual Outcome deliver() = 0;

    // Each of these calls the candidate as often as it needs to, and leaves no results.
    virtual Outcome estimate(const Call& call, bool coldCache) = 0;
    virtual Outcome profile(const Call& call, bool coldCache) = 0;
    /// Gives kernels that hold only a name and lines. It is the last thing that a process does.
    virtual Outcome sampleLines(const Call& /*call*/, bool /*coldCache*/) { return {}; }
};

} // namespace warpsmith
