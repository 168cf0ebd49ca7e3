#pragma once

#include "builtin/syntax/tokens.h"
#include "builtin/syntax/tree.h"

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace warpsmith::builtin {

/// A variable, a parameter of a function or template, or an enumerator.
struct Variable {
    std::string name;
    std::string type; ///< Without qualifiers, stars, dimensions and aliases: "unsigned int".
    const Node* identifier = nullptr;
    const Node* declarator = nullptr;  ///< With its stars and dimensions, without its value.
    const Node* declaration = nullptr; ///< The statement or parameter.
    const Node* initial = nullptr;     ///< Its first or default value, or null.
    const Node* function = nullptr;    ///< Null at file level and for a template's parameter.
    Nodes dimensions;                  ///< Of an array, outermost first.
    int pointers = 0;                  ///< Stars; an array parameter has one more.
    bool parameter = false;
    bool array = false;
    bool reference = false;
    bool shadows = false; ///< It hides another variable of its function.
    Nodes uses;
    Nodes writes; ///< The expressions that may change it, or an element or member of it.

    bool isShared() const { return declaration->hasChild("__shared__"); }
    bool isConst() const;
    bool isScalar() const { return pointers == 0 && !array; }
    bool isWrittenIn(const Node* node) const;
    bool isUsedIn(const Node* node) const;
};

using Variables = std::vector<const Variable*>;

struct Function {
    std::string name;
    const Node* definition = nullptr;
    const Node* body = nullptr;
    Variables parameters;
    Variables templateParameters; ///< Null in the place of a type.

    /// The value that it returns, if it has no other return, and no loop or call as a statement.
    const Node* result() const;
};

struct Macro {
    MacroText text;
    const Node* value = nullptr; ///< Its body as an expression, if it is one and the only one.
    bool editable = false;       ///< Defined in the candidate, and not by the task's build.
};

/// What every name in a source, and in the task's headers that it includes, refers to.
class Names {
public:
    /// The first text is the candidate's. False if that does not parse.
    bool read(const std::vector<std::string>& texts);

    const Tree& tree() const { return *trees_.front(); }
    const std::deque<Variable>& variables() const { return variables_; }
    const std::deque<Function>& functions() const { return functions_; }
    const std::map<std::string_view, Macro>& macros() const { return macros_; }

    /// What an identifier names or declares; null for anything else.
    const Variable* variable(const Node* identifier) const;

    /// The variable that `name` means in a macro that is used at `site`.
    const Variable* variableAt(std::string_view name, const Node* site) const;

    /// The number type that `type` is another name for; otherwise `type` itself.
    std::string plainType(std::string_view type) const;

    const Macro* macro(std::string_view name) const;
    std::vector<const Function*> functionsNamed(std::string_view name) const;
    const Function* onlyFunctionNamed(std::string_view name) const;

    Variables declaredIn(const Node* node) const;
    Variables usedIn(const Node* node) const;

    /// Macros, functions and file-level variables.
    std::set<std::string> fileNames() const;

private:
    class Binder;

    void readMacros(const Tree& tree, bool editable);
    void readAliases(const Tree& tree);
    void findWrites();
    const Node* writeThrough(const Variable& variable, const Node* use) const;
    bool takesReference(const Node* call, const Node* argument) const;

    std::vector<std::unique_ptr<Tree>> trees_;
    std::deque<Variable> variables_;
    std::deque<Function> functions_;
    std::map<std::string_view, Macro> macros_;
    std::map<std::string_view, std::string_view> aliases_; ///< Empty where a name has two meanings.
    std::map<const Node*, Variable*> meanings_;
};

} // namespace warpsmith::builtin
