#pragma once

#include "builtin/analysis/accesses.h"
#include "builtin/analysis/domain.h"

namespace warpsmith::builtin {

/// An index that differs between the copies of the work that one thread does.
struct CopiedIndex {
    const Axis* axis = nullptr;
    std::string value;   ///< In terms of the counter.
    std::string clamped; ///< Kept within the bound; empty where every copy is known to be.
};

struct JamPlan {
    std::string counter; ///< "copy"
    std::string count;   ///< How many copies there are.
    std::vector<CopiedIndex> indices;
    std::map<const Node*, bool> settled; ///< Tests whose outcome is known.
    int unroll = 4;                      ///< For inner loops whose length the compiler cannot know.
    int width = 1;  ///< Above 1, this many copies are neighbours and move as one word.
    Edits edits;    ///< To make in the body on the way.
    Nodes replaced; ///< Expressions that those edits take out.

    /// If set, it writes each shared loop, and calls its second argument for the loop's body.
    std::function<void(Writer&, const std::function<void()>&)> writeLoop;
};

/// Writes a domain's body once for all of a thread's copies: unroll and jam. Loops that every copy
/// runs alike stay single, with the copies inside them, so that the compiler shares their loads.
/// Without loops, every copy's loads come before any copy's arithmetic.
///
/// The copies were separate threads, so any interleaving that keeps each one's own order is right.
class Jam {
public:
    Jam(const Program& program, const Kernel& kernel, const Domain& domain, JamPlan plan,
        FreshNames& fresh);

    /// False if it met something that it cannot copy.
    bool write(Writer& out);

    /// Whether the copies share a loop.
    bool sharesLoop() const;

    /// The accesses that move as words, and so must be aligned.
    const std::vector<const Access*>& wideAccesses() const { return wide_; }

    /// Declares the indices and formulas that `nodes` need, for the copy that the counter names.
    /// `early` is for a place above the body, where what the copies share is not declared yet.
    void declareFor(Writer& out, const Nodes& nodes, bool clamp = false, bool early = false) const;

    /// Whether a store that could be a word stays single, and so would no longer be coalesced.
    bool splitsWords() const;

private:
    enum class Kind {
        Common,     ///< The same for every copy: declared once.
        Recomputed, ///< A formula of the indices: declared again wherever it is needed.
        Private,    ///< Each copy has its own; an array if it lives from one part to another.
    };

    /// A run of statements that goes in one loop over the copies, or a statement that they share.
    struct Part {
        Nodes statements;
        bool common = false;
        std::vector<Part> inner; ///< The body of a loop that they share.
    };

    void classify(const Variable& variable);
    bool isCommon(const Node* node) const;
    bool isRecomputable(const Node* node) const;
    bool declaresOnly(const Node* statement, Kind kind) const;
    bool canShare(const Node* loop) const;
    Nodes flatten(const Nodes& statements) const;
    std::vector<Part> divide(const Nodes& statements) const;
    bool findArrays(const std::vector<Part>& parts);
    void settleExpressions();

    bool canLoadEarly(const Access& access, const Nodes& run) const;
    bool isLoadedAlready(const Access& access) const;
    bool canStoreLate(const Access& access, const Nodes& run) const;
    bool isContiguous(const Access& access) const;
    void chooseTransfers(const Nodes& run);

    void writeParts(Writer& out, const std::vector<Part>& parts);
    void writeLoop(Writer& out, const Part& part);
    void writeRun(Writer& out, const Nodes& run);
    void writeStatement(Writer& out, const Node* statement) const;
    void writeTransfers(Writer& out, bool stores, bool wide) const;

    /// An element of global memory that every copy loads up front, or stores at the end.
    struct Transfer {
        const Access* access = nullptr;
        std::string array;
        bool stores = false;
        bool wide = false;
    };

    const Program& program_;
    const Names& names_;
    const Kernel& kernel_;
    const Domain& domain_;
    JamPlan plan_;
    FreshNames& fresh_;
    std::vector<std::vector<Access>> accesses_; ///< For each launch, in the same order.
    std::map<const Variable*, Kind> kinds_;
    std::vector<Part> parts_;
    std::set<const Variable*> arrays_;
    std::vector<Transfer> transfers_;
    Nodes replaced_; ///< Expressions that the edits have taken out.
    std::vector<const Access*> wide_;
};

} // namespace warpsmith::builtin
