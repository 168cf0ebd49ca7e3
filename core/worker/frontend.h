#pragma once

#include "metrics/listing.h"
#include "support/error.h"
#include "support/process.h"
#include "task/task.h"
#include "worker/build.h"

#include <stop_token>

namespace warpsmith {

class Runner;
struct RunnerSettings;

/// The task's own sources, which no candidate's process ever loads.
struct TaskPrograms {
    Build reference;
    /// If there is one, it gives the expected values, from wide arguments, and the reference only
    /// gives the time to beat.
    std::optional<Build> truth;
    /// It runs on host memory, in a process without a device, after the worker has drawn inputs.
    std::optional<Build> generator;
    /// Program::generate, in the reference's process, writes all the inputs.
    bool referenceGenerates = false;
    /// The reference also takes a wide Binding. It is given one only where a candidate differs
    /// from it, and a fault then only means that there is no truth.
    bool referenceWidens = false;
};

/// What a kind of task has to say for itself in every evaluation.
struct TaskNotes {
    std::string interface; ///< As Evaluation::interface.
    std::vector<std::string> flags;
    std::vector<std::string> checked;
    std::vector<std::string> unchecked;
    double weightBytes = 0; ///< What a call reads beside its arguments.
};

/// All that differs between kinds of task on the worker's side. Drawing, calling, comparing, timing
/// and counting are Session's, and the same for every kind.
class Frontend {
public:
    virtual ~Frontend() = default;

    /// How to start a process that calls serveAsRunner; Runner adds the folder and the connection.
    /// `underTool` if another program's words will go in front of the command.
    virtual ProcessOptions runnerProcess(bool underTool) const = 0;

    /// Builds the task's own sources, and learns its arguments and sizes. It is called until it has
    /// succeeded once. Throws an Error for a bad task, or UnsupportedTask.
    virtual TaskPrograms prepare(const RunnerSettings& settings) = 0;

    /// A process that prepare() opened and that can go on to load the reference, which saves
    /// starting another; or null.
    virtual std::unique_ptr<Runner> takeRunner();

    /// Has a process that waits for a candidate do whatever loading one would begin with.
    virtual void rehearse(Runner& /*opened*/) const {}

    /// Complete once prepare() has returned.
    virtual const Task& task() const = 0;
    virtual TaskNotes notes() const { return {}; }

    /// It runs on a thread of its own, after prepare() unless buildsUnprepared().
    virtual Build build(const std::string& source, const std::stop_token& stop) const = 0;
    virtual bool buildsUnprepared() const { return false; }

    /// Begins, in the background, whatever the next build need not wait for its source to do.
    virtual void expectAnother() const {}

    /// Needs no prepare(), and runs nothing.
    virtual Listings list(const std::string& /*source*/, const std::stop_token& /*stop*/) const {
        return Listings::failed("This kind of task has no PTX or SASS.");
    }

    /// Other ways to do the work, by name. Each is timed in a process of its own.
    virtual std::vector<std::pair<std::string, Build>> baselines() const { return {}; }

    /// False where the device can only give a verdict, and perhaps counts.
    virtual bool canTime() const { return true; }
};

/// The device cannot run the task's own sources. That is no fault of the task's.
class UnsupportedTask : public Error {
public:
    using Error::Error;
};

/// Throws the Error, or UnsupportedTask, that a fault in the task's own `file` amounts to.
void requireOfTask(const std::string& file, const std::optional<Fault>& fault,
                   const Size* size = nullptr);

/// `python` is as `--python` takes it.
std::unique_ptr<Frontend> makeFrontend(Task task, const DeviceInfo& device,
                                       const std::string& python);

} // namespace warpsmith
