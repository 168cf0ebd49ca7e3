#include "support/channel.h"

#include "support/error.h"
#include "support/limits.h"
#include "support/text.h"

#include <array>
#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

namespace warpsmith {
namespace {

constexpr std::string_view magic = "WSM1";
constexpr std::size_t headerSize = 12;
constexpr std::size_t maxDescriptors =
    253; // Linux's own limit. A Python task can pass limits::arguments.

struct Ancillary {
    alignas(cmsghdr) std::array<char, CMSG_SPACE(maxDescriptors * sizeof(int))> space{};
};

void appendLength(std::string& out, std::size_t length) {
    for (int shift = 0; shift < 32; shift += 8) {
        out += static_cast<char>(length >> shift);
    }
}

std::size_t lengthAt(std::string_view header, std::size_t offset) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        length |= std::size_t{static_cast<unsigned char>(header[offset + i])} << (8 * i);
    }
    return length;
}

ssize_t sendSome(int output, std::string_view data, std::span<const int> descriptors) {
    iovec part{const_cast<char*>(data.data()), data.size()};
    msghdr header{.msg_iov = &part, .msg_iovlen = 1};
    Ancillary ancillary;
    if (!descriptors.empty()) {
        header.msg_control = ancillary.space.data();
        header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
        cmsghdr* rights = CMSG_FIRSTHDR(&header);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
        std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
    }
    const ssize_t sent = ::sendmsg(output, &header, MSG_NOSIGNAL | MSG_DONTWAIT);
    return sent < 0 && errno == ENOTSOCK ? ::write(output, data.data(), data.size()) : sent;
}

void checkSize(std::string_view verb, std::size_t text, std::size_t bytes) {
    if (text > limits::messageBytes || bytes > limits::taskBytes) {
        fail("{} a message of {}, which is past the limit", verb,
             formatBytes(static_cast<double>(text + bytes)));
    }
}

/// All of a frame but its raw bytes.
std::string frameStart(const Json& body, std::size_t bytes) {
    const std::string text = dumpJson(body);
    checkSize("cannot send", text.size(), bytes);
    std::string frame(magic);
    appendLength(frame, text.size());
    appendLength(frame, bytes);
    return frame + text;
}

ssize_t receiveSome(int input, std::span<char> space, std::vector<FileDescriptor>& descriptors) {
    iovec part{space.data(), space.size()};
    Ancillary ancillary;
    msghdr header{.msg_iov = &part,
                  .msg_iovlen = 1,
                  .msg_control = ancillary.space.data(),
                  .msg_controllen = ancillary.space.size()};
    const ssize_t count = ::recvmsg(input, &header, MSG_CMSG_CLOEXEC);
    if (count < 0) {
        return errno == ENOTSOCK ? ::read(input, space.data(), space.size()) : count;
    }
    const cmsghdr* rights = CMSG_FIRSTHDR(&header);
    if (rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
        for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
            int descriptor = -1;
            std::memcpy(&descriptor, CMSG_DATA(rights) + at, sizeof descriptor);
            descriptors.emplace_back(descriptor);
        }
    }
    return count;
}

} // namespace

bool sendBytes(int output, std::string_view data, const Deadline& deadline,
               std::span<const int> descriptors) {
    while (!data.empty()) {
        const ssize_t sent = sendSome(output, data, descriptors);
        if (sent >= 0) {
            data.remove_prefix(sent);
            descriptors = {};
        } else if (errno != EINTR && (errno != EAGAIN || !waitFor(output, POLLOUT, deadline))) {
            return false;
        }
    }
    return true;
}

Channel::Channel(FileDescriptor input, FileDescriptor output)
    : input_(std::move(input)), output_(std::move(output)) {}

std::pair<Channel, FileDescriptor> Channel::pair() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        failWithErrno("cannot make a socket pair");
    }
    return {Channel(FileDescriptor(ends[0]), FileDescriptor(::fcntl(ends[0], F_DUPFD_CLOEXEC, 0))),
            FileDescriptor(ends[1])};
}

bool Channel::send(const Json& body, std::string_view bytes, std::span<const int> descriptors) {
    if (descriptors.size() > maxDescriptors) {
        fail("a message can carry at most {} descriptors", maxDescriptors);
    }
    return sendBytes(output_.get(), frameStart(body, bytes.size()), {}, descriptors) &&
           sendBytes(output_.get(), bytes, {});
}

bool Channel::sendBefore(const Message& message, const Deadline& deadline) {
    return sendBytes(output_.get(), frameStart(message.body, message.bytes.size()), deadline) &&
           sendBytes(output_.get(), message.bytes, deadline);
}

bool Channel::hasInput() const {
    pollfd request{input_.get(), POLLIN, 0};
    return ::poll(&request, 1, 0) > 0;
}

void Channel::finishSending() {
    ::shutdown(output_.get(), SHUT_WR);
    output_.close();
}

std::size_t Channel::frameSize() const {
    if (!pending_.starts_with(magic.substr(0, pending_.size()))) {
        fail("received something that is not a message: \"{}\"", oneLine(validUtf8(pending_)));
    }
    if (pending_.size() < headerSize) {
        return headerSize;
    }
    const std::size_t text = lengthAt(pending_, 4);
    const std::size_t bytes = lengthAt(pending_, 8);
    checkSize("received", text, bytes);
    return headerSize + text + bytes;
}

bool Channel::readMore(std::size_t wanted) {
    std::array<char, 65536> block{};
    const ssize_t count = receiveSome(
        input_.get(), std::span(block).first(std::min(wanted, block.size())), pendingDescriptors_);
    if (count > 0) {
        pending_.append(block.data(), count);
    }
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

Channel::Status Channel::receive(Message& message, const Deadline& deadline) {
    while (pending_.size() < frameSize()) {
        if (!waitFor(input_.get(), POLLIN, deadline)) {
            return Status::TimedOut;
        }
        if (!readMore(frameSize() - pending_.size())) {
            return Status::Closed;
        }
    }
    const std::size_t textSize = lengthAt(pending_, 4);
    std::optional<Json> body = parseJson(std::string_view(pending_).substr(headerSize, textSize));
    if (!body || !body->is_object() || !(*body)["type"].is_string()) {
        fail("received a message that is not a JSON object with a type");
    }
    message.body = std::move(*body);
    message.bytes = std::exchange(pending_, {});
    message.bytes.erase(0, headerSize + textSize);
    message.descriptors = std::exchange(pendingDescriptors_, {});
    return Status::Received;
}

} // namespace warpsmith
