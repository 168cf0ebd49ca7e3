#include "sandbox/allowance.h"

#include "support/error.h"
#include "support/file_descriptor.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>
#include <charconv>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t usualThreads = 2048;
constexpr std::uint64_t usualFileMebibytes = 4096;
constexpr std::uint64_t mostFiles = 100'000;
constexpr std::uint64_t largestSetting = 1U << 30;

std::uint64_t setting(const char* name, std::uint64_t usual) {
    const std::string text = environmentValue(name);
    if (text.empty()) {
        return usual;
    }
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr != end || value == 0 ||
        value > largestSetting) {
        fail("{} is \"{}\"; set it to a whole number from 1 to {}", name, oneLine(text),
             largestSetting);
    }
    return value;
}

/// Empty if the process has gone.
std::string readProcessFile(const fs::path& path) {
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text(16 * limits::kibibyte, '\0');
    text.resize(std::max<ssize_t>(0, ::read(file.get(), text.data(), text.size())));
    return text;
}

/// The number in a line such as "RssAnon:  12 kB"; 0 if there is none.
std::uint64_t field(std::string_view text, std::string_view name) {
    std::uint64_t value = 0;
    if (const std::size_t at = text.find(fmt::format("\n{}:", name)); at != std::string::npos) {
        const std::string_view digits = trim(text.substr(at + name.size() + 2, 32));
        std::from_chars(digits.begin(), digits.end(), value);
    }
    return value;
}

struct Usage {
    fs::path process;
    std::uint64_t threads = 0;
    std::uint64_t bytes = 0;
};

Usage usageOf(const fs::path& process) {
    std::string status = readProcessFile(process / "status");
    if (!contains(status, "\nVmRSS:")) { // Its first thread has ended, but others may go on.
        std::error_code error;
        for (fs::directory_iterator thread(process / "task", error), end; thread != end;
             thread.increment(error)) {
            status = readProcessFile(thread->path() / "status");
            if (contains(status, "\nVmRSS:")) {
                break;
            }
        }
    }
    const std::uint64_t held = field(status, "VmRSS") - field(status, "RssFile");
    return {process, field(status, "Threads"), limits::kibibyte * (held + field(status, "VmSwap"))};
}

/// Slow, but it counts once the pages that forks have in common.
std::uint64_t shareOfMemory(const Usage& usage) {
    const std::string totals = readProcessFile(usage.process / "smaps_rollup");
    const std::uint64_t share =
        field(totals, "Pss") - field(totals, "Pss_File") + field(totals, "SwapPss");
    return share == 0 ? usage.bytes : limits::kibibyte * share;
}

} // namespace

Allowance Allowance::current() {
    const auto installed =
        static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
    return {limits::mebibyte * setting(variables[0], installed / limits::mebibyte / 4 * 3),
            setting(variables[1], usualThreads),
            limits::mebibyte * setting(variables[2], usualFileMebibytes)};
}

std::string Allowance::findExcessOfProcesses() const {
    std::vector<Usage> usages;
    Usage total;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
        const std::string name = entry.path().filename();
        if (name == "1" || name.find_first_not_of("0123456789") != std::string::npos) {
            continue;
        }
        usages.push_back(usageOf(entry.path()));
        total.threads += usages.back().threads;
        total.bytes += usages.back().bytes;
        if (total.threads > threads) {
            return fmt::format("started more than the limit of {} processes and threads", threads);
        }
    }
    if (total.bytes > memoryBytes) {
        total.bytes = 0;
        for (const Usage& usage : usages) {
            total.bytes += shareOfMemory(usage);
        }
    }
    return total.bytes <= memoryBytes ? ""
                                      : fmt::format("used more than the limit of {} of memory",
                                                    formatBytes(static_cast<double>(memoryBytes)));
}

std::string Allowance::findExcessOfFiles(const std::vector<fs::path>& folders) const {
    std::uint64_t bytes = 0;
    std::uint64_t files = 0;
    for (const char* inMemory : {"/tmp", "/dev"}) {
        if (struct statvfs volume{}; ::statvfs(inMemory, &volume) == 0) {
            bytes += (volume.f_blocks - volume.f_bfree) * volume.f_frsize;
            files += volume.f_files - volume.f_ffree;
        }
    }
    for (std::vector<fs::path> left = folders; !left.empty() && files <= mostFiles;) {
        std::error_code error;
        fs::directory_iterator entry(left.back(), error);
        left.pop_back();
        if (error == std::errc::permission_denied || error == std::errc::filename_too_long) {
            return "made a folder whose size cannot be told";
        }
        for (; entry != fs::directory_iterator(); entry.increment(error), ++files) {
            struct stat status{};
            if (::lstat(entry->path().c_str(), &status) == 0 && S_ISDIR(status.st_mode)) {
                left.push_back(entry->path());
            }
            bytes += std::max<std::uint64_t>(status.st_size, 512 * status.st_blocks);
        }
    }
    if (files > mostFiles) {
        return fmt::format("made more than the limit of {} files", mostFiles);
    }
    return bytes >= fileBytes ? wroteTooMuch() : "";
}

std::string Allowance::wroteTooMuch() const {
    return fmt::format("wrote more than the limit of {} of files",
                       formatBytes(static_cast<double>(fileBytes)));
}

} // namespace warpsmith
