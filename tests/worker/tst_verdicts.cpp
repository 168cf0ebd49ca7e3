// Real candidates through the real worker, on whichever device `auto` finds.

#include "evaluate/evaluator.h"
#include "metrics/names.h"
#include "replay/replay.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"
#include "worker/work_queues.h"

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

/// A candidate for the replay task: a right kernel, `launch(count)` to call it, and `body`.
std::string solveWith(const std::string& body) {
    return R"(#include <cstdio>
#include <cstdlib>
#include <unistd.h>
__global__ void scale(const float* x, const float* factor, float* y, int count, int d) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) { y[i] = x[i] * factor[i / d]; }
}
__global__ void put(float* at, float value) { *at = value; }
extern "C" void solve(const float* x, const float* factor, float* y, int n, int d) {
    const auto launch = [&](int count) { scale<<<count / 256 + 1, 256>>>(x, factor, y, count, d); };
    )" + body +
           "\n}\n";
}

std::string verdictOf(const Evaluation& evaluation) {
    return evaluation.verdict ? std::string(verdictName(*evaluation.verdict)) : "none";
}

Task taskWith(const std::string& keys, TaskFiles files) {
    files["task.toml"] = "reference = \"reference.cu\"\n" + keys;
    return taskFromFiles("test", files);
}

const std::string vectorArguments = R"(args = [
  { name = "x", type = "f32", role = "in", shape = ["n"] },
  { name = "y", type = "f32", role = "out", shape = ["n"] },
  { name = "n", type = "i32" },
]
[sizes]
timed = { n = 256 }
emulated = { n = 64 }
)";

std::string vectorKernel(const std::string& statement) {
    return "__global__ void k(const float* x, float* y, int n, int call) { const int i = "
           "threadIdx.x; " +
           statement +
           " }\nextern \"C\" void solve(const float* x, float* y, int n) { static int calls = 0; "
           "k<<<1, n>>>(x, y, n, calls++); }\n";
}

} // namespace

class TestVerdicts : public QObject {
    Q_OBJECT

    Evaluator evaluator_{replayTask(), {}};
    bool onGpu_ = false;

private slots:
    void initTestCase() {
        qputenv("OPENAI_API_KEY", "planted-secret");
        const DeviceInfo device = evaluator_.device();
        QVERIFY2(device.kind != DeviceKind::None, device.problem.c_str());
        onGpu_ = device.kind == DeviceKind::Gpu;
    }

    void faults_data() {
        QTest::addColumn<std::string>("source");
        QTest::addColumn<std::string>("verdict");
        QTest::addColumn<std::string>("detail");
        const auto row = [](const char* name, const std::string& source, std::string verdict,
                            std::string detail) {
            QTest::newRow(name) << source << verdict << detail;
        };
        row("wrong values", replaySource("wrong"), "wrong", "The worst is y[");
        row("skips the tail", solveWith("launch(n * d - 1);"), "wrong",
            "1 of them were never written");
        row("changes an input",
            solveWith("launch(n * d); put<<<1, 1>>>(const_cast<float*>(x), 9);"), "wrong",
            "changed the input x[0, 0]");
        row("refused launch", solveWith("launch(n * d); put<<<1, 2048>>>(y, 0);"), "runtime_error",
            "refused to launch put");
        row("too much shared memory", solveWith("put<<<1, 1, 500000>>>(y, 0); launch(n * d);"),
            "runtime_error", "refused to launch put");
        row("host crash", solveWith("*static_cast<volatile int*>(nullptr) = 1;"), "runtime_error",
            "SIGSEGV");
        row("early exit", solveWith("launch(n * d); std::exit(0);"), "runtime_error",
            "exited with status 0");
        row("endless printing", solveWith("for (;;) { std::puts(\"more\"); }"), "runtime_error",
            "printed more than the limit");
        row("scribbles on the connection",
            solveWith("if (write(3, \"garbage\", 7)) { launch(n * d); }"), "runtime_error",
            "worker's connection");
        row("endless kernel", replaySource("hang"), "timeout",
            onGpu_ ? "still running after 3 s" : "endless wait at line 5");
        row("endless host code", solveWith("for (;;) { sleep(1); }"), "timeout",
            "still running after 3 s");
    }

