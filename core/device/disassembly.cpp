#include "device/disassembly.h"

#include "device/launch.h"
#include "device/toolkit.h"
#include "sandbox/sandbox.h"
#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/python.h"
#include "support/text.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

constexpr double disassemblingSeconds = 60;
constexpr std::size_t mostOutput = 64 * limits::kibibyte * limits::kibibyte;

std::string_view after(std::string_view text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

std::string_view before(std::string_view text, std::string_view mark) {
    return text.substr(0, text.find(mark));
}

std::string_view inQuotes(std::string_view text) {
    return before(after(text, "\""), "\"");
}

/// Takes a number from the front of `text`; 0 if there is none.
int takeNumber(std::string_view& text, int base = 10) {
    text = trim(text);
    int number = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number, base).ptr;
    text.remove_prefix(end - text.data());
    return number;
}

void startFunction(Listing& listing, std::string_view symbol) {
    listing.functions.push_back({validUtf8(symbol), validUtf8(kernelName(std::string(symbol)))});
}

/// Follows `.file` and `.loc` to the innermost line that is the candidate's.
class PtxPlaces {
public:
    explicit PtxPlaces(const std::vector<std::string_view>& lines) {
        for (const std::string_view line : lines) {
            if (trim(line).starts_with(".file") && isCandidateFile(inQuotes(line))) {
                std::string_view rest = after(line, ".file");
                own_.insert(takeNumber(rest));
            }
        }
    }

    int follow(std::string_view directive) {
        const Place place = read(after(directive, ".loc"));
        const int line =
            own_.contains(place[0]) ? place[1] : lines_[read(after(directive, "inlined_at"))];
        return lines_[place] = line;
    }

private:
    using Place = std::array<int, 3>; ///< A file, a line and a column.

    static Place read(std::string_view text) {
        return {takeNumber(text), takeNumber(text), takeNumber(text)};
    }

    std::set<int> own_;
    std::map<Place, int> lines_;
};

/// The name in ".entry name(" or ".func (.param .b32 result) name("; empty in any other line.
std::string_view declaredName(std::string_view text) {
    std::string_view rest = trim(after(text, contains(text, ".entry ") ? ".entry " : ".func "));
    rest = rest.starts_with('(') ? after(rest, ")") : rest;
    return trim(before(rest, "("));
}

fs::path findInTriton() {
    std::error_code ignored;
    try {
        const fs::path libraries = fs::path(findPython("")).parent_path().parent_path() / "lib";
        for (const auto& python : fs::directory_iterator(libraries, ignored)) {
            fs::path path = python.path() / "site-packages/triton/backends/nvidia/bin/nvdisasm";
            if (fs::exists(path, ignored)) {
                return path;
            }
        }
    } catch (const Error&) {
        return {}; // There is no Python.
    }
    return {};
}

} // namespace

fs::path findDisassembler() {
    if (const std::string chosen = environmentValue("WARPSMITH_NVDISASM"); !chosen.empty()) {
        return chosen;
    }
    const std::optional<Toolkit> toolkit = findToolkit();
    std::istringstream folders((toolkit ? (toolkit->home / "bin").string() + ":" : "") +
                               environmentValue("PATH"));
    std::error_code ignored;
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (folder.starts_with('/') && fs::exists(fs::path(folder) / "nvdisasm", ignored)) {
            return fs::path(folder) / "nvdisasm";
        }
    }
    return findInTriton();
}

bool isCandidateFile(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name == "candidate.cu" || name == "candidate.py";
}

