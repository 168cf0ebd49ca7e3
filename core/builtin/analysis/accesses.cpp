#include "builtin/analysis/accesses.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/types.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

constexpr double guessedTrips = 32;
constexpr int sectorBytes = 32;

/// The pointer or array variable that an address is computed from.
const Variable* pointerIn(const Names& names, const Node* expression) {
    const Node* node = uncast(expression);
    if (node->is("binary_expression") && isOneOf(node->op(), {"+", "-"})) {
        const Variable* left = pointerIn(names, node->field("left"));
        return left != nullptr ? left : pointerIn(names, node->field("right"));
    }
    if (node->is("pointer_expression") && node->op() == "&") {
        for (node = unbracketed(node->field("argument")); node->is("subscript_expression");) {
            node = unbracketed(node->field("argument"));
        }
        const Variable* owner = names.variable(node);
        return owner != nullptr && owner->isShared() ? owner : pointerIn(names, node);
    }
    const Variable* variable = names.variable(node);
    if (variable != nullptr && variable->type == "auto" && variable->isScalar()) {
        const bool derived = variable->initial != nullptr &&
                             !variable->isUsedIn(variable->initial) &&
                             pointerIn(names, variable->initial) != nullptr;
        return derived ? variable : nullptr;
    }
    return variable != nullptr && !variable->isScalar() ? variable : nullptr;
}

/// Null if the pointer may have been aimed elsewhere since.
const Variable* rootOf(const Names& names, const Variable* pointer) {
    for (int depth = 0; pointer != nullptr && depth < 16; ++depth) {
        const auto aims = [](const Node* write) {
            return !isOneOf(write->op(), {"+=", "-=", "++", "--"});
        };
        if (pointer->array || pointer->isShared()) {
            return pointer;
        }
        if (std::ranges::any_of(pointer->writes, aims)) {
            return nullptr;
        }
        const bool member = pointer->initial != nullptr && pointer->initial->is("field_expression");
        if (pointer->parameter || member) {
            return pointer;
        }
        pointer = pointer->initial != nullptr ? pointerIn(names, pointer->initial) : nullptr;
    }
    return nullptr;
}

bool isElement(const Node& node) {
    const bool element = node.is("subscript_expression") ||
                         (node.is("pointer_expression") && node.op() == "*") ||
                         (node.is("field_expression") && node.op() == "->");
    if (!element) {
        return false;
    }
    const Node* place = withBrackets(&node);
    return !(place->parent->is("subscript_expression") && place->role == "argument") &&
           !(place->parent->is("pointer_expression") && place->parent->op() == "&");
}

Access elementAccess(const Names& names, const Frame& frame, const Node* node) {
    const Node* base = unbracketed(node->field("argument"));
    std::size_t subscripts = 1;
    for (; base->is("subscript_expression"); ++subscripts) {
        base = unbracketed(base->field("argument"));
    }
    Access access{.node = node, .pointer = pointerIn(names, base)};
    access.writes = isWritten(node);
    access.reads = !access.writes || withBrackets(node)->parent->op() != "=";
    access.address = frame.addressOf(node);
    access.exact = access.pointer != nullptr && uncast(base) == base &&
                   !node->is("field_expression") && access.pointer->pointers <= 1 &&
                   !withBrackets(node)->parent->is("field_expression") &&
                   subscripts == std::max<std::size_t>(access.pointer->dimensions.size(), 1);
    return access;
}

Access passedAccess(const Names& names, const Frame& frame, const Node* call,
                    const Node* argument) {
    const std::string_view callee = calleeOf(call);
    Access access{.node = argument, .pointer = pointerIn(names, argument), .reads = true};
    access.address = frame.value(argument);
    access.atomic = isAtomic(callee) ? call : nullptr;
    access.exact = (access.atomic != nullptr || callee == "__ldg") &&
                   uncast(argument) == unbracketed(argument);
    const Effects effects = effectsOf(names, call);
    access.writes = access.atomic != nullptr ||
                    (!access.pointer->isConst() && (effects.stores || effects.opaque));
    if (callee == "__ldg") {
        access.node = call;
    }
    return access;
}

std::vector<Access> findAccesses(const Names& names, const Frame& frame, const Node* body) {
    std::vector<Access> found;
    for (const Node* node : body->find([](const Node& inner) {
             return isElement(inner) || (inner.is("call_expression") && uncast(&inner) == &inner);
         })) {
        if (isElement(*node)) {
            found.push_back(elementAccess(names, frame, node));
            continue;
        }
        for (const Node* argument : argumentsOf(node)) {
            if (pointerIn(names, argument) != nullptr) {
                found.push_back(passedAccess(names, frame, node, argument));
            }
        }
    }
    return found;
}

} // namespace

int Access::bytes() const {
    return exactSizeOf(element).value_or(sizeOfType(element));
}

