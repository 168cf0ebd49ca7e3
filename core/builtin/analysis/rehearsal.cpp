#include "builtin/analysis/rehearsal.h"

#include "builtin/analysis/values.h"
#include "support/text.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace warpsmith::builtin {
namespace {

constexpr Integer mostCells = Integer{1} << 21;
constexpr Integer smallestMask = (Integer{1} << 31) - 1;
constexpr Integer stepsForNode = 20; ///< What an expression costs, however few threads run it.
constexpr int deepest = 400;

Cell literal(const Node* node) {
    std::string digits = toLower(node->text);
    std::erase(digits, '\'');
    return !contains(digits, "x") && digits.find_first_of(".e") != std::string::npos
               ? Cell::ofReal(std::strtod(digits.c_str(), nullptr))
               : Cell::whole(
                     std::clamp(std::strtoll(digits.c_str(), nullptr, 0), -(1LL << 48), 1LL << 48));
}

void append(std::vector<int>& lanes, const std::vector<int>& more) {
    lanes.insert(lanes.end(), more.begin(), more.end());
    std::ranges::sort(lanes);
}

} // namespace

Cell Rehearsal::allocate(Integer count) {
    spend(count);
    if (count < 0 || count > mostCells) {
        throw NotFollowed();
    }
    buffers_.push_back({Cells(static_cast<std::size_t>(count))});
    return {.kind = Cell::Kind::Pointer, .buffer = static_cast<int>(buffers_.size()) - 1};
}

Cell Rehearsal::addInput(Integer count) {
    const Cell pointer = allocate(count);
    for (Integer at = 0; at < count; ++at) {
        buffers_.back().cells[at] = {Cell::Kind::Run, pointer.buffer, at, at + 1};
    }
    return pointer;
}

void Rehearsal::spend(Integer steps) {
    budget_ -= steps;
    if (budget_ < 0) {
        throw NotFollowed();
    }
}

void Rehearsal::execute(const Node* statement, Lanes& lanes) {
    if (lanes.empty() || statement->is("comment")) {
        return;
    }
    spend(stepsForNode);
    const Nodes inner = statement->operands();
    if (statement->isAny({"compound_statement", "else_clause"})) {
        for (const Node* each : inner) {
            execute(each, lanes);
        }
    } else if (statement->is("declaration")) {
        for (const Variable* variable : names_.declaredIn(statement)) {
            declare(*variable, lanes);
        }
    } else if (statement->is("if_statement")) {
        branch(statement, lanes);
    } else if (statement->isAny({"for_statement", "while_statement", "do_statement"})) {
        repeat(statement, lanes);
    } else if (statement->isAny({"break_statement", "continue_statement"})) {
        Call& call = calls_.back();
        append(statement->is("break_statement") ? call.broken : call.continued,
               std::exchange(lanes, {}));
    } else if (statement->is("return_statement")) {
        const Cells values = inner.empty() ? Cells() : evaluate(inner.front(), lanes);
        for (std::size_t at = 0; at < values.size(); ++at) {
            calls_.back().results[lanes[at]] = values[at];
        }
        lanes.clear();
    } else if (!statement->is("expression_statement") || !inner.empty()) {
        evaluate(statement->is("expression_statement") ? inner.front() : statement, lanes);
    }
}

std::pair<Rehearsal::Lanes, Rehearsal::Lanes> Rehearsal::split(const Node* condition,
                                                               const Lanes& lanes) {
    const Cells values = evaluate(condition, lanes);
    std::pair<Lanes, Lanes> sides;
    for (std::size_t at = 0; at < lanes.size(); ++at) {
        (values[at].isTrue() ? sides.first : sides.second).push_back(lanes[at]);
    }
    return sides;
}

void Rehearsal::branch(const Node* statement, Lanes& lanes) {
    auto [yes, no] = split(statement->field("condition"), lanes);
    execute(statement->field("consequence"), yes);
    if (const Node* otherwise = statement->field("alternative")) {
        execute(otherwise, no);
    }
    lanes = yes;
    append(lanes, no);
}

