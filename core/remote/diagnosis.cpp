#include "remote/diagnosis.h"

#include "remote/kit.h"
#include "remote/worker_status.h"
#include "support/text.h"

#include <algorithm>
#include <cstring>

namespace warpsmith::diagnosis {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases, [&](auto phrase) { return contains(text, phrase); });
}

/// Removes and returns what comes before the first `separator`.
std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view first = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), first.size() + 1));
    return first;
}

/// What the user would type to reach the same place.
std::string sshByHand(const DeviceName& name) {
    return fmt::format("ssh {}{}{}", name.port == 0 ? "" : fmt::format("-p {} ", name.port),
                       name.user.empty() ? "" : name.user + "@", name.host);
}

/// The newest of the versions in a loader's "version `GLIBC_2.34' not found", or an empty string.
std::string glibcWanted(std::string_view problem) {
    constexpr std::string_view lead = "`GLIBC_";
    std::string newest;
    for (std::size_t at = problem.find(lead); at != none; at = problem.find(lead, at + 1)) {
        std::string_view rest = problem.substr(at + lead.size());
        const std::string wanted(takeUntil(rest, '\''));
        if (wanted.starts_with("2.") && ::strverscmp(wanted.c_str(), newest.c_str()) > 0) {
            newest = wanted;
        }
    }
    return newest;
}

[[noreturn]] void failProgram(const std::string& place, std::string_view detail) {
    const std::string_view glibc = takeUntil(detail, '|');
    const std::string_view kit = takeUntil(detail, '|');
    if (glibc.empty()) {
        fail("{} has no glibc, which the worker needs ({}); use a host with a glibc-based Linux",
             place, shorten(detail, 200));
    }
    if (const std::string wanted = glibcWanted(detail); !wanted.empty()) {
        fail("{} has {}, and this build's worker needs glibc {}; build Warpsmith on a system as "
             "old as that host, or use a newer host",
             place, glibc, wanted);
    }
    if (contains(detail, "Permission denied")) {
        fail("{} runs no programs from {}; export XDG_CACHE_HOME, naming a folder where it does, "
             "in ~/.config/warpsmith/worker.sh there",
             place, kit);
    }
    fail("the worker does not start on {} ({}); remove {} there to have it copied again", place,
         shorten(detail, 300), kit);
}

} // namespace

std::string lastWords(std::string_view errors) {
    constexpr std::ptrdiff_t kept = 3;
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(errors)) {
        if (!trim(line).empty() &&
            !mentions(line, {"queued and waiting", "has been allocated", "Permanently added",
                             "Waiting up to", "UNKNOWN port 65535"})) {
            lines.push_back(shorten(oneLine(validUtf8(trim(line))), 200));
        }
    }
    lines.erase(lines.begin(), lines.end() - std::min(std::ssize(lines), kept));
    return join(lines, " / ");
}

std::string queuedJob(std::string_view errors) {
    const std::size_t end = errors.find(" queued and waiting");
    if (end == none || end == 0) {
        return {};
    }
    const std::size_t start = errors.find_last_not_of("0123456789", end - 1) + 1;
    return std::string(errors.substr(start, end - start));
}

void failLogin(const DeviceName& name, std::string_view errors) {
    const std::string words = lastWords(errors);
    const std::string byHand = sshByHand(name);
    if (contains(errors, "IDENTIFICATION HAS CHANGED")) {
        fail("the host key of {}, or of a jump host, has changed; ask its administrator why, and "
             "see what `{}` says",
             name.host, byHand);
    }
    if (contains(errors, "Host key verification failed")) {
        fail("ssh does not know the host key of {}, or of a jump host; run `{}` once in a terminal "
             "to check and accept it",
             name.host, byHand);
    }
    if (mentions(errors, {"Permission denied (", "Too many authentication failures"})) {
        fail("{} refused the login ({}); Warpsmith answers no prompts, so add a key with "
             "ssh-copy-id or ssh-add, or keep `{}` open with ControlMaster set",
             name.host, words, byHand);
    }
    if (mentions(errors, {"ad configuration option", "Bad owner or permissions"})) {
        fail("ssh refused its configuration ({}); mend it until `{}` works", words, byHand);
    }
    throw WorkerLost(fmt::format("cannot reach {} ({}); check that `{} sh` gives a shell",
                                 name.host, words.empty() ? "the connection closed" : words,
                                 byHand));
}

void failQueue(const std::string& job, std::string_view errors) {
    const std::string words = lastWords(errors);
    if (!job.empty()) {
        throw WorkerLost(fmt::format("Slurm job {0} ended before its worker started ({1}); see "
                                     "`scontrol show job {0}`",
                                     job, words));
    }
    if (mentions(errors, {"Unable to contact slurm controller", "Socket timed out", "Force Term",
                          "CANCELLED", "Job step aborted", "has been revoked"})) {
        throw WorkerLost(fmt::format("Slurm started no worker ({}); see `sinfo`", words));
    }
    if (mentions(errors, {"configuration source", "slurm.conf"})) {
        fail("srun finds no cluster from here ({}); go through a login node, with "
             "--device ssh://HOST/slurm",
             words);
    }
    fail("Slurm refused the job ({}); change the options after \"slurm:\", and see `sinfo` for "
         "what the cluster has",
         words);
}

void failScript(const std::string& place, std::string_view report) {
    const std::string_view kind = takeUntil(report, ' ');
    if (kind == "machine") {
        fail("{0} is {1}, and this build's worker is for {2}; run a Warpsmith that was built for "
             "{1}",
             place, report, ownMachine());
    }
    if (kind == "srun") {
        fail("there is no srun on the PATH of {}; name a login node with --device "
             "ssh://HOST/slurm, or set PATH in ~/.config/warpsmith/worker.sh there",
             place);
    }
    if (kind == "program") {
        failProgram(place, report);
    }
    fail("cannot copy the worker to {} ({}); it needs tar and 20 MB in ~/.cache, or in an "
         "XDG_CACHE_HOME that ~/.config/warpsmith/worker.sh exports there",
         place, shorten(report, 300));
}

} // namespace warpsmith::diagnosis
