#include "builtin/analysis/values.h"

#include "builtin/analysis/records.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

/// Bounds the work on one expression, whatever its macros and helpers do.
class Budget {
public:
    Budget() { steps_ = depth_++ == 0 ? 0 : steps_ + 1; }
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;
    ~Budget() { --depth_; }

    bool spent() const { return depth_ > 100 || steps_ > 5000; }

private:
    static inline thread_local int depth_ = 0;
    static inline thread_local int steps_ = 0;
};

Poly unknown(const Node* node) {
    return Poly::operation(fmt::format("unknown{}_{}", node->begin, node->text.size()), {});
}

Poly literal(const Node* node) {
    std::string digits = node->str();
    std::erase(digits, '\'');
    const bool real = !contains(toLower(digits), "x") && digits.find_first_of(".eE") != digits.npos;
    const double value = real ? std::strtod(digits.c_str(), nullptr)
                              : static_cast<double>(std::strtoll(digits.c_str(), nullptr, 0));
    return value == std::floor(value) && std::abs(value) < 1e15
               ? Poly(static_cast<Integer>(value))
               : Poly::operation("real" + digits, {});
}

std::optional<int> axisOf(const Node* field) {
    const std::size_t axis = std::string_view("xyz").find(field->text);
    return field->text.size() == 1 && axis < 3 ? std::optional<int>(axis) : std::nullopt;
}

/// The test and the two values of a function that ends with `if (c) return a; return b;`, with or
/// without `else`, and has only declarations before that. Empty for any other.
Nodes choiceOf(const Function& function) {
    Nodes rest = withoutComments(statementsOf(function.body));
    rest.erase(rest.begin(),
               std::ranges::find_if(rest, [](auto* each) { return !each->is("declaration"); }));
    if (rest.empty() || !rest.front()->is("if_statement")) {
        return {};
    }
    const Node* otherwise = rest.front()->field("alternative");
    Nodes found{rest.front()->field("condition")};
    for (const Node* branch : {rest.front()->field("consequence"),
                               otherwise != nullptr ? otherwise->operands().back() : rest.back()}) {
        const Nodes inner = withoutComments(statementsOf(branch));
        if (rest.size() > 2 || inner.size() != 1 || !inner[0]->is("return_statement") ||
            inner[0]->operands().size() != 1) {
            return {};
        }
        found.push_back(inner[0]->operands().front());
    }
    return found;
}

/// Whether `statement` runs exactly once, in order, in the variable's own block.
bool isInBlockOf(const Variable& variable, const Node* statement) {
    const Node* block = variable.parameter && variable.function != nullptr
                            ? variable.function->field("body")
                            : variable.declaration->parent;
    return statement->parent == block;
}

bool isStraightLine(const Variable& variable, const Node* write) {
    return write->is("assignment_expression") && write->parent->is("expression_statement") &&
           isInBlockOf(variable, write->parent);
}

} // namespace

std::string Frame::symbolOf(const Variable& variable) {
    return fmt::format("{}@{}", variable.name, variable.identifier->begin);
}

Frame Frame::enter(const Function& callee, const Node* call) const {
    Frame inner(*names_);
    const auto pass = [&](const Variables& parameters, const Nodes& arguments) {
        for (std::size_t at = 0; at < parameters.size(); ++at) {
            const Variable* parameter = parameters[at];
            const Node* fallback = parameter != nullptr ? parameter->initial : nullptr;
            const Node* argument = at < arguments.size() ? arguments[at] : fallback;
            if (parameter == nullptr || argument == nullptr) {
                continue;
            }
            if (parameter->type == "dim3") {
                inner.bindShape(parameter, shape(argument));
            } else {
                inner.bind(parameter, value(argument));
                inner.records_[parameter] = membersOf(argument);
            }
        }
    };
    pass(callee.templateParameters, templateArgumentsOf(call));
    pass(callee.parameters, argumentsOf(call));
    return inner;
}

Frame Frame::atCompileTime() const {
    Frame result = *this;
    std::erase_if(result.bound_,
                  [](const auto& entry) { return entry.first->function != nullptr; });
    result.records_.clear();
    return result;
}

Poly Frame::value(const Node* expression) const {
    const Budget budget;
    return budget.spent() ? unknown(expression) : compute(uncast(expression));
}

