#include "worker/early_build.h"

#include "sandbox/sandbox.h"
#include "support/error.h"
#include "support/installation.h"

#include <array>

#include <fcntl.h>

namespace warpsmith {
namespace {

constexpr int gateDescriptor = 3; ///< As in resources/harness/compile.sh.

ProcessOptions running(ProcessOptions options, std::vector<std::string> command) {
    options.command = std::move(command);
    return confined(std::move(options));
}

} // namespace

Prelude::Prelude(std::shared_ptr<TemporaryFolder> folder, ProcessOptions options)
    : folder_(std::move(folder)),
      process_(running(std::move(options), {"/bin/sh", resourcePath("harness/prelude.sh")})) {}

std::optional<bool> Prelude::outcome() {
    const std::optional<ExitStatus> status = process_.wait(Deadline::after(0));
    return status ? std::optional(status->success()) : std::nullopt;
}

EarlyBuild::EarlyBuild(std::shared_ptr<TemporaryFolder> folder, ProcessOptions options,
                       const Prelude& prelude)
    : folder_(std::move(folder)) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        failWithErrno("cannot make a pipe");
    }
    const FileDescriptor theirs(ends[0]);
    gate_ = FileDescriptor(ends[1]);
    options.descriptors[gateDescriptor] = theirs.get();
    options.reads.push_back(prelude.path());
    process_ = std::make_unique<Process>(running(
        std::move(options), {"/bin/sh", resourcePath("harness/compile.sh"), prelude.path()}));
}

Process& EarlyBuild::release() {
    gate_.close();
    return *process_;
}

} // namespace warpsmith
