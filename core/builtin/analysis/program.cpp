#include "builtin/analysis/program.h"

#include "support/error.h"
#include "support/limits.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

constexpr Integer maxStaticSharedBytes = 48 * 1024;
constexpr int maxVisits = 200;
/// What moves are ranked by where only Python knows a size.
constexpr Integer supposedSize = 4096;

std::string argumentSymbol(const Argument& argument) {
    return (argument.isBuffer() ? "&" : "$") + argument.name;
}

/// The candidate, then the task's headers that it includes, then the task's own definitions.
std::vector<std::string> textsOf(std::string_view source, const Task& task) {
    std::vector<std::string> texts{expandOpaqueMacros(source)};
    std::set<std::string> included;
    for (std::size_t at = 0; at < texts.size(); ++at) {
        const std::string text = texts[at];
        for (const Token& token : tokenise(text)) {
            const auto words = token.kind == Token::Kind::Directive ? tokenise(token.text.substr(1))
                                                                    : std::vector<Token>{};
            if (words.size() != 2 || words[0].text != "include" || words[1].text.size() < 3) {
                continue;
            }
            const std::string name(words[1].text.substr(1, words[1].text.size() - 2));
            for (const auto& [path, bytes] : task.files) {
                if ((path == name || path.ends_with("/" + name)) && included.insert(path).second) {
                    texts.push_back(task.text(path));
                }
            }
        }
    }
    std::string defines;
    for (const auto& [name, value] : task.build.defines) {
        defines += fmt::format("#define {} {}\n", name, value.empty() ? "1" : value);
    }
    texts.push_back(defines);
    return texts;
}

const Node* configurationOf(const Node* call) {
    const auto found = std::ranges::find(call->children, "kernel_call_syntax", &Node::kind);
    return found == call->children.end() ? nullptr : *found;
}

bool isUsed(const Names& names, std::string_view macro) {
    const auto mentions = [&](std::string_view text) {
        return std::ranges::count(tokenise(text), macro, &Token::text) > 0;
    };
    return mentions(names.tree().source()) ||
           std::ranges::any_of(names.macros(),
                               [&](const auto& other) { return mentions(other.second.text.body); });
}

/// A call that takes a kernel and does not launch it.
bool isQuery(const Node* call) {
    return call != nullptr &&
           (calleeOf(call).starts_with("cudaOccupancy") || calleeOf(call).starts_with("cudaFunc"));
}

/// Whether the kernel is named other than where it is declared and in the launches that we found.
bool escapes(const Names& names, const Kernel& kernel) {
    const auto stray = [&](const Node& node) {
        if (!node.isAny({"identifier", "type_identifier"}) || node.text != kernel.name ||
            node.parent->is("function_declarator") || names.variable(&node) != nullptr) {
            return false;
        }
        return !isQuery(node.enclosing("call_expression")) &&
               std::ranges::none_of(kernel.launches, [&](const Launch& launch) {
                   return launch.call->field("function")->holds(&node);
               });
    };
    const auto inMacro = [&](const auto& entry) {
        const std::vector<Token> tokens = tokenise(entry.second.text.body);
        // One that is no longer used has been expanded.
        return std::ranges::find(tokens, kernel.name, &Token::text) != tokens.end() &&
               std::ranges::count(entry.second.text.parameters, kernel.name) == 0 &&
               isUsed(names, entry.first);
    };
    return !names.tree().root()->find(stray).empty() ||
           std::ranges::any_of(names.macros(), inMacro);
}

