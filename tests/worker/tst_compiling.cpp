// Real nvcc through the real worker. Compiling needs no device.

#include "evaluate/evaluator.h"
#include "replay/replay.h"
#include "support/limits.h"
#include "support/text.h"
#include "testing/testing.h"
#include "worker/compiler.h"
#include "worker/diagnostics.h"

#include <random>

using namespace warpsmith;
using namespace warpsmith::testing;

class TestCompiling : public QObject {
    Q_OBJECT

    Evaluator evaluator_{replayTask(), {.device = "gpu:999"}};

    Evaluation compile(const std::string& source) {
        return evaluator_.evaluate({.source = source, .lastStage = Stage::Compile});
    }

private slots:
    void withNoDeviceRunningIsAnErrorAndCompilingWorks() {
        QCOMPARE(evaluator_.device().kind, DeviceKind::None);
        QCOMPARE(errorFrom([&] { evaluator_.evaluate({.source = replaySource("faster")}); }),
                 evaluator_.device().problem);
        // The candidate's macros must not reach our harness.
        const Evaluation evaluation =
            compile(replaySource("faster") + "#define Slot 1\n#define call 2\n#define T 3 // \\");
        QCOMPARE(evaluation.detail, std::string());
        QVERIFY(evaluation.complete && !evaluation.verdict);
    }

    void phasesSideBySideGiveTheCodeThatNvccDoes() {
        Task task = replayTask();
        task.build.flags = {"--keep"};
        const Compiler compiler(task, requireToolkit(), {.kind = DeviceKind::Gpu});
        const auto build = [&](const std::string& source, bool inPhases) {
            const Build built =
                compiler.build(source, task.referenceFile, Compiler::Entry::Solve, {});
            [&] {
                QVERIFY2(!built.fault, built.log.c_str());
                QCOMPARE(exists(built.folder->path() / "warpsmith_phases.sh"), inPhases);
            }();
            const std::string ptx = readFile(built.folder->path() / "warpsmith_entry.ptx", 1 << 20);
            return ptx.substr(0, ptx.find("\t.file"));
        };
        const std::string source = replaySource("faster");
        const std::string ptx = build(source, true);
        VERIFY_CONTAINS(ptx, ".entry");
        // The header that the quick way leaves out is needed here, unseen, so nvcc takes over.
        QCOMPARE(build(source + "\ndouble bessel = std ::cyl_bessel_j(1, 2);", false), ptx);
    }

    void aCompilerThatStartedEarlyGivesTheSameCodeAndWords() {
        Task task = replayTask();
        task.build.flags = {"--keep"};
        const Compiler compiler(task, requireToolkit(), {.kind = DeviceKind::Gpu});
        const auto build = [&](const std::string& source) {
            return compiler.build(source, task.referenceFile, Compiler::Entry::Solve, {});
        };
        const auto ptxOf = [](const Build& built) {
            const std::string ptx = readFile(built.folder->path() / "warpsmith_entry.ptx", 1 << 20);
            return ptx.substr(0, ptx.find("\t.file"));
        };
        const std::string source = "#include <cstdint>\n#include <cuda_runtime.h>\n" +
                                   replaySource("faster") + "\n__device__ void f() { int idle; }";
        const Build plain = build(source);
        VERIFY_CONTAINS(plain.log, "\"idle\" was declared but never referenced");

        // A build does not wait for the headers, so the first few may still go the plain way.
        Build early = plain;
        const Deadline deadline = Deadline::after(120);
        while (!exists(early.folder->path() / "headers.reused")) {
            QVERIFY2(!deadline.passed(), early.log.c_str());
            compiler.expectAnother();
            QTest::qSleep(500);
            early = build(source);
        }
        QVERIFY(!early.fault && exists(early.library()));
        QCOMPARE(ptxOf(early), ptxOf(plain));
        QCOMPARE(early.warnings, plain.warnings);
        QVERIFY(exists(early.folder->path() / "stubs.early"));
        QVERIFY2(!contains(early.log, "LD_PRELOAD"), early.log.c_str());

        // Nothing of one candidate is left for the next, and nvcc has the last word on an error.
        compiler.expectAnother();
        const Build broken = build(replaySource("broken"));
        QCOMPARE(broken.fault.value_or(Fault()).diagnostics,
                 (std::vector<Diagnostic>{{true, 7, "identifier \"factors\" is undefined"}}));
    }