void Rehearsal::repeat(const Node* loop, Lanes& lanes) {
    if (const Node* start = loop->field("initializer")) {
        execute(start, lanes);
    }
    const Lanes outerBroken = std::exchange(calls_.back().broken, {});
    const Lanes outerContinued = std::exchange(calls_.back().continued, {});
    const Node* condition = loop->field("condition");
    for (bool tests = !loop->is("do_statement"); !lanes.empty(); tests = true) {
        if (tests && condition != nullptr) {
            auto [yes, no] = split(condition, lanes);
            append(calls_.back().broken, no);
            lanes = yes;
        }
        execute(loop->field("body"), lanes);
        append(lanes, std::exchange(calls_.back().continued, {}));
        if (const Node* update = loop->field("update")) {
            execute(update, lanes);
        }
    }
    lanes = std::exchange(calls_.back().broken, outerBroken);
    calls_.back().continued = outerContinued;
}

void Rehearsal::declare(const Variable& variable, const Lanes& lanes) {
    if (variable.reference || variable.declaration->hasChild("static") ||
        (variable.array && variable.initial != nullptr)) {
        throw NotFollowed();
    }
    Integer count = 1;
    for (const Node* dimension : variable.dimensions) {
        count = std::min(
            count * std::clamp<Integer>(evaluate(dimension, lanes).front().index(), 0, mostCells),
            mostCells + 1);
    }
    Cells values(lanes.size());
    if (variable.isShared() && block_) {
        if (!block_->shared.contains(&variable)) {
            block_->shared[&variable] = allocate(count);
        }
        return;
    }
    if (variable.array) {
        const Cell first = allocate(count * std::ssize(lanes));
        for (std::size_t at = 0; at < lanes.size(); ++at) {
            values[at] = first;
            values[at].at = count * static_cast<Integer>(at);
        }
    } else if (variable.initial != nullptr) {
        values = evaluate(variable.initial, lanes);
        values = variable.isScalar() ? converted(values, variable.type) : values;
    }
    Cells& all = calls_.back().variables[&variable];
    all.resize(calls_.back().results.size());
    for (std::size_t at = 0; at < lanes.size(); ++at) {
        all[lanes[at]] = values[at];
    }
}

Rehearsal::Cells Rehearsal::evaluate(const Node* node, const Lanes& lanes) {
    spend(stepsForNode + std::ssize(lanes));
    if (++depth_ > deepest) {
        throw NotFollowed();
    }
    Cells values = lanes.empty() ? Cells() : compute(unbracketed(node), lanes);
    --depth_;
    if (!values.empty() && values.back().kind == Cell::Kind::Whole &&
        values.back().at < smallestMask) {
        largest_ = std::max(largest_, values.back().at);
    }
    return values;
}

Rehearsal::Cells Rehearsal::compute(const Node* node, const Lanes& lanes) {
    const std::string_view op = node->op();
    if (node->isAny({"identifier", "type_identifier", "qualified_identifier", "type_descriptor",
                     "true", "false", "null"})) {
        return named(node, lanes);
    }
    if (node->is("number_literal")) {
        return filled(lanes, literal(node));
    }
    if (op == "&&" || op == "||") {
        const Node* right = node->field("right");
        return choose(node->field("left"), op == "&&" ? right : nullptr,
                      op == "&&" ? nullptr : right, lanes);
    }
    if (node->is("binary_expression")) {
        Cells left = evaluate(node->field("left"), lanes);
        return combined(op, std::move(left), evaluate(node->field("right"), lanes));
    }
    if (node->is("conditional_expression") && node->field("consequence") != nullptr) {
        return choose(node->field("condition"), node->field("consequence"),
                      node->field("alternative"), lanes);
    }
    if (node->isAny({"assignment_expression", "update_expression"})) {
        return assign(node, lanes);
    }
    if (node->is("comma_expression")) {
        evaluate(node->field("left"), lanes);
        return evaluate(node->field("right"), lanes);
    }
    if (node->isAny({"initializer_list", "argument_list"})) {
        return shaped(node->operands(), lanes);
    }
    if (node->is("field_expression")) {
        return member(node, lanes);
    }
    return node->is("call_expression") ? called(node, lanes) : unary(node, lanes);
}

