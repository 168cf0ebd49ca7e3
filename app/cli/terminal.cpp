#include "cli/terminal.h"

#include "support/error.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"
#include "support/waiting.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <ctime>

#include <fcntl.h>
#include <poll.h>

namespace warpsmith::cli {
namespace {

std::atomic<int> interruptPipe = -1;
std::atomic<std::int64_t> interruptedAt = 0; ///< In milliseconds; 0 for never.

void onInterrupt(int signal) {
    // `timeout` signals the program and then its group, which is one request and not two.
    constexpr std::int64_t echoMilliseconds = 250;
    const int savedErrno = errno;
    timespec time{};
    ::clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = 1 + time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
    if (std::int64_t first = 0; interruptedAt.compare_exchange_strong(first, now)) {
        [[maybe_unused]] const ssize_t written = ::write(interruptPipe, "!", 1);
    } else if (now - first > echoMilliseconds) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
    errno = savedErrno;
}

void handleInterrupts(void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
}

/// The character that starts valid UTF-8, and its length.
std::pair<char32_t, std::size_t> firstCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::max(std::countl_one(lead), 1));
    char32_t code = length == 1 ? lead : lead & (0x7FU >> length);
    for (const char tail : text.substr(1, length - 1)) {
        code = code << 6 | (static_cast<unsigned char>(tail) & 0x3FU);
    }
    return {code, length};
}

std::size_t width(std::string_view text) {
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

} // namespace

std::string harmless(std::string_view text) {
    const std::string valid = validUtf8(text);
    std::string out;
    for (std::string_view rest = valid; !rest.empty();) {
        const auto [code, length] = firstCharacter(rest);
        const bool control =
            (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
        const bool reorders =
            (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (control || reorders) {
            out += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            out += rest.substr(0, length);
        }
        rest.remove_prefix(length);
    }
    return out;
}

void printExactly(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
        std::fflush(stdout) != 0) {
        failWithErrno("cannot write to standard output");
    }
}

void print(std::string_view text) {
    printExactly(harmless(text));
}

void printNote(std::string_view text) {
    std::fputs(harmless(text).c_str(), stderr);
}

void printError(std::string_view message) {
    printNote("warpsmith: " + oneLine(message) + "\n");
}

void printJson(const Json& value) {
    printExactly(dumpJson(value) + "\n");
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view align) {
    std::vector<std::size_t> widths(align.size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths.at(column) = std::max(widths.at(column), width(row[column]));
        }
    }
    std::string out;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - width(row[column]), ' ');
            line += "  " + (align[column] == 'r' ? padding + row[column] : row[column] + padding);
        }
        out += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return out;
}

std::string shellQuoted(std::string_view word) {
    if (word.starts_with('-')) { // It would be read as a flag.
        return shellQuoted("./" + std::string(word));
    }
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter >= 0x80 ||
               std::string_view("_-./").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) {
        return std::string(word);
    }
    std::string out = "'";
    for (const char letter : word) {
        out += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return out + "'";
}

std::optional<std::string> readLine(const std::stop_token& stop, std::size_t limit) {
    // A byte at a time, so that what follows the line is left for the next reader or an editor.
    std::string line;
    char letter = 0;
    while (waitFor(STDIN_FILENO, POLLIN, {.stop = stop}) && ::read(STDIN_FILENO, &letter, 1) == 1) {
        if (letter == '\n') {
            return line;
        }
        if (line.size() >= limit) {
            fail("a line of input is longer than the limit of {}; shorten it",
                 formatBytes(static_cast<double>(limit)));
        }
        line += letter;
    }
    return line.empty() ? std::nullopt : std::optional(line);
}

std::string readInput(std::size_t limit, const std::stop_token& stop) {
    std::string bytes;
    std::array<char, 4096> block{};
    while (bytes.size() <= limit) {
        waitFor(STDIN_FILENO, POLLIN, {.stop = stop});
        const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
        if (count < 0) {
            failWithErrno("cannot read standard input");
        }
        if (count == 0) {
            return bytes;
        }
        bytes.append(block.data(), count);
    }
    fail("standard input is larger than the limit of {}; make it smaller",
         formatBytes(static_cast<double>(limit)));
}

InterruptWatcher::InterruptWatcher() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        failWithErrno("cannot make a pipe");
    }
    readEnd_ = FileDescriptor(ends[0]);
    writeEnd_ = FileDescriptor(ends[1]);
    interruptPipe = ends[1];
    handleInterrupts(onInterrupt);
    thread_ = std::jthread([this] {
        char byte = 0;
        if (::read(readEnd_.get(), &byte, 1) == 1) {
            source_.request_stop();
        }
    });
}

InterruptWatcher::~InterruptWatcher() {
    handleInterrupts(SIG_DFL);
    writeEnd_.close();
}

} // namespace warpsmith::cli
