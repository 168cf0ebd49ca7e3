// The order of the built-in model's moves, and what its Judge says.

#include "searches.h"

#include "builtin/analysis/polynomial.h"
#include "builtin/batch.h"
#include "builtin/judge.h"
#include "builtin/move.h"
#include "metrics/names.h"
#include "support/limits.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"

#include <random>
#include <set>

#include <fmt/core.h>

using namespace warpsmith;
using namespace warpsmith::builtin;
using namespace warpsmith::testing;

namespace {

KernelProfile profile(std::string name,
                      std::initializer_list<std::pair<metric::Name, double>> values) {
    KernelProfile result{.name = std::move(name)};
    for (const auto& [key, value] : values) {
        result.metrics.emplace(key, value);
    }
    return result;
}

int settingOf(const Trial& trial, const std::string& name) {
    return parseMove(trial.move).front().setting(name);
}

Evaluation tie(const std::string&, double parent) {
    return timed(parent);
}

} // namespace

class TestBuiltinSearch : public QObject {
    Q_OBJECT

private slots:
    void polynomialsAgreeWithArithmetic() {
        std::mt19937 random(7);
        for (int round = 0; round < 200; ++round) {
            const Integer x = random() % 50 + 1;
            const Integer y = random() % 50 + 1;
            Poly poly = Poly::symbol("x");
            Integer expected = x;
            for (int step = 0; step < 6; ++step) {
                const Integer constant = random() % 9 + 1;
                const Poly other = Poly::symbol("y") + Poly(constant);
                const std::array polys{poly + other, poly - other, poly * other,
                                       Poly::operation("/", {poly, other})};
                const Integer value = y + constant;
                const std::array values{expected + value, expected - value, expected * value,
                                        expected / value};
                const std::size_t choice = random() % polys.size();
                poly = polys[choice];
                expected = values[choice];
            }
            QCOMPARE(poly.substitute("x", Poly(x)).substitute("y", Poly(y)).constant(), expected);
            QCOMPARE(poly.evaluate([&](const std::string& name) { return name == "x" ? x : y; }),
                     expected);
        }
    }

    void opensEachBundledTaskWithItsLargestGain_data() {
        QTest::addColumn<QString>("rule");
        for (const auto& [task, rule] :
             std::map<const char*, const char*>{{"bias_relu", "coarsen"},
                                                {"row_flip", "coarsen"},
                                                {"transpose", "stage"},
                                                {"reduction", "gather"},
                                                {"softmax", "hold"},
                                                {"layer_norm", "hold"},
                                                {"matmul", "tile"},
                                                {"conv2d", "coarsen"},
                                                {"histogram", "privatise"},
                                                {"prefix_sum", "chain"},
                                                {"attention", "tile"},
                                                {"mlp", "tile"},
                                                {"csr_spmv", "spread"}}) {
            QTest::newRow(task) << rule;
        }
    }
    void opensEachBundledTaskWithItsLargestGain() {
        QFETCH(QString, rule);
        const Task task = loadTask(QTest::currentDataTag());
        const auto advice = suggest(historyOf(task, task.reference()));
        QVERIFY(advice.has_value());
        QCOMPARE(parseMove(advice->move).front().rule, rule.toStdString());
    }

    void seesThroughOtherStyles() {
        const std::map<std::string, std::vector<std::string>> tasksOfRule{
            {"hold", {"log_softmax", "unit_rows", "instance_norm"}},
            {"scan", {"running_product", "suffix_sums", "token_positions", "row_totals_in_place"}},
            {"chain", {"offsets_by_sweeps", "doubling_maximum", "one_block_scan"}},
            {"coarsen", {"crossfade_u8", "iq_power"}},
            {"stage", {"fortran_transpose", "rotate_frames"}},
            {"privatise", {"confusion_matrix"}},
            {"spread", {"interval_coverage"}},
            {"fuse",
             {"gated_unit", "momentum_step", "tone_map", "wrapped_operators", "euler_primitives",
              "swiglu_ops"}},
            {"tile", {"blas_product", "shortest_hops", "half_batches", "radial_gram"}}};
        for (const auto& [rule, names] : tasksOfRule) {
            for (const std::string& name : names) {
                const Task task = loadTask(dataPath("unseen2/" + name));
                const std::string move = suggest(historyOf(task, task.reference())).value().move;
                QVERIFY2(move.starts_with(rule), (name + ": " + move).c_str());
            }
        }
    }

