#include "intake/cuda/preprocess.h"

#include "builtin/syntax/tokens.h"
#include "support/error.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/text.h"
#include "task/bundle.h"

#include <algorithm>
#include <set>

namespace warpsmith::intake {
namespace {

using namespace builtin;
namespace fs = std::filesystem;

constexpr std::size_t mostHeaders = 256;
constexpr std::size_t mostExpandedBytes = 8 * limits::sourceBytes;
constexpr std::size_t deepestMacro = 32;

/// The name in `#include "name"`; empty for any other token.
std::string includedBy(const Token& token) {
    if (token.kind != Token::Kind::Directive) {
        return {};
    }
    const std::vector<Token> words = tokenise(token.text.substr(1));
    const bool local = words.size() > 1 && words[0].text == "include" && words[1].text.size() > 2 &&
                       words[1].text.starts_with('"');
    return local ? std::string(words[1].text.substr(1, words[1].text.size() - 2)) : "";
}

std::string keyOf(const std::string& includer, const std::string& name) {
    return fileKey((fs::path(includer).parent_path() / name).string());
}

struct Macro {
    bool takesArguments = false;
    std::vector<std::string> parameters;
    std::string body; ///< With @ for ##.
    bool number = false;
};

class Preprocessor {
public:
    explicit Preprocessor(const TaskFiles& files) : files_(files) {}

    std::string run(const std::string& key) {
        read(key);
        for (const auto& [name, macro] : macros_) {
            if (macro.number) {
                output_ += fmt::format("\nauto {} = {};", name, macro.body);
            }
        }
        return std::move(output_);
    }

private:
    struct Branch {
        bool active;
        bool taken;
    };

    void read(const std::string& key) {
        const auto file = files_.find(key);
        if (file == files_.end() || !read_.insert(key).second) {
            return;
        }
        const std::string_view text = file->second;
        std::vector<Branch> branches;
        const auto active = [&] { return std::ranges::all_of(branches, &Branch::active); };
        std::size_t done = 0;
        for (const Token& token : tokenise(text)) {
            if (token.kind != Token::Kind::Directive) {
                continue;
            }
            if (active()) {
                output_ += expand(text.substr(done, token.begin - done)) + "\n";
                define(token);
                if (const std::string name = includedBy(token); !name.empty()) {
                    read(keyOf(key, name));
                }
            }
            branch(tokenise(token.text.substr(1)), branches);
            done = token.end();
        }
        output_ += expand(text.substr(done)) + "\n";
    }

    void branch(const std::vector<Token>& words, std::vector<Branch>& branches) const {
        const std::string_view name = words.empty() ? "" : words[0].text;
        if (isOneOf(name, {"if", "ifdef", "ifndef"})) {
            const bool active = holds(words) != (name == "ifndef");
            branches.push_back({active, active});
        } else if (!branches.empty() && name == "endif") {
            branches.pop_back();
        } else if (!branches.empty() && isOneOf(name, {"else", "elif"})) {
            Branch& last = branches.back();
            last.active = !last.taken && (name == "else" || holds(words));
            last.taken = last.taken || last.active;
        }
    }

    /// By its first name or number alone, which is all that most conditions have.
    bool holds(const std::vector<Token>& words) const {
        bool wanted = true;
        bool definedness = words[0].text.ends_with("def");
        for (std::size_t at = 1; at < words.size(); ++at) {
            const std::string_view word = words[at].text;
            if (isOneOf(word, {"!", "defined", "("})) {
                wanted = wanted != (word == "!");
                definedness = definedness || word == "defined";
            } else if (word.starts_with("__CUDA") || word == "__cplusplus") {
                return wanted == (std::ranges::count(words, "<", &Token::text) == 0);
            } else if (words[at].kind != Token::Kind::Word) {
                return wanted == (word != "0");
            } else {
                const auto macro = macros_.find(word);
                return wanted ==
                       (macro != macros_.end() && (definedness || macro->second.body != "0"));
            }
        }
        return false;
    }

    void define(const Token& directive) {
        for (const auto& [name, text] : findMacros({directive})) {
            Macro macro{text.takesArguments,
                        {text.parameters.begin(), text.parameters.end()},
                        replaceAll(text.body, "##", "@")};
            std::ranges::replace(macro.body, '#', ' ');
            const std::vector<Token> body = tokenise(macro.body);
            const bool whole = body.size() == 1 || (body.size() > 2 && body[0].text == "(" &&
                                                    closingBracket(body, 0) + 1 == body.size());
            macro.number = !macro.takesArguments && whole &&
                           std::ranges::all_of(body, [this](const Token& token) {
                               const auto inner = macros_.find(token.text);
                               return inner != macros_.end() ? inner->second.number
                                                             : token.kind != Token::Kind::Word &&
                                                                   !token.text.starts_with('"');
                           });
            macros_[std::string(name)] = std::move(macro);
        }
    }

