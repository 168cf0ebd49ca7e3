#pragma once

#include "builtin/analysis/cells.h"
#include "builtin/analysis/names.h"

#include <deque>

namespace warpsmith::builtin {

/// Runs host code and the kernels that it launches on cells, to see what they make of any input of
/// one size. A block's threads go through each statement together, which is one of the orders that
/// a kernel with no races allows. Grids and blocks have one dimension. Whatever it does not follow,
/// and a run past its budget, throws NotFollowed.
class Rehearsal {
public:
    struct Buffer {
        std::vector<Cell> cells;
        bool written = false;
    };

    /// `budget` counts each thread's part in each expression.
    Rehearsal(const Names& names, std::string dataType, Integer budget)
        : names_(names), algebra_(std::move(dataType)), budget_(budget) {}

    /// A pointer to `count` cells, each a run of itself alone.
    Cell addInput(Integer count);

    void run(const Function& host, const std::vector<Cell>& arguments);

    const Buffer& buffer(int id) const { return buffers_.at(static_cast<std::size_t>(id)); }
    std::optional<Combine> combine() const { return algebra_.combine(); }

    /// Those launched, the first one first.
    const std::vector<std::string>& kernels() const { return kernels_; }

    /// The largest whole number that it met, masks aside. Behaviour may change at such a size.
    Integer largest() const { return largest_; }

private:
    using Lanes = std::vector<int>;  ///< The threads that are running.
    using Cells = std::vector<Cell>; ///< One for each of them.

    /// One call of a function, by a block or by the host.
    struct Call {
        std::map<const Variable*, Cells> variables; ///< One cell for each thread of the block.
        Cells results;
        Lanes broken; ///< Those that have left the innermost loop, or its present turn.
        Lanes continued;
    };

    struct Block {
        Integer index = 0;
        Integer count = 1;
        int threads = 1;
        std::map<const Variable*, Cell> shared;
    };

    // Statements, which leave in `lanes` those that go on to the next.
    void execute(const Node* statement, Lanes& lanes);
    void branch(const Node* statement, Lanes& lanes);
    void repeat(const Node* loop, Lanes& lanes);
    void declare(const Variable& variable, const Lanes& lanes);
    std::pair<Lanes, Lanes> split(const Node* condition, const Lanes& lanes);

    Cells evaluate(const Node* node, const Lanes& lanes);
    Cells compute(const Node* node, const Lanes& lanes);
    Cells named(const Node* node, const Lanes& lanes);
    Cells member(const Node* node, const Lanes& lanes);
    Cells choose(const Node* condition, const Node* yes, const Node* no, const Lanes& lanes);
    Cells unary(const Node* node, const Lanes& lanes);
    Cells assign(const Node* node, const Lanes& lanes);
    Cells combined(std::string_view op, Cells left, const Cells& right);
    Cells converted(Cells values, std::string_view type) const;
    Cells addresses(const Node* place, const Lanes& lanes);
    void store(const Node* place, const Cells& values, const Lanes& lanes);
    Cells load(const Cells& pointers);
    void storeAt(const Cell& pointer, const Cell& value);
    Cell allocate(Integer count);
    void spend(Integer steps);
    static Cells filled(const Lanes& lanes, const Cell& value);

    // Calls.
    Cells called(const Node* call, const Lanes& lanes);
    Cells expand(const Macro& macro, const Nodes& arguments, const Lanes& lanes);
    Cells shaped(const Nodes& sides, const Lanes& lanes);
    Cells shuffle(std::string_view name, const Nodes& arguments, const Lanes& lanes);
    Cells runtime(std::string_view name, const Nodes& arguments, const Lanes& lanes);
    Call frameFor(const Function& callee, const Node* call, const Lanes& lanes);
    Cells enter(const Function& callee, Call frame, const Lanes& lanes);
    void launch(const Function& kernel, const Node* call, const Nodes& configuration);

    const Names& names_;
    Algebra algebra_;
    Integer budget_;
    Integer largest_ = 0;
    int depth_ = 0;
    std::deque<Buffer> buffers_;
    std::deque<Call> calls_;
    std::optional<Block> block_;                       ///< Empty on the host.
    std::map<std::string_view, Cells> macroArguments_; ///< For each thread of the block.
    std::vector<std::string> kernels_;
};

} // namespace warpsmith::builtin
