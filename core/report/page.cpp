#include "report/page.h"

#include "metrics/headroom.h"
#include "report/parts.h"
#include "study/recorded.h"
#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/text.h"

#include <algorithm>
#include <fstream>

namespace warpsmith::report {
namespace {

constexpr std::size_t longList = 100;

Html tile(std::string_view value, std::string_view label) {
    return Html("<div class=tile><b>{}</b>{}</div>", value, label);
}

Html overview(const Material& material, const PageOptions& options) {
    const Study& study = material.study;
    Html html("<h1>{}</h1><p class=text>{}</p>\n", study.task().name,
              shorten(trim(study.task().description), 2000));
    if (!options.provenance.empty()) {
        html += Html("<p class=banner>{}</p>\n", options.provenance);
    }
    if (study.device() && study.device()->estimated) {
        html += Html("<p class=banner>No GPU measured these numbers. The emulator made the counts, "
                     "and every time and speedup is an estimate.</p>\n");
    }
    const Candidate* best = study.best();
    const Score& score = material.card.total;
    Html tiles = best != nullptr ? tile(resultText(study, best->id),
                                        fmt::format("best: candidate {}", best->id))
                                 : tile("none", "has passed the check");
    const Evaluation* result = best != nullptr ? study.evaluationOf(best->id) : nullptr;
    const Headroom headroom = result != nullptr ? headroomOf(*result) : Headroom();
    const auto addShare = [&](const std::string& text, const char* remark) {
        const std::size_t space = text.find(' ');
        tiles += tile(text.substr(0, space), text.substr(space + 1) + remark);
    };
    if (headroom.ofBandwidth()) {
        addShare(headroom.text(), headroom.estimated ? ", estimated" : "");
    }
    if (headroom.arithmeticIsNearer()) {
        addShare(headroom.arithmeticText(), ", by its own arithmetic");
    }
    tiles += tile(std::to_string(study.candidates().size()),
                  study.candidates().size() == 1 ? "candidate" : "candidates");
    tiles += tile(std::to_string(study.roundsDone()), study.roundsDone() == 1 ? "round" : "rounds");
    if (score.decided() > 0) {
        tiles += tile(fmt::format("{} of {}", score.count(Outcome::Right), score.decided()),
                      "predictions right");
    }
    const RunSettings& settings = study.settings();
    return html +=
           Html("<div class=tiles>{}</div>\n<dl><dt>Device<dd>{}<dt>Strategy<dd>{}"
                "<dt>Models<dd>Coder: {} · Judge: {}<dt>Begun<dd>{}<dt>Spent<dd>{}"
                "<dt>Last run<dd>{}</dl>\n",
                tiles, study.device() ? study.device()->name : "none yet", settings.strategy,
                authorText(settings.coder.model), authorText(settings.judge.model),
                dateText(study.created()), spendingText(study.spending()),
                study.ending() ? study.ending()->message : "None has ended.");
}

Html bestSection(const Study& study) {
    const Candidate* best = study.best();
    if (best == nullptr || best->id == 0) {
        return Html("<p>{}</p>", best == nullptr
                                     ? "No candidate has passed the check on this device."
                                     : "Nothing has beaten the reference by more than the noise.");
    }
    const Evaluation& result = *study.evaluationOf(best->id);
    Html html("<p class=text><a href=\"#candidate-{0}\">Candidate {0}</a>, by {1}: {2}</p>\n",
              best->id, authorText(best->author), best->summary);
    for (const std::string& flag : result.flags) {
        html += Html("<p class=\"flag text\">⚠ {}</p>\n", flag);
    }
    Html rows;
    for (const SizeTiming& timing : result.timings) {
        rows +=
            Html("<tr><td>{}<td class=n>{}<td class=n>{}<td class=n>{:.2f}×<td class=n>{}\n",
                 timing.size, valueText("time", timing.reference.medianUs, result.estimated),
                 valueText("time", timing.candidate.medianUs, result.estimated), timing.speedup(),
                 result.estimated
                     ? ""
                     : fmt::format("{:.1f} % over {} samples", 100 * timing.candidate.spread,
                                   timing.candidate.samples));
    }
    if (!rows.empty()) {
        html += Html("<table class=narrow><thead><tr><th>Size<th class=n>Reference<th class=n>Best"
                     "<th class=n>Speedup<th class=n>Spread<tbody>\n{}</table>\n",
                     rows);
    }
    if (const Evaluation* reference = study.evaluationOf(0)) {
        html += folded("Its counters beside the reference's, for the slowest kernel of each",
                       comparisonTable(*reference, result, 0, best->id));
    }
    html += folded("Its changes from the reference",
                   diffOf(study.candidates()[0].source, best->source));
    return html += folded("Its source", Html("<pre>\n{}</pre>", best->source));
}

Html judgeSection(const Material& material) {
    const Scorecard& card = material.card;
    if (card.steps.empty()) {
        return Html("<p class=quiet>This study has no advice and no plan to check.</p>");
    }
    Html html = scoreBar(card.total);
    for (const auto& [name, score] : card.byAuthor) {
        Html lines;
        for (const std::string& line : scoreLines(score)) {
            lines += Html("<li>{}", line);
        }
        html += Html("<h3>By {}</h3><ul>{}</ul>\n", authorText(name), lines);
    }
    Html flags;
    for (const StepCheck& checked : card.steps) {
        for (const Unheld& figure : checked.figures.unheld) {
            flags +=
                Html("<p class=flag>⚠ In {}: {}</p>\n", stepLink(checked.step), unheldText(figure));
        }
    }
    return html += std::cmp_greater(card.total.unheld, longList / 5)
                       ? folded("The figures that were flagged", flags)
                       : flags;
}

Html notesSection(const Study& study) {
    Html html;
    for (const Note& note : study.notes()) {
        if (!note.text.empty()) {
            html += Html("<p>On {}:</p>{}", stepLink(note.step), noteOf(note));
        }
    }
    return html;
}

Html candidatesSection(const Study& study) {
    const Candidate* best = study.best();
    Html rows;
    for (const Candidate& candidate : study.candidates()) {
        const Evaluation* result = study.evaluationOf(candidate.id);
        const std::optional<double> time = result != nullptr ? result->timeUs() : std::nullopt;
        const bool failed = result != nullptr && result->verdict && !result->correct();
        Html parents;
        for (const int parent : candidate.parents) {
            parents += Html("<a href=\"#candidate-{0}\">{0}</a> ", parent);
        }
        Html change("{}", oneLine(shorten(candidate.summary, 200)));
        if (candidate.step) {
            change += Html(" ({})", stepLink(*candidate.step));
        } else if (!candidate.parents.empty()) { // No step shows the engineer's own code.
            change =
                folded(candidate.summary,
                       diffOf(study.candidates()[candidate.parents[0]].source, candidate.source));
        }
        rows += Html("<tr id=candidate-{0}><td class=n>{0}{1}<td>{2}<td class=n>{3}"
                     "<td class=\"n{4}\">{5}<td class=n>{6}<td class=n>{7}<td>{8}<td>{9}\n",
                     candidate.id, &candidate == best ? " ★" : "", parents, candidate.round,
                     failed ? " bad" : "", resultText(study, candidate.id),
                     time ? valueText("time", time, result->estimated) : "",
                     result != nullptr ? headroomOf(*result).brief() : "",
                     authorText(candidate.author), change);
    }
    return Html("<div class=scroll><table><thead><tr><th class=n>#<th>From<th class=n>Round"
                "<th class=n>Result<th class=n>Time<th "
                "class=n>Nearest limit<th>By<th>Change<tbody>\n{}</table></div>\n",
                rows);
}

/// How one device got its numbers, in the words that its evaluations carry.
Html methodsOn(Study study, const DeviceInfo& device) {
    study.showDevice(device.name);
    std::map<std::string_view, std::set<std::string>> methods;
    int evaluated = 0;
    for (const Candidate& candidate : study.candidates()) {
        if (const Evaluation* result = study.resultOf(candidate.id)) {
            ++evaluated;
            methods["Times"].insert(result->timeMethod);
            methods["Counters"].insert(result->counterMethod);
        }
    }
    Html facts("<dt>Kind<dd>{}<dt>Evaluated<dd>{} of the candidates",
               device.estimated ? "The emulator. It counts, and estimates the times." : "A GPU",
               evaluated);
    if (!device.toolkitVersion.empty()) {
        facts += Html("<dt>CUDA Toolkit<dd>{}", device.toolkitVersion);
    }
    for (auto& [title, texts] : methods) {
        texts.erase("");
        for (std::size_t shown = 0; const std::string& text : texts) {
            facts += ++shown <= longList / 10 ? Html("<dt>{}<dd>{}", title, text) : Html();
        }
    }
    if (const Candidate* best = study.best()) {
        const Evaluation& result = *study.evaluationOf(best->id);
        facts +=
            Html("<dt>Best here<dd><a href=\"#candidate-{0}\">Candidate {0}</a>, {1}{2}", best->id,
                 speedupText(result), result.confirmed ? ", confirmed in a fresh process" : "");
        for (const auto& [title, list] : {std::pair("Checked at", &result.checkedSizes),
                                          {"Checked for", &result.checked},
                                          {"Not checked", &result.unchecked}}) {
            facts += list->empty() ? Html() : Html("<dt>{}<dd>{}", title, join(*list, "; "));
        }
    }
    return Html("<h3>{}</h3><dl>{}</dl>\n", device.name, facts);
}

Html methodsSection(const Study& study) {
    Html html;
    for (const DeviceInfo& device : study.devices()) {
        html += methodsOn(study, device);
    }
    return html += Html::resource("report/definitions.html");
}

bool beginsAsDatabase(const std::filesystem::path& file) {
    constexpr std::string_view magic = "SQLite format 3";
    std::string head(magic.size(), '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    return head == magic;
}

} // namespace

std::string pageOf(const Study& study, const PageOptions& options) {
    Material material{study, scorecardOf(study)};
    material.detailed = stepsToDetail(study, material.card, options);

    Html links;
    Html body;
    const auto section = [&](std::string_view id, std::string_view title, const Html& content) {
        if (!content.empty()) {
            links += Html("<a href=\"#{}\">{}</a> ", id, title);
            body += Html("<section id={}><h2>{}</h2>\n{}</section>\n", id, title, content);
        }
    };
    section("progress", "Progress", progressChart(study));
    section("best", "The best candidate", bestSection(study));
    section("judge", "The Judge's score", judgeSection(material));
    section("notes", "Notes", notesSection(study));
    section("candidates", "Candidates", candidatesSection(study));
    section("steps", "Steps", stepsSection(material));
    section("unused", "Calls that made no step", unusedCallsSection(study, options));
    section("methods", "How the numbers were got", methodsSection(study));
    return Html("<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>\n"
                "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
                "style-src 'unsafe-inline'\">\n"
                "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
                "<title>{0} · Warpsmith</title>\n<style>\n{1}</style></head>\n<body><header>{2}"
                "<nav>{3}</nav></header>\n<main>{4}</main>\n"
                "<footer class=quiet>Written by Warpsmith {5}.</footer></body></html>\n",
                study.task().name, Html::resource("report/page.css"), overview(material, options),
                links, body, version())
        .markup();
}

std::string provenanceOf(const std::filesystem::path& study) {
    const std::optional<RecordedStudy> recording = recordingOf(study);
    return recording ? fmt::format("Recorded on {}; replies by {}.", recording->hardware,
                                   recording->author)
                     : "";
}

void writePage(const std::string& page, const std::filesystem::path& file, bool replace) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        fail("{} is a folder; name a file, such as {}", file.string(),
             (file / "report.html").string());
    }
    if (std::filesystem::is_regular_file(file, ignored)) {
        const std::string ending = toLower(file.extension().string());
        if (beginsAsDatabase(file)) {
            fail("{} is a study or another database; name another file", file.string());
        }
        if (!replace && ending != ".html" && ending != ".htm" &&
            !std::filesystem::is_empty(file, ignored)) {
            fail("{} exists and is not a web page; name a .html file, or add --force",
                 file.string());
        }
    }
    writeFile(file, page);
}

} // namespace warpsmith::report
