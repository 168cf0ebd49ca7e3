#pragma once

#include "evaluate/request.h"
#include "task/task.h"

#include <nlohmann/json_fwd.hpp>

/// The messages between a client and a worker. Files travel as contents, never as paths.
///
///     hello {version, device, python, counters, patience_seconds}
///                              ->  hello {version, device: DeviceInfo}
///     task {name, files}       ->  ready                  (the files' bytes follow the JSON)
///     evaluate {request}       ->  evaluation ...         (one a stage; the last is complete)
///     list {source, may_run, unconfined}
///                              ->  listings {listings}    (PTX and SASS)
///     cancel                       ends the request in flight, which answers `cancelled`
///     ping                         is not answered. A worker that was given a patience leaves
///                                  once it has heard nothing for that long
///
/// Any request can be answered by error {message} instead.
namespace warpsmith {

struct Message;

namespace protocol {

inline constexpr int version = 2;

/// Throws an Error unless the other side's `hello` has our version.
void checkVersion(const nlohmann::json& hello);

Message packTask(const Task& task);
Task unpackTask(const Message& message);

nlohmann::json packRequest(const EvaluationRequest& request);
EvaluationRequest unpackRequest(const nlohmann::json& body);

} // namespace protocol
} // namespace warpsmith
