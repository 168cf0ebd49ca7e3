#pragma once

#include "builtin/builtin.h"
#include "builtin/recipe.h"

namespace warpsmith::builtin {

struct Proposal {
    Move move;
    Problem problem = Problem::Latency;
    double promise = 0; ///< The fraction of the candidate's time that it may save.
};

/// Ranks and makes the moves on one candidate, in the light of all that has been tried.
class Planner {
public:
    Planner(const History& history, int subject);

    /// The most promising first, after any that a hint asks for and before any that it warns
    /// against. Vetoed moves are left out, but some may yet decline.
    std::vector<Proposal> proposals();

    /// Empty if the move declines, or gives a source that has been tried.
    std::optional<Revision> make(Move move);

    /// Whether `step` only changes the settings of one that the subject has.
    bool refines(const Step& step) const;

    /// The kernel of the subject's that does the work of the step's.
    std::string kernelFor(const Step& step);

    /// The subject's own source, or null if it does not parse.
    const Program* program() { return workshop_->make(recipe_).program.get(); }

private:
    /// A move made earlier from the same original source, and how it went.
    struct Attempt {
        Step step;
        std::optional<Step> replaced;
        bool paid = false;
        bool failed = false;
        double gain = 1; ///< By the medians, even where that is a tie or a loss.

        /// By enough to say something about the direction, or about the whole rule.
        bool clearlyLost() const { return gain < 0.88; }
    };

    void recall();
    double shareOf(const std::string& kernel);
    void proposeFirsts(const Rule& rule, std::vector<Proposal>& found);
    void proposeOptions(const Rule& rule, const std::string& kernel, const Move& preparation,
                        std::vector<Proposal>& found);
    Move preparationFor(const std::string& kernel);
    double hopeFor(const Step& step, double gain) const;
    double hopeForKin(const Step& step, double gain) const;
    void proposeFurther(const Step& step, Problem problem, std::vector<Proposal>& found);
    void proposeNeighbours(const Step& step, std::vector<Proposal>& found);
    double gainAlong(const Step& from, const std::string& knob, bool up) const;
    void add(Move move, const Option& option, std::vector<Proposal>& found);
    void putGroundworkFirst(std::vector<Proposal>& found);
    void addCompanions(Move& move);
    void passOnSteps(Move& move);

    const History& history_;
    const Evaluation* evaluation_ = nullptr;
    int root_ = 0;
    double gained_ = 1; ///< The subject's speed over that of the source that it was made from.
    Recipe recipe_;
    std::optional<Workshop> workshop_;
    std::vector<Attempt> attempts_;
};

bool isVetoed(const History& history, const std::string& move);

} // namespace warpsmith::builtin
