// What a client, a worker and a candidate's process receive from one another. An input is read as
// frames, and also as one message: a line of JSON, and then its raw bytes.

#include "device/outcome_json.h"
#include "evaluate/protocol.h"
#include "metrics/listing.h"
#include "metrics/metrics_json.h"
#include "remote/device_name.h"
#include "support/channel.h"
#include "support/error.h"
#include "targets.h"
#include "task/bundle.h"

namespace warpsmith::fuzz {
namespace {

/// Every message that arrives, and then "refused" if something else does.
std::vector<std::string> receiveAll(std::string_view stream) {
    auto [channel, peer] = Channel::pair();
    sendBytes(peer.get(), stream, {});
    peer.close();
    std::vector<std::string> received;
    try {
        for (Message message; channel.receive(message, {}) == Channel::Status::Received;) {
            require(message.body.at("type").is_string(), "a message has a type");
            received.push_back(dumpJson(message.body) + message.bytes);
        }
    } catch (const Error&) {
        received.emplace_back("refused");
    }
    return received;
}

std::string frameOf(std::string_view text, std::string_view bytes) {
    std::string frame = "WSM1";
    for (const std::size_t length : {text.size(), bytes.size()}) {
        for (int shift = 0; shift < 32; shift += 8) {
            frame += static_cast<char>(length >> shift);
        }
    }
    return frame.append(text).append(bytes);
}

/// Empty if `decode` refuses, in one of the two ways that its callers expect.
auto attempt(const auto& decode) -> std::optional<decltype(decode())> {
    try {
        return decode();
    } catch (const Error&) {
        return std::nullopt;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

/// A worker passes on what it has decoded, and a study keeps it.
template <typename Record>
std::optional<Record> checkRecord(const Json& body) {
    std::optional<Record> record = attempt([&] { return body.get<Record>(); });
    if (record) {
        const std::string text = dumpJson(Json(*record));
        require(dumpJson(Json(parseJson(text).value().get<Record>())) == text,
                "a decoded record is passed on unchanged");
    }
    return record;
}

void checkTask(const Message& message) {
    const std::optional<Task> task = attempt([&] { return protocol::unpackTask(message); });
    if (!task) {
        return;
    }
    require(protocol::unpackTask(protocol::packTask(*task)).files == task->files,
            "a task's files travel unchanged");
    for (const auto& [key, bytes] : task->files) {
        const std::string path = unpackedPath("/a/b", key).lexically_normal().string() + "/";
        require(path.starts_with("/a/b/"), "a task unpacks inside its folder");
    }
}

/// A `hello` names a device.
void checkDeviceName(std::string_view name) {
    if (const auto parsed = attempt([&] { return parseDeviceName(name); })) {
        require(!parsed->host.starts_with('-') && !parsed->user.starts_with('-'),
                "ssh cannot take a host for an option");
        require(!parsed->workers.empty() && parsed->workers.size() <= DeviceName::maxWorkers,
                "a device's name stands for a bounded number of workers");
        require(parseDeviceName(parsed->workers.back()).workers.size() == 1,
                "each worker has a name of its own");
    }
}

void checkBody(const Message& message) {
    checkRecord<Evaluation>(message.body);
    checkRecord<DeviceInfo>(message.body);
    checkRecord<Listings>(message.body);
    if (const auto outcome = checkRecord<Outcome>(message.body); outcome && outcome->fault) {
        require(outcome->fault->verdict != Verdict::Correct, "no candidate passes itself");
    }
    if (const auto request = attempt([&] { return protocol::unpackRequest(message.body); })) {
        const Json packed = protocol::packRequest(*request);
        require(protocol::packRequest(protocol::unpackRequest(packed)) == packed,
                "a request travels unchanged");
    }
    attempt([&] {
        protocol::checkVersion(message.body);
        return true;
    });
    checkTask(message);
}

} // namespace

void messages(std::string_view input) {
    input = input.substr(0, 32'768); // Two frames of it fit a socket's buffer.
    const std::vector<std::string> all = receiveAll(input);
    const std::vector<std::string> some = receiveAll(input.substr(0, input.size() * 2 / 3));
    require(std::ranges::mismatch(some, all).in1 == some.end(),
            "a stream that breaks off gives no message that the whole would not");

    const std::string_view text = input.substr(0, input.find('\n'));
    const std::string bytes(input.substr(std::min(text.size() + 1, input.size())));
    checkDeviceName(text);
    const std::optional<Json> body = parseJson(text);
    const bool sound = body && body->contains("type") && body->at("type").is_string();
    const std::string frame = frameOf(text, bytes);
    require(receiveAll(frame + frame) == (sound ? std::vector(2, dumpJson(*body) + bytes)
                                                : std::vector<std::string>{"refused"}),
            "a sound frame arrives as it was sent, and any other is refused");
    if (sound) {
        checkBody({*body, bytes});
    }
}

} // namespace warpsmith::fuzz