Poly Frame::compute(const Node* node) const {
    if (node->is("number_literal")) {
        return literal(node);
    }
    if (node->isAny({"true", "false"})) {
        return Poly(node->is("true") ? 1 : 0);
    }
    if (node->isAny({"identifier", "type_identifier", "qualified_identifier"})) {
        return named(node);
    }
    if (node->isAny({"type_descriptor", "initializer_list", "argument_list"})) {
        const Nodes inner = node->operands();
        return inner.size() == 1 ? value(inner.front()) : unknown(node);
    }
    if (node->is("binary_expression")) {
        return binary(node->op(), value(node->field("left")), value(node->field("right")));
    }
    if (node->is("unary_expression") && node->op() == "-") {
        return Poly() - value(node->field("argument"));
    }
    if (node->is("unary_expression") && node->op() == "!") {
        return binary("==", value(node->field("argument")), Poly());
    }
    if (node->is("conditional_expression") && node->field("consequence") != nullptr) {
        return Poly::operation("select",
                               {value(node->field("condition")), value(node->field("consequence")),
                                value(node->field("alternative"))});
    }
    if (node->is("pointer_expression") && node->op() == "&") {
        return addressOf(unbracketed(node->field("argument")));
    }
    if (node->isAny({"subscript_expression", "pointer_expression"})) {
        return Poly::operation("load", {addressOf(node)});
    }
    if (node->is("sizeof_expression") && node->field("type") != nullptr) {
        return Poly(sizeOfType(node->field("type")->text));
    }
    if (node->is("field_expression")) {
        return member(node);
    }
    return node->is("call_expression") ? called(node) : unknown(node);
}

Poly Frame::addressOf(const Node* node) const {
    if (node->is("pointer_expression") || node->op() == "->") {
        return value(node->field("argument"));
    }
    Nodes indices;
    for (; node->is("subscript_expression"); node = unbracketed(node->field("argument"))) {
        indices.insert(indices.begin(), indexOf(node));
    }
    const Variable* array = meaning(node);
    const Nodes dimensions = array != nullptr ? array->dimensions : Nodes{};
    if (indices.empty() || indices.size() > std::max<std::size_t>(dimensions.size(), 1)) {
        return unknown(indices.empty() ? node : indices.back());
    }
    Poly offset = value(indices.front());
    for (std::size_t at = 1; at < dimensions.size(); ++at) {
        offset =
            offset * value(dimensions[at]) + (at < indices.size() ? value(indices[at]) : Poly());
    }
    return value(node) + offset;
}

Poly Frame::binary(std::string_view op, const Poly& left, const Poly& right) const {
    const Integer shift = right.constant().value_or(-1);
    if (isOneOf(op, {"<<", ">>"}) && shift >= 0 && shift < 40) {
        return binary(op == "<<" ? "*" : "/", left, Poly(Integer{1} << shift));
    }
    if (op == "+") {
        return left + right;
    }
    if (op == "-") {
        return left - right;
    }
    return op == "*" ? left * right : Poly::operation(std::string(op), {left, right});
}

const Variable* Frame::meaning(const Node* node) const {
    const Variable* variable = names_->variable(node);
    if (variable == nullptr && macroSite_ != nullptr && !plainName(node).empty()) {
        return names_->variableAt(plainName(node), macroSite_);
    }
    return variable;
}

Poly Frame::named(const Node* node) const {
    const bool inMacro = macroSite_ != nullptr && names_->variable(node) == nullptr;
    if (const auto found = macroArguments_.find(node->text);
        inMacro && found != macroArguments_.end()) {
        return found->second;
    }
    if (const Macro* macro = names_->macro(node->text); macro != nullptr && !inside_) {
        return ofMacro(*macro, node, {});
    }
    if (const Variable* variable = meaning(node)) {
        return ofVariable(*variable, inMacro ? macroSite_ : node);
    }
    return node->text == "warpSize" ? Poly(32) : Poly::symbol(node->str());
}

Poly Frame::ofMacro(const Macro& macro, const Node* site, const Nodes& arguments) const {
    if (macro.value == nullptr || macro.text.parameters.size() != arguments.size()) {
        return unknown(site);
    }
    Frame inner = *this;
    inner.macroSite_ = macroSite_ != nullptr ? macroSite_ : site;
    inner.macroArguments_.clear();
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        inner.macroArguments_[macro.text.parameters[at]] = value(arguments[at]);
    }
    return inner.value(macro.value);
}

