#include "builtin/analysis/names.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

bool isScope(const Node* node) {
    return node->isAny({"compound_statement", "for_statement", "for_range_loop", "if_statement",
                        "while_statement", "function_definition", "template_declaration",
                        "lambda_expression", "field_declaration_list", "function_declarator"});
}

const Node* innerDeclarator(const Node* declarator) {
    if (const Node* inner = declarator->field("declarator")) {
        return inner;
    }
    const bool wraps = declarator->isAny({"reference_declarator", "parenthesized_declarator"});
    return wraps && !declarator->operands().empty() ? declarator->operands().back() : nullptr;
}

/// Follows a declarator down to its name. False if it declares no variable.
bool readDeclarator(const Node* declarator, Variable& variable) {
    for (const Node* node = declarator; node != nullptr; node = innerDeclarator(node)) {
        if (node->is("identifier")) {
            variable.identifier = node;
            variable.name = node->str();
            return true;
        }
        if (node->is("function_declarator")) {
            return false;
        }
        variable.pointers += static_cast<int>(node->is("pointer_declarator"));
        variable.reference |= node->is("reference_declarator");
        if (node->is("array_declarator") && variable.parameter) {
            ++variable.pointers;
        } else if (node->is("array_declarator")) {
            variable.array = true;
            if (const Node* size = node->field("size")) {
                variable.dimensions.insert(variable.dimensions.begin(), size);
            }
        }
    }
    return false;
}

const Node* signatureOf(const Node* definition) {
    const Node* node = definition->field("declarator");
    while (node != nullptr && !node->is("function_declarator")) {
        node = innerDeclarator(node);
    }
    return node;
}

} // namespace

/// Walks a tree with a stack of scopes. Namespaces all count as the file's scope.
class Names::Binder {
public:
    explicit Binder(Names& names) : names_(names), scopes_(1) {}

    void visit(const Node* node) {
        // A definition's parameters outlive its declarator; a prototype's do not.
        const bool scope = isScope(node) && node != signature_;
        if (scope) {
            scopes_.emplace_back();
        }
        const Node* outer = function_;
        if (node->is("function_definition")) {
            function_ = node;
            signature_ = signatureOf(node);
        }
        declareAllOf(node);
        if (node->isAny({"identifier", "type_identifier"})) {
            use(node);
        }
        for (const Node* child : node->children) {
            visit(child);
        }
        if (node->is("function_definition")) {
            addFunction(node);
        }
        function_ = outer;
        if (scope) {
            scopes_.pop_back();
        }
    }

private:
    void declareAllOf(const Node* node) {
        const bool parameter =
            node->isAny({"parameter_declaration", "optional_parameter_declaration"});
        if (node->is("enumerator")) {
            declare({.type = "int", .declaration = node, .initial = node->field("value")},
                    node->field("name"));
        }
        if (!parameter && !node->isAny({"declaration", "for_range_loop"})) {
            return;
        }
        const Node* type = node->field("type");
        for (const Node* child : node->children) {
            if (child->role == "declarator" && type != nullptr) {
                const bool valued = child->is("init_declarator");
                declare({.type = names_.plainType(type->text),
                         .declaration = node,
                         .initial = valued ? child->field("value") : node->field("default_value"),
                         .parameter = parameter},
                        valued ? child->field("declarator") : child);
            }
        }
    }

    void declare(Variable variable, const Node* declarator) {
        if (!readDeclarator(declarator, variable)) {
            return;
        }
        variable.declarator = declarator;
        variable.function = function_;
        const Variable* hidden = lookUp(variable.name);
        variable.shadows = hidden != nullptr && hidden->function != nullptr;
        Variable* added = &names_.variables_.emplace_back(std::move(variable));
        names_.meanings_[added->identifier] = added;
        // Two file-level variables of one name are in different namespaces or #if branches.
        const auto [place, fresh] = scopes_.back().try_emplace(added->name, added);
        if (!fresh) {
            place->second = nullptr;
        }
    }

    Variable* lookUp(const std::string& name) const {
        for (std::size_t depth = scopes_.size(); depth-- > 0;) {
            if (const auto found = scopes_[depth].find(name); found != scopes_[depth].end()) {
                return found->second;
            }
        }
        return nullptr;
    }

    void use(const Node* node) {
        Variable* variable = names_.meanings_.contains(node) ? nullptr : lookUp(node->str());
        const bool qualified = node->parent->is("qualified_identifier");
        if (variable != nullptr && !(qualified && variable->function != nullptr)) {
            names_.meanings_[node] = variable;
            variable->uses.push_back(node);
        }
    }

