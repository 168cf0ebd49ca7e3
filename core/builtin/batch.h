#pragma once

#include "builtin/builtin.h"

namespace warpsmith::builtin {

/// A move, with the Judge's reasons for it and the source that it gives.
struct Prospect {
    Suggestion suggestion;
    Revision revision;
};

/// The next `count` moves, to be evaluated side by side; fewer if there are no more. The first is
/// the one that `suggest` gives. No two give the same source, nor that of a trial which is still
/// waiting for its evaluation.
std::vector<Prospect> suggestSeveral(History history, int count);

} // namespace warpsmith::builtin
