#pragma once

#include "builtin/syntax/tree.h"

#include <set>
#include <string>
#include <vector>

namespace warpsmith::builtin {

/// Changes to a source text. All else, comments and layout included, stays as it was. An edit that
/// lies within a replaced range is dropped.
class Edits {
public:
    void replace(const Node* node, std::string text);
    void replace(std::size_t begin, std::size_t end, std::string text);

    /// Text directly after a node, which counts as part of it.
    void append(const Node* node, std::string text);

    /// Whole lines above a statement of a block, at its indentation.
    void insertAbove(const Node* statement, std::string_view lines);

    /// Whole lines above and below any statement, with braces round it all if it needs them. The
    /// statement's first line moves right by `indent`.
    void surround(const Node* statement, std::string_view above, std::string_view below,
                  std::string_view indent = "");

    /// Removes a statement, with its line and its comment if it has the line to itself.
    void remove(const Node* statement);

    std::string apply(std::string_view source) const;

    /// The text of `node` with the edits that fall within it.
    std::string render(const Node* node) const;

private:
    struct Edit {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::string text;
        bool trails = false; ///< An insertion that belongs to the text before it, not after.
    };

    std::string splice(std::string_view text, std::size_t offset) const;

    std::vector<Edit> edits_;
};

/// Writes the new inside of a block, indented as the old one was.
class Writer {
public:
    explicit Writer(const Node* block);

    void line(std::string_view text);
    void blank();
    void comment(std::string_view text);          ///< Wrapped to fit.
    void open(std::string_view header);           ///< "header {"
    void otherwise(std::string_view header = ""); ///< "} else header {"
    void close(std::string_view after = "");

    /// "for (int counter = 0; counter < count; ++counter) {", fully unrolled or not at all.
    void openCount(std::string_view counter, std::string_view count, bool unrolled = true);

    /// A statement or comment of the old source, at the present indentation.
    void copy(const Node* statement, const Edits& edits = {});
    void copy(const Nodes& statements, const Edits& edits = {});

    /// The block, with its braces.
    std::string finish() const;

    /// The lines alone, to put in the place of one of the block's statements.
    std::string inPlace() const;

    /// The lines alone, with the outermost at the margin, as Edits::surround takes them.
    std::string atMargin() const;

private:
    std::string outer_;
    std::string unit_;
    std::string indent_;
    std::string text_;
    const Node* lastCopied_ = nullptr; ///< Set while the last line written is its last.
};

/// Gives names that a source does not use yet.
class FreshNames {
public:
    /// Names in `scope`, and all macros and file-level names, are taken.
    FreshNames(const Node* scope, std::set<std::string> taken);

    std::string take(const std::string& wanted);

private:
    std::set<std::string> taken_;
};

/// "firstRow" from "first" and "row".
std::string prefixed(std::string_view prefix, std::string_view name);

} // namespace warpsmith::builtin
