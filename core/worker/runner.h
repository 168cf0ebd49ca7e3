#pragma once

#include "support/error.h"
#include "support/process.h"
#include "worker/build.h"
#include "worker/frame.h"

#include <nlohmann/json_fwd.hpp>

namespace warpsmith {

/// What a runner's process is started with.
struct RunnerSettings {
    ProcessOptions process; ///< From Frontend::runnerProcess.
    std::string device;     ///< As `--device` takes it.
    std::string uuid;       ///< Of the GPU, to take turns on it; empty if there is none.
    double timeoutSeconds = 0;
    std::stop_token stop;
    bool underTool = false; ///< See DeviceOptions.
    std::uint64_t weightsSeed = 0;
    bool confined = true; ///< Where there is a sandbox. False only if it is to load nothing.
};

struct CallOptions {
    bool timed = false;   ///< Whether the program is told so, and the caches are set.
    bool watched = false; ///< As Device::run takes it.
    bool coldCache = true;
    bool withTimeline = false;
};

/// A runner could not open the GPU memory that the worker lent it.
class SharingRefused : public Error {
public:
    using Error::Error;
};

/// The worker's handle on one confined process that runs a Program. Whatever that process does,
/// each method returns an Outcome; after one with a fault, the process is of no more use. Only
/// opening takes a DeviceLock.
class Runner {
public:
    explicit Runner(RunnerSettings settings);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner();

    /// Takes the time limit and the stop token of a later request.
    void renew(const RunnerSettings& settings);

    /// Opens the device. No candidate is loaded yet, so a failure here is an Error.
    DeviceInfo open(bool withCounters, bool withLines = false);

    /// Does the part of open() that needs no context, which is about half.
    void prime(bool withCounters);

    /// Only asks what the device is, which is far quicker unless its counters are tried too.
    DeviceInfo describe(bool withCounters);

    /// Program::ask, for the task's own code: a failure is an Error.
    nlohmann::json ask(const nlohmann::json& question, double seconds);

    Outcome load(const Build& build);
    Outcome generate(const Frame& frame, std::uint64_t seed);

    /// One call, which leaves its results in `frame`.
    Outcome call(const Frame& frame, const CallOptions& options);

    /// How long the last call took by the worker's own clock, which no candidate can reach.
    double lastCallUs() const { return lastCallUs_; }

    /// Lets go of the buffers, and finds work that the candidate started after its last call.
    Outcome release();

    /// An emulator's way to time. It leaves `frame` as it was.
    Outcome estimate(const Frame& frame, bool coldCache);
    Outcome profile(const Frame& frame, bool coldCache);
    Outcome sampleLines(const Frame& frame, bool coldCache);

    /// Ends the process and returns the last of what it printed. A tool is left time to report.
    std::string finish();

    /// The same, without waiting for an idle process to be gone, which takes a GPU's driver a
    /// while. Its Build gets what was compiled at run time only from finish() or the destructor.
    std::string dismiss();

private:
    struct Child;

    DeviceInfo reach(const char* type, bool withCounters, bool withLines);
    Outcome bind(const Frame& frame, bool copyOnWrite = false);
    Outcome request(nlohmann::json body, double seconds, std::span<const int> descriptors = {},
                    nlohmann::json* answer = nullptr);
    Fault describeEnd();

    RunnerSettings settings_;
    std::unique_ptr<Child> child_;
    std::uint64_t serial_ = 0;
    double lastCallUs_ = 0;
    double firstCallSeconds_ = 0;
    double slowestCallSeconds_ = 0;
};

/// This program itself, as a runner of compiled libraries.
ProcessOptions nativeRunnerProcess();

} // namespace warpsmith
