// What docs/stability.md promises. The files that these tests read were written by a release, and
// are never changed: when one fails, mend the product.

#include "cli/program.h"
#include "memory/memory.h"
#include "replay/replay.h"
#include "search/own_code.h"
#include "search/own_services.h"
#include "study/event_decoder.h"
#include "study/events_json.h"
#include "study/study_file.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"
#include "testing/testing.h"

#include <set>

#include <SQLiteCpp/SQLiteCpp.h>

using namespace warpsmith;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

namespace {

/// For each place in some JSON, or for each command, the words that describe what it has.
using Shape = std::map<std::string, std::set<std::string>>;

std::string bytesOf(const fs::path& path) {
    return readFile(path, limits::taskBytes);
}

std::vector<std::string> wordsOf(std::string_view line) {
    std::vector<std::string> words;
    for (const QString& word : QProcess::splitCommand(QString::fromStdString(std::string(line)))) {
        words.push_back(word.toStdString());
    }
    return words;
}

/// "key" for each key, and "key:type" too where it is not null.
void addKeys(const Json& json, const std::string& place, Shape& shape) {
    if (json.is_array()) {
        for (const Json& element : json) {
            addKeys(element, place + "[]", shape);
        }
    }
    // The keys of these are data.
    if (!json.is_object() || place.ends_with(".metrics") || place.ends_with(".by_author")) {
        return;
    }
    for (const auto& [key, value] : json.items()) {
        shape["$" + place].insert(key);
        if (!value.is_null()) {
            shape["$" + place].insert(key + ":" + value.type_name());
        }
        addKeys(value, place + "." + key, shape);
    }
}

/// "--flag" or "-f", with ":value" where it takes one.
void addFlags(const Json& command, Shape& shape) {
    std::set<std::string>& flags = shape[command.at("name")];
    for (const Json& option : command.at("options")) {
        for (const auto& [names, dashes] : {std::pair("short", "-"), {"long", "--"}}) {
            for (const std::string name : option.at(names)) {
                flags.insert(dashes + name + (option.at("takes_value") ? ":value" : ":switch"));
            }
        }
    }
    for (const Json& inner : command.at("commands")) {
        addFlags(inner, shape);
    }
}

Shape shapeOf(const std::string& output) {
    Shape shape;
    for (const std::string_view line : splitLines(output)) {
        const Json json = parseJson(line).value_or(Json());
        json.contains("footer") ? addFlags(json, shape) : addKeys(json, "", shape);
    }
    return shape;
}

std::string textOf(const Shape& shape) {
    std::string text;
    for (const auto& [place, words] : shape) {
        text += "  " + place;
        for (const std::string& word : words) {
            const auto typed = words.lower_bound(word + ":");
            text += typed != words.end() && typed->starts_with(word + ":") ? "" : " " + word;
        }
        text += "\n";
    }
    return text;
}

/// The places where `now` lacks or differs from a value of `before`.
std::string lossesIn(const Json& now, const Json& before) {
    std::string losses;
    for (const Json& change : Json::diff(before, now)) {
        losses += change.at("op") == "add" ? "" : change.at("path").get<std::string>() + " ";
    }
    return losses;
}

std::map<fs::path, std::string> filesIn(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        files[entry.path()] = entry.is_regular_file() ? bytesOf(entry.path()) : "";
    }
    return files;
}

void copy(const char* sample, const fs::path& to) {
    fs::copy(dataPath(sample), to, fs::copy_options::recursive);
}

} // namespace

class PromisesTest : public QObject {
    Q_OBJECT

    /// A folder with all that the calls name.
    static void furnish(Program& program) {
        copy("replay/task", program.path("task"));
        copy("replay/task", program.path("course"));
        program.write("course/answer.cu", replaySource("faster"));
        copy("studies/format-2.warp", program.path("sample.warp"));
        copy("stored/memory.db", program.path("memory.db"));
        copy("interface/files", program.path(""));
        for (const std::string name : {"faster", "wrong", "broken"}) {
            program.write(name + ".cu", replaySource(name));
        }
        program.write("code.md", "```cuda\n" + replaySource("faster") + "```\n");
        program.environment.insert("WARPSMITH_MEMORY", program.path("memory.db").c_str());
    }

    static Outcome call(const Program& program, std::vector<std::string> words) {
        if (words.at(0) == "warpsmith") {
            return program.run({words.begin() + 1, words.end()});
        }
        QProcess process;
        process.start(programPath(words.at(0)).c_str(), {words.at(1).c_str()});
        return Program::finish(process);
    }

private slots:
    void commandsKeepTheirFlagsStatusesAndKeys_data() {
        QTest::addColumn<QString>("file");
        for (const auto& entry : fs::directory_iterator(dataPath("interface"))) {
            if (entry.path().extension() == ".txt") {
                QTest::newRow(entry.path().stem().c_str()) << entry.path().c_str();
            }
        }
    }