Rehearsal::Cells Rehearsal::unary(const Node* node, const Lanes& lanes) {
    const std::string_view op = node->op();
    const auto all = [&](Integer value) { return Cells(lanes.size(), Cell::whole(value)); };
    if (node->is("subscript_expression") || (node->is("pointer_expression") && op == "*")) {
        return load(addresses(node, lanes));
    }
    if (node->is("pointer_expression")) {
        return addresses(unbracketed(node->field("argument")), lanes);
    }
    if (node->is("cast_expression")) {
        const std::string_view type = node->field("type")->text;
        return contains(type, "*") ? throw NotFollowed()
                                   : converted(evaluate(node->field("value"), lanes), type);
    }
    if (node->is("sizeof_expression")) {
        return all(sizeOfType(node->field("type") != nullptr ? node->field("type")->text : ""));
    }
    if (!node->is("unary_expression")) {
        throw NotFollowed();
    }
    const Cells values = evaluate(node->field("argument"), lanes);
    return op == "~"   ? combined("^", values, all(-1))
           : op == "!" ? combined("==", values, all(0))
                       : combined(op, all(0), values);
}

Rehearsal::Cells Rehearsal::named(const Node* node, const Lanes& lanes) {
    node = node->is("type_descriptor") ? node->operands().front() : node;
    const Variable* variable = names_.variable(node);
    const auto own = calls_.back().variables.find(variable);
    const auto given =
        variable == nullptr ? macroArguments_.find(node->text) : macroArguments_.end();
    if (own != calls_.back().variables.end() || given != macroArguments_.end()) {
        const Cells& all = given != macroArguments_.end() ? given->second : own->second;
        Cells values;
        values.reserve(lanes.size());
        for (const int lane : lanes) {
            values.push_back(all.at(static_cast<std::size_t>(lane)));
        }
        return values;
    }
    if (const Macro* macro = names_.macro(node->text)) {
        return expand(*macro, {}, lanes);
    }
    if (variable != nullptr && block_ && block_->shared.contains(variable)) {
        const Cells pointers(lanes.size(), block_->shared.at(variable));
        return variable->array ? pointers : load(pointers);
    }
    variable = variable != nullptr ? variable : names_.variableAt(node->text, node);
    if (variable != nullptr && variable->function == nullptr && variable->isConst() &&
        variable->isScalar() && variable->initial != nullptr) {
        return converted(evaluate(variable->initial, lanes), variable->type);
    }
    return filled(lanes, standardConstant(node->text));
}

Rehearsal::Cells Rehearsal::member(const Node* node, const Lanes& lanes) {
    const Node* owner = node->field("argument");
    if (node->field("field")->text != "x") {
        throw NotFollowed();
    }
    if (!block_ || !isLaunchVariable(owner->text)) {
        const Variable* shape = names_.variable(owner);
        return shape != nullptr && shape->type == "dim3" ? evaluate(owner, lanes)
                                                         : throw NotFollowed();
    }
    Integer common = owner->text == "blockIdx" ? block_->index : block_->count;
    common = owner->text == "blockDim" ? block_->threads : common;
    Cells values;
    for (const int lane : lanes) {
        values.push_back(Cell::whole(owner->text == "threadIdx" ? lane : common));
    }
    return values;
}

/// A side that is null gives whether the condition holds, and makes the other a truth value too.
Rehearsal::Cells Rehearsal::choose(const Node* condition, const Node* yes, const Node* no,
                                   const Lanes& lanes) {
    const auto [taken, left] = split(condition, lanes);
    const Cells first = yes != nullptr ? evaluate(yes, taken) : Cells(taken.size(), Cell::whole(1));
    const Cells second = no != nullptr ? evaluate(no, left) : Cells(left.size(), Cell::whole(0));
    Cells values;
    std::size_t next = 0;
    for (const int lane : lanes) {
        const bool holds = next < taken.size() && taken[next] == lane;
        const Cell& value = holds ? first[next] : second[values.size() - next];
        values.push_back(yes != nullptr && no != nullptr ? value
                                                         : Cell::whole(value.isTrue() ? 1 : 0));
        next += holds ? 1 : 0;
    }
    return values;
}

