#include "builtin/syntax/edits.h"

#include "builtin/sorting.h"
#include "builtin/syntax/tokens.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr std::size_t lineWidth = 100;

const Node* sibling(const Node* node, int step) {
    const Nodes& all = node->parent->children;
    const std::ptrdiff_t place = std::ranges::find(all, node) - all.begin() + step;
    return place >= 0 && place < std::ssize(all) ? all[place] : nullptr;
}

/// The end of a statement, or of the comment that follows it on its line.
std::size_t endWithComment(const Node* statement) {
    const Node* next = sibling(statement, 1);
    return next != nullptr && next->is("comment") && !next->startsLine() ? next->end()
                                                                         : statement->end();
}

bool followsBlankLine(const Node* node) {
    const Node* previous = sibling(node, -1);
    if (previous == nullptr || !previous->named) {
        return false;
    }
    const std::string_view gap(previous->text.data() + previous->text.size(),
                               node->begin - previous->end());
    return std::ranges::count(gap, '\n') > 1;
}

} // namespace

void Edits::replace(const Node* node, std::string text) {
    replace(node->begin, node->end(), std::move(text));
}

void Edits::replace(std::size_t begin, std::size_t end, std::string text) {
    edits_.push_back({begin, end, std::move(text)});
}

void Edits::insertAbove(const Node* statement, std::string_view lines) {
    const std::string lineEnd = "\n" + std::string(statement->indentation());
    std::string text = statement->startsLine() ? "" : lineEnd;
    for (const std::string_view line : splitLines(lines)) {
        text += std::string(line) + lineEnd;
    }
    replace(statement->begin, statement->begin, text);
}

void Edits::append(const Node* node, std::string text) {
    edits_.push_back({node->end(), node->end(), std::move(text), true});
}

void Edits::surround(const Node* statement, std::string_view above, std::string_view below,
                     std::string_view indent) {
    const bool braces = !statement->parent->is("compound_statement");
    const std::string outer = "\n" + std::string(statement->indentation());
    const std::string lineEnd = braces ? outer + "    " : outer;
    std::string before = braces ? "{" + lineEnd : "";
    before += braces || statement->startsLine() || above.empty() ? "" : lineEnd;
    for (const std::string_view line : splitLines(above)) {
        before += std::string(line) + lineEnd;
    }
    std::string after;
    for (const std::string_view line : splitLines(below)) {
        after += lineEnd + std::string(line);
    }
    replace(statement->begin, statement->begin, before + std::string(indent));
    append(statement, braces ? after + outer + "}" : after);
}

void Edits::remove(const Node* statement) {
    const Node* next = sibling(statement, 1);
    const bool ownsLine = statement->startsLine() && statement->begin > 0 &&
                          (next == nullptr || next->is("comment") || next->startsLine());
    if (ownsLine) {
        replace(statement->begin - statement->indentation().size() - 1, endWithComment(statement),
                "");
    } else {
        replace(statement, "");
    }
}

std::string Edits::splice(std::string_view text, std::size_t offset) const {
    std::vector<Edit> sorted = edits_;
    // Insertions come before a replacement that starts at the same place, and the longer of two
    // replacements wins.
    sortByKey(sorted, std::less(), [](const Edit& edit) {
        return std::tuple(edit.begin, !edit.trails, edit.end != edit.begin, ~edit.end);
    });
    const std::size_t end = offset + text.size();
    std::string result;
    std::size_t copied = offset;
    for (const Edit& edit : sorted) {
        const bool inside = edit.trails ? edit.begin > offset : edit.begin < end;
        if (edit.begin >= copied && edit.end <= end && inside) {
            result += text.substr(copied - offset, edit.begin - copied);
            result += edit.text;
            copied = edit.end;
        }
    }
    return result + std::string(text.substr(copied - offset));
}

std::string Edits::apply(std::string_view source) const {
    return splice(source, 0);
}

std::string Edits::render(const Node* node) const {
    return splice(node->text, node->begin);
}

Writer::Writer(const Node* block) : outer_(block->parent->indentation()), unit_("    ") {
    const Nodes statements = withoutComments(statementsOf(block));
    if (!statements.empty() && statements.front()->indentation().size() > outer_.size()) {
        unit_ = statements.front()->indentation().substr(outer_.size());
    }
    indent_ = outer_ + unit_;
}

void Writer::line(std::string_view text) {
    text_ += text.empty() ? "\n" : "";
    for (const std::string_view part : splitLines(text)) {
        text_ += indent_ + std::string(part) + "\n";
    }
    lastCopied_ = nullptr;
}

void Writer::blank() {
    if (!text_.empty() && !text_.ends_with("\n\n") && !text_.ends_with("{\n")) {
        line("");
    }
}

void Writer::comment(std::string_view text) {
    const std::size_t room = lineWidth - std::min(indent_.size() + 3, lineWidth / 2);
    while (!text.empty()) {
        const std::size_t cut = text.size() <= room ? text.size() : text.rfind(' ', room);
        line("// " + std::string(text.substr(0, cut)));
        text = cut < text.size() ? text.substr(cut + 1) : "";
    }
}

void Writer::open(std::string_view header) {
    line(header.empty() ? "{" : std::string(header) + " {");
    indent_ += unit_;
}

void Writer::otherwise(std::string_view header) {
    close(header.empty() ? " else {" : fmt::format(" else {} {{", header));
    indent_ += unit_;
}

void Writer::close(std::string_view after) {
    indent_.resize(indent_.size() - unit_.size());
    line("}" + std::string(after));
}

void Writer::openCount(std::string_view counter, std::string_view count, bool unrolled) {
    line(unrolled ? "#pragma unroll" : "#pragma unroll 1");
    open(fmt::format("for (int {0} = 0; {0} < {1}; ++{0})", counter, count));
}

void Writer::copy(const Node* statement, const Edits& edits) {
    if (statement->is("comment") && !statement->startsLine() && lastCopied_ != nullptr) {
        text_.pop_back();
        text_ += " " + statement->str() + "\n";
        lastCopied_ = nullptr;
        return;
    }
    if (followsBlankLine(statement)) {
        blank();
    }
    const std::string text = edits.render(statement);
    const std::size_t old = statement->indentation().size();
    for (const std::string_view part : splitLines(text)) {
        line(part.substr(std::min({old, part.find_first_not_of(" \t"), part.size()})));
    }
    lastCopied_ = statement->is("comment") ? nullptr : statement;
}

void Writer::copy(const Nodes& statements, const Edits& edits) {
    for (const Node* statement : statements) {
        copy(statement, edits);
    }
}

std::string Writer::finish() const {
    return "{\n" + text_ + outer_ + "}";
}

std::string Writer::inPlace() const {
    return std::string(trim(text_));
}

std::string Writer::atMargin() const {
    std::string text;
    for (const std::string_view line : splitLines(text_)) {
        text += std::string(line.substr(std::min(line.size(), indent_.size()))) + "\n";
    }
    return text;
}

FreshNames::FreshNames(const Node* scope, std::set<std::string> taken) : taken_(std::move(taken)) {
    for (const Token& token : tokenise(scope->text)) {
        taken_.emplace(token.text);
    }
}

std::string FreshNames::take(const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; !taken_.insert(name).second; ++number) {
        name = wanted + std::to_string(number);
    }
    return name;
}

std::string prefixed(std::string_view prefix, std::string_view name) {
    if (name.find('_') != std::string_view::npos) {
        return fmt::format("{}_{}", prefix, name);
    }
    const char first = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    return fmt::format("{}{}{}", prefix, first, name.substr(1));
}

} // namespace warpsmith::builtin
