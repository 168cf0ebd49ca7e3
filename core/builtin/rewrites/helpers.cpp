#include "builtin/rewrites/helpers.h"

#include "builtin/analysis/formulas.h"
#include "builtin/rewrites/relaunch.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

constexpr std::string_view fourAtOnce = R"(template <typename T>
struct alignas(4 * sizeof(T)) Four$ {
    T parts[4];
};

// These move the first four of `count` elements: in one access if all four exist and are aligned.
template <typename T>
__device__ __forceinline__ void loadFour$(T* to, const T* from, long long count) {
    if (count >= 4 && reinterpret_cast<size_t>(from) % sizeof(Four$<T>) == 0) {
        const Four$<T> word = *reinterpret_cast<const Four$<T>*>(from);
        #pragma unroll
        for (int part = 0; part < 4; ++part) to[part] = word.parts[part];
    } else {
        #pragma unroll
        for (int part = 0; part < 4; ++part) if (part < count) to[part] = from[part];
    }
}

template <typename T>
__device__ __forceinline__ void storeFour$(T* to, const T* from, long long count) {
    if (count >= 4 && reinterpret_cast<size_t>(to) % sizeof(Four$<T>) == 0) {
        *reinterpret_cast<Four$<T>*>(to) = Four$<T>{{from[0], from[1], from[2], from[3]}};
    } else {
        #pragma unroll
        for (int part = 0; part < 4; ++part) if (part < count) to[part] = from[part];
    }
}
)";

} // namespace

std::string provide(const Program& program, std::initializer_list<std::string_view> names,
                    std::string_view text, Edits& edits) {
    std::set<std::string> taken = program.names().fileNames();
    for (const Token& token : tokenise(program.source())) {
        taken.emplace(token.text);
    }
    const Node* first = program.kernels().front().definition;
    for (int number = 1;; ++number) {
        const std::string suffix = number == 1 ? "" : std::to_string(number);
        std::string definition;
        for (const char letter : text) {
            definition += letter == '$' ? suffix : std::string(1, letter);
        }
        if (program.source().find(definition) < first->begin) {
            return suffix;
        }
        if (std::ranges::none_of(
                names, [&](auto name) { return taken.contains(std::string(name) + suffix); })) {
            const std::size_t place = withLeadingComments(topLevelOf(first))->begin;
            edits.replace(place, place, definition + "\n");
            return suffix;
        }
    }
}

FourAtOnce provideFourAtOnce(const Program& program, Edits& edits) {
    const std::string suffix =
        provide(program, {"Four", "loadFour", "storeFour"}, fourAtOnce, edits);
    return {"Four" + suffix, "loadFour" + suffix, "storeFour" + suffix};
}

std::string addressText(const Node* load) {
    return load->is("call_expression") ? argumentsOf(load).front()->str() : "&" + load->str();
}

bool movesInFours(const Names& names, std::string_view type) {
    // A structure's size need not be a power of two.
    const auto isAlias = [&](const Node& node) {
        const Node* parent = node.parent;
        return node.is("type_identifier") && node.text == type &&
               (parent->is("type_parameter_declaration") ||
                (parent->isAny({"alias_declaration", "type_definition"}) &&
                 isOneOf(parent->field("type")->text, {"float", "double", "int"})));
    };
    return isWholeNumberType(type) || type.ends_with("half") || type.ends_with("bfloat16") ||
           isOneOf(type, {"float", "double", "char", "bool"}) ||
           !names.tree().root()->find(isAlias).empty();
}

} // namespace warpsmith::builtin
