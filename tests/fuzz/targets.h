#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Each target gives any bytes to some parsers, and checks what must hold whatever they are. Its
/// seeds are in corpus/NAME. libFuzzer drives the targets, and so does tst_fuzz.
namespace warpsmith::fuzz {

void text(std::string_view input);
void steps(std::string_view input);
void streams(std::string_view input);
void messages(std::string_view input);
void events(std::string_view input);

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
};

inline constexpr std::array targets{Target{"text", text}, Target{"steps", steps},
                                    Target{"streams", streams}, Target{"messages", messages},
                                    Target{"events", events}};

/// Not an Error, which a parser may throw and a target would take for a refusal.
inline void require(bool holds, const char* property) {
    if (!holds) {
        throw std::logic_error(std::string("it does not hold that ") + property);
    }
}

/// `input` as a network might cut it, in pieces whose lengths come from its own bytes.
inline std::vector<std::string_view> piecesOf(std::string_view input) {
    std::vector<std::string_view> pieces;
    while (!input.empty()) {
        const std::size_t length = (static_cast<unsigned char>(input[0]) + input.size()) % 23 + 1;
        pieces.push_back(input.substr(0, length));
        input.remove_prefix(pieces.back().size());
    }
    return pieces;
}

} // namespace warpsmith::fuzz
