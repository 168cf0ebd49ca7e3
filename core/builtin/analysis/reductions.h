#pragma once

#include "builtin/analysis/names.h"

#include <optional>

namespace warpsmith::builtin {

enum class Combine { Sum, Product, Max, Min, Or, And, Xor };

/// Whether folding a value in twice does no harm.
bool isRepeatable(Combine op);

bool isBitwise(Combine op);

/// A statement that folds values into a target in a way whose order does not matter:
/// `s += v`, `s = fmaf(a, b, s)`, `m = fmaxf(m, v)`, `m = v > m ? v : m`, `if (v > m) m = v;`.
struct Accumulation {
    const Node* statement = nullptr;
    const Node* target = nullptr;
    Combine op = Combine::Sum;
    Nodes mentions; ///< The places where the target stands as the running result.
    Nodes terms;    ///< The places where what is folded in stands.
};

/// The accumulation that `node` is part of, if any.
std::optional<Accumulation> accumulationAround(const Names& names, const Node* node);

/// Max or Min if `call` gives the larger or the smaller of its two arguments.
std::optional<Combine> extremeOf(const Names& names, const Node* call);

/// The statement that folds `value` into `target`, without its semicolon.
std::string accumulate(Combine op, std::string_view type, std::string_view target,
                       std::string_view value);

/// Whether two expressions are the same but for white space and outer brackets.
bool sameText(const Node* first, const Node* second);

} // namespace warpsmith::builtin
