#pragma once

#include "search/run_flags.h"

#include <set>

/// Anybody can write any base URL into a study. A service there would get the user's key, and
/// prompts that hold the user's memory, so it is asked only once the user has given its address or
/// agreed.
namespace warpsmith {

/// Notes for good that the user answers for the scheme, host and port of each service in
/// `settings`, but for those that it only takes over from `before`.
void vouchForServices(const RunSettings& settings, const RunSettings& before = {});

/// The base URLs in `settings` that need the user's agreement. None does that is in `flags`, that
/// was vouched for, that a provider's or a stored key belongs to, or that is on this machine and
/// would get no key.
std::set<std::string> strangeAddresses(const RunSettings& settings, const RunFlags& flags);

/// Those of `addresses` that a run with `settings` could call.
std::set<std::string> addressesInUse(const RunSettings& settings,
                                     const std::set<std::string>& addresses);

} // namespace warpsmith
