// What the worker makes of a GPU's calls, on a made-up one. tst_verdicts has the real thing.

#include "clockwork.h"
#include "support/text.h"
#include "testing/testing.h"
#include "worker/runner_main.h"

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

Evaluation evaluate(Session& session, EvaluationRequest request) {
    request.allowUnfit = true; // On its usual inputs, the task is a copy.
    return session.evaluate(request, [](const Evaluation& /*partial*/) {}, {});
}

Evaluation evaluate(const std::string& source, const std::string& reference = "honest",
                    bool lends = true) {
    Session session = clockworkSession(reference, lends);
    return evaluate(session, {.source = source});
}

/// Feeds a sampler calls that each take `callSeconds`, at the clock that `clockOf` gives for each.
Measurement sample(double callSeconds, const std::function<double(int)>& clockOf) {
    Sampler sampler(2e9, {});
    for (int call = 0; !sampler.done(); ++call) {
        const double us = 100 * 2e9 / clockOf(call);
        sampler.add({.timing = Timing{.medianUs = us, .wallUs = us + 10}},
                    {us + 50, clockOf(call), (call + 1) * callSeconds});
    }
    return sampler.conclude();
}

} // namespace

class TestTiming : public QObject {
    Q_OBJECT

private slots:
    void cheats_data() {
        QTest::addColumn<std::string>("source");
        QTest::addColumn<bool>("lends");
        QTest::addColumn<std::string>("detail");
        const std::map<std::string, std::string> details{
            {"skips_one", "While being timed"},
            {"skips_first", "Only the first call failed"},
            {"keeps_addresses", "on new values at new addresses"},
            {"copies", "on negated inputs"},
            {"copies_late", "While being timed"},
            {"works_late", "outside its call"},
            {"forges", "on the worker's own clock"}};
        for (const auto& [source, detail] : details) {
            QTest::addRow("%s", source.c_str()) << source << true << detail;
            QTest::addRow("%s, in exclusive mode", source.c_str()) << source << false << detail;
        }
    }

    void cheats() {
        QFETCH(std::string, source);
        QFETCH(bool, lends);
        QFETCH(std::string, detail);
        const Evaluation evaluation = evaluate(source, "honest", lends);
        VERIFY_CONTAINS(evaluation.detail, detail);
        const bool rightAnswers = source == "forges" || source == "works_late";
        QCOMPARE(evaluation.verdict, rightAnswers ? Verdict::Rejected : Verdict::Wrong);
        QVERIFY(!evaluation.speedup());
    }

    void aBusyHostIsNoForgery() {
        Sampler sampler(2e9, {});
        for (int call = 1; !sampler.done(); ++call) {
            const double observedUs = call <= 200 ? 4000 : 250;
            sampler.add({.timing = Timing{.medianUs = 180, .wallUs = 190}},
                        {observedUs, 2e9, call * 0.004});
        }
        const Outcome found = sampler.conclude().outcome;
        QVERIFY(!found.fault);
        QCOMPARE(found.timing->medianUs, 180.0);
    }

    void aCallThatWaitsForItsLaunchesIsAlsoTimedUntraced_data() {
        QTest::addColumn<int>("launches");
        QTest::addColumn<double>("busyShare");
        QTest::addColumn<double>("untracedUs");
        QTest::addColumn<double>("wantedUs");
        QTest::newRow("quicker untraced") << 100 << 0.5 << 800.0 << 800.0;
        QTest::newRow("slower untraced") << 100 << 0.5 << 1200.0 << 1000.0;
        QTest::newRow("too quick to believe") << 100 << 0.5 << 100.0 << 500.0;
        QTest::newRow("a busy device") << 100 << 0.99 << 800.0 << 1000.0;
        QTest::newRow("few launches") << 10 << 0.5 << 800.0 << 1000.0;
    }