std::optional<Integer> scalarAt(const Argument& argument, const Size& size) {
    if (argument.value) {
        return static_cast<Integer>(std::clamp(numberAt(*argument.value, size), -1e15, 1e15));
    }
    const auto found =
        std::ranges::find(size.values, argument.name, &SizeValues::value_type::first);
    return found == size.values.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Poly Launch::withBlock(Poly poly) const {
    for (int axis = 0; axis < 3; ++axis) {
        poly = poly.substitute(axisSymbol("blockDim", axis), block[axis]);
    }
    return poly;
}

std::unique_ptr<Program> Program::read(std::string_view source, const Task& task,
                                       const DeviceInfo& device) {
    auto program = std::make_unique<Program>(task, device);
    if (source.size() > limits::sourceBytes || !program->names_.read(textsOf(source, task))) {
        return nullptr;
    }
    program->findKernels();
    return program;
}

void Program::findKernels() {
    for (const Function& function : names_.functions()) {
        if (function.definition->hasChild("__global__") &&
            names_.tree().root()->holds(function.definition) &&
            names_.onlyFunctionNamed(function.name) == &function) {
            kernels_.push_back({function, {}, false});
        }
    }
    if (task_->kind != TaskKind::Native) {
        followLaunchers();
    } else if (const Function* solve = names_.onlyFunctionNamed("solve")) {
        Frame frame(names_);
        for (std::size_t at = 0; at < std::min(solve->parameters.size(), task_->arguments.size());
             ++at) {
            frame.bind(solve->parameters[at], Poly::symbol(argumentSymbol(task_->arguments[at])));
        }
        std::vector<const Function*> stack;
        follow(*solve, frame, stack);
    }
    std::erase_if(kernels_, [](const Kernel& kernel) { return kernel.launches.empty(); });
    for (Kernel& kernel : kernels_) {
        kernel.queried =
            !names_.tree()
                 .root()
                 ->find([&](const Node& node) {
                     return node.text == kernel.name && isQuery(node.enclosing("call_expression"));
                 })
                 .empty();
        kernel.escapes = visits_ > maxVisits || escapes(names_, kernel) ||
                         std::ranges::count(kernel.parameters, nullptr) > 0;
    }
}

/// Python may call any host function that no other calls, with any arguments.
void Program::followLaunchers() {
    std::set<std::string_view> called;
    for (const Node* call : names_.tree().root()->find("call_expression")) {
        called.insert(calleeOf(call));
    }
    for (const Function& function : names_.functions()) {
        if (called.contains(function.name) || function.definition->hasChild("__global__")) {
            continue;
        }
        Frame frame(names_);
        for (const Variable* parameter : function.parameters) {
            if (parameter != nullptr) {
                frame.bind(parameter,
                           Poly::symbol((parameter->isScalar() ? "$" : "&") + parameter->name));
            }
        }
        std::vector<const Function*> stack;
        follow(function, frame, stack);
    }
}

void Program::follow(const Function& function, const Frame& frame,
                     std::vector<const Function*>& stack) {
    // A recursion is followed for two levels below the first, by when its pattern shows.
    if (std::ranges::count(stack, &function) > 2 || ++visits_ > maxVisits) {
        return;
    }
    stack.push_back(&function);
    for (const Node* call : function.body->find("call_expression")) {
        const Node* configuration = configurationOf(call);
        const auto kernel = std::ranges::find(kernels_, calleeOf(call), &Kernel::name);
        if (configuration == nullptr) {
            for (const Function* callee : names_.functionsNamed(calleeOf(call))) {
                if (callee->body->text.find("<<<") != std::string::npos || !callee->result()) {
                    follow(*callee, frame.enter(*callee, call), stack);
                }
            }
        } else if (const Nodes parts = configuration->operands();
                   kernel != kernels_.end() && parts.size() >= 2 &&
                   names_.tree().root()->holds(call) &&
                   argumentsOf(call).size() == kernel->parameters.size()) {
            kernel->launches.push_back({call, parts, frame, frame.enter(*kernel, call),
                                        frame.shape(parts[0]), frame.shape(parts[1])});
        }
    }
    stack.pop_back();
}

int Program::multiprocessors() const {
    return device_->multiprocessors > 0 ? device_->multiprocessors : 128;
}

const Kernel* Program::kernel(std::string_view name) const {
    const auto found = std::ranges::find(kernels_, name, &Kernel::name);
    return found == kernels_.end() ? nullptr : &*found;
}

const Size& Program::timedSize() const {
    static const Size unknown;
    return task_->timed.empty() ? unknown : task_->profiledSize();
}

Valuation Program::at(const Size& size) const {
    return [this, &size](const std::string& symbol) -> std::optional<Integer> {
        if (symbol.starts_with('&')) {
            return 0;
        }
        if (task_->kind != TaskKind::Native && symbol.starts_with('$')) {
            return supposedSize;
        }
        const auto found = std::ranges::find(task_->arguments, symbol, argumentSymbol);
        return found == task_->arguments.end() ? std::nullopt : scalarAt(*found, size);
    };
}

std::optional<Integer> Program::timed(const Poly& poly, const Launch& launch) const {
    const Valuation sizes = at(timedSize());
    return poly.evaluate([&](const std::string& symbol) -> std::optional<Integer> {
        if (symbol.starts_with("blockDim.") || symbol.starts_with("gridDim.")) {
            const Shape& shape = symbol.starts_with('b') ? launch.block : launch.grid;
            return shape[symbol.back() - 'x'].evaluate(sizes);
        }
        const bool first = symbol.starts_with("threadIdx.") || symbol.starts_with("blockIdx.") ||
                           symbol.starts_with('#');
        return first ? 0 : sizes(symbol);
    });
}

const Argument* Program::bufferOf(const Poly& pointer) const {
    const auto found = std::ranges::find(task_->arguments, bufferSymbol(pointer), argumentSymbol);
    return found == task_->arguments.end() ? nullptr : &*found;
}

bool Program::fits(const Kernel& kernel, const Launch& launch, const Size& size) const {
    const auto number = [&](const Poly& poly) { return poly.evaluate(at(size)).value_or(1); };
    const double threads = static_cast<double>(number(launch.block[0])) *
                           static_cast<double>(number(launch.block[1])) *
                           static_cast<double>(number(launch.block[2]));
    Integer limit = device_->maxThreadsPerBlock;
    for (const Node* bounds : kernel.definition->find("launch_bounds")) {
        const Nodes given = bounds->operands();
        limit = given.empty() ? limit : launch.device.value(given[0]).constant().value_or(limit);
    }
    double sharedBytes = 0;
    for (const Variable* variable : names_.declaredIn(kernel.body)) {
        double bytes = variable->isShared() ? sizeOfType(variable->type) : 0;
        for (const Node* dimension : variable->dimensions) {
            bytes *= static_cast<double>(number(launch.device.value(dimension)));
        }
        sharedBytes += bytes;
    }
    return threads >= 1 && threads <= static_cast<double>(limit) && number(launch.block[2]) <= 64 &&
           number(launch.grid[1]) <= maxGridHeight && number(launch.grid[2]) <= maxGridHeight &&
           sharedBytes <= maxStaticSharedBytes;
}

bool Program::isLaunchable() const {
    std::vector<Size> sizes = task_->timed.empty() ? std::vector{timedSize()} : task_->timed;
    sizes.insert(sizes.end(), task_->checked.begin(), task_->checked.end());
    for (const Kernel& kernel : kernels_) {
        for (const Launch& launch : kernel.launches) {
            if (!std::ranges::all_of(
                    sizes, [&](const Size& size) { return fits(kernel, launch, size); })) {
                return false;
            }
        }
    }
    return true;
}

std::string bufferSymbol(const Poly& pointer) {
    for (const std::string& symbol : pointer.symbols()) {
        // Only the buffer itself stands as a plain term; one that an index is loaded from does not.
        if (symbol.starts_with('&') && pointer.difference(symbol).constantTerm() == 1) {
            return symbol;
        }
    }
    return {};
}

bool mayAlias(const Poly& first, const Poly& second) {
    const std::string a = bufferSymbol(first);
    const std::string b = bufferSymbol(second);
    return a.empty() || b.empty() || a == b;
}

} // namespace warpsmith::builtin
