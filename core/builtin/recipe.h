#pragma once

#include "builtin/rewrites/rule.h"

namespace warpsmith::builtin {

/// The steps that turn a source that someone else wrote into one of ours. A candidate is always
/// made afresh from that source, so that changing a setting is as easy as choosing it was, and the
/// code never carries one rewrite piled on another.
class Recipe {
public:
    /// With the steps of `move` added, each in the place of any that it supersedes.
    Recipe with(const Move& move) const;

    /// The steps that are applied before `rule`.
    Recipe before(const Rule& rule) const;

    /// The step that `step` would supersede, or null.
    const Step* rival(const Step& step) const;

    const std::vector<Step>& steps() const { return steps_; }

private:
    std::vector<Step> steps_; ///< In the order in which they are applied.
};

/// Follows recipes from one source, and remembers each program on the way.
class Workshop {
public:
    Workshop(std::string_view source, const Task& task, const DeviceInfo& device);

    struct Product {
        std::shared_ptr<const Program> program; ///< Null if the source does not parse.
        std::string summary;                    ///< Of the last step; empty if it declined.
        std::string title;
        bool broken = false; ///< A step that matters declined.
        bool fused = false;
        std::map<std::string, std::string> heirs; ///< Of all the steps.
    };

    const Product& make(const Recipe& recipe) { return make(recipe.steps()); }

    /// The text of a candidate: the product's, with its grids made to reach as far as they did.
    std::string sourceOf(const Recipe& recipe);

    /// The product just after `step`, which is one of `recipe`'s; an empty one otherwise.
    Product after(const Recipe& recipe, const Step& step);

private:
    const Product& make(const std::vector<Step>& steps);

    std::string finish(const Program& program, const std::vector<Step>& steps);
    bool isLaunchable(const Program& program, const std::vector<Step>& steps);

    std::map<std::string, Product> products_;
};

} // namespace warpsmith::builtin
