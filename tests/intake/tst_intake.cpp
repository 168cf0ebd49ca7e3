// What is proposed for users' own files. Nothing is compiled here: tst_intake_runs does that.

#include "cli/program.h"
#include "intake/task_writer.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"

using namespace warpsmith;
using namespace warpsmith::intake;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

namespace {

/// "x f32 in[n]; a=2": all but the sizes and the streams.
std::string summaryOf(const Proposal& proposal) {
    std::vector<std::string> parts;
    for (const ProposedArgument& each : proposal.arguments) {
        const std::string values = each.values.text.empty() ? "" : "=" + each.values.text;
        if (each.buffer) {
            parts.push_back(fmt::format("{} {} {}[{}]{}", each.name, each.type.text, each.role.text,
                                        each.shape.text, values));
        } else if (!values.empty() && each.values.text != each.name) {
            parts.push_back(each.name + values);
        }
    }
    return join(parts, "; ");
}

std::string notesOf(const Proposal& proposal) {
    std::string text;
    for (const Note& note : proposal.notes) {
        text += note.text();
    }
    return text;
}

Proposal proposeFor(const std::string& name, const std::string& source) {
    const TemporaryFolder folder;
    writeFile(folder.path() / name, source);
    return propose(folder.path() / name);
}

} // namespace

