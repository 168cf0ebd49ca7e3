#pragma once

#include "builtin/analysis/program.h"
#include "builtin/syntax/edits.h"

/// Functions that rewritten kernels call. A source gets each of them once.
namespace warpsmith::builtin {

/// Puts `text` above the first kernel, unless it is there already. In it, `$` follows each of
/// `names`, and stands for what is returned: a number if the source has other uses for them.
std::string provide(const Program& program, std::initializer_list<std::string_view> names,
                    std::string_view text, Edits& edits);

/// `name(to, from, count)` moves the first four of `count` elements between registers and global
/// memory: as one word where there are four and they are aligned, and otherwise one by one.
struct FourAtOnce {
    std::string type; ///< A template: the aligned word.
    std::string load;
    std::string store;
};

FourAtOnce provideFourAtOnce(const Program& program, Edits& edits);

/// The address of what a plain load reads: `&a[i]`, or the argument of `__ldg`.
std::string addressText(const Node* load);

/// Whether an array of `type` can be moved so.
bool movesInFours(const Names& names, std::string_view type);

} // namespace warpsmith::builtin
