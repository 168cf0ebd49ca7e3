// Searches each sample kernel, then runs every candidate on the CPU beside the original.

#include "searches.h"

#include "builtin/analysis/names.h"
#include "builtin/syntax/edits.h"
#include "support/files.h"
#include "support/text.h"
#include "testing/testing.h"

#include <QProcess>

#include <fmt/core.h>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

struct Sample {
    std::string name;
    std::string first;     ///< The rules of the first move; empty if there should be none.
    std::string forbidden; ///< Rules that would change the result.
    std::string a = "m*n";
    std::string b = "m*n";
    std::string out = "m*n";
    std::string later;              ///< A rule that must have its turn, if it is not the first.
    std::vector<std::string> moves; ///< If any, these are made in the place of later rounds.
};

const std::vector<Sample> samples{
    {"macro_stride", "coarsen+restrict"},
    {"twice_in_helper", "coarsen+recast+restrict"},
    {"flat_bias", "coarsen+restrict", "", "m*n", "n"},
    {"wrong_axes", "swap"},
    {"stencil", "coarsen+restrict"},
    {"shorter_output", "coarsen+restrict"},
    {"batched_rows", "coarsen+restrict", "", "m*n", "m"},
    {"in_place",
     "fuse",
     "",
     "m*n",
     "m*n",
     "m*n",
     "",
     {"coarsen twice copiesX=4 threadsX=256; restrict twice",
      "coarsen twice copiesX=2 threadsX=64"}},
    {"capped_grid", "restrict", "coarsen block"},
    {"product_pointers", "tile+restrict", "", "m*k", "k*n"},
    {"flat_product", "tile+promote+unflatten+restrict", "", "m*k", "k*n"},
    {"blur", "coarsen+restrict", "", "m*n", "25"},
    {"filter_1d", "coarsen+restrict", "", "m*n", "k"},
    {"row_statistics", "spread+restrict", "", "m*n", "m"},
    {"row_passes", "hold+restrict"},
    {"matrix_vector", "spread+promote+restrict", "", "m*n", "n", "m"},
    {"row_recurrence", "block", "spread"},
    {"shuffle_dot", "gather", "", "m*n", "m*n", "1"},
    {"two_stage_max", "spread+recast+restrict", "", "m*n", "1", "1", "gather"},
    {"segment_sums", "restrict", "gather tune", "m*n", "1", "(m*n+63)/64"},
    {"image_histogram", "privatise+restrict", "", "m*n", "1", "16"},
    {"atomic_sum", "privatise+restrict", "", "m*n", "1", "1"},
    {"flat_transpose", "stage+unflatten"},
    {"shared_transpose", "pad"},
    {"shared_product", "tune", "", "m*k", "k*n"},
    {"block_per_row", "tune"},
    {"fixed_width", "unroll+restrict", "tune", "m*64", "1", "m*64"},
    {"while_norm", "spread+recast+restrict", "", "m*n", "m*n", "m"},
    {"bumped_dot", "spread+recast+restrict", "", "m*n", "m*n", "m"},
    {"pointer_range", "spread+recast+restrict", "", "m*n", "m*n", "m"},
    {"old_c_softmax", "hold+recast+invert+restrict"},
    {"arg_max", "spread+restrict", "", "m*n", "m*n", "m"},
    {"last_arg_min", "spread+recast+restrict", "", "m*n", "m*n", "m"},
    {"block_per_element", "coarsen+recast+restrict"},
    {"block_per_cell", "coarsen+recast+swap+restrict", "", "m*n", "n"},
    {"single_block", "coarsen+recast+restrict"},
    {"single_thread", "spread+recast+restrict", "", "m*n", "m*n", "1"},
    {"single_thread_scan", "restrict", "spread coarsen"},
    {"narrow_grid_sum", "widen", "", "m*n", "m*n", "1"},
    {"struct_rows", "hold+recast+restrict"},
    {"wrong_axes_3d", "swap", "", "2*m*n", "m*n", "2*m*n"},
    {"wrong_axes_flat", "coarsen+unflatten+swap+restrict", "", "m*n", "n"},
    {"wrong_axes_strip", "coarsen+recast+swap+restrict"},
    {"column_major", "swap", "", "m*k", "k*n"},
    {"flat_tile", "pad"},
    {"dynamic_tile", "pad"},
    {"tiny_tree", "tune", "", "m*n", "m*n", "m"},
    {"moved_parameters", "spread+recast+restrict"},
    {"column_sums", "spread+recast+restrict", "", "m*n", "m*n", "n"},
    {"count_down", "spread+recast+restrict", "", "m*n", "1", "m"},
    {"arg_max_by_place", "spread+recast+restrict", "", "m*n", "1", "m"},
    {"loop_in_helper", "spread+recast+restrict", "", "m*n", "1", "m"},
    {"constant_stride", "coarsen+recast+restrict"},
    {"chunk_per_thread", "spread+recast+restrict"},
    {"auto_types", "spread+recast+restrict", "", "m*n", "1", "m"},
    {"wrong_axes_flat_3d", "coarsen+unflatten+swap+restrict", "", "20*m*n", "1", "20*m*n"},
    {"bare_check", "spread+restrict", "", "m*n", "1", "m"},
    {"narrow_while", "widen+recast", "", "m*n", "1", "1"},
    {"held_passes", "hold+invert+restrict", "", "m*n", "n"},
    {"running_rows", "scan+restrict"},
    {"stored_recurrence", "scan+carry+restrict"},
    {"shuffle_scan", "chain"},
    {"lone_running_max", "chain"},
    {"segment_scan", "restrict", "chain"},
    {"three_maps", "fuse", "", "m*n", "n"},
    {"rows_then_map", "hold+restrict", "", "m*n", "m*n", "m*n", "fuse"},
    {"map_then_neighbours", "coarsen+restrict", "fuse"},
    {"batched_distances", "tile+restrict", "", "2*k*m", "2*n*k", "2*m*n"},
    {"ragged_rows",
     "spread+restrict",
     "",
     "24*m*n",
     "m*n",
     "m*n",
     "",
     {"spread weigh early=1 lanes=4 unroll=2"}},
    {"short_rows",
     "spread+restrict",
     "",
     "m*n",
     "1",
     "m*n",
     "",
     {"spread centre lanes=8 unroll=4", "spread centre lanes=8 unroll=8 width=4",
      "spread centre lanes=64 unroll=4 width=4"}},
    {"from_one", "stage+recast"},
    {"viewed_batches", "stage+recast", "", "k*m*n", "1", "k*m*n"},
    {"block_loop", "coarsen+recast+restrict", "", "m*n", "m"},
    {"peeled_digits", "stage+recast+unflatten", "", "3*m*n", "1", "3*m*n"},
    {"bundled_rows", "stage+recast"},
    {"flat_batches",
     "tile+unflatten+restrict",
     "",
     "2*m*k",
     "2*k*n",
     "2*m*n",
     "",
     {"block product threadsX=16 threadsY=4; unflatten product"}},
    {"carved_output", "fuse", "", "m*n", "1", "2*m*n", "", {"block shift threadsX=64"}},
    {"thread_shares", "spread+recast+restrict", "", "m*n", "1", "128"},
    {"mapped_twice", "fuse", "", "m*n", "1", "m*n", "", {"coarsen map copiesX=4 threadsX=256"}},
};

