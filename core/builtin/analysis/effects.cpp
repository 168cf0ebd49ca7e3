#include "builtin/analysis/effects.h"

#include "builtin/analysis/records.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

/// Functions of CUDA and the standard library whose result depends on their arguments alone.
bool isMathematical(std::string_view name) {
    const auto listed = [](std::string_view word) {
        return isOneOf(
            word,
            {"abs",    "acos",      "acosh",     "asin",     "asinh",  "atan",     "atan2",
             "atanh",  "cbrt",      "ceil",      "copysign", "cos",    "cosh",     "cospi",
             "erf",    "erfc",      "erfinv",    "exp",      "exp10",  "exp2",     "expm1",
             "fabs",   "fdim",      "fdivide",   "floor",    "fma",    "fmax",     "fmin",
             "fmod",   "hypot",     "isfinite",  "isinf",    "isnan",  "ldexp",    "lgamma",
             "llrint", "log",       "log10",     "log1p",    "log2",   "lrint",    "lround",
             "max",    "min",       "nearbyint", "normcdf",  "pow",    "rint",     "round",
             "rsqrt",  "signbit",   "sin",       "sinh",     "sinpi",  "sqrt",     "tan",
             "tanh",   "tgamma",    "trunc",     "clamp",    "lowest", "infinity", "hexp",
             "hsqrt",  "hrsqrt",    "hlog",      "assert",   "umin",   "umax",     "llabs",
             "labs",   "remainder", "rcbrt",     "erfcx",    "hmax",   "hmin",     "hrcp",
             "h2exp",  "hrint",     "htanh",     "llround",  "scalbn", "saturate", "epsilon"});
    };
    return listed(name) || (name.ends_with('f') && listed(name.substr(0, name.size() - 1))) ||
           name.starts_with("make_") || name.starts_with("cuC") || name.ends_with("_cast") ||
           name.ends_with("_t") || name == "dim3" || isNumberType(name);
}

class Finder {
public:
    explicit Finder(const Names& names) : names_(names) {}

    void visit(const Node* node) {
        if (node->isAny({"gnu_asm_expression", "goto_statement", "lambda_expression",
                         "function_definition", "new_expression"}) ||
            node->kind.starts_with("preproc") || node->is("volatile")) {
            effects.opaque = true;
        } else if (node->is("call_expression")) {
            call(node);
        } else if (node->is("identifier")) {
            identifier(node);
        } else if (node->is("subscript_expression") ||
                   (node->is("pointer_expression") && node->op() == "*") ||
                   (node->is("field_expression") && node->op() == "->")) {
            memory(node);
        } else if (node->isAny({"assignment_expression", "update_expression"})) {
            effects.assigns |= depth_ == 0;
        }
        for (const Node* child : node->children) {
            visit(child);
        }
    }

    Effects effects;

private:
    void enter(const Node* body) {
        if (entered_.insert(body).second && depth_ < 16) {
            ++depth_;
            visit(body);
            --depth_;
        } else {
            effects.opaque |= depth_ >= 16;
        }
    }

    void identifier(const Node* node) {
        if (isLaunchVariable(node->text)) {
            const bool member = node->parent->is("field_expression");
            effects.opaque |= !member;
            if (member) {
                effects.launchValues.insert(node->str() + "." +
                                            node->parent->field("field")->str());
            }
        } else if (const Variable* variable = names_.variable(node)) {
            effects.shared |= variable->isShared();
            const bool outlives =
                variable->function == nullptr || variable->declaration->hasChild("static");
            effects.opaque |=
                outlives && !variable->writes.empty() && !variable->array && !variable->isShared();
            effects.opaque |= variable->reference && !variable->parameter;
        } else if (const Macro* macro = names_.macro(node->text)) {
            effects.opaque |= macro->value == nullptr && !isNumberType(macro->text.body);
            if (macro->value != nullptr) {
                enter(macro->value);
            }
        }
    }

