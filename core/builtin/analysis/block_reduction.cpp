#include "builtin/analysis/block_reduction.h"

#include "builtin/analysis/effects.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

/// A statement that declares one variable with a value, or assigns to something.
struct Setting {
    const Node* target = nullptr;
    const Node* value = nullptr;
    std::string_view op = "=";
};

std::optional<Setting> settingOf(const Names& names, const Node* statement) {
    if (statement->is("declaration")) {
        const Variables declared = names.declaredIn(statement);
        if (declared.size() == 1 && declared[0]->declarator->parent->hasChild("=")) {
            return Setting{declared[0]->identifier, declared[0]->initial};
        }
    } else if (const Nodes inner = statement->operands(); statement->is("expression_statement") &&
                                                          inner.size() == 1 &&
                                                          inner[0]->is("assignment_expression")) {
        return Setting{inner[0]->field("left"), inner[0]->field("right"), inner[0]->op()};
    }
    return std::nullopt;
}

const Variable* holderOf(const Names& names, const Node* target) {
    while (target->is("subscript_expression")) {
        target = target->field("argument");
    }
    return names.variable(target);
}

/// The value that `target` has when the feed's test fails.
const Node* valueOtherwise(const Names& names, const Node* feed, const Node* target) {
    Nodes candidates;
    if (const Node* otherwise = feed->field("alternative")) {
        candidates = withoutComments(statementsOf(otherwise->operands().back()));
        candidates.resize(candidates.size() == 1 ? 1 : 0);
    } else {
        candidates = statementsOf(feed->parent);
        std::erase_if(candidates, [&](const Node* node) {
            return node->begin >= feed->begin || !(holderOf(names, target)->isWrittenIn(node) ||
                                                   node == holderOf(names, target)->declaration);
        });
    }
    const auto setting = candidates.empty() ? std::nullopt : settingOf(names, candidates.back());
    return setting && setting->op == "=" && sameText(setting->target, target) ? setting->value
                                                                              : nullptr;
}

/// Fills in what the feed says. The target that it sets, or null.
const Node* readFeed(const Names& names, BlockReduction& found) {
    const Node* test = found.feed;
    std::optional<Setting> setting;
    if (test->is("if_statement")) {
        found.steps = withoutComments(statementsOf(test->field("consequence")));
        setting = found.steps.empty() ? std::nullopt : settingOf(names, found.steps.back());
        if (!setting || found.steps.back()->is("declaration") ||
            !holderOf(names, setting->target) ||
            (setting->op != "=" && (setting->op != "+=" || test->field("alternative")))) {
            return nullptr;
        }
        found.steps.pop_back();
        found.value = unbracketed(setting->value);
        found.neutral = valueOtherwise(names, test, setting->target);
    } else {
        setting = settingOf(names, test);
        test = setting && setting->op == "=" ? unbracketed(setting->value) : test;
        if (!test->is("conditional_expression") || test->field("consequence") == nullptr) {
            return nullptr;
        }
        found.value = unbracketed(test->field("consequence"));
        found.neutral = test->field("alternative");
    }
    const auto order = orderingOf(test->field("condition"));
    if (!order || found.neutral == nullptr ||
        names.variable(uncast(order->less)) != found.axis.index ||
        found.axis.index->isUsedIn(setting->target) || found.axis.index->isUsedIn(found.neutral)) {
        return nullptr;
    }
    found.axis.bound = order->greater;
    found.axis.inclusive = !order->strict;
    found.destination = found.feed->is("declaration")
                            ? found.feed->text.substr(0, setting->target->end() - found.feed->begin)
                            : setting->target->text;
    return setting->target;
}

/// Follows the threads' values from the feed on, and notes every way in which they are combined.
class Flow {
public:
    Flow(const Names& names, const Node* feed) : names_(names), feed_(feed) {}

    bool follow(const Variable* holder) {
        if (holder == nullptr || !seen_.insert(holder).second) {
            return holder != nullptr;
        }
        return std::ranges::all_of(holder->uses, [&](const Node* use) {
            const bool earlier =
                use->enclosing("function_definition")->holds(feed_) && use->begin < feed_->end();
            return earlier || followUp(use);
        });
    }

    std::set<Combine> ops;

private:
    bool followCall(const Node* argument, const Node* call) {
        const std::string_view name = calleeOf(call);
        const Nodes arguments = argumentsOf(call);
        const std::size_t place = std::ranges::find(arguments, argument) - arguments.begin();
        if (isOneOf(name, {"atomicAdd", "atomicMax", "atomicMin"})) {
            ops.insert(name == "atomicAdd" ? Combine::Sum
                                           : (name == "atomicMax" ? Combine::Max : Combine::Min));
            return call->parent->is("expression_statement");
        }
        if (const auto op = extremeOf(names_, call)) {
            ops.insert(*op);
            return followUp(call);
        }
        if (const Function* helper = names_.onlyFunctionNamed(name)) {
            return place < helper->parameters.size() && follow(helper->parameters[place]) &&
                   followUp(call);
        }
        return name.starts_with("__shfl") && followUp(call);
    }

