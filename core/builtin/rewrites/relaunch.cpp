#include "builtin/rewrites/relaunch.h"

#include "builtin/analysis/effects.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

std::string bracketed(const Node* node, const std::string& text) {
    return operandText(node) == node->text && !node->is("identifier") ? text
           : text.find(' ') == std::string::npos                      ? text
                                                                      : "(" + text + ")";
}

/// What a kernel's variable is called, or comes to, where the kernel is launched.
std::optional<std::string> variableAtLaunch(const Program& program, const Kernel& kernel,
                                            const Launch& launch, const Variable& variable) {
    const auto given = [&](const Variables& parameters, const Nodes& arguments) -> const Node* {
        const std::size_t place = std::ranges::find(parameters, &variable) - parameters.begin();
        return place < std::min(parameters.size(), arguments.size()) ? arguments[place] : nullptr;
    };
    const Node* argument = given(kernel.parameters, argumentsOf(launch.call));
    argument = argument != nullptr
                   ? argument
                   : given(kernel.templateParameters, templateArgumentsOf(launch.call));
    if (argument != nullptr) {
        const Effects effects = effectsOf(program.names(), argument);
        return effects.assigns || effects.stores ? std::nullopt
                                                 : std::optional(operandText(argument));
    }
    if (variable.function == nullptr && !variable.parameter &&
        program.names().variableAt(variable.name, launch.call) == &variable &&
        variable.declaration->enclosing("namespace_definition") == nullptr) {
        return variable.name;
    }
    const auto inner = variable.initial != nullptr && !variable.isUsedIn(variable.initial)
                           ? atLaunch(program, kernel, launch, variable.initial)
                           : std::nullopt;
    return inner ? std::optional(bracketed(variable.initial, *inner)) : std::nullopt;
}

std::string blocksText(const AxisLaunch& axis, const std::string& extent) {
    std::string text = fmt::format("({0} + {1} - 1) / {1}", extent, axis.span);
    if (axis.span == "1") {
        text = extent;
    } else if (axis.span.find_first_not_of("0123456789") == std::string::npos) {
        text = fmt::format("({} + {}) / {}", extent, std::stoi(axis.span) - 1, axis.span);
    }
    if (!axis.limit.empty()) {
        text =
            fmt::format("{} < {} * {} ? {} : {}", extent, axis.limit, axis.span, text, axis.limit);
    }
    return axis.positive ? text : fmt::format("{} < 1 ? 1 : {}", extent, text);
}

std::string listText(std::vector<std::string> parts) {
    while (parts.size() > 1 && parts.back() == "1") {
        parts.pop_back();
    }
    return join(parts, ", ");
}

/// One place in the source that launches the kernel, and what it is to say.
struct Site {
    const Launch* launch = nullptr;
    std::vector<std::string> grid{"1", "1", "1"};
    std::vector<std::string> block{"1", "1", "1"};
};

class Relauncher {
public:
    Relauncher(const Program& program, const Kernel& kernel, Edits& edits)
        : names_(program.names()), kernel_(kernel), edits_(edits) {}

    bool plan(const Launch& launch, const std::vector<AxisLaunch>& axes) {
        if (std::ranges::any_of(sites_,
                                [&](auto& site) { return site.launch->call == launch.call; })) {
            return true;
        }
        Site site{&launch};
        const auto components = componentsOf(names_, launch.configuration[0]);
        for (int at = 0; at < 3; ++at) {
            const auto axis = std::ranges::find(axes, at, &AxisLaunch::grid);
            if (axis != axes.end()) {
                const auto extent = axis->extent(launch);
                if (!extent) {
                    return false;
                }
                site.grid[at] = blocksText(*axis, *extent);
                site.block[axis->thread] = axis->threads;
            } else if (components && at < std::ssize(*components)) {
                site.grid[at] = (*components)[at]->str();
                kept_.push_back((*components)[at]);
            } else if (!components && launch.grid[at] != Poly(1)) {
                site.grid[at] =
                    fmt::format("{}.{}", operandText(launch.configuration[0]), "xyz"[at]);
                kept_.push_back(launch.configuration[0]);
            }
        }
        gone_.insert(gone_.end(), launch.configuration.begin(), launch.configuration.begin() + 2);
        sites_.push_back(site);
        return true;
    }

    void write() {
        while (removeOneUnused()) {
        }
        std::map<const Node*, FreshNames> fresh;
        for (const Site& site : sites_) {
            const Node* host = site.launch->call->enclosing("function_definition");
            writeSite(site, fresh.try_emplace(host, host, names_.fileNames()).first->second);
        }
    }

private:
    bool isGone(const Node* node) const {
        const auto holds = [&](const Node* outer) { return outer->holds(node); };
        return std::ranges::any_of(gone_, holds) && std::ranges::none_of(kept_, holds);
    }

