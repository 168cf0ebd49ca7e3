#include "builtin/recipe.h"

#include "builtin/analysis/domain.h"
#include "builtin/rewrites/tall_grid.h"
#include "builtin/sorting.h"

#include <algorithm>

namespace warpsmith::builtin {

const Step* Recipe::rival(const Step& step) const {
    const auto maps = [](const Step& each) { return findRule(each.rule)->phase == Phase::Mapping; };
    const auto found = std::ranges::find_if(steps_, [&](const Step& other) {
        return other.target == step.target &&
               (other.rule == step.rule || (maps(other) && maps(step)));
    });
    return found == steps_.end() ? nullptr : &*found;
}

Recipe Recipe::with(const Move& move) const {
    Recipe result = *this;
    for (const Step& step : move) {
        if (findRule(step.rule) == nullptr) {
            continue;
        }
        if (const Step* old = result.rival(step)) {
            result.steps_[old - result.steps_.data()] = step;
        } else {
            result.steps_.push_back(step);
        }
    }
    sortByKey(result.steps_, std::less(), [](const Step& step) {
        const Rule* rule = findRule(step.rule);
        return std::pair(rule->phase, rule->phase == Phase::Mapping ? nullptr : rule);
    });
    return result;
}

Recipe Recipe::before(const Rule& rule) const {
    Recipe result = *this;
    std::erase_if(result.steps_, [&](const Step& step) {
        const Rule* other = findRule(step.rule);
        return other >= &rule || (other->phase == Phase::Mapping && rule.phase == Phase::Mapping);
    });
    return result;
}

Workshop::Workshop(std::string_view source, const Task& task, const DeviceInfo& device) {
    products_[""].program = Program::read(source, task, device);
}

const Workshop::Product& Workshop::make(const std::vector<Step>& steps) {
    const std::string key = moveText(steps);
    if (const auto found = products_.find(key); found != products_.end()) {
        return found->second;
    }
    Product product = make({steps.begin(), steps.end() - 1});
    product.summary.clear();
    const Step& step = steps.back();
    const Rule& rule = *findRule(step.rule);
    const Program* old = product.program.get();
    const Kernel* kernel = old != nullptr ? old->kernel(kernelOf(step)) : nullptr;
    const auto rewritten = kernel != nullptr ? rule.apply(*old, *kernel, step) : std::nullopt;
    std::shared_ptr<const Program> next =
        rewritten ? Program::read(rewritten->source, old->task(), old->device()) : nullptr;
    if (next && isLaunchable(*next, steps)) {
        product.program = next;
        product.summary = rewritten->summary;
        product.title = rewritten->title;
        product.fused |= rule.phase == Phase::Fusion;
        product.heirs.insert(rewritten->heirs.begin(), rewritten->heirs.end());
    } else {
        // A hint may have nothing left to say once another step has done its work, and a kernel
        // that has been fused away needs nothing. Fusing recasts by itself.
        product.broken |= rule.phase != Phase::Hints && !(rule.name == "recast" && product.fused) &&
                          (kernel != nullptr || !product.heirs.contains(kernelOf(step)));
    }
    return products_[key] = product;
}

std::string Workshop::sourceOf(const Recipe& recipe) {
    const auto program = make(recipe).program;
    return program ? finish(*program, recipe.steps()) : "";
}

bool Workshop::isLaunchable(const Program& program, const std::vector<Step>& steps) {
    if (program.isLaunchable()) {
        return true;
    }
    const auto finished = Program::read(finish(program, steps), program.task(), program.device());
    return finished && finished->isLaunchable();
}

std::string Workshop::finish(const Program& program, const std::vector<Step>& steps) {
    const Program& original = *products_[""].program;
    std::set<std::string> guarded;
    for (const Step& step : steps) {
        const Kernel* kernel = original.kernel(kernelOf(step));
        if (kernel != nullptr &&
            (findRule(step.rule)->phase == Phase::Mapping || domainOf(original, *kernel))) {
            guarded.insert(kernel->name);
        }
    }
    return foldTallGrids(original, program, guarded);
}

Workshop::Product Workshop::after(const Recipe& recipe, const Step& step) {
    const auto found = std::ranges::find(recipe.steps(), step);
    return found == recipe.steps().end() ? Product{} : make({recipe.steps().begin(), found + 1});
}

} // namespace warpsmith::builtin
