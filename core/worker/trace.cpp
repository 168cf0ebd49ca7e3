#include "worker/trace.h"

#include "support/file_descriptor.h"
#include "support/installation.h"

#include <cstdio>

#include <fcntl.h>

namespace warpsmith {

Traced::~Traced() {
    static const FileDescriptor file(::open(environmentValue("WARPSMITH_TRACE").c_str(),
                                            O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644));
    static const Clock::time_point first = start_;
    if (file) {
        ::dprintf(file.get(), "%d\t%.*s\t%.3f\t%.3f\n", ::getpid(), static_cast<int>(what_.size()),
                  what_.data(), 1e3 * secondsSince(start_), 1e3 * secondsSince(first));
    }
}

} // namespace warpsmith
