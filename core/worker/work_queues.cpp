#include "worker/work_queues.h"

#include "support/text.h"

#include <algorithm>

namespace warpsmith {
namespace {

constexpr const char* queuesVariable = "CUDA_DEVICE_MAX_CONNECTIONS";

} // namespace

void keepToOneQueue() {
    setForThisProcess(queuesVariable, "1");
}

ProcessOptions withOneQueue(ProcessOptions process) {
    process.environment.try_emplace(queuesVariable, "1");
    return process;
}

bool namesStreams(std::string_view source) {
    return contains(source, "StreamCreate") || contains(source, "StreamPerThread") ||
           contains(source, "Graph");
}

bool mayUseStreams(const Task& task) {
    return task.kind != TaskKind::Native || !task.build.libraries.empty() ||
           std::ranges::any_of(task.files, [](const auto& file) {
               return !file.first.ends_with(".npy") && namesStreams(decodeText(file.second));
           });
}

bool usesSeveralStreams(const std::vector<Activity>& timeline) {
    return std::ranges::adjacent_find(timeline, std::not_equal_to(), &Activity::stream) !=
           timeline.end();
}

} // namespace warpsmith
