#include "builtin/syntax/tokens.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace warpsmith::builtin {
namespace {

bool inWord(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::size_t endOfLine(std::string_view text, std::size_t at) {
    while (at < text.size() && !(text[at] == '\n' && text[at - 1] != '\\')) {
        ++at;
    }
    return at;
}

std::size_t endOfQuote(std::string_view text, std::size_t open) {
    std::size_t at = open + 1;
    while (at < text.size() && text[at] != text[open] && text[at] != '\n') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return std::min(at + 1, text.size());
}

/// Where the white space or comment at `at` ends; `at` if there is none.
std::size_t endOfBlank(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") {
        return endOfLine(text, at + 1);
    }
    if (text.substr(at, 2) == "/*") {
        const std::size_t close = text.find("*/", at + 2);
        return close == std::string_view::npos ? text.size() : close + 2;
    }
    return std::isspace(static_cast<unsigned char>(text[at])) != 0 || text[at] == '\\' ? at + 1
                                                                                       : at;
}

bool onlyQualifiers(std::string_view body) {
    const std::vector<Token> tokens = tokenise(body);
    return !tokens.empty() && std::ranges::all_of(tokens, [](const Token& token) {
        return isOneOf(token.text, {"__host__", "__device__", "__forceinline__", "__noinline__",
                                    "inline", "static", "__restrict__", "__restrict"});
    });
}

/// Turns the brackets of each `name(...)` in the declaration that starts at `at` into braces.
void braceConstructors(const std::vector<Token>& tokens, std::size_t at, std::string& masked) {
    while (at + 1 < tokens.size() && tokens[at].kind == Token::Kind::Word &&
           tokens[at + 1].text == "(") {
        const std::size_t close = closingBracket(tokens, at + 1);
        if (close + 1 >= tokens.size() || !isOneOf(tokens[close + 1].text, {",", ";"})) {
            return;
        }
        masked[tokens[at + 1].begin] = '{';
        masked[tokens[close].begin] = '}';
        at = tokens[close + 1].text == "," ? close + 2 : tokens.size();
    }
}

/// A macro whose body is a whole statement may be called without a semicolon. This lends it one.
void endStatement(const std::vector<Token>& tokens, std::size_t at, const MacroTexts& macros,
                  std::string& masked) {
    const auto macro = macros.find(tokens[at].text);
    if (macro == macros.end() ||
        !(macro->second.body.ends_with('}') || macro->second.body.ends_with(';'))) {
        return;
    }
    const std::size_t close = closingBracket(tokens, at + 1);
    if (close + 1 < tokens.size() && !isOneOf(tokens[close + 1].text, {";", ",", ")"}) &&
        std::isspace(static_cast<unsigned char>(masked[tokens[close].end()])) != 0) {
        masked[tokens[close].end()] = ';';
    }
}

bool isDirective(const Token& token, std::string_view name) {
    if (token.kind != Token::Kind::Directive) {
        return false;
    }
    const std::size_t start = token.text.find_first_not_of("# \t");
    return start != std::string_view::npos && token.text.substr(start).starts_with(name);
}

/// Whether the word at `at` stands as in `(i) + 1`, which the grammar would take for a cast of
/// `+1`.
bool looksLikeCast(const std::vector<Token>& tokens, std::size_t at) {
    const std::string_view word = tokens[at].text;
    return at > 1 && at + 2 < tokens.size() && tokens[at].kind == Token::Kind::Word &&
           tokens[at - 1].text == "(" && tokens[at + 1].text == ")" &&
           isOneOf(tokens[at + 2].text, {"+", "-", "*", "&"}) &&
           (tokens[at - 2].kind != Token::Kind::Word || tokens[at - 2].text == "return") &&
           tokens[at - 2].text != ">" && std::isdigit(static_cast<unsigned char>(word[0])) == 0 &&
           !isNumberType(word) && !word.ends_with("_t") && word != "void";
}

/// Whether the word at `at` is the `b` of `Buffer b(n);` or `Buffer<float> b(n);`.
bool makesObject(const std::vector<Token>& tokens, std::size_t at,
                 const std::set<std::string_view>& types) {
    const bool angled = at > 3 && tokens[at - 1].text == ">" && tokens[at - 3].text == "<";
    if (at < 2 || at + 4 >= tokens.size() || tokens[at].kind != Token::Kind::Word ||
        tokens[at + 1].text != "(") {
        return false;
    }
    const std::string_view type = tokens[at - (angled ? 4 : 1)].text;
    const std::string_view given = tokens[at + 2].text;
    return (types.contains(type) || type == "device_vector") &&
           tokens[at + 2].kind == Token::Kind::Word && !isNumberType(given) &&
           !types.contains(given) && given != "void" && tokens[at + 3].text == ")" &&
           tokens[at + 4].text == ";";
}

/// The names that aliases, templates and macros give to types.
std::set<std::string_view> typeNamesIn(const std::vector<Token>& tokens, const MacroTexts& macros) {
    std::set<std::string_view> found;
    bool inTypedef = false;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const std::string_view before = tokens[at - 1].text;
        inTypedef = before == "typedef" || (inTypedef && before != ";");
        if (inTypedef || isOneOf(before, {"using", "typename", "class", "struct", "enum"})) {
            found.insert(tokens[at].text);
        }
    }
    for (const auto& [name, macro] : macros) {
        if (isNumberType(macro.body)) {
            found.insert(name);
        }
    }
    return found;
}

} // namespace

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> options) {
    return std::ranges::find(options, word) != options.end();
}

