// An element-wise kernel moves into the kernel before it, and takes each element from a register.

#include "builtin/analysis/between.h"
#include "builtin/rewrites/fuser.h"
#include "builtin/rewrites/own_copy.h"
#include "builtin/rewrites/rule.h"
#include "builtin/rewrites/unwrap.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int longestChain = 8;

struct Fusion {
    std::unique_ptr<Program> program; ///< Null if nothing could be fused.
    std::string kernel;
    std::vector<std::string> consumers;
};

/// Adds the kernel that follows to `fusion`, whose result is now `program`. False if it cannot.
bool extend(Fusion& fusion, const Program& program) {
    const Kernel* producer = program.kernel(fusion.kernel);
    const auto found = producer != nullptr ? handoverOf(program, *producer) : std::nullopt;
    if (!found) {
        return false;
    }
    const Fused fused = fuseKernels(program, *producer, *found);
    auto next = Program::read(fused.source, program.task(), program.device());
    if (!next) {
        return false;
    }
    fusion.kernel = fused.kernel;
    fusion.consumers.push_back(found->consumer->name);
    fusion.program = std::move(next);
    return true;
}

/// The first launch that follows one of the named kernel's, with its own kernel.
std::pair<const Kernel*, const Launch*> followerOf(const Program& program,
                                                   const std::string& name) {
    const Kernel* producer = program.kernel(name);
    if (producer == nullptr) {
        return {};
    }
    for (const Launch& launch : producer->launches) {
        const Node* call = callAfter(program.names(), launch);
        const Kernel* kernel = call != nullptr ? program.kernel(calleeOf(call)) : nullptr;
        if (kernel != nullptr && std::ranges::count(kernel->launches, call, &Launch::call) == 1) {
            return {kernel, &*std::ranges::find(kernel->launches, call, &Launch::call)};
        }
    }
    return {};
}

/// As `extend`, once the two kernels have been given plainer forms: the second a copy of its own,
/// both their templates written out, and both recast.
bool extendRespelt(Fusion& fusion, const Program& given) {
    const auto [consumer, launch] = followerOf(given, fusion.kernel);
    if (consumer == nullptr) {
        return false;
    }
    const std::string original = consumer->name;
    std::string second = original;
    std::unique_ptr<Program> program = withOwnKernel(given, *consumer, *launch, second);
    const auto now = [&]() -> const Program& { return program ? *program : given; };
    const auto take = [&](std::unique_ptr<Program> next) {
        if (next) {
            program = std::move(next);
        }
    };
    if (const Kernel* first = now().kernel(fusion.kernel);
        first != nullptr && first->launches.size() == 1) {
        std::string same;
        take(withOwnKernel(now(), *first, first->launch(), same));
    }
    for (const std::string& name : {fusion.kernel, second}) {
        const Kernel* kernel = now().kernel(name);
        if (const auto recast =
                kernel != nullptr ? recastRule().apply(now(), *kernel, {}) : std::nullopt) {
            take(Program::read(recast->source, given.task(), given.device()));
        }
    }
    if (!program || !extend(fusion, *program)) {
        return false;
    }
    fusion.consumers.back() = original;
    return true;
}

/// Of as many kernels as follow one another.
Fusion fusionFrom(const Program& program, const Kernel& kernel) {
    Fusion fusion{.kernel = kernel.name};
    while (std::ssize(fusion.consumers) < longestChain) {
        const Program& now = fusion.program ? *fusion.program : program;
        if (extend(fusion, now)) {
            continue;
        }
        const auto together = now.kernels().size() > 1 || kernel.launches.size() > 1
                                  ? withLaunchersWrittenOut(now)
                                  : nullptr;
        if (!(together && extend(fusion, *together)) &&
            !extendRespelt(fusion, together ? *together : now)) {
            break;
        }
    }
    return fusion;
}

std::optional<Rewritten> apply(const Program& program, const Kernel& kernel, const Step&) {
    const Fusion fusion = fusionFrom(program, kernel);
    if (!fusion.program) {
        return std::nullopt;
    }
    const std::string title =
        fmt::format("Fuse {} into {}", join(fusion.consumers, " and "), kernel.name);
    Rewritten result{fusion.program->source(),
                     title + ", so that each element passes between them in a register.", title};
    for (const std::string& consumer : fusion.consumers) {
        if (fusion.program->kernel(consumer) == nullptr) {
            result.heirs[consumer] = fusion.kernel;
        }
    }
    return result;
}

std::vector<Option> options(const Program& program, const Kernel& kernel) {
    const Fusion fusion = fusionFrom(program, kernel);
    // The gain is on the consumers' time, of which little is left.
    return fusion.program ? std::vector<Option>{{.gain = 20,
                                                 .problem = Problem::Bandwidth,
                                                 .others = fusion.consumers}}
                          : std::vector<Option>{};
}

} // namespace

Rule fuseRule() {
    return {.name = "fuse",
            .phase = Phase::Fusion,
            .words = "fuse,fusi,merge,epilogue,intermediate,one kernel,single kernel",
            .savesBytes = true,
            .options = options,
            .apply = apply};
}

} // namespace warpsmith::builtin