    void memory(const Node* node) {
        const Node* base = node;
        while (base->is("subscript_expression")) {
            base = unbracketed(base->field("argument"));
        }
        const Variable* array = names_.variable(base);
        const bool own = array != nullptr && array->array && array->pointers == 0 &&
                         array->function != nullptr && !array->isShared();
        const Node* parent = withBrackets(node)->parent;
        if (!own && !(parent->is("pointer_expression") && parent->op() == "&")) {
            effects.stores |= isWritten(node);
            effects.loads |= !isWritten(node) || parent->op() != "=";
        }
    }

    void callDefined(const std::vector<const Function*>& functions) {
        for (const Function* function : functions) {
            enter(function->body);
            for (const Variable* parameter : function->parameters) {
                // What a reference stands for may be a variable or an element of a buffer.
                const bool changed =
                    parameter != nullptr && parameter->reference && !parameter->isConst();
                effects.opaque |= changed;
            }
        }
    }

    void call(const Node* node) {
        const Node* target = unbracketed(node->field("function"));
        const std::string_view name = plainName(target);
        const bool functor = names_.variable(target) != nullptr;
        const auto defined = names_.functionsNamed(functor ? "operator()" : name);
        if (target->is("primitive_type") || names_.macro(name) != nullptr ||
            name == "raw_pointer_cast" ||
            (target->is("field_expression") && ownsBuffer(names_, target))) {
            return;
        }
        if (!defined.empty()) {
            callDefined(defined);
        } else if (isAtomic(name)) {
            effects.loads = effects.stores = true;
        } else if (name.starts_with("__syncthreads")) {
            effects.barriers = true;
        } else if (contains(name, "sync") || name.starts_with("__shfl") || name == "__activemask") {
            effects.warpWide = true;
        } else if (contains(name, "sincos") ||
                   isOneOf(name, {"modf", "modff", "frexp", "frexpf"})) {
            effects.assigns |= depth_ == 0;
            effects.stores |= std::ranges::any_of(names_.usedIn(node), [&](const Variable* used) {
                return !used->isScalar() && !used->isConst();
            });
        } else if (name == "__ldg") {
            effects.loads = true;
        } else if (name.starts_with("__")) {
            effects.opaque |= contains(name, "fence") || name.starts_with("__ld") ||
                              name.starts_with("__st") || name.starts_with("__pipeline");
        } else {
            effects.opaque |= functor || !(isMathematical(name) || isTypeName(name));
        }
    }

    /// A template's parameter or an alias, called as a conversion.
    bool isTypeName(std::string_view name) const {
        const auto declares = [&](const Node& node) {
            return node.is("type_identifier") && node.text == name &&
                   node.parent->isAny({"type_parameter_declaration", "alias_declaration",
                                       "type_definition", "optional_type_parameter_declaration"});
        };
        return !names_.tree().root()->find(declares).empty();
    }

    const Names& names_;
    std::set<const Node*> entered_;
    int depth_ = 0;
};

} // namespace

Effects effectsOf(const Names& names, const Node* node) {
    Finder finder(names);
    finder.visit(node);
    return finder.effects;
}

bool helpersSeeLaunch(const Names& names, const Node* node) {
    return std::ranges::any_of(node->find("call_expression"), [&](const Node* call) {
        return std::ranges::any_of(names.functionsNamed(calleeOf(call)), [&](auto* helper) {
            return !effectsOf(names, helper->body).launchValues.empty();
        });
    });
}

bool isAtomic(std::string_view function) {
    return function.starts_with("atomic");
}

bool isWritten(const Node* place) {
    place = withBrackets(place);
    while (place->parent->is("field_expression") && place->parent->op() == ".") {
        place = withBrackets(place->parent);
    }
    return place->parent->is("update_expression") ||
           (place->parent->is("assignment_expression") && place->role == "left");
}

} // namespace warpsmith::builtin
