// Several workers, their losses, and what may run where there is no sandbox.

#include "cli/program.h"
#include "metrics/headroom.h"
#include "pool/simulation.h"
#include "search/scripted_replies.h"
#include "search/spreading.h"
#include "search/staged_device.h"
#include "study/study_builder.h"
#include "testing/testing.h"

#include <set>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

using Phase = WorkerReport::State;

/// A search on simulated workers.
struct Farm {
    explicit Farm(std::vector<std::string> devices)
        : worker(simulation.workers(std::move(devices))),
          pool(std::make_shared<WorkerPool>(worker)),
          rig(replayTask(), {.worker = worker, .pool = pool}) {
        rig.model.setResponder([written = 0](const ReceivedRequest&) mutable {
            ++written;
            return openAiReply(stagedReply({1.0 + written, written % 4}));
        });
    }

    RunSettings byModel(const char* strategy, int rounds, int samples = 1) const {
        RunSettings settings = rig.settings(rounds);
        settings.strategy = strategy;
        settings.samples = samples;
        return settings;
    }

    void awaitWorkers(Phase state, int count) const {
        if (!QTest::qWaitFor(
                [&] {
                    return std::ranges::count(pool->reports(), state, &WorkerReport::state) ==
                           count;
                },
                60'000)) {
            fail("{} workers never were {}", count, workerStateNames.at(static_cast<int>(state)));
        }
    }

    void startAll() const {
        pool->start();
        awaitWorkers(Phase::Idle, static_cast<int>(pool->size()));
    }

    bool allCorrect() const {
        return std::ranges::all_of(rig.study().candidates(), [&](const Candidate& candidate) {
            const Evaluation* result = rig.study().resultOf(candidate.id);
            return result != nullptr && result->correct();
        });
    }

    Simulation simulation;
    WorkerOptions worker;
    std::shared_ptr<WorkerPool> pool;
    SearchRig rig;
};

/// The command line on simulated workers.
struct Terminal : Program {
    Terminal() {
        environment.insert("WARPSMITH_WORKER", Simulation::program().c_str());
        environment.insert("WARPSMITH_SIMULATION", simulation.folder().c_str());
        becomeStranger("first");
    }

    void becomeStranger(const char* name) {
        environment.insert("WARPSMITH_OWN_CODE", path(name).c_str());
    }

    Simulation simulation;
};

} // namespace

class PoolTest : public QObject {
    Q_OBJECT

private slots:
    void workIsSpreadOverAllWorkers_data() {
        QTest::addColumn<QString>("strategy");
        QTest::addColumn<bool>("builtin");
        QTest::addColumn<int>("rounds");
        QTest::addColumn<int>("samples");
        QTest::newRow("samples") << "direct" << false << 1 << 3;
        QTest::newRow("a model's population") << "evolve" << false << 8 << 1;
        QTest::newRow("a built-in population") << "evolve" << true << 6 << 1;
        QTest::newRow("a sweep") << "forge" << true << 11 << 1;
    }

    void workIsSpreadOverAllWorkers() {
        QFETCH(QString, strategy);
        QFETCH(bool, builtin);
        QFETCH(int, rounds);
        QFETCH(int, samples);
        Farm farm({"gpu:0-1", "gpu:0"});
        RunSettings settings = farm.byModel(qPrintable(strategy), rounds, samples);
        settings.coder = settings.judge = builtin ? RunSettings::Agent() : settings.coder;
        farm.simulation.set("all.hold");
        farm.startAll();
        farm.rig.start(settings);
        farm.awaitWorkers(Phase::Busy, 3);
        farm.simulation.clear("all.hold");

        const EndReason ending = farm.rig.finish();
        QVERIFY2(ending == EndReason::Rounds || (builtin && ending == EndReason::NothingLeft),
                 farm.rig.study().ending()->message.c_str());
        QVERIFY(farm.allCorrect());
        QVERIFY(std::ssize(farm.rig.study().candidates()) <= rounds * samples + 1);
        QVERIFY(farm.rig.study().resultOf(farm.rig.study().best()->id)->confirmed);
        std::set<std::string> sources;
        bool sparing = false;
        for (const Json& request : farm.simulation.requests()) {
            QVERIFY(request.at("confirm") == true || sources.insert(request.at("source")).second);
            const bool measuresInFull =
                request.at("confirm") == true || request.at("source") == replayTask().reference();
            QCOMPARE(request.value("speedup_to_beat", Json()).is_null(), measuresInFull);
            sparing = sparing || request.at("profile_only_if_faster") == true;
        }
        QCOMPARE(sparing, strategy == "forge");
    }

