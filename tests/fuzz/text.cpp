// Finding code, JSON and reasoning in a reply.

#include "support/text.h"
#include "llm/extract.h"
#include "llm/fences.h"
#include "llm/json_repair.h"
#include "llm/reasoning.h"
#include "llm/source_scan.h"
#include "support/json.h"
#include "targets.h"

namespace warpsmith::fuzz {
namespace {

using namespace llm;

std::optional<std::string> checked(const Extracted& found) {
    require(found.text.has_value() == found.problem.empty(), "there is a text or else a problem");
    const std::string& words = found.text ? *found.text : found.problem;
    require(validUtf8(words) == words, "what is extracted is UTF-8");
    require(oneLine(found.problem) == found.problem, "a problem is one line");
    return found.text;
}

void checkCode(std::string_view reply) {
    if (const auto code = checked(extractCode(reply, "solve"))) {
        const SourceScan scan = scanSource(*code, "solve");
        require(scan.definesEntry && scan.placeholder.empty(), "extracted code is a whole file");
    }
    if (const auto module = checked(extractModule(reply, "class ModelNew"))) {
        require(contains(*module, "class ModelNew"), "an extracted module has its marker");
    }
    checked(extractText(reply));
}

void checkJson(std::string_view reply) {
    if (const auto found = checked(extractJson(reply, {"change"}))) {
        const std::optional<Json> object = parseJson(*found);
        require(object && object->contains("change"), "extracted JSON is strict and has its key");
        require(extractJson("Here it is:\n```json\n" + *found + "\n```", {"change"}).text == found,
                "strict JSON is extracted as it is");
    }
    const RepairedJson repaired = repairJson(reply);
    require(repaired.consumed <= reply.size(), "a repair stays within its input");
    if (const std::optional<Json> strict = parseJson(reply); strict && reply.starts_with('{')) {
        require(parseJson(repaired.text) == strict, "a repair keeps the value of valid JSON");
    }
}

void checkFences(std::string_view reply) {
    std::size_t earliest = 0;
    for (const Fence& fence : findFences(reply)) {
        const std::string_view opener = reply.substr(fence.offset, 3);
        require(fence.offset >= earliest && (opener == "```" || opener == "~~~"),
                "fences come in order, each at its opener");
        earliest = fence.offset + opener.size();
        for (const std::string_view line : splitLines(fence.body)) {
            require(contains(reply.substr(earliest), line), "a fence invents no line");
        }
    }
    if (!contains(reply, "```")) {
        const std::string body = std::string(reply) + "\n";
        const std::vector<Fence> fences = findFences("```cuda\n" + body + "```\n");
        require(fences.size() == 1 && fences[0].closed && fences[0].body == body,
                "a fenced text comes back whole");
    }
}

/// The answer, and then the reasoning.
std::array<std::string, 2> split(const std::vector<std::string_view>& pieces) {
    std::array<std::string, 2> parts;
    const auto sink = [&](std::string_view part, bool reasoning) {
        parts[reasoning ? 1 : 0] += part;
    };
    ReasoningSplitter splitter;
    for (const std::string_view piece : pieces) {
        splitter.feed(piece, sink);
    }
    splitter.finish(sink);
    return parts;
}

void checkReasoning(std::string_view reply) {
    const std::array<std::string, 2> parts = split({reply});
    require(parts == split(piecesOf(reply)), "reasoning is the same however it is cut");
    require(reply.ends_with(parts[0]) && contains(reply, parts[1]), "a split invents nothing");
    const std::string answer = withoutReasoning(reply).text;
    require(answer == reply || contains(reply, "<th") || contains(reply, "</th"),
            "a reply with no tag is all answer");
}

} // namespace

void text(std::string_view input) {
    checkCode(input);
    checkJson(input);
    checkFences(input);
    checkReasoning(input);
}

} // namespace warpsmith::fuzz