bool isNumberType(std::string_view type) {
    const std::vector<Token> words = tokenise(type);
    return !words.empty() && std::ranges::all_of(words, [](const Token& word) {
        const std::string_view bare = word.text.substr(word.text.starts_with("uint") ? 1 : 0);
        return isOneOf(bare, {"unsigned", "signed", "char", "short", "int", "long", "float",
                              "double", "bool", "int8_t", "int16_t", "int32_t", "int64_t", "size_t",
                              "ptrdiff_t", "half", "__half", "nv_bfloat16", "__nv_bfloat16"});
    });
}

bool isLaunchVariable(std::string_view word) {
    return isOneOf(word, {"threadIdx", "blockIdx", "blockDim", "gridDim"});
}

std::vector<Token> tokenise(std::string_view text) {
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < text.size();) {
        if (const std::size_t next = endOfBlank(text, at); next != at) {
            at = next;
            continue;
        }
        Token::Kind kind = Token::Kind::Other;
        std::size_t end = at + 1;
        if (text[at] == '#') {
            kind = Token::Kind::Directive;
            end = endOfLine(text, end);
        } else if (text[at] == '"' || text[at] == '\'') {
            end = endOfQuote(text, at);
        } else if (inWord(text[at])) {
            const bool number = std::isdigit(static_cast<unsigned char>(text[at])) != 0;
            kind = number ? Token::Kind::Other : Token::Kind::Word;
            while (end < text.size() &&
                   (inWord(text[end]) || (number && (text[end] == '.' || text[end] == '\'')))) {
                ++end;
            }
        }
        tokens.push_back({kind, text.substr(at, end - at), at});
        at = end;
    }
    return tokens;
}

std::size_t closingBracket(const std::vector<Token>& tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        if (isOneOf(tokens[at].text, {"(", "[", "{"})) {
            ++depth;
        } else if (isOneOf(tokens[at].text, {")", "]", "}"}) && --depth == 0) {
            return at;
        }
    }
    return tokens.size();
}

MacroTexts findMacros(const std::vector<Token>& tokens) {
    MacroTexts macros;
    for (const Token& token : tokens) {
        if (!isDirective(token, "define")) {
            continue;
        }
        const std::string_view line = token.text.substr(1);
        const std::vector<Token> words = tokenise(line);
        if (words.size() < 2) {
            continue;
        }
        MacroText macro{.definitions = macros[words[1].text].definitions + 1};
        std::size_t first = 2;
        if (words.size() > 2 && words[2].text == "(" && words[2].begin == words[1].end()) {
            macro.takesArguments = true;
            for (first = 3; first < words.size() && words[first].text != ")"; ++first) {
                if (words[first].text != ",") {
                    macro.parameters.push_back(words[first].text);
                }
            }
            ++first;
        }
        if (first < words.size()) {
            macro.body = line.substr(words[first].begin, words.back().end() - words[first].begin);
        }
        macros[words[1].text] = macro;
    }
    return macros;
}

std::string maskForParser(std::string_view source) {
    std::string masked(source);
    const std::vector<Token> tokens = tokenise(source);
    std::vector<std::string_view> qualifiers;
    const MacroTexts macros = findMacros(tokens);
    for (const auto& [name, macro] : macros) {
        if (onlyQualifiers(macro.body)) {
            qualifiers.push_back(name);
        }
    }
    const auto blank = [&](const Token& first, const Token& last) {
        masked.replace(first.begin, last.end() - first.begin, last.end() - first.begin, ' ');
    };
    const std::set<std::string_view> types = typeNamesIn(tokens, macros);
    int braces = 0;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const Token& token = tokens[at];
        braces += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
        if (isDirective(token, "pragma")) {
            masked.replace(token.begin, 2, "//");
        } else if (isOneOf(token.text, {"__align__", "alignas"}) && tokens[at + 1].text == "(") {
            const std::size_t close = std::min(closingBracket(tokens, at + 1), tokens.size() - 1);
            blank(token, tokens[close]);
            at = close;
        } else if (std::ranges::find(qualifiers, token.text) != qualifiers.end()) {
            blank(token, token);
        } else if (token.text == "dim3" &&
                   (braces > 0 || (at > 0 && tokens[at - 1].text.starts_with("const")))) {
            braceConstructors(tokens, at + 1, masked);
        } else if (braces > 0 && makesObject(tokens, at, types)) {
            braceConstructors(tokens, at, masked);
        } else if (looksLikeCast(tokens, at) && !types.contains(token.text)) {
            masked.replace(token.begin, token.text.size(), token.text.size(), '1');
        } else if (braces > 0 && tokens[at + 1].text == "(") {
            endStatement(tokens, at, macros, masked);
        }
    }
    return masked;
}

} // namespace warpsmith::builtin
