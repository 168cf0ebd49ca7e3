#pragma once

#include "remote/device_name.h"
#include "support/channel.h"
#include "support/process.h"

#include <mutex>

namespace warpsmith {

/// A POSIX shell, on the other side of ssh or on this machine, that runs the scripts of
/// resources/remote/ and then gives its standard streams to a worker.
class Shell {
public:
    /// A line that a script printed with `say`.
    struct Remark {
        std::string word;
        std::string rest;
    };

    explicit Shell(const DeviceName& name);

    /// Nothing of `arguments` is read as shell text, and no login shell sees them.
    void run(std::string_view script, const std::vector<std::string>& arguments,
             const Deadline& deadline);

    /// A failure shows in the next call of next().
    void write(std::string_view bytes, const Deadline& deadline);

    /// Skips what a login prints besides. Throws an Error if that has no end.
    Channel::Status next(Remark& remark, const Deadline& deadline);

    /// The standard streams. After this, only the calls below are left.
    Channel takeChannel();

    /// Closes the streams, gives the shell `seconds` to end, and kills it.
    ExitStatus end(double seconds);

    /// The end of what has come on standard error so far.
    std::string errors() const;

private:
    void collectErrors(const std::stop_token& stop);

    FileDescriptor toShell_;
    FileDescriptor fromShell_;
    FileDescriptor errorsFromShell_;
    std::string line_;
    std::size_t skipped_ = 0;
    mutable std::mutex mutex_;
    std::string errors_;
    std::optional<Process> process_;
    std::jthread collector_;
};

} // namespace warpsmith
