#include "builtin/rewrites/fuser.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"
#include "builtin/analysis/reductions.h"
#include "builtin/analysis/types.h"
#include "builtin/rewrites/relaunch.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

class Fuser {
public:
    Fuser(const Program& program, const Kernel& producer, const Handover& found)
        : program_(program), names_(program.names()), producer_(producer),
          consumer_(*found.consumer), found_(found),
          fresh_(producer.definition, names_.fileNames()),
          name_(producer.launches.size() == 1
                    ? producer.name
                    : FreshNames(names_.tree().root(), names_.fileNames())
                          .take(prefixed(producer.name, consumer_.name))) {}

    /// Of the kernel that does the work of both.
    const std::string& name() const { return name_; }

    std::string write() {
        const std::string kernel = writeKernel();
        const Node* later =
            std::ranges::max({wholeOf(producer_), wholeOf(consumer_)}, {}, &Node::begin);
        Edits edits;
        bool placed = false;
        for (const Kernel* old : {&producer_, &consumer_}) {
            if (old->launches.size() == 1) {
                const bool here = wholeOf(*old) == later;
                const std::size_t end =
                    program_.source().find_first_not_of('\n', wholeOf(*old)->end());
                edits.replace(withLeadingComments(wholeOf(*old))->begin, here ? later->end() : end,
                              here ? kernel : "");
                placed |= here;
            }
        }
        if (!placed) {
            edits.append(later, "\n\n" + kernel);
        }
        writeLaunch(edits);
        return edits.apply(program_.source());
    }

private:
    static const Node* argumentFor(const Kernel& kernel, const Launch& launch,
                                   const Variable* parameter) {
        return argumentsOf(launch.call)
            .at(std::ranges::find(kernel.parameters, parameter) - kernel.parameters.begin());
    }

    std::string_view commentsAbove(const Kernel& kernel) const {
        const std::size_t begin = withLeadingComments(wholeOf(kernel))->begin;
        return trim(
            std::string_view(program_.source()).substr(begin, wholeOf(kernel)->begin - begin));
    }

    /// The producer's parameter that is given the same value as one of the consumer's, or null.
    const Variable* twinOf(const Variable* parameter) const {
        const Node* given = argumentFor(consumer_, *found_.second, parameter);
        const auto twin = std::ranges::find_if(producer_.parameters, [&](const Variable* other) {
            const bool hidden = std::ranges::count(names_.declaredIn(producer_.body), other->name,
                                                   &Variable::name) > 0;
            return other->type == parameter->type && other->pointers == parameter->pointers &&
                   other->writes.empty() && !hidden &&
                   sameText(given, argumentFor(producer_, *found_.first, other));
        });
        return twin == producer_.parameters.end() ? nullptr : *twin;
    }

    void rename(const Variable& variable, const std::string& name) {
        renamed_[&variable] = name;
        inner_.replace(variable.identifier, name);
        for (const Node* use : variable.uses) {
            inner_.replace(use, name);
        }
    }

    bool isDropped(const Variable* parameter) const {
        return !found_.needed && parameter == found_.store.pointer && parameter->parameter &&
               parameter->uses.size() == 1;
    }

    bool isUsed(const Variable& variable) const {
        return std::ranges::any_of(variable.uses, [&](const Node* use) {
            return anyHolds(kept_, use) && !anyHolds(replaced_, use);
        });
    }

    /// Decides what of the consumer is still needed, and gives it names that are free.
    void adopt() {
        const Domain& domain = *found_.domain;
        work_ = domain.preamble;
        work_.insert(work_.end(), domain.body.begin(), domain.body.end());
        replaced_ = found_.uses;
        // An index that is taken apart and put together again would hide where its elements lie.
        if (found_.indices.size() > 1 && found_.indices.front().same == nullptr) {
            for (const Node* subscript : found_.level) {
                replaced_.push_back(subscript);
                inner_.replace(subscript, indexOf(found_.store.node)->str());
            }
        }
        kept_ = work_ = withoutSpentFormulas(names_, work_, replaced_);
        for (const Handover::Index& index : found_.indices) {
            if (index.same == nullptr && isUsed(*index.axis->index)) {
                for (const Axis* axis : index.below) {
                    kept_.push_back(axis->bound);
                }
                kept_.insert(kept_.end(), index.slowest ? 0 : 1, index.axis->bound);
            }
        }
        for (const Variable* parameter : consumer_.parameters) {
            if (!isUsed(*parameter)) {
                continue;
            }
            const Variable* twin = twinOf(parameter);
            if (twin == nullptr) {
                const bool inherits = isDropped(found_.store.pointer) &&
                                      parameter->name == found_.store.pointer->name;
                rename(*parameter, inherits ? parameter->name : fresh_.take(parameter->name));
                added_.push_back(parameter);
                continue;
            }
            rename(*parameter, twin->name);
            if (!twin->isScalar() && twin->isConst() && !parameter->isConst()) {
                written_.push_back(twin);
            }
        }
        for (const Variable* local : names_.declaredIn(consumer_.body)) {
            const auto index = std::ranges::find(found_.indices, local,
                                                 [](auto& each) { return each.axis->index; });
            const bool same = index != found_.indices.end() && index->same != nullptr &&
                              index->same->type == local->type;
            rename(*local, same ? index->same->name : fresh_.take(local->name));
        }
    }

