#include "builtin/syntax/tokens.h"

#include "support/limits.h"

#include <algorithm>
#include <set>

namespace warpsmith::builtin {
namespace {

using Names = std::set<std::string_view>;

constexpr int maxDepth = 8;

bool isBracketed(const std::vector<Token>& body) {
    if (body.size() <= 1 || (body.size() == 2 && body[0].text == "-")) {
        return true;
    }
    const std::size_t open = body[0].kind == Token::Kind::Word ? 1 : 0;
    return body[open].text == "(" && closingBracket(body, open) + 1 == body.size();
}

bool isAssignment(const std::vector<Token>& body, std::size_t at) {
    const std::string_view before = at > 0 ? body[at - 1].text : "";
    const std::string_view after = at + 1 < body.size() ? body[at + 1].text : "";
    const bool doubled = isOneOf(body[at].text, {"+", "-"}) && after == body[at].text;
    return doubled ||
           (body[at].text == "=" && after != "=" && !isOneOf(before, {"=", "!", "<", ">"}));
}

class Expander {
public:
    explicit Expander(std::string_view source)
        : source_(source), tokens_(tokenise(source)), macros_(findMacros(tokens_)) {}

    std::string run() {
        std::string result;
        std::size_t copied = 0;
        std::size_t start = 0; // Of the declaration being read.
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (tokens_[at].text == "{" && at > 0 && tokens_[at - 1].text == ")") {
                const std::size_t close = closingBracket(tokens_, at);
                if (close < tokens_.size()) {
                    onDevice_ = readSignature(start, at);
                    const std::size_t begin = tokens_[at].begin;
                    result += source_.substr(copied, begin - copied);
                    copied = tokens_[close].begin;
                    result += expand(source_.substr(begin, copied - begin), 0);
                }
                at = close;
                start = at + 1;
            } else if (tokens_[at].text == ";") {
                for (; start <= at; ++start) {
                    fileNames_.insert(tokens_[start].text);
                }
            }
        }
        return result + std::string(source_.substr(copied));
    }

private:
    /// Notes the parameters' names; true for device code.
    bool readSignature(std::size_t begin, std::size_t end) {
        signature_.clear();
        for (std::size_t at = begin; at < end; ++at) {
            signature_.insert(tokens_[at].text);
        }
        return signature_.contains("__global__") || signature_.contains("__device__");
    }

    bool hidesSomething(const MacroText& macro, const std::vector<Token>& body, std::size_t at,
                        int depth) const {
        const std::string_view word = body[at].text;
        const std::string_view before = at > 0 ? body[at - 1].text : "";
        const std::string_view after = at + 1 < body.size() ? body[at + 1].text : "";
        if (body[at].kind != Token::Kind::Word) {
            return isOneOf(word, {";", "{", "["}) || isAssignment(body, at);
        }
        if (std::ranges::find(macro.parameters, word) != macro.parameters.end()) {
            return !isOneOf(before, {"(", ","}) || !isOneOf(after, {")", ","});
        }
        if (const auto inner = macros_.find(word); inner != macros_.end()) {
            return isOpaque(inner->second, depth + 1);
        }
        if (isLaunchVariable(word) || isOneOf(word, {"for", "if", "while"}) ||
            word.starts_with("atomic")) {
            return true;
        }
        return after != "(" && !fileNames_.contains(word) && !signature_.contains(word) &&
               !isOneOf(word, {"int", "unsigned", "long", "size_t", "float", "double", "INFINITY",
                               "FLT_MAX", "static_cast"});
    }

    bool isOpaque(const MacroText& macro, int depth) const {
        const std::vector<Token> body = tokenise(macro.body);
        const auto isQualifier = [](const Token& token) {
            return token.kind == Token::Kind::Word && token.text.starts_with("__");
        };
        if (depth > maxDepth || ++steps_ > limits::sourceBytes ||
            std::ranges::all_of(body, isQualifier)) {
            return false;
        }
        for (std::size_t at = 0; at < body.size(); ++at) {
            if (hidesSomething(macro, body, at, depth)) {
                return true;
            }
        }
        return !isBracketed(body);
    }

