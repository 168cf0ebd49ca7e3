#pragma once

#include "builtin/analysis/domain.h"
#include "builtin/syntax/edits.h"

/// The passes of the `recast` rule. Each makes one change that leaves the meaning as it is, and
/// returns false if it finds none to make.
namespace warpsmith::builtin {

/// `while (j < n) { ...; j++; }` becomes a `for` loop.
bool recastWhile(const Program& program, const Kernel& kernel, Edits& edits);

/// A variable that is declared early, as in old C, is declared where it gets its value.
bool recastDeclaration(const Program& program, const Kernel& kernel, Edits& edits);

/// `j = j + 1` and `j != n` in a loop's header get their usual spellings, a loop that counts down
/// or over a pointer gets a counter, and a second update moves into the body.
bool recastHeader(const Program& program, const Kernel& kernel, Edits& edits);

/// A pointer or an index that each turn steps on is worked out from the loop's counter.
bool recastStepping(const Program& program, const Kernel& kernel, Edits& edits);

/// A helper that holds a loop, stores or changes its arguments is written out where it is called.
bool recastCall(const Program& program, const Kernel& kernel, Edits& edits);

/// `auto sum = 0.0f` gets its type.
bool recastAuto(const Program& program, const Kernel& kernel, Edits& edits);

/// `if (x[j] > x[best]) best = j;` keeps the best value beside its place.
bool recastBestPlace(const Program& program, const Kernel& kernel, Edits& edits);

/// An index that counts from 1, or from past a border, is worked out from one that counts from 0.
bool recastShifted(const Program& program, const Kernel& kernel, Edits& edits);

/// Where each thread has a share of the work that depends on the grid's size, that size becomes the
/// number of shares, so that another grid can work them out.
bool recastShares(const Program& program, const Kernel& kernel, Edits& edits);

/// `float& v = a[i]` gives way to `a[i]`.
bool recastReference(const Program& program, const Kernel& kernel, Edits& edits);

/// `view.at(i, j)`, `view(i, j)` or `view[i]` gives way to what the member returns.
bool recastAccessor(const Program& program, const Kernel& kernel, Edits& edits);

/// `best = op(best, x)` gives way to what the launch's functor does.
bool recastFold(const Program& program, const Kernel& kernel, Edits& edits);

/// The rank and size of `this_grid()` are spelt out.
bool recastGridGroup(const Program& program, const Kernel& kernel, Edits& edits);

/// `atomicSub`, and an `atomicInc` that never wraps early, become `atomicAdd`.
bool recastAtomic(const Program& program, const Kernel& kernel, Edits& edits);

/// Branches that all end by storing to one element choose a value, which is stored once.
bool recastBranches(const Program& program, const Kernel& kernel, Edits& edits);

/// A test of the kernel's that always comes out one way, as `blockIdx.x == 0` does in one block or
/// a template's flag does, gives way to its branch.
bool recastKnownTest(const Program& program, const Kernel& kernel, Edits& edits);

/// Where only a block's first thread works, the block has no others.
bool recastLoneThread(const Program& program, const Kernel& kernel, Edits& edits);

/// A block for each row, whose threads stride over the columns, becomes two axes.
bool recastBlockLoop(const Program& program, const Kernel& kernel, Edits& edits);

/// A thread that takes a few elements of one axis in a loop gives way to a thread for each.
bool recastBundle(const Program& program, const Kernel& kernel, Edits& edits);

/// A loop that is all of a thread's work, and whose turns share nothing, becomes an axis.
bool recastOuterLoop(const Program& program, const Kernel& kernel, Edits& edits);

/// `rest /= width` gives its result a name of its own.
bool recastRemainder(const Program& program, const Kernel& kernel, Edits& edits);

/// `i / w / h` becomes `i / (w * h)` and the like, where `unflatten` should split there.
bool recastDigits(const Program& program, const Kernel& kernel, Edits& edits);

// What the passes share.

/// The number of threads along `axis`, in the kernel's words. It is passed in if it has none.
std::optional<std::string> extentIn(const Program& program, const Kernel& kernel, const Axis& axis,
                                    Edits& edits);

/// Removes a statement, but not a comment on its line.
void erase(const Node* statement, Edits& edits);

/// Takes a variable out of its declaration.
void undeclare(const Names& names, const Variable& variable, Edits& edits);

/// "const float* "
std::string typeOf(const Variable& variable);

/// Whether a `continue` can skip the end of the loop's body.
bool continues(const Node* loop);

/// Whether `value` is the same anywhere in `scope`.
bool isSteady(const Names& names, const Node* value, const Node* scope);

} // namespace warpsmith::builtin
