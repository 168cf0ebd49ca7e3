#pragma once

#include "builtin/move.h"
#include "builtin/rewrites/jam.h"
#include "builtin/rewrites/relaunch.h"

namespace warpsmith::builtin {

/// How many of the largest elements that lie side by side along `symbol` fill 128 bits; at least 2.
int wordWidthOf(const std::vector<Access>& accesses, const std::string& symbol = "threadIdx.x");

/// Deals a domain out so that each thread does several copies of the work. It reads the settings
/// threadsX, threadsY, copiesX, copiesY, unroll, width and blocks.
class Tiling {
public:
    Tiling(const Program& program, const Kernel& kernel, const Domain& domain, const Step& step);

    /// False for settings that make no sense for this domain.
    bool isValid() const;

    FreshNames& fresh() { return fresh_; }
    Constants& constants() { return constants_; }

    /// Writes the work of one thread, with `edits` made in the body. It never returns early, so
    /// barriers may follow. False if the body cannot be copied.
    bool write(Writer& out, const Edits& edits);

    /// The source, with the new body and launches. Empty if a launch cannot be changed.
    std::optional<std::string> finish(const Writer& out);

    bool sharedLoop() const { return sharedLoop_; }

private:
    struct Side {
        const Axis* axis = nullptr;
        int threads = 1;
        int copies = 1;
        std::string threadsName = "1";
        std::string copiesName;
        std::string first; ///< The name of the first copy's index.
        std::string last;
    };

    std::string span(const Side& side) const;
    std::string offset(const Side& side, const std::string& copy) const;
    JamPlan plan(const Edits& edits) const;
    void writeIndices(Writer& out);
    void writeOneByOne(Writer& out, const JamPlan& plan, const std::string& inside) const;
    bool writeClamped(Writer& out, JamPlan plan);
    void writeTest(Writer& out, const Jam& jam, const std::vector<std::string>& conditions);
    bool edgesMatter() const;

    const Program& program_;
    const Kernel& kernel_;
    const Domain& domain_;
    const Step& step_;
    FreshNames fresh_;
    Constants constants_;
    std::vector<Side> sides_;
    std::string counter_;
    std::string count_;
    std::string blocks_; ///< The cap on the grid along the last axis, or empty.
    int width_ = 1;
    bool sharedLoop_ = false;
};

} // namespace warpsmith::builtin
