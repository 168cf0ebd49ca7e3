#include "builtin/analysis/whole_scan.h"

#include "builtin/analysis/formulas.h"
#include "builtin/analysis/rehearsal.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

constexpr Integer firstBudget = 1'000'000; ///< Most programs show at once that they are no scan.
constexpr Integer fullBudget = 40'000'000;
constexpr Integer longest = 100'000;
constexpr Integer smallestMask = (Integer{1} << 31) - 1;

/// One rehearsal's result.
struct Outcome {
    std::size_t input = 0; ///< Places among the parameters.
    std::size_t output = 0;
    bool inclusive = true;
    Combine op = Combine::Sum;

    bool operator==(const Outcome&) const = default;
};

class Examiner {
public:
    Examiner(const Program& program, const Function& host)
        : program_(program), names_(program.names()), found_{.host = &host} {}

    std::optional<WholeScan> examine(const Kernel& opener) {
        if (!readParameters()) {
            return std::nullopt;
        }
        const auto first = rehearse(5, firstBudget);
        if (!first || found_.kernels.empty() || found_.kernels.front() != opener.name ||
            rehearse(67, fullBudget) != first) {
            return std::nullopt;
        }
        // Past the largest number come several blocks, and any other path that sizes may take.
        // What the host tests may be a count of blocks.
        const Integer span = std::min(std::max(largest_, largestTested(true)), longest);
        const Integer size = 2 * span * std::min(largestTested(false), longest) + 3;
        if (size > longest || rehearse(size, fullBudget) != first) {
            return std::nullopt;
        }
        const Variables& parameters = found_.host->parameters;
        found_.input = parameters[first->input];
        found_.output = parameters[first->output];
        found_.inclusive = first->inclusive;
        found_.op = first->op;
        written_.erase(first->output);
        const bool spare =
            std::ranges::all_of(written_, [&](std::size_t at) { return isSpare(at); });
        return spare ? std::optional(found_) : std::nullopt;
    }

private:
    /// The largest constant that anything is compared with, in device code or in host code.
    Integer largestTested(bool onDevice) const {
        Integer largest = 1;
        for (const Node* test : names_.tree().root()->find("binary_expression")) {
            const Node* function = test->enclosing("function_definition");
            if (function == nullptr || !isOneOf(test->op(), {"<", "<=", ">", ">=", "==", "!="}) ||
                onDevice !=
                    (function->hasChild("__global__") || function->hasChild("__device__"))) {
                continue;
            }
            for (const Node* side : test->operands()) {
                const Integer value = Frame(names_).value(side).constant().value_or(0);
                largest = value < smallestMask ? std::max(largest, value) : largest;
            }
        }
        return largest;
    }

    bool readParameters() {
        for (const Variable* parameter : found_.host->parameters) {
            if (parameter == nullptr) {
                return false;
            }
            if (parameter->uses.empty()) {
                continue;
            }
            if (parameter->type == "cudaStream_t") {
                found_.stream = parameter;
            } else if (parameter->pointers == 1 && (type_.empty() || type_ == parameter->type)) {
                type_ = parameter->type;
            } else if (parameter->isScalar() && isWholeNumberType(parameter->type)) {
                found_.lengths.push_back(parameter);
            } else {
                return false;
            }
        }
        const Node* result = found_.host->definition->field("type");
        return result != nullptr && result->text == "void" && !found_.lengths.empty() &&
               found_.lengths.size() <= 3 &&
               isOneOf(type_, {"float", "int", "unsigned", "unsigned int", "int32_t", "uint32_t"});
    }

    /// With about `least` elements, or more.
    std::optional<Outcome> rehearse(Integer least, Integer budget) {
        // Every factor is above 1, so that a scan of each row cannot pass for a scan of all.
        std::map<const Variable*, Integer> factors;
        Integer count = 1;
        for (const Variable* length : found_.lengths) {
            const bool last = length == found_.lengths.back();
            factors[length] = last ? least / count + 2 : std::ssize(factors) + 2;
            count *= factors[length];
        }
        try {
            Rehearsal rehearsal(names_, type_, budget);
            std::vector<Cell> arguments;
            for (const Variable* parameter : found_.host->parameters) {
                const bool buffer = parameter->pointers == 1 && !parameter->uses.empty();
                arguments.push_back(buffer ? rehearsal.addInput(count)
                                           : Cell::whole(factors[parameter]));
            }
            rehearsal.run(*found_.host, arguments);
            largest_ = std::max(largest_, rehearsal.largest());
            found_.kernels = rehearsal.kernels();
            return outcomeOf(rehearsal, arguments, count);
        } catch (const NotFollowed&) {
            return std::nullopt;
        }
    }

