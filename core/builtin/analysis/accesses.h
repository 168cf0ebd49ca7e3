#pragma once

#include "builtin/analysis/program.h"

namespace warpsmith::builtin {

/// One place in a kernel that reads or writes global or shared memory.
struct Access {
    const Node* node = nullptr;        ///< `a[i]`, `*p`, or a pointer that is passed to a function.
    const Variable* pointer = nullptr; ///< The variable that it goes through: `a`, `p`.
    const Variable* root = nullptr;    ///< The parameter or array that `pointer` was taken from.
    const Node* atomic = nullptr;      ///< The call, if it is an atomic operation.
    Poly address;                      ///< In elements.
    std::string element;               ///< As type(), with what a template's parameter stands for.
    bool reads = false;
    bool writes = false;
    bool exact = false; ///< It touches the one element of `pointer`'s type at `address`.
    double trips = 1;   ///< How often a thread makes it at the timed size.

    bool isShared() const { return root != nullptr && root->isShared(); }
    bool isPlainLoad() const { return exact && reads && !writes && !isShared(); }
    std::string type() const { return pointer->type == "auto" ? root->type : pointer->type; }
    int bytes() const;
};

std::vector<Access> accessesOf(const Program& program, const Kernel& kernel, const Launch& launch);

/// Whether two accesses may be to the same array.
bool mayOverlap(const Access& first, const Access& second);

/// How often a loop runs at the timed size; a guess where that depends on the data.
double tripsOf(const Program& program, const Launch& launch, const Node* loop);

/// How many elements the address moves when `symbol` grows by one, at the timed size.
std::optional<Integer> strideOf(const Program& program, const Launch& launch, const Access& access,
                                const std::string& symbol);

/// Whether a flat index, seen as rows of `width`, finds the elements side by side down the columns.
bool runsDown(const Program& program, const Launch& launch, const Access& access, Integer width);

/// Whether `extent` is a whole number of rows of `width`, whatever the sizes.
bool divides(const Poly& width, const Poly& extent);

/// What one warp's request costs at the timed size.
struct Footprint {
    int sectors = 1;      ///< Of 32 bytes.
    int idealSectors = 1; ///< If the same elements lay side by side.
    int bankWays = 1;     ///< The most words that fall in one bank of shared memory.
};

/// As if x and the axis `fast` changed places. Empty if the address depends on the data.
std::optional<Footprint> footprintOf(const Program& program, const Launch& launch,
                                     const Access& access, int fast = 0);

/// Threads in the whole launch at the timed size, or 0 if that is not known.
double threadsOf(const Program& program, const Launch& launch);

/// The sectors that a thread's warp asks of global memory, all told.
double sectorsOf(const Program& program, const Launch& launch, const std::vector<Access>& accesses,
                 int fast = 0);

} // namespace warpsmith::builtin