    std::string extentText(const Axis& axis) const {
        const std::string text = inner_.render(axis.bound) + (axis.inclusive ? " + 1" : "");
        return contains(text, " ") ? "(" + text + ")" : text;
    }

    void writeIndex(Writer& out, const Handover::Index& index) const {
        const std::string& name = renamed_.at(index.axis->index);
        if (!isUsed(*index.axis->index) || (index.same != nullptr && index.same->name == name)) {
            return;
        }
        const Node* place = indexOf(found_.store.node);
        std::string value = index.same != nullptr ? index.same->name : place->str();
        if (index.same == nullptr && found_.indices.size() > 1) {
            value = operandText(place);
            for (const Axis* axis : index.below) {
                value += " / " + extentText(*axis);
            }
            value += index.slowest ? "" : " % " + extentText(*index.axis);
        }
        out.line(fmt::format("const {} {} = {};", index.axis->type, name, value));
    }

    std::string writeKernel() {
        adopt();
        const Node* place = found_.store.node;
        const Node* assignment = place->parent;
        const std::string value = fresh_.take(found_.store.pointer->name + "Value");
        for (const Node* use : found_.uses) {
            inner_.replace(use, value);
        }
        Writer out(consumer_.body);
        out.comment(fmt::format("As rewritten, the work of {} follows here.", consumer_.name));
        for (const std::string_view line : splitLines(commentsAbove(consumer_))) {
            out.line(trim(line));
        }
        for (const Handover::Index& index : found_.indices) {
            writeIndex(out, index);
        }
        out.copy(work_, inner_);
        if (found_.needed) {
            out.line(fmt::format("{} = {};", place->text, value));
        }
        Edits edits;
        const bool updates = assignment->op() != "=";
        const std::string declaration = found_.store.type() + " " + value;
        edits.replace(place, updates ? value : declaration);
        edits.surround(assignment->parent, updates ? declaration + " = " + place->str() + ";" : "",
                       out.atMargin());
        writeSignature(edits);
        const std::string_view comments = commentsAbove(producer_);
        return std::string(comments) + (comments.empty() ? "" : "\n") +
               (head_.empty() ? "" : "template <" + head_ + ">\n") +
               edits.render(wholeOf(producer_));
    }

    /// Gives one of the consumer's parameters a type that is deduced for it alone.
    void addTemplateParameter(const Variable& parameter, Edits& edits) {
        const std::string type = fresh_.take(prefixed("TypeOf", renamed_.at(&parameter)));
        inner_.replace(parameter.declaration->field("type"), type);
        if (const Nodes own = templateParametersOf(producer_); !own.empty()) {
            edits.append(own.back(), ", typename " + type);
        } else {
            head_ += (head_.empty() ? "typename " : ", typename ") + type;
        }
    }

