// PyTorch tasks through the real worker and interpreter, on whichever device `auto` finds.

#include "evaluate/evaluator.h"
#include "metrics/listing.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/process.h"
#include "support/python.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"

#include <algorithm>

#include <fmt/core.h>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

std::string sample(const std::string& name) {
    return readText(dataPath("pytorch/" + name), limits::sourceBytes);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// The verdict and the detail, so that a failed comparison shows why.
std::string outcomeOf(const Evaluation& evaluation) {
    return fmt::format("{}: {}", evaluation.verdict ? verdictName(*evaluation.verdict) : "none",
                       evaluation.detail);
}

std::string flagsOf(const Evaluation& evaluation) {
    return join(evaluation.flags, "\n");
}

Evaluation check(Evaluator& evaluator, const std::string& source, bool allowLibrary = true) {
    return evaluator.evaluate(
        {.source = source, .lastStage = Stage::Check, .allowLibrary = allowLibrary});
}

Task taskFrom(const std::string& source, const TaskOptions& options = {}) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "sample.py", source);
    return loadTask((folder.path() / "sample.py").string(), options);
}

std::string referenceError(const Task& task, const WorkerOptions& options = {}) {
    return errorFrom([&] {
        Evaluator evaluator(task, options);
        check(evaluator, task.reference());
    });
}

/// A candidate for conv_norm.py. `compute` sets y, as it is before the gain.
std::string convNormWith(const std::string& constructor, const std::string& compute) {
    return fmt::format(R"(import torch
from torch import nn
import torch.nn.functional as F
class ModelNew(nn.Module):
    def __init__(self, c, groups, bias_shape):
        super().__init__()
        self.groups = groups
        {}
    def forward(self, x, gain):
        {}
        y = y * gain + self.bias
        return y, y.flatten(1).argmax(1)
)",
                       constructor, compute);
}

std::string linearGeluWith(const std::string& body) {
    return "import torch\nclass ModelNew(Model):\n    def forward(self, x):\n        y = "
           "super().forward(x)\n        " +
           body + "\n";
}

} // namespace

class TestPyTorch : public QObject {
    Q_OBJECT

    std::optional<Evaluator> linearGelu_;
    std::optional<Evaluator> convNorm_;
    bool onGpu_ = false;

private slots:
    void initTestCase() {
        linearGelu_.emplace(loadTask("torch_linear_gelu"), WorkerOptions());
        convNorm_.emplace(taskFrom(sample("conv_norm.py"), {.sizes = {"channels=8"}}),
                          WorkerOptions());
        onGpu_ = linearGelu_->device().kind == DeviceKind::Gpu;
    }

    void describesTheReference() {
        const Evaluation found = check(*convNorm_, sample("conv_norm.py"));
        VERIFY_CONTAINS(outcomeOf(found), "correct: ");
        VERIFY_CONTAINS(found.interface, "`bias_shape`: (8, 1, 1)"); // It follows `channels`.
        VERIFY_CONTAINS(found.interface, "`conv.weight`: float32 [8, 8, 3, 3]");
        VERIFY_CONTAINS(found.interface, "`gain`: 1.5");
        VERIFY_CONTAINS(found.interface, "`output[1]`: int64");
        VERIFY_CONTAINS(found.checkedSizes.at(0), "channels=8");
        QCOMPARE(contains(found.checkedSizes.at(0), "batch_size=64"), onGpu_);
        QCOMPARE(contains(flagsOf(found), "reduced_sizes"), !onGpu_);
    }

    void runsTheQuickForm() {
        const Evaluation found = linearGelu_->evaluate({.source = sample("linear_gelu.cu")});
        VERIFY_CONTAINS(outcomeOf(found), "correct: ");
        QVERIFY(std::ranges::count(found.kernels, "finish", &KernelProfile::name) == 1);
        QCOMPARE(found.timings.empty(), !onGpu_);
        QCOMPARE(found.peakBytes.has_value(), onGpu_);
    }

    void runsATaskInWords() {
        const TemporaryFolder folder;
        writeFile(folder.path() / "gate.md", "Gate each element.\n\n```python\n" +
                                                 loadTask("torch_swish").reference() + "```\n");
        Evaluator evaluator(loadTask((folder.path() / "gate.md").string()), {});
        VERIFY_CONTAINS(outcomeOf(check(evaluator, sample("swish.cu"))), "correct: ");
    }

    void letsAWholeModelPackItsWeights() {
        Evaluator evaluator(loadTask("torch_mlp_block"), {});
        const Evaluation found = check(evaluator, sample("mlp_block.cu"), false);
        VERIFY_CONTAINS(outcomeOf(found), "correct: ");
        QVERIFY(!contains(flagsOf(found), "unmatched_weights"));
    }

