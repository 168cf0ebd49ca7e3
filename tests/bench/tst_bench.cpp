#include "bench/csv.h"
#include "bench/report.h"
#include "bench/shared_worker.h"
#include "cli/program.h"
#include "llm/loopback_model.h"
#include "search/scripted_replies.h"
#include "support/installation.h"
#include "support/text.h"
#include "testing/testing.h"

#include <atomic>
#include <bit>
#include <cmath>

#include <QXmlStreamReader>

using namespace warpsmith;
using namespace warpsmith::bench;
using namespace warpsmith::testing;

namespace {

namespace fs = std::filesystem;

bench::Run done(std::string task, std::vector<Standing> rounds) {
    return {.task = std::move(task),
            .status = Status::Done,
            .rounds = std::move(rounds),
            .spending = {900, 100, 0.5, 120}};
}

/// The words of an SVG; empty if it is not well formed.
std::string wordsOf(const std::string& svg) {
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    std::string words;
    while (!reader.atEnd()) {
        words += reader.readNext() == QXmlStreamReader::Characters
                     ? reader.text().toString().toStdString()
                     : "";
    }
    return reader.hasError() ? "" : words;
}

/// A suite of the recorded task, and a service whose models are named for the source they write.
class Desk {
public:
    explicit Desk(const std::vector<std::string>& tasks) {
        for (const std::string& task : tasks) {
            fs::create_directories(program.path("suite") / task);
            fs::copy(replayFolder(), program.path("suite") / task);
        }
        server.setResponder([this](const ReceivedRequest& request) {
            return down ? openAiError(401, "Bad key") : openAiReply(coderReply(request.model()));
        });
    }

    Outcome bench(const std::string& models, Program::Arguments more = {}) const {
        more.insert(more.begin(), {"bench", "suite", "--model", models, "--base-url",
                                   server.baseUrl(), "--judge-model", "builtin"});
        if (std::ranges::count(more, "--rounds") == 0) {
            more.insert(more.end(), {"--rounds", "1"});
        }
        return program.run(more);
    }

    Program program;
    std::atomic<bool> down = false;
    LoopbackModel server;
};

} // namespace

class BenchTest : public QObject {
    Q_OBJECT

private slots:
    void estimatesPassAtKWithoutBias();
    void summarisesRuns();
    void keepsTextAsTextInCsv();
    void findsTasks();
    void comparesModelsPastBadTasks();
    void resumes();
    void neverMixesBenches();
    void ablatesAndKeepsMemoriesApart();
    void evaluatesASourceOnceAndLabelsEstimates();
    void refusesBadCalls();
};

void BenchTest::estimatesPassAtKWithoutBias() {
    // Against every way to draw k of these six runs, of which the first two succeed.
    const std::vector<double> values{5, 3, 0.5, 0.25, 1, 2};
    for (int k = 1; k <= 6; ++k) {
        double draws = 0;
        double passes = 0;
        double bests = 0;
        for (unsigned set = 1; set < 64; ++set) {
            double best = 0;
            for (unsigned at = 0; at < 6; ++at) {
                best = std::max(best, ((set >> at) & 1) != 0 ? values[at] : 0);
            }
            if (std::popcount(set) == k) {
                ++draws;
                passes += (set & 3) != 0 ? 1 : 0;
                bests += best;
            }
        }
        QCOMPARE(passAtK(6, 2, k), passes / draws);
        QCOMPARE(expectedBest(values, k), bests / draws);
    }
    QCOMPARE(passAtK(64, 0, 32), 0);
}

void BenchTest::summarisesRuns() {
    const std::vector<bench::Run> runs{done("a", {{true, false}, {true, true, 8}}),
                                       done("a", {{true, true, 0.5}}),
                                       done("b", {{true, true, 2}}),
                                       done("b", {{true, false}}),
                                       done("c", {{}}),
                                       done("c", {}),
                                       {.task = "d", .status = Status::BadTask}};
    const Summary summary = summarise(runs, 0, 2, 2, {1, 2});
    QCOMPARE(summary.tasks, 3);
    QCOMPARE(summary.leftOut, 1);
    const auto figures = {std::pair(summary.callAccuracy, 4.0 / 6),
                          {summary.executionAccuracy, 0.5},
                          {summary.meanSpeedup, 3.5},
                          {summary.medianSpeedup, 2},
                          {summary.geometricMeanSpeedup, 2},
                          {summary.fast[0], 2.0 / 6},
                          {summary.fast[1], 1.0 / 6},
                          {summary.passAt[0], 0.5},
                          {summary.passAt[1], 2.0 / 3},
                          {summary.tokens, 1000},
                          {summary.cost, 0.5},
                          {summary.minutes, 2},
                          {summary.accuracyByRound[1], 2.0 / 6},
                          {summary.speedupByRound[2], std::pow(16, 1.0 / 6)},
                          {summary.speedupBySamples[1], std::cbrt(16)}};
    for (const auto& [figure, expected] : figures) {
        QCOMPARE(figure.value_or(-1), expected);
    }
    // A kernel that was not timed is neither fast nor slow.
    const Summary untimed = summarise({done("a", {{true, true}})}, 0, 1, 1, {1});
    QVERIFY(untimed.executionAccuracy == 1 && !untimed.fast[0] && !untimed.meanSpeedup);
}