    void oneWorkerOrAModelsAdviceKeepsASampleInStep() {
        const RunSettings::Agent model{.model = "openai:m"};
        QCOMPARE(breadthOf({.lastRound = 100}, 0, 1), 1);
        QCOMPARE(breadthOf({.strategy = "evolve", .lastRound = 100}, 0, 1), 1);
        QCOMPARE(breadthOf({.coder = model, .lastRound = 100}, 0, 8), 1);
        QCOMPARE(breadthOf({.lastRound = 100}, 0, 8), 8);
        QCOMPARE(breadthOf({.lastRound = 100}, 90, 8), 2);
        QCOMPARE(breadthOf({.lastRound = 100, .samples = 8}, 0, 8), 1);
    }

    void aWorkerThatIsLateAbsentOrBrokenHoldsNothingBack() {
        Farm farm({"gpu:0-3"});
        for (const char* trouble : {"gpu:0.absent", "gpu:1.broken", "gpu:3.late"}) {
            farm.simulation.set(trouble);
        }
        farm.pool->start();
        farm.awaitWorkers(Phase::Idle, 2);
        QCOMPARE(farm.rig.run(farm.byModel("direct", 1, 3)), EndReason::Rounds);
        QVERIFY(farm.allCorrect());
        QCOMPARE(farm.rig.study().resultOf(1)->worker, "gpu:2");
        farm.awaitWorkers(Phase::Failed, 1);
        const std::vector<WorkerReport> reports = farm.pool->reports();
        VERIFY_CONTAINS(reports[0].detail, "gpu:0 is not there");
        VERIFY_CONTAINS(reports[1].detail, "gpu:1 cannot do that");
        QCOMPARE(reports[3].state, Phase::Starting);
    }

    void withNoWorkerAtAllTheRunFailsAndCanGoOn() {
        Farm farm({"gpu:0-1"});
        farm.simulation.set("all.absent");
        QCOMPARE(farm.rig.run(farm.byModel("direct", 1)), EndReason::Failed);
        VERIFY_CONTAINS(farm.rig.study().ending()->message, "gpu:0 is not there");
        farm.simulation.clear("all.absent");
        QCOMPARE(farm.rig.run(farm.byModel("direct", 1)), EndReason::Rounds);
    }

    void aLostEvaluationIsTriedElsewhere() {
        Farm farm({"gpu:0-1"});
        farm.startAll();
        farm.simulation.set("gpu:0.dies");
        QCOMPARE(farm.rig.run(farm.byModel("direct", 1)), EndReason::Rounds);
        QVERIFY(farm.allCorrect());
        const std::vector<Json> requests = farm.simulation.requests();
        QVERIFY(requests.at(0).at("device") == "gpu:0" && requests.at(1).at("device") == "gpu:1");
        QVERIFY(requests[0].at("source") == requests[1].at("source"));
        QCOMPARE(farm.rig.study().candidates()[0].evaluations.size(), 1U);
        farm.awaitWorkers(Phase::Idle, 2); // It is back.
    }

    void lossesAreNeverAVerdict() {
        Farm farm({"gpu:0"});
        QCOMPARE(farm.rig.run(farm.byModel("evolve", 0)), EndReason::Rounds);
        farm.simulation.set("all.doomed");
        QCOMPARE(farm.rig.run(farm.byModel("evolve", 1)), EndReason::Failed);
        VERIFY_CONTAINS(farm.rig.study().ending()->message, "lost its worker 6 times");
        QVERIFY(!farm.rig.study().evaluationOf(1)->verdict);
        farm.simulation.clear("all.doomed");
        QCOMPARE(farm.rig.run(farm.byModel("evolve", 1)), EndReason::Rounds);
        QVERIFY(farm.allCorrect());
        QCOMPARE(farm.rig.model.requests().size(), 1U);
    }

    void aGpuTakesOverFromAnEmulator() {
        Farm farm({"emulator", "gpu:0"});
        farm.simulation.set("gpu:0.late");
        farm.simulation.set("emulator.hold");
        farm.rig.start(farm.byModel("evolve", 2));
        farm.rig.waitUntil([&] { return farm.rig.study().evaluationOf(1) != nullptr; });
        QVERIFY(farm.rig.study().device()->estimated);
        farm.simulation.clear("gpu:0.late");
        QCOMPARE(farm.rig.finish(), EndReason::Rounds);
        QCOMPARE(farm.rig.study().device()->name, "Simulated GPU");
        QVERIFY(farm.allCorrect());
        QCOMPARE(farm.pool->reports()[0].finished, 1); // The reference, and nothing since.
    }

