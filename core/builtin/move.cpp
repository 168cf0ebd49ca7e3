#include "builtin/move.h"

#include "support/text.h"

#include <charconv>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int maxSetting = 1 << 16;

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        if (const std::string_view part = trim(text.substr(0, end)); !part.empty()) {
            parts.push_back(part);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

} // namespace

int Step::setting(const std::string& name, int otherwise) const {
    const auto found = settings.find(name);
    return found == settings.end() ? otherwise : found->second;
}

std::string Step::text() const {
    std::string result = rule + " " + target;
    for (const auto& [name, value] : settings) {
        result += fmt::format(" {}={}", name, value);
    }
    return result;
}

bool sameFamily(const Step& first, const Step& second) {
    return first.rule == second.rule && first.target == second.target;
}

std::string moveText(const Move& move) {
    std::vector<std::string> parts;
    for (const Step& step : move) {
        parts.push_back(step.text());
    }
    return join(parts, "; ");
}

Move parseMove(std::string_view text) {
    Move move;
    for (const std::string_view part : split(text, ';')) {
        const std::vector<std::string_view> words = split(part, ' ');
        if (words.size() < 2) {
            return {};
        }
        Step& step = move.emplace_back(Step{std::string(words[0]), std::string(words[1]), {}});
        for (std::size_t at = 2; at < words.size(); ++at) {
            const std::vector<std::string_view> pair = split(words[at], '=');
            int value = 0;
            if (pair.size() == 2) {
                std::from_chars(pair[1].data(), pair[1].data() + pair[1].size(), value);
            }
            if (value < 1 || value > maxSetting) {
                return {};
            }
            step.settings[std::string(pair[0])] = value;
        }
    }
    return move;
}

} // namespace warpsmith::builtin