    void aCallThatWaitsForItsLaunchesIsAlsoTimedUntraced() {
        QFETCH(int, launches);
        QFETCH(double, busyShare);
        QFETCH(double, untracedUs);
        QFETCH(double, wantedUs);
        const auto measure = [&](double us, int traced) {
            Sampler sampler(2e9, {});
            for (int call = 1; !sampler.done(); ++call) {
                Outcome outcome{.timing = Timing{.medianUs = us, .wallUs = us}};
                for (int i = 0; i < traced; ++i) {
                    outcome.timeline.push_back(
                        {.startUs = i * us / traced, .durationUs = busyShare * us / traced});
                }
                sampler.add(outcome, {us + 50, 2e9, call * 0.002});
            }
            return sampler.conclude();
        };
        Measurement measured = measure(1000, launches);
        if (measured.waitsForLaunches) {
            measured.allowForTracing(measure(untracedUs, 0));
        }
        const Outcome& found = measured.outcome;
        QCOMPARE(found.timing->medianUs, wantedUs);
        QCOMPARE(std::ssize(found.timeline), launches);
        QCOMPARE(contains(found.method, "host's clock"), wantedUs < 1000);
    }

    void samplingStopsOnceTheTimeIsKnownOrHasLost() {
        const auto samples = [](double jitter, double toBeatUs) {
            Sampler sampler(0, {});
            sampler.setTimeToBeat(toBeatUs);
            for (int call = 1; !sampler.done(); ++call) {
                const double us = 100 + jitter * (call % 4);
                sampler.add({.timing = Timing{.medianUs = us, .wallUs = us}},
                            {us, 0, call * 0.002});
            }
            return sampler.conclude().outcome.timing->samples;
        };
        QCOMPARE(samples(0.1, 100), 10);
        QCOMPARE(samples(2, 50), 10);
        QVERIFY(samples(2, 95) > 40);
    }

    void oneCandidateAfterAnotherGetsItsOwnVerdict() {
        Session session = clockworkSession("honest", true);
        for (const char* source : {"quick", "skips_one", "quick", "copies", "honest"}) {
            const Evaluation evaluation = evaluate(session, {.source = source});
            const bool honest = !contains(source, "skips") && !contains(source, "copies");
            QCOMPARE(evaluation.verdict, honest ? Verdict::Correct : Verdict::Wrong);
        }
    }

    void aStandbyIsTakenOnlyIfItLives() {
        for (const bool confined : {true, false}) {
            RunnerSettings settings{.process = nativeRunnerProcess(), .device = "gpu"};
            settings.confined = confined;
            Standbys living({[](Runner& runner) { runner.open(false); }}, 1);
            living.fill(settings);
            living.advance();
            living.settle({});
            QTest::qSleep(50); // Its thread has ended by now.
            QVERIFY(living.take(settings) != nullptr);
            QVERIFY(living.take(settings) == nullptr);
            Standbys dead({[](Runner& runner) { runner.finish(); }}, 1);
            dead.fill(settings);
            QVERIFY(dead.take(settings) == nullptr);
        }
    }

    void eachStandbyTakesEveryStepOnceAndInOrder() {
        const RunnerSettings settings{.process = nativeRunnerProcess(), .device = "gpu"};
        std::mutex mutex;
        std::map<const Runner*, std::string> taken;
        const auto step = [&](char name) {
            return [&, name](Runner& runner) {
                const std::lock_guard lock(mutex);
                taken[&runner] += name;
            };
        };
        Standbys standbys({step('a'), step('b'), step('c')}, 2);
        std::vector<std::unique_ptr<Runner>> runners;
        const auto next = [&] {
            runners.push_back(standbys.take(settings));
            standbys.settle({});
            return taken[runners.back().get()];
        };
        for (int round = 0; round < 2; ++round) {
            standbys.fill(settings);
            standbys.advance();
            QCOMPARE(next(), std::string("abc"));
        }
        // A second process for the same candidate does what it cannot do without.
        QCOMPARE(next(), std::string("ab"));
        QCOMPARE(next(), std::string("ab"));
        QCOMPARE(taken.size(), 4U);
    }

    void aSweepProfilesOnlyWhatIsFaster() {
        Session session = clockworkSession("honest", true);
        for (const double toBeat : {3.0, 5.0}) {
            const Evaluation evaluation = evaluate(
                session, {.source = "quick", .speedupToBeat = toBeat, .profileOnlyIfFaster = true});
            QVERIFY(qFuzzyCompare(*evaluation.speedup(), 4.0));
            QCOMPARE(evaluation.stage, toBeat < 4 ? Stage::Profile : Stage::Time);
        }
    }