    void movesWordsOfEachElementsOwnSize() {
        const Task task = loadTask(dataPath("unseen2/iq_power"));
        const std::string source = revise(historyOf(task, task.reference()), 0, "", "")->source;
        VERIFY_CONTAINS(source, "reinterpret_cast<const uint2*>(&re[k])");
        VERIFY_CONTAINS(source, "reinterpret_cast<float4*>(&pwr[k])");
    }

    void givesRaggedRowsLanesByTheirMeanLength() {
        const Task task = loadTask("csr_spmv");
        const Step step = parseMove(suggest(historyOf(task, task.reference()))->move).front();
        QCOMPARE(step.setting("lanes"), 16);
    }

    void triesAPlainerMappingOnceAndLast() {
        const Task task = loadTask("matmul");
        History history = historyOf(task, task.reference());
        QVERIFY(!play(history, 40, [](const std::string& move, double) {
            return timed(move.starts_with("tile") ? 100 : 400);
        }));
        const auto coarsens = [](const Trial& trial) { return trial.move.starts_with("coarsen"); };
        QCOMPARE(std::ranges::count_if(history.trials, coarsens), 1);
        QVERIFY(std::ranges::find_if(history.trials, coarsens) - history.trials.begin() > 5);
    }

    void goesFurtherOnlyWhileTheMemoryHasRoom() {
        const Task task = loadTask("csr_spmv");
        std::map<int, std::size_t> candidates;
        for (const int percent : {30, 90}) {
            History history = historyOf(task, task.reference());
            QVERIFY(!play(history, 40, [&](auto&, double) {
                Evaluation evaluation = timed(100);
                evaluation.kernels = {profile("spmv", {{metric::dramThroughput, percent}})};
                return evaluation;
            }));
            candidates[percent] = history.trials.size();
        }
        QCOMPARE(candidates[30], candidates[90] + 2);
    }

    void followsADirectionThatPaysAndNeverRepeatsItself() {
        History history = historyOf(task_, sampleSource("shuffle_dot"));
        history.device.multiprocessors = 264; // So that it starts below the best.
        const auto fastestAt32 = [](const std::string& move, double parent) {
            const Step step = parseMove(move).front();
            return timed(step.rule == "gather" ? 100 + 20 * std::abs(step.setting("copies") - 32)
                                               : parent);
        };
        QVERIFY(!play(history, 40, fastestAt32));
        QCOMPARE(settingOf(history.trials[1], "copies"), 16);
        std::vector<int> tried;
        std::set<std::string> sources;
        for (const Trial& trial : history.trials) {
            QVERIFY(sources.insert(trial.source).second);
            if (trial.move.starts_with("gather")) {
                tried.push_back(settingOf(trial, "copies"));
            }
        }
        QCOMPARE(tried, (std::vector{16, 32, 64}));
        QCOMPARE(settingOf(history.trials[*history.trials.back().parent], "copies"), 32);
    }

    void buildsOnNeitherATieNorAFailure() {
        History history = historyOf(task_, sampleSource("stencil"));
        QVERIFY(play(history, 1, tie));
        QVERIFY(
            play(history, 1, [](auto&, double) { return Evaluation{.verdict = Verdict::Wrong}; }));
        QCOMPARE(suggest(history)->subject, 0);
        QVERIFY(!suggest(history)->correction);
    }

    void offersSeveralMovesAndThenJoinsThoseThatPaid() {
        const Task task = loadTask("attention");
        History history = historyOf(task, task.reference());
        const std::vector<Prospect> several = suggestSeveral(history, 4);
        QCOMPARE(several.size(), 4U);
        QCOMPARE(several.front().revision.move, suggest(history)->move);
        std::set<std::string> sources;
        for (const Prospect& each : several) {
            QVERIFY(sources.insert(each.revision.source).second);
        }
        // Neither is the move that the rules would have put first.
        for (const auto& [move, time] : {std::pair("block softmaxRows threadsX=64", 200),
                                         std::pair("unroll weighValues by=8", 250)}) {
            history.trials.push_back({0, revise(history, 0, move, "")->source, move, timed(time)});
        }
        QCOMPARE(suggest(history)->subject, 1);
        QVERIFY(suggest(history)->move.starts_with("unroll weighValues by=8"));
    }

    void givesAFusedCopyWhatItsOriginalHasHad() {
        const Task task = loadTask("mlp");
        History history = historyOf(task, task.reference());
        QVERIFY(play(history, 1, [](auto&, double parent) { return timed(parent / 4); }));
        const Revision fused = *revise(history, 1, "", "Fuse the kernels.");
        QCOMPARE(rulesOf(fused.move), std::string("fuse+tile+restrict"));
        QVERIFY(!contains(fused.source, "relu<<<"));
    }