    void faults() {
        QFETCH(std::string, source);
        QFETCH(std::string, verdict);
        QFETCH(std::string, detail);
        const Evaluation evaluation = evaluator_.evaluate(
            {.source = source, .timeoutSeconds = contains(detail, "after 3 s") ? 3.0 : 60.0});
        VERIFY_CONTAINS(evaluation.detail, detail);
        QCOMPARE(verdictOf(evaluation), verdict);
        QVERIFY(!evaluation.speedup());
    }

    // A GPU sees these only afterwards, in the guard bands. The emulator stops at the access.
    void strayWrites_data() {
        QTest::addColumn<std::string>("source");
        QTest::addColumn<std::string>("detail");
        QTest::newRow("illegal address")
            << replaySource("crash") << std::string(onGpu_ ? "illegal" : "at line 7");
        QTest::newRow("one past the end")
            << solveWith("launch(n * d); put<<<1, 1>>>(y + n * d, 0);")
            << std::string(onGpu_ ? "past the end of y" : "at byte 4 of y");
        QTest::newRow("one before the start")
            << solveWith("launch(n * d); put<<<1, 1>>>(y - 1, 0);")
            << std::string(onGpu_ ? "before the start of y" : "at byte -4 of y");
    }

    void strayWrites() {
        QFETCH(std::string, source);
        QFETCH(std::string, detail);
        const Evaluation evaluation = evaluator_.evaluate({.source = source});
        VERIFY_CONTAINS(evaluation.detail, detail);
        QVERIFY(!evaluation.correct());
    }

    void rightOnlyWhileChecked() {
        if (!onGpu_) {
            QSKIP("the emulator checks nothing while it estimates");
        }
        const Evaluation evaluation = evaluator_.evaluate(
            {.source = solveWith("static int calls = 0; launch(++calls > 15 ? d : n * d);")});
        VERIFY_CONTAINS(evaluation.detail, "While being timed");
        QVERIFY(!evaluation.correct());
    }

