#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpsmith {

/// nvcc's own commands for one source, arranged so that those which need not wait for each other
/// run at once. That takes less than half of nvcc's time, and gives the same code.
class Phases {
public:
    /// nvcc's `command`, changed to print its phases and run none.
    static std::vector<std::string> dryRun(std::vector<std::string> command, bool withoutStd);

    /// From what that printed in `folder`. Empty unless they are the usual eight, as they are not
    /// for several sources or architectures, or for relocatable device code.
    static std::optional<Phases> parse(std::string_view printed,
                                       const std::filesystem::path& folder);

    /// Readies a folder that holds the sources, and returns the command to run there.
    std::vector<std::string> writeTo(const std::filesystem::path& folder) const;

private:
    std::string script_;
};

/// Whether `source` may use what <cmath> happens to bring along, which takes a third of the
/// compiler's time. It errs towards yes, and a wrong no only makes a build fall back on nvcc.
bool leansOnStd(std::string_view source);

} // namespace warpsmith
