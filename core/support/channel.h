#pragma once

// Heavy: it includes the JSON library.

#include "support/file_descriptor.h"
#include "support/json.h"
#include "support/waiting.h"

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace warpsmith {

struct Message {
    Json body; ///< An object with a "type".
    std::string bytes;
    std::vector<FileDescriptor> descriptors;

    std::string type() const { return body.value("type", ""); }
};

/// Carries messages over a stream. A frame is "WSM1", the lengths of its JSON and of its raw bytes
/// as little-endian 32-bit numbers, and then those two parts.
class Channel {
public:
    enum class Status { Received, Closed, TimedOut };

    Channel(FileDescriptor input, FileDescriptor output);

    /// A channel, and the socket that the other side both reads and writes.
    static std::pair<Channel, FileDescriptor> pair();

    /// False if the other side has gone. Only a socket can carry descriptors. Throws an Error,
    /// with nothing sent, for a message that the other side would refuse as too large.
    bool send(const Json& body, std::string_view bytes = {}, std::span<const int> descriptors = {});

    /// As send(), but false at the deadline too, and throws Cancelled if asked to stop. Either can
    /// leave half a frame sent.
    bool sendBefore(const Message& message, const Deadline& deadline);

    /// Whether there is something to read, or the other side has gone.
    bool hasInput() const;

    /// How many bytes of the next frame have arrived.
    std::size_t pendingBytes() const { return pending_.size(); }

    /// Throws an Error for a malformed or oversized frame, and Cancelled if asked to stop. After a
    /// time-out or a stop it can be called again, and loses nothing.
    Status receive(Message& message, const Deadline& deadline);

    /// Lets the other side read to the end, while its replies can still arrive.
    void finishSending();

private:
    std::size_t frameSize() const;
    bool readMore(std::size_t wanted);

    FileDescriptor input_;
    FileDescriptor output_;
    std::string pending_;
    std::vector<FileDescriptor> pendingDescriptors_;
};

/// Writes all of `data`. False if the reader has gone, or at the deadline; throws Cancelled if
/// asked to stop. Only a socket is sure to keep the deadline.
bool sendBytes(int output, std::string_view data, const Deadline& deadline,
               std::span<const int> descriptors = {});

} // namespace warpsmith