    static bool launches(const MacroText& macro) {
        return macro.body.find("<<<") != std::string_view::npos;
    }

    static bool canExpand(const MacroText& macro) {
        return macro.definitions == 1 && macro.body.find('#') == std::string_view::npos;
    }

    /// With `...` as one last parameter, and all that is given for it as one value.
    static MacroText gathered(MacroText macro, std::vector<std::string_view>& values) {
        const auto dots = std::ranges::find(macro.parameters, ".");
        const auto named = static_cast<std::size_t>(dots - macro.parameters.begin());
        if (dots != macro.parameters.end() && values.size() > named) {
            macro.parameters.resize(named);
            macro.parameters.emplace_back("__VA_ARGS__");
            values[named] = std::string_view(values[named].begin(), values.back().end());
            values.resize(named + 1);
        }
        return macro;
    }

    static std::vector<std::string_view> arguments(std::string_view text,
                                                   const std::vector<Token>& tokens,
                                                   std::size_t open, std::size_t close) {
        std::vector<std::string_view> found;
        std::size_t first = open + 1;
        for (std::size_t at = first; at <= close && close > open + 1; ++at) {
            if (tokens[at].text == "(") {
                at = closingBracket(tokens, at);
            } else if (tokens[at].text == "," || at == close) {
                const std::size_t begin = tokens[first].begin;
                found.push_back(text.substr(begin, std::max(tokens[at - 1].end(), begin) - begin));
                first = at + 1;
            }
        }
        return found;
    }

    /// The body on one line, with the arguments in place.
    static std::string substitute(const MacroText& macro,
                                  const std::vector<std::string_view>& values) {
        std::string result;
        std::size_t previous = 0;
        for (const Token& token : tokenise(macro.body)) {
            result += token.begin > previous ? " " : "";
            const auto place = std::ranges::find(macro.parameters, token.text);
            result += place == macro.parameters.end() ? token.text
                                                      : values[place - macro.parameters.begin()];
            previous = token.end();
        }
        return result;
    }

    std::string expand(std::string_view text, int depth) {
        const std::vector<Token> tokens = tokenise(text);
        std::string result;
        std::size_t copied = 0;
        for (std::size_t at = 0; at < tokens.size() && depth < maxDepth; ++at) {
            const auto found = macros_.find(tokens[at].text);
            if (found == macros_.end() || grown_ > limits::sourceBytes ||
                !canExpand(found->second) ||
                !(onDevice_ ? isOpaque(found->second, 0) : launches(found->second))) {
                continue;
            }
            std::size_t last = at;
            std::vector<std::string_view> values;
            if (found->second.takesArguments) {
                const bool called = at + 1 < tokens.size() && tokens[at + 1].text == "(";
                last = called ? closingBracket(tokens, at + 1) : tokens.size();
                if (last == tokens.size()) {
                    continue;
                }
                values = arguments(text, tokens, at + 1, last);
            }
            if (const MacroText macro = gathered(found->second, values);
                values.size() == macro.parameters.size()) {
                const std::string body = substitute(macro, values);
                grown_ += body.size();
                result += text.substr(copied, tokens[at].begin - copied);
                result += expand(body, depth + 1);
                copied = tokens[last].end();
                at = last;
            }
        }
        return result + std::string(text.substr(copied));
    }

    std::string_view source_;
    std::vector<Token> tokens_;
    MacroTexts macros_;
    Names fileNames_;
    Names signature_;
    bool onDevice_ = false;
    std::size_t grown_ = 0;
    mutable std::size_t steps_ = 0;
};

} // namespace

std::string expandOpaqueMacros(std::string_view source) {
    return Expander(source).run();
}

} // namespace warpsmith::builtin