    Variables listed(const Node* list) const {
        Variables found;
        for (const Node* item : list != nullptr ? list->operands() : Nodes{}) {
            const Variables declared = names_.declaredIn(item);
            if (item->text != "void") {
                found.push_back(declared.empty() ? nullptr : declared.front());
            }
        }
        return found;
    }

    void addFunction(const Node* node) {
        const Node* signature = signatureOf(node);
        if (signature == nullptr || node->field("body") == nullptr) {
            return;
        }
        const bool generic = node->parent->is("template_declaration");
        names_.functions_.push_back(
            {.name = std::string(plainName(signature->field("declarator"))),
             .definition = node,
             .body = node->field("body"),
             .parameters = listed(signature->field("parameters")),
             .templateParameters = listed(generic ? node->parent->field("parameters") : nullptr)});
    }

    Names& names_;
    std::vector<std::map<std::string, Variable*>> scopes_;
    const Node* function_ = nullptr;
    const Node* signature_ = nullptr;
};

bool Variable::isConst() const {
    return declaration->hasChild("const") || declaration->hasChild("constexpr") ||
           declaration->is("enumerator");
}

bool Variable::isWrittenIn(const Node* node) const {
    return std::ranges::any_of(writes, [&](const Node* write) { return node->holds(write); });
}

bool Variable::isUsedIn(const Node* node) const {
    return std::ranges::any_of(uses, [&](const Node* use) { return node->holds(use); });
}

const Node* Function::result() const {
    const Nodes statements = withoutComments(statementsOf(body));
    const auto onlyComputes = [](const Node* statement) {
        const auto acts = [](const Node& node) {
            return node.isLoop() || node.isAny({"return_statement", "call_expression"});
        };
        return statement->is("declaration") || statement->find(acts).empty();
    };
    const bool simple = !statements.empty() && statements.back()->is("return_statement") &&
                        statements.back()->operands().size() == 1 &&
                        std::all_of(statements.begin(), statements.end() - 1, onlyComputes);
    return simple ? statements.back()->operands().front() : nullptr;
}

bool Names::read(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
        if (auto tree = Tree::parse(text)) {
            trees_.push_back(std::move(tree));
        } else if (trees_.empty()) {
            return false;
        }
    }
    Binder binder(*this);
    for (std::size_t index = trees_.size(); index-- > 0;) {
        readMacros(*trees_[index], index == 0);
        readAliases(*trees_[index]);
        binder.visit(trees_[index]->root());
    }
    findWrites();
    return true;
}

void Names::readMacros(const Tree& tree, bool editable) {
    for (const auto& [name, text] : findMacros(tokenise(tree.source()))) {
        Macro macro{.text = text, .editable = editable};
        auto parsed = text.definitions == 1 && !text.body.empty()
                          ? Tree::parse("auto value = " + std::string(text.body) + "\n;")
                          : nullptr;
        if (parsed && parsed->root()->operands().size() == 1) {
            const Nodes declared = parsed->root()->find("init_declarator");
            macro.value = declared.size() == 1 ? declared.front()->field("value") : nullptr;
            trees_.push_back(std::move(parsed));
        }
        macros_.try_emplace(name, macro);
    }
}

void Names::readAliases(const Tree& tree) {
    for (const Node* node : tree.root()->find("type_identifier")) {
        const Node* parent = node->parent;
        const bool alias = (parent->is("alias_declaration") && node->role == "name") ||
                           (parent->is("type_definition") && node->role == "declarator");
        if (alias || parent->kind.ends_with("type_parameter_declaration")) {
            const std::string_view meaning =
                alias && !parent->hasChild("const") && !parent->hasChild("volatile")
                    ? parent->field("type")->text
                    : "";
            const auto [place, fresh] = aliases_.try_emplace(node->text, meaning);
            place->second = fresh ? meaning : "";
        }
    }
}

std::string Names::plainType(std::string_view type) const {
    std::string_view meaning = type;
    for (int depth = 0; depth < 8 && !meaning.empty() && !isNumberType(meaning); ++depth) {
        const std::size_t colon = meaning.rfind(':');
        const auto alias = aliases_.find(meaning);
        const Macro* defined = macro(meaning);
        if (colon != std::string_view::npos) {
            meaning.remove_prefix(colon + 1);
        } else if (defined != nullptr && defined->text.definitions == 1) {
            meaning = defined->text.body;
        } else {
            meaning = alias != aliases_.end() ? alias->second : "";
        }
    }
    return std::string(isNumberType(meaning) ? meaning : type);
}

