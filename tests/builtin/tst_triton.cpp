#include "builtin/searches.h"
#include "builtin/triton/knobs.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"

#include <cmath>

#include <fmt/core.h>

using namespace warpsmith;
using namespace warpsmith::builtin;
using namespace warpsmith::testing;

namespace {

const std::string imports = "import triton\nimport triton.language as tl\n";

/// The names say nothing, or mislead: `WIDTH` is a tile, and `BLOCK_SIZE` the length of a row.
const std::string flat = R"(
@triton.jit
def k(x, n, WIDTH: tl.constexpr):
    at = tl.program_id(0) * WIDTH + tl.arange(0, WIDTH)  # WIDTH = 7
    tl.store(x + at, 1.0, mask=at < n)
)";
const std::string wholeRow = R"(
@triton.jit
def k(x, BLOCK_SIZE: tl.constexpr):
    tl.store(x + tl.program_id(0) * BLOCK_SIZE + tl.arange(0, BLOCK_SIZE), 1.0)
)";
const std::string product = R"(
@triton.jit
def k(a, b, c, M, N, K, P: tl.constexpr, Q: tl.constexpr, R: tl.constexpr):
    rows = tl.program_id(0) * P + tl.arange(0, P)
    columns = tl.program_id(axis=1) * Q + tl.arange(0, Q)
    total = tl.zeros((P, Q), tl.float32)
    for step in range(tl.cdiv(K, R)):
        inner = step * R + tl.arange(0, R)
        total += tl.dot(tl.load(a + rows[:, None] * K + inner), tl.load(b + inner[:, None] * N + columns))
    tl.store(c + rows[:, None] * N + columns, total)
)";
const std::string productLaunch =
    "k[(triton.cdiv(M, 16), triton.cdiv(N, 16))](a, b, c, M, N, K, 16, 16, R=16)\n";

std::string knobList(const std::string& source) {
    std::vector<std::string> knobs;
    for (const triton::Knob& knob : triton::knobsOf(source)) {
        knobs.push_back(fmt::format("{}={}", knob.label, knob.value()));
    }
    return join(knobs, " ");
}

triton::Knob knobNamed(const std::string& source, const std::string& label) {
    for (const triton::Knob& knob : triton::knobsOf(source)) {
        if (knob.label == label) {
            return knob;
        }
    }
    throw std::runtime_error("no knob " + label);
}

} // namespace

class TritonTest : public QObject {
    Q_OBJECT

    Task task_ = loadTask("triton_row_scale");

private slots:
    void findsKnobsByTheirUse_data();
    void findsKnobsByTheirUse();
    void turnsEveryPlaceAndNothingElse_data();
    void turnsEveryPlaceAndNothingElse();
    void climbsToTheBestSettingAndStops();
    void keepsProductTilesLegal();
    void heedsVetoesAndAdvice();
    void tellsAKernelFromAPlainModule();
    void tunesOnlyTheSettingsOfCuda();
    void rewritesTheCudaOfPyTorchCandidates();
};

