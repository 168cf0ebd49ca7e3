#include "remote/link.h"
#include "support/process.h"
#include "support/text.h"

namespace warpsmith {
namespace {

class LocalLink final : public Link {
public:
    LocalLink(const std::vector<std::string>& command, std::pair<Channel, FileDescriptor> ends)
        : channel_(std::move(ends.first)),
          process_({.command = command,
                    .descriptors = {{STDIN_FILENO, ends.second.get()},
                                    {STDOUT_FILENO, ends.second.get()}}}) {}

    LocalLink(const LocalLink&) = delete;
    LocalLink& operator=(const LocalLink&) = delete;

    ~LocalLink() override {
        channel_.finishSending();
        process_.wait(Deadline::after(windDownSeconds));
    }

    Channel& channel() override { return channel_; }

    std::string ending() override {
        process_.wait(Deadline::after(1));
        const std::string how = process_.kill().describe();
        return oneLine(fmt::format("the worker {}; try again, and see `warpsmith doctor`. {}", how,
                                   validUtf8(lastLines(process_.output(), 2))));
    }

private:
    Channel channel_;
    Process process_;
};

} // namespace

std::unique_ptr<Link> startLocalWorker(const std::vector<std::string>& command) {
    return std::make_unique<LocalLink>(command, Channel::pair());
}

} // namespace warpsmith
