#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace warpsmith {

/// A text file's bytes as UTF-8 with "\n" line ends and no byte-order mark. UTF-16 is converted,
/// and bytes that are not UTF-8 are read as Latin-1.
std::string decodeText(std::string_view bytes);

/// `bytes`, with each byte that is not part of a UTF-8 sequence read as Latin-1.
std::string validUtf8(std::string_view bytes);

std::string_view trim(std::string_view text);
std::string toLower(std::string_view text);
bool contains(std::string_view text, std::string_view part);

/// The lines of `text`, without their ends. They point into `text`.
std::vector<std::string_view> splitLines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// `from` must not be empty.
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

std::string lastLines(std::string_view text, std::size_t count);

/// At most `maxBytes` of `text`, cut between characters, with "…" where something was cut.
std::string shorten(std::string_view text, std::size_t maxBytes);

/// `text` with each run of white space and control characters made one space.
std::string oneLine(std::string_view text);

/// "512 B", "1.5 MiB".
std::string formatBytes(double bytes);

/// The option that `word` is most likely a misspelling of, or an empty string.
std::string closestWord(std::string_view word, const std::vector<std::string>& options);

/// How deep brackets of any kind nest in `text`, quotes and comments included.
int bracketDepth(std::string_view text);

} // namespace warpsmith
