#pragma once

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/domain.h"

namespace warpsmith::builtin {

/// Something that counts from 0, and moves an address as it does.
struct Digit {
    Poly value;
    Poly extent;
    Poly stride;
    const Variable* variable = nullptr;
    const Axis* axis = nullptr;
};

/// The digits, the fastest first, if together they take `address` to each element of a stretch
/// exactly once. `base` is where that starts.
std::optional<std::vector<Digit>> denseOrder(std::vector<Digit> digits, const Poly& address,
                                             const Poly& base);

Poly lengthOf(const std::vector<Digit>& digits);

/// A digit for each of the domain's axes, and for each further axis of the grid.
std::vector<Digit> axisDigits(const Launch& launch, const Domain& domain, const Poly& address);

/// The buffers that the host cuts into parts of one length, as with `second = workspace + n`, where
/// every access is seen to stay in its part. Each part may then count as a buffer of its own.
class Carving {
public:
    explicit Carving(const Program& program);

    /// `address`, in terms of the part that begins at `base`.
    Poly within(const Poly& base, const Poly& address) const;

    /// As accessesOf(), in those terms.
    std::vector<Access> accessesAt(const Kernel& kernel, const Launch& launch) const;

private:
    const Program& program_;
    std::map<std::string, Poly> lengths_; ///< By the buffer's symbol.
};

} // namespace warpsmith::builtin
