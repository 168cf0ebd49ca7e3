#include "sandbox/diagnosis.h"

#include "support/installation.h"
#include "support/text.h"

#include <fstream>

#include <fmt/format.h>

namespace warpsmith {

std::string explainSandboxFailure(const std::string& complaint, const std::filesystem::path& root) {
    if (complaint.empty()) {
        return "bubblewrap is not installed; install it, as with `sudo apt install bubblewrap`";
    }
    const auto setting = [&](const char* name) {
        std::string value;
        std::ifstream(root / "proc/sys" / name) >> value;
        return value;
    };
    std::error_code ignored;
    std::string cause = "bubblewrap does not run here";
    std::string cure = "`bwrap --unshare-all --ro-bind / / --proc /proc true` must succeed";
    if (!contains(complaint, "not permitted") && !contains(complaint, "Permission denied") &&
        !contains(complaint, "namespace")) {
        return fmt::format("{} ({}); {}", cause, complaint, cure);
    }
    if (setting("user/max_user_namespaces") == "0") {
        cause = "user namespaces are turned off";
        cure = "turn them on with `sudo sysctl user.max_user_namespaces=15000`";
    } else if (setting("kernel/unprivileged_userns_clone") == "0") {
        cause = "only root may make user namespaces";
        cure = "allow them with `sudo sysctl kernel.unprivileged_userns_clone=1`";
    } else if (exists(root / ".dockerenv", ignored) ||
               exists(root / "run/.containerenv", ignored)) {
        cause = "this container does not let bubblewrap make namespaces";
        cure = "start it with `--security-opt seccomp=unconfined --security-opt "
               "apparmor=unconfined --security-opt systempaths=unconfined`";
    } else if (setting("kernel/apparmor_restrict_unprivileged_userns") == "1") {
        cause = "AppArmor keeps bubblewrap from making user namespaces";
        cure = fmt::format("allow it for Warpsmith with `sudo sh '{}' '{}'`",
                           resourcePath("apparmor/allow").string(),
                           programPath("warpsmith-worker").string());
    }
    return fmt::format("{} ({}); {}", cause, complaint, cure);
}

} // namespace warpsmith