Poly Frame::ofVariable(const Variable& variable, const Node* use) const {
    const auto found = bound_.find(&variable);
    const auto declares = [&](const Node* node) { return node->holds(variable.identifier); };
    if (inside_ && found == bound_.end() && std::ranges::none_of(*inside_, declares)) {
        return Poly::symbol(variable.name);
    }
    const bool valued = variable.initial != nullptr && !variable.parameter && !variable.array;
    const bool buffer = variable.array && variable.function == nullptr && !variable.isShared();
    Poly first = Poly::symbol((buffer ? "&" : "") + symbolOf(variable));
    if (found != bound_.end()) {
        first = found->second;
    } else if (valued) {
        first = value(variable.initial);
    }
    if (variable.writes.empty() || variable.array || (inside_ && found != bound_.end())) {
        return first;
    }
    if (const auto loop = countedLoop(*names_, variable.declaration->parent)) {
        return first + Poly::symbol(loop->iteration()) *
                           (loop->step != nullptr ? value(loop->step) : Poly(1));
    }
    return afterWrites(variable, use, first);
}

Poly Frame::afterWrites(const Variable& variable, const Node* use, Poly result) const {
    // cudaMalloc(&pointer, ...) makes a buffer of its own.
    const Node* call = variable.writes.front()->enclosing("call_expression");
    if (variable.writes.size() == 1 && call != nullptr &&
        calleeOf(call).starts_with("cudaMalloc")) {
        return Poly::symbol("&" + symbolOf(variable));
    }
    for (const Node* write : variable.writes) {
        const Node* statement = loneStatementOf(write);
        const bool steps = write->is("update_expression");
        if (statement == nullptr || !isInBlockOf(variable, statement) ||
            !write->field(steps ? "argument" : "left")->is("identifier")) {
            return Poly::changing("~" + symbolOf(variable), result);
        }
        if (write->end() <= use->begin) {
            const std::string_view op = write->op().substr(0, write->op().size() - 1);
            const Poly right = steps ? Poly(1) : value(write->field("right"));
            const Poly next = op.empty() ? right : binary(op, result, right);
            const Node* test = statement->field("condition");
            result =
                test != nullptr ? Poly::operation("select", {value(test), next, result}) : next;
        }
    }
    return result;
}

Poly Frame::member(const Node* node) const {
    const Node* owner = unbracketed(node->field("argument"));
    const auto axis = axisOf(node->field("field"));
    if (axis && isLaunchVariable(owner->text)) {
        return Poly::symbol(axisSymbol(owner->text, *axis));
    }
    const Variable* variable = meaning(owner);
    if (axis && variable != nullptr && isOneOf(variable->type, {"dim3", "auto"})) {
        return shape(owner)[*axis];
    }
    const std::string name = node->field("field")->str();
    if (variable != nullptr && !inside_ && ownsBuffer(*names_, node)) {
        return Poly::symbol("&" + symbolOf(*variable));
    }
    const auto members = inside_ ? std::map<std::string, Poly>{} : membersOf(owner);
    return members.contains(name) ? members.at(name)
                                  : Poly::operation("member_" + name, {value(owner)});
}

/// The members whose values are known, if `expression` names a structure.
std::map<std::string, Poly> Frame::membersOf(const Node* expression) const {
    const Variable* variable = meaning(unbracketed(expression));
    const bool literal = expression->is("compound_literal_expression");
    const auto fields = variable != nullptr
                            ? fieldsOf(*names_, *variable)
                            : fieldsOf(*names_, literal ? expression->field("type") : nullptr);
    if (fields.empty()) {
        return {};
    }
    auto members =
        records_.contains(variable) ? records_.at(variable) : std::map<std::string, Poly>{};
    const Node* list = literal ? expression : variable->parameter ? nullptr : variable->initial;
    list = list != nullptr && list->is("compound_literal_expression") ? list->field("value") : list;
    const Nodes given =
        list != nullptr && list->is("initializer_list") ? list->operands() : Nodes{};
    for (std::size_t at = 0; at < std::min(given.size(), fields.size()); ++at) {
        if (given[at]->is("initializer_pair")) {
            members[std::string(given[at]->operands().front()->text.substr(1))] =
                value(given[at]->field("value"));
        } else {
            members[fields[at].name] = value(given[at]);
        }
    }
    for (const Node* write : literal ? Nodes{} : variable->writes) {
        if (!isStraightLine(*variable, write) || write->op() != "=" ||
            !write->field("left")->is("field_expression")) {
            return {};
        }
        if (write->end() <= expression->begin) {
            members[write->field("left")->field("field")->str()] = value(write->field("right"));
        }
    }
    return members;
}

