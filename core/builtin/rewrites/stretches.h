#pragma once

#include "builtin/analysis/row_loops.h"
#include "builtin/rewrites/held_turns.h"

namespace warpsmith::builtin {

/// The threads that share a row, by the names that the new source has for them.
struct Lanes {
    std::string lane;   ///< This thread's place among them.
    std::string count;  ///< The constant.
    std::string offset; ///< The counter of a loop of shuffles.
    std::string warp;   ///< The counter of a loop over a block's warps.
    std::string slot;   ///< The counter of a loop over a lane's registers.
    std::string slots;  ///< The constant that it runs up to.
    FourAtOnce four;
    bool wholeBlock = false;

    /// Slots in which the lanes' words lie side by side, from `origin` or the loop's start.
    Slots interleaved(const std::string& origin = "") const;
};

/// Writes loops that go through a row a stretch at a time, with the stretch in registers.
class Stretches {
public:
    Stretches(const Program& program, const Kernel& kernel, const Lanes& lanes, FreshNames& fresh)
        : program_(program), kernel_(kernel), lanes_(lanes), fresh_(fresh) {}

    /// What takes the place of a loop with running values. It goes over each stretch twice.
    std::string scan(const RowLoop& row);

    /// Lines to stand above `loop` that do all its whole stretches, and leave in `first` the value
    /// at which the rest begins.
    std::string whole(const CountedLoop& loop, const std::string& first);

    /// What takes the place of a loop of unknown length, so that a stretch's loads overlap even
    /// where it is the last, and short.
    std::string loadingFirst(const CountedLoop& loop);

private:
    /// Gives the running value what it has at the lane's first turn. The name of what it will have
    /// after every lane's last.
    std::string catchUp(Writer& out, const HeldTurns& held, const CountedLoop& loop,
                        const Running& running);

    const Program& program_;
    const Kernel& kernel_;
    const Lanes& lanes_;
    FreshNames& fresh_;
};

} // namespace warpsmith::builtin
