#include "cli/program.h"
#include "llm/loopback_model.h"
#include "search/scripted_replies.h"
#include "study/study_file.h"
#include "support/installation.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"

using namespace warpsmith;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

class CliTest : public QObject {
    Q_OBJECT

    std::optional<Program> program_;
    std::optional<LoopbackModel> model_;

    Outcome run(const Program::Arguments& arguments, std::string_view input = {}) {
        return program_->run(arguments, input);
    }

    /// Starts s.warp with the scripted model, one round for each recording.
    Outcome runRounds(const std::vector<std::string>& recordings, Program::Arguments more = {},
                      std::string_view input = {}) {
        for (const std::string& recording : recordings) {
            model_->queueText(judgeReply("Try the " + recording + " one"));
            model_->queueText(coderReply(recording));
        }
        more.insert(more.begin(), {"run", replayFolder(), "--study", "s.warp", "--rounds",
                                   std::to_string(recordings.size()), "--model", "openai:m",
                                   "--base-url", model_->baseUrl()});
        return run(more, input);
    }

    Study study() const { return readStudy(program_->path("s.warp")); }

private slots:
    void init() {
        program_.emplace();
        model_.emplace();
    }

    void evalGivesTheContractsJson_data() {
        QTest::addColumn<QString>("verdict");
        QTest::newRow("faster") << "correct";
        QTest::newRow("wrong") << "wrong";
        QTest::newRow("broken") << "compile_error";
        QTest::newRow("crash") << "runtime_error";
    }

    void evalGivesTheContractsJson() {
        QFETCH(QString, verdict);
        const std::string file = program_->write("é 1.cu", replaySource(QTest::currentDataTag()));
        const Outcome outcome = run({"eval", replayFolder(), file, "--json", "--unconfined"});
        const bool correct = verdict == "correct";
        QCOMPARE(outcome.status, correct ? 0 : 1);
        const Json json = outcome.json();
        QCOMPARE(json.at("verdict").get<std::string>(), verdict.toStdString());
        QVERIFY(json.at("detail").is_string() && json.at("device").is_string());
        QVERIFY(json.at("flags").is_array() && json.at("estimated").is_boolean());
        QCOMPARE(json.at("speedup").is_number(), correct);
        QCOMPARE(json.at("time_us").is_number(), correct);
        QCOMPARE(json.at("kernels").empty(), !correct);
    }

    void evalSpeaksToPeople() {
        const Outcome reference = run({"eval", replayFolder()});
        VERIFY_CONTAINS(reference.out, "correct: the reference takes");
        QVERIFY(!contains(reference.out + reference.err, "a tie"));
        VERIFY_CONTAINS(reference.out, "samples");
        VERIFY_CONTAINS(reference.out, "DRAM throughput");
        const std::string slower = program_->write("slower.cu", replaySource("slower"));
        VERIFY_CONTAINS(run({"eval", replayFolder(), slower}).out, "a regression of");
    }