class TestIntake : public QObject {
    Q_OBJECT

private slots:
    void proposesArguments_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("also"); // In the call or the notes.
        const auto row = [](const char* file, const char* arguments, const char* also = "") {
            QTest::newRow(file) << arguments << also;
        };
        row("adam.cu", "p f32 inout[n]; m f32 inout[n]; v f32 inout[n]=0.5..1.5; g f32 in[n]; "
                       "lr=0.1; beta1=0.9; beta2=0.999; eps=1e-5; step=1");
        row("block_sums.cu", "g_in i32 in[n]; g_out i32 out[(n + 511) / 512]", "block, 1024>>>");
        row("blur.cu", "image f32 in[height, width]; filter f32 in[filterSize, filterSize]; output "
                       "f32 out[height - filterSize + 1, width - filterSize + 1]");
        row("bodies.cu",
            "bodies f32 in[settings_count, 4]; velocity f32 inout[settings_count, 3]; "
            "settings_dt=0.1",
            "Settings{settings_dt, settings_count}");
        row("byte_histogram.cu", "bytes u8 in[size]=0..256; bins u32 inout[256]=0");
        row("coarse_transpose.cu", "out f32 out[width, height]; in f32 in[height, width]",
            "block(32, 8)");
        row("conv_nchw.cu", "x f32 in[batch, in_c, in_h, in_w]; w f32 in[out_c, in_c, ksize, "
                            "ksize]; y f32 out[batch, out_c, in_h - ksize + 1, in_w - ksize + 1]; "
                            "out_h=in_h - ksize + 1; out_w=in_w - ksize + 1; stride=1; pad=0");
        row("embedding.cu",
            "ids i64 in[tokens]=0..vocab; table bf16 in[vocab, dim]; out bf16 out[tokens, dim]");
        row("fixed_size.cu", "a i32 in[1000]; b i32 in[1000]; c i32 out[1000]", "grid(4)");
        row("half_rows.cu",
            "x f16 in[tokens, width]; gain f16 in[width]; y f16 out[tokens, width]; epsilon=1e-5",
            "ops::launch_norm(");
        row("host_wrapper.cu", "grey u8 out[height, width]; rgb u8 in[height, width, 3]",
            "block(32, 8)");
        row("jacobi.cu", "now f64 in[ny, nx]; next f64 inout[ny, nx]");
        row("project/src/dot.cu", "a f32 in[n]; b f32 in[n]; result f32 inout[1]=0");
        row("row_softmax.cu", "out f32 out[rows, C]; in f32 in[rows, C]", "grid(rows)");
        row("saxpy_program.cu", "a=2; x f32 in[n]; y f32 inout[n]", "grid((n + 127) / 128)");
        row("sparse_rows.cu",
            "ptr i32 in[num_rows + 1]=0..nnz; cols i32 in[nnz]=0..num_rows; vals f32 in[nnz]; x "
            "f32 in[num_rows]; y f32 out[num_rows]",
            "generate.cpp fills ptr");
        row("halo.cu", "in i32 in[n + 6]; out i32 out[n]", "multiple of 128");
        row("grid_group.cu", "v f32 inout[n]; f=0.5", "grid((n + 255) / 256)");
        row("strided_gemm.cu", "alpha=1.5; a f64 in[m, k]; lda=k; b f64 in[k, n]; ldb=n; beta=0.5; "
                               "c f64 inout[m, n]; ldc=n");
        row("thread_per_column.cu", "x f32 inout[rows, cols]; bias f32 in[cols]",
            "cols to be at most 1024");
        row("tiled_product.cu", "A f32 in[N, N]; B f32 in[N, N]; C f32 out[N, N]",
            "N to be a multiple of 16");
        row("torch_extension.cu", "gate f32 in[numel]; up f32 in[numel]; out f32 out[numel]",
            "leaves out swiglu");
        row("two_passes.cu", "x f32 in[n]; workspace f32 scratch[(n + 255) / 256]; norm f32 out[1]",
            "l2_norm(");
        row("vector_relu.cu", "in f32 in[n]; out f32 out[n]", "n to be a multiple of 4");
        row("warp_rows.cu", "in f32 in[rows, cols]; out f32 out[rows]", "grid((rows + 7) / 8)");
        row("attention_function.py",
            "q f32 input[batch, heads, length, size]; k f32 input[batch, heads, length, size]; v "
            "f32 input[batch, heads, length, size]; temperature=1.5");
        row("feed_forward.py", "x f32 input[batch, dim]", "class Model(FeedForward)");
        row("product_function.py", "a f32 input[M, K]; b f32 input[K, N]", "leaves out `a = torch");
        row("root_mean_square.py", "x f32 input[batch, features]; weight f32 input[features]");
        row("small_net.py", "image f32 input[batch, 3, height, width]", "class Model(Net)");
        row("token_model.py", "tokens i64 input[batch, length]=0..vocab_size");
    }

    void proposesArguments() {
        QFETCH(QString, arguments);
        QFETCH(QString, also);
        const Proposal proposal = propose(dataPath("own") / QTest::currentDataTag());
        QCOMPARE(summaryOf(proposal), arguments.toStdString());
        VERIFY_CONTAINS(proposal.call.text + notesOf(proposal), also.toStdString());
        QCOMPARE(taskOf(proposal).kind == TaskKind::Native, proposal.kind == Proposal::Kind::Cuda);
    }

    void agreesWithWrittenTasks() {
        for (const auto& folder : fs::directory_iterator(dataPath("unseen"))) {
            const Task written = loadTask(folder.path());
            const Task proposed = taskOf(propose(folder.path() / "reference.cu"));
            QCOMPARE(proposed.reference(), written.reference());
            Size size;
            for (const Argument& argument : written.arguments) {
                if (argument.role == Role::Scalar) {
                    size.values.emplace_back(argument.name,
                                             numberAt(*argument.value, written.timed[0]));
                }
            }
            for (std::size_t at = 0; at < written.arguments.size(); ++at) {
                const Argument& argument = proposed.arguments.at(at);
                // No source tells that nobody wants an intermediate buffer.
                const Role role = written.arguments[at].role;
                QCOMPARE(argument.role, role == Role::Scratch ? Role::Out : role);
                QCOMPARE(argument.type, written.arguments[at].type);
                QCOMPARE(elementCount(argument, size),
                         elementCount(written.arguments[at], written.timed[0]));
            }
        }
    }

    void readsWindowsFilesAndSaysWhatItCannotFollow() {
        const Proposal proposal =
            proposeFor("WIN.CU", "\xEF\xBB\xBF#define AT(i) \\\r\n  (2 * (i))\r\n__global__ void "
                                 "k(float* y, float* z, int n) {\r\n"
                                 "  int i = blockIdx.x * 64 + threadIdx.x;\r\n  if (i < n) y[AT(i) "
                                 "+ 1] = y[AT(i)];\r\n  elsewhere(z);\r\n}\r\n");
        QCOMPARE(proposal.arguments[0].shape.text, "n, 2");
        QCOMPARE(proposal.arguments[1].shape.basis, Basis::Unsure);
        VERIFY_CONTAINS(notesOf(proposal), "z could not be followed");
        VERIFY_CONTAINS(taskOf(proposal).text("task.toml"), "shape (unsure)");
    }

    void passesOverAKernelThatNoTaskCanCall() {
        const Proposal proposal =
            proposeFor("a.cu", "__global__ void rows(float** x, float** y) {}\n"
                               "__global__ void zero(float* y) { y[threadIdx.x] = 0; }");
        QCOMPARE(proposal.entry, "zero");
        QCOMPARE(proposal.entries.size(), 2U);
    }

    void refusesWhatCannotBeATask() {
        const auto error = [](const char* name, const std::string& source) {
            return errorFrom([&] { proposeFor(name, source); });
        };
        VERIFY_CONTAINS(error("a.cu", " \n"), "holds no source text");
        VERIFY_CONTAINS(error("a.cpp", "int x;"), "neither CUDA nor Python");
        VERIFY_CONTAINS(error("a.cu", "int main() {}"), "defines no __global__ kernel");
        VERIFY_CONTAINS(error("a.cu", "__global__ void k(int n) {}"), "takes no pointer");
        VERIFY_CONTAINS(error("a.cu", "__global__ void k(float** rows) {}"), "float** rows");
        VERIFY_CONTAINS(error("a.cu", std::string(1000, '(')), "deeper than the limit");
        VERIFY_CONTAINS(error("a.py", "def f(:"), "does not parse");
        VERIFY_CONTAINS(error("a.py", "x = 1"), "defines no module");
        std::string bomb = "#define M0 x x\n";
        for (int level = 1; level < 30; ++level) {
            bomb += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
        }
        VERIFY_CONTAINS(error("a.cu", bomb + "M29"), "macros expand past the limit");
    }

    void everyTruncatedFileGetsAProposalOrAnError() {
        for (const char* name :
             {"bodies.cu", "torch_extension.cu", "half_rows.cu", "feed_forward.py"}) {
            const std::string source = readText(dataPath("own") / name, limits::sourceBytes);
            for (std::size_t length = 1; length < source.size(); length += 13) {
                const std::string error =
                    errorFrom([&] { taskOf(proposeFor(name, source.substr(0, length))); });
                QVERIFY2(error == "(nothing was thrown)" || contains(error, "; "),
                         error.c_str()); // With a cure.
            }
        }
        const Proposal endless =
            proposeFor("a.cu", "__device__ int f(int i) { return f(i) + f(i); }\n"
                               "__global__ void k(float* y, int n) { for (;;) y[f(n)] = 0; }");
        QCOMPARE(endless.arguments[0].shape.basis, Basis::Unsure);
    }

    void carriesHeadersFromAboveItsFolder() {
        const TemporaryFolder folder;
        writeTask(propose(dataPath("own/project/src/dot.cu")), folder.path() / "dot");
        const Task task = loadTask(folder.path() / "dot");
        QCOMPARE(task.referenceFile, "src/reference.cu");
        VERIFY_CONTAINS(task.text("include/common.cuh"), "typedef float real");
    }

    void aKernelBenchFileStaysAsItIs() {
        const Task bundled = loadTask("torch_swish");
        Program program;
        program.write("swish.py", bundled.reference());
        QCOMPARE(program.run({"init", "swish.py", "--size", "rows=64"}).status, 0);
        const Task task = loadTask(program.path("swish"));
        QCOMPARE(task.reference(), bundled.reference());
        QCOMPARE(task.sizeOverrides.at("rows"), "64");
    }

    void theCommandCorrectsAndNeverReplaces() {
        Program program;
        const std::string source = readText(dataPath("own/saxpy_program.cu"), limits::sourceBytes);
        program.write("saxpy.cu", source);
        const Outcome first = program.run({"init", "saxpy.cu", "--arg", "x.shape=n + extra",
                                           "--arg", "a.value=-3", "--size", "extra=4,2"});
        QCOMPARE(first.status, 0);
        VERIFY_CONTAINS(first.out, "inout ?");
        const Task task = loadTask(program.path("saxpy"));
        QCOMPARE(elementCount(task.arguments.at(2), task.timed.at(0)), (1 << 22) + 4);
        QCOMPARE(numberAt(*task.arguments.at(1).value, task.timed.at(0)), -3.0);
        QVERIFY(!contains(task.reference(), "main") && !contains(task.reference(), "Runs it once"));
        VERIFY_CONTAINS(program.read("saxpy/task.toml"), "# guessed: role, shape");

        QCOMPARE(program.run({"init", "saxpy.cu", "--json"}).json().at("task").get<std::string>(),
                 "saxpy-2");
        for (const auto& [flag, value, message] :
             {std::tuple("-o", "saxpy", "nothing is replaced"),
              {"-o", "saxpy.cu", "nothing is replaced"},
              {"--entry", "main", "choose one of: saxpy"},
              {"--arg", "y.role=in", "nothing would be checked"},
              {"--arg", "y", "NAME.FIELD=TEXT"}}) {
            const Outcome refused = program.run({"init", "saxpy.cu", flag, value});
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, message);
        }
        QVERIFY(loadTask(program.path("saxpy")).files == task.files);
        QCOMPARE(program.read("saxpy.cu"), source);
        QCOMPARE(std::distance(fs::directory_iterator(program.path("")), {}), 3);
    }
};

QTEST_GUILESS_MAIN(TestIntake)
#include "tst_intake.moc"
