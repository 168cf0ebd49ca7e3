#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

/// The little that must be done before parsing: the grammar knows nothing of the preprocessor.
namespace warpsmith::builtin {

struct Token {
    enum class Kind { Word, Directive, Other };

    Kind kind = Kind::Other;
    std::string_view text; ///< A directive is one token, through its last continued line.
    std::size_t begin = 0;

    std::size_t end() const { return begin + text.size(); }
};

/// Without white space and comments. Punctuation comes one character at a time.
std::vector<Token> tokenise(std::string_view text);

/// The index of the bracket that closes the one at `open`, or the number of tokens.
std::size_t closingBracket(const std::vector<Token>& tokens, std::size_t open);

struct MacroText {
    bool takesArguments = false;
    std::vector<std::string_view> parameters;
    std::string_view body; ///< Points into the source; no comment at either end.
    int definitions = 0;   ///< More than one means that we cannot know which holds.
};

using MacroTexts = std::map<std::string_view, MacroText>;

MacroTexts findMacros(const std::vector<Token>& tokens);

/// Text of the same length as `source` that the grammar reads rightly: pragmas become comments,
/// attributes that it lacks become spaces, `dim3 a(b)` stops looking like a function, and the name
/// in `(i) + 1` becomes digits, so that it is not taken for a type.
std::string maskForParser(std::string_view source);

/// `source`, with macros expanded in device code where they hide statements, memory accesses,
/// thread indices or local variables, and in host code where they hide a launch. Constants and
/// plain formulas stay as they were written.
std::string expandOpaqueMacros(std::string_view source);

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> options);
bool isNumberType(std::string_view type);     ///< One that C++ or CUDA provides: "unsigned char".
bool isLaunchVariable(std::string_view word); ///< threadIdx, blockIdx, blockDim or gridDim.

} // namespace warpsmith::builtin