    /// The statements that set a variable up, if the old launches were all that read it.
    std::optional<Nodes> unused(const Variable& variable) const {
        Nodes statements;
        for (const Node* write : variable.writes) {
            const Node* statement = loneStatementOf(write);
            if (statement == nullptr || statement->parent != variable.declaration->parent ||
                (statement->is("if_statement") &&
                 !effectsOf(names_, statement->field("condition")).isFormula())) {
                return std::nullopt;
            }
            statements.push_back(statement);
        }
        const auto spent = [&](const Node* use) {
            return isGone(use) || std::ranges::any_of(statements, [&](const Node* statement) {
                       return statement->holds(use);
                   });
        };
        const bool dead = !variable.uses.empty() && std::ranges::all_of(variable.uses, spent);
        return dead ? std::optional(statements) : std::nullopt;
    }

    bool removeOneUnused() {
        for (const Variable& variable : names_.variables()) {
            const Node* declaration = variable.declaration;
            if (variable.function == nullptr || variable.function == kernel_.definition ||
                !declaration->parent->is("compound_statement") || isGone(declaration) ||
                !unused(variable) || effectsOf(names_, declaration).assigns) {
                continue;
            }
            // A declaration of several goes whole, and its variables may serve each other.
            Nodes statements{declaration};
            gone_.push_back(declaration);
            const Variables declared = names_.declaredIn(declaration);
            if (!std::ranges::all_of(declared,
                                     [&](auto* each) { return unused(*each).has_value(); })) {
                gone_.pop_back();
                continue;
            }
            for (const Variable* each : declared) {
                const Nodes writes = *unused(*each);
                statements.insert(statements.end(), writes.begin(), writes.end());
                freed_.insert(each);
            }
            for (const Node* statement : statements) {
                gone_.push_back(statement);
                edits_.remove(statement);
            }
            return true;
        }
        return false;
    }

    void writeSite(const Site& site, FreshNames& fresh) {
        const Node* statement = site.launch->call->parent;
        const bool canDeclare =
            statement->is("expression_statement") && statement->parent->is("compound_statement");
        for (const int part : {1, 0}) {
            const Node* old = site.launch->configuration[part];
            const std::vector<std::string>& parts = part == 0 ? site.grid : site.block;
            const std::string list = listText(parts);
            const bool flat = list == parts[0];
            if (!canDeclare || (flat && list.size() < 20)) {
                edits_.replace(old, flat ? list : "dim3(" + list + ")");
                continue;
            }
            const Variable* variable = names_.variable(old);
            const std::string name =
                freed_.erase(variable) > 0 && variable->declaration->parent == statement->parent
                    ? variable->name
                    : fresh.take(part == 0 ? "grid" : "block");
            std::string line = fmt::format("const dim3 {}({});", name, list);
            if (line.size() > 96 && !flat) {
                const std::string gap = ",\n" + std::string(name.size() + 12, ' ');
                line = fmt::format("const dim3 {}({}{}{});", name, parts[0], gap,
                                   parts[2] == "1" ? parts[1] : parts[1] + gap + parts[2]);
            }
            edits_.insertAbove(statement, line);
            edits_.replace(old, name);
        }
    }

    const Names& names_;
    const Kernel& kernel_;
    Edits& edits_;
    std::vector<Site> sites_;
    Nodes gone_;
    Nodes kept_;
    std::set<const Variable*> freed_;
};

} // namespace

std::optional<std::string> atLaunch(const Program& program, const Kernel& kernel,
                                    const Launch& launch, const Node* expression) {
    Edits edits;
    for (const Node* name :
         expression->find([](const Node& node) { return node.children.empty(); })) {
        const Variable* variable = program.names().variable(name);
        const Macro* macro = program.names().macro(name->text);
        std::optional<std::string> text = name->str();
        if (variable != nullptr && !name->parent->is("qualified_identifier")) {
            text = variableAtLaunch(program, kernel, launch, *variable);
        } else if (macro != nullptr && !macro->text.takesArguments &&
                   !launch.device.value(name).constant()) {
            text.reset(); // It names the kernel's parameters.
        } else if (name->is("identifier") && name->role == "function") {
            const Function* helper = program.names().onlyFunctionNamed(name->text);
            const bool deviceOnly = helper != nullptr &&
                                    helper->definition->hasChild("__device__") &&
                                    !helper->definition->hasChild("__host__");
            text = deviceOnly ? std::nullopt : text;
        }
        if (!text) {
            return std::nullopt;
        }
        edits.replace(name, *text);
    }
    return edits.render(expression);
}

AxisLaunch launchOf(const Program& program, const Kernel& kernel, const Axis& axis,
                    std::string threads, std::string span) {
    const auto extent = [&program, &kernel, axis](const Launch& launch) {
        auto text = atLaunch(program, kernel, launch, uncast(axis.bound));
        if (text && uncast(axis.bound)->is("binary_expression") &&
            !isOneOf(uncast(axis.bound)->op(), {"*", "/", "%", "+", "-"})) {
            text = "(" + *text + ")";
        }
        return text && axis.inclusive ? *text + " + 1" : text;
    };
    const bool positive = std::ranges::all_of(
        kernel.launches, [&](const Launch& launch) { return axis.extent(launch).isPositive(); });
    return {axis.thread, axis.grid, std::move(threads), std::move(span), "", extent, positive};
}