void BenchTest::keepsTextAsTextInCsv() {
    const Row row{{"a", "=1+1"}, {"b", " @SUM(A1)"}, {"c", "say \"hi\",\nthen"},
                  {"d", -1.5},   {"e", nullptr},     {"f", "-2"},
                  {"g", "\t+1"}};
    QCOMPARE(csvOf({row}), "a,b,c,d,e,f,g\r\n\"'=1+1\",\"' @SUM(A1)\",\"say "
                           "\"\"hi\"\",\nthen\",-1.5,,\"'-2\",\"'\t+1\"\r\n");
}

void BenchTest::findsTasks() {
    const Program program;
    for (const char* file : {"s/l1/10_b.py", "s/l1/9_a.py", "s/l1/__init__.py", "s/README.md",
                             "s/n/task.toml", "s/n/reference.py", "s/n.py", "s/.git/x.py"}) {
        program.write(file, "");
    }
    const auto names = [&](const std::vector<std::string>& only) {
        std::vector<std::string> found;
        for (const SuiteTask& task : findTasks({program.path("s").string()}, only)) {
            found.push_back(task.name);
        }
        return join(found, "|");
    };
    QCOMPARE(names({}), "l1/9_a|l1/10_b|n|n (2)");
    QCOMPARE(names({"*_b"}), "l1/10_b");
    VERIFY_CONTAINS(errorFrom([&] { names({"z"}); }), "no task matches");
    QCOMPARE(findTasks({"bundled"}, {"softmax"}).size(), 1);
}

void BenchTest::comparesModelsPastBadTasks() {
    const Desk desk({"=cmd|<b>&", "plain"});
    desk.program.write("suite/bad/task.toml", "reference = ");
    desk.program.write("suite/helper.py", "print(1)");
    const Program::Arguments flags{"--input-price", "1000", "--samples", "2", "--jobs", "3"};
    const std::string models = "openai:faster,openai:wrong,openai:broken";
    const Outcome outcome = desk.bench(models, flags);
    QVERIFY2(outcome.status == 0, outcome.err.c_str());
    VERIFY_CONTAINS(outcome.err, "[24/24]");
    VERIFY_CONTAINS(outcome.out, "pass@2");
    VERIFY_CONTAINS(outcome.out, "  bad: ");

    const Json report = Json::parse(desk.program.read("suite.bench/report.json"));
    const Json& arms = report["arms"];
    const Json study = desk.program.run({"show", report["runs"][0]["study"], "--json"}).json();
    QCOMPARE(arms[0]["median_speedup"].get<double>(), study["best"]["speedup"].get<double>());
    QVERIFY(arms[0]["tasks"] == 2 && arms[0]["left_out"] == 4 && arms[0]["fast_1"] == 1 &&
            arms[0]["pass@2"] == 1);
    QVERIFY(arms[0]["tokens_per_kernel"] == 120 && arms[0]["cost_per_kernel"] == 0.1 &&
            arms[0]["minutes_per_kernel"] > 0);
    // The reference is correct, and is not the model's work.
    QVERIFY(arms[1]["call_accuracy"] == 1 && arms[1]["execution_accuracy"] == 0 &&
            arms[1]["mean_speedup"].is_null());
    QVERIFY(arms[2]["call_accuracy"] == 0);
    VERIFY_CONTAINS(desk.program.read("suite.bench/runs.csv"), "\n\"'=cmd|<b>&\",");
    VERIFY_CONTAINS(wordsOf(desk.program.read("suite.bench/rounds.svg")), "forge, openai:wrong");
    VERIFY_CONTAINS(wordsOf(samplesPlot(reportOn({.arms = {{{.strategy = "<a>&"}}}}, {}, {}))),
                    "<a>&, builtin");
}

void BenchTest::resumes() {
    Desk desk({"a", "b"});
    desk.down = true;
    Outcome outcome = desk.bench("openai:faster", {"--json"});
    QCOMPARE(outcome.status, 2);
    QVERIFY(outcome.json()["arms"][0]["execution_accuracy"].is_null());

    desk.down = false;
    const std::size_t refused = desk.server.requests().size();
    QCOMPARE(desk.bench("openai:faster", {"--only", "a"}).status, 0);
    QVERIFY(desk.bench("openai:faster", {"--report", "--json"}).json()["arms"][0]["tasks"] == 1);
    outcome = desk.bench("openai:faster", {"--csv"});
    QCOMPARE(desk.server.requests().size(), refused + 2);
    QCOMPARE(desk.bench("openai:faster", {"--csv"}).out, outcome.out);
    QCOMPARE(desk.server.requests().size(), refused + 2);

    outcome = desk.bench("openai:faster", {"--rounds", "2", "--json", "--reuse"});
    QVERIFY2(outcome.json()["runs"][1]["rounds"] == 2, outcome.out.c_str());
}

