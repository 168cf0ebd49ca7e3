// The rules that tell the strategies apart, with a scripted model and made-up results.

#include "agents/builtin_breeder.h"
#include "builtin/move.h"
#include "memory/memory.h"
#include "search/population.h"
#include "search/scripted_replies.h"
#include "search/staged_device.h"
#include "study/plan.h"
#include "study/study_builder.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

constexpr double wrong = 0;
constexpr double broken = -1;

const std::string twoSubtasks = R"({"summary": "Too many launches", "subtasks": [
    {"title": "Fuse", "technique": "fusion", "change": "Join the kernels", "measure": "launches",
     "direction": "lower", "target": 0},
    {"title": "Widen", "technique": "layout", "change": "Load float4", "measure": "time",
     "direction": "lower", "target": 3}]})";

std::string course(std::string_view name, std::string_view change = "") {
    return fmt::format(R"({{"course": "{}", "reason": "As found", "change": "{}"}})", name, change);
}

struct Bench {
    explicit Bench(const char* strategy, int rounds, bool automatic = true)
        : rig(sampleTask(), device.options(automatic)), settings(rig.settings(rounds)) {
        settings.strategy = strategy;
    }

    void script(const std::vector<std::string>& replies) {
        for (const std::string& reply : replies) {
            rig.model.queueText(reply);
        }
    }

    EndReason run() { return rig.run(settings); }
    const Study& study() const { return rig.study(); }
    const std::string& prompt(int call) const { return study().calls().at(call).prompt; }

    StagedDevice device;
    SearchRig rig;
    RunSettings settings;
};

} // namespace

class StrategiesTest : public QObject {
    Q_OBJECT

private slots:
    void directAsksOnceAndHearsNothing() {
        Bench bench("direct", 10);
        bench.script({stagedReply({wrong})});
        QCOMPARE(bench.run(), EndReason::Rounds);
        QCOMPARE(bench.study().calls().size(), 1U);
        QVERIFY(!contains(bench.prompt(0), "speedup of") &&
                !contains(bench.prompt(0), "# Its counters"));
    }

    void reflectRepairsUpToItsLimitAndThenStartsAfresh() {
        Bench bench("reflect", 4);
        bench.settings.repairs = 2;
        bench.script({stagedReply({broken}, "Tiles"), "The tile is not declared.",
                      stagedReply({wrong}), "<think>hm</think>The tail is skipped.",
                      stagedReply({wrong, 1}), "Tiles do not suit this.", stagedReply({2, 2})});
        QCOMPARE(bench.run(), EndReason::Rounds);
        QCOMPARE(rolesIn(bench.study()),
                 "generator reflector generator reflector generator reflector generator");
        VERIFY_CONTAINS(bench.prompt(1), "Runs: no. Correct: not reached");
        VERIFY_CONTAINS(bench.prompt(3), "Runs: yes. Correct: no");
        VERIFY_CONTAINS(bench.prompt(2), "The tile is not declared.");
        VERIFY_CONTAINS(bench.prompt(2), stagedSource({broken}));
        QCOMPARE(bench.study().steps()[3].advice.change, "The tail is skipped.");

        VERIFY_CONTAINS(bench.study().calls()[6].system, "Start afresh");
        VERIFY_CONTAINS(bench.prompt(6), "Tiles (candidate 1: compile_error");
        QVERIFY(!contains(bench.prompt(6), stagedSource({wrong, 1})));
        QCOMPARE(bench.study().candidates()[4].parents, std::vector{0});
    }

    void theOptimizerSeesDistinctAncestorsFromSlowestToFastest() {
        Bench bench("reflect", 5);
        bench.settings.ancestors = 2;
        bench.script({stagedReply({4, 1}), stagedReply({2, 2}), stagedReply({3, 1}),
                      stagedReply({1.5, 3}), stagedReply({5})});
        bench.run();
        QCOMPARE(rolesIn(bench.study()), "generator optimizer optimizer optimizer optimizer");
        const std::string& last = bench.prompt(4);
        VERIFY_CONTAINS(last, stagedSource({4, 1}));
        QVERIFY(last.find(stagedSource({2, 2})) < last.find(stagedSource({4, 1})));
        QVERIFY(!contains(last, stagedSource({3, 1}))); // The fastest one's twin.
        QVERIFY(!contains(last, stagedSource({1.5, 3})));
    }

