#pragma once

#include "builtin/analysis/names.h"

namespace warpsmith::builtin {

/// A data member of a structure.
struct Field {
    std::string name;
    std::string type; ///< With its qualifiers and stars: "const float*".
};

/// The members of a variable that is a structure of plain numbers and pointers, in their order.
/// Empty for any other variable.
std::vector<Field> fieldsOf(const Names& names, const Variable& variable);
std::vector<Field> fieldsOf(const Names& names, const Node* type);

/// Whether `member`, such as `buffer.get`, gives the one allocation that a local object makes.
bool ownsBuffer(const Names& names, const Node* member);

/// The list of members of the structure that `variable` is, or null.
const Node* bodyOf(const Names& names, const Variable& variable);

} // namespace warpsmith::builtin
