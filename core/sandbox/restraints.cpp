#include "sandbox/restraints.h"

#include "sandbox/allowance.h"
#include "sandbox/call_filter.h"
#include "support/error.h"
#include "support/file_descriptor.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <linux/capability.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

namespace warpsmith {
namespace {

void lowerLimit(int resource, rlim_t most) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit = {std::min(limit.rlim_cur, most), std::min(limit.rlim_max, most)};
    if (::setrlimit(resource, &limit) != 0) {
        failWithErrno("cannot set a limit");
    }
}

/// Before Linux 5.14, RLIMIT_NPROC counts the user's processes outside the sandbox too.
bool countsProcessesByNamespace() {
    utsname system{};
    ::uname(&system);
    return ::strverscmp(system.release, "5.14") >= 0;
}

bool isOurUserNamespace(int descriptor) {
    struct stat theirs{};
    struct stat ours{};
    return ::fstat(descriptor, &theirs) == 0 && ::stat("/proc/self/ns/user", &ours) == 0 &&
           theirs.st_ino == ours.st_ino;
}

void join(int descriptor) {
    if (::setns(descriptor, 0) != 0) {
        failWithErrno("cannot enter the sandbox");
    }
}

void dropPowers(bool keepCounters) {
    for (int power = 0; ::prctl(PR_CAPBSET_READ, power) >= 0; ++power) {
        if (::prctl(PR_CAPBSET_DROP, power) != 0) {
            failWithErrno("cannot give up a capability");
        }
    }
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
    std::array<__user_cap_data_struct, 2> sets{};
    if (keepCounters) {
        __user_cap_data_struct& set = sets.at(CAP_TO_INDEX(CAP_PERFMON));
        set.effective = set.permitted = CAP_TO_MASK(CAP_PERFMON);
    }
    if (::syscall(SYS_capset, &header, sets.data()) != 0) {
        failWithErrno("cannot give up capabilities");
    }
}

} // namespace

void restrainThisProcess() {
    const Allowance allowance = Allowance::current();
    // Away from the user's terminal, and from every group that has a member outside.
    if (::setsid() < 0) {
        failWithErrno("cannot start a session");
    }
    std::ofstream("/proc/self/oom_score_adj") << 1000; // The first to go if memory runs out.
    lowerLimit(RLIMIT_CORE, 0);
    lowerLimit(RLIMIT_FSIZE, allowance.fileBytes);
    if (countsProcessesByNamespace()) {
        // Only a backstop between the warden's looks, since root is exempt.
        lowerLimit(RLIMIT_NPROC, 2 * allowance.threads);
    }
    filterSystemCalls();
}

void enterSandbox(std::span<const int> namespaces) {
    const int user = namespaces[0];
    // bubblewrap may leave its command in a second user namespace, inside the one that owns the
    // rest.
    const FileDescriptor owner(::ioctl(namespaces[1], NS_GET_USERNS));
    if (!owner) {
        failWithErrno("cannot find the sandbox's owner");
    }
    const bool keepsUser = isOurUserNamespace(owner.get());
    const bool keepCounters = keepsUser && countersNeedPower();
    if (!keepsUser) {
        join(owner.get());
    }
    struct stat inner{};
    struct stat outer{};
    ::fstat(user, &inner);
    ::fstat(owner.get(), &outer);
    std::ranges::for_each(namespaces.subspan(1), join);
    if (inner.st_ino != outer.st_ino) {
        join(user);
    }
    dropPowers(keepCounters);
}

bool countersNeedPower() {
    std::ifstream settings("/proc/driver/nvidia/params");
    for (std::string line; ::geteuid() == 0 && std::getline(settings, line);) {
        if (line == "RmProfilingAdminOnly: 1") {
            return true;
        }
    }
    return false;
}

} // namespace warpsmith
