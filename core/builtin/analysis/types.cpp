#include "builtin/analysis/types.h"

#include "support/text.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

/// Whether a pointer may have become one to another type on its way to a kernel.
bool castsPointers(const Names& names) {
    const auto casts = [](const Node& node) {
        return node.is("type_descriptor") && node.text.ends_with('*') &&
               !contains(node.text, "void");
    };
    return !names.tree().root()->find(casts).empty();
}

} // namespace

std::optional<int> exactSizeOf(std::string_view type) {
    if (isNumberType(type) || isOneOf(type, {"cuComplex", "cuFloatComplex", "cuDoubleComplex"})) {
        return sizeOfType(type);
    }
    if (type.ends_with("half2") || type.ends_with("bfloat162")) {
        return 4;
    }
    const bool vector = type.ends_with('2') || type.ends_with('4');
    std::string_view part = type.substr(0, type.size() - 1);
    part.remove_prefix(part.starts_with('u') ? 1 : 0);
    return vector && isOneOf(part, {"char", "short", "int", "float", "double"})
               ? std::optional(sizeOfType(part) * (type.back() - '0'))
               : std::nullopt;
}

Nodes templateParametersOf(const Function& function) {
    const Node* parent = function.definition->parent;
    return parent->is("template_declaration") ? parent->field("parameters")->operands() : Nodes{};
}

std::string_view typeNameOf(const Node* templateParameter) {
    const Nodes parts = templateParameter->operands();
    return templateParameter->kind.ends_with("type_parameter_declaration") && !parts.empty()
               ? parts.front()->text
               : "";
}

std::map<std::string_view, std::string> typesOf(const Names& names, const Function& helper,
                                                const Node* call) {
    std::map<std::string_view, std::string> types;
    const Nodes parameters = templateParametersOf(helper);
    const Nodes given = templateArgumentsOf(call);
    const Nodes arguments = argumentsOf(call);
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const std::string_view name = typeNameOf(parameters[at]);
        std::string type = at < given.size() ? given[at]->str() : "";
        for (std::size_t place = 0; place < std::min(arguments.size(), helper.parameters.size());
             ++place) {
            const Variable* parameter = helper.parameters[place];
            const Variables used = names.usedIn(arguments[place]);
            // In `a + i` and `&a[i]` the pointer comes first.
            if (type.empty() && parameter != nullptr && parameter->type == name &&
                parameter->pointers == 1 && !used.empty() && used.front()->pointers == 1 &&
                uncast(arguments[place]) == arguments[place]) {
                type = used.front()->type;
            }
        }
        if (!name.empty() && !type.empty() && type != "auto" && !contains(type, " ")) {
            types[name] = type;
        }
    }
    return types;
}

std::string typeAt(const Program& program, const Kernel& kernel, const Launch& launch,
                   const std::string& type) {
    const Nodes parameters = templateParametersOf(kernel);
    const std::size_t place = std::ranges::find(parameters, type, typeNameOf) - parameters.begin();
    if (place == parameters.size()) {
        return type;
    }
    if (const Nodes given = templateArgumentsOf(launch.call); place < given.size()) {
        if (std::string named = program.names().plainType(given[place]->text); exactSizeOf(named)) {
            return named;
        }
    }
    for (const Variable* parameter : kernel.parameters) {
        const Argument* buffer =
            parameter != nullptr && parameter->type == type && parameter->pointers == 1
                ? program.bufferOf(launch.device.value(parameter->identifier))
                : nullptr;
        if (buffer != nullptr && !castsPointers(program.names())) {
            return std::string(cudaTypeName(buffer->type));
        }
    }
    return type;
}

} // namespace warpsmith::builtin
