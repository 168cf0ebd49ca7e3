#pragma once

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/domain.h"

namespace warpsmith::builtin {

/// How one axis is to be launched. The texts are C expressions that bind as tightly as a name.
struct AxisLaunch {
    int thread = 0;
    int grid = 0;
    std::string threads; ///< The block's size along it.
    std::string span;    ///< How many of its values one block takes.
    std::string limit;   ///< The most blocks, or empty.
    std::function<std::optional<std::string>(const Launch&)> extent;
    bool positive = false; ///< The extent is never below 1.
};

AxisLaunch launchOf(const Program& program, const Kernel& kernel, const Axis& axis,
                    std::string threads, std::string span);

/// An expression of the kernel's, in the words of the place that launches it.
std::optional<std::string> atLaunch(const Program& program, const Kernel& kernel,
                                    const Launch& launch, const Node* expression);

/// Gives every launch of `kernel` a new grid and block, and removes the host's variables that only
/// served the old ones. Axes of the grid that `axes` does not name stay. False if it cannot.
bool relaunch(const Program& program, const Kernel& kernel, const std::vector<AxisLaunch>& axes,
              Edits& edits);

/// The expressions that make up a grid or a block, through a dim3 variable if need be.
std::optional<Nodes> componentsOf(const Names& names, const Node* shape);

/// The item of the file that `node` is part of.
const Node* topLevelOf(const Node* node);

/// The first of the comments that stand directly above `first`, or `first` itself.
const Node* withLeadingComments(const Node* first);

/// File-level constants that a rewritten kernel and its launches share.
class Constants {
public:
    explicit Constants(const Program& program);

    /// The name that the constant got.
    std::string add(const std::string& wanted, Integer value, std::string_view meaning);

    /// The name that the function got. `definition` is a format, with `{}` for that name.
    std::string addFunction(const std::string& wanted, std::string_view definition);

    void declare(const Kernel& kernel, Edits& edits) const;

private:
    FreshNames names_;
    std::string lines_;
};

/// Opens the kernel with a comment on what holds now, since the one above it may no longer be true.
void noteRewrite(const Kernel& kernel, std::string_view fact, Edits& edits);

/// The least power of two that is at least `value`, within `least` and `most`.
int powerOfTwo(double value, int least, int most);

/// The number of values on an axis at the timed size, or a guess.
double extentOf(const Program& program, const Launch& launch, const Axis& axis);

/// The number of values of all the indices together, at the timed size.
double valuesOf(const Program& program, const Launch& launch, const Domain& domain);

/// The kernel's accesses, with trips counted for one value of the indices: not over a grid-stride
/// loop.
std::vector<Access> accessesPerValue(const Program& program, const Kernel& kernel,
                                     const Launch& launch, const Domain& domain);

} // namespace warpsmith::builtin
