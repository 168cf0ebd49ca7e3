#include "builtin/syntax/tree.h"

#include "builtin/syntax/tokens.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>

#include <tree_sitter/api.h>

extern "C" const TSLanguage* tree_sitter_cuda();
extern "C" const TSLanguage* tree_sitter_python();

namespace warpsmith::builtin {
namespace {

/// Chains such as `a + b + c` nest without brackets, and every analysis recurses.
constexpr int maxTreeDepth = 2 * limits::nesting;

bool copyNodes(TSTreeCursor& cursor, std::string_view source, std::deque<Node>& nodes, Node* parent,
               int depth) {
    const TSNode from = ts_tree_cursor_current_node(&cursor);
    const char* role = ts_tree_cursor_current_field_name(&cursor);
    const std::size_t begin = parent != nullptr ? ts_node_start_byte(from) : 0;
    Node& node =
        nodes.emplace_back(Node{.kind = ts_node_type(from),
                                .role = role != nullptr ? role : "",
                                .text = source.substr(begin, ts_node_end_byte(from) - begin),
                                .begin = begin,
                                .named = ts_node_is_named(from),
                                .parent = parent});
    // A name that was masked as a number.
    if (node.is("number_literal") && node.text.find_first_of("0123456789.+-") != 0) {
        node.kind = "identifier";
    }
    if (parent != nullptr) {
        parent->children.push_back(&node);
    }
    bool fits = depth < maxTreeDepth;
    if (fits && ts_tree_cursor_goto_first_child(&cursor)) {
        do {
            fits = copyNodes(cursor, source, nodes, &node, depth + 1);
        } while (fits && ts_tree_cursor_goto_next_sibling(&cursor));
        ts_tree_cursor_goto_parent(&cursor);
    }
    return fits;
}

void collect(const Node& node, const std::function<bool(const Node&)>& test, Nodes& found) {
    if (test(node)) {
        found.push_back(&node);
    }
    for (const Node* child : node.children) {
        collect(*child, test, found);
    }
}

/// The part of the node's first line that comes before it.
std::string_view lineBefore(const Node& node) {
    const std::string_view before(node.text.data() - node.begin, node.begin);
    return before.substr(before.rfind('\n') + 1);
}

} // namespace

std::unique_ptr<Tree> Tree::parse(std::string source, Grammar grammar) {
    if (source.size() > limits::sourceBytes || bracketDepth(source) > limits::nesting) {
        return nullptr;
    }
    const bool cuda = grammar == Grammar::Cuda;
    const std::string masked = (cuda ? maskForParser(source) : source) + "\n";
    const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(),
                                                                        &ts_parser_delete);
    ts_parser_set_language(parser.get(), cuda ? tree_sitter_cuda() : tree_sitter_python());
    const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> parsed(
        ts_parser_parse_string(parser.get(), nullptr, masked.data(),
                               static_cast<std::uint32_t>(masked.size())),
        &ts_tree_delete);
    if (!parsed || ts_node_has_error(ts_tree_root_node(parsed.get()))) {
        return nullptr;
    }
    auto tree = std::make_unique<Tree>();
    tree->source_ = std::move(source);
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(parsed.get()));
    const std::unique_ptr<TSTreeCursor, decltype(&ts_tree_cursor_delete)> owner(
        &cursor, &ts_tree_cursor_delete);
    return copyNodes(cursor, tree->source_, tree->nodes_, nullptr, 0) ? std::move(tree) : nullptr;
}

bool Node::isAny(std::initializer_list<std::string_view> kinds) const {
    return isOneOf(kind, kinds);
}

bool Node::isLoop() const {
    return isAny({"for_statement", "while_statement", "do_statement", "for_range_loop"});
}

const Node* Node::field(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Node::role);
    return found == children.end() ? nullptr : *found;
}

std::string_view Node::op() const {
    const Node* found = field("operator");
    return found != nullptr ? found->text : "";
}

Nodes Node::operands() const {
    Nodes found = children;
    std::erase_if(found, [](const Node* child) {
        return !child->named || child->isAny({"comment", "line_continuation"});
    });
    return found;
}

bool Node::hasChild(std::string_view childText) const {
    return std::ranges::find(children, childText, &Node::text) != children.end();
}

bool Node::holds(const Node* other) const {
    while (other != nullptr && other != this) {
        other = other->parent;
    }
    return other == this;
}

const Node* Node::enclosing(std::string_view ancestorKind) const {
    const Node* node = parent;
    while (node != nullptr && !node->is(ancestorKind)) {
        node = node->parent;
    }
    return node;
}