bool relaunch(const Program& program, const Kernel& kernel, const std::vector<AxisLaunch>& axes,
              Edits& edits) {
    Relauncher relauncher(program, kernel, edits);
    if (!std::ranges::all_of(kernel.launches,
                             [&](const Launch& launch) { return relauncher.plan(launch, axes); })) {
        return false;
    }
    relauncher.write();
    std::vector<std::string> threads(axes.size());
    std::ranges::transform(axes, threads.begin(), &AxisLaunch::threads);
    for (const Node* bounds : kernel.definition->find("launch_bounds")) {
        edits.replace(bounds, fmt::format("__launch_bounds__({})", join(threads, " * ")));
    }
    return true;
}

std::optional<Nodes> componentsOf(const Names& names, const Node* shape) {
    const Node* node = unbracketed(shape);
    if (const Variable* variable = names.variable(node);
        variable != nullptr && isOneOf(variable->type, {"dim3", "auto"})) {
        const bool fixed = variable->writes.empty() && variable->initial != nullptr &&
                           !variable->parameter && !variable->isUsedIn(variable->initial);
        return fixed ? componentsOf(names, variable->initial) : std::nullopt;
    }
    if (node->is("compound_literal_expression")) {
        return node->field("value")->operands();
    }
    if (calleeOf(node) == "dim3" || node->isAny({"initializer_list", "argument_list"})) {
        const Nodes parts = node->is("call_expression") ? argumentsOf(node) : node->operands();
        return parts.size() == 1 ? componentsOf(names, parts.front()) : parts;
    }
    const Function* helper = names.onlyFunctionNamed(calleeOf(node));
    const Node* type = helper != nullptr ? helper->definition->field("type") : nullptr;
    return type != nullptr && type->text == "dim3" ? std::nullopt : std::optional(Nodes{node});
}

const Node* topLevelOf(const Node* node) {
    while (node->parent->parent != nullptr) {
        node = node->parent;
    }
    return node;
}

const Node* withLeadingComments(const Node* first) {
    const Nodes& siblings = first->parent->children;
    for (auto at = std::ranges::find(siblings, first); at != siblings.begin();) {
        const Node* above = *--at;
        if (!above->is("comment") || !above->startsLine() || first->begin > above->end() + 1) {
            break;
        }
        first = above;
    }
    return first;
}

Constants::Constants(const Program& program)
    : names_(program.names().tree().root(), program.names().fileNames()) {}

std::string Constants::add(const std::string& wanted, Integer value, std::string_view meaning) {
    std::string name = names_.take(wanted);
    lines_ += fmt::format("constexpr int {} = {}; // {}\n", name, value, meaning);
    return name;
}

std::string Constants::addFunction(const std::string& wanted, std::string_view definition) {
    std::string name = names_.take(wanted);
    lines_ += fmt::format(fmt::runtime(definition), name);
    return name;
}

void Constants::declare(const Kernel& kernel, Edits& edits) const {
    const Node* first = topLevelOf(kernel.definition);
    for (const Launch& launch : kernel.launches) {
        first = launch.call->begin < first->begin ? topLevelOf(launch.call) : first;
    }
    first = withLeadingComments(first);
    edits.replace(first->begin, first->begin, lines_.empty() ? "" : lines_ + "\n");
}

void noteRewrite(const Kernel& kernel, std::string_view fact, Edits& edits) {
    if (const Nodes statements = statementsOf(kernel.body); !statements.empty()) {
        edits.insertAbove(statements.front(), fmt::format("// As rewritten, {}.", fact));
    }
}

int powerOfTwo(double value, int least, int most) {
    int result = least;
    while (result < value && result < most) {
        result *= 2;
    }
    return result;
}

double extentOf(const Program& program, const Launch& launch, const Axis& axis) {
    return static_cast<double>(
        std::max<Integer>(program.timed(axis.extent(launch), launch).value_or(1 << 20), 1));
}

double valuesOf(const Program& program, const Launch& launch, const Domain& domain) {
    double values = 1;
    for (int along = 0; along < 3; ++along) {
        const auto axis = std::ranges::find(domain.axes, along, &Axis::grid);
        values *= axis != domain.axes.end()
                      ? extentOf(program, launch, *axis)
                      : static_cast<double>(std::max<Integer>(
                            program.timed(launch.grid[along], launch).value_or(1), 1));
    }
    return values;
}

std::vector<Access> accessesPerValue(const Program& program, const Kernel& kernel,
                                     const Launch& launch, const Domain& domain) {
    std::vector<Access> accesses = accessesOf(program, kernel, launch);
    for (Access& access : accesses) {
        access.trips = 1;
        for (const Node* loop = access.node->enclosingLoop(); domain.holds(loop);
             loop = loop->enclosingLoop()) {
            access.trips *=
                loop->field("body")->holds(access.node) ? tripsOf(program, launch, loop) : 1;
        }
    }
    return accesses;
}

} // namespace warpsmith::builtin
