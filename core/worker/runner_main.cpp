#include "worker/runner_main.h"

#include "device/outcome_json.h"
#include "metrics/metrics_json.h"
#include "support/channel.h"
#include "support/error.h"
#include "worker/shared_memory.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace warpsmith {
namespace {

class RunnerProcess {
public:
    RunnerProcess(DeviceOpener openDevice, Program& program)
        : openDevice_(std::move(openDevice)), program_(program) {}

    Json handle(Message& message) {
        const Json& body = message.body;
        if (message.type() == "ask") {
            const Json& question = body.at("question");
            const bool ping = question.value("type", "") == "ping";
            return {{"type", "outcome"},
                    {"answer", ping ? Json() : program_.ask(question, device_.get())},
                    {"outcome", delivered({})}};
        }
        if (message.type() == "open" || message.type() == "prime" || message.type() == "describe") {
            open(body);
            return {{"type", "outcome"}, {"answer", device_->info()}, {"outcome", Outcome()}};
        }
        return {{"type", "outcome"}, {"outcome", perform(message)}};
    }

    /// A thread that sleeps between timed calls comes back to a cold processor, and launches
    /// slowly. Where others want the processor, though, one that yields waits out their turns, and
    /// every call would look longer to the worker than it was.
    void stayAwake() {
        constexpr double mostSeconds = 0.05;
        constexpr double longYieldSeconds = 0.0005;
        constexpr int mostLongYields = 2;
        pollfd request{runnerDescriptor, POLLIN, 0};
        const auto start = Clock::now();
        while (measuring_ && longYields_ <= mostLongYields && ::poll(&request, 1, 0) == 0 &&
               secondsSince(start) < mostSeconds) {
            const auto yielded = Clock::now();
            ::sched_yield();
            longYields_ += secondsSince(yielded) > longYieldSeconds ? 1 : 0;
        }
    }

private:
    void open(const Json& body) {
        if (!device_) {
            device_ = openDevice_(body.at("device").get<std::string>());
        }
        const bool withCounters = body.at("counters").get<bool>();
        if (body.at("type") == "describe") {
            if (withCounters) {
                device_->tryCounters();
            }
            return;
        }
        if (withCounters) {
            device_->prepareCounters();
        }
        if (body.at("type") == "prime") {
            return;
        }
        if (body.at("lines").get<bool>()) {
            device_->prepareLines();
        }
        device_->configure(
            {.underTool = body.at("under_tool").get<bool>(),
             .hostVisible = program_.needsHostAccess(),
             .owns = [this](const std::filesystem::path& path) { return program_.owns(path); }});
    }

    Outcome perform(Message& message) {
        const std::string type = message.type();
        const Json& body = message.body;
        const Device::Call call = [this] { program_.call(); };
        if (type == "call") {
            return device_->run(call, body.at("watched").get<bool>());
        }
        if (type == "hello") {
            return {};
        }
        if (type == "load") {
            return delivered(program_.load(body.at("what"), body.at("seed").get<std::uint64_t>(),
                                           device_.get()));
        }
        if (type == "bind") {
            return bind(message);
        }
        if (type == "generate") {
            return delivered(program_.generate(binding_, body.at("seed").get<std::uint64_t>()));
        }
        if (type == "collect") {
            Outcome outcome = device_->report(body.at("timeline").get<bool>());
            outcome.add(program_.collect());
            outcome.add(findWorkAmongChores());
            return delivered(std::move(outcome));
        }
        const bool cold = body.at("cold").get<bool>();
        measuring_ = body.value("timed", false);
        Outcome outcome = program_.prepare(binding_, measuring_ || type != "ready");
        outcome.add(findWorkAmongChores());
        if (!outcome.fault) {
            outcome.add(device_->ready(cold));
        }
        if (outcome.fault || type == "ready") {
            return outcome;
        }
        if (type == "estimate") {
            return device_->estimate(call, cold);
        }
        outcome.add(type == "sample" ? device_->sampleLines(call, cold)
                                     : device_->profile(call, cold));
        outcome.add(program_.collect());
        return outcome;
    }

    /// An interpreter can hand control to a candidate at any time, through a finalizer or a patch.
    Outcome findWorkAmongChores() {
        if (!measuring_) {
            return {};
        }
        for (const Activity& work : device_->report(true).timeline) {
            if (work.kind == "kernel" && !(work.library && program_.isChore(work.name))) {
                return {.fault = Fault{Verdict::Rejected,
                                       fmt::format("It ran {} outside its call, where no clock "
                                                   "would see it. Do all the work in the call.",
                                                   work.name)}};
            }
        }
        return {};
    }

    /// Also keeps the program's own work from being taken for work between calls.
    Outcome delivered(Outcome outcome) {
        if (device_) {
            outcome.add(device_->deliver());
        }
        return outcome;
    }