    void planChecksEachSubtaskInTheProfile() {
        Bench bench("plan", 10);
        bench.device.reference.launches = 4;
        bench.script({twoSubtasks, stagedReply({1, 0, 4}), course("retry", "Really join them"),
                      stagedReply({2, 1, 1}), course("next"), stagedReply({2.5, 2}),
                      course("stop")});
        QCOMPARE(bench.run(), EndReason::NothingLeft);
        QCOMPARE(rolesIn(bench.study()), "planner coder verifier coder verifier coder verifier");
        VERIFY_CONTAINS(bench.prompt(0), "launches = 4, copies = 0, gaps = 6");
        VERIFY_CONTAINS(bench.prompt(0), "kernel `kernel_1`: 10");
        QVERIFY(bench.study().steps()[2].verification.asPlanned == false);
        VERIFY_CONTAINS(bench.prompt(3), "went from 4 to 4: not as planned");
        VERIFY_CONTAINS(bench.prompt(3), "Really join them");
        QVERIFY(bench.study().steps()[4].verification.asPlanned == true);
        VERIFY_CONTAINS(bench.prompt(5), "Load float4");
        VERIFY_CONTAINS(bench.prompt(5), stagedSource({2, 1, 1}));
        VERIFY_CONTAINS(bench.prompt(6), "Target: 3.00 was missed");
        QVERIFY(bench.device.requests().back().allowLibrary);

        bench.script({twoSubtasks, stagedReply({4, 3}), course("next")});
        bench.settings.lastRound = 4;
        QCOMPARE(bench.run(), EndReason::Rounds); // A resumed study goes on past a stop.
        QCOMPARE(bench.study().steps().at(7).subject, 3);
    }

    void aFailureOrAMissedTargetRetrievesTheEngineersDocuments() {
        const TemporaryFolder folder;
        std::filesystem::create_directory(folder.path() / "manuals");
        const std::string onErrors =
            "When the identifier tile is undefined, our tiles.cuh is missing: it "
            "declares every tile that the house style allows.";
        const std::string onSpeed = "A swizzled persistent pipeline is the house cure for a missed "
                                    "speedup: let the swizzled pipeline stay persistent.";
        writeFile(folder.path() / "manuals/errors.md",
                  "# Undefined identifier tile\n\n" + onErrors);
        writeFile(folder.path() / "manuals/speed.md",
                  "# Swizzled persistent pipeline\n\n" + onSpeed);
        Bench bench("plan", 3);
        SearchOptions options = bench.device.options();
        options.memoryFile = folder.path() / "memory.db";
        memory::Memory(options.memoryFile).addFolder(folder.path() / "manuals");
        bench.rig.reopen(options);
        bench.script({R"({"subtasks": [{"change": "Load float4", "target": 3}]})",
                      stagedReply({broken}), course("retry"), stagedReply({2}),
                      course("retry", "Use a swizzled persistent pipeline"), stagedReply({3, 1}),
                      course("next")});
        QCOMPARE(bench.run(), EndReason::Rounds);
        QVERIFY(!contains(bench.prompt(1), onErrors));
        QVERIFY(!contains(bench.prompt(1), onSpeed));
        VERIFY_CONTAINS(bench.prompt(3), onErrors);
        VERIFY_CONTAINS(bench.prompt(5), onSpeed);
    }

    void planNeitherStopsAtParityNorBuildsOnALoss() {
        Bench bench("plan", 3);
        bench.script({twoSubtasks, stagedReply({1}), course("stop"), stagedReply({0.5, 1}),
                      course("next"), stagedReply({2, 2}), course("next")});
        QCOMPARE(bench.run(), EndReason::Rounds);
        QCOMPARE(bench.study().steps()[2].course(), Course::Retry);
        QCOMPARE(bench.study().candidates().at(3).parents, std::vector{1});
    }