/// A source as plain C++ in a namespace of its own, with each launch made a call.
std::string enclosed(const std::string& source, const std::string& space, bool forCpu) {
    using namespace builtin;
    Names names;
    names.read({source});
    Edits edits;
    for (const Node* linkage : names.tree().root()->find("linkage_specification")) {
        const Node* body = linkage->field("body");
        edits.replace(linkage->begin, body->begin,
                      body->is("declaration_list") ? "inline namespace linked " : "");
    }
    for (const Variable& array : names.variables()) {
        if (forCpu && array.isShared() && array.dimensions.empty() && array.array) {
            edits.replace(array.declaration,
                          fmt::format("static {} {}[12288];", array.type, array.name));
        }
    }
    for (const Node* launch : forCpu ? names.tree().root()->find("kernel_call_syntax") : Nodes{}) {
        const Node* call = launch->parent;
        edits.replace(call,
                      fmt::format("cpu::launch({}, {}, [&] {{ {}{}; }})",
                                  launch->operands()[0]->text, launch->operands()[1]->text,
                                  call->field("function")->text, call->field("arguments")->text));
    }
    std::string text = fmt::format("namespace {} {{\n{}\n}}\n", space, edits.apply(source));
    for (const auto& [name, macro] : names.macros()) {
        text += fmt::format("#undef {}\n", name);
    }
    return text;
}

