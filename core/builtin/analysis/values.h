#pragma once

#include "builtin/analysis/names.h"
#include "builtin/analysis/polynomial.h"

#include <array>

namespace warpsmith::builtin {

using Shape = std::array<Poly, 3>;

/// `for (T variable = start; variable < bound; variable += step)`, and its close relations. Nothing
/// but the header changes the variable.
struct CountedLoop {
    const Node* node = nullptr;
    const Variable* variable = nullptr;
    const Node* bound = nullptr; ///< Null if the condition has another form.
    bool inclusive = false;      ///< `<=`
    const Node* step = nullptr;  ///< Null for `++`.

    /// The symbol that counts its iterations from 0.
    std::string iteration() const;
};

std::optional<CountedLoop> countedLoop(const Names& names, const Node* loop);

/// A comparison, read as `less < greater` or `less <= greater`.
struct Ordering {
    const Node* less = nullptr;
    const Node* greater = nullptr;
    bool strict = false;
};

/// What `comparison` says when it is true, or when it is false.
std::optional<Ordering> orderingOf(const Node* comparison, bool holds = true);

/// The statement that does nothing but `write`, such as `n++;`, or the `if` that does nothing but
/// that statement. Null if `write` is part of an expression.
const Node* loneStatementOf(const Node* write);

/// "threadIdx.x" from "threadIdx" and 0.
std::string axisSymbol(std::string_view variable, int axis);

/// Works out expressions as polynomials, in one call of one function. It sees through locals,
/// constants, macros, casts and helpers that return a formula. A pointer is its buffer's symbol
/// plus an offset in elements.
class Frame {
public:
    explicit Frame(const Names& names) : names_(&names) {}

    void bind(const Variable* variable, const Poly& value) { bound_[variable] = value; }
    void bindShape(const Variable* variable, const Shape& shape) { shapes_[variable] = shape; }

    /// Makes variables declared outside `statements`, and macros, symbols under their own names,
    /// so that a result can be written back as source.
    void keepNamesOutside(Nodes statements) { inside_ = std::move(statements); }

    /// The frame of `callee` when `call`, which stands in this frame, calls or launches it.
    Frame enter(const Function& callee, const Node* call) const;

    /// This frame, knowing only the arguments of its template: what the compiler knows.
    Frame atCompileTime() const;

    Poly value(const Node* expression) const;
    Shape shape(const Node* expression) const; ///< Of a dim3, or a number that converts to one.
    Poly addressOf(const Node* node) const;    ///< Of `a[i]` or `*p`.
    Poly trips(const CountedLoop& loop) const;

    static std::string symbolOf(const Variable& variable);

private:
    Poly compute(const Node* node) const;
    Poly named(const Node* node) const;
    Poly ofVariable(const Variable& variable, const Node* use) const;
    Poly afterWrites(const Variable& variable, const Node* use, Poly result) const;
    Poly binary(std::string_view op, const Poly& left, const Poly& right) const;
    Poly called(const Node* call) const;
    Poly member(const Node* node) const;
    std::map<std::string, Poly> membersOf(const Node* expression) const;
    Poly ofMacro(const Macro& macro, const Node* site, const Nodes& arguments) const;
    Shape shapeOf(const Variable& variable, const Node* use) const;
    const Variable* meaning(const Node* node) const;

    const Names* names_;
    std::map<const Variable*, Poly> bound_;
    std::map<const Variable*, Shape> shapes_;
    std::map<const Variable*, std::map<std::string, Poly>> records_;
    std::map<std::string_view, Poly> macroArguments_;
    const Node* macroSite_ = nullptr;
    std::optional<Nodes> inside_;
};

/// The arguments between the angle brackets of a call's name.
Nodes templateArgumentsOf(const Node* call);

/// The size of a type that CUDA or C++ provides; 4 for any other.
int sizeOfType(std::string_view type);

} // namespace warpsmith::builtin