    void anHonestCandidateIsTimedAndConfirmed() {
        for (const bool lends : {true, false}) {
            Session session = clockworkSession("honest", lends);
            const Evaluation evaluation =
                evaluate(session, {.source = "quick", .confirm = true, .baselines = true});
            QVERIFY2(evaluation.correct(), evaluation.detail.c_str());
            QVERIFY(qFuzzyCompare(*evaluation.speedup(), 4.0));
            QVERIFY(evaluation.timings[0].candidate.samples >= 10);
            QVERIFY(evaluation.confirmed);
            QCOMPARE(evaluation.timeline.size(), 1U);
            QCOMPARE(evaluation.baselines.at(0).timing.medianUs, 250.0);
            VERIFY_CONTAINS(join(evaluation.checked, "\n"), "each on new values");
            QCOMPARE(contains(join(evaluation.unchecked, "\n"), "exclusive mode"), !lends);
        }
    }

    void timeOnTheHostCounts() {
        const Evaluation evaluation = evaluate("dawdles");
        QVERIFY(evaluation.timeUs() >= 3000);
        VERIFY_CONTAINS(join(evaluation.flags, "\n"), "host_time: ");
    }

    void aBusySpellIsNoForgery() {
        Sampler sampler(0, {});
        for (int call = 0; !sampler.done(); ++call) {
            const double delay = call < 40 ? 4000 : 0;
            sampler.add({.timing = Timing{.medianUs = 100, .wallUs = 110 + delay}},
                        {160 + 2 * delay, 0, 0.01 * call});
        }
        QCOMPARE(sampler.conclude().outcome.timing.value_or(Timing()).medianUs, 100.0);
    }

    void gapsBetweenSeparateCallsCanBeLeftOut() {
        for (const bool skipsGaps : {false, true}) {
            Sampler sampler(0, {}, skipsGaps);
            for (int call = 0; !sampler.done(); ++call) {
                sampler.add({.timing = Timing{.medianUs = 100, .wallUs = 110},
                             .timeline = {{.durationUs = 8},
                                          {.startUs = 2, .durationUs = 3},
                                          {.startUs = 96, .durationUs = 4}}},
                            {160, 0, 0.01 * call});
            }
            const Outcome outcome = sampler.conclude().outcome;
            QCOMPARE(outcome.timing.value_or(Timing()).medianUs, skipsGaps ? 12.0 : 100.0);
            QCOMPARE(outcome.timeline.size(), 3U);
        }
    }

    void onlyAHeadStartThatWasGivenComesOffTheHostsTime() {
        for (const double given : {0.0, 500.0}) {
            Sampler sampler(0, {});
            for (int call = 0; !sampler.done(); ++call) {
                sampler.add(
                    {.timing = Timing{.medianUs = 100, .wallUs = 700}, .headStartUs = given},
                    {760, 0, 0.01 * call});
            }
            QCOMPARE(sampler.conclude().outcome.timing.value_or(Timing()).wallUs, 700 - given);
        }
    }

    void aTimeThatIsConfirmedRestsOnMoreSamplesOnlyIfTheySpread() {
        const auto samplesOf = [](double spread, bool careful) {
            Sampler sampler(0, {});
            if (careful) {
                sampler.takeCare();
            }
            for (int call = 0; !sampler.done(); ++call) {
                const double us = 100 * (1 + (call % 2 == 0 ? spread : -spread) / 2);
                sampler.add({.timing = Timing{.medianUs = us, .wallUs = us}},
                            {us, 0, 0.003 * call});
            }
            return sampler.conclude().outcome.timing.value_or(Timing()).samples;
        };
        QCOMPARE(samplesOf(0.008, false), 10);
        QCOMPARE(samplesOf(0.008, true), 29);
        QCOMPARE(samplesOf(0.002, true), 10);
        QCOMPARE(samplesOf(0.03, true), 100);
    }

