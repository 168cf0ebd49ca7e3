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
