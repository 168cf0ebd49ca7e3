#pragma once

#include <map>
#include <string>

namespace warpsmith {

/// All that a machine with CUDA and nothing of ours needs to run a worker:
///
///     bin/              the worker, the Python bridge, and bwrap if this machine has one
///     lib/warpsmith/    their libraries, where their run path looks
///     spare/NAME/NAME   libraries that most machines have, for those that do not
///     share/warpsmith/  the resources
///     files             a list of the rest
class Kit {
public:
    /// The kit of this installation, which is read once.
    static const Kit& own();

    /// The version and a hash of the contents: "0.1.0-8c3f…".
    const std::string& name() const { return name_; }

    /// As a tar file.
    std::string archive() const;

private:
    Kit();

    std::map<std::string, std::string> files_;
    std::string name_;
};

/// What `uname -sm` prints here, and must print wherever the kit is to run.
std::string ownMachine();

} // namespace warpsmith