    /// A file lists calls, each as its status and its words. The indented lines below one say what
    /// its output must have. With WARPSMITH_RECORD, today's are written to the folder that it
    /// names.
    void commandsKeepTheirFlagsStatusesAndKeys() {
        QFETCH(const QString, file);
        const std::string script = bytesOf(file.toStdString());
        if (contains(script, " warpsmith-ui ") && !fs::exists(programPath("warpsmith-ui"))) {
            QSKIP("The window was not built.");
        }
        Program program;
        furnish(program);
        std::string today;
        std::string last;
        Shape shape;
        for (const std::string_view line : splitLines(script)) {
            const std::vector<std::string> words = wordsOf(line);
            if (words.empty() || line.starts_with('#')) {
                today += std::string(line) + "\n";
            } else if (line.starts_with(' ')) {
                for (const std::string& word : std::span(words).subspan(1)) {
                    QVERIFY2(shape[words[0]].contains(word),
                             fmt::format("{}: {} has no {}", last, words[0], word).c_str());
                }
            } else {
                last = line;
                const Outcome outcome = call(program, {words.begin() + 1, words.end()});
                QVERIFY2(
                    std::to_string(outcome.status) == words[0],
                    fmt::format("{}: status {}: {}", last, outcome.status, outcome.err).c_str());
                shape = shapeOf(outcome.out);
                today += last + "\n" + textOf(shape);
            }
        }
        if (const fs::path folder = environmentValue("WARPSMITH_RECORD"); !folder.empty()) {
            writeFile(folder / fs::path(file.toStdString()).filename(), today);
        }
    }

    void studiesOpenWhole_data() {
        QTest::addColumn<bool>("everyKind");
        QTest::newRow("format-1") << false;
        QTest::newRow("format-2-early") << false;
        QTest::newRow("format-2") << true;
    }

    /// Whatever value a row holds must still be there once it is read and written again.
    void studiesOpenWhole() {
        QFETCH(const bool, everyKind);
        const TemporaryFolder folder;
        const fs::path path = folder.path() / "s.warp";
        copy(fmt::format("studies/{}.warp", QTest::currentDataTag()).c_str(), path);
        const std::string bytes = bytesOf(path);
        const Study study = readStudy(path);

        SQLite::Database database(path.string());
        std::map<std::string, std::size_t> kinds;
        SQLite::Statement rows(database, "SELECT kind, body FROM events");
        while (rows.executeStep()) {
            const std::string kind = rows.getColumn(0).getString();
            const std::string body = rows.getColumn(1).getString();
            const std::string padded = body + std::string(EventDecoder::padding, ' ');
            const Event::Body read = EventDecoder().decode(kind, {padded.data(), body.size()});
            QCOMPARE(lossesIn(Json::parse(encodeEvent(read)), Json::parse(body)), "");
            ++kinds[kind];
        }
        QCOMPARE(study.candidates().size(), kinds["candidate_added"]);
        QCOMPARE(study.steps().size(), kinds["step_proposed"]);
        QCOMPARE(study.calls().size(), kinds["call_started"]);
        QCOMPARE(study.runs().size(), kinds["run_started"]);
        QVERIFY(!everyKind || kinds.size() == 15);
        QVERIFY(bytesOf(path) == bytes);
    }

    void theChecksumsOfFormatTwoStayAsTheyAre() {
        const TemporaryFolder folder;
        const fs::path path = folder.path() / "s.warp";
        for (const char* damage : {"UPDATE task SET name = 'tusk'",
                                   "UPDATE events SET time = time + 1 WHERE kind = 'hinted'"}) {
            fs::remove(path);
            copy("studies/format-2.warp", path);
            SQLite::Database database(path.string(), SQLite::OPEN_READWRITE);
            QCOMPARE(database.execAndGet("SELECT count(*) - count(checksum) FROM events").getInt(),
                     0);
            QCOMPARE(readStudy(path).task().name, "task");
            database.exec(damage);
            VERIFY_CONTAINS(errorFrom([&] { readStudy(path); }), "checksum");
        }
    }

