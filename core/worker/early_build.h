#pragma once

#include "support/files.h"
#include "support/process.h"

#include <memory>

namespace warpsmith {

/// CUDA's headers, preprocessed and precompiled once for all the candidates of a task. Parsing
/// them is most of what compiling a kernel costs.
class Prelude {
public:
    /// Starts resources/harness/prelude.sh in `folder`, which has the phases written down.
    Prelude(std::shared_ptr<TemporaryFolder> folder, ProcessOptions options);

    const std::filesystem::path& path() const { return folder_->path(); }

    /// Empty while it is being made; then whether that worked.
    std::optional<bool> outcome();

private:
    std::shared_ptr<TemporaryFolder> folder_;
    Process process_;
};

/// A compiler that has read the headers and waits for a candidate. It compiles only that one.
class EarlyBuild {
public:
    /// Starts resources/harness/compile.sh in `folder`, which has all but the candidate.
    EarlyBuild(std::shared_ptr<TemporaryFolder> folder, ProcessOptions options,
               const Prelude& prelude);

    const std::shared_ptr<TemporaryFolder>& folder() const { return folder_; }

    /// Lets it go on, once the candidate is in its folder.
    Process& release();

private:
    std::shared_ptr<TemporaryFolder> folder_;
    FileDescriptor gate_;
    std::unique_ptr<Process> process_;
};

} // namespace warpsmith
