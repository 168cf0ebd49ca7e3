#include "support/text.h"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/core.h>

namespace warpsmith {
namespace {

void appendUtf8(std::string& out, char32_t code) {
    if (code < 0x80) {
        out += static_cast<char>(code);
        return;
    }
    const int tail = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
    out += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) {
        out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
    }
}

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The length of the well-formed sequence that starts `bytes`, or 0.
std::size_t sequenceLength(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length ||
        !std::ranges::all_of(bytes.substr(1, length - 1), isContinuation)) {
        return 0;
    }
    const auto second = static_cast<unsigned char>(bytes[1]);
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool unassigned = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
    return overlong || unassigned ? 0 : length;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unit = [&](std::size_t at) {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<char32_t>(bigEndian ? first << 8 | second : second << 8 | first);
    };
    std::string out;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if ((code & 0xFC00U) == 0xD800U && at + 3 < bytes.size() &&
            (unit(at + 2) & 0xFC00U) == 0xDC00U) {
            at += 2;
            code = 0x10000U + ((code & 0x3FFU) << 10) + (unit(at) & 0x3FFU);
        }
        appendUtf8(out, (code & 0xFFFFF800U) == 0xD800U ? U'\uFFFD' : code);
    }
    return out;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
        }
    }
    return row.back();
}

} // namespace

std::string validUtf8(std::string_view bytes) {
    std::string out;
    out.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::size_t length = sequenceLength(bytes);
        if (length == 0) {
            appendUtf8(out, static_cast<unsigned char>(bytes[0]));
        }
        out += bytes.substr(0, length);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return out;
}

std::string decodeText(std::string_view bytes) {
    std::string text;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        text = fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
    } else {
        text = validUtf8(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    }
    std::string out;
    out.reserve(text.size());
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') {
            out += letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    return out;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view space = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string toLower(std::string_view text) {
    std::string out(text);
    for (char& letter : out) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return out;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts) {
        if (&part != &parts.front()) {
            out += separator;
        }
        out += part;
    }
    return out;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string out;
    for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
        out.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return out.append(text);
}

std::string lastLines(std::string_view text, std::size_t count) {
    const auto lines = splitLines(text);
    if (count == 0) {
        return {};
    }
    if (lines.size() > count) {
        text.remove_prefix(lines[lines.size() - count].data() - text.data());
    }
    return std::string(text);
}

std::string shorten(std::string_view text, std::size_t maxBytes) {
    if (text.size() <= maxBytes) {
        return std::string(text);
    }
    while (maxBytes > 0 && isContinuation(text[maxBytes])) {
        --maxBytes;
    }
    return std::string(text.substr(0, maxBytes)) + "…";
}

std::string oneLine(std::string_view text) {
    std::string out;
    for (const char letter : text) {
        const bool blank = static_cast<unsigned char>(letter) <= ' ' || letter == '\x7F';
        if (!blank || !out.ends_with(' ')) {
            out += blank ? ' ' : letter;
        }
    }
    return std::string(trim(out));
}

std::string formatBytes(double bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.4g} {}", bytes, units[unit]);
}

std::string closestWord(std::string_view word, const std::vector<std::string>& options) {
    std::string closest;
    std::size_t best = word.size() / 3 + 2;
    for (const std::string& option : options) {
        const std::size_t distance = editDistance(toLower(word.substr(0, 64)), toLower(option));
        if (distance < best && distance < option.size()) {
            best = distance;
            closest = option;
        }
    }
    return closest;
}

int bracketDepth(std::string_view text) {
    int depth = 0;
    int deepest = 0;
    for (const char letter : text) {
        if (letter == '(' || letter == '[' || letter == '{') {
            deepest = std::max(deepest, ++depth);
        } else if (letter == ')' || letter == ']' || letter == '}') {
            depth = std::max(depth - 1, 0);
        }
    }
    return deepest;
}

} // namespace warpsmith
