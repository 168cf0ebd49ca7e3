// The part of Jam that moves the loads of all copies to the front, and makes 128-bit accesses.

#include "builtin/rewrites/jam.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/analysis/reductions.h"
#include "builtin/analysis/types.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int widestWord = 16;

std::string_view wordFor(const Access& access, int width) {
    switch (access.bytes() * width) {
    case 2:
        return "unsigned short";
    case 4:
        return "unsigned";
    case 8:
        return "uint2";
    default:
        return access.element == "float" ? "float4" : "uint4";
    }
}

/// The statement of `run` that always evaluates `node`; null if it may be skipped.
const Node* statementAlwaysReaching(const Names& names, const Node* node, const Nodes& run,
                                    const std::map<const Node*, bool>& settled) {
    for (; std::ranges::find(run, node) == run.end(); node = node->parent) {
        const Node* parent = node->parent;
        if (parent == nullptr || parent->isLoop() || parent->is("compound_statement") ||
            parent->is("sizeof_expression") || names.macro(calleeOf(parent)) != nullptr ||
            (isOneOf(parent->op(), {"&&", "||"}) && node->role == "right")) {
            return nullptr;
        }
        const auto known = settled.find(parent);
        if (isOneOf(node->role, {"consequence", "alternative"}) &&
            (known == settled.end() || known->second != (node->role == "consequence"))) {
            return nullptr;
        }
    }
    const bool skipped = std::ranges::any_of(run, [&](const Node* earlier) {
        return earlier->begin < node->begin && !jumpsOutOf(earlier).empty();
    });
    return skipped ? nullptr : node;
}

/// The assignment that `access` is the target of, if that is a statement of its own.
const Node* assignmentTo(const Access& access) {
    const Node* parent = access.node->parent;
    return parent->is("assignment_expression") && access.node->role == "left" &&
                   parent->parent->is("expression_statement")
               ? parent
               : nullptr;
}

/// Turns `y[i] += v` into `y[i] = loaded + v`.
void spellOutUpdate(const Access& access, const std::string& loaded, Edits& edits) {
    const Node* update = assignmentTo(access);
    const Node* value = update->field("right");
    const bool tight = operandText(value) == value->text;
    edits.replace(access.node->end(), value->begin,
                  fmt::format(" = {} {} {}", loaded,
                              update->op().substr(0, update->op().size() - 1), tight ? "" : "("));
    edits.append(value, tight ? "" : ")");
}

} // namespace

bool Jam::canLoadEarly(const Access& access, const Nodes& run) const {
    const Node* statement = statementAlwaysReaching(names_, access.node, run, plan_.settled);
    const auto isKnownUpFront = [&](const Node* part) {
        return part->role == "function" || isRecomputable(part);
    };
    if (!access.exact || !access.reads || access.atomic != nullptr || statement == nullptr ||
        (access.writes && assignmentTo(access) == nullptr) || isCommon(access.node) ||
        !std::ranges::all_of(access.node->children, isKnownUpFront)) {
        return false;
    }
    const std::size_t place = &access - accesses_.front().data();
    return std::ranges::all_of(accesses_, [&](const std::vector<Access>& all) {
        return std::ranges::none_of(all, [&](const Access& other) {
            const bool earlier = other.node->begin < statement->begin ||
                                 (statement->holds(other.node) && assignmentTo(other) == nullptr &&
                                  other.atomic == nullptr);
            return other.writes && earlier && mayOverlap(other, all[place]);
        });
    });
}

/// Whether a load that may be skipped repeats one that is made up front, of memory that stays.
bool Jam::isLoadedAlready(const Access& access) const {
    const auto repeats = [&](const Transfer& other) {
        return !other.stores && sameText(other.access->node, access.node) &&
               other.access->address == access.address;
    };
    return access.isPlainLoad() && std::ranges::any_of(transfers_, repeats) &&
           readsOnlyInput(program_, kernel_, access.node);
}