    void otherKindsOfGpuHelpAndNeverRank() {
        Farm farm({"gpu:0-2"});
        farm.simulation.set("gpu:1.name", "Other GPU");
        farm.simulation.set("gpu:2.name", "Other GPU");
        farm.simulation.set("gpu:0.hold");
        farm.startAll();
        farm.rig.start({.lastRound = 11});
        farm.rig.waitUntil([&] {
            const Study& study = farm.rig.study();
            return study.candidates().size() > 2 && resultOn(study.candidates()[2], "Other GPU");
        });
        farm.simulation.clear("gpu:0.hold");
        QVERIFY(farm.rig.finish() != EndReason::Failed);

        Study study = farm.rig.study();
        QCOMPARE(study.device()->name, "Simulated GPU");
        const int best = study.best()->id;
        QVERIFY(study.resultOf(best)->confirmed);
        study.showDevice("Other GPU");
        // The two kinds are equally fast here, so screening must have kept the best.
        QVERIFY(study.resultOf(0) != nullptr && study.resultOf(best) != nullptr);
        QVERIFY(compareSpeed(*study.resultOf(study.best()->id), *study.resultOf(best)) ==
                Comparison::Tie);
    }

    void aRunStopsAtTheCopyBandwidthAndResumesPastIt() {
        Farm farm({"gpu:0"});
        farm.simulation.set("all.copy", "33"); // The second candidate takes 33.3 µs.
        QCOMPARE(farm.rig.run(farm.byModel("evolve", 4)), EndReason::NothingLeft);
        VERIFY_CONTAINS(farm.rig.study().ending()->message,
                        "candidate 2 reaches 99% of the copy bandwidth");
        QCOMPARE(farm.rig.study().roundsDone(), 2);
        QCOMPARE(farm.rig.run(farm.byModel("evolve", 4)), EndReason::Rounds);
        QCOMPARE(farm.rig.study().roundsDone(), 4);
    }

    void aDoubtfulResultLeavesSomethingToGain() {
        Evaluation sound = timedEvaluation(2);
        sound.copyUs = 49;
        sound.floorUs = 40;
        QVERIFY(leavesNothingToGain(sound));
        const std::vector<std::function<void(Evaluation&)>> doubts{
            [](Evaluation& e) { e.copyUs = 45; },
            [](Evaluation& e) { e.copyUs = 80; },
            [](Evaluation& e) { e.floorUs = 51; },
            [](Evaluation& e) { e.estimated = true; },
            [](Evaluation& e) { e.flags = {"noisy: the samples differ"}; },
            [](Evaluation& e) { e.timings.push_back(e.timings[0]); }};
        for (const auto& doubt : doubts) {
            Evaluation doubtful = sound;
            doubt(doubtful);
            QVERIFY(!leavesNothingToGain(doubtful));
        }
    }

    void aModelsCodeGoesOnlyToWorkersWithASandbox() {
        Farm farm({"gpu:0-1"});
        farm.simulation.set("gpu:0.bare");
        farm.startAll();
        QCOMPARE(farm.rig.run(farm.byModel("direct", 1, 3)), EndReason::Rounds);
        QVERIFY(farm.allCorrect());
        for (const Json& request : farm.simulation.requests()) {
            QVERIFY(request.at("device") == "gpu:1" && request.at("may_run_unconfined") == false);
        }
    }

    void withoutASandboxNoModelIsPaid() {
        Terminal terminal;
        terminal.simulation.set("all.bare");
        LoopbackModel model;
        model.setResponder([](const ReceivedRequest&) { return openAiReply(stagedReply({2})); });
        const auto ask = [&](Program::Arguments arguments) {
            arguments.insert(arguments.end(), {"--strategy", "evolve", "--rounds", "1", "--model",
                                               "openai:m", "--base-url", model.baseUrl()});
            return terminal.run(arguments);
        };
        const std::string file = terminal.write("mine.cu", stagedSource({3}));
        for (const Outcome& refused :
             {ask({"run", replayFolder(), "--study", "s.warp"}), ask({"bench", replayFolder()}),
              terminal.run({"reward", replayFolder(), file}),
              terminal.run({"lesson", "check", "coalescing", file})}) {
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, "--unconfined");
            VERIFY_CONTAINS(refused.err, "bubblewrap is missing; install it");
        }
        QVERIFY(model.requests().empty() && terminal.simulation.requests().empty());
        QCOMPARE(ask({"resume", "s.warp", "--unconfined"}).status, 0);

