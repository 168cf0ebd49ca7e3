#include "builtin/rewrites/own_copy.h"

#include "builtin/analysis/handover.h"
#include "builtin/analysis/types.h"
#include "builtin/syntax/edits.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

/// What each parameter of the kernel's template is at `launch`; empty unless all are known.
std::map<std::string_view, std::string> templateAt(const Program& program, const Kernel& kernel,
                                                   const Launch& launch) {
    std::map<std::string_view, std::string> known;
    const Nodes parameters = templateParametersOf(kernel);
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const std::string_view name = typeNameOf(parameters[at]);
        const Variable* value = kernel.templateParameters[at];
        const Integer number = value != nullptr && value->type == "int"
                                   ? launch.device.value(value->identifier).constant().value_or(-1)
                                   : -1;
        const std::string type =
            name.empty() ? "" : typeAt(program, kernel, launch, std::string(name));
        if (number >= 0) {
            known[value->name] = std::to_string(number);
        } else if (exactSizeOf(type) && type.find(' ') == std::string::npos) {
            known[name] = type;
        } else {
            return {};
        }
    }
    return known;
}

} // namespace

std::unique_ptr<Program> withOwnKernel(const Program& program, const Kernel& kernel,
                                       const Launch& launch, std::string& name) {
    const auto known = templateAt(program, kernel, launch);
    const bool shared = kernel.launches.size() > 1;
    if (kernel.escapes || kernel.queried || (!shared && known.empty())) {
        return nullptr;
    }
    const Names& names = program.names();
    name =
        shared ? FreshNames(names.tree().root(), names.fileNames()).take(kernel.name) : kernel.name;
    const auto isName = [](const Node& node) {
        return node.isAny({"identifier", "type_identifier"});
    };
    Edits inner;
    for (const Node* word : kernel.definition->find(isName)) {
        if (known.contains(word->text)) {
            inner.replace(word, known.at(word->text));
        } else if (word->text == kernel.name && word->parent->is("function_declarator")) {
            inner.replace(word, name);
        }
    }
    const std::string text = inner.render(known.empty() ? wholeOf(kernel) : kernel.definition);
    Edits edits;
    if (shared) {
        edits.append(wholeOf(kernel), "\n\n" + text);
    } else {
        edits.replace(wholeOf(kernel), text);
    }
    const Node* callee = launch.call->field("function");
    const std::size_t begin = callee->begin + (plainName(callee).data() - callee->text.data());
    edits.replace(begin, known.empty() ? begin + kernel.name.size() : callee->end(), name);
    return Program::read(edits.apply(program.source()), program.task(), program.device());
}

} // namespace warpsmith::builtin