    void failuresOfMixedKindsLeadToANewPlanAndFruitlessPlansToTheEnd() {
        Bench bench("plan", 20);
        bench.settings.repairs = 1;
        bench.settings.replans = 1;
        bench.settings.judge = {};
        for (int design = 0; design < 4; ++design) {
            bench.script({stagedReply({broken, design}), stagedReply({wrong, design})});
        }
        QCOMPARE(bench.run(), EndReason::NothingLeft);
        VERIFY_CONTAINS(bench.study().ending()->message, "2 plans brought no gain");
        VERIFY_CONTAINS(rolesIn(bench.study()), "planner coder verifier coder verifier planner");
        QCOMPARE(bench.study().steps()[2].course(), Course::Retry);
        QCOMPARE(bench.study().steps()[4].course(), Course::Replan);
    }

    void theEngineerReordersAPlanAndOverrulesTheVerifier() {
        Bench bench("plan", 10, false);
        bench.script({twoSubtasks, stagedReply({2}), course("retry"), course("next")});
        bench.rig.start(bench.settings);
        bench.rig.waitUntil([&] { return bench.study().pendingStep() != nullptr; });
        std::vector<Subtask> subtasks = parsePlanText(planText(bench.study().steps()[0].subtasks));
        QVERIFY(subtasks == bench.study().steps()[0].subtasks);
        bench.rig.search().decide(0, {.choice = Choice::Edit});
        bench.rig.waitUntil([&] { return !bench.rig.problems.empty(); });
        VERIFY_CONTAINS(bench.rig.problems[0], "from 1 to 32 subtasks");

        std::ranges::reverse(subtasks);
        bench.rig.decide({.choice = Choice::Edit, .subtasks = subtasks});
        bench.rig.decide({});
        bench.rig.decide({.choice = Choice::Veto, .reason = "It is good enough"});
        bench.rig.decide({.choice = Choice::Edit, .course = Course::Stop});
        QCOMPARE(bench.rig.finish(), EndReason::NothingLeft);
        VERIFY_CONTAINS(bench.prompt(1), "Load float4");
        QVERIFY(!contains(bench.prompt(1), "Join the kernels"));
        VERIFY_CONTAINS(bench.prompt(3), "It is good enough");
        const auto progress = planProgress(bench.study(), 0);
        QCOMPARE(progress.at(0).state, SubtaskState::Done);
        QCOMPARE(progress.at(1).state, SubtaskState::Dropped);
    }

    void theRulesStandInForAPlannerThatGivesNoPlan() {
        Bench bench("plan", 1);
        bench.script(
            {"No.", R"({"subtasks": []})", R"({"subtasks": 3})", stagedReply({2}), course("next")});
        QCOMPARE(bench.run(), EndReason::Rounds);
        QCOMPARE(bench.study().steps().at(0).author, "builtin");
        QCOMPARE(bench.study().best()->id, 1);
    }

    void theBuiltinPlannerListsOnlySubtasksThatGoTogether() {
        const auto planFor = [](const char* task) {
            StagedDevice device;
            device.counters = false;
            SearchRig rig(loadTask(task), device.options());
            rig.run({.strategy = "plan", .lastRound = 1});
            return rig.study().steps().at(0).subtasks;
        };
        QVERIFY(planFor("mlp").size() > 1);
        // Each of these gives the one kernel a launch shape, in place of the other's.
        QCOMPARE(std::ranges::count_if(planFor("softmax"),
                                       [](const Subtask& subtask) {
                                           return subtask.title.starts_with("Hold") ||
                                                  subtask.title.starts_with("Spread") ||
                                                  subtask.title.starts_with("Launch");
                                       }),
                 1);
    }

    void evolveCrossesParentsAndEvaluatesNoDuplicate() {
        Bench bench("evolve", 4);
        bench.script({stagedReply({2, 1}), stagedReply({3, 2}),
                      "```cuda\n// New!\n" + stagedSource({2, 1}) + "```", stagedReply({4, 3})});
        QCOMPARE(bench.run(), EndReason::Rounds);
        const Candidate& child = bench.study().candidates().at(3);
        QCOMPARE(child.parents.size(), 2U);
        for (const int parent : child.parents) {
            VERIFY_CONTAINS(bench.prompt(2), bench.study().candidates()[parent].source);
        }
        QCOMPARE(child.duplicateOf.value(), 1);
        QCOMPARE(bench.study().resultOf(3)->speedup().value(), 2.0);
        for (const EvaluationRequest& request : bench.device.requests()) {
            QVERIFY(request.source != child.source);
        }
    }