    void deviceCodeThatComesAfterTheLinkIsAllInTheLibrary_data() {
        QTest::addColumn<int>("words");
        QTest::addColumn<bool>("fits");
        QTest::newRow("in its room") << 1 << true;
        QTest::newRow("too large") << 80'000 << false;
    }

    void deviceCodeThatComesAfterTheLinkIsAllInTheLibrary() {
        QFETCH(int, words);
        QFETCH(bool, fits);
        // Unrolling keeps the device's half busy for long after the host's has ended.
        std::string source = replaySource("faster") + R"(
            __global__ void slow(float* x) {
                _Pragma("unroll") for (int i = 0; i < 900; ++i) { x[i] += x[i * 7 % 900] * i; }
            }
            __device__ unsigned table[] = {)";
        std::mt19937 random(1);
        for (int i = 0; i < words; ++i) {
            source += fmt::format("{}u,", random());
        }
        Task task = replayTask();
        task.build.flags = {"-Xfatbin=-compress=false"};
        const Build built = Compiler(task, requireToolkit(), {.kind = DeviceKind::Gpu})
                                .build(source + "0x64636261u, 0x68676665u};", task.referenceFile,
                                       Compiler::Entry::Solve, {});
        QVERIFY2(!built.fault, built.log.c_str());
        QVERIFY(exists(built.folder->path() / "warpsmith_phases.sh"));
        QCOMPARE(exists(built.folder->path() / "linked.early"), fits);
        const std::string library = readFile(built.library(), 1 << 26);
        QVERIFY(contains(library, "abcdefgh")); // The table's end.
        QVERIFY(!contains(library, "warpsmith_room"));
    }

    void errorsLandOnTheirLines() {
        const Evaluation evaluation = compile(replaySource("broken"));
        QCOMPARE(evaluation.verdict, Verdict::CompileError);
        QCOMPARE(evaluation.diagnostics,
                 (std::vector<Diagnostic>{{true, 7, "identifier \"factors\" is undefined"}}));
    }

    void aSignatureThatDoesNotFitIsExplained_data() {
        QTest::addColumn<std::string>("source");
        QTest::newRow("missing") << std::string("int other();");
        QTest::newRow("too few") << std::string("extern \"C\" void solve(float*, int) {}");
        QTest::newRow("out of order")
            << std::string("extern \"C\" void solve(int, int, float*, float*, float*) {}");
    }

    void aSignatureThatDoesNotFitIsExplained() {
        QFETCH(std::string, source);
        VERIFY_CONTAINS(compile(source).detail, replayTask().signature());
    }

    void sourcesPastTheLimitsAreRejected() {
        QCOMPARE(compile(std::string(limits::sourceBytes + 1, ' ')).verdict, Verdict::Rejected);
        VERIFY_CONTAINS(compile(std::string(100'000, '(')).detail, "limit of 256");
    }

    void everyToolsMessagesAreRead() {
        const auto found = parseDiagnostics(
            "candidate.cu(3): warning #177-D: variable \"a\" was declared but never referenced\n"
            "      int a; // error: not one\n"
            "candidate.cu:1:10: fatal error: gone.h: No such file or directory\n"
            "ptxas error   : Entry function 'k' uses too much shared data\n"
            "x.cpp:(.text+0x5): undefined reference to `helper()'\n"
            "collect2: error: ld returned 1 exit status\n");
        QCOMPARE(found,
                 (std::vector<Diagnostic>{
                     {false, 3, "variable \"a\" was declared but never referenced"},
                     {true, 1, "gone.h: No such file or directory"},
                     {true, 0, "ptxas error   : Entry function 'k' uses too much shared data"},
                     {true, 0, "undefined reference to `helper()'"}}));
    }

    void aWorkerThatIsNoneIsAnError() {
        VERIFY_CONTAINS(errorFrom([] { describeDevice({.command = {"false"}}); }),
                        "the worker exited with status 1");
        VERIFY_CONTAINS(errorFrom([] { describeDevice({.command = {"echo", "Last login"}}); }),
                        "not a message");
    }
};

QTEST_GUILESS_MAIN(TestCompiling)
#include "tst_compiling.moc"
