#include "builtin/analysis/between.h"

#include "builtin/analysis/effects.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

/// Whether the text of a macro or a function does no more than look at a status.
bool onlyChecks(std::string_view text) {
    return std::ranges::none_of(std::array{"<<<", "cudaMem", "cudaFree", "cudaEvent", "cublas"},
                                [&](const char* word) { return contains(text, word); });
}

bool isIdleCall(const Names& names, const Node* call) {
    const std::string_view name = calleeOf(call);
    const Nodes arguments = argumentsOf(call);
    if (isOneOf(name, {"cudaDeviceSynchronize", "cudaStreamSynchronize", "cudaGetLastError",
                       "cudaPeekAtLastError", "cudaGetErrorString", "cudaMalloc", "printf",
                       "fprintf", "exit", "abort", "runtime_error"}) ||
        (effectsOf(names, call).isFormula() && names.macro(name) == nullptr)) {
        return true;
    }
    const auto passesNoBuffer = [&](const Node* given) {
        return given->is("call_expression") ||
               std::ranges::all_of(names.usedIn(given), &Variable::isScalar);
    };
    const Macro* macro = names.macro(name);
    const Function* function = names.onlyFunctionNamed(name);
    if (macro == nullptr && function == nullptr) {
        return arguments.size() == 1 && arguments.front()->is("call_expression");
    }
    const auto launches = [&](const Node* inner) {
        const Function* callee = names.onlyFunctionNamed(calleeOf(inner));
        return callee != nullptr && !onlyChecks(callee->body->text);
    };
    return std::ranges::all_of(arguments, passesNoBuffer) &&
           (macro != nullptr
                ? onlyChecks(macro->text.body)
                : onlyChecks(function->body->text) &&
                      std::ranges::none_of(function->body->find("call_expression"), launches));
}

bool isIdle(const Names& names, const Node* statement, const Launch& launch) {
    const bool checks = statement->is("if_statement") &&
                        contains(statement->field("condition")->text, "cudaSuccess");
    const Effects effects = effectsOf(names, statement);
    return (checks || statement->isAny({"declaration", "expression_statement"})) &&
           !effects.loads && !effects.stores && statement->find("kernel_call_syntax").empty() &&
           std::ranges::all_of(statement->find("call_expression"),
                               [&](const Node* call) { return isIdleCall(names, call); }) &&
           std::ranges::none_of(names.usedIn(launch.call),
                                [&](const Variable* used) { return used->isWrittenIn(statement); });
}

} // namespace

const Node* callAfter(const Names& names, const Launch& launch) {
    const Node* own = launch.call->parent;
    if (!own->is("expression_statement") || !own->parent->is("compound_statement")) {
        return nullptr;
    }
    const Nodes siblings = withoutComments(statementsOf(own->parent));
    const auto next =
        std::find_if_not(std::ranges::find(siblings, own) + 1, siblings.end(),
                         [&](const Node* each) { return isIdle(names, each, launch); });
    return next != siblings.end() && (*next)->is("expression_statement") ? (*next)->children.front()
                                                                         : nullptr;
}

} // namespace warpsmith::builtin
