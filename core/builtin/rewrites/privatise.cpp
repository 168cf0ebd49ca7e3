// Privatised atomics: a block adds up in shared memory, or a thread in a register, and only the
// totals go to global memory.

#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/rule.h"
#include "builtin/rewrites/tiling.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr Integer maxSharedBytes = 48 * 1024;

/// The atomic additions, or maxima or minima, that go to one array.
struct Target {
    const Variable* array = nullptr;
    std::vector<Access> additions;
    Integer bins = 0; ///< At the timed size; 0 if they all go to one fixed element.

    std::string function() const { return std::string(calleeOf(additions.front().atomic)); }
};

/// The `i` of `&a[i]` or `a + i`; null for plain `a`; empty for any other address.
std::optional<const Node*> binOf(const Names& names, const Access& access) {
    const Node* node = uncast(access.node);
    if (names.variable(node) == access.root) {
        return nullptr;
    }
    if (node->op() == "+" && names.variable(node->field("left")) == access.root) {
        return node->field("right");
    }
    const Node* element = node->op() == "&" ? unbracketed(node->field("argument")) : node;
    if (element->is("subscript_expression") &&
        names.variable(element->field("argument")) == access.root) {
        return indexOf(element);
    }
    return std::nullopt;
}

/// CUDA adds only unsigned 64-bit numbers, so the address of a signed one is cast.
bool isCastToUnsigned(const Access& access) {
    const Nodes types = access.node->find("type_descriptor");
    return access.root != nullptr && access.type() == access.root->type && access.bytes() == 8 &&
           isWholeNumberType(access.element) && uncast(access.node) != access.node &&
           !types.empty() && types.front()->text.starts_with("unsigned long long") &&
           calleeOf(access.atomic) == "atomicAdd";
}

bool isPlainAddition(const Access& access) {
    if (access.atomic == nullptr || !(access.exact || isCastToUnsigned(access)) ||
        access.isShared() || argumentsOf(access.atomic).size() != 2 ||
        (!access.root->writes.empty() && !access.root->array) ||
        access.root->dimensions.size() > 1 ||
        (access.root->function != nullptr && !access.root->parameter) ||
        !access.atomic->parent->is("expression_statement") || access.bytes() < 4) {
        return false;
    }
    const std::string_view function = calleeOf(access.atomic);
    return isWholeNumberType(access.element)
               ? isOneOf(function, {"atomicAdd", "atomicMax", "atomicMin"})
               : function == "atomicAdd" && isOneOf(access.element, {"float", "double"});
}

/// The value that changes nothing.
std::string neutralOf(const Target& target) {
    const Access& first = target.additions.front();
    const bool hasSign = !first.element.starts_with('u') && first.element != "size_t";
    const std::string most = first.bytes() == 8 ? "0x7fffffffffffffff" : "0x7fffffff";
    if (target.function() == "atomicMin") {
        return hasSign ? most : fmt::format("~static_cast<{}>(0)", first.type());
    }
    return target.function() == "atomicMax" && hasSign ? "-" + most + " - 1" : "0";
}

/// How many elements the array has at the timed size; all that there is room for, if that is not
/// known.
Integer binsOf(const Program& program, const Launch& launch, const Access& access) {
    if (const Argument* buffer = program.bufferOf(access.address)) {
        return elementCount(*buffer, program.timedSize());
    }
    const Nodes& dimensions = access.root->dimensions;
    const auto declared =
        dimensions.size() == 1 ? launch.device.value(dimensions.front()).constant() : std::nullopt;
    return declared.value_or(maxSharedBytes / 3 / access.bytes());
}

/// False if the kernel does anything else with the target's memory, at any launch.
bool isOnlyAddedTo(const Program& program, const Kernel& kernel, const Access& addition) {
    return std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
        const std::vector<Access> all = accessesOf(program, kernel, launch);
        const Access& own = *std::ranges::find(all, addition.node, &Access::node);
        return std::ranges::all_of(all, [&](const Access& other) {
            // Additions to another part of the buffer, or to this one, may come in any order.
            const bool alike = isPlainAddition(other) && other.exact == own.exact &&
                               calleeOf(other.atomic) == calleeOf(own.atomic);
            return alike || (other.root != addition.root && !mayOverlap(other, own));
        });
    });
}

