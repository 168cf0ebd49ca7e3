#include "evaluate/protocol.h"

#include "metrics/metrics_json.h"
#include "support/channel.h"
#include "support/json_fields.h"
#include "task/loader.h"

namespace warpsmith::protocol {
namespace {

void requestFields(const auto& visit, auto& request) {
    visit("source", request.source);
    visit("last_stage", request.lastStage);
    visit("timeout_seconds", request.timeoutSeconds);
    visit("seeds", request.seeds);
    visit("seed", request.seed);
    visit("allow_library", request.allowLibrary);
    visit("allow_unfit", request.allowUnfit);
    visit("confirm", request.confirm);
    visit("baselines", request.baselines);
    visit("lines", request.lines);
    visit("speedup_to_beat", request.speedupToBeat);
    visit("profile_only_if_faster", request.profileOnlyIfFaster);
    visit("may_run_unconfined", request.mayRunUnconfined);
}

} // namespace

void checkVersion(const Json& hello) {
    const int theirs = readValue<int>(hello.value("version", Json(0)), "version");
    if (theirs != version) {
        fail("the two ends speak worker protocols {} and {}; use one release of Warpsmith for both",
             version, theirs);
    }
}

Message packTask(const Task& task) {
    Message message{.body = {{"type", "task"}, {"name", task.name}, {"files", Json::array()}}};
    for (const auto& [key, bytes] : task.files) {
        message.body["files"].push_back({{"key", key}, {"size", bytes.size()}});
        message.bytes += bytes;
    }
    return message;
}

Task unpackTask(const Message& message) {
    TaskFiles files;
    std::string_view rest = message.bytes;
    for (const Json& file : message.body.at("files")) {
        const auto size = readValue<std::size_t>(file.at("size"), "size");
        if (size > rest.size()) {
            fail("a task message is shorter than the files that it lists");
        }
        files.emplace(file.at("key").get<std::string>(), rest.substr(0, size));
        rest.remove_prefix(size);
    }
    return taskFromFiles(message.body.at("name").get<std::string>(), files);
}

Json packRequest(const EvaluationRequest& request) {
    Json body{{"type", "evaluate"}};
    requestFields(WriteField{body}, request);
    return body;
}

EvaluationRequest unpackRequest(const Json& body) {
    EvaluationRequest request;
    requestFields(ReadField{body}, request);
    return request;
}

} // namespace warpsmith::protocol