    void chainsOnlyWhatIsAScanAtEverySize() {
        Task task = loadTask("prefix_sum");
        const auto chains = [&](const std::string& old, const std::string& now) {
            std::string source = task.reference();
            source.replace(source.find(old), old.size(), now);
            return revise(historyOf(task, source), 0, "chain scanBlocks copies=32 threads=256", "")
                .has_value();
        };
        QVERIFY(chains("= 256", "= 64"));
        QVERIFY(!chains("+= earlier", "+= 0.5f * earlier"));
        QVERIFY(!chains("blocks > 1", "blocks > 1 && n < 3000"));
        QVERIFY(!chains("blockIdx.x > 0", "blockIdx.x > 1"));
        task.arguments[2].role = Role::Out;
        QVERIFY(!chains("= 256", "= 64"));
        task.arguments[2].role = Role::Scratch;
        task.bitwise = true;
        QVERIFY(!chains("= 256", "= 64"));
    }

    void startsWhereItIsTold() {
        History history = historyOf(task_, sampleSource("stencil"));
        history.trials.push_back({.source = sampleSource("wrong_axes"), .evaluation = timed(5000)});
        history.start = 1;
        QCOMPARE(suggest(history)->subject, 1);
        history.trials[1].evaluation = Evaluation{.verdict = Verdict::CompileError};
        QCOMPARE(suggest(history)->subject, 0);
    }

    void keepsAnEngineersEdit() {
        History history = historyOf(task_, sampleSource("wrong_axes"));
        QVERIFY(play(history, 1, [](auto&, double) { return timed(100); }));
        history.trials[1].source += "// Mine.\n";
        QVERIFY(play(history, 1, tie));
        VERIFY_CONTAINS(history.trials[2].source, "// Mine.");
    }

    void neverRepeatsAVetoedMove() {
        History history = historyOf(task_, sampleSource("row_passes"));
        std::set<std::string> moves;
        while (const auto advice = suggest(history)) {
            QVERIFY(moves.insert(advice->move).second);
            history.vetoes.push_back({0, advice->move});
            QVERIFY(!revise(history, 0, advice->move, ""));
        }
        QVERIFY(moves.size() > 2);
        while (const auto advice = advise(history, 0)) {
            QVERIFY(moves.insert(advice->move).second);
            history.vetoes.push_back({0, advice->move});
        }
    }

    void turnsToTheKernelThatTakesTheTime() {
        const Task task = loadTask("attention");
        for (const std::string slowest : {"computeScores", "softmaxRows", "weighValues"}) {
            History history = historyOf(task, task.reference());
            for (const std::string name : {"computeScores", "softmaxRows", "weighValues"}) {
                history.trials[0].evaluation->kernels.push_back(
                    profile(name, {{metric::duration, name == slowest ? 9e5 : 5e4}}));
            }
            QCOMPARE(parseMove(suggest(history)->move).front().target, slowest);
        }
    }

    void followsTheWordsOfAdvice() {
        const History history = historyOf(task_, sampleSource("row_passes"));
        QCOMPARE(rulesOf(revise(history, 0, "", "Unroll the loops.")->move),
                 std::string("unroll+restrict"));
        QCOMPARE(rulesOf(revise(history, 0, "", "The pointers never alias.")->move),
                 std::string("restrict"));
        QCOMPARE(rulesOf(revise(history, 0, "", "Use one warp per row.")->move),
                 std::string("spread+restrict"));
    }

    void fusesOnlyPartsOfABufferThatLieApart() {
        const Task task = sampleTask("m*n", "1", "2*m*n");
        std::string source = sampleSource("carved_output");
        QVERIFY(revise(historyOf(task, source), 0, "fuse shift", ""));
        source.replace(source.find("out + m * n"), 11, "out + m");
        QVERIFY(!revise(historyOf(task, source), 0, "fuse shift", ""));
    }

    void promisesNoOverlapOnlyWhereThereIsNone() {
        QVERIFY(!revise(historyOf(task_, sampleSource("in_place")), 0, "restrict twice", ""));
        VERIFY_CONTAINS(
            revise(historyOf(task_, sampleSource("stencil")), 0, "restrict relax", "")->source,
            "float* __restrict__ next");
    }

