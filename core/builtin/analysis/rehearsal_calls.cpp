// The part of Rehearsal that makes calls and launches.

#include "builtin/analysis/rehearsal.h"

#include "builtin/analysis/formulas.h"
#include "builtin/analysis/values.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace warpsmith::builtin {
namespace {

constexpr std::size_t mostCalls = 16;
constexpr int lanesOfWarp = 32;
constexpr Integer mostThreads = 1024;

/// The lane of its warp that a shuffle reads; its own if there is no such lane.
Integer sourceLane(std::string_view name, Integer lane, Integer given) {
    Integer source = given & (lanesOfWarp - 1);
    if (contains(name, "_up_") || contains(name, "_down_")) {
        source = contains(name, "_up_") ? lane - given : lane + given;
    } else if (contains(name, "_xor_")) {
        source = lane ^ given;
    }
    return source >= 0 && source < lanesOfWarp ? source : lane;
}

} // namespace

Rehearsal::Cells Rehearsal::filled(const Lanes& lanes, const Cell& value) {
    Cells values(lanes.size(), value);
    return values;
}

void Rehearsal::run(const Function& host, const std::vector<Cell>& arguments) {
    Call frame{.results = Cells(1)};
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        frame.variables[host.parameters.at(at)] = {arguments[at]};
    }
    enter(host, std::move(frame), {0});
}

Rehearsal::Cells Rehearsal::called(const Node* call, const Lanes& lanes) {
    const Node* target = call->field("function");
    const std::string_view name = target->is("primitive_type") ? target->text : calleeOf(call);
    const Nodes arguments = argumentsOf(call);
    if (const auto op = extremeOf(names_, call)) {
        Cells left = evaluate(arguments[0], lanes);
        return combined(*op == Combine::Max ? "max" : "min", std::move(left),
                        evaluate(arguments[1], lanes));
    }
    if (const Macro* macro = names_.macro(name)) {
        // One that is a statement, round a call of CUDA's, only checks its status.
        const bool checks = macro->value == nullptr && arguments.size() == 1 && !block_ &&
                            calleeOf(arguments.front()).starts_with("cuda");
        return checks ? evaluate(arguments.front(), lanes) : expand(*macro, arguments, lanes);
    }
    if (name == "swap" && arguments.size() == 2 && names_.functionsNamed(name).empty()) {
        const Cells first = evaluate(arguments[0], lanes);
        store(arguments[0], evaluate(arguments[1], lanes), lanes);
        store(arguments[1], first, lanes);
        return Cells(lanes.size());
    }
    if (const Function* callee = names_.onlyFunctionNamed(name)) {
        const auto syntax = std::ranges::find(call->children, "kernel_call_syntax", &Node::kind);
        if (syntax == call->children.end()) {
            return enter(*callee, frameFor(*callee, call, lanes), lanes);
        }
        launch(*callee, call, (*syntax)->operands());
        return Cells(1);
    }
    if (name == "dim3") {
        return shaped(arguments, lanes);
    }
    if (name.starts_with("__shfl") && name.ends_with("_sync") && arguments.size() == 3) {
        return shuffle(name, arguments, lanes);
    }
    if (arguments.size() != 1 || name.starts_with("cuda") || name == "__syncwarp") {
        return runtime(name, arguments, lanes);
    }
    Cells values = evaluate(arguments.front(), lanes);
    if (name == "static_cast" || name == "float" || name == "double" || isWholeNumberType(name)) {
        const Nodes types = templateArgumentsOf(call);
        return converted(values, types.empty() ? name : types.front()->text);
    }
    if (name == "ceil" || name == "ceilf") {
        std::ranges::transform(values, values.begin(), [](const Cell& each) {
            return Cell::ofReal(std::ceil(each.number()));
        });
        return values;
    }
    return name == "__ldg" ? load(values) : throw NotFollowed();
}

Rehearsal::Cells Rehearsal::expand(const Macro& macro, const Nodes& arguments, const Lanes& lanes) {
    if (macro.value == nullptr || macro.text.parameters.size() != arguments.size()) {
        throw NotFollowed();
    }
    std::map<std::string_view, Cells> given;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Cells values = evaluate(arguments[at], lanes);
        Cells& all = given[macro.text.parameters[at]] = Cells(calls_.back().results.size());
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            all[lanes[lane]] = values[lane];
        }
    }
    std::swap(macroArguments_, given);
    Cells values = evaluate(macro.value, lanes);
    macroArguments_ = std::move(given);
    return values;
}

/// A dim3 stands as its x.
Rehearsal::Cells Rehearsal::shaped(const Nodes& sides, const Lanes& lanes) {
    for (std::size_t at = 1; at < sides.size(); ++at) {
        if (evaluate(sides[at], lanes).front().index() != 1) {
            throw NotFollowed();
        }
    }
    return sides.empty() ? filled(lanes, Cell::whole(0)) : evaluate(sides.front(), lanes);
}