    std::optional<Outcome> outcomeOf(const Rehearsal& rehearsal, const std::vector<Cell>& arguments,
                                     Integer count) {
        std::optional<Outcome> found;
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            if (arguments[at].kind != Cell::Kind::Pointer ||
                !rehearsal.buffer(arguments[at].buffer).written) {
                continue;
            }
            written_.insert(at);
            const std::vector<Cell>& cells = rehearsal.buffer(arguments[at].buffer).cells;
            const Cell source{.kind = Cell::Kind::Pointer, .buffer = cells.back().buffer};
            const Outcome outcome{
                static_cast<std::size_t>(std::ranges::find(arguments, source) - arguments.begin()),
                at, cells.front().kind == Cell::Kind::Run,
                rehearsal.combine().value_or(Combine::Sum)};
            bool right = std::ssize(cells) == count && outcome.input < arguments.size();
            for (Integer place = 0; right && place < count; ++place) {
                const Integer end = place + (outcome.inclusive ? 1 : 0);
                // There is more than one way to spell the start of an exclusive maximum.
                right = end == 0
                            ? outcome.op == Combine::Sum && isNeutral(outcome.op, cells.front())
                            : cells[place] == Cell{Cell::Kind::Run, source.buffer, 0, end};
            }
            // A second buffer that the kernels go to and fro with may hold the result too.
            found = right && !isSpare(at) ? outcome : found;
        }
        return found;
    }

    bool isScratch(const Variable* variable) const {
        const Function* solve = names_.onlyFunctionNamed("solve");
        const std::vector<Argument>& arguments = program_.task().arguments;
        if (solve == nullptr || program_.task().kind != TaskKind::Native) {
            return false;
        }
        const std::size_t at =
            std::ranges::find(solve->parameters, variable) - solve->parameters.begin();
        return at < std::min(arguments.size(), solve->parameters.size()) &&
               arguments[at].role == Role::Scratch;
    }

    /// Whether nothing can read what the function leaves in the buffer of one of its parameters.
    bool isSpare(std::size_t place) const {
        const Function& host = *found_.host;
        const auto passesSpare = [&](const Node* call) {
            const Nodes arguments = argumentsOf(call);
            const Variable* given =
                place < arguments.size() ? names_.variable(arguments[place]) : nullptr;
            const auto onlyHere = [&](const Node* use) {
                const Node* user = use->enclosing("call_expression");
                return user != nullptr &&
                       (use == arguments[place] || calleeOf(user).starts_with("cudaMalloc") ||
                        calleeOf(user).starts_with("cudaFree"));
            };
            return given != nullptr && std::ranges::all_of(given->uses, onlyHere) &&
                   (given->parameter ? isScratch(given)
                                     : given->initial == nullptr || given->initial->is("null"));
        };
        const Nodes calls = names_.tree().root()->find([&](const Node& node) {
            return calleeOf(&node) == host.name && !host.body->holds(&node);
        });
        return calls.empty() ? isScratch(host.parameters[place])
                             : std::ranges::all_of(calls, passesSpare);
    }

    const Program& program_;
    const Names& names_;
    WholeScan found_;
    std::string type_;
    Integer largest_ = 0;
    std::set<std::size_t> written_;
};

} // namespace

std::optional<WholeScan> wholeScanOf(const Program& program, const Kernel& first) {
    const Names& names = program.names();
    // Callers stand below what they call, and the outermost function does the most.
    for (auto host = names.functions().rbegin(); host != names.functions().rend(); ++host) {
        if (host->definition->hasChild("__global__") || host->definition->hasChild("__device__") ||
            !names.tree().root()->holds(host->definition) ||
            names.onlyFunctionNamed(host->name) != &*host) {
            continue;
        }
        if (auto found = Examiner(program, *host).examine(first)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace warpsmith::builtin