    static std::vector<std::string> argumentsIn(std::string_view text,
                                                const std::vector<Token>& tokens, std::size_t open,
                                                std::size_t close) {
        std::vector<std::string> values;
        std::size_t begin = tokens[open].end();
        for (std::size_t at = open + 1; at <= close; ++at) {
            if (tokens[at].text == "(") {
                at = closingBracket(tokens, at);
            } else if (tokens[at].text == "," || at == close) {
                values.emplace_back(text.substr(begin, tokens[at].begin - begin));
                begin = tokens[at].end();
            }
        }
        return values;
    }

    static std::string substitute(const Macro& macro, const std::vector<std::string>& values) {
        const auto& names = macro.parameters;
        const auto named = static_cast<std::size_t>(std::ranges::find(names, ".") - names.begin());
        std::string result;
        std::size_t previous = 0;
        bool glued = false;
        for (const Token& token : tokenise(macro.body)) {
            const bool glue = token.text == "@";
            result += token.begin > previous && !glue && !glued ? " " : "";
            const auto place =
                static_cast<std::size_t>(std::ranges::find(names, token.text) - names.begin());
            if (token.text == "__VA_ARGS__" && named < values.size()) {
                result +=
                    join({values.begin() + static_cast<std::ptrdiff_t>(named), values.end()}, ",");
            } else if (place < std::min(named, values.size())) {
                const std::string& value = values[place];
                result += contains(value, "//") ? std::string_view(value) : trim(value);
            } else if (!glue) {
                result += token.text;
            }
            glued = glue;
            previous = token.end();
        }
        return result;
    }

    std::string expand(std::string_view text) {
        const std::vector<Token> tokens = tokenise(text);
        std::string result;
        std::size_t copied = 0;
        for (std::size_t at = 0; at < tokens.size() && open_.size() < deepestMacro; ++at) {
            const auto found = macros_.find(tokens[at].text);
            if (found == macros_.end() || found->second.number || open_.contains(found->first)) {
                continue;
            }
            std::size_t last = at;
            std::vector<std::string> values;
            if (found->second.takesArguments) {
                const bool called = at + 1 < tokens.size() && tokens[at + 1].text == "(";
                last = called ? closingBracket(tokens, at + 1) : tokens.size();
                if (last == tokens.size()) {
                    continue;
                }
                for (const std::string& value : argumentsIn(text, tokens, at + 1, last)) {
                    values.push_back(expand(value));
                }
            }
            const std::string body = substitute(found->second, values);
            if ((expanded_ += body.size() + 1) > mostExpandedBytes) {
                fail("the file's macros expand past the limit of {}; write its task.toml yourself",
                     formatBytes(mostExpandedBytes));
            }
            open_.insert(found->first);
            result += std::string(text.substr(copied, tokens[at].begin - copied)) + expand(body);
            open_.erase(found->first);
            copied = tokens[last].end();
            at = last;
        }
        return result + std::string(text.substr(copied));
    }

    const TaskFiles& files_;
    std::map<std::string, Macro, std::less<>> macros_;
    std::set<std::string> read_;
    std::set<std::string> open_; ///< The macros that are being expanded.
    std::size_t expanded_ = 0;
    std::string output_;
};

/// Moves every file down as many folders as the highest one lies above the source.
GatheredFiles lowered(const TaskFiles& files, const std::string& reference, fs::path folder) {
    std::ptrdiff_t steps = 0;
    for (const auto& [key, text] : files) {
        steps = std::max(steps, std::ranges::count(fs::path(key), ".."));
    }
    fs::path prefix;
    for (; steps > 0; --steps, folder = folder.parent_path()) {
        prefix = (folder.has_filename() ? folder.filename() : "src") / prefix;
    }
    GatheredFiles gathered{fileKey((prefix / reference).string())};
    for (const auto& [key, text] : files) {
        gathered.files[fileKey((prefix / key).string())] = text;
    }
    return gathered;
}

} // namespace

GatheredFiles gatherHeaders(const fs::path& file, const std::string& source) {
    const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    const std::string reference = "reference.cu";
    TaskFiles files{{reference, source}};
    std::vector<std::pair<std::string, fs::path>> unread{{reference, folder}};
    while (!unread.empty()) {
        const auto [includer, home] = unread.back();
        unread.pop_back();
        for (const Token& token : tokenise(files.at(includer))) {
            const std::string name = includedBy(token);
            if (name.empty() || name.starts_with('/')) {
                continue;
            }
            const std::string key = keyOf(includer, name);
            for (const fs::path& place :
                 {home, folder, folder / "include", folder / "../include"}) {
                if (std::error_code ignored;
                    !files.contains(key) && fs::is_regular_file(place / name, ignored)) {
                    files[key] = readText(place / name, limits::sourceBytes);
                    unread.emplace_back(key, (place / name).parent_path());
                }
            }
            if (files.size() > mostHeaders) {
                fail("{} includes more than {} local headers; write its task.toml yourself, with "
                     "[build] include",
                     file.string(), mostHeaders);
            }
        }
    }
    return lowered(files, reference, folder);
}

std::string preprocess(const GatheredFiles& gathered) {
    return Preprocessor(gathered.files).run(gathered.reference);
}

} // namespace warpsmith::intake