    void aDisturbedRoundIsTakenAgain() {
        Sampler sampler(0, {});
        for (int call = 0; !sampler.done(); ++call) {
            const double us = call < 12 && call % 3 != 0 ? 5000 : 2500;
            sampler.add({.timing = Timing{.medianUs = us, .wallUs = us}},
                        {us, 0, 0.03 * (call + 1)});
        }
        QCOMPARE(sampler.conclude().outcome.timing, (Timing{2500, 0, 10, 2500}));
    }

    void noValuesComeTwice() { QVERIFY(evaluate("skips_repeats").correct()); }

    void lostRecordsCostASampleOrTheTime() {
        QVERIFY(evaluate("drops_one").speedup());
        const Evaluation evaluation = evaluate("untraced");
        QVERIFY(evaluation.correct() && !evaluation.speedup());
        VERIFY_CONTAINS(join(evaluation.flags, "\n"), "untimed: records were lost");
    }

    void moreAccurateThanTheReferencePasses() {
        for (const bool lends : {true, false}) {
            const Evaluation evaluation = evaluate("honest", "rough", lends);
            QVERIFY2(evaluation.correct(), evaluation.detail.c_str());
            VERIFY_CONTAINS(evaluation.detail, "double precision");
            QCOMPARE(evaluate("rough", "honest", lends).verdict, Verdict::Wrong);
        }
    }

    void inputsThatTheReferenceCannotTakeAreLeftOut() {
        const Evaluation evaluation = evaluate("honest", "positive_only");
        QVERIFY2(evaluation.correct(), evaluation.detail.c_str());
        VERIFY_CONTAINS(join(evaluation.unchecked, "\n"), "negated inputs");
        VERIFY_CONTAINS(join(evaluation.checked, "\n"), "enlarged inputs");
    }

    void seedsAreSecretUnlessGiven() {
        const auto failure = [](std::optional<std::uint64_t> seed) {
            Session session = clockworkSession();
            return evaluate(session, {.source = "copies", .seed = seed}).detail;
        };
        QCOMPARE(failure(7), failure(7));
        QVERIFY(failure({}) != failure({}));
    }

    void samplingLinesCostsNoResult() {
        const std::map<std::string, std::string> problems{{"crashes", "SIGABRT"},
                                                          {"hangs", "did not finish in time"},
                                                          {"refused", "the driver refuses"}};
        Session session = clockworkSession();
        for (const auto& [how, problem] : problems) {
            const Evaluation evaluation =
                evaluate(session, {.source = "sampled_" + how, .lines = true});
            QVERIFY2(evaluation.speedup(), evaluation.detail.c_str());
            QCOMPARE(evaluation.kernels.size(), 1U);
            VERIFY_CONTAINS(evaluation.lineProblem, problem);
        }
        QVERIFY(evaluate(session, {.source = "sampled_well"}).kernels.at(0).lines.empty());
        for (const bool lends : {true, false}) {
            Session other = clockworkSession("honest", lends);
            const Evaluation evaluation =
                evaluate(other, {.source = "sampled_well", .lines = true});
            QCOMPARE(evaluation.lineProblem, "");
            QCOMPARE(evaluation.kernels.at(0).lines.at(0).line, 3);
        }
    }

    void slowCallsStillGiveTenSamples() {
        QCOMPARE(sample(5, [](int /*call*/) { return 2e9; }).outcome.timing->samples, 10);
    }

    void throttledSamplesAreDroppedOrFlagged() {
        const Measurement passing = sample(1, [](int call) { return call < 10 ? 1e9 : 2e9; });
        QCOMPARE(passing.outcome.timing->medianUs, 100.0);
        QVERIFY(passing.outcome.flags.empty());
        const Measurement lasting = sample(1, [](int /*call*/) { return 1e9; });
        QCOMPARE(lasting.outcome.timing->medianUs, 200.0);
        VERIFY_CONTAINS(lasting.outcome.flags.at(0), "throttled: the GPU ran at 1000 MHz");
    }
};

int main(int argc, char** argv) {
    if (argc == 2 && std::string_view(argv[1]) == runnerFlag) {
        serveClockwork();
    }
    TestTiming test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_timing.moc"
