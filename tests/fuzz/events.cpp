// The events of a study's file, one to a line: its kind, a space and its JSON.

#include "study/event_decoder.h"
#include "study/events_json.h"
#include "study/plan.h"
#include "study/study_builder.h"
#include "support/error.h"
#include "support/text.h"
#include "targets.h"

namespace warpsmith::fuzz {
namespace {

std::optional<Event::Body> attempt(const std::function<Event::Body()>& decode) {
    try {
        return decode();
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Empty if the event is refused.
std::optional<Event::Body> decodeEveryWay(EventDecoder& decoder, std::string_view kind,
                                          std::string_view text) {
    const std::string padded = std::string(text) + std::string(EventDecoder::padding, ' ');
    text = std::string_view(padded).substr(0, text.size());
    std::optional<Event::Body> plain = attempt([&] { return decodeEvent(kind, text); });
    const std::optional<Event::Body> fast = attempt([&] { return decoder.decode(kind, text); });
    require(plain.has_value() == fast.has_value(), "both decoders refuse the same events");
    if (plain) {
        const std::string encoded = encodeEvent(*plain);
        require(encodeEvent(*fast) == encoded, "both decoders read the same");
        require(encodeEvent(decodeEvent(kind, encoded)) == encoded, "an event is kept unchanged");
        const auto reread = [&] { return std::make_shared<const Event::Body>(*plain); };
        require(encodeEvent(decoder.skim(kind, text, reread)) == encoded,
                "a skimmed event is whole once it is read");
    }
    return plain;
}

std::string outline(const Study& study) {
    return fmt::format("{} {} {} {} {} {} {}", study.candidates().size(), study.steps().size(),
                       study.pendingSteps().size(), study.pendingCalls().size(),
                       study.standingHints().size(), study.roundsDone(),
                       study.spending().inputTokens);
}

/// Views follow these ids without looking.
void checkLinks(const Study& study) {
    const auto isCandidate = [&](int id) { return id >= 0 && id < std::ssize(study.candidates()); };
    require(study.best() == nullptr || study.evaluationOf(study.best()->id)->correct(),
            "the best candidate is correct");
    require(isCandidate(study.branch().candidate), "the search stands on a candidate");
    for (const Candidate& candidate : study.candidates()) {
        for (const int parent : candidate.parents) {
            require(parent >= 0 && parent < candidate.id, "a parent comes before its child");
        }
    }
    for (const Step& step : study.steps()) {
        require(isCandidate(step.subject), "a step is about a candidate");
        require(planProgress(study, step.id).size() == step.plan().size(),
                "each subtask has its progress");
    }
}

} // namespace

void events(std::string_view input) {
    static const Study start = testing::StudyBuilder().study();
    Study study = start;
    EventDecoder decoder; // One for all, because it reuses each event's memory for the next.
    for (const std::string_view line : splitLines(input)) {
        const std::string_view kind = line.substr(0, line.find(' '));
        if (const auto body = decodeEveryWay(decoder, kind, line.substr(kind.size()))) {
            const std::string before = outline(study);
            try {
                study.apply({*body});
            } catch (const Error&) {
                require(outline(study) == before, "a refused event changes nothing");
            }
        }
    }
    checkLinks(study);
}

} // namespace warpsmith::fuzz
