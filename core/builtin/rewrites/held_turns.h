#pragma once

#include "builtin/analysis/streams.h"
#include "builtin/rewrites/helpers.h"

namespace warpsmith::builtin {

/// Which turns of a loop one lane takes, as text in terms of a counter of its slots.
struct Slots {
    std::string counter;
    std::string count;  ///< A multiple of 4.
    std::string origin; ///< The value of the loop's variable at place 0; empty for its start.
    std::string place;  ///< Of any slot. Slots 4n to 4n + 3 are neighbours.
    std::string word;   ///< The same, for a slot that is a multiple of 4. Empty if the slots are no
                        ///< neighbours, and move one by one.
    std::string end;    ///< The first value that is left out, if that is not where the loop ends.
};

/// Writes a lane's turns of some loops, with their streams in arrays of registers.
class HeldTurns {
public:
    /// `storesEarly` stores after every loop that writes, and not only after the last.
    HeldTurns(const Program& program, const Kernel& kernel, const std::vector<CountedLoop>& loops,
              Slots slots, FourAtOnce four, FreshNames& fresh, bool storesEarly);

    /// The same, for where the slots below the constant `sure` are known to be within the loops.
    HeldTurns sureOf(const std::string& sure) const;

    /// Declares and fills the arrays that `loop` is the first to need.
    void writeLoads(Writer& out, const CountedLoop& loop) const;

    /// Runs `statements`, which are some or all of the loop's, with `edits` made in them.
    void writeTurns(Writer& out, const CountedLoop& loop, const Nodes& statements,
                    Edits edits = {}) const;

    void writeStores(Writer& out, const CountedLoop& loop) const;

private:
    std::string left(const CountedLoop& loop) const;
    void open(Writer& out, const CountedLoop& loop, bool byWords) const;
    void close(Writer& out) const;
    void writeMoves(Writer& out, const CountedLoop& loop, const std::vector<std::string>& lines,
                    Nodes formulas) const;

    const Names& names_;
    Slots slots_;
    std::string sure_;
    FourAtOnce four_;
    bool storesEarly_;
    std::vector<Stream> streams_; ///< Each named after its array.
};

/// "col < d", for any value in the place of the loop's variable.
std::string continues(const CountedLoop& loop, std::string_view value);

/// How many turns are left, counting the one at `value`.
std::string turnsLeft(const CountedLoop& loop, std::string_view value);

/// The loop's first value, plus `offset`.
std::string fromStart(const CountedLoop& loop, std::string_view offset);

} // namespace warpsmith::builtin