    void tunesATileButNotAFactor() {
        const History history = historyOf(task_, sampleSource("shared_product"));
        VERIFY_CONTAINS(revise(history, 0, "tune product:SIDE value=16", "")->source,
                        "#define SIDE 16\n");
        QVERIFY(!revise(history, 0, "tune product:SCALE value=4", ""));
        QVERIFY(!revise(history, 0, "tune product:SIDE value=64", ""));
    }

    void quotesOnlyTheCountersThatItHas() {
        History history = historyOf(task_, sampleSource("wrong_axes"));
        QVERIFY(suggest(history)->evidence.empty());
        VERIFY_CONTAINS(suggest(history)->problem, "there are no sector counts");
        VERIFY_CONTAINS(suggest(history)->problem, "over 32 sectors where 4 would do");

        const KernelProfile counted =
            profile("ns::difference<float>", {{metric::globalLoadRequests, 100},
                                              {metric::globalLoadSectors, 3200},
                                              {metric::dramThroughput, 12}});
        history.trials[0].evaluation->kernels = {counted};
        const Suggestion advice = *suggest(history);
        VERIFY_CONTAINS(advice.problem, "32.0 sectors");
        QCOMPARE(advice.evidence.size(), 3U);
        for (const Counter& counter : advice.evidence) {
            QCOMPARE(counter.value, counted.metrics.at(counter.metric));
        }
    }

    void advisesBeyondItsOwnMoves() {
        History history = historyOf(task_, "this is not CUDA {");
        history.trials[0].evaluation->kernels = {profile("k", {{metric::dramThroughput, 92},
                                                               {metric::stallLongScoreboard, 85},
                                                               {metric::dramBytesRead, 1e9}})};
        VERIFY_CONTAINS(advise(history, 0)->change, "fewer bytes");
    }

    void hasWordsForEveryProblemAndVerdict() {
        for (int problem = 0; problem < problemCount; ++problem) {
            for (const char* part : {"", ", from the source", ", advice"}) {
                QVERIFY(!wording(fmt::format("{}{}", problemName(Problem{problem}), part)).empty());
            }
        }
        for (const std::string_view verdict : verdictNames) {
            QCOMPARE(wording(fmt::format("correction: {}", verdict)).empty(), verdict == "correct");
        }
    }

    void correctsAFailure() {
        History history = historyOf(task_, "int a;\nint b = c;\n");
        history.trials[0].evaluation = Evaluation{
            .verdict = Verdict::CompileError,
            .diagnostics = {{false, 1, "unused"}, {true, 2, "identifier \"c\" is undefined"}}};
        QVERIFY(advise(history, 0)->correction);
        VERIFY_CONTAINS(advise(history, 0)->problem, "Line 2, `int b = c;`");
        VERIFY_CONTAINS(advise(history, 0)->change, "Declare that name");
        QVERIFY(!suggest(history));

        history.trials[0].evaluation =
            Evaluation{.verdict = Verdict::RuntimeError, .detail = "misaligned address"};
        VERIFY_CONTAINS(advise(history, 0)->change, "multiple of its size");
    }

    void knowsTheWorkersWords_data() {
        QTest::addColumn<bool>("wrong");
        QTest::addColumn<QString>("detail");
        const auto row = [](const char* key, bool wrong, const char* detail) {
            QTest::newRow(key) << wrong << detail;
        };
        row("refused launch", false,
            "CUDA refused to launch k: its block has 2048 threads, and the limit is 1024.");
        row("race", false,
            "Shared-memory race on s[1]: one thread writes and another reads, with no barrier "
            "between them.");
        row("uninitialised", false,
            "Uninitialised shared memory: nothing has written s[3] when it is read.");
        row("divergent barrier", false,
            "A barrier that only some threads reach at line 4, in thread 0 of block 0.");
        row("host access", false, "Host code dereferenced a device pointer, at byte 0 of a.");
        row("out of bounds", false, "Out-of-bounds read at line 3, in thread 9 of block 0.");
        row("out of bounds/GPU", false,
            "The GPU stopped the candidate: an illegal memory access was encountered "
            "(CUDA_ERROR_ILLEGAL_ADDRESS).");
        row("runtime_error", false,
            "The GPU stopped the candidate: an illegal instruction was encountered.");
        row("out of bounds/guard", true, "It wrote past the end of y, at index 8 of 8 elements.");
        row("changed input", true, "It changed the input x.");
        row("not repeatable", true, "Two calls on the same inputs gave y[0] = 1 and then 2.");
        row("unwritten", true,
            "The worst is y[1] = nan, where 2 is right. 3 of them were never written.");
        row("not a number", true,
            "Outputs, scratch buffers and the memory around each buffer start as NaN");
    }
    void knowsTheWorkersWords() {
        QFETCH(bool, wrong);
        QFETCH(QString, detail);
        History history = historyOf(task_, "");
        history.trials[0].evaluation =
            Evaluation{.verdict = wrong ? Verdict::Wrong : Verdict::RuntimeError,
                       .detail = detail.toStdString()};
        const std::string tag = QTest::currentDataTag();
        const std::string expected = wording("correction: " + tag.substr(0, tag.find('/')));
        QVERIFY(!expected.empty());
        QCOMPARE(advise(history, 0)->change, expected);
    }