bool Names::takesReference(const Node* call, const Node* argument) const {
    const Nodes arguments = argumentsOf(call);
    const std::size_t place = std::ranges::find(arguments, argument) - arguments.begin();
    return isOneOf(calleeOf(call), {"swap", "exchange", "tie"}) ||
           std::ranges::any_of(functionsNamed(calleeOf(call)), [&](const Function* function) {
               const Variable* parameter =
                   place < function->parameters.size() ? function->parameters[place] : nullptr;
               return parameter != nullptr && parameter->reference && !parameter->isConst();
           });
}

const Node* Names::writeThrough(const Variable& variable, const Node* use) const {
    const Node* place = withBrackets(use);
    std::size_t subscripts = 0;
    while (place->role == "argument" &&
           ((place->parent->is("field_expression") && place->parent->op() == ".") ||
            (place->parent->is("subscript_expression") && variable.array))) {
        subscripts += static_cast<std::size_t>(place->parent->is("subscript_expression"));
        place = withBrackets(place->parent);
    }
    const Node* parent = place->parent;
    const bool decays = subscripts < variable.dimensions.size() && !variable.isConst();
    const bool bound =
        parent->is("init_declarator") && parent->field("declarator")->is("reference_declarator");
    const bool writes = decays || bound || parent->is("update_expression") ||
                        (parent->is("assignment_expression") && place->role == "left") ||
                        (parent->is("pointer_expression") && parent->op() == "&") ||
                        (parent->is("argument_list") && takesReference(parent->parent, place));
    return writes ? parent : nullptr;
}

void Names::findWrites() {
    for (Variable& variable : variables_) {
        for (const Node* use : variable.uses) {
            if (const Node* write = writeThrough(variable, use)) {
                variable.writes.push_back(write);
            }
        }
    }
}

const Variable* Names::variable(const Node* identifier) const {
    while (identifier->is("qualified_identifier") && identifier->field("name") != nullptr) {
        identifier = identifier->field("name");
    }
    const auto found = meanings_.find(identifier);
    return found == meanings_.end() ? nullptr : found->second;
}

const Variable* Names::variableAt(std::string_view name, const Node* site) const {
    const Variable* best = nullptr;
    for (const Variable& variable : variables_) {
        const Node* scope = variable.parameter ? variable.declaration->parent->parent
                                               : variable.declaration->parent;
        scope = variable.parameter && variable.function != nullptr ? variable.function : scope;
        const bool fileLevel = variable.function == nullptr && !variable.parameter;
        if (variable.name == name &&
            (fileLevel || (scope->holds(site) && variable.identifier->begin < site->begin))) {
            best = &variable;
        }
    }
    return best;
}

const Macro* Names::macro(std::string_view name) const {
    const auto found = macros_.find(name);
    return found == macros_.end() ? nullptr : &found->second;
}

std::vector<const Function*> Names::functionsNamed(std::string_view name) const {
    std::vector<const Function*> found;
    for (const Function& function : functions_) {
        if (function.name == name && !name.empty()) {
            found.push_back(&function);
        }
    }
    return found;
}

const Function* Names::onlyFunctionNamed(std::string_view name) const {
    const auto found = functionsNamed(name);
    return found.size() == 1 ? found.front() : nullptr;
}

Variables Names::declaredIn(const Node* node) const {
    Variables found;
    for (const Node* identifier : node->find("identifier")) {
        const Variable* named = variable(identifier);
        if (named != nullptr && named->identifier == identifier) {
            found.push_back(named);
        }
    }
    return found;
}

Variables Names::usedIn(const Node* node) const {
    Variables found;
    for (const Node* leaf : node->find([](const Node& inner) { return inner.children.empty(); })) {
        const Variable* named = variable(leaf);
        if (named != nullptr && named->identifier != leaf &&
            std::ranges::find(found, named) == found.end()) {
            found.push_back(named);
        }
    }
    return found;
}

std::set<std::string> Names::fileNames() const {
    std::set<std::string> found;
    for (const Variable& variable : variables_) {
        if (variable.function == nullptr) {
            found.insert(variable.name);
        }
    }
    for (const Function& function : functions_) {
        found.insert(function.name);
    }
    for (const auto& [name, macro] : macros_) {
        found.emplace(name);
    }
    return found;
}

} // namespace warpsmith::builtin
