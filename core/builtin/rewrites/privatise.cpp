// Privatised atomics: a block adds up in shared memory, or a thread in a register, and only the
// totals go to global memory.

#include "builtin/rewrites/rule.h"
#include "builtin/rewrites/tiling.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr Integer maxSharedBytes = 32 * 1024;

/// The atomic additions that go to one parameter.
struct Target {
    const Variable* array = nullptr;
    std::vector<Access> additions;
    Integer bins = 0; ///< At the timed size; 0 if they all go to one fixed element.
};

/// The `i` of `&a[i]` or `a + i`; null for plain `a`.
std::optional<const Node*> binOf(const Names& names, const Access& access) {
    const Node* node = unbracketed(access.node);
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

bool isPlainAddition(const Names& names, const Access& access) {
    return access.atomic != nullptr && calleeOf(access.atomic) == "atomicAdd" && access.exact &&
           argumentsOf(access.atomic).size() == 2 &&
           access.atomic->parent->is("expression_statement") && binOf(names, access) &&
           isOneOf(access.type(), {"int", "unsigned", "unsigned int", "uint32_t", "int32_t",
                                   "unsigned long long", "float", "double"});
}

/// False if the kernel does anything else with the target's memory, at any launch.
bool isOnlyAddedTo(const Program& program, const Kernel& kernel, const Access& addition) {
    return std::ranges::all_of(kernel.launches, [&](const Launch& launch) {
        const std::vector<Access> all = accessesOf(program, kernel, launch);
        const Access& own = *std::ranges::find(all, addition.node, &Access::node);
        return std::ranges::all_of(all, [&](const Access& other) {
            return other.root == addition.root ? isPlainAddition(program.names(), other)
                                               : !mayOverlap(other, own);
        });
    });
}

std::vector<Target> targetsOf(const Program& program, const Kernel& kernel) {
    std::vector<Target> targets;
    for (const Access& access : accessesOf(program, kernel, kernel.launch())) {
        if (!isPlainAddition(program.names(), access) || !isOnlyAddedTo(program, kernel, access)) {
            continue;
        }
        auto target = std::ranges::find(targets, access.root, &Target::array);
        if (target == targets.end()) {
            target = targets.insert(target, {access.root, {}, 0});
        }
        target->additions.push_back(access);
        const Node* bin = *binOf(program.names(), access);
        const Argument* buffer = program.bufferOf(access.address);
        if (bin != nullptr && bin->text != "0") {
            target->bins =
                buffer != nullptr ? elementCount(*buffer, program.timedSize()) : maxSharedBytes;
        }
    }
    std::erase_if(targets, [](const Target& target) {
        return target.bins > maxSharedBytes / sizeOfType(target.array->type);
    });
    return targets;
}

/// Writes what goes before and after the work for one target, and redirects its additions.
class Privatiser {
public:
    Privatiser(const Names& names, const Target& target, Tiling& tiling, std::string thread,
               std::string threads)
        : names_(names), target_(target), name_(target.array->name), type_(target.array->type),
          thread_(std::move(thread)), threads_(std::move(threads)),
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
            out.line(fmt::format("{} {} = 0;", type_, local_));
            return;
        }
        out.comment(
            fmt::format("As rewritten, each thread takes many elements, and each block adds "
                        "into its own copy of {}. Any element past the "
                        "copy's end goes straight to global memory.",
                        name_));
        out.line(fmt::format("__shared__ {} {}[{}];", type_, local_, bins_));
        out.open(everySlot());
        out.line(fmt::format("{}[{}] = 0;", local_, slot_));
        out.close();
        out.open(
            fmt::format("const auto {} = [&](long long {}, {} {})", add_, slot_, type_, amount_));
        out.open(fmt::format("if ({0} >= 0 && {0} < {1})", slot_, bins_));
        out.line(fmt::format("atomicAdd(&{}[{}], {});", local_, slot_, amount_));
        out.otherwise();
        out.line(fmt::format("atomicAdd(&{}[{}], {});", name_, slot_, amount_));
        out.close();
        out.close(";");
    }

    void close(Writer& out) const {
        if (bins_.empty()) {
            out.open(fmt::format("for (int {0} = 16; {0} > 0; {0} /= 2)", slot_));
            out.line(fmt::format("{0} += __shfl_down_sync(0xffffffff, {0}, {1});", local_, slot_));
            out.close();
            out.open(fmt::format("if ({} % 32 == 0 && {} != 0)", thread_, local_));
            out.line(fmt::format("atomicAdd({}, {});", name_, local_));
            out.close();
            return;
        }
        out.open(everySlot());
        out.open(fmt::format("if ({}[{}] != 0)", local_, slot_));
        out.line(fmt::format("atomicAdd(&{0}[{2}], {1}[{2}]);", name_, local_, slot_));
        out.close();
        out.close();
    }

private:
    std::string everySlot() const {
        return fmt::format("for (int {0} = {1}; {0} < {2}; {0} += {3})", slot_, thread_, bins_,
                           threads_);
    }

    void redirect(const Access& addition, Edits& edits) const {
        const Node* call = addition.atomic;
        const Node* bin = *binOf(names_, addition);
        const Node* amount = argumentsOf(call).back();
        if (bins_.empty()) {
            edits.replace(call->begin, amount->begin, local_ + " += ");
            edits.replace(amount->end(), call->end(), "");
        } else if (bin == nullptr) {
            edits.replace(call->begin, amount->begin, add_ + "(0, ");
        } else {
            edits.replace(call->begin, bin->begin, add_ + "(");
            edits.replace(bin->end(), amount->begin, ", ");
        }
    }

    const Names& names_;
    const Target& target_;
    std::string name_;
    std::string type_;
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
    Settings settings{
        {"threadsX", 512}, {"copiesX", 16}, {"blocks", program.multiprocessors() * 2}};
    if (domain->axes.size() > 1) {
        const double width = extentOf(program, kernel.launch(), domain->axes[0]);
        const int threads = powerOfTwo(width / 4, warpLanes, 512);
        const int across = powerOfTwo(width / (4 * threads), 1, 256);
        settings = {{"threadsX", threads},
                    {"threadsY", 512 / threads},
                    {"copiesX", 4},
                    {"blocks", std::max(program.multiprocessors() * 4 / across, 1)}};
    }
    // The first declines where no access can be made 128 bits wide.
    Settings wide = settings;
    wide["width"] = 4;
    return {{wide, 10.5, Problem::Atomics}, {settings, 10, Problem::Atomics}};
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step& step) {
    const auto domain = domainOf(program, kernel);
    const std::vector<Target> targets = domain ? targetsOf(program, kernel) : std::vector<Target>{};
    if (targets.empty() || domain->axes.size() > 2 || domain->axes.back().thread > 1) {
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