    void neverUndoesARewriteThatWon() {
        History history = historyOf(task_, sampleSource("row_passes"));
        QVERIFY(play(history, 1, [](auto&, double parent) { return timed(parent / 4); }));
        QVERIFY(!play(history, 40, tie));
        for (std::size_t id = 2; id < history.trials.size(); ++id) {
            QCOMPARE(history.trials[id].parent, 1);
            VERIFY_CONTAINS(history.trials[id].source, "__shfl_xor_sync");
        }
    }

    void saysBrieflyWhatChanged() {
        const History history = historyOf(task_, sampleSource("while_norm"));
        const Revision revision = *revise(history, 0, suggest(history)->move, "");
        QCOMPARE(revision.summary, std::string("Spread norms over 256 lanes, unroll 8"));
        VERIFY_CONTAINS(revision.source, "// One thread for each row.");
        VERIFY_CONTAINS(revision.source, "a whole block takes each r, and not one thread");
    }

    void readsTheEmulatorsCountersRightly() {
        Evaluation counted{.estimated = true};
        counted.kernels = {profile("k", {{metric::globalLoadRequests, 100},
                                         {metric::globalLoadSectors, 1600},
                                         {metric::waves, 0.01}})};
        const DeviceInfo device;
        for (const std::string type : {"float", "float4"}) {
            const auto program =
                Program::read(fmt::format("__global__ void k(float* p) {{ "
                                          "reinterpret_cast<{}*>(p)[threadIdx.x] = {{}}; }}\n"
                                          "void solve(float* p) {{ k<<<1, 32>>>(p); }}",
                                          type),
                              task_, device);
            const Reading reading(&counted, "k", program.get());
            QCOMPARE(reading.severity(Problem::Uncoalesced), type == "float" ? 1.0 : 0.0);
            VERIFY_CONTAINS(reading.describe(Problem::Uncoalesced), "emulated size");
            // With no duration, the waves are those of the small size.
            QVERIFY(!reading.severity(Problem::FewThreads));
        }
    }

    void findsNoMovesInHostileSources() {
        std::string chain = "1";
        std::string bomb = "#define M0 threadIdx.x\n";
        for (int level = 1; level < 5000; ++level) {
            chain += " + 1";
            bomb += level < 40
                        ? fmt::format("#define M{0} (M{1} + M{1} + M{1})\n", level, level - 1)
                        : "";
        }
        const std::string deep(limits::nesting + 1, '(');
        for (const std::string& source :
             {std::string(), std::string("__global__ void k( {"), std::string("\0\xff#define", 9),
              "int x = " + deep + "1" + std::string(deep.size(), ')') + ";",
              "int x = " + chain + ";",
              bomb + "__global__ void k(int* p) { p[M39] = 0; }\nvoid solve(int* p) { k<<<1, "
                     "1>>>(p); }"}) {
            QVERIFY(!suggest(historyOf(task_, source)));
        }
    }

    void survivesDamagedSources() {
        std::mt19937 random(11);
        int suggestions = 0;
        for (const char* name : {"blur", "row_statistics", "two_stage_max", "flat_product",
                                 "image_histogram", "three_maps", "shuffle_scan", "running_rows"}) {
            const std::string whole = sampleSource(name);
            for (int round = 0; round < 40; ++round) {
                std::string source = whole;
                source.erase(random() % source.size(), random() % 12 + 1);
                suggestions += suggest(historyOf(task_, source)) ? 1 : 0;
            }
        }
        QVERIFY(suggestions > 0);
    }

private:
    Task task_ = sampleTask();
};

QTEST_GUILESS_MAIN(TestBuiltinSearch)
#include "tst_builtin_search.moc"
