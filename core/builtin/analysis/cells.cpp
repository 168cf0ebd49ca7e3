#include "builtin/analysis/cells.h"

#include "builtin/analysis/formulas.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace warpsmith::builtin {
namespace {

using Kind = Cell::Kind;

constexpr double largestWhole = 1e15; ///< Doubles hold every whole number up to it.
constexpr double intLimit = std::numeric_limits<int>::max();

Cell wholeOf(double value) {
    return std::abs(value) < largestWhole ? Cell::whole(static_cast<Integer>(value)) : Cell{};
}

std::optional<bool> compare(std::string_view op, double a, double b) {
    if (op == "==" || op == "!=") {
        return (a == b) == (op == "==");
    }
    if (op == "<" || op == ">=") {
        return (a < b) == (op == "<");
    }
    return op == ">" || op == "<=" ? std::optional((a > b) == (op == ">")) : std::nullopt;
}

Cell onBits(std::string_view op, Integer a, Integer b) {
    if (op == "<<" || op == ">>") {
        const double moved =
            std::ldexp(a, static_cast<int>(std::clamp<Integer>(op == "<<" ? b : -b, -64, 64)));
        return wholeOf(std::floor(moved));
    }
    if (op == "/" || op == "%") {
        return b == 0 ? Cell{} : Cell::whole(op == "/" ? a / b : a % b);
    }
    if (op == "&" || op == "|") {
        return Cell::whole(op == "&" ? a & b : a | b);
    }
    return op == "^" ? Cell::whole(a ^ b) : throw NotFollowed();
}

Cell onNumbers(std::string_view op, const Cell& left, const Cell& right) {
    const double a = left.number();
    const double b = right.number();
    const bool whole = left.kind == Kind::Whole && right.kind == Kind::Whole;
    const auto typed = [&](double value) { return whole ? wholeOf(value) : Cell::ofReal(value); };
    if (op == "+" || op == "-") {
        return typed(op == "+" ? a + b : a - b);
    }
    if (op == "*" || (op == "/" && !whole)) {
        return op == "*" || b != 0 ? typed(op == "*" ? a * b : a / b) : Cell{};
    }
    if (op == "min" || op == "max") {
        return typed(op == "min" ? std::min(a, b) : std::max(a, b));
    }
    const auto holds = compare(op, a, b);
    return holds ? Cell::whole(*holds ? 1 : 0) : onBits(op, left.index(), right.index());
}

Cell onPointer(std::string_view op, Cell pointer, const Cell& other) {
    if (op == "==" || op == "!=") {
        return Cell::whole((pointer == other) == (op == "==") ? 1 : 0);
    }
    if (op != "+" && op != "-") {
        throw NotFollowed();
    }
    pointer.at += op == "+" ? other.index() : -other.index();
    return std::abs(static_cast<double>(pointer.at)) < largestWhole ? pointer : Cell{};
}

} // namespace

double Cell::number() const {
    if (kind == Kind::Pointer) {
        return 1; // It is not null.
    }
    return isNumber() ? (kind == Kind::Whole ? static_cast<double>(at) : real)
                      : throw NotFollowed();
}

Integer Cell::index() const {
    return kind == Kind::Whole ? at : throw NotFollowed();
}

Cell Algebra::apply(std::string_view op, const Cell& left, const Cell& right) {
    if (left.kind == Kind::Unknown || right.kind == Kind::Unknown) {
        return {};
    }
    if (left.isNumber() && right.isNumber()) {
        return onNumbers(op, left, right);
    }
    if (left.kind == Kind::Pointer) {
        return onPointer(op, left, right);
    }
    if (op == "+" || op == "*") {
        return join(op == "+" ? Combine::Sum : Combine::Product, left, right);
    }
    if (op == "max" || op == "min") {
        return join(op == "max" ? Combine::Max : Combine::Min, left, right);
    }
    return op == "-" ? without(left, right) : throw NotFollowed();
}

Cell Algebra::join(Combine op, Cell left, Cell right) {
    if (left.kind != Kind::Run || (right.kind == Kind::Run && right.at < left.at)) {
        std::swap(left, right);
    }
    if (combine_.value_or(op) != op || left.kind != Kind::Run) {
        throw NotFollowed();
    }
    combine_ = op;
    if (isNeutral(op, right)) {
        return left;
    }
    const bool mayOverlap = op == Combine::Max || op == Combine::Min;
    if (right.kind != Kind::Run || left.buffer != right.buffer ||
        !(mayOverlap ? right.at <= left.end : right.at == left.end)) {
        throw NotFollowed();
    }
    left.end = std::max(left.end, right.end);
    return left;
}

/// An inclusive sum less its own element is the exclusive one.
Cell Algebra::without(const Cell& whole, const Cell& part) {
    if (combine_.value_or(Combine::Sum) != Combine::Sum || whole.kind != Kind::Run) {
        throw NotFollowed();
    }
    combine_ = Combine::Sum;
    if (isNeutral(Combine::Sum, part)) {
        return whole;
    }
    if (part.kind != Kind::Run || part.buffer != whole.buffer || part.end != whole.end ||
        part.at < whole.at) {
        throw NotFollowed();
    }
    Cell rest = whole;
    rest.end = part.at;
    return rest.at == rest.end ? Cell::whole(0) : rest;
}

Cell Algebra::convert(const Cell& value, std::string_view type) const {
    const bool real = type == "float" || type == "double";
    const bool whole = isWholeNumberType(type);
    if (value.kind == Kind::Run) {
        // A template's parameter or an alias is taken to be the data's type.
        const bool keeps = type == dataType_ || (!real && !whole && sizeOfType(type) == 4) ||
                           (whole && isWholeNumberType(dataType_) && sizeOfType(type) >= 4 &&
                            combine_.value_or(Combine::Sum) == Combine::Sum);
        return keeps ? value : throw NotFollowed();
    }
    if (!value.isNumber() || (!real && !whole)) {
        return value;
    }
    return real ? Cell::ofReal(value.number()) : wholeOf(value.number());
}

bool isNeutral(Combine op, const Cell& value) {
    if (!value.isNumber()) {
        return false;
    }
    if (op == Combine::Sum || op == Combine::Product) {
        return value.number() == (op == Combine::Sum ? 0 : 1);
    }
    const double limit = value.kind == Kind::Whole ? intLimit : std::numeric_limits<float>::max();
    return op == Combine::Max ? value.number() <= -limit : value.number() >= limit;
}

Cell standardConstant(std::string_view name) {
    static const std::map<std::string_view, Cell> known{
        {"warpSize", Cell::whole(32)},
        {"NULL", Cell::whole(0)},
        {"nullptr", Cell::whole(0)},
        {"false", Cell::whole(0)},
        {"true", Cell::whole(1)},
        {"cudaSuccess", Cell::whole(0)},
        {"INT_MAX", Cell::whole(std::numeric_limits<int>::max())},
        {"INT_MIN", Cell::whole(std::numeric_limits<int>::min())},
        {"FLT_MAX", Cell::ofReal(std::numeric_limits<float>::max())},
        {"INFINITY", Cell::ofReal(std::numeric_limits<double>::infinity())}};
    const auto found = known.find(name);
    return found == known.end() ? Cell{} : found->second;
}

} // namespace warpsmith::builtin
