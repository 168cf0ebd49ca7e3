#include "worker/runner.h"

#include "device/disassembly.h"
#include "device/outcome_json.h"
#include "device/toolkit.h"
#include "metrics/metrics_json.h"
#include "sandbox/sandbox.h"
#include "support/channel.h"
#include "support/installation.h"
#include "support/text.h"
#include "worker/device_lock.h"
#include "worker/runner_main.h"
#include "worker/scratch.h"
#include "worker/trace.h"

namespace warpsmith {
namespace {

/// For our own work in the process, which --timeout is not about: starting the driver, moving data.
constexpr double chores = 120;

/// Profiling calls the candidate at most this many times.
constexpr double callsToProfile = 40;
constexpr double callsToSample = 5; ///< Only a quick one is called more often.
constexpr double overheadSeconds = 10;

/// Adds the connection, and the tools that a sandbox would not let it find.
ProcessOptions equipped(ProcessOptions options, int socket) {
    options.descriptors[runnerDescriptor] = socket;
    if (const std::optional<Toolkit> toolkit = findToolkit()) {
        options.environment["WARPSMITH_CUDA_HOME"] = toolkit->home;
        std::ranges::copy(installationAt(toolkit->home), std::back_inserter(options.reads));
    }
    if (const std::filesystem::path disassembler = findDisassembler(); !disassembler.empty()) {
        options.environment["WARPSMITH_NVDISASM"] = disassembler;
        options.reads.push_back(disassembler);
    }
    return options;
}

Json describeArgument(const Slot& slot, const Size& size) {
    const Argument& argument = *slot.argument;
    Json described{{"name", argument.name}, {"element", slot.type}, {"role", argument.role}};
    if (argument.isBuffer()) {
        described.update({{"shape", shapeAt(argument, size)},
                          {"identity", slot.block->identity},
                          {"offset", slot.offset},
                          {"bytes", slot.bytes()}});
        if (const std::string& handle = slot.block->handle; !handle.empty()) {
            described["handle"] = handle;
        }
    } else if (isFloating(slot.type)) {
        // As bits, since JSON has no infinity.
        described["real_bits"] = std::bit_cast<std::uint64_t>(slot.scalar);
    } else {
        described["integer"] = static_cast<long long>(slot.scalar);
    }
    return described;
}

} // namespace

struct Runner::Child {
    Child(const RunnerSettings& settings, std::pair<Channel, FileDescriptor> ends)
        : scratch(settings.confined), channel(std::move(ends.first)),
          process(scratch.house(equipped(settings.process, ends.second.get()),
                                settings.device.starts_with("gpu"))) {}