    void blamesTheQuickForm_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("expected");
        QTest::newRow("CUDA") << "erff(" << "erg(" << "compile_error: Line 10: ";
        QTest::newRow("no block") << "/* python" << "/*" << "compile_error: A .cu candidate";
        QTest::newRow("type") << "finish(y, x, self" << "finish(y, x.double(), self"
                              << "Line 24: TypeError: launch_finish's parameter x points to float";
        QTest::newRow("overrun") << "y[i] = 0.5f" << "y[i + 1] = y[i] = 0.5f"
                                 << (onGpu_ ? "wrong: " : "runtime_error: ");
    }

    void blamesTheQuickForm() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, expected);
        const std::string source =
            replaced(sample("linear_gelu.cu"), from.toStdString(), to.toStdString());
        VERIFY_CONTAINS(outcomeOf(check(*linearGelu_, source)), expected.toStdString());
    }

    void runsTriton() {
        const std::string source = sample("linear_gelu_triton.py");
        VERIFY_CONTAINS(outcomeOf(check(*linearGelu_, source, false)), "correct: ");
        const Evaluation broken = check(*linearGelu_, replaced(source, "tl.dot(", "tl.dott("));
        VERIFY_CONTAINS(outcomeOf(broken), "compile_error: ");
        VERIFY_CONTAINS(broken.detail, "Line 22: ");
    }

    void listsTheQuickFormAndTriton() {
        const auto lineOf = [](const Listings& listings, std::string_view opcode) {
            for (const ListedFunction& function : listings.ptx.functions) {
                for (const ListingRow& row : function.rows) {
                    if (contains(row.text, opcode)) {
                        return std::to_string(row.line);
                    }
                }
            }
            return "none: " + listings.ptx.problem;
        };
        const std::string quick = sample("linear_gelu.cu");
        const std::string store = lineOf(linearGelu_->listings(quick, false), "st.global");
        VERIFY_CONTAINS(splitLines(quick).at(std::stoi(store) - 1), "] = ");

        const std::string triton = sample("linear_gelu_triton.py");
        QVERIFY(linearGelu_->listings(triton, false).needsRun);
        QCOMPARE(lineOf(linearGelu_->listings(triton, true), "st.global"), "28");
        VERIFY_CONTAINS(linearGelu_->listings(sample("swish_inline.py"), true).ptx.problem,
                        "from a string");
    }

    void loadInlineNeedsAGpu() {
        if (onGpu_) {
            QSKIP("buildsLoadInline covers it");
        }
        // Not even a candidate that catches the refusal is judged by its fallback.
        const std::string source = "from torch.utils.cpp_extension import load_inline\ntry:\n"
                                   "    load_inline('a', '', cuda_sources='int a;')\n"
                                   "except Exception:\n    pass\n" +
                                   linearGeluWith("return y * 0");
        VERIFY_CONTAINS(outcomeOf(check(*linearGelu_, source)), "unsupported: ");
    }

    void buildsLoadInline() {
        if (!onGpu_) {
            QSKIP("It needs a GPU");
        }
        Evaluator evaluator(loadTask("torch_swish"), {});
        VERIFY_CONTAINS(outcomeOf(check(evaluator, sample("swish_inline.py"), false)), "correct: ");
    }

    void showsABuildErrorThatWasCaught() {
        const Evaluation found =
            check(*linearGelu_, "from torch.utils.cpp_extension import load_inline\ntry:\n"
                                "    load_inline('a', 'int a = b;', no_implicit_headers=True)\n"
                                "except Exception:\n    pass\n" +
                                    linearGeluWith("return y"));
        VERIFY_CONTAINS(flagsOf(found), "build_failed: ");
        VERIFY_CONTAINS(flagsOf(found), "not declared");
    }

    void judgesPython_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("detail");
        QTest::newRow("strided") << "return y.t().contiguous().t()" << "correct" << "";
        QTest::newRow("syntax") << "return (y" << "compile_error" << "Line 5: SyntaxError";
        QTest::newRow("raises") << "return y.nothing" << "runtime_error" << "Line 5: Attribute";
        QTest::newRow("exits") << "raise SystemExit(0)" << "runtime_error" << "SystemExit";
        QTest::newRow("crashes") << "import os; os.abort()" << "runtime_error" << "SIGABRT";
        QTest::newRow("nothing") << "return None" << "wrong" << "returned None";
        QTest::newRow("tuple") << "return (y,)" << "wrong" << "returned output[0]";
        QTest::newRow("dtype") << "return y.double()" << "wrong" << "is float64";
        QTest::newRow("shape") << "return y[None]" << "wrong" << "has the shape";
        QTest::newRow("subclass") << "return y.as_subclass(type('Lazy', (torch.Tensor,), {}))"
                                  << "wrong" << "of type Lazy";
        QTest::newRow("unwritten") << "del y; return torch.empty_like(x)" << "wrong" << "nan";
        QTest::newRow("input") << "x.zero_(); return y" << "wrong" << "changed the input x";
        QTest::newRow("finalizer") << "import weakref; z = y * 0; weakref.finalize(x, z.copy_, y); "
                                      "return z"
                                   << "wrong" << "are wrong";
        QTest::newRow("tf32") << "torch.backends.cuda.matmul.allow_tf32 = True; return y"
                              << "rejected" << "TF32";
    }

    void judgesPython() {
        QFETCH(QString, body);
        QFETCH(QString, verdict);
        QFETCH(QString, detail);
        const std::string found =
            outcomeOf(check(*linearGelu_, linearGeluWith(body.toStdString())));
        VERIFY_CONTAINS(found, verdict.toStdString() + ": ");
        VERIFY_CONTAINS(found, detail.toStdString());
    }

    void putsTf32Back() {
        const Evaluation found =
            check(*linearGelu_, "import torch\ntorch.set_float32_matmul_precision('high')\n" +
                                    linearGeluWith("return y"));
        VERIFY_CONTAINS(outcomeOf(found), "correct: ");
        VERIFY_CONTAINS(flagsOf(found), "tf32_reset");
    }

    void endsAHang() {
        const Evaluation found = linearGelu_->evaluate(
            {.source = linearGeluWith("while True: pass"), .timeoutSeconds = 1});
        VERIFY_CONTAINS(outcomeOf(found), "timeout: ");
    }

    void givesCandidatesTheWeights_data() {
        QTest::addColumn<QString>("constructor");
        QTest::addColumn<QString>("compute");
        const QString layers =
            "self.conv = nn.Conv2d(c, c, 3); self.norm = nn.GroupNorm(groups, c)";
        const QString bias = "self.bias = nn.Parameter(torch.randn(bias_shape))";
        const QString plain = "y = self.norm(self.conv(x))";
        QTest::newRow("another order") << bias + "; " + layers << plain;
        QTest::newRow("initialised again")
            << layers + "; " + bias + "; nn.init.trunc_normal_(self.conv.weight)" << plain;
        QTest::newRow("renamed")
            << "self.first = nn.Conv2d(c, c, 3); self.gamma = nn.Parameter(torch.ones(c)); "
               "self.beta = nn.Parameter(torch.zeros(c)); " +
                   bias
            << "y = F.group_norm(self.first(x), self.groups, self.gamma, self.beta)";
        QTest::newRow("packed") << bias + "; " + layers + "; self.w = self.conv.weight.flip(2)"
                                << "y = self.norm(F.conv2d(x, self.w.flip(2), self.conv.bias))";
        QTest::newRow("packed in place")
            << bias + "; " + layers + "; self.norm.weight.data.mul_(2); self.norm.bias.data *= 2"
            << "y = self.norm(self.conv(x)) / 2";
        QTest::newRow("taken from a layer")
            << bias + "; self.conv = nn.Conv2d(c, c, 3); n = nn.GroupNorm(groups, c); "
                      "self.both = nn.Parameter(torch.stack([n.weight, n.bias]))"
            << "y = F.group_norm(self.conv(x), self.groups, *self.both)";
    }

    void givesCandidatesTheWeights() {
        QFETCH(QString, constructor);
        QFETCH(QString, compute);
        const Evaluation found =
            check(*convNorm_, convNormWith(constructor.toStdString(), compute.toStdString()));
        VERIFY_CONTAINS(outcomeOf(found), "correct: ");
        QVERIFY(!contains(flagsOf(found), "unmatched_weights"));
    }

    void defaultWeightsHideNothing() {
        const Evaluation found =
            check(*convNorm_, convNormWith("self.conv = nn.Conv2d(c, c, 3); self.bias = "
                                           "nn.Parameter(torch.randn(bias_shape))",
                                           "y = F.group_norm(self.conv(x), self.groups)"));
        VERIFY_CONTAINS(outcomeOf(found), "wrong: ");
        VERIFY_CONTAINS(flagsOf(found), "no place for norm.weight, norm.bias");
    }

    void namesTheFaultOfABadTask() {
        const std::string task = sample("conv_norm.py");
        VERIFY_CONTAINS(referenceError(taskFrom(replaced(task, "self.conv(x)", "self.con(x)"))),
                        "Line 16: AttributeError");
        VERIFY_CONTAINS(referenceError(taskFrom("import absent_package\n" + task)),
                        "-m pip install absent_package");
    }

    void namesWhatTheInterpreterLacks() {
        const Task task = loadTask("torch_swish");
        VERIFY_CONTAINS(referenceError(task, {.python = "/bin/true"}), "is not Python 3.10");
        const TemporaryFolder bare;
        Process({.command = {findPython(""), "-m", "venv", "--without-pip", bare.path()}}).wait({});
        VERIFY_CONTAINS(referenceError(task, {.python = bare.path()}), "has no PyTorch");
    }
};

QTEST_GUILESS_MAIN(TestPyTorch)
#include "tst_pytorch.moc"