const Node* Node::enclosingLoop() const {
    const Node* node = parent;
    while (node != nullptr && !node->isLoop()) {
        node = node->parent;
    }
    return node;
}

Nodes Node::find(const std::function<bool(const Node&)>& test) const {
    Nodes found;
    collect(*this, test, found);
    return found;
}

Nodes Node::find(std::string_view wanted) const {
    return find([&](const Node& node) { return node.is(wanted); });
}

std::string_view Node::indentation() const {
    const std::string_view line = lineBefore(*this);
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::size_t Node::column() const {
    return lineBefore(*this).size();
}

bool Node::startsLine() const {
    return trim(lineBefore(*this)).empty();
}

const Node* unbracketed(const Node* node) {
    while (node->isAny({"parenthesized_expression", "condition_clause"}) &&
           node->operands().size() == 1) {
        node = node->operands().front();
    }
    return node;
}

const Node* uncast(const Node* node) {
    node = unbracketed(node);
    if (node->is("cast_expression")) {
        return uncast(node->field("value"));
    }
    // The grammar reads `(uchar)(x)` as a call.
    if (node->is("call_expression") && argumentsOf(node).size() == 1 &&
        (node->field("function")->is("primitive_type") ||
         (node->field("function")->is("parenthesized_expression") &&
          !plainName(unbracketed(node->field("function"))).empty()) ||
         isNumberType(calleeOf(node)) ||
         isOneOf(calleeOf(node), {"static_cast", "reinterpret_cast", "const_cast"}))) {
        return uncast(argumentsOf(node).front());
    }
    return node;
}

const Node* withBrackets(const Node* node) {
    while (node->parent != nullptr && node->parent->is("parenthesized_expression")) {
        node = node->parent;
    }
    return node;
}

Nodes statementsOf(const Node* statement) {
    if (!statement->is("compound_statement")) {
        return {statement};
    }
    Nodes found = statement->children;
    std::erase_if(found, [](const Node* child) { return !child->named || child->text == ";"; });
    return found;
}

Nodes withoutComments(Nodes statements) {
    std::erase_if(statements, [](const Node* node) { return node->is("comment"); });
    return statements;
}

Nodes chainOf(const Node* expression, std::string_view op) {
    expression = unbracketed(expression);
    if (!expression->is("binary_expression") || expression->op() != op) {
        return {expression};
    }
    Nodes terms = chainOf(expression->field("left"), op);
    const Nodes right = chainOf(expression->field("right"), op);
    terms.insert(terms.end(), right.begin(), right.end());
    return terms;
}

std::string_view plainName(const Node* node) {
    while (node != nullptr && node->isAny({"qualified_identifier", "template_function"})) {
        node = node->field("name");
    }
    const bool isName = node != nullptr && node->isAny({"identifier", "type_identifier",
                                                        "field_identifier", "operator_name"});
    return isName ? node->text : "";
}

std::string_view calleeOf(const Node* call) {
    return call->is("call_expression") ? plainName(call->field("function")) : "";
}

Nodes argumentsOf(const Node* call) {
    const Node* list = call->field("arguments");
    return list != nullptr ? list->operands() : Nodes{};
}

const Node* indexOf(const Node* subscript) {
    const Node* list = subscript->field("indices");
    return list->operands().empty() ? list : list->operands().back();
}

std::string operandText(const Node* node) {
    const bool tight =
        node->isAny({"identifier", "type_identifier", "qualified_identifier", "number_literal",
                     "call_expression", "subscript_expression", "field_expression",
                     "parenthesized_expression", "type_descriptor"});
    return tight ? node->str() : "(" + node->str() + ")";
}

const Node* pragmaOf(const Node* loop) {
    const Nodes& siblings = loop->parent->children;
    for (auto at = std::ranges::find(siblings, loop);
         at != siblings.begin() && (*--at)->is("comment");) {
        if ((*at)->isPragma()) {
            return *at;
        }
    }
    return nullptr;
}

Nodes jumpsOutOf(const Node* node) {
    return node->find([&](const Node& jump) {
        if (!jump.isAny({"break_statement", "continue_statement"})) {
            return jump.isAny({"return_statement", "goto_statement"});
        }
        const bool leavesSwitch =
            jump.is("break_statement") && node->holds(jump.enclosing("switch_statement"));
        return !leavesSwitch && !node->holds(jump.enclosingLoop());
    });
}

} // namespace warpsmith::builtin
