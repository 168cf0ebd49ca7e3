#include "builtin/analysis/handover.h"

#include "builtin/analysis/between.h"
#include "builtin/analysis/dense.h"
#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/analysis/reductions.h"
#include "builtin/analysis/types.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

const Launch* onlyLaunchAt(const Kernel& kernel, const Node* call) {
    const bool once = std::ranges::count(kernel.launches, call, &Launch::call) == 1;
    return once ? &*std::ranges::find(kernel.launches, call, &Launch::call) : nullptr;
}

class Reader {
public:
    Reader(const Program& program, const Kernel& producer, const Domain& domain,
           const Launch& first)
        : program_(program), names_(program.names()), producer_(producer), domain_(domain),
          found_{.first = &first}, carving_(program) {}

    std::optional<Handover> read() {
        if (!findConsumer()) {
            return std::nullopt;
        }
        made_ = carving_.accessesAt(producer_, *found_.first);
        taken_ = carving_.accessesAt(*found_.consumer, *found_.second);
        // Of several stores, the last is the first after which all the others have been made.
        const bool beside = standsBeside();
        for (std::size_t at = made_.size(); at-- > 0;) {
            const Access& store = made_[at];
            const auto isRead = [&](const Access& other) { return mayOverlap(store, other); };
            if (store.writes && (beside || std::ranges::any_of(taken_, isRead))) {
                found_.store = store;
                const bool fits = isPlainStore() && hasSameTemplate() && macrosAgree() &&
                                  (beside ? findPlace() : findUses()) && sharesNothingElse() &&
                                  matchIndices();
                found_.needed = beside || isNeeded();
                return fits ? std::optional(found_) : std::nullopt;
            }
        }
        return std::nullopt;
    }

private:
    /// The parameters of a kernel's template, less the last ones that only give a type to one
    /// argument, such as a functor. Those go to `loose`.
    static Nodes sharedParameters(const Kernel& kernel, const Node* call, Variables& loose) {
        Nodes parameters = templateParametersOf(kernel);
        for (; parameters.size() > templateArgumentsOf(call).size(); parameters.pop_back()) {
            const std::string_view name = typeNameOf(parameters.back());
            const auto typed = std::ranges::find(kernel.parameters, name, &Variable::type);
            const Nodes mentions = kernel.definition->find(
                [&](const Node& node) { return node.children.empty() && node.text == name; });
            if (typed == kernel.parameters.end() || !(*typed)->isScalar() || mentions.size() != 1) {
                break;
            }
            loose.push_back(*typed);
        }
        return parameters;
    }

    /// Whether the names of a template's parameters mean the same in both kernels.
    bool hasSameTemplate() {
        Variables own;
        const Nodes shared = sharedParameters(producer_, found_.first->call, own);
        const Nodes other = sharedParameters(*found_.consumer, found_.second->call, found_.loose);
        const Nodes given = templateArgumentsOf(found_.second->call);
        // A lone type that is deduced must be that of the buffer between them.
        return std::ranges::equal(shared, other, sameText) &&
               std::ranges::equal(templateArgumentsOf(found_.first->call), given, sameText) &&
               (given.size() == shared.size() ||
                (shared.size() == 1 && typeNameOf(shared.front()) == found_.store.type()));
    }

