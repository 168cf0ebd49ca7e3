#include "sandbox/call_filter.h"

#include "support/error.h"

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

namespace warpsmith {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
#else
#error "The sandbox's filter knows x86-64 and 64-bit Arm."
#endif

// Newer than some systems' headers, and numbered alike on both architectures.
constexpr std::uint32_t fchmodat2Call = 452;
constexpr std::uint32_t setxattratCall = 463;
constexpr std::uint32_t removexattratCall = 466;
constexpr std::uint32_t firstX32Call = 0x40000000;

/// A seccomp program. Each rule starts and ends with the call's number loaded.
class Filter {
public:
    Filter() {
        load(offsetof(seccomp_data, arch));
        jump(BPF_JEQ, architecture, 1, 0);
        answer(ENOSYS);
        load(offsetof(seccomp_data, nr));
        jump(BPF_JGE, firstX32Call, 0, 1);
        answer(ENOSYS);
    }

    /// The calls do nothing, and fail with `error` unless that is 0.
    void skip(std::initializer_list<std::uint32_t> calls, std::uint32_t error) {
        for (const std::uint32_t call : calls) {
            jump(BPF_JEQ, call, 0, 1);
            answer(error);
        }
    }

    /// Refuses the call if its first argument passes `test` against `value`.
    void refuseIf(std::uint32_t call, std::uint16_t test, std::uint32_t value) {
        jump(BPF_JEQ, call, 0, 4);
        load(offsetof(seccomp_data, args));
        jump(test, value, 0, 1);
        answer(EPERM);
        allow();
    }

    void refuseUnless(std::uint32_t call, std::initializer_list<std::uint32_t> firstArguments) {
        auto left = static_cast<std::uint8_t>(firstArguments.size());
        jump(BPF_JEQ, call, 0, left + 3);
        load(offsetof(seccomp_data, args));
        for (const std::uint32_t value : firstArguments) {
            jump(BPF_JEQ, value, left--, 0);
        }
        answer(EPERM);
        allow();
    }

    void install() {
        allow();
        const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
        if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
            ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
            failWithErrno("cannot filter system calls");
        }
    }

private:
    void load(std::uint32_t offset) { code_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, offset}); }
    void allow() { code_.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}); }
    void answer(std::uint32_t error) {
        code_.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | error});
    }
    void jump(std::uint16_t test, std::uint32_t value, std::uint8_t ifSo, std::uint8_t ifNot) {
        code_.push_back({static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), ifSo, ifNot, value});
    }

    std::vector<sock_filter> code_;
};

} // namespace

void filterSystemCalls() {
    Filter filter;
    // The user's keyrings, and the kernel's widest doors.
    filter.skip({SYS_add_key, SYS_keyctl, SYS_request_key, SYS_bpf, SYS_perf_event_open,
                 SYS_userfaultfd, SYS_io_uring_setup, SYS_syslog, SYS_setns},
                EPERM);
    // A user namespace would give capabilities back. The C library does without clone3, whose flags
    // a filter cannot read.
    filter.refuseIf(SYS_unshare, BPF_JSET, CLONE_NEWUSER);
    filter.refuseIf(SYS_clone, BPF_JSET, CLONE_NEWUSER);
    filter.skip({SYS_clone3}, ENOSYS);
    // Some other families, such as a virtual machine's to its host, know no network namespace.
    filter.refuseUnless(SYS_socket, {AF_UNIX, AF_INET, AF_INET6, AF_NETLINK});
    filter.refuseIf(SYS_prlimit64, BPF_JEQ, 1); // The warden's limits.
    // The device nodes are the host's, and root owns them. Linkers expect these calls to succeed.
    filter.skip({SYS_fchmod, SYS_fchmodat, fchmodat2Call, SYS_fchown, SYS_fchownat}, 0);
#if defined(__x86_64__)
    filter.skip({SYS_chmod, SYS_chown, SYS_lchown}, 0);
#endif
    filter.skip({SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, setxattratCall, SYS_removexattr,
                 SYS_lremovexattr, SYS_fremovexattr, removexattratCall},
                EOPNOTSUPP);
    filter.install();
}

} // namespace warpsmith