    /// Also chooses the launch's arguments.
    void writeSignature(Edits& edits) {
        const Node* list = producer_.parameters.front()->declaration->parent;
        std::vector<std::string> parameters;
        const auto add = [&](std::string text, const Node* argument) {
            // A buffer that the two kernels passed in different ways may now come twice.
            if (const std::size_t at = text.find("__restrict__ "); at != std::string::npos) {
                text.erase(at, std::string_view("__restrict__ ").size());
            }
            parameters.push_back(text);
            arguments_.push_back(argument);
        };
        for (const Variable* parameter : producer_.parameters) {
            Edits qualifiers;
            for (const Node* word : parameter->declaration->children) {
                if (word->text == "const" && std::ranges::count(written_, parameter) > 0) {
                    qualifiers.replace(word, "");
                }
            }
            if (!isDropped(parameter)) {
                add(std::string(trim(qualifiers.render(parameter->declaration))),
                    argumentFor(producer_, *found_.first, parameter));
            }
        }
        for (const Variable* parameter : added_) {
            if (std::ranges::count(found_.loose, parameter) > 0) {
                addTemplateParameter(*parameter, edits);
            }
            add(inner_.render(parameter->declaration),
                argumentFor(consumer_, *found_.second, parameter));
        }
        const std::size_t column = list->column() + 1 + name_.size() - producer_.name.size();
        std::string text = "(";
        for (const Node* comment : list->find("comment")) {
            text += comment->str() + "\n" + std::string(column, ' ');
        }
        std::size_t used = column;
        for (const std::string& parameter : parameters) {
            const bool wraps = used > column && used + parameter.size() + 5 > 100;
            text += used == column ? "" : (wraps ? ",\n" + std::string(column, ' ') : ", ");
            text += parameter;
            used = (wraps || used == column ? column : used + 2) + parameter.size();
        }
        edits.replace(list, text + ")");
        edits.replace(list->parent->field("declarator"), name_);
    }

    /// Removes the host's variables that served only what is gone, and a buffer's allocation.
    void removeSpent(const Nodes& kept, Edits& edits) const {
        Nodes gone{found_.first->call, found_.second->call};
        const Variables declared = names_.declaredIn(found_.first->call->parent->parent);
        for (std::size_t at = declared.size(); at-- > 0;) {
            const Variable* variable = declared[at];
            const Node* declaration = variable->declaration;
            Nodes statements{declaration};
            const auto isSpent = [&](const Node* use) {
                const Node* call = use->enclosing("call_expression");
                const Node* statement = use->enclosing("expression_statement");
                if (call != nullptr && statement != nullptr &&
                    statement->parent == declaration->parent && !variable->isScalar() &&
                    (calleeOf(call).starts_with("cudaMalloc") ||
                     calleeOf(call).starts_with("cudaFree"))) {
                    statements.push_back(statement);
                    return true;
                }
                return anyHolds(gone, use) && !anyHolds(kept, use);
            };
            if (declaration->parent->is("compound_statement") &&
                names_.declaredIn(declaration).size() == 1 &&
                effectsOf(names_, declaration).isFormula() && !variable->uses.empty() &&
                std::ranges::all_of(variable->uses, isSpent)) {
                for (const Node* statement : statements) {
                    edits.remove(statement);
                    gone.push_back(statement);
                }
            }
        }
    }

    /// The launch stands where the consumer's did, below whatever its arguments need.
    void writeLaunch(Edits& edits) const {
        std::vector<std::string> arguments;
        for (const Node* argument : arguments_) {
            arguments.push_back(argument->str());
        }
        const Node* configuration = found_.first->configuration.front()->parent;
        Edits call;
        const Node* callee = found_.first->call->field("function");
        const std::size_t begin = callee->begin + (plainName(callee).data() - callee->text.data());
        call.replace(begin, begin + producer_.name.size(), name_);
        edits.remove(found_.first->call->parent);
        edits.replace(found_.second->call, fmt::format("{}{}({})", call.render(callee),
                                                       configuration->text, join(arguments, ", ")));
        for (const Node* statement : statementsOf(found_.first->call->parent->parent)) {
            if (statement->begin > found_.first->call->begin &&
                statement->begin < found_.second->call->begin &&
                statement->is("expression_statement") &&
                contains(statement->text, "Synchronize(") &&
                statement->find("assignment_expression").empty()) {
                edits.remove(statement);
            }
        }
        Nodes kept = arguments_;
        kept.push_back(configuration);
        removeSpent(kept, edits);
    }

    const Program& program_;
    const Names& names_;
    const Kernel& producer_;
    const Kernel& consumer_;
    const Handover& found_;
    FreshNames fresh_;
    std::string name_;
    std::string head_; ///< The parameters of a template that the producer was not.
    Edits inner_;      ///< To the consumer's text.
    std::map<const Variable*, std::string> renamed_;
    Nodes replaced_;
    Nodes work_;
    Nodes kept_;        ///< Those, and the bounds that its indices are worked out with.
    Variables added_;   ///< The consumer's parameters that the producer lacks.
    Variables written_; ///< The producer's pointers to const that the consumer writes through.
    Nodes arguments_;
};

} // namespace

Fused fuseKernels(const Program& program, const Kernel& producer, const Handover& found) {
    Fuser fuser(program, producer, found);
    return {fuser.write(), fuser.name()};
}

} // namespace warpsmith::builtin
