#include "builtin/rewrites/held_turns.h"

#include "builtin/analysis/formulas.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {

std::string continues(const CountedLoop& loop, std::string_view value) {
    return fmt::format("{} {} {}", value, loop.inclusive ? "<=" : "<", loop.bound->text);
}

std::string turnsLeft(const CountedLoop& loop, std::string_view value) {
    return fmt::format("{} - {}{}", operandText(loop.bound), value, loop.inclusive ? " + 1" : "");
}

std::string fromStart(const CountedLoop& loop, std::string_view offset) {
    const Node* start = loop.variable->initial;
    return start->text == "0" ? std::string(offset)
                              : fmt::format("{} + {}", operandText(start), offset);
}

HeldTurns::HeldTurns(const Program& program, const Kernel& kernel,
                     const std::vector<CountedLoop>& loops, Slots slots, FourAtOnce four,
                     FreshNames& fresh, bool storesEarly)
    : names_(program.names()), slots_(std::move(slots)), four_(std::move(four)),
      storesEarly_(storesEarly), streams_(streamsOf(program, kernel, loops)) {
    std::erase_if(streams_, [&](const Stream& each) { return !movesInFours(names_, each.type); });
    for (Stream& stream : streams_) {
        stream.name = fresh.take(prefixed("held", stream.name));
    }
}

HeldTurns HeldTurns::sureOf(const std::string& sure) const {
    HeldTurns copy = *this;
    copy.sure_ = sure;
    return copy;
}

std::string HeldTurns::left(const CountedLoop& loop) const {
    const std::string& name = loop.variable->name;
    const std::string left = slots_.end.empty() ? turnsLeft(loop, name) : slots_.end + " - " + name;
    if (sure_ == slots_.count) {
        return "4";
    }
    return sure_.empty() ? left : fmt::format("{} < {} ? 4 : {}", slots_.counter, sure_, left);
}

void HeldTurns::open(Writer& out, const CountedLoop& loop, bool byWords) const {
    const std::string& place = byWords ? slots_.word : slots_.place;
    out.line("#pragma unroll");
    out.open(fmt::format("for (int {0} = 0; {0} < {1}; {2})", slots_.counter, slots_.count,
                         byWords ? slots_.counter + " += 4" : "++" + slots_.counter));
    const std::string& name = loop.variable->name;
    const bool tested = sure_ != slots_.count;
    out.line(fmt::format(
        "{}const {} {} = {};", tested || byWords ? "" : "[[maybe_unused]] ", loop.variable->type,
        name, slots_.origin.empty() ? fromStart(loop, place) : slots_.origin + " + " + place));
    if (tested) {
        out.open(
            fmt::format("if ({}{})", sure_.empty() ? "" : slots_.counter + " < " + sure_ + " || ",
                        slots_.end.empty() ? continues(loop, name) : name + " < " + slots_.end));
    }
}

void HeldTurns::close(Writer& out) const {
    if (sure_ != slots_.count) {
        out.close();
    }
    out.close();
}

void HeldTurns::writeMoves(Writer& out, const CountedLoop& loop,
                           const std::vector<std::string>& lines, Nodes formulas) const {
    if (lines.empty()) {
        return;
    }
    std::ranges::sort(formulas, {}, &Node::begin);
    formulas.erase(std::ranges::unique(formulas).begin(), formulas.end());
    open(out, loop, !slots_.word.empty());
    out.copy(formulas);
    for (const std::string& line : lines) {
        out.line(line);
    }
    close(out);
}

void HeldTurns::writeLoads(Writer& out, const CountedLoop& loop) const {
    std::vector<std::string> lines;
    Nodes formulas;
    for (const Stream& stream : streams_) {
        const Stream::Visit& visit = stream.visits.front();
        if (visit.loop != loop.node) {
            continue;
        }
        out.line(fmt::format("{} {}[{}];", stream.type, stream.name, slots_.count));
        if (!visit.overwrites) {
            lines.push_back(
                slots_.word.empty()
                    ? fmt::format("{}[{}] = {};", stream.name, slots_.counter, visit.certain->text)
                    : fmt::format("{}({} + {}, &{}, {});", four_.load, stream.name, slots_.counter,
                                  visit.certain->text, left(loop)));
            formulas.insert(formulas.end(), visit.formulas.begin(), visit.formulas.end());
        }
    }
    writeMoves(out, loop, lines, formulas);
}

void HeldTurns::writeTurns(Writer& out, const CountedLoop& loop, const Nodes& statements,
                           Edits edits) const {
    Nodes replaced;
    for (const Stream& stream : streams_) {
        for (const Stream::Visit& visit : stream.visits) {
            for (const Node* place : visit.places) {
                edits.replace(place, fmt::format("{}[{}]", stream.name, slots_.counter));
                replaced.push_back(place);
            }
        }
    }
    open(out, loop, false);
    out.copy(withoutSpentFormulas(names_, statements, replaced), edits);
    close(out);
}

void HeldTurns::writeStores(Writer& out, const CountedLoop& loop) const {
    std::vector<std::string> lines;
    Nodes formulas;
    for (const Stream& stream : streams_) {
        const auto visit = std::ranges::find(stream.visits, loop.node, &Stream::Visit::loop);
        if (visit == stream.visits.end() || !visit->writes ||
            (!storesEarly_ &&
             std::ranges::any_of(visit + 1, stream.visits.end(), &Stream::Visit::writes))) {
            continue;
        }
        lines.push_back(
            slots_.word.empty()
                ? fmt::format("{} = {}[{}];", visit->certain->text, stream.name, slots_.counter)
                : fmt::format("{}(&{}, {} + {}, {});", four_.store, visit->certain->text,
                              stream.name, slots_.counter, left(loop)));
        formulas.insert(formulas.end(), visit->formulas.begin(), visit->formulas.end());
    }
    writeMoves(out, loop, lines, formulas);
}

} // namespace warpsmith::builtin
