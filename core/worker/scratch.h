#pragma once

#include "support/process.h"
#include "worker/build.h"

namespace warpsmith {

/// The one folder that a runner can write. A runner may start before its Build exists, so a
/// confined one is given a copy of that.
class Scratch {
public:
    explicit Scratch(bool confined);
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// `options` for a process that works here, confined if it can be.
    ProcessOptions house(ProcessOptions options, bool withGpu) const;

    /// Build::program, with paths that the process can reach.
    std::string admit(const Build& build);

    /// Once the process has ended: gives the Build what was compiled at run time, which saves its
    /// next process the work. No other Build ever sees it.
    void returnCaches() noexcept;

private:
    std::filesystem::path shared() const { return root_.path() / "scratch"; }
    std::string buildName() const;

    bool confines_;
    TemporaryFolder root_; ///< The process sees only shared().
    std::shared_ptr<TemporaryFolder> admitted_;
    int admissions_ = 0;
};

} // namespace warpsmith
