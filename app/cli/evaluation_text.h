#pragma once

#include "metrics/device_info.h"
#include "metrics/evaluation.h"
#include "support/json.h"

#include <string>

namespace warpsmith::cli {

/// A line that names the device and, if `auto` found no GPU, says why.
std::string deviceText(const DeviceInfo& device);

/// "7.20×", "0.84×, slower", "1.00×, a tie": the speedup over the reference. Empty if it has none.
std::string speedupText(const Evaluation& evaluation);

/// ", at 92% of the copy bandwidth", to follow a speedup; or empty.
std::string headroomText(const Evaluation& evaluation);

/// One line on the stage that has just arrived.
std::string stageText(const Evaluation& evaluation, bool isReference = false);

/// The verdict, the times and the counters, for a person.
std::string evaluationText(const Evaluation& evaluation, bool isReference = false);

Json evaluationJson(const Evaluation& evaluation);

} // namespace warpsmith::cli