Poly Frame::called(const Node* call) const {
    const std::string name(calleeOf(call));
    const Nodes arguments = argumentsOf(call);
    if (arguments.size() == 1 && isNumberType(names_->plainType(name))) {
        return value(arguments.front());
    }
    if (const Macro* macro = names_->macro(name)) {
        return ofMacro(*macro, call, arguments);
    }
    if (const Function* function = names_->onlyFunctionNamed(name);
        function != nullptr && function->result() != nullptr) {
        return enter(*function, call).value(function->result());
    } else if (const auto choice = function != nullptr ? choiceOf(*function) : Nodes{};
               !choice.empty()) {
        const Frame inner = enter(*function, call);
        return Poly::operation(
            "select", {inner.value(choice[0]), inner.value(choice[1]), inner.value(choice[2])});
    }
    if (isOneOf(name, {"ceil", "ceilf"}) && arguments.size() == 1 &&
        uncast(arguments[0])->op() == "/") {
        const Node* division = uncast(arguments[0]);
        const Poly divisor = value(division->field("right"));
        // Whole numbers are divided, and so rounded down, before `ceil` sees them.
        const bool real =
            contains(division->text, "float") || contains(division->text, "double") ||
            std::ranges::any_of(division->find("number_literal"),
                                [](const Node* number) { return contains(number->text, "."); });
        return binary("/", value(division->field("left")) + (real ? divisor - Poly(1) : Poly()),
                      divisor);
    }
    std::vector<Poly> values;
    for (const Node* argument : arguments) {
        values.push_back(value(argument));
    }
    if (isOneOf(name, {"__mul24", "__umul24"}) && values.size() == 2) {
        return values[0] * values[1];
    }
    if (name == "raw_pointer_cast" && values.size() == 1) {
        return values[0];
    }
    if (const Node* target = call->field("function");
        target->is("field_expression") && values.empty() && ownsBuffer(*names_, target)) {
        return member(target);
    }
    if (name == "__ldg") {
        return Poly::operation("load", values);
    }
    return name.empty() ? unknown(call) : Poly::operation(name, values);
}

Shape Frame::shapeOf(const Variable& variable, const Node* use) const {
    Shape result{Poly(1), Poly(1), Poly(1)};
    if (const auto found = shapes_.find(&variable); found != shapes_.end()) {
        result = found->second;
    } else if (variable.parameter) {
        return {unknown(use), unknown(use), unknown(use)};
    } else if (variable.initial != nullptr) {
        result = shape(variable.initial);
    }
    for (const Node* write : variable.writes) {
        if (!isStraightLine(variable, write) || write->op() != "=") {
            return {unknown(use), unknown(use), unknown(use)};
        }
        const Node* target = write->field("left");
        if (write->end() > use->begin) {
            continue;
        }
        if (target->is("field_expression")) {
            result[axisOf(target->field("field")).value_or(0)] = value(write->field("right"));
        } else {
            result = shape(write->field("right"));
        }
    }
    return result;
}

Shape Frame::shape(const Node* expression) const {
    const Budget budget;
    const Node* node = unbracketed(expression);
    if (budget.spent()) {
        return {unknown(node), unknown(node), unknown(node)};
    }
    if (node->is("compound_literal_expression")) {
        return shape(node->field("value"));
    }
    if (calleeOf(node) == "dim3" || node->isAny({"initializer_list", "argument_list"})) {
        const Nodes parts = node->is("call_expression") ? argumentsOf(node) : node->operands();
        Shape result = parts.empty() ? Shape{Poly(1), Poly(1), Poly(1)} : shape(parts.front());
        for (std::size_t at = 1; at < std::min<std::size_t>(parts.size(), 3); ++at) {
            result[at] = value(parts[at]);
        }
        return result;
    }
    if (const Variable* variable = meaning(node);
        variable != nullptr &&
        (variable->type == "dim3" || (variable->type == "auto" && variable->writes.empty()))) {
        return shapeOf(*variable, node);
    }
    if (const Function* function = names_->onlyFunctionNamed(calleeOf(node));
        function != nullptr && function->result() != nullptr) {
        return enter(*function, node).shape(function->result());
    }
    return {value(node), Poly(1), Poly(1)};
}

Poly Frame::trips(const CountedLoop& loop) const {
    if (loop.bound == nullptr) {
        return unknown(loop.node);
    }
    const Poly span =
        value(loop.bound) - value(loop.variable->initial) + Poly(loop.inclusive ? 1 : 0);
    if (loop.step == nullptr) {
        return span;
    }
    const Poly step = value(loop.step);
    return binary("/", span + step - Poly(1), step);
}

} // namespace warpsmith::builtin