    /// A macro that names one of the consumer's parameters must find the same value in the
    /// producer.
    bool macrosAgree() const {
        const auto givenAs = [](const Kernel& kernel, const Launch& launch, std::string_view name) {
            const auto found = std::ranges::find(kernel.parameters, name, &Variable::name);
            return found == kernel.parameters.end()
                       ? nullptr
                       : argumentsOf(launch.call)[found - kernel.parameters.begin()];
        };
        for (const auto& [name, macro] : names_.macros()) {
            const bool used = contains(found_.consumer->body->text, name);
            for (const Token& word : used ? tokenise(macro.text.body) : std::vector<Token>{}) {
                const Node* theirs = givenAs(*found_.consumer, *found_.second, word.text);
                const Node* own = givenAs(producer_, *found_.first, word.text);
                if (theirs != nullptr &&
                    std::ranges::count(macro.text.parameters, word.text) == 0 &&
                    (own == nullptr || !sameText(own, theirs))) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Whether a file-level name of the consumer's would mean something else in the producer.
    bool hidesNameOf(const Kernel& consumer) const {
        const Variables own = names_.declaredIn(producer_.definition);
        return std::ranges::any_of(names_.usedIn(consumer.body), [&](const Variable* used) {
            return used->function == nullptr &&
                   std::ranges::count(own, used->name, &Variable::name) > 0;
        });
    }

    bool findConsumer() {
        const Node* call = callAfter(names_, *found_.first);
        const Kernel* consumer = call != nullptr ? program_.kernel(calleeOf(call)) : nullptr;
        const auto domain = consumer != nullptr ? domainOf(program_, *consumer) : std::nullopt;
        if (!domain || consumer == &producer_ || consumer->queried || producer_.queried ||
            !domain->exits.empty() || !domain->repeatable ||
            wholeOf(*consumer)->parent != wholeOf(producer_)->parent || hidesNameOf(*consumer) ||
            consumer->definition->begin > call->begin ||
            producer_.definition->begin > call->begin) {
            return false;
        }
        found_.consumer = consumer;
        found_.domain = std::make_shared<const Domain>(*domain);
        found_.second = onlyLaunchAt(*consumer, call);
        const auto isPlain = [&](const Node* statement) {
            return effectsOf(names_, statement).launchValues.empty();
        };
        const auto streamOf = [](const Launch& launch) {
            return launch.configuration.size() > 3 ? launch.configuration[3]->text : "";
        };
        const auto changes = [&](const Node* argument) {
            return !effectsOf(names_, argument).isFormula();
        };
        return found_.second != nullptr && streamOf(*found_.first) == streamOf(*found_.second) &&
               std::ranges::all_of(domain->preamble, isPlain) &&
               std::ranges::all_of(domain->body, isPlain) &&
               std::ranges::none_of(argumentsOf(call), changes) &&
               std::ranges::none_of(argumentsOf(found_.first->call), changes);
    }

    /// `a[i] = v;` or `a[i] += v;`, which is reached through nothing but blocks and counted loops.
    bool isPlainStore() {
        const Node* place = found_.store.node;
        if (!found_.store.exact || !place->is("subscript_expression") || place->role != "left" ||
            !place->parent->parent->is("expression_statement") || !domain_.holds(place) ||
            !effectsOf(names_, indexOf(place)).isFormula()) {
            return false;
        }
        for (const Node* outer = place->parent->parent->parent; domain_.holds(outer);
             outer = outer->parent) {
            const auto loop = countedLoop(names_, outer);
            if (loop && loop->bound != nullptr && loop->step == nullptr &&
                jumpsOutOf(outer->field("body")).empty()) {
                const Poly turn = Poly::symbol(loop->iteration());
                const bool counts = found_.first->device.value(loop->variable->initial) == Poly();
                loops_.push_back({turn, found_.first->device.trips(*loop),
                                  found_.store.address.difference(loop->iteration()),
                                  counts ? loop->variable : nullptr});
            } else if (!outer->is("compound_statement")) {
                return false;
            }
        }
        return true;
    }

    /// Whether the kernels hand nothing over, but are element-wise and read an input in common.
    bool standsBeside() const {
        bool shares = false;
        for (const Access& own : made_) {
            for (const Access& other : taken_) {
                if (domain_.holds(own.node->enclosingLoop()) ||
                    found_.domain->holds(other.node->enclosingLoop()) ||
                    (mayOverlap(own, other) && (own.writes || other.writes))) {
                    return false;
                }
                shares |= mayOverlap(own, other);
            }
        }
        return shares;
    }

    /// For kernels side by side: the consumer's own store says which element each thread has.
    bool findPlace() {
        const auto store = std::ranges::find_if(taken_, &Access::writes);
        const std::string buffer =
            store != taken_.end() && store->exact ? bufferSymbol(store->address) : "";
        if (!buffer.empty()) {
            read_ = store->address - Poly::symbol(buffer) +
                    Poly::symbol(bufferSymbol(found_.store.address));
        }
        return !buffer.empty();
    }

    /// Whether the consumer makes all its accesses to the stored buffer at one element.
    bool findUses() {
        for (const Access& use : taken_) {
            if (!mayOverlap(use, found_.store)) {
                continue;
            }
            read_ = found_.uses.empty() ? use.address : read_;
            if (!use.exact || use.atomic != nullptr || use.address != read_ ||
                use.type() != found_.store.type() || !found_.domain->holds(use.node)) {
                return false;
            }
            found_.uses.push_back(use.node);
        }
        return true;
    }

    /// Whether `access` is to the element of its own buffer that `address` is of the stored one.
    static bool isLevelWith(const Access& access, const Poly& address) {
        const std::string buffer = bufferSymbol(access.address);
        return access.exact && !buffer.empty() &&
               access.address - Poly::symbol(buffer) ==
                   address - Poly::symbol(bufferSymbol(address));
    }

    /// Whether the kernels meet only at one place of each buffer, which the producer is done with.
    bool sharesNothingElse() const {
        const Access& store = found_.store;
        const Node* statement = store.node->parent->parent;
        return std::ranges::all_of(made_, [&](const Access& own) {
            const bool done = isLevelWith(own, store.address) && own.node->begin < statement->end();
            // The passes of a row are over before its last begins.
            const bool over = loops_.size() == 1 &&
                              own.node->begin < statement->enclosingLoop()->begin &&
                              own.root == store.root && isInSameRow(own);
            const auto clashes = [&](const Access& use) {
                return (use.writes || own.writes) && mayOverlap(use, own) &&
                       !(done && isLevelWith(use, read_) && use.type() == own.type());
            };
            return mayOverlap(own, store) ? done || over : std::ranges::none_of(taken_, clashes);
        });
    }

    /// Whether an earlier loop's access goes over the elements that the store's loop does.
    bool isInSameRow(const Access& access) const {
        const Node* around = access.node->enclosingLoop();
        const auto loop = around != nullptr ? countedLoop(names_, around) : std::nullopt;
        return loop && access.exact && found_.first->device.trips(*loop) == loops_.front().extent &&
               access.address.substitute(loop->iteration(), loops_.front().value) ==
                   found_.store.address;
    }

    bool matchIndices() {
        const Poly& written = found_.store.address;
        const Poly given = found_.first->device.value(found_.store.node->field("argument"));
        const Poly base = carving_.within(given, given);
        const Poly start = Poly::symbol(bufferSymbol(written));
        std::vector<Digit> digits = axisDigits(*found_.first, domain_, written);
        digits.insert(digits.end(), loops_.begin(), loops_.end());
        const auto theirs = denseOrder(digits, written, start);
        const auto own =
            denseOrder(axisDigits(*found_.second, *found_.domain, read_), read_, start);
        if (!theirs || !own || lengthOf(*theirs) != lengthOf(*own)) {
            return false;
        }
        for (const Access& other : base == start ? taken_ : std::vector<Access>{}) {
            if (other.node->is("subscript_expression") && !mayOverlap(other, found_.store) &&
                isLevelWith(other, read_) && effectsOf(names_, indexOf(other.node)).isFormula() &&
                found_.second->device.value(indexOf(other.node)) == read_ - start) {
                found_.level.push_back(indexOf(other.node));
            }
        }
        std::vector<const Axis*> below;
        for (const Digit& digit : *own) {
            const auto same = std::ranges::find_if(*theirs, [&](const Digit& other) {
                return other.stride == digit.stride && other.extent == digit.extent &&
                       other.variable != nullptr;
            });
            // Otherwise the index comes from the store's subscript, which must count from the
            // start.
            if (digit.axis == nullptr || (same == theirs->end() && base != start)) {
                return false;
            }
            found_.indices.push_back({digit.axis, same != theirs->end() ? same->variable : nullptr,
                                      below, &digit == &own->back()});
            below.push_back(digit.axis);
        }
        return true;
    }

    bool isNeeded() const {
        const Access& store = found_.store;
        const Argument* argument = program_.bufferOf(store.address);
        const bool allocated = bufferSymbol(store.address).find('@') != std::string::npos;
        if (argument != nullptr ? argument->role != Role::Scratch : !allocated) {
            return true;
        }
        for (const Kernel& kernel : program_.kernels()) {
            for (const Launch& launch : kernel.launches) {
                const auto reads = [&](const Access& other) {
                    return other.reads && mayOverlap(other, store);
                };
                if (kernel.escapes ||
                    (&launch != found_.second &&
                     std::ranges::any_of(carving_.accessesAt(kernel, launch), reads))) {
                    return true;
                }
            }
        }
        // A copy, a library or a kernel that we have not read may take the buffer.
        const auto takes = [&](const Node& node) {
            const std::string_view name = calleeOf(&node);
            const Node* function = node.enclosing("function_definition");
            if (!node.is("call_expression") || function == nullptr ||
                function->hasChild("__global__") || function->hasChild("__device__") ||
                program_.kernel(name) != nullptr || name.starts_with("cudaMalloc") ||
                name.starts_with("cudaFree") || name.starts_with("cudaMemset")) {
                return false;
            }
            const Function* callee = names_.onlyFunctionNamed(name);
            const bool followed = callee != nullptr &&
                                  names_.tree().root()->holds(callee->definition) &&
                                  !callee->definition->hasChild("__global__");
            return !followed && std::ranges::any_of(argumentsOf(&node), [&](const Node* given) {
                return !uncast(given)->is("call_expression") &&
                       !std::ranges::all_of(names_.usedIn(given), &Variable::isScalar);
            });
        };
        return !names_.tree().root()->find(takes).empty();
    }

    const Program& program_;
    const Names& names_;
    const Kernel& producer_;
    const Domain& domain_;
    Handover found_;
    Carving carving_;
    std::vector<Access> made_;
    std::vector<Access> taken_;
    std::vector<Digit> loops_;
    Poly read_; ///< Where the consumer finds its element.
};

} // namespace

const Node* wholeOf(const Kernel& kernel) {
    const Node* parent = kernel.definition->parent;
    return parent->is("template_declaration") ? parent : kernel.definition;
}

std::optional<Handover> handoverOf(const Program& program, const Kernel& producer) {
    const auto domain = program.kernels().size() > 1 ? domainOf(program, producer) : std::nullopt;
    if (!domain || !domain->exits.empty()) {
        return std::nullopt;
    }
    for (const Launch& launch : producer.launches) {
        if (auto found = onlyLaunchAt(producer, launch.call) != nullptr
                             ? Reader(program, producer, *domain, launch).read()
                             : std::nullopt) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace warpsmith::builtin
