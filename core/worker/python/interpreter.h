#pragma once

#include "metrics/device_info.h"
#include "support/process.h"

#include <memory>
#include <stop_token>

namespace warpsmith {

/// The user's Python, and the ways to start resources/python/bridge.py in it.
class Interpreter {
public:
    /// `requested` is as `--python` takes it. Throws an Error that gives the cure if there is no
    /// interpreter, or if it is too old or lacks PyTorch.
    Interpreter(const std::string& requested, const DeviceInfo& device);

    /// A runner's process. It is forked from one that has imported PyTorch already, unless a tool
    /// is to watch it from its start.
    ProcessOptions runnerProcess(bool underTool) const;

    /// Runs one of the bridge's short commands, which need no PyTorch, and returns what it printed.
    /// Empty if it failed. It is confined, but can read the files among `words`.
    std::optional<std::string> run(const std::vector<std::string>& words,
                                   const std::stop_token& stop) const;

private:
    ProcessOptions bridge(const std::vector<std::string>& words) const;
    void examine();

    std::filesystem::path program_;
    Environment environment_;
    std::vector<std::filesystem::path> parts_; ///< What a sandbox must show of it.
    FileDescriptor requests_; ///< To the warm interpreter, which ends when this is closed.
    std::unique_ptr<Process> warm_;
};

} // namespace warpsmith