    /// What the process has open. It is freed only once the process has let go of it, or ended.
    std::vector<std::shared_ptr<Block>> lent;
    Scratch scratch;
    Channel channel;
    Process process;
};

Runner::Runner(RunnerSettings settings)
    : settings_(std::move(settings)), child_(std::make_unique<Child>(settings_, Channel::pair())) {}

Runner::~Runner() = default;

void Runner::renew(const RunnerSettings& settings) {
    settings_.timeoutSeconds = settings.timeoutSeconds;
    settings_.stop = settings.stop;
    settings_.weightsSeed = settings.weightsSeed;
}

DeviceInfo Runner::open(bool withCounters, bool withLines) {
    return reach("open", withCounters, withLines);
}

void Runner::prime(bool withCounters) {
    reach("prime", withCounters, false);
}

DeviceInfo Runner::describe(bool withCounters) {
    return reach("describe", withCounters, false);
}

DeviceInfo Runner::reach(const char* type, bool withCounters, bool withLines) {
    if (const Outcome outcome = request({{"type", "hello"}}, chores); outcome.fault) {
        fail("a process for candidates did not start; see `warpsmith doctor`. {}",
             outcome.fault->detail);
    }
    const DeviceLock lock(settings_.uuid, DeviceLock::Mode::Starting, settings_.stop);
    Json answer;
    const Outcome outcome = request({{"type", type},
                                     {"device", settings_.device},
                                     {"counters", withCounters},
                                     {"lines", withLines},
                                     {"under_tool", settings_.underTool}},
                                    chores, {}, &answer);
    if (outcome.fault) {
        fail("the device did not start; check it with nvidia-smi. {}", outcome.fault->detail);
    }
    return answer.get<DeviceInfo>();
}

Json Runner::ask(const Json& question, double seconds) {
    Json answer;
    const Outcome outcome =
        request({{"type", "ask"}, {"question", question}}, seconds, {}, &answer);
    if (outcome.fault) {
        throw Error(outcome.fault->detail);
    }
    return answer;
}

Outcome Runner::load(const Build& build) {
    firstCallSeconds_ = build.firstCallSeconds;
    // Loading runs the candidate's static constructors, but may also read cuBLAS from a cold disk.
    return request({{"type", "load"},
                    {"what", Json::parse(child_->scratch.admit(build))},
                    {"seed", settings_.weightsSeed}},
                   settings_.timeoutSeconds + overheadSeconds + build.loadSeconds);
}

Outcome Runner::generate(const Frame& frame, std::uint64_t seed) {
    const Outcome bound = bind(frame);
    return bound.fault ? bound
                       : request({{"type", "generate"}, {"seed", seed}},
                                 std::max(chores, settings_.timeoutSeconds));
}

// The call has a request to itself, so that the worker's clock times little else.
Outcome Runner::call(const Frame& frame, const CallOptions& options) {
    Outcome outcome = bind(frame);
    if (!outcome.fault) {
        outcome.add(request(
            {{"type", "ready"}, {"timed", options.timed}, {"cold", options.coldCache}}, chores));
    }
    if (!outcome.fault) {
        const auto start = Clock::now();
        outcome.add(request({{"type", "call"}, {"watched", options.watched}},
                            settings_.timeoutSeconds + std::exchange(firstCallSeconds_, 0)));
        lastCallUs_ = 1e6 * secondsSince(start);
        slowestCallSeconds_ = std::max(slowestCallSeconds_, lastCallUs_ / 1e6);
    }
    if (!outcome.fault) {
        outcome.add(request({{"type", "collect"}, {"timeline", options.withTimeline}},
                            settings_.timeoutSeconds + overheadSeconds));
    }
    if (!options.timed) {
        std::erase_if(outcome.flags,
                      [](const std::string& flag) { return flag.starts_with("untimed:"); });
    }
    return outcome;
}

Outcome Runner::release() {
    return child_->lent.empty() ? Outcome() : bind({});
}

Outcome Runner::estimate(const Frame& frame, bool coldCache) {
    const Outcome bound = bind(frame, true);
    return bound.fault ? bound : request({{"type", "estimate"}, {"cold", coldCache}}, chores);
}

Outcome Runner::profile(const Frame& frame, bool coldCache) {
    const Outcome bound = bind(frame);
    return bound.fault ? bound
                       : request({{"type", "profile"}, {"cold", coldCache}},
                                 settings_.timeoutSeconds + overheadSeconds +
                                     callsToProfile * slowestCallSeconds_);
}

// Its limit is not --timeout's, since the candidate has its result and nobody should wait long.
Outcome Runner::sampleLines(const Frame& frame, bool coldCache) {
    const Outcome bound = bind(frame);
    return bound.fault ? bound
                       : request({{"type", "sample"}, {"cold", coldCache}},
                                 overheadSeconds + callsToSample * slowestCallSeconds_);
}

std::string Runner::finish() {
    if (settings_.underTool) {
        child_->channel.finishSending();
        child_->process.wait(Deadline::after(overheadSeconds));
    }
    child_->process.kill();
    child_->scratch.returnCaches();
    child_->lent.clear();
    return dismiss();
}

std::string Runner::dismiss() {
    child_->process.dismiss();
    return shorten(validUtf8(lastLines(child_->process.output(), 50)), 8 * limits::kibibyte);
}

Outcome Runner::bind(const Frame& frame, bool copyOnWrite) {
    Json arguments = Json::array();
    std::vector<int> descriptors;
    std::vector<std::shared_ptr<Block>> lent;
    for (const Slot& slot : frame.arguments) {
        arguments.push_back(describeArgument(slot, frame.size));
        if (!slot.argument->isBuffer()) {
            continue;
        }
        lent.push_back(slot.block);
        if (std::ranges::count(child_->lent, slot.block) == 0) {
            arguments.back()["descriptor"] = descriptors.size();
            descriptors.push_back(slot.block->descriptor);
        }
    }
    Outcome outcome = request({{"type", "bind"},
                               {"size", frame.size.values},
                               {"wide", frame.wide},
                               {"copy_on_write", copyOnWrite},
                               {"arguments", arguments}},
                              chores, descriptors);
    child_->lent = std::move(lent);
    return outcome;
}

Outcome Runner::request(Json body, double seconds, std::span<const int> descriptors, Json* answer) {
    // A reply that the candidate wrote itself leaves the real one over, with the wrong number.
    body["serial"] = ++serial_;
    const Traced traced(body["type"].get_ref<const std::string&>());
    child_->channel.send(body, {}, descriptors);
    Message reply;
    bool ended = false;
    try {
        const auto status =
            child_->channel.receive(reply, Deadline::after(seconds, settings_.stop));
        if (status == Channel::Status::TimedOut) {
            child_->process.kill();
            return {.fault = Fault{Verdict::Timeout,
                                   fmt::format("It was still running after {:.3g} s. (--timeout "
                                               "would allow longer.)",
                                               seconds)}};
        }
        ended = status == Channel::Status::Closed;
        if (!ended && reply.body.at("serial") != serial_) {
            throw Error("a reply out of turn");
        }
        if (!ended && reply.type() != "error") {
            if (answer != nullptr) {
                *answer = reply.body.at("answer");
            }
            return reply.body.at("outcome").get<Outcome>();
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception&) {
        return {.fault =
                    Fault{.detail = "It wrote to the worker's connection, which is not its own."}};
    }
    if (ended) {
        return {.fault = describeEnd()};
    }
    const std::string message = reply.body["message"].is_string() ? reply.body["message"] : "";
    if (body["type"] == "bind" && message.starts_with(sharingRefusal)) {
        throw SharingRefused(message);
    }
    // Placing the buffers can fail for want of memory, through no fault of the candidate.
    if (body["type"] == "bind" || body.contains("device")) {
        throw Error(message);
    }
    return {.fault = Fault{.detail = message}};
}

Fault Runner::describeEnd() {
    child_->process.wait(Deadline::after(2));
    const ExitStatus status = child_->process.kill();
    if (child_->process.printedTooMuch()) {
        return {.detail = fmt::format("It printed more than the limit of {}.",
                                      formatBytes(limits::candidateOutputBytes))};
    }
    if (!status.excess.empty()) {
        return {.detail = fmt::format("It {}.", status.excess)};
    }
    const std::string lastWords = oneLine(validUtf8(lastLines(child_->process.output(), 2)));
    return {.detail =
                fmt::format("Its process {} before the work was done.{}{}", status.describe(),
                            lastWords.empty() ? "" : " It printed: ", shorten(lastWords, 300))};
}

ProcessOptions nativeRunnerProcess() {
    ProcessOptions options{
        .command = {std::filesystem::read_symlink("/proc/self/exe"), runnerFlag}};
    std::vector<std::string> folders;
    if (const std::optional<Toolkit> toolkit = findToolkit()) {
        std::ranges::copy(toolkit->libraryFolders(), std::back_inserter(folders));
    }
    if (const std::string inherited = environmentValue("LD_LIBRARY_PATH"); !inherited.empty()) {
        folders.push_back(inherited);
    }
    options.environment["LD_LIBRARY_PATH"] = join(folders, ":");
    return options;
}

} // namespace warpsmith
