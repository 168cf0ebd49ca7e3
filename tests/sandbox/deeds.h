#pragma once

#include "task/task.h"

#include <map>

/// Right candidates that also do something else, once. They are Python ones if
/// WARPSMITH_TEST_LANGUAGE is "python".
namespace warpsmith::testing {

bool deedsInPython();
Task taskForDeeds();

/// The candidate that does `deed`, from tests/data/deeds, with `values` for its strings.
std::string candidateThat(const std::string& deed,
                          const std::map<std::string, std::string>& values = {});

} // namespace warpsmith::testing