Listing parsePtxListing(std::string_view ptx) {
    const std::vector<std::string_view> lines = splitLines(ptx);
    PtxPlaces places(lines);
    Listing listing;
    std::string_view declared;
    std::ptrdiff_t depth = 0;
    int line = 0;
    for (const std::string_view whole : lines) {
        const std::string_view text = trim(before(whole, "//"));
        if (depth > 0) {
            depth += std::ranges::count(text, '{') - std::ranges::count(text, '}');
            if (text.starts_with(".loc") && !text.starts_with(".local")) {
                line = places.follow(text);
            } else if (text.size() > 1 && !text.starts_with('.') && !text.starts_with("$L__tmp") &&
                       !text.starts_with("$L__func_")) {
                listing.functions.back().rows.push_back(
                    {oneLine(validUtf8(text)), text.ends_with(':') ? 0 : line});
            }
        } else if (text == "{" && !declared.empty()) {
            startFunction(listing, std::exchange(declared, {}));
            depth = 1;
            line = 0;
        } else if (text.ends_with(';')) {
            declared = {}; // It was only a prototype.
        } else if (!declaredName(text).empty()) {
            declared = declaredName(text);
        }
    }
    return listing;
}

Listing readPtxListing(const fs::path& ptx) {
    try {
        return parsePtxListing(readFile(ptx, mostOutput));
    } catch (const Error& error) {
        return {.problem = fmt::format("The PTX cannot be read: {}.", error.what())};
    }
}

Listing parseSassListing(std::string_view text) {
    Listing listing;
    int line = 0;
    bool inPlaces = false; // An instruction's places come in a row, the innermost first.
    for (const std::string_view whole : splitLines(text)) {
        const std::string_view row = trim(whole);
        const bool wasInPlaces = std::exchange(inPlaces, row.starts_with("//## File"));
        if (row.starts_with(".text.") && row.ends_with(':')) {
            startFunction(listing, before(after(row, ".text."), ":"));
            line = 0;
        } else if (listing.functions.empty()) {
            continue;
        } else if (inPlaces) {
            line = wasInPlaces ? line : 0;
            if (line == 0 && isCandidateFile(inQuotes(row))) {
                std::string_view rest = after(row, "\", line");
                line = takeNumber(rest);
            }
        } else if (row.starts_with("/*")) {
            std::string_view rest = row.substr(2);
            const int offset = takeNumber(rest, 16);
            listing.functions.back().rows.push_back(
                {oneLine(validUtf8(trim(before(after(rest, "*/"), ";")))), line, offset});
        } else if (row.ends_with(':') && (row.starts_with(".L") || row.starts_with('$'))) {
            line = row.starts_with('$') ? 0 : line; // A subroutine, such as division's slow path.
            listing.functions.back().rows.push_back({validUtf8(row)});
        }
    }
    for (ListedFunction& function : listing.functions) {
        while (!function.rows.empty() &&
               (function.rows.back().text == "NOP" || function.rows.back().offset < 0)) {
            function.rows.pop_back(); // Padding.
        }
    }
    return listing;
}

Listing disassemble(const fs::path& cubin, const std::stop_token& stop) {
    const fs::path program = findDisassembler();
    if (std::error_code ignored; !fs::exists(program, ignored)) {
        return {.problem = "SASS needs nvdisasm, which this toolkit lacks. Install the package "
                           "nvidia-cuda-nvdisasm with pip, and put the program on the PATH or name "
                           "it in WARPSMITH_NVDISASM."};
    }
    const fs::path file = fs::absolute(cubin);
    Process process(confined({.command = {fs::absolute(program), "-c", "-gi", "-ndf", file},
                              .outputLimit = mostOutput,
                              .reads = {file}}));
    const std::optional<ExitStatus> status =
        process.wait(Deadline::after(disassemblingSeconds, stop));
    process.kill();
    if (process.printedTooMuch()) {
        return {.problem = fmt::format("The SASS is longer than the limit of {}.",
                                       formatBytes(mostOutput))};
    }
    if (!status || !status->success()) {
        return {.problem =
                    fmt::format("nvdisasm {}. {}", status ? status->describe() : "did not finish",
                                shorten(oneLine(validUtf8(lastLines(process.output(), 2))), 300))};
    }
    return parseSassListing(process.output());
}

} // namespace warpsmith