    BufferImage readBuffer(const Json& buffer, Message& message) {
        BufferImage image{.identity = buffer.at("identity").get<std::uint64_t>(),
                          .offset = buffer.at("offset").get<std::size_t>(),
                          .size = buffer.at("bytes").get<std::size_t>()};
        if (buffer.contains("handle")) {
            image.handle = buffer.at("handle").get<std::string>();
            if (buffer.contains("descriptor")) { // It comes once, and is opened at once.
                const auto index = buffer.at("descriptor").get<std::size_t>();
                image.handle += " " + std::to_string(message.descriptors.at(index).get());
            }
            return image;
        }
        if (buffer.contains("descriptor")) {
            mapped_[image.identity] = SharedMemory(
                std::move(message.descriptors.at(buffer.at("descriptor").get<std::size_t>())),
                message.body.at("copy_on_write").get<bool>() ? SharedMemory::Access::Private
                                                             : SharedMemory::Access::Shared);
        }
        image.bytes = mapped_.at(image.identity).bytes();
        return image;
    }

    /// Fills in `binding_`, but for the buffers' addresses, and returns the buffers.
    std::vector<BufferImage> readArguments(Message& message) {
        std::vector<BufferImage> images;
        binding_ = {.size = message.body.at("size").get<SizeValues>(),
                    .wide = message.body.at("wide").get<bool>()};
        for (const Json& given : message.body.at("arguments")) {
            BoundArgument argument{
                .name = given.at("name").get<std::string>(),
                .type = given.at("element").get<ElementType>(),
                .role = given.at("role").get<Role>(),
                .shape = given.value("shape", std::vector<std::int64_t>()),
                .integer = given.value("integer", 0LL),
                .real = std::bit_cast<double>(given.value("real_bits", std::uint64_t{0}))};
            if (given.contains("identity")) {
                const Argument declared{.role = argument.role};
                images.push_back(readBuffer(given, message));
                images.back().input = declared.isInput();
                images.back().output = declared.isOutput();
                images.back().name = argument.name;
            }
            binding_.arguments.push_back(std::move(argument));
        }
        return images;
    }

    Outcome bind(Message& message) {
        if (Outcome stray = device_ ? device_->findStrayWork() : Outcome(); stray.fault) {
            return stray;
        }
        const std::vector<BufferImage> images = readArguments(message);
        std::vector<void*> addresses;
        if (device_) {
            addresses = device_->place(images);
        } else {
            for (const BufferImage& image : images) {
                addresses.push_back(&image.bytes[image.offset]);
            }
        }
        std::erase_if(mapped_, [&](const auto& entry) {
            return std::ranges::count(images, entry.first, &BufferImage::identity) == 0;
        });
        auto next = addresses.begin();
        for (BoundArgument& argument : binding_.arguments) {
            if (argument.role == Role::Stream) {
                argument.pointer = device_ ? device_->stream() : nullptr;
            } else if (argument.role != Role::Scalar) {
                argument.pointer = *next++;
            }
        }
        return {};
    }

    DeviceOpener openDevice_;
    Program& program_;
    std::unique_ptr<Device> device_;
    std::map<std::uint64_t, SharedMemory> mapped_; ///< The host memory that is lent, by identity.
    Binding binding_;
    bool measuring_ = false; ///< The call in hand is a timed one.
    int longYields_ = 0;
};

} // namespace

Json Program::ask(const Json& /*question*/, Device* /*device*/) {
    fail("this program answers no questions");
}

void serveAsRunner(const DeviceOpener& openDevice, Program& program) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCoreFile{0, 0};
    ::setrlimit(RLIMIT_CORE, &noCoreFile);
    std::setvbuf(stdout, nullptr, _IOLBF, 0); // So that a crash loses none of its last words.
    ::fcntl(runnerDescriptor, F_SETFD, FD_CLOEXEC);

    Channel channel(FileDescriptor(runnerDescriptor),
                    FileDescriptor(::fcntl(runnerDescriptor, F_DUPFD_CLOEXEC, 0)));
    RunnerProcess process(openDevice, program);
    bool underTool = false;
    Message message;
    while (channel.receive(message, {}) == Channel::Status::Received) {
        underTool = underTool || message.body.value("under_tool", false);
        Json reply;
        try {
            reply = process.handle(message);
        } catch (const Error& error) {
            reply = {{"type", "error"}, {"message", error.what()}};
        }
        reply["serial"] = message.body.at("serial");
        channel.send(reply);
        process.stayAwake();
    }
    if (underTool) {
        std::exit(0); // The tool may report only as the context ends.
    }
    ::_exit(0); // The candidate's exit handlers have nothing to tell us.
}

} // namespace warpsmith