    bool followUp(const Node* node) {
        const Node* parent = node->parent;
        if (const auto fold = accumulationAround(names_, node);
            fold && !isBitwise(fold->op) &&
            std::ranges::count(fold->mentions, node) + std::ranges::count(fold->terms, node) > 0) {
            ops.insert(fold->op);
            return follow(holderOf(names_, fold->target));
        }
        if (parent->is("assignment_expression") && parent->op() == "=") {
            const Variable* holder = holderOf(names_, parent->field("left"));
            return node->role == "left" ||
                   (holder != nullptr && holder->parameter && holder->pointers > 0 &&
                    holder->function->holds(feed_)) ||
                   follow(holder);
        }
        if (parent->is("init_declarator")) {
            return follow(names_.declaredIn(parent).front());
        }
        if (parent->is("argument_list")) {
            return uncast(parent->parent) != parent->parent ? followUp(parent->parent)
                                                            : followCall(node, parent->parent);
        }
        if (parent->op() == "+") {
            ops.insert(Combine::Sum);
        }
        // A sum may be scaled on its way into the atomic, as a mean's is.
        const Node* call = parent->enclosing("call_expression");
        const bool scales = isOneOf(parent->op(), {"*", "/"}) && node->role == "left" &&
                            call != nullptr && calleeOf(call) == "atomicAdd" &&
                            std::ranges::none_of(names_.usedIn(parent->field("right")),
                                                 [&](auto* used) { return seen_.contains(used); });
        const bool passes = parent->isAny({"parenthesized_expression", "cast_expression"}) ||
                            (parent->is("subscript_expression") && node->role == "argument") ||
                            (parent->is("conditional_expression") && node->role != "condition");
        return parent->isAny({"return_statement", "expression_statement"}) ||
               ((passes || scales || parent->op() == "+") && followUp(parent));
    }

    const Names& names_;
    const Node* feed_;
    std::set<const Variable*> seen_;
};

/// Whether only the index tells the thread's element from another's, and it serves nothing else.
bool isFedByIndexAlone(const Names& names, const Kernel& kernel, const BlockReduction& found) {
    Nodes parts = found.steps;
    parts.insert(parts.end(), {found.value, found.neutral, found.axis.bound});
    const auto isPlain = [&](const Node* part) {
        const Effects effects = effectsOf(names, part);
        return effects.changesNothing() && effects.launchValues.empty() &&
               std::ranges::all_of(names.usedIn(part), [&](const Variable* used) {
                   return used == found.axis.index || found.feed->holds(used->identifier) ||
                          (used->writes.empty() &&
                           !kernel.launch().device.value(used->identifier).mentions("threadIdx.x"));
               });
    };
    const auto seesGrid = [&](const Node* statement) {
        const auto values = effectsOf(names, statement).launchValues;
        const bool placesOutput = statement->holds(found.output.node) && !found.output.atomic;
        return values.contains("gridDim.x") || (values.contains("blockIdx.x") && !placesOutput &&
                                                statement != found.axis.index->declaration);
    };
    return std::ranges::all_of(parts, isPlain) &&
           std::ranges::all_of(found.axis.index->uses,
                               [&](auto* use) { return found.feed->holds(use); }) &&
           std::ranges::none_of(statementsOf(kernel.body), seesGrid);
}

bool readOutput(const Program& program, const Kernel& kernel, BlockReduction& found) {
    std::vector<Access> writes = accessesOf(program, kernel, kernel.launch());
    std::erase_if(writes, [](const Access& access) { return !access.writes || access.isShared(); });
    if (writes.size() != 1 || !writes[0].exact || writes[0].address.mentions("threadIdx.x")) {
        return false;
    }
    found.output = writes[0];
    return writes[0].address.difference("blockIdx.x") == Poly(writes[0].atomic != nullptr ? 0 : 1);
}

} // namespace

std::optional<BlockReduction> blockReductionOf(const Program& program, const Kernel& kernel) {
    const Names& names = program.names();
    const Effects effects = effectsOf(names, kernel.body);
    if (kernel.escapes || !(effects.barriers || effects.warpWide)) {
        return std::nullopt;
    }
    for (const Variable* index : names.declaredIn(kernel.body)) {
        const auto axis = globalIndex(kernel, *index);
        if (!axis || axis->thread != 0 || axis->grid != 0 || index->uses.empty() ||
            !index->writes.empty() || index->declaration->parent != kernel.body ||
            names.declaredIn(index->declaration).size() != 1) {
            continue;
        }
        BlockReduction found{.axis = *axis, .feed = index->uses.front()};
        while (found.feed->parent != kernel.body) {
            found.feed = found.feed->parent;
        }
        const Node* target = readFeed(names, found);
        const Variable* holder = target != nullptr ? holderOf(names, target) : nullptr;
        Flow flow(names, found.feed);
        if (holder == nullptr || holder->type == "auto" || !readOutput(program, kernel, found) ||
            !isFedByIndexAlone(names, kernel, found) || !gridCovers(kernel, found.axis) ||
            !flow.follow(holder) || flow.ops.size() != 1) {
            continue;
        }
        found.type = holder->type;
        found.op = *flow.ops.begin();
        const bool repeatable = found.op == Combine::Max || found.op == Combine::Min;
        if (repeatable ||
            Frame(names).value(found.neutral) == Poly(found.op == Combine::Sum ? 0 : 1)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace warpsmith::builtin