    void aStudyOfFormatTwoMeansWhatItDidAndGoesOn() {
        Program program;
        furnish(program);
        const Study study = readStudy(program.path("sample.warp"));
        QVERIFY(study.task().files == replayTask().files);
        QCOMPARE(study.devices().size(), 2U);
        QCOMPARE(study.best()->source, replaySource("fastest"));
        QCOMPARE(study.steps().at(0).decision->reason, "too long");
        QCOMPARE(study.notesOn(0).at(0)->text, "The 99% is not in the profile.");
        QVERIFY(study.hints().size() == 1 && study.standingHints().empty());
        QCOMPARE(study.branch().candidate, 3);
        QCOMPARE(study.spentRounds().at(0).round, 3);
        QCOMPARE(study.candidates().at(1).grades.at(0).by, "openai:scripted-grader");
        QCOMPARE(study.ending()->reason, EndReason::AwaitingReply);

        const Outcome outcome = program.run({"reply", "sample.warp", "code.md", "--json"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json().at("candidates").size(), study.candidates().size() + 1);
    }

    void aMemoryOfFormatOneOpensWhole() {
        Program program;
        furnish(program);
        const Json stored = Json::parse(bytesOf(dataPath("stored/memory.json")));
        for (const Json& entry : stored.at("entries")) {
            const Json shown = program.run({"memory", "show", entry.at("key"), "--json"}).json();
            QCOMPARE(lossesIn(shown, entry), "");
        }
        memory::Memory memory(program.path("memory.db"));
        QCOMPARE(memory.folders().at(0).passages, 1);
        QVERIFY(!memory.find("article:scans") && memory.at("article:coalescing").standing.pinned);
        QCOMPARE(memory.list({.words = "quokka"}).at(0).kind, ItemKind::Document);

        // It has learned from that study, and must know so.
        memory.learn(readStudy(program.path("sample.warp")));
        QVERIFY(program.read("memory.db") == bytesOf(dataPath("stored/memory.db")));
    }

    void whatTheUserVouchedForStaysTheirOwn() {
        const TemporaryFolder folder;
        const QByteArray usual = qgetenv("WARPSMITH_OWN_CODE");
        const auto restore = qScopeGuard([&] { qputenv("WARPSMITH_OWN_CODE", usual); });
        const Study study = readStudy(dataPath("studies/format-2.warp"));
        const RunSettings& settings = study.runs().at(0);
        qputenv("WARPSMITH_API_KEY", "sk-planted-0123456789");
        const auto unset = qScopeGuard([] { qunsetenv("WARPSMITH_API_KEY"); });
        qputenv("WARPSMITH_OWN_CODE", (folder.path() / "own").c_str());
        QVERIFY(!OwnCode(study.task()).covers(study, 1));
        QCOMPARE(strangeAddresses(settings, {}).size(), 2U);

        copy("stored/own-code", folder.path() / "own");
        QVERIFY(OwnCode(study.task()).covers(study, 1));
        QVERIFY(!OwnCode(study.task()).covers(study, 2)); // A model's.
        QVERIFY(strangeAddresses(settings, {}).empty());
    }

    /// It only looks at the addresses, and calls none.
    void onlyAddressesOfTheUsersNeedNoAgreement() {
        const auto isStrange = [](const std::string& url, const RunFlags& flags = {}) {
            return !strangeAddresses({.judge = {"openai:m", url}}, flags).empty();
        };
        const std::string url = "https://models.invalid/v1";
        QVERIFY(isStrange(url) && !isStrange(url, {.judge = {.baseUrl = url}}));
        vouchForServices({.coder = {"openai:m", url}}, {.grader = {"openai:m", url}});
        QVERIFY(isStrange(url)); // It was only taken over from the study.
        vouchForServices({.coder = {"ollama:m", url}});
        QVERIFY(!isStrange(url) && !isStrange("https://MODELS.invalid/other"));
        QVERIFY(isStrange("http://models.invalid/v1") && isStrange("https://models.invalid:444"));
        QVERIFY(isStrange("https://models.invalid@other.invalid/v1"));
    }

    void aBenchGoesOnAndANewerOneIsLeftAlone() {
        Program program;
        furnish(program);
        copy("stored/bench", program.path("bench"));
        program.environment.insert("WARPSMITH_WORKER",
                                   programPath("../test-bin/warpsmith-simulated-worker").c_str());
        program.environment.insert("WARPSMITH_SIMULATION", program.path("").c_str());
        const auto bench = [&](const char* rounds) {
            return program.run({"bench", "task", "-o", "bench", "--rounds", rounds, "--json"});
        };
        const fs::path study = program.path("bench/forge,builtin/sample-1/task.warp");
        const std::string before = bytesOf(study);
        const Json stored = Json::parse(program.read("bench/report.json"));
        QCOMPARE(lossesIn(bench("1").json(), stored), "");
        QVERIFY(bytesOf(study) == before);
        QCOMPARE(bench("2").status, 0);
        QCOMPARE(readStudy(study).settings().lastRound, 2);

        for (const auto& [text, why] :
             {std::pair(R"({"version": 2})", "a newer Warpsmith made bench"), {"[", "damaged"}}) {
            program.write("bench/bench.json", text);
            const auto files = filesIn(program.path("bench"));
            const Outcome refused = bench("3");
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, why);
            QVERIFY(filesIn(program.path("bench")) == files);
        }
    }
};

QTEST_GUILESS_MAIN(PromisesTest)
#include "tst_promises.moc"