    void theBuiltinModelMixesItsParentsSettings() {
        const Task task = loadTask("softmax");
        builtin::History history{.task = &task,
                                 .device = *StudyBuilder().study().device(),
                                 .trials = {{.source = task.reference()}}};
        builtin::Move move = builtin::parseMove(builtin::suggest(history).value().move);
        const auto spread = std::ranges::find(move, "hold", &builtin::Step::rule);
        QVERIFY(spread != move.end() && spread->settings.contains("lanes"));
        for (const int lanes : {32, 128}) {
            spread->settings["lanes"] = lanes;
            const auto made = builtin::revise(history, 0, builtin::moveText(move), "").value();
            history.trials.push_back({.parent = 0, .source = made.source, .move = made.move});
        }
        VERIFY_CONTAINS(agents::builtinChild(history, 1, 2).value().move, "lanes=64");
        QVERIFY(!agents::builtinChild(history, 1, 0));
    }

    void thePopulationTradesSpeedForVariety_data() {
        QTest::addColumn<int>("design");
        QTest::addColumn<double>("counters");
        QTest::addColumn<int>("kept");
        QTest::newRow("a twin gives way") << 0 << 400.0 << 2;
        QTest::newRow("another structure stays") << 2 << 400.0 << 3;
        QTest::newRow("another profile stays") << 0 << 4.0 << 3;
    }

    void thePopulationTradesSpeedForVariety() {
        QFETCH(int, design);
        QFETCH(double, counters);
        QFETCH(int, kept);
        StudyBuilder builder;
        builder.add(event::RunStarted{{.population = 2}});
        const auto add = [&](const Staging& staging, double values) {
            const int id = static_cast<int>(builder.study().candidates().size());
            Evaluation result = timedEvaluation(staging.speedup);
            result.kernels = timedEvaluation(values / 100).kernels;
            builder.add(event::CandidateAdded{{.id = id, .source = stagedSource(staging)}});
            builder.add(event::Evaluated{id, result});
        };
        add({4, 0}, 400);
        add({3, 1}, 400);
        add({3.9, design}, counters);
        QCOMPARE(population(agents::Sample(builder.study())), (std::vector{1, kept}));
    }

    void autoPolishesAModelsKernelWithoutRoundsOrTokens() {
        Bench bench("auto", 1);
        bench.device.speedupOf = [](const std::string& source) {
            return contains(source, ", 64>>>") ? 1 : 1.5;
        };
        bench.device.counters = false;
        bench.settings.polish = 2;
        bench.script({judgeReply("Rewrite"), stagedReply({2})});
        QCOMPARE(bench.run(), EndReason::Rounds);
        QCOMPARE(rolesIn(bench.study()), "judge coder tuner tuner");
        VERIFY_CONTAINS(bench.study().calls().at(1).system, "A tuner will try");
        QCOMPARE(bench.study().calls().size(), 2U);
        QCOMPARE(bench.study().best()->author, "builtin");
        QCOMPARE(bench.study().best()->round, 1);

        bench.settings.lastRound = 3;
        bench.script(
            {judgeReply("More"), stagedReply({wrong}), "The tail.", stagedReply({wrong, 1})});
        const int polished = bench.study().best()->id;
        bench.run();
        QCOMPARE(bench.study().calls().at(2).subject, polished);
        QCOMPARE(bench.study().calls().at(4).role, "reflector");
    }

    void autoPlansAWholeProgramOnce() {
        Bench bench("auto", 3);
        bench.device.reference.launches = 6;
        bench.settings.polish = 0;
        bench.script({twoSubtasks, stagedReply({2}), course("next"), stagedReply({3, 1}),
                      course("next"), judgeReply("Unroll"), stagedReply({4, 2})});
        bench.run();
        QCOMPARE(rolesIn(bench.study()), "planner coder verifier coder verifier judge coder");
    }
};

QTEST_GUILESS_MAIN(StrategiesTest)
#include "tst_strategies.moc"
