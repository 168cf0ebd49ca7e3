#pragma once

#include "builtin/analysis/polynomial.h"
#include "builtin/analysis/reductions.h"

#include <stdexcept>

namespace warpsmith::builtin {

/// A rehearsal met something that it does not follow.
struct NotFollowed : std::runtime_error {
    NotFollowed() : std::runtime_error("not followed") {}
};

/// A value in a rehearsal. Indices and pointers are known exactly. Data is never a number: it is
/// known as the fold of a run of one buffer's first contents, and so stands for any input.
struct Cell {
    enum class Kind { Unknown, Whole, Real, Pointer, Run };

    Kind kind = Kind::Unknown;
    int buffer = 0;  ///< Of a pointer or a run.
    Integer at = 0;  ///< A whole number, a pointer's offset, or a run's first element.
    Integer end = 0; ///< One past a run's last element.
    double real = 0;

    static Cell whole(Integer value) { return {.kind = Kind::Whole, .at = value}; }
    static Cell ofReal(double value) { return {.kind = Kind::Real, .real = value}; }

    bool isNumber() const { return kind == Kind::Whole || kind == Kind::Real; }
    double number() const; ///< These three throw NotFollowed for another kind of value.
    Integer index() const;
    bool isTrue() const { return number() != 0; }

    bool operator==(const Cell&) const = default;
};

/// Arithmetic on cells. Runs can only be joined end to end, all in one way; anything else that is
/// done to data throws NotFollowed.
class Algebra {
public:
    explicit Algebra(std::string dataType) : dataType_(std::move(dataType)) {}

    /// `op` is one of C's, "min" or "max".
    Cell apply(std::string_view op, const Cell& left, const Cell& right);
    Cell convert(const Cell& value, std::string_view type) const;

    /// How runs have been joined, once any have.
    std::optional<Combine> combine() const { return combine_; }

private:
    Cell join(Combine op, Cell left, Cell right);
    Cell without(const Cell& whole, const Cell& part);

    std::string dataType_;
    std::optional<Combine> combine_;
};

/// Whether folding `value` in changes nothing.
bool isNeutral(Combine op, const Cell& value);

/// The value of a name that CUDA's or C's headers define; unknown for any other.
Cell standardConstant(std::string_view name);

} // namespace warpsmith::builtin