void BenchTest::neverMixesBenches() {
    Desk desk({"a"});
    QCOMPARE(desk.bench("openai:faster", {"--rounds", "2"}).status, 0);
    VERIFY_CONTAINS(desk.bench("openai:faster").err, "has done 2 rounds");
    VERIFY_CONTAINS(desk.bench("openai:faster", {"--rounds", "2", "--repairs", "7"}).err,
                    "repairs");
    desk.program.environment.remove("WARPSMITH_WORKER");
    VERIFY_CONTAINS(desk.bench("openai:faster", {"--rounds", "3", "--device", "emulator"}).err,
                    "a bench has one device");
    desk.program.write("suite/a/reference.cu", replaySource("slower"));
    VERIFY_CONTAINS(desk.bench("openai:faster", {"--rounds", "2"}).err, "the task has changed");
}

void BenchTest::ablatesAndKeepsMemoriesApart() {
    const Desk desk({"a"});
    const Json report =
        desk.bench("openai:faster", {"--ablate", "all", "--reuse", "--no-confirm", "--json"})
            .json();
    std::vector<std::string> ablations;
    for (const Json& arm : report["arms"]) {
        ablations.push_back(arm["ablation"]);
        QVERIFY(arm["mean_speedup"] == report["arms"][0]["mean_speedup"]);
    }
    QCOMPARE(join(ablations, "|"), "|no knowledge|no example|no optimiser|no counters|no memory");
    const auto prompts = desk.server.requests();
    QVERIFY(prompts.at(1).prompt() != prompts.at(0).prompt());
    // The first arm learnt a lesson, and the fourth, which differs in nothing else here, has not
    // got it.
    QVERIFY(fs::exists(fs::path(desk.program.path(report["runs"][0]["study"].get<std::string>()))
                           .replace_filename("memory.db")));
    QCOMPARE(prompts.at(3).prompt(), prompts.at(0).prompt());
}

void BenchTest::evaluatesASourceOnceAndLabelsEstimates() {
    Program program;
    program.environment.remove("WARPSMITH_WORKER");
    const Outcome outcome =
        program.run({"bench", resourcePath("training/twice").string(), "--device", "emulator",
                     "--strategy", "forge,reflect", "--rounds", "1", "--reuse"});
    QVERIFY2(outcome.status == 0, outcome.err.c_str());
    VERIFY_CONTAINS(outcome.out, "~ marks the emulator's estimates");
    VERIFY_CONTAINS(wordsOf(program.read("twice.bench/rounds.svg")), "Estimated speedup");
    const Json report = Json::parse(program.read("twice.bench/report.json"));
    QVERIFY(report["estimated"] == true && report["arms"][0]["fast_1"] == 1);

    // A result that is remembered comes with no stages.
    WorkerPool pool(replayWorker());
    SharedWorker shared(replayTask(), pool, pool.device(), false);
    const SearchOptions options = shared.lend({});
    const Evaluation first = options.evaluate({.source = replaySource("faster")}, {}, {});
    int stages = 0;
    const Evaluator::Progress count = [&](const Evaluation&) { ++stages; };
    QVERIFY(
        options.evaluate({.source = replaySource("faster"), .allowLibrary = true, .confirm = true},
                         count, {}) == first);
    QCOMPARE(stages, 0);
    options.evaluate({.source = replaySource("slower")}, count, {});
    QVERIFY(stages > 0);
}

void BenchTest::refusesBadCalls() {
    const Program program;
    const std::vector<std::pair<Program::Arguments, std::string>> calls{
        {{"bench", "nowhere"}, "there is no suite"},
        {{"bench", "."}, "holds no task"},
        {{"bench", "softmax", "--strategy", "forge,magic"}, "unknown strategy"},
        {{"bench", "softmax", "--ablate", "luck"}, "there is no ablation"},
        {{"bench", "softmax", "--jobs", "0"}, "--jobs takes"},
        {{"bench", "softmax", "--size", "nonesuch=3"}, "no task takes --size"},
        {{"bench", "softmax", "--model", "openai:a", "--input-price", "1,2"}, "once for each"},
        {{"bench", "torch_swish"}, "give --model"}};
    for (const auto& [arguments, message] : calls) {
        const Outcome outcome = program.run(arguments);
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(outcome.status, 2);
    }
}

QTEST_GUILESS_MAIN(BenchTest)
#include "tst_bench.moc"