    void cancellingKeepsTheWorkerUsable() {
        std::stop_source stop;
        const auto stopAfterCompiling = [&](const Evaluation&) { stop.request_stop(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 evaluator_.evaluate({.source = replaySource("hang")},
                                                     stopAfterCompiling, stop.get_token()));
        QCOMPARE(evaluator_.evaluate({.source = replaySource("reference")}).speedup(), 1.0);
    }

    // After all of the above, on the same worker.
    void aRightCandidateArrivesInStages() {
        std::vector<Stage> stages;
        const Evaluation evaluation = evaluator_.evaluate(
            {.source = solveWith(R"(launch(n * d); static bool said = false;
                if (!said) { std::printf("key: %d\n", std::getenv("OPENAI_API_KEY") != nullptr); }
                said = true;)")},
            [&](const Evaluation& partial) { stages.push_back(partial.stage); });
        QVERIFY2(evaluation.correct(), evaluation.detail.c_str());
        QCOMPARE(stages, (std::vector{Stage::Compile, Stage::Check, Stage::Time}));
        QVERIFY(evaluation.speedup());
        VERIFY_CONTAINS(evaluation.log, "key: 0");
        QCOMPARE(evaluation.kernels.size(), 1U);
        QCOMPARE(evaluation.kernels[0].name, std::string("scale"));
        const Metrics& metrics = evaluation.kernels[0].metrics;
        const double elements = onGpu_ ? 4096 * 2048 : 64 * 128;
        QCOMPARE(findMetric(metrics, metric::globalStoreRequests), elements / 32);
        QCOMPARE(findMetric(metrics, metric::globalStoreSectors), elements / 8);
    }

    void workOnASideStreamIsTimed() {
        const Evaluation evaluation = evaluator_.evaluate({.source = solveWith(R"(
            static cudaStream_t side = nullptr;
            if (!side) { cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking); }
            scale<<<n * d / 256 + 1, 256, 0, side>>>(x, factor, y, n * d, d);)")});
        QVERIFY2(evaluation.correct(), evaluation.detail.c_str());
        QCOMPARE(evaluation.kernels.size(), 1U);
        QVERIFY(evaluation.timeUs());
    }

    void aSecondStreamNeverRunsOnOneQueue_data() {
        QTest::addColumn<std::string>("create");
        QTest::newRow("by name") << std::string("cudaStreamCreate");
        QTest::newRow("disguised") << std::string("JOIN(cudaStr, eamCreate)");
    }

    void aSecondStreamNeverRunsOnOneQueue() {
        QFETCH(std::string, create);
        if (!onGpu_ && !namesStreams(create)) {
            QSKIP("the emulator has no queues, and its timeline no streams");
        }
        Evaluator evaluator(replayTask(), {});
        const auto logOf = [&](const std::string& body) {
            const Evaluation evaluation =
                evaluator.evaluate({.source = "#define JOIN(a, b) a##b\n" + solveWith(body + R"(
                    const char* queues = std::getenv("CUDA_DEVICE_MAX_CONNECTIONS");
                    std::printf("queues: %s\n", queues ? queues : "usual");)"),
                                    .lastStage = Stage::Check});
            return evaluation.correct() ? evaluation.log : evaluation.detail;
        };
        VERIFY_CONTAINS(logOf("launch(n * d);"), "queues: 1");
        VERIFY_CONTAINS(logOf("static CUstream_st* side = nullptr; if (!side) { " + create +
                              "(&side); } launch(1);"
                              "scale<<<n * d / 256 + 1, 256, 0, side>>>(x, factor, y, n * d, d);"),
                        "queues: usual");
    }

    void aTaskThatMayUseStreamsHasTheUsualQueues() {
        const std::string plain = vectorKernel("y[i] = x[i];");
        QVERIFY(!mayUseStreams(taskWith(vectorArguments, {{"reference.cu", plain}})));
        QVERIFY(mayUseStreams(
            taskWith(vectorArguments, {{"reference.cu", "cudaGraph_t graph;" + plain}})));
        QVERIFY(mayUseStreams(loadTask("cublas_gemm")));
        QVERIFY(mayUseStreams(loadTask("torch_swish")));
    }

    void badReferences_data() {
        QTest::addColumn<std::string>("statement");
        QTest::addColumn<std::string>("message");
        QTest::newRow("unwritten") << std::string("if (i > 0) { y[i] = x[i]; }")
                                   << std::string("leaves part of y unwritten");
        QTest::newRow("not zeroed")
            << std::string("y[i] += x[i];") << std::string("zero one before");
    }

    void badReferences() {
        QFETCH(std::string, statement);
        QFETCH(std::string, message);
        const Task task = taskWith(vectorArguments, {{"reference.cu", vectorKernel(statement)}});
        VERIFY_CONTAINS(
            errorFrom([&] { Evaluator(task, {}).evaluate({.source = task.reference()}); }),
            message);
    }

    void bitwiseRefusesTheLastBit() {
        const Task task = taskWith(vectorArguments + "[accuracy]\nbitwise = true\n",
                                   {{"reference.cu", vectorKernel("y[i] = x[i];")}});
        const Evaluation evaluation = Evaluator(task, {}).evaluate(
            {.source = vectorKernel("y[i] = __int_as_float(__float_as_int(x[i]) ^ (call & 1));")});
        QCOMPARE(verdictOf(evaluation), std::string("wrong"));
        VERIFY_CONTAINS(evaluation.detail, "bitwise = false");
    }

    // The truth says what y must be, so each key has to have reached the reference for it to pass.
    void everyOptionalKeyReachesTheKernel() {
        const Task task = loadTask(dataPath("options"));
        const Evaluation evaluation =
            Evaluator(task, {}).evaluate({.source = task.reference(), .seeds = 2});
        QVERIFY2(evaluation.correct(), evaluation.detail.c_str());
        QCOMPARE(evaluation.timings.size(), 2U);
        QCOMPARE(evaluation.timings[1].weight, 3.0);
    }
};

QTEST_GUILESS_MAIN(TestVerdicts)
#include "tst_verdicts.moc"