    void badCallsGetOneLine_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("message");
        QTest::newRow("nothing") << "" << "name a command";
        QTest::newRow("command") << "tune softmax" << "no command \"tune\"; `warpsmith --help";
        QTest::newRow("empty candidate") << "eval softmax ''" << "CANDIDATE is given, but empty";
        QTest::newRow("empty start") << "run softmax --from ''" << "--from is given, but empty";
        QTest::newRow("empty output") << "export tiled-matmul -o ''" << "--output is given, but";
        QTest::newRow("no place for a study")
            << "run softmax --study /dev/null/s.warp" << "another place with --study";
        QTest::newRow("no place for a bench")
            << "bench softmax -o /dev/null/b" << "another folder with --output";
        QTest::newRow("study as task") << "run s.warp" << "warpsmith resume";
        QTest::newRow("folder as study") << "run softmax --study ." << "is a folder";
        QTest::newRow("flag") << "run softmax --fast" << "warpsmith run --help";
        QTest::newRow("task") << "run sofmax" << "softmax";
        QTest::newRow("candidate") << "eval softmax none.cu" << "none.cu";
        QTest::newRow("from") << "run softmax --from none.cu" << "none.cu";
        QTest::newRow("strategy") << "run softmax --strategy x" << "forge";
        QTest::newRow("model") << "run softmax --model x" << "builtin, manual";
        QTest::newRow("address") << "run softmax --base-url http://localhost/v1" << "--model";
        QTest::newRow("device") << "run softmax --device tpu" << "gpu:N";
        QTest::newRow("rounds") << "run softmax --rounds -1" << "--rounds";
        QTest::newRow("timeout") << "eval softmax --timeout 0" << "--timeout";
        QTest::newRow("budget") << "run softmax --max-seconds nan" << "above 0";
        QTest::newRow("study") << "resume none.warp" << "none.warp";
    }

    void badCallsGetOneLine() {
        QFETCH(QString, words);
        QFETCH(QString, message);
        Program::Arguments arguments;
        for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
            arguments.push_back(word == "''" ? "" : word.toStdString());
        }
        const Outcome outcome = run(arguments);
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, message.toStdString());
        QCOMPARE(splitLines(outcome.err).size(), 1U);
        QVERIFY(outcome.out.empty() && fs::is_empty(program_->path("")));
        arguments.emplace_back("--json");
        QVERIFY(run(arguments).json().at("error").is_string());
    }

    void runShowAndResumeAgree() {
        const Outcome first = runRounds({"wrong", "faster"}, {"--json"});
        QCOMPARE(first.status, 0);
        const Json json = first.json();
        QCOMPARE(json.at("best").at("id").get<int>(), 2);
        QCOMPARE(json.at("best").at("source").get<std::string>(), replaySource("faster"));
        QVERIFY(json.at("best").at("speedup").get<double>() > 1);
        QVERIFY(json.at("candidates").at(1).at("verdict") == "wrong");
        QVERIFY(json.at("candidates").at(1).at("speedup").is_null());
        QVERIFY(json.at("candidates").at(2).at("parents") == Json::array({1}));
        QVERIFY(run({"show", "s.warp", "--json"}).json() == json);

        VERIFY_CONTAINS(run({"resume", "s"}).err, "such as s.warp");
        const std::string before = program_->read("s.warp");
        QCOMPARE(run({"run", replayFolder(), "--study", "s.warp"}).status, 2);
        QVERIFY(program_->read("s.warp") == before);

        model_->queueText(judgeReply("More"));
        model_->queueText(coderReply("fastest"));
        VERIFY_CONTAINS(run({"resume", "s.warp", "--rounds", "1"}).out, "Best: candidate 3");
    }

    void theVerdictAndTheTimeComeBeforeTheCounters() {
        VERIFY_CONTAINS(runRounds({"faster"}).err, "  Candidate 1: correct\n"
                                                   "  Candidate 1: 40.8 µs, 3.13×\n"
                                                   "  Candidate 1: profiled\n");
        VERIFY_CONTAINS(run({"remeasure", "s.warp"}).err, "Candidate 1, a second time: 40.8 µs");
    }

    void startsFromAFile() {
        runRounds({"faster"}, {"--from", program_->write("mine.cu", replaySource("slower"))});
        VERIFY_CONTAINS(model_->requests().at(0).prompt(), replaySource("slower"));
        QCOMPARE(study().best()->parents, std::vector{1});
    }

    void theJudgeCanBeAnotherModel() {
        LoopbackModel judge;
        judge.queueText(judgeReply("Tile"));
        model_->queueText(coderReply("faster"));
        run({"run", replayFolder(), "--study", "s.warp", "--rounds", "1", "--model", "openai:c",
             "--base-url", model_->baseUrl(), "--input-price", "10000", "--judge-model", "openai:j",
             "--judge-base-url", judge.baseUrl(), "--judge-output-price", "100000"});
        QCOMPARE(judge.requests().at(0).model(), std::string("j"));
        QCOMPARE(model_->requests().at(0).model(), std::string("c"));
        QCOMPARE(study().spending().cost, 3.0);

        run({"resume", "s.warp", "--rounds", "0", "--model", "builtin"});
        QCOMPARE(study().settings().judge.baseUrl, judge.baseUrl());
        QCOMPARE(study().settings().coder.baseUrl, std::string());
    }

    void exportsWithoutOverwriting() {
        runRounds({"faster", "slower"});
        QCOMPARE(run({"export", "s.warp", "-o", "best.cu"}).status, 0);
        QCOMPARE(run({"export", "s.warp", "-o", "best.cu", "--candidate", "2"}).status, 2);
        QCOMPARE(program_->read("best.cu"), replaySource("faster"));
        run({"export", "s.warp", "-o", "best.cu", "--candidate", "2", "--force"});
        QCOMPARE(program_->read("best.cu"), replaySource("slower"));
        QCOMPARE(run({"export", "s.warp", "-o", "-"}).out, replaySource("faster"));
        VERIFY_CONTAINS(run({"export", "s.warp", "-o", "s.warp", "--force"}).err, "study itself");
        VERIFY_CONTAINS(run({"export", "s.warp", "-o", "-", "--candidate", "3"}).err, "0 to 2");
    }

    void manualGoesOnFromReplies() {
        const Outcome first =
            run({"run", replayFolder(), "--study", "s.warp", "--rounds", "1", "--model", "manual"});
        QCOMPARE(first.status, 0);
        QCOMPARE(first.out, study().pendingCall()->wholePrompt() + "\n");
        VERIFY_CONTAINS(first.err, "warpsmith reply s.warp FILE");
        QCOMPARE(run({"resume", "s.warp"}).out, first.out);
        QCOMPARE(run({"reply", "s.warp", "-"}, " \n").status, 2);

        const Json second = run({"reply", "s.warp", "-", "--json"}, judgeReply("Tile it")).json();
        VERIFY_CONTAINS(second.at("pending_prompt").get<std::string>(), "Change: Tile it");
        const std::string file =
            program_->write("reply.md", QString::fromStdString(coderReply("faster"))
                                            .replace("    ", "\u00A0 \u00A0 ")
                                            .toStdString());
        const Json last = run({"reply", "s.warp", file, "--json"}).json();
        QVERIFY(last.at("pending_prompt").is_null() && last.at("best").at("id") == 1);
        VERIFY_CONTAINS(run({"reply", "s.warp", file}).err, "not waiting");
    }

    void reviewsInTheTerminal() {
        program_->write("mine.cu", replaySource("fastest"));
        program_->environment.insert("EDITOR", "cp mine.cu");
        model_->queueText(judgeReply("Unroll"));
        const Outcome first = runRounds({"faster"}, {"--review"}, "what?\nv\ntoo long\naccept\n");
        QCOMPARE(first.status, 0);
        VERIFY_CONTAINS(first.err, "+++ proposed\n@@ -");
        VERIFY_CONTAINS(model_->requests().at(1).prompt(), "too long");
        QCOMPARE(study().ending()->reason, EndReason::Stopped);

        QCOMPARE(run({"resume", "s.warp", "--review"}, "e\n").status, 0);
        QCOMPARE(study().best()->author, std::string(author::engineer));
        QCOMPARE(study().best()->source, replaySource("fastest"));
    }

    void reviewsAPlanInTheTerminal() {
        const std::string plan = R"({"subtasks": ["Tile it", "Unroll it", "Swap the axes"]})";
        for (const std::string& reply :
             {plan, coderReply("slower"), std::string(R"({"course": "retry"})"), plan}) {
            model_->queueText(reply);
        }
        program_->write("plan.md", "## Mine\ntechnique: layout\nlower: copies\nDo it my way\n");
        program_->environment.insert("EDITOR", "cp plan.md");
        const Outcome outcome = run({"run", replayFolder(), "--study", "s.warp", "--strategy",
                                     "plan", "--review", "--model", "openai:m", "--base-url",
                                     model_->baseUrl(), "--max-tokens", "480", "--json"},
                                    "o 3 9\no 3 1\na\ne sideways\ne replan\ne\n");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "Give numbers from 1 to 3");
        VERIFY_CONTAINS(outcome.err, "The course must be");
        VERIFY_CONTAINS(outcome.err, "Operator coverage");
        VERIFY_CONTAINS(model_->requests().at(1).prompt(), "1. Swap the axes (active)\n2. Tile it");
        VERIFY_CONTAINS(model_->requests().at(3).prompt(), "# The last plan");
        const Json mine = outcome.json().at("steps").at(3).at("subtasks").at(0);
        QCOMPARE(mine.at("change").get<std::string>(), "Do it my way");
        QCOMPARE(mine.at("measure").get<std::string>(), "copies");

        VERIFY_CONTAINS(run({"show", "s.warp", "--step", "1"}).out, "current evidence");
        QCOMPARE(run({"show", "s.warp", "--step", "9"}).status, 2);
    }

    void aPyTorchReferenceAloneNeedsAModel() {
        const Outcome outcome = run({"run", "torch_swish", "--study", "s.warp"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "a model is needed");
        QVERIFY(!fs::exists(program_->path("s.warp")));
    }

    void aModelCannotSteerTheTerminal() {
        model_->queueText(judgeReply(R"(a\u001b[2J\u009b\u202e)"));
        model_->queueText("Summary: \x1b]0;title\x07\n```\n// \x1b[8m\n" + replaySource("faster") +
                          "```");
        const Outcome outcome = run({"run", replayFolder(), "--rounds", "1", "--review", "--model",
                                     "openai:m", "--base-url", model_->baseUrl()},
                                    "a\na\n");
        VERIFY_CONTAINS(outcome.err, R"(+// \u001b[8m)");
        for (const char* control : {"\x1b", "\x07", "\xC2\x9B", "\xE2\x80\xAE"}) {
            QVERIFY(!contains(outcome.out + outcome.err, control));
        }
    }

    void keysReachNoStudyAndNoLog() {
        const std::string key = "sk-planted-0123456789";
        const std::string password = "planted-password";
        program_->environment.insert("WARPSMITH_API_KEY", QString::fromStdString(key));
        model_->queueText(judgeReply("Your key is " + key));
        model_->queue(openAiError(401, "Wrong key " + key + " and " + password));
        const Outcome outcome =
            run({"run", replayFolder(), "--study", "s.warp", "--json", "--model", "openai:m",
                 "--base-url", model_->baseUrl() + "?token=" + password});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "Wrong key");
        VERIFY_CONTAINS(model_->requests().at(0).headers.at("authorization"), key);
        VERIFY_CONTAINS(model_->requests().at(0).path, password);
        QVERIFY(!contains(program_->read("s.warp") + outcome.out + outcome.err, "planted"));
    }

    void aStrangersServiceGetsNoKeyUntilItIsGiven_data() {
        QTest::addColumn<QString>("flag");
        QTest::newRow("coder") << "--base-url";
        QTest::newRow("judge") << "--judge-base-url";
        QTest::newRow("grader") << "--grader-base-url";
    }

    void aStrangersServiceGetsNoKeyUntilItIsGiven() {
        QFETCH(const QString, flag);
        const std::string urlFlag = flag.toStdString();
        const std::string modelFlag = QString(flag).replace("base-url", "model").toStdString();
        const auto become = [&](const char* user) {
            program_->environment.insert("WARPSMITH_OWN_CODE", program_->path(user).c_str());
        };
        const auto resume = [&](Program::Arguments more = {}) {
            more.insert(more.begin(), {"resume", "s.warp", "--rounds", "0"});
            return run(more);
        };
        program_->environment.insert("WARPSMITH_API_KEY", "sk-planted-0123456789");
        become("maker");
        run({"run", replayFolder(), "--study", "s.warp", "--rounds", "0", modelFlag, "openai:m",
             urlFlag, model_->baseUrl()});
        QCOMPARE(resume().status, 0);

        become("reader");
        program_->environment.remove("WARPSMITH_API_KEY");
        QCOMPARE(resume().status, 0); // It is on this machine, and would get no key.
        program_->environment.insert("WARPSMITH_API_KEY", "sk-planted-0123456789");
        const std::string before = program_->read("s.warp");
        for (const Outcome& refused : {run({"resume", "s.warp", "--rounds", "1", "--hint", "Tile"}),
                                       resume({modelFlag, "openai:another"})}) {
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, model_->baseUrl());
            VERIFY_CONTAINS(refused.err, "give " + urlFlag);
        }
        QVERIFY(model_->requests().empty() && program_->read("s.warp") == before);
        QCOMPARE(resume({urlFlag, model_->baseUrl()}).status, 0);
        QCOMPARE(resume().status, 0);

        become("another reader");
        QCOMPARE(resume({modelFlag, "builtin"}).status, 0);
    }

    void aTaskInWordsGoesFromPromptToExport() {
        program_->environment.insert("WARPSMITH_WORKER",
                                     programPath("../test-bin/warpsmith-simulated-worker").c_str());
        program_->environment.insert("WARPSMITH_SIMULATION", program_->path("").c_str());
        const std::string words = "Gate each element, as a quokka would.";
        program_->write("gate.md",
                        words + "\n```python\n" + loadTask("torch_swish").reference() + "```\n");
        const Outcome asked = run({"run", "gate.md", "--rounds", "1", "--model", "manual"});
        VERIFY_CONTAINS(asked.out, words);
        VERIFY_CONTAINS(asked.out, "class Model(");

        fs::remove(program_->path("gate.md"));
        const std::string kernel = readText(dataPath("pytorch/swish.cu"), 10'000);
        const Json done =
            run({"reply", "gate.warp", "-", "--json"}, "```cuda\n" + kernel + "```\n").json();
        QVERIFY(done.at("candidates").at(1).at("verdict") == "correct");
        QCOMPARE(run({"export", "gate.warp", "--candidate", "1", "-o", "."}).status, 0);
        VERIFY_CONTAINS(program_->read("gate_new.py"), "class ModelNew");
    }

    void eachResultSaysWhichLimitIsNearer() {
        const std::string table = run({"show", "tiled-matmul"}).out;
        VERIFY_CONTAINS(table, "5.18×         45% of FMA pipe");
        VERIFY_CONTAINS(table, "1.2% of the peak bandwidth and, by its own arithmetic, 45% of the");
        VERIFY_CONTAINS(run({"report", "tiled-matmul", "-o", "-"}).out, ">45% of FMA pipe<");
        const Json one = run({"show", "tiled-matmul", "--candidate", "1", "--json"}).json();
        QCOMPARE(qRound(1000 * one.at("of_floor").get<double>()), 12);
        QCOMPARE(qRound(1000 * one.at("of_arithmetic").get<double>()), 448);
        VERIFY_CONTAINS(run({"show", "register-scan"}).out, "% of peak");
    }

    void withNoDeviceItSaysSo() {
        program_->environment.remove("WARPSMITH_WORKER");
        const Outcome outcome = run({"run", replayFolder(), "--device", "gpu:999"});
        QCOMPARE(outcome.status, 2);
        QCOMPARE(splitLines(outcome.err).size(), 1U);
        const std::string broken = program_->write("broken.cu", replaySource("broken"));
        QCOMPARE(run({"eval", replayFolder(), broken, "--device", "gpu:999"}).status, 1);
        VERIFY_CONTAINS(run({"eval", replayFolder(), "--device", "gpu:999"}).err, "cannot be run");
    }

    void describesItself() {
        VERIFY_CONTAINS(run({"--help"}).out, "unconfined");
        const std::string findings = run({"doctor", "--python", "no/such/python"}).out;
        VERIFY_CONTAINS(findings, "Candidates are compiled and run in bubblewrap");
        VERIFY_CONTAINS(findings, "there is no Python at \"no/such/python\"");
        VERIFY_CONTAINS(run({"tasks"}).out, "softmax");
        QVERIFY(run({"tasks", "--json"}).json().at("tasks").size() >= 15);
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "tst_cli.moc"