std::vector<Access> accessesOf(const Program& program, const Kernel& kernel, const Launch& launch) {
    std::vector<Access> accesses = findAccesses(program.names(), launch.device, kernel.body);
    std::map<const Node*, double> trips;
    for (Access& access : accesses) {
        access.root = rootOf(program.names(), access.pointer);
        access.element =
            access.root != nullptr ? typeAt(program, kernel, launch, access.type()) : "";
        access.exact = access.exact && access.root != nullptr &&
                       (access.type() == access.root->type || access.isShared());
        for (const Node* loop = access.node->enclosingLoop(); loop != nullptr;
             loop = loop->enclosingLoop()) {
            if (!trips.contains(loop)) {
                trips[loop] = tripsOf(program, launch, loop);
            }
            access.trips *= loop->field("body")->holds(access.node) ? trips[loop] : 1;
        }
    }
    std::erase_if(accesses, [](const Access& access) {
        const Variable* root = access.root;
        return root != nullptr && root->array && root->pointers == 0 && !root->isShared() &&
               (root->function != nullptr || !access.writes);
    });
    return accesses;
}

bool mayOverlap(const Access& first, const Access& second) {
    if (first.isShared() || second.isShared()) {
        return first.root == second.root || first.root == nullptr || second.root == nullptr;
    }
    return mayAlias(first.address, second.address);
}

double tripsOf(const Program& program, const Launch& launch, const Node* loop) {
    const auto counted = countedLoop(program.names(), loop);
    const auto trips =
        counted ? program.timed(launch.device.trips(*counted), launch) : std::nullopt;
    // A triangular loop is short only for the first thread.
    const bool triangular = counted && counted->bound != nullptr && !counted->step &&
                            launch.device.trips(*counted).mentions("threadIdx.x");
    return trips && !triangular ? static_cast<double>(std::max<Integer>(*trips, 1)) : guessedTrips;
}

std::optional<Integer> strideOf(const Program& program, const Launch& launch, const Access& access,
                                const std::string& symbol) {
    return program.timed(access.address.difference(symbol), launch);
}

bool runsDown(const Program& program, const Launch& launch, const Access& access, Integer width) {
    const Poly below = access.address.substitute("threadIdx.x", Poly(width));
    return width > 1 && program.timed(below - access.address, launch) == 1 &&
           (access.writes || strideOf(program, launch, access, "threadIdx.x") >= 8);
}

bool divides(const Poly& width, const Poly& extent) {
    for (const std::size_t prime : {101U, 211U, 307U, 401U}) {
        const auto remainder = Poly::operation("%", {extent, width}).evaluate([&](auto& symbol) {
            return static_cast<Integer>(std::hash<std::string>{}(symbol) % prime + 3);
        });
        if (remainder != 0) {
            return false;
        }
    }
    return true;
}

std::optional<Footprint> footprintOf(const Program& program, const Launch& launch,
                                     const Access& access, int fast) {
    const auto threads = [&](int axis) {
        return std::max<Integer>(program.timed(launch.block[axis], launch).value_or(warpLanes), 1);
    };
    // An axis of one thread is judged as it would be once its block had been widened.
    const bool widened = threads(fast) == 1 && (fast == 0 ? threads(1) == 1 : fast == 1);
    const Integer width = widened ? warpLanes : threads(fast);
    const auto ofLane = [&](Integer lane) {
        return access.address.substitute(axisSymbol("threadIdx", fast), Poly(lane % width))
            .substitute(axisSymbol("threadIdx", fast == 1 ? 0 : 1), Poly(lane / width));
    };
    const Poly first = ofLane(0);
    std::set<Integer> elements;
    for (int lane = 0; lane < warpLanes; ++lane) {
        const auto offset = program.timed(ofLane(lane) - first, launch);
        if (!offset || std::abs(*offset) > Integer{1} << 48) {
            return std::nullopt;
        }
        elements.insert(*offset);
    }
    std::set<Integer> sectors;
    std::map<Integer, std::set<Integer>> banks;
    for (const Integer element : elements) {
        const Integer byte = (element - *elements.begin()) * access.bytes();
        sectors.insert(byte / sectorBytes);
        banks[byte / 4 % warpLanes].insert(byte / 4);
    }
    const int bytes = static_cast<int>(elements.size()) * access.bytes();
    Footprint footprint{static_cast<int>(sectors.size()), (bytes + sectorBytes - 1) / sectorBytes};
    for (const auto& [bank, words] : banks) {
        const int ways = static_cast<int>(words.size()) / std::max(access.bytes() / 4, 1);
        footprint.bankWays = std::max(footprint.bankWays, ways);
    }
    return footprint;
}

double threadsOf(const Program& program, const Launch& launch) {
    double threads = 1;
    for (int axis = 0; axis < 3; ++axis) {
        threads *= static_cast<double>(
            program.timed(launch.grid[axis] * launch.block[axis], launch).value_or(0));
    }
    return threads;
}

double sectorsOf(const Program& program, const Launch& launch, const std::vector<Access>& accesses,
                 int fast) {
    double total = 0;
    for (const Access& access : accesses) {
        if (!access.isShared()) {
            const auto footprint = footprintOf(program, launch, access, fast);
            // A request costs as much as four sectors even when it needs fewer.
            total += access.trips * std::max(footprint ? footprint->sectors : warpLanes / 2, 4);
        }
    }
    return total;
}

} // namespace warpsmith::builtin
