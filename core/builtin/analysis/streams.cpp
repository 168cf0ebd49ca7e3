#include "builtin/analysis/streams.h"

#include "builtin/analysis/effects.h"
#include "builtin/analysis/formulas.h"

#include <algorithm>

namespace warpsmith::builtin {
namespace {

class Finder {
public:
    Finder(const Program& program, const Kernel& kernel, const std::vector<CountedLoop>& loops)
        : names_(program.names()), kernel_(kernel), loops_(loops) {
        for (const Launch& launch : kernel.launches) {
            std::vector<Access> all = accessesOf(program, kernel, launch);
            std::erase_if(all, [&](const Access& access) {
                return access.node->begin < loops.front().node->begin ||
                       access.node->begin >= loops.back().node->end();
            });
            accesses_.push_back(all);
        }
    }

    std::vector<Stream> find() const {
        std::map<std::string, std::vector<std::size_t>> groups;
        for (std::size_t at = 0; at < accesses_.front().size(); ++at) {
            if (const std::string key = keyOf(at); !key.empty()) {
                groups[key].push_back(at);
            }
        }
        std::vector<std::vector<std::size_t>> ordered;
        for (const auto& [key, members] : groups) {
            ordered.push_back(members);
        }
        std::ranges::sort(ordered);
        std::vector<Stream> found;
        for (const std::vector<std::size_t>& members : ordered) {
            if (const auto stream = isUndisturbed(members) ? streamOf(members) : std::nullopt) {
                found.push_back(*stream);
            }
        }
        return found;
    }

private:
    const CountedLoop* loopOf(const Access& access) const {
        const auto found = std::ranges::find_if(
            loops_, [&](auto& loop) { return loop.node->field("body")->holds(access.node); });
        return found == loops_.end() ? nullptr : &*found;
    }

    /// Equal for accesses to the same elements in the same order; empty if they are no stream.
    std::string keyOf(std::size_t at) const {
        std::string key;
        for (std::size_t launch = 0; launch < accesses_.size(); ++launch) {
            const Access& access = accesses_[launch][at];
            const CountedLoop* loop = loopOf(access);
            if (loop == nullptr || !access.exact || access.atomic != nullptr ||
                !access.node->is("subscript_expression") ||
                access.node->enclosingLoop() != loop->node ||
                !effectsOf(names_, indexOf(access.node)).isFormula() ||
                !access.address.usesOnly({"/", "%", "min", "max", "load"}) ||
                access.address.difference(loop->iteration()) != Poly(1)) {
                return {};
            }
            const Poly trips = kernel_.launches[launch].device.trips(*loop);
            const Poly first = access.address.substitute(loop->iteration(), Poly());
            // What was loaded, or has changed, may differ from one loop to the next.
            const bool steady = (first + trips).usesOnly({"/", "%", "min", "max"}) ||
                                !isAnyWritten(first + trips, access, accesses_[launch]);
            key += access.type() + first.text() + " for " + trips.text() +
                   (steady ? ";" : loop->iteration());
        }
        return key;
    }

    static bool isAnyWritten(const Poly& poly, const Access& own, const std::vector<Access>& all) {
        return !poly.usesOnly({"/", "%", "min", "max", "load"}) ||
               std::ranges::any_of(all, [&](const Access& other) {
                   const std::string buffer = bufferSymbol(other.address);
                   return other.writes && buffer != bufferSymbol(own.address) &&
                          (buffer.empty() || poly.mentions(buffer));
               });
    }

    bool isUndisturbed(const std::vector<std::size_t>& members) const {
        return std::ranges::all_of(accesses_, [&](const std::vector<Access>& all) {
            const bool written =
                std::ranges::any_of(members, [&](std::size_t at) { return all[at].writes; });
            for (std::size_t at = 0; at < all.size(); ++at) {
                if (std::ranges::count(members, at) == 0 && (written || all[at].writes) &&
                    mayOverlap(all[at], all[members.front()])) {
                    return false;
                }
            }
            return true;
        });
    }

    void add(const Access& access, Stream::Visit& visit) const {
        const Nodes body = statementsOf(visit.loop->field("body"));
        const bool always = alwaysRuns(names_, body, access.node);
        Nodes formulas;
        // The place that is stored to must be one that may be written.
        if (always && (visit.certain == nullptr || access.writes) &&
            addFormulas(names_, body, access.node, formulas)) {
            visit.certain = access.node;
            visit.formulas = formulas;
        }
        const Node* statement = access.node->enclosing("expression_statement");
        if (visit.places.empty()) {
            visit.overwrites = always && !access.reads && statement != nullptr;
        } else if (visit.overwrites &&
                   visit.places.front()->enclosing("expression_statement") == statement) {
            visit.overwrites = false;
        }
        visit.writes |= access.writes;
        visit.places.push_back(access.node);
    }

    std::optional<Stream> streamOf(const std::vector<std::size_t>& members) const {
        const Access& first = accesses_.front()[members.front()];
        Stream stream{first.pointer->name, first.type(), {}};
        for (const std::size_t at : members) {
            const Access& access = accesses_.front()[at];
            const Node* loop = loopOf(access)->node;
            if (stream.visits.empty() || stream.visits.back().loop != loop) {
                stream.visits.push_back({.loop = loop});
            }
            add(access, stream.visits.back());
        }
        const bool storable = std::ranges::all_of(stream.visits, [](const Stream::Visit& visit) {
            return !visit.writes || (visit.certain != nullptr && isWritten(visit.certain));
        });
        return storable && stream.visits.front().certain != nullptr ? std::optional(stream)
                                                                    : std::nullopt;
    }

    const Names& names_;
    const Kernel& kernel_;
    const std::vector<CountedLoop>& loops_;
    std::vector<std::vector<Access>> accesses_; ///< For each launch, in the same order.
};

} // namespace

std::vector<Stream> streamsOf(const Program& program, const Kernel& kernel,
                              const std::vector<CountedLoop>& loops) {
    return Finder(program, kernel, loops).find();
}

} // namespace warpsmith::builtin
