#include "builtin/analysis/records.h"

#include "builtin/analysis/types.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

bool defines(const Node& node, std::string_view type) {
    if (!node.isAny({"struct_specifier", "class_specifier"}) || node.field("body") == nullptr) {
        return false;
    }
    const Node* name =
        node.parent->is("type_definition") ? node.parent->field("declarator") : node.field("name");
    return name != nullptr && name->text == type;
}

/// The definition of the structure that `type` names, with or without a template's arguments.
const Node* structureOf(const Names& names, const Node* type) {
    if (type == nullptr || !type->isAny({"type_identifier", "template_type"})) {
        return nullptr;
    }
    const std::string_view name = (type->is("template_type") ? type->field("name") : type)->text;
    const Nodes found =
        names.tree().root()->find([&](const Node& node) { return defines(node, name); });
    return found.size() == 1 ? found.front() : nullptr;
}

/// `name`, or the argument that `type` gives for it.
std::string withArguments(const Node* structure, const Node* type, std::string_view name) {
    const Node* list = structure->parent->is("template_declaration")
                           ? structure->parent->field("parameters")
                           : nullptr;
    const Nodes parameters = list != nullptr ? list->operands() : Nodes{};
    const Nodes given = argumentsOf(type);
    const std::size_t place = std::ranges::find(parameters, name, typeNameOf) - parameters.begin();
    return std::string(place < std::min(parameters.size(), given.size()) ? given[place]->text
                                                                         : name);
}

/// False if `member` is an array, a function that changes something, or anything else that we do
/// not follow.
bool addFields(const Node* structure, const Node* given, const Node* member,
               std::vector<Field>& fields) {
    if (member->is("function_definition")) {
        return member->field("type") != nullptr && !member->hasChild("virtual") &&
               member
                   ->find([](const Node& node) {
                       return node.isAny({"assignment_expression", "update_expression"});
                   })
                   .empty();
    }
    if (!member->is("field_declaration") || member->hasChild("static")) {
        return false;
    }
    for (const Node* child : member->children) {
        if (child->role != "declarator") {
            continue;
        }
        std::string type = (member->hasChild("const") ? "const " : "") +
                           withArguments(structure, given, member->field("type")->text);
        for (; child->is("pointer_declarator"); child = child->field("declarator")) {
            type += '*';
        }
        if (!child->is("field_identifier")) {
            return false;
        }
        fields.push_back({child->str(), type});
    }
    return true;
}

} // namespace

std::vector<Field> fieldsOf(const Names& names, const Node* type) {
    const Node* structure = structureOf(names, type);
    std::vector<Field> fields;
    const bool plain = structure != nullptr &&
                       std::ranges::all_of(structure->field("body")->operands(), [&](auto* member) {
                           return addFields(structure, type, member, fields);
                       });
    return plain ? fields : std::vector<Field>{};
}

std::vector<Field> fieldsOf(const Names& names, const Variable& variable) {
    return fieldsOf(names, variable.isScalar() ? variable.declaration->field("type") : nullptr);
}

bool ownsBuffer(const Names& names, const Node* member) {
    const Variable* owner = names.variable(member->field("argument"));
    if (owner == nullptr || owner->parameter || owner->reference || !owner->isScalar() ||
        !owner->writes.empty()) {
        return false;
    }
    const std::string_view name = member->field("field")->text;
    const Node* body = bodyOf(names, *owner);
    if (body == nullptr) {
        return name == "data" && owner->type.starts_with("thrust::device_vector");
    }
    const auto allocates = [](const Node& node) {
        return calleeOf(&node).starts_with("cudaMalloc");
    };
    const auto isPointer = [&](const Node& node) {
        const Node* declarator = node.parent->is("function_declarator") ? node.parent : &node;
        return node.is("field_identifier") && node.text == name &&
               declarator->parent->is("pointer_declarator");
    };
    return body->find(allocates).size() == 1 && !body->find(isPointer).empty();
}

const Node* bodyOf(const Names& names, const Variable& variable) {
    const Node* structure = structureOf(names, variable.declaration->field("type"));
    return structure != nullptr ? structure->field("body") : nullptr;
}

} // namespace warpsmith::builtin