        // What the built-in Coder makes of a model's kernel is still the model's.
        const std::size_t before = terminal.simulation.requests().size();
        const Outcome derived = terminal.run(
            {"resume", "s.warp", "--model", "builtin", "--strategy", "forge", "--rounds", "1"});
        VERIFY_CONTAINS(derived.err, "--unconfined");
        QCOMPARE(terminal.simulation.requests().size(), before);
    }

    void ownKernelsRunWithoutASandboxAndAStrangersDoNot() {
        Terminal terminal;
        terminal.simulation.set("all.bare");
        const std::string file = terminal.write("mine.cu", replaySource("faster"));
        for (const Program::Arguments& arguments : std::vector<Program::Arguments>{
                 {"eval", replayFolder(), file},
                 {"vet", replayFolder()},
                 {"run", replayFolder(), "--from", file, "--rounds", "1", "--study", "s.warp"},
                 {"resume", "s.warp", "--rounds", "1"},
                 {"remeasure", "s.warp"}}) {
            const Outcome outcome = terminal.run(arguments);
            QVERIFY2(outcome.status == 0, outcome.err.c_str());
        }

        // The study names the engineer and the built-in Coder as its authors, which proves nothing.
        // Nor does it help that the stranger has the same task.
        terminal.becomeStranger("second");
        QCOMPARE(terminal.run({"run", replayFolder(), "--rounds", "0"}).status, 0);
        const std::size_t before = terminal.simulation.requests().size();
        for (const Outcome& refused :
             {terminal.run({"remeasure", "s.warp"}), terminal.run({"resume", "s.warp"})}) {
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, "--unconfined");
        }
        QCOMPARE(terminal.simulation.requests().size(), before);
    }

    void commandsTakeSeveralDevices() {
        const Terminal terminal;
        terminal.simulation.set("gpu:2.absent");
        terminal.simulation.set("all.copy", "10");
        const auto run = [&](Program::Arguments arguments) {
            arguments.insert(arguments.begin() + 1, {"--device", "gpu:0,1", "--device", "gpu:2"});
            return terminal.run(arguments);
        };
        const Outcome study =
            run({"run", replayFolder(), "--rounds", "2", "--json", "--study", "s.warp"});
        QVERIFY2(study.status == 0, study.err.c_str());
        VERIFY_CONTAINS(study.err, "): up, Simulated GPU on ");
        VERIFY_CONTAINS(study.err, ", confined");
        VERIFY_CONTAINS(study.err, "at 10% of the copy bandwidth");
        QVERIFY(study.json()["candidates"][0]["of_copy"] == 0.1);
        QVERIFY(study.json()["best"]["worker"].get<std::string>().starts_with("gpu:"));
        QCOMPARE(run({"remeasure", "s.warp"}).status, 0);
        QCOMPARE(run({"eval", replayFolder()}).status, 0);
        VERIFY_CONTAINS(terminal.run({"report", "s.warp", "-o", "-"}).out, "of the copy bandwidth");
        VERIFY_CONTAINS(run({"eval", replayFolder(), "--device", "tpu"}).err, "tpu");

        // Neither run can end before the other worker has begun one.
        terminal.simulation.clear("requests");
        terminal.simulation.set("all.hold");
        const auto bench = terminal.start(
            {"bench", replayFolder(), "--samples", "2", "--rounds", "1", "--device", "gpu:0-2"});
        const auto held = [&] {
            return std::ranges::count_if(terminal.simulation.requests(), [](const Json& request) {
                return request.at("source") != replayTask().reference();
            });
        };
        QTRY_COMPARE_WITH_TIMEOUT(held(), 2, 60'000);
        terminal.simulation.clear("all.hold");
        const Outcome outcome = Program::finish(*bench);
        QVERIFY2(outcome.status == 0, outcome.err.c_str());
        VERIFY_CONTAINS(outcome.err, "Worker 3 (gpu:2): failed: gpu:2 is not there");
    }

    void realWorkersShareOneStudy() {
        Program program;
        program.environment.remove("WARPSMITH_WORKER");
        const Outcome outcome =
            program.run({"run", resourcePath("training/twice").string(), "--device", "emulator",
                         "--device", "emulator", "--samples", "2", "--rounds", "1", "--json"});
        QVERIFY2(outcome.status == 0, outcome.err.c_str());
        const Json candidates = outcome.json().at("candidates");
        QCOMPARE(candidates.size(), 3U);
        for (const Json& candidate : candidates) {
            QVERIFY(candidate.at("verdict") == "correct" && candidate.at("speedup") > 0);
        }
    }
};

QTEST_GUILESS_MAIN(PoolTest)
#include "tst_pool.moc"