/// Empty if the program succeeds; otherwise the end of what it printed.
std::string failureOf(const std::string& program, const std::vector<std::string>& arguments) {
    QStringList list;
    for (const std::string& argument : arguments) {
        list << QString::fromStdString(argument);
    }
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QString::fromStdString(program), list);
    const bool fine = process.waitForFinished(600'000) &&
                      process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return fine ? "" : "failed: " + lastLines(process.readAll().toStdString(), 12);
}

} // namespace

class TestRewrites : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        std::string program = "#include \"cpu_cuda.h\"\n";
        std::string cases;
        for (const Sample& sample : samples) {
            const Task task = sampleTask(sample.a, sample.b, sample.out);
            builtin::History history = historyOf(task, sampleSource(sample.name));
            // Two gains, then ties: so moves are stacked, and then the other rules get their turn.
            const bool plain = sample.forbidden.empty() && sample.later.empty();
            const bool large = contains(sample.first, "tile") || contains(sample.first, "chain") ||
                               contains(sample.first, "scan");
            const int rounds = plain && (large || contains(sample.first, "recast")) ? 3 : 7;
            play(history, sample.moves.empty() ? rounds : 1,
                 [&](const std::string&, double parent) {
                     return timed(history.trials.size() % 3 == 1 ? parent / 2 : parent);
                 });
            for (const std::string& move : sample.moves) {
                const auto made = builtin::revise(history, 0, move, "");
                QVERIFY2(made.has_value(), move.c_str());
                history.trials.push_back({0, made->source, move});
            }
            trials_[sample.name] = history.trials;
            std::vector<std::string> variants;
            for (const builtin::Trial& trial : history.trials) {
                const std::string space = fmt::format("{}{}", sample.name, variants.size());
                program += enclosed(trial.source, space, true);
                variants.push_back(space + "::solve");
            }
            cases +=
                fmt::format("if (!std::strcmp(name, \"{}\")) cpu::compare({{{}}}, most, m, n, k, "
                            "{}, {}, {}, m * n);\n",
                            sample.name, join(variants, ", "), sample.a, sample.b, sample.out);
        }
        program +=
            fmt::format("int main(int count, char** given) {{ const char* name = given[1];\n"
                        "size_t most = count > 5 ? atoi(given[5]) : 100;\n"
                        "int m = atoi(given[2]), n = atoi(given[3]), k = atoi(given[4]);\n{}}}\n",
                        cases);
        writeFile(folder_.path() / "all.cpp", program);
        QCOMPARE(
            failureOf(WARPSMITH_TEST_CXX,
                      {"-std=c++17", "-w", "-Wl,-z,now", "-fpermissive", "-fcf-protection=none",
                       "-fno-stack-clash-protection", "-I", dataPath("builtin"),
                       folder_.path() / "all.cpp", "-o", folder_.path() / "all"}),
            std::string());
    }

    void choosesTheLikeliestMove_data() { addSamples(); }
    void choosesTheLikeliestMove() {
        QFETCH(int, index);
        const Sample& sample = samples[index];
        const std::vector<builtin::Trial>& trials = trials_[sample.name];
        QCOMPARE(trials.size() > 1 ? rulesOf(trials[1].move) : "", sample.first);
        for (auto trial = trials.begin() + 1; trial != trials.end(); ++trial) {
            const std::string rule = trial->move.substr(0, trial->move.find(' '));
            QVERIFY2(!contains(sample.forbidden, rule), trial->move.c_str());
        }
        QVERIFY(std::ranges::any_of(trials, [&](const builtin::Trial& trial) {
            return trial.move.starts_with(sample.later);
        }));
    }

    void keepsTheResult_data() { addSamples(); }
    void keepsTheResult() {
        QFETCH(int, index);
        // Single elements, odd edges, whole tiles on both axes, and rows long enough for wide
        // words.
        const std::vector<std::array<int, 3>> sizes{
            {1, 1, 1}, {3, 5, 2}, {71, 261, 9}, {5, 2052, 3}, {3, 1027, 17}};
        for (const auto& [m, n, k] : sizes) {
            QCOMPARE(failureOf(folder_.path() / "all", {samples[index].name, std::to_string(m),
                                                        std::to_string(n), std::to_string(k)}),
                     std::string());
        }
    }

    void tilesProductsOfSeveralTilesEachWay() {
        for (const char* name : {"product_pointers", "flat_product", "batched_distances"}) {
            QCOMPARE(failureOf(folder_.path() / "all", {name, "132", "136", "36", "3"}),
                     std::string());
        }
    }

    void holdsRowsLongerThanItsRegisters() {
        for (const char* name : {"held_passes", "old_c_softmax", "rows_then_map"}) {
            QCOMPARE(failureOf(folder_.path() / "all", {name, "2", "9001", "1"}), std::string());
        }
    }

    void dropsABufferThatNothingElseReads() {
        const std::string& fused = trials_["three_maps"].at(1).source;
        QVERIFY2(!contains(fused, "cudaMalloc") && !contains(fused, "scratch, m"), fused.c_str());
        QCOMPARE(fused.find("<<<"), fused.rfind("<<<"));
    }

    void launchesAsManyRowsAsTheOriginal() {
        // The first move of each puts rows on y, which ends at 65,535.
        for (const char* name : {"flat_bias", "wrong_axes_flat"}) {
            QCOMPARE(failureOf(folder_.path() / "all", {name, "66000", "1", "1", "2"}),
                     std::string());
        }
    }

    void keepsEveryComment_data() { addSamples(); }
    void keepsEveryComment() {
        QFETCH(int, index);
        const std::vector<builtin::Trial>& trials = trials_[samples[index].name];
        const auto tree = builtin::Tree::parse(trials.front().source);
        QVERIFY(tree != nullptr);
        for (const builtin::Node* comment : tree->root()->find("comment")) {
            for (const builtin::Trial& trial : trials) {
                VERIFY_CONTAINS(trial.source, comment->text);
            }
        }
    }

    void compilesWithNvcc() {
        std::string all;
        for (const auto& [name, trials] : trials_) {
            all +=
                enclosed(trials[std::min<std::size_t>(trials.size() - 1, 1)].source, name, false);
        }
        writeFile(folder_.path() / "all.cu", all);
        QCOMPARE(failureOf(WARPSMITH_TEST_NVCC,
                           {"-std=c++17", "-w", "-arch=sm_80", "-ptx", folder_.path() / "all.cu",
                            "-o", folder_.path() / "all.ptx"}),
                 std::string());
    }

private:
    static void addSamples() {
        QTest::addColumn<int>("index");
        for (int index = 0; index < std::ssize(samples); ++index) {
            QTest::newRow(samples[index].name.c_str()) << index;
        }
    }

    TemporaryFolder folder_;
    std::map<std::string, std::vector<builtin::Trial>> trials_;
};

QTEST_GUILESS_MAIN(TestRewrites)
#include "tst_rewrites.moc"