void TritonTest::findsKnobsByTheirUse_data() {
    QTest::addColumn<std::string>("source");
    QTest::addColumn<std::string>("knobs");
    const auto row = [](const char* name, const std::string& source, const std::string& knobs) {
        QTest::newRow(name) << imports + source << knobs;
    };
    const std::string tile = "WIDTH=128 num_warps=4";
    row("grid by name", flat + "k[lambda m: (triton.cdiv(n, m['WIDTH']),)](x, n, WIDTH=128)", tile);
    row("grid function",
        flat + "def g(m):\n  return (triton.cdiv(n, m['WIDTH']),)\nk[g](x, n, 2**7)", tile);
    row("variable", flat + "def f(x, n):\n  b = 128\n  k[((n + b - 1) // b,)](x, n, b)", tile);
    row("default argument", flat + "def f(x, n, b=128):\n  k[(triton.cdiv(n, b),)](x, n, b)", tile);
    row("attribute",
        flat + "class M:\n  def __init__(self):\n    self.b = 128\n"
               "  def forward(self, x, n):\n    k[(triton.cdiv(n, self.b),)](x, n, self.b)",
        tile);
    row("capped",
        flat + "b = min(128, triton.next_power_of_2(n))\nk[(triton.cdiv(n, b),)](x, n, b)", tile);
    row("helper",
        flat + "def pick(n):\n  return 128, 8\nb, w = pick(n)\nk[(triton.cdiv(n, b),)](x, n, b, "
               "num_warps=w)",
        "WIDTH=128 num_warps=8");
    row("dictionary",
        flat + "c = {'WIDTH': 128, 'num_warps': 2}\nk[(triton.cdiv(n, c['WIDTH']),)](x, n, **c)",
        "WIDTH=128 num_warps=2");
    row("alias",
        "from triton import cdiv as up\n" + flat + "other = k\nother[(up(n, 128),)](x, n, 128)",
        tile);
    row("a grid that ignores it", flat + "k[(1,)](x, n, 128)", "num_warps=4");
    row("a row's length", wholeRow + "k[(rows,)](x, BLOCK_SIZE=128)", "num_warps=4");
    row("another scope's variable",
        flat + "def g():\n  b = 64\ndef f(x, n, b):\n  k[(triton.cdiv(n, b),)](x, n, b)",
        "num_warps=4");
    row("product", product + productLaunch, "P=16 Q=16 R=16 num_warps=4 num_stages=3");
    row("a loop in a helper",
        "T = tl.constexpr(64)\n@triton.jit\ndef h(x, n, S: tl.constexpr):\n  for i in tl.range(0, "
        "n, S, num_stages=2):\n"
        "    tl.store(x + i + tl.arange(0, S), 0)\n@triton.jit\ndef k(x, n):\n  h(x, n, "
        "T)\nk[(1,)](x, n)",
        "T=64 num_warps=4 num_stages=2");
    row("group",
        "@triton.jit\ndef k(x, m, G: tl.constexpr):\n  tl.store(x, min(m - tl.program_id(0) // G * "
        "G, G))\nk[(9,)](x, m, 8)",
        "G=8 num_warps=4");
    row("an autotuner that is not in the file",
        "@triton.autotune(configs=imported, key=[])" + flat +
            "k[lambda m: (triton.cdiv(n, m['WIDTH']),)](x, n)",
        "");
    row("an autotuned kernel that another file launches",
        "@triton.autotune([triton.Config({'WIDTH': 128})], key=[])" + flat, tile);
    row("heuristics",
        "def h(a):\n  return 64 if a['n'] < 9 else 128\n@triton.heuristics({'WIDTH': h, "
        "'num_warps': lambda a: 4})" +
            flat + "k[lambda m: (triton.cdiv(n, m['WIDTH']),)](x, n)",
        tile);
    row("a number that is computed on",
        flat + "b = 1\nwhile b < n:\n  b *= 2\nk[(triton.cdiv(n, b),)](x, n, b)", "num_warps=4");
    row("only in a string", "text = '''" + flat + "k[(1,)](x, n, 128)'''", "");
    row("syntax error", flat + "k[(1,)](x, n, 128", "");
}

void TritonTest::findsKnobsByTheirUse() {
    QFETCH(const std::string, source);
    QFETCH(const std::string, knobs);
    QCOMPARE(knobList(source), knobs);
}

void TritonTest::turnsEveryPlaceAndNothingElse_data() {
    QTest::addColumn<std::string>("before");
    QTest::addColumn<std::string>("knob");
    QTest::addColumn<std::string>("after");
    const auto row = [](const char* name, const std::string& before, const std::string& knob,
                        const std::string& after) {
        QTest::newRow(name) << imports + before << knob << imports + after;
    };
    row("copies in the grid", flat + "n = 128\nk[((n + 127) // 128,)](x, n, 128)", "WIDTH",
        flat + "n = 128\nk[((n + 255) // 256,)](x, n, 256)");
    row("its own axis only", product + productLaunch, "Q",
        product + "k[(triton.cdiv(M, 16), triton.cdiv(N, 32))](a, b, c, M, N, K, 16, 32, R=16)\n");
    row("no axis", product + productLaunch, "R",
        product + "k[(triton.cdiv(M, 16), triton.cdiv(N, 16))](a, b, c, M, N, K, 16, 16, R=32)\n");
    row("an option that is absent", wholeRow + "k[(rows,)](\n  x, 128,  # µ\n)", "num_warps",
        wholeRow + "k[(rows,)](\n  x, 128, num_warps=8,  # µ\n)");
    row("an option that is computed", wholeRow + "k[(rows,)](x, b, num_warps=b // 256)",
        "num_warps", wholeRow + "k[(rows,)](x, b, num_warps=8)");
    const std::string bare = "@triton.jit\ndef k(x):\n  tl.store(x + tl.program_id(0) * {0} + "
                             "tl.arange(0, {0}), 0)\nk[(n // {0},)](x)";
    row("bare numbers", fmt::format(fmt::runtime(bare), 64), "tile",
        fmt::format(fmt::runtime(bare), 128));
    const auto tuned = [](const std::string& first, const std::string& second) {
        return fmt::format("@triton.autotune([triton.Config({}), triton.Config({})], key=['n']){}"
                           "k[lambda m: (triton.cdiv(n, m['WIDTH']),)](x, n)",
                           first, second, flat);
    };
    const std::string configurations = tuned("{'WIDTH': 64}", "{'WIDTH': 128}, num_warps=2");
    row("configurations", configurations, "WIDTH",
        tuned("{'WIDTH': 128}", "{'WIDTH': 256}, num_warps=2"));
    row("their warps", configurations, "num_warps",
        tuned("{'WIDTH': 64}, num_warps=8", "{'WIDTH': 128}, num_warps=4"));
}

void TritonTest::turnsEveryPlaceAndNothingElse() {
    QFETCH(const std::string, before);
    QFETCH(const std::string, knob);
    QFETCH(const std::string, after);
    const triton::Knob found = knobNamed(before, knob);
    QCOMPARE(triton::turned(before, found, 2 * found.value()), after);
}

