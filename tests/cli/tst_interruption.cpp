#include "cli/program.h"
#include "llm/loopback_model.h"
#include "search/scripted_replies.h"
#include "study/study_file.h"
#include "support/text.h"
#include "testing/file_size_limit.h"
#include "testing/testing.h"

#include <csignal>
#include <random>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

constexpr int rounds = 8;

/// A model whose reply depends only on its prompt, so that every whole run is the same.
ScriptedResponse respond(const ReceivedRequest& request) {
    const std::string prompt = request.prompt();
    if (contains(request.system(), "You are the Judge")) {
        return openAiReply(judgeReply("Go on"));
    }
    for (const auto& [from, to] :
         {std::pair{"wrong", "faster"}, {"faster", "fastest"}, {"fastest", "slower"}}) {
        if (contains(prompt, replaySource(from))) {
            return openAiReply(coderReply(to));
        }
    }
    return openAiReply(coderReply("wrong"));
}

Program::Arguments runArguments(const LoopbackModel& model) {
    return {"run",        replayFolder(),         "--study", "s.warp",
            "--rounds",   std::to_string(rounds), "--model", "openai:m",
            "--base-url", model.baseUrl(),        "--json"};
}

/// Waits for `lines` lines of progress, or for the program's end.
void awaitProgress(QProcess& process, unsigned lines) {
    process.setReadChannel(QProcess::StandardError);
    while (lines > 0 && (process.canReadLine() || process.waitForReadyRead(-1))) {
        lines -= process.readLine().endsWith('\n') ? 1 : 0;
    }
}

} // namespace

class InterruptionTest : public QObject {
    Q_OBJECT

private slots:
    void aKilledRunResumesToTheSameStudy_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 4; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void aKilledRunResumesToTheSameStudy() {
        QFETCH(int, seed);
        LoopbackModel model;
        model.setResponder(respond);
        const Json whole = Program().run(runArguments(model)).json();
        QCOMPARE(whole.at("candidates").size(), rounds + 1U);

        const Program program;
        std::mt19937 random(seed);
        std::size_t candidates = 0;
        Program::Arguments arguments = runArguments(model);
        // The first two lines of progress say nothing new, so each life gets at least a little
        // done.
        for (bool finished = false; !finished; arguments = {"resume", "s.warp"}) {
            const auto process = program.start(arguments);
            awaitProgress(*process, 2 + random() % 10);
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 5000));
            process->kill();
            process->waitForFinished();

            const Study study = readStudy(program.path("s.warp"));
            QVERIFY(study.candidates().size() >=
                    std::exchange(candidates, study.candidates().size()));
            finished = study.ending().has_value();
        }
        const Json resumed = program.run({"show", "s.warp", "--json"}).json();
        for (const char* part : {"best", "candidates", "steps", "ending"}) {
            QCOMPARE(resumed.at(part).dump(), whole.at(part).dump());
        }
    }

    void aStudyIsWholeOrAbsentFromItsFirstMoment() {
        LoopbackModel model;
        model.setResponder(respond);
        std::mt19937 random(1);
        for (int trial = 0; trial < 20; ++trial) {
            const Program program;
            const auto process = program.start(runArguments(model));
            // From the moment at which the draft appears.
            while (std::filesystem::is_empty(program.path("")) && !process->waitForFinished(1)) {
            }
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 8000));
            process->kill();
            process->waitForFinished();
            if (std::filesystem::exists(program.path("s.warp"))) {
                const Study study = StudyFile::open(program.path("s.warp")).study();
                QCOMPARE(study.settings().lastRound, rounds);
                QCOMPARE(study.settings().coder.model, std::string("openai:m"));
            }
        }
    }

    void aRunThatCannotWriteKeepsWhatItShowedAndResumes() {
        LoopbackModel model;
        model.setResponder(respond);
        const Program unhindered;
        const Json whole = unhindered.run(runArguments(model)).json();

        const Program program;
        std::unique_ptr<QProcess> process;
        {
            const FileSizeLimit limit(std::filesystem::file_size(unhindered.path("s.warp")) * 3 /
                                      4);
            process = program.start(runArguments(model));
        }
        const Outcome stopped = Program::finish(*process);
        QCOMPARE(stopped.status, 2);
        VERIFY_CONTAINS(stopped.err, "cannot write to s.warp: it has reached the limit");
        const Study kept = readStudy(program.path("s.warp"));
        QVERIFY(kept.candidates().size() < whole.at("candidates").size());
        VERIFY_CONTAINS(stopped.err, "  Candidate 1:");
        for (int id = 1; id <= rounds; ++id) {
            const bool shown = contains(stopped.err, fmt::format("  Candidate {}", id));
            QVERIFY(!shown || kept.evaluationOf(id) != nullptr);
        }

        const Json resumed = program.run({"resume", "s.warp", "--json"}).json();
        for (const char* part : {"best", "candidates", "ending"}) {
            QCOMPARE(resumed.at(part).dump(), whole.at(part).dump());
        }
    }

    void controlCStopsCleanly() {
        LoopbackModel model;
        model.queue(stalledOpenAiReply("Thinking"));
        model.setResponder(respond);
        const Program program;
        const auto process = program.start(runArguments(model));
        QVERIFY(model.waitForRequests(1));
        VERIFY_CONTAINS(program.run({"resume", "s.warp"}).err, "another Warpsmith");
        QCOMPARE(program.run({"show", "s.warp"}).status, 0);

        ::kill(static_cast<pid_t>(process->processId()), SIGINT);
        const Outcome outcome = Program::finish(*process);
        QCOMPARE(outcome.status, 130);
        QVERIFY(outcome.json().at("ending").at("reason") == "stopped");
        QCOMPARE(program.run({"resume", "s.warp", "--json"}).json().at("rounds").get<int>(),
                 rounds);
    }
};

QTEST_GUILESS_MAIN(InterruptionTest)
#include "tst_interruption.moc"