std::vector<Target> targetsOf(const Program& program, const Kernel& kernel) {
    std::vector<Target> targets;
    for (const Access& access : accessesOf(program, kernel, kernel.launch())) {
        if (!isPlainAddition(access) || !isOnlyAddedTo(program, kernel, access)) {
            continue;
        }
        auto target = std::ranges::find(targets, access.root, &Target::array);
        if (target == targets.end()) {
            target = targets.insert(target, {access.root, {}, 0});
        }
        target->additions.push_back(access);
        const auto bin = binOf(program.names(), access);
        if (!bin || (*bin != nullptr && (*bin)->text != "0")) {
            target->bins = binsOf(program, kernel.launch(), access);
        }
    }
    std::erase_if(targets, [](const Target& target) {
        return target.bins > maxSharedBytes / target.additions.front().bytes();
    });
    return targets;
}

/// Writes what goes before and after the work for one target, and redirects its additions.
class Privatiser {
public:
    Privatiser(const Names& names, const Target& target, Tiling& tiling, std::string thread,
               std::string threads)
        : names_(names), target_(target), name_(target.array->name),
          type_(target.additions.front().exact ? target.array->type : "unsigned long long"),
          global_(target.additions.front().exact
                      ? name_
                      : fmt::format("reinterpret_cast<{}*>({})", type_, name_)),
          neutral_(neutralOf(target)), thread_(std::move(thread)), threads_(std::move(threads)),
          local_(tiling.fresh().take(prefixed("own", name_))),
          add_(tiling.fresh().take(prefixed("add", prefixed("to", name_)))),
          slot_(tiling.fresh().take(target.bins > 0 ? "slot" : "offset")),
          amount_(tiling.fresh().take("amount")) {
        if (target.bins > 0) {
            bins_ = tiling.constants().add(
                "kSlots", target.bins, fmt::format("elements of {} kept in shared memory", name_));
        }
    }

    void open(Writer& out, Edits& edits) const {
        for (const Access& addition : target_.additions) {
            redirect(addition, edits);
        }
        if (bins_.empty()) {
            out.comment(fmt::format(
                "As rewritten, each thread adds up its own share of {}, from many elements.",
                name_));
            out.line(fmt::format("{} {} = {};", type_, local_, neutral_));
            return;
        }
        out.comment(
            fmt::format("As rewritten, each thread takes many elements, and each block adds "
                        "into its own copy of {}. Any element past the "
                        "copy's end goes straight to global memory.",
                        name_));
        out.line(fmt::format("__shared__ {} {}[{}];", type_, local_, bins_));
        out.open(everySlot());
        out.line(fmt::format("{}[{}] = {};", local_, slot_, neutral_));
        out.close();
        out.open(
            fmt::format("const auto {} = [&](long long {}, {} {})", add_, slot_, type_, amount_));
        out.open(fmt::format("if ({0} >= 0 && {0} < {1})", slot_, bins_));
        out.line(target_.function() + fmt::format("(&{}[{}], {});", local_, slot_, amount_));
        out.otherwise();
        out.line(target_.function() + fmt::format("(&{}[{}], {});", global_, slot_, amount_));
        out.close();
        out.close(";");
    }

    void close(Writer& out) const {
        if (bins_.empty()) {
            out.open(fmt::format("for (int {0} = 16; {0} > 0; {0} /= 2)", slot_));
            out.line(fmt::format("{}__shfl_down_sync(0xffffffff, {}, {}){};", folding().first,
                                 local_, slot_, folding().second));
            out.close();
            out.open(fmt::format("if ({} % 32 == 0 && {} != {})", thread_, local_, neutral_));
            out.line(target_.function() + fmt::format("({}, {});", global_, local_));
            out.close();
            return;
        }
        out.open(everySlot());
        out.open(fmt::format("if ({}[{}] != {})", local_, slot_, neutral_));
        out.line(target_.function() +
                 fmt::format("(&{0}[{2}], {1}[{2}]);", global_, local_, slot_));
        out.close();
        out.close();
    }

private:
    std::string everySlot() const {
        return fmt::format("for (int {0} = {1}; {0} < {2}; {0} += {3})", slot_, thread_, bins_,
                           threads_);
    }

    /// What stands before and after a value, to fold it into the thread's own.
    std::pair<std::string, std::string> folding() const {
        if (target_.function() == "atomicAdd") {
            return {local_ + " += ", ""};
        }
        return {fmt::format("{0} = {1}({0}, static_cast<{2}>(", local_,
                            target_.function() == "atomicMax" ? "max" : "min", type_),
                "))"};
    }