void TritonTest::climbsToTheBestSettingAndStops() {
    History history = historyOf(task_, task_.reference());
    const auto timeOf = [](const std::string& source) {
        const auto away = [&](const char* label, double best) {
            return std::abs(std::log2(knobNamed(source, label).value() / best));
        };
        return 100 + 20 * away("BLOCK", 2048) + 10 * away("num_warps", 8);
    };
    history.trials[0].evaluation = timed(timeOf(task_.reference()));
    int reached = 0;
    while (const auto suggestion = suggest(history)) {
        const auto revision = revise(history, suggestion->subject, suggestion->move, "");
        QVERIFY(revision && history.trials.size() < 20);
        QCOMPARE(std::ranges::count(history.trials, revision->source, &Trial::source), 0);
        reached =
            timeOf(revision->source) == 100 ? static_cast<int>(history.trials.size()) : reached;
        history.trials.push_back({suggestion->subject, revision->source, revision->move,
                                  timed(timeOf(revision->source))});
    }
    QVERIFY(reached > 0 && reached <= 6);
}

void TritonTest::keepsProductTilesLegal() {
    History history = historyOf(task_, imports + product + productLaunch);
    std::string summaries;
    while (const auto revision = tune(history, 0)) {
        summaries += revision->summary + "\n";
        history.trials.push_back({0, revision->source, revision->move, timed(1000)});
    }
    VERIFY_CONTAINS(summaries, "Set P to 64");
    VERIFY_CONTAINS(summaries, "Set num_stages to 4");
    VERIFY_CONTAINS(summaries, "Set num_warps to 8");
    QVERIFY(!contains(summaries, "P to 8"));
}

void TritonTest::heedsVetoesAndAdvice() {
    History history = historyOf(task_, imports + product + productLaunch);
    const Suggestion first = suggest(history).value_or(Suggestion{});
    VERIFY_CONTAINS(first.problem, "no counters");
    history.vetoes.push_back({0, first.move});
    QVERIFY(suggest(history).value_or(first).move != first.move);
    QVERIFY(!revise(history, 0, first.move, ""));
    QCOMPARE(revise(history, 0, "", "Use fewer pipeline stages.").value_or(Revision{}).summary,
             "Set num_stages to 2 for k");
    QCOMPARE(revise(history, 0, "", "Raise num_warps to 8.").value_or(Revision{}).summary,
             "Set num_warps to 8 for k");
}

void TritonTest::tellsAKernelFromAPlainModule() {
    const Task module = loadTask("torch_swish");
    QVERIFY(hasKernel(task_, task_.reference()));
    QVERIFY(!hasKernel(module, module.reference()));
    QVERIFY(!suggest(historyOf(module, module.reference())));
    QVERIFY(!hasKernel(module, imports + flat));
    const Task native = loadTask("softmax");
    QVERIFY(hasKernel(native, native.reference()));
}

void TritonTest::tunesOnlyTheSettingsOfCuda() {
    const Task task = loadTask("softmax");
    History history = historyOf(task, task.reference());
    QVERIFY(suggest(history).value_or(Suggestion{}).move.starts_with("hold"));
    QVERIFY(tune(history, 0).value_or(Revision{}).move.starts_with("block"));
}

void TritonTest::rewritesTheCudaOfPyTorchCandidates() {
    const Task task = loadTask("torch_swish");
    const std::string kernel = R"(
__global__ void swish(const float* x, float* y, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = x[i] / (1 + expf(-x[i]));
}
)";
    const std::vector<std::array<std::string, 3>> forms{
        {"", R"(extern "C" void go(const float* x, float* y, int n, cudaStream_t stream) {
    swish<<<(n + 31) / 32, 32, 0, stream>>>(x, y, n);
})",
         "\n/* python\nclass ModelNew(Model):\n    pass\n*/\n"},
        {"import torch\nsource = '''", R"(torch::Tensor go(torch::Tensor x) {
    auto y = torch::empty_like(x);
    const int n = x.numel();
    const int threads = 32;
    swish<<<(n + threads - 1) / threads, threads>>>(x.data_ptr<float>(), y.data_ptr<float>(), n);
    return y;
})",
         "\n'''\nmodule = load_inline('m', [], [source])\n"}};
    for (const auto& [before, launcher, after] : forms) {
        const History history = historyOf(task, before + kernel + launcher + after);
        QVERIFY(hasKernel(task, history.trials[0].source));
        const Suggestion suggestion = suggest(history).value_or(Suggestion{});
        for (const auto& revision : {revise(history, 0, suggestion.move, ""), tune(history, 0)}) {
            const std::string source = revision.value_or(Revision{}).source;
            QVERIFY2(source.starts_with(before) && source.ends_with(after), source.c_str());
            QVERIFY(source != history.trials[0].source && hasKernel(task, source));
        }
        VERIFY_CONTAINS(tune(history, 0).value_or(Revision{}).summary, "256");
    }
}

QTEST_GUILESS_MAIN(TritonTest)
#include "tst_triton.moc"