bool Jam::canStoreLate(const Access& access, const Nodes& run) const {
    const Node* statement = statementAlwaysReaching(names_, access.node, run, {});
    if (!access.exact || assignmentTo(access) == nullptr || statement == nullptr ||
        !std::ranges::all_of(access.node->children,
                             [&](const Node* part) { return isRecomputable(part); })) {
        return false;
    }
    const std::size_t place = &access - accesses_.front().data();
    return std::ranges::all_of(accesses_, [&](const std::vector<Access>& all) {
        return std::ranges::none_of(all, [&](const Access& other) {
            return other.node->begin >= statement->end() && mayOverlap(other, all[place]);
        });
    });
}

bool Jam::isContiguous(const Access& access) const {
    const std::size_t place = &access - accesses_.front().data();
    const auto steps = [&](const std::vector<Access>& all) {
        const Poly& address = all[place].address;
        return exactSizeOf(all[place].element) == access.bytes() &&
               address.difference("threadIdx.x") == Poly(1) &&
               address.usesOnly({"/", "%", "min", "max"});
    };
    // A word that starts one element past an aligned one would never pass the test.
    const auto start = program_.timed(access.address, kernel_.launch());
    return plan_.width > 1 && widestWord % (access.bytes() * plan_.width) == 0 &&
           access.node->is("subscript_expression") && start.value_or(1) % plan_.width == 0 &&
           std::ranges::all_of(accesses_, steps);
}

bool Jam::splitsWords() const {
    return std::ranges::any_of(accesses_.front(), [&](const Access& access) {
        const auto stores = [&](const Transfer& each) {
            return each.stores && each.access == &access;
        };
        return access.writes && access.atomic == nullptr && isContiguous(access) &&
               std::ranges::none_of(transfers_, stores);
    });
}

void Jam::chooseTransfers(const Nodes& run) {
    for (const Access& access : accesses_.front()) {
        const bool early = canLoadEarly(access, run) || isLoadedAlready(access);
        const bool late =
            isContiguous(access) && (early || !access.reads) && canStoreLate(access, run);
        const auto transfer = [&](bool stores) {
            const auto same = std::ranges::find_if(transfers_, [&](const Transfer& other) {
                return !stores && !other.stores && sameText(other.access->node, access.node);
            });
            if (same != transfers_.end()) {
                return fmt::format("{}[{}]", same->array, plan_.counter);
            }
            const std::string name =
                fresh_.take(prefixed(stores ? "new" : "loaded", access.pointer->name));
            transfers_.push_back({&access, name, stores, isContiguous(access)});
            if (isContiguous(access)) {
                wide_.push_back(&access);
            }
            return fmt::format("{}[{}]", name, plan_.counter);
        };
        const std::string loaded = early ? transfer(false) : "";
        if (late || (early && !access.writes)) {
            plan_.edits.replace(access.node, late ? transfer(true) : loaded);
            replaced_.push_back(access.node);
        }
        if (early && access.writes) {
            spellOutUpdate(access, loaded, plan_.edits);
        }
    }
}

void Jam::writeTransfers(Writer& out, bool stores, bool wide) const {
    Nodes nodes;
    std::vector<std::string> lines;
    for (const Transfer& transfer : transfers_) {
        const Access& access = *transfer.access;
        if (!stores && transfer.wide == wide) { // Those to be stored are declared up front too.
            out.line(fmt::format("{}{} {}[{}];", wide ? "alignas(16) " : "", access.type(),
                                 transfer.array, plan_.count));
        }
        if (transfer.stores != stores || transfer.wide != wide) {
            continue;
        }
        const std::string element = fmt::format("{}[{}]", transfer.array, plan_.counter);
        nodes.push_back(access.node);
        if (wide) {
            lines.push_back(
                fmt::format("*reinterpret_cast<{0}*>(&{1}) = *reinterpret_cast<const {0}*>(&{2});",
                            wordFor(access, plan_.width), stores ? access.node->text : element,
                            stores ? element : access.node->text));
        } else {
            lines.push_back(fmt::format("{} = {};", element, access.node->text));
        }
    }
    if (lines.empty()) {
        return;
    }
    out.line("#pragma unroll");
    out.open(fmt::format("for (int {0} = 0; {0} < {1}; {2})", plan_.counter, plan_.count,
                         wide ? fmt::format("{} += {}", plan_.counter, plan_.width)
                              : "++" + plan_.counter));
    declareFor(out, nodes);
    for (const std::string& line : lines) {
        out.line(line);
    }
    out.close();
}

} // namespace warpsmith::builtin