    void redirect(const Access& addition, Edits& edits) const {
        const Node* call = addition.atomic;
        const auto bin = binOf(names_, addition);
        const Node* amount = argumentsOf(call).back();
        if (bins_.empty()) {
            edits.replace(call->begin, amount->begin, folding().first);
            edits.replace(amount->end(), call->end(), folding().second);
        } else if (!bin) {
            edits.replace(call->begin, addition.node->begin, add_ + "(");
            edits.replace(addition.node->end(), amount->begin, " - " + global_ + ", ");
        } else if (*bin == nullptr) {
            edits.replace(call->begin, amount->begin, add_ + "(0, ");
        } else {
            edits.replace(call->begin, (*bin)->begin, add_ + "(");
            edits.replace((*bin)->end(), amount->begin, ", ");
        }
    }

    const Names& names_;
    const Target& target_;
    std::string name_;
    std::string type_;
    std::string global_; ///< The array, as the atomic takes it.
    std::string neutral_;
    std::string thread_;
    std::string threads_;
    std::string local_;
    std::string add_;
    std::string slot_;
    std::string amount_;
    std::string bins_;
};

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    const auto domain = domainOf(program, kernel);
    if (!domain || targetsOf(program, kernel).empty()) {
        return {};
    }
    const int word = wordWidthOf(accessesOf(program, kernel, kernel.launch()));
    Settings settings{
        {"threadsX", 512}, {"copiesX", 16}, {"blocks", program.multiprocessors() * 2}};
    if (domain->axes.size() > 1) {
        const int copies = std::max(word, 4);
        const double width = extentOf(program, kernel.launch(), domain->axes[0]);
        const int threads = powerOfTwo(width / copies, warpLanes, 512);
        const double rows =
            domain->axes.size() > 2
                ? extentOf(program, kernel.launch(), domain->axes[1]) * threads / 512
                : 1;
        const int across = powerOfTwo(std::ceil(width / (copies * threads)) * rows, 1, 256);
        settings = {{"threadsX", threads},
                    {"threadsY", 512 / threads},
                    {"copiesX", copies},
                    {"blocks", std::max(program.multiprocessors() * 4 / across, 1)}};
    }
    // The first declines where no access can be made 128 bits wide.
    Settings wide = settings;
    wide["width"] = word;
    return {{wide, 10.5, Problem::Atomics}, {settings, 10, Problem::Atomics}};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    const std::vector<Target> targets = domain ? targetsOf(program, kernel) : std::vector<Target>{};
    if (targets.empty() || domain->axes.back().thread + 1 != std::ssize(domain->axes)) {
        return std::nullopt;
    }
    const bool flat = domain->axes.size() == 1;
    const bool shared = std::ranges::any_of(targets, [](auto& target) { return target.bins > 0; });
    Tiling tiling(program, kernel, *domain, step);
    Writer out(kernel.body);
    Edits edits;
    std::vector<Privatiser> privatisers;
    out.copy(domain->preamble);
    for (const Target& target : targets) {
        privatisers.emplace_back(program.names(), target, tiling,
                                 flat ? "threadIdx.x" : "(threadIdx.y * blockDim.x + threadIdx.x)",
                                 flat ? "blockDim.x" : "blockDim.x * blockDim.y");
        privatisers.back().open(out, edits);
    }
    if (shared) {
        out.line("__syncthreads();");
    }
    out.blank();
    if (!tiling.isValid() || !tiling.write(out, edits)) {
        return std::nullopt;
    }
    out.blank();
    if (shared) {
        out.line("__syncthreads();");
    }
    for (const Privatiser& privatiser : privatisers) {
        privatiser.close(out);
    }
    const auto source = tiling.finish(out);
    if (!source) {
        return std::nullopt;
    }
    return Rewritten{
        *source,
        fmt::format("Make {} add up {} in {} and send only the totals to global "
                    "memory, with at most {} blocks of {} threads that load {} "
                    "elements at a time{}.",
                    kernel.name, targets.front().array->name,
                    shared ? "shared memory" : "registers", step.setting("blocks"),
                    step.setting("threadsX") * step.setting("threadsY"), step.setting("copiesX"),
                    step.setting("width") > 1 ? ", in words of 128 bits" : ""),
        fmt::format("Privatise {} in {} blocks of {}, {} at a time{}", kernel.name,
                    step.setting("blocks"), step.setting("threadsX") * step.setting("threadsY"),
                    step.setting("copiesX"), step.setting("width") > 1 ? ", 128-bit" : "")};
}

} // namespace

Rule privatiseRule() {
    return {.name = "privatise",
            .phase = Phase::Mapping,
            .knobs = {"blocks", "copiesX", "threadsX"},
            .words = "privat,atomic,histogram,contention",
            .needsRestrict = true,
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
