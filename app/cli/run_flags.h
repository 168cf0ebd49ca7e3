#pragma once

#include "evaluate/evaluator.h"
#include "search/run_flags.h"
#include "task/options.h"

namespace CLI {
class App;
}

namespace warpsmith::cli {

/// Adds every flag of a run but --review. The window's program takes them too.
void addRunFlags(CLI::App& app, RunFlags& flags, const char* roundsHelp);

/// Adds --size and --allow-library.
void addTaskFlags(CLI::App& app, TaskOptions& options);

void addDeviceFlag(CLI::App& app, WorkerOptions& worker);
void addUnconfinedFlag(CLI::App& app, WorkerOptions& worker);

} // namespace warpsmith::cli
