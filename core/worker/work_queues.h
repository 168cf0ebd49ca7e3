#pragma once

#include "metrics/evaluation.h"
#include "support/process.h"
#include "task/task.h"

/// The driver gives a context many queues to the GPU, so that its streams can overlap. Making them
/// is half of its start, and every older context's queues slow each step of a profile. Work on one
/// stream only ever uses one, so a process that needs no more is given no more.
namespace warpsmith {

/// For the worker's own context. Call it before any thread starts.
void keepToOneQueue();

/// `process`, with one queue unless the user has chosen a number.
ProcessOptions withOneQueue(ProcessOptions process);

/// Whether the text has any of the names by which a second stream is made. A graph is one way.
bool namesStreams(std::string_view source);

/// Also true where the text cannot tell: in Python, or with libraries.
bool mayUseStreams(const Task& task);

bool usesSeveralStreams(const std::vector<Activity>& timeline);

} // namespace warpsmith