Rehearsal::Cells Rehearsal::shuffle(std::string_view name, const Nodes& arguments,
                                    const Lanes& lanes) {
    Cells values = evaluate(arguments[1], lanes);
    const Cells given = evaluate(arguments[2], lanes);
    Cells all(calls_.back().results.size() + lanesOfWarp);
    for (std::size_t at = 0; at < lanes.size(); ++at) {
        all[lanes[at]] = values[at];
    }
    for (std::size_t at = 0; at < lanes.size(); ++at) {
        const int lane = lanes[at] % lanesOfWarp;
        values[at] = all[lanes[at] - lane + sourceLane(name, lane, given[at].index())];
    }
    return values;
}

Rehearsal::Cells Rehearsal::runtime(std::string_view name, const Nodes& arguments,
                                    const Lanes& lanes) {
    const auto argument = [&](std::size_t at) {
        return at < arguments.size() ? evaluate(uncast(arguments[at]), lanes).front()
                                     : throw NotFollowed();
    };
    if (isOneOf(name, {"cudaMalloc", "cudaMallocAsync"}) && !arguments.empty() &&
        uncast(arguments[0])->op() == "&" && uncast(arguments[0])->is("pointer_expression")) {
        store(unbracketed(uncast(arguments[0])->field("argument")), {allocate(0)}, {0});
    } else if (isOneOf(name, {"cudaMemset", "cudaMemsetAsync", "cudaMemcpy", "cudaMemcpyAsync"})) {
        // The data has four bytes to an element.
        Cell to = argument(0);
        Cell from = argument(1);
        for (Integer left = argument(2).index() / 4; left > 0; --left, ++to.at) {
            spend(4);
            storeAt(to, from == Cell::whole(0) ? from : load({from}).front());
            from.at += from.kind == Cell::Kind::Pointer ? 1 : 0;
        }
    } else if (!isOneOf(name, {"__syncthreads", "__syncwarp", "cudaFree", "cudaFreeAsync",
                               "cudaDeviceSynchronize", "cudaStreamSynchronize", "cudaGetLastError",
                               "cudaPeekAtLastError"})) {
        throw NotFollowed();
    }
    return filled(lanes, Cell::whole(0));
}

Rehearsal::Call Rehearsal::frameFor(const Function& callee, const Node* call, const Lanes& lanes) {
    Call frame{.results = Cells(calls_.back().results.size())};
    const auto pass = [&](const Variables& parameters, const Nodes& arguments) {
        for (std::size_t at = 0; at < parameters.size(); ++at) {
            const Variable* parameter = parameters[at];
            if (parameter == nullptr) {
                continue;
            }
            const Node* argument = at < arguments.size() ? arguments[at] : parameter->initial;
            if (argument == nullptr || (parameter->reference && !parameter->isConst())) {
                throw NotFollowed();
            }
            Cells values = evaluate(argument, lanes);
            values = parameter->isScalar() ? converted(values, parameter->type) : values;
            Cells& all = frame.variables[parameter] = frame.results;
            for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
                all[lanes[lane]] = values[lane];
            }
        }
    };
    pass(callee.templateParameters, templateArgumentsOf(call));
    pass(callee.parameters, argumentsOf(call));
    return frame;
}

Rehearsal::Cells Rehearsal::enter(const Function& callee, Call frame, const Lanes& lanes) {
    if (calls_.size() >= mostCalls) {
        throw NotFollowed();
    }
    calls_.push_back(std::move(frame));
    auto outer = std::exchange(macroArguments_, {});
    Lanes running = lanes;
    execute(callee.body, running);
    macroArguments_ = std::move(outer);
    Cells values;
    for (const int lane : lanes) {
        values.push_back(calls_.back().results[lane]);
    }
    calls_.pop_back();
    const Node* type = callee.definition->field("type");
    const bool plain =
        type != nullptr && callee.definition->field("declarator")->is("function_declarator");
    return plain ? converted(values, type->text) : values;
}

void Rehearsal::launch(const Function& kernel, const Node* call, const Nodes& configuration) {
    if (block_ || configuration.size() < 2) {
        throw NotFollowed();
    }
    const Integer blocks = converted(evaluate(configuration[0], {0}), "int").front().index();
    const Integer threads = evaluate(configuration[1], {0}).front().index();
    if (threads < 1 || threads > mostThreads) {
        throw NotFollowed();
    }
    Call frame = frameFor(kernel, call, {0});
    frame.results.resize(static_cast<std::size_t>(threads));
    for (auto& [variable, values] : frame.variables) {
        values = Cells(frame.results.size(), values.front());
    }
    Lanes lanes(frame.results.size());
    std::iota(lanes.begin(), lanes.end(), 0);
    if (std::ranges::count(kernels_, kernel.name) == 0) {
        kernels_.push_back(kernel.name);
    }
    const std::size_t lasting = buffers_.size();
    for (Integer index = 0; index < blocks; ++index) {
        spend(threads * std::ssize(frame.variables) + 1);
        block_ = Block{index, blocks, static_cast<int>(threads), {}};
        enter(kernel, frame, lanes);
    }
    // No pointer to a block's own arrays may be used again.
    for (std::size_t at = lasting; at < buffers_.size(); ++at) {
        buffers_[at] = {};
    }
    block_.reset();
}

} // namespace warpsmith::builtin