Rehearsal::Cells Rehearsal::assign(const Node* node, const Lanes& lanes) {
    const bool steps = node->is("update_expression");
    const Node* place = unbracketed(node->field(steps ? "argument" : "left"));
    const std::string_view op = node->op().substr(0, node->op().size() - 1);
    Cells values =
        steps ? Cells(lanes.size(), Cell::whole(1)) : evaluate(node->field("right"), lanes);
    // The place is worked out twice, so it must do nothing itself.
    if (!op.empty() &&
        !place->find([](const Node& part) { return part.is("update_expression"); }).empty()) {
        throw NotFollowed();
    }
    const Cells old = op.empty() ? Cells() : evaluate(place, lanes);
    values = op.empty() ? values : combined(op, old, values);
    store(place, values, lanes);
    return steps && node->children.front()->named ? old : values;
}

Rehearsal::Cells Rehearsal::combined(std::string_view op, Cells left, const Cells& right) {
    for (std::size_t at = 0; at < left.size(); ++at) {
        left[at] = algebra_.apply(op, left[at], right[at]);
    }
    return left;
}

Rehearsal::Cells Rehearsal::converted(Cells values, std::string_view type) const {
    if (type != "int" ||
        !std::ranges::all_of(values, [](auto& each) { return each.kind == Cell::Kind::Whole; })) {
        for (Cell& value : values) {
            value = algebra_.convert(value, type);
        }
    }
    return values;
}

Rehearsal::Cells Rehearsal::addresses(const Node* place, const Lanes& lanes) {
    if (place->is("pointer_expression") && place->op() == "*") {
        return evaluate(place->field("argument"), lanes);
    }
    Nodes indices;
    for (; place->is("subscript_expression"); place = unbracketed(place->field("argument"))) {
        indices.insert(indices.begin(), indexOf(place));
    }
    const Variable* array = names_.variable(place);
    const Nodes dimensions = array != nullptr ? array->dimensions : Nodes{};
    if (indices.empty() && block_ && block_->shared.contains(array)) {
        return filled(lanes, block_->shared.at(array));
    }
    if (indices.size() != std::max<std::size_t>(dimensions.size(), 1)) {
        throw NotFollowed();
    }
    Cells offsets = evaluate(indices.front(), lanes);
    for (std::size_t at = 1; at < indices.size(); ++at) {
        offsets = combined("*", offsets, evaluate(dimensions[at], lanes));
        offsets = combined("+", offsets, evaluate(indices[at], lanes));
    }
    return combined("+", evaluate(place, lanes), offsets);
}

Rehearsal::Cells Rehearsal::load(const Cells& pointers) {
    Cells values;
    values.reserve(pointers.size());
    for (const Cell& pointer : pointers) {
        if (pointer.kind != Cell::Kind::Pointer) {
            throw NotFollowed();
        }
        const Cells& cells = buffer(pointer.buffer).cells;
        values.push_back(pointer.at >= 0 && pointer.at < std::ssize(cells) ? cells[pointer.at]
                                                                           : Cell{});
    }
    return values;
}

void Rehearsal::storeAt(const Cell& pointer, const Cell& value) {
    if (pointer.kind != Cell::Kind::Pointer || pointer.at < 0 || pointer.at >= mostCells) {
        throw NotFollowed();
    }
    Buffer& target = buffers_.at(static_cast<std::size_t>(pointer.buffer));
    if (const Integer more = pointer.at + 1 - std::ssize(target.cells); more > 0) {
        spend(more);
        target.cells.resize(static_cast<std::size_t>(pointer.at) + 1);
    }
    target.cells[pointer.at] = value;
    target.written = true;
}

void Rehearsal::store(const Node* place, const Cells& values, const Lanes& lanes) {
    const Variable* variable = names_.variable(place);
    const auto own = calls_.back().variables.find(variable);
    if (own != calls_.back().variables.end()) {
        const Cells typed = variable->isScalar() ? converted(values, variable->type) : values;
        for (std::size_t at = 0; at < lanes.size(); ++at) {
            own->second[lanes[at]] = typed[at];
        }
        return;
    }
    const Variables used = names_.usedIn(place);
    const Cells typed = used.empty() ? throw NotFollowed() : converted(values, used.front()->type);
    const Cells pointers = addresses(place, lanes);
    for (std::size_t at = 0; at < lanes.size(); ++at) {
        storeAt(pointers[at], typed[at]);
    }
}

} // namespace warpsmith::builtin
