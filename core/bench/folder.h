#pragma once

#include "bench/bench.h"

/// Where a bench keeps things: FOLDER/ARM/sample-N/TASK.warp, beside that sample's memory.db.
/// FOLDER/bench.json holds the version of this layout.
namespace warpsmith::bench {

/// Throws an Error if a newer Warpsmith made the folder.
void requireKnownFormat(const std::filesystem::path& folder);

/// Makes it, with its version. Throws an Error if it cannot be written.
void prepareFolder(const std::filesystem::path& folder);

std::filesystem::path studyPath(const Request& request, const Run& run);

/// The memory that the run shares with the other tasks of its arm and sample, and with no others:
/// an arm that recalled another's lessons would be measured on both.
std::filesystem::path prepareMemory(const Request& request, const Run& run);

RunSettings settingsFor(const Request& request, const Run& run);

/// Throws an Error unless `study` was made for this task, with settings that this run continues.
void requireSameBench(const Request& request, const Run& run, const Task& task, const Study& study);

} // namespace warpsmith::bench
