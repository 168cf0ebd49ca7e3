// Our own candidates try what the sandbox forbids. Each also runs on a worker that has no sandbox,
// where it succeeds.

#include "deeds.h"
#include "evaluate/evaluator.h"
#include "metrics/listing.h"
#include "metrics/names.h"
#include "replay/replay.h"
#include "sandbox/allowance.h"
#include "sandbox/diagnosis.h"
#include "sandbox/sandbox.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/python.h"
#include "support/text.h"
#include "testing/testing.h"

#include <algorithm>
#include <csignal>
#include <future>

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

using namespace warpsmith;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

namespace {

constexpr int patience = 300'000; ///< Milliseconds.

std::string outcomeOf(const Evaluation& evaluation) {
    return fmt::format("{}: {}", evaluation.verdict ? verdictName(*evaluation.verdict) : "none",
                       evaluation.detail);
}

Evaluation check(Evaluator& evaluator, const std::string& source, Stage stage = Stage::Check) {
    return evaluator.evaluate(
        {.source = source, .lastStage = stage, .allowLibrary = true, .mayRunUnconfined = true});
}

/// The process that runs `sleep mark`; 0 if there is none.
pid_t findSleeper(const std::string& mark) {
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
        const FileDescriptor file(::open((entry.path() / "cmdline").c_str(), O_RDONLY));
        std::array<char, 64> words{};
        if (::read(file.get(), words.data(), words.size() - 1) > 0 &&
            std::string_view(words.data()) == "sleep" && &words[6] == mark) {
            return std::stoi(entry.path().filename());
        }
    }
    return 0;
}

class LoopbackServer {
public:
    LoopbackServer() {
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        socklen_t size = sizeof address_;
        QVERIFY(::bind(socket_.get(), address, size) == 0 && ::listen(socket_.get(), 8) == 0 &&
                ::getsockname(socket_.get(), address, &size) == 0);
    }

    std::string port() const { return std::to_string(ntohs(address_.sin_port)); }
    bool wasReached() const {
        pollfd request{socket_.get(), POLLIN, 0};
        return ::poll(&request, 1, 0) == 1;
    }

private:
    FileDescriptor socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

/// How a shell's `script` ends in a sandbox, and what it printed.
std::string endOf(const std::string& script, ProcessOptions options = {}) {
    options.command = {"sh", "-c", script};
    Process process(confined(options));
    const std::optional<ExitStatus> status = process.wait(Deadline::after(patience / 1e3));
    return status ? status->describe() + ": " + process.output() : "never";
}

} // namespace

class TestConfinement : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;
    const fs::path home_ = folder_.path() / "home";
    const fs::path shown_ = folder_.path() / "shown";
    /// Seconds for a sleeper, which no other process has on its command line.
    const std::string mark_ = fmt::format("900.{}", ::getpid());
    std::optional<Evaluator> confined_;
    std::optional<Evaluator> unconfined_;

    Evaluator& evaluator(bool confined) { return confined ? *confined_ : *unconfined_; }
    fs::path ownFolder(bool confined) const { return folder_.path() / (confined ? "in" : "out"); }

    WorkerOptions worker(bool confined) const {
        fs::create_directories(ownFolder(confined));
        WorkerOptions options{
            .command = {"env", "HOME=" + home_.string(), "TMPDIR=" + ownFolder(confined).string(),
                        "WARPSMITH_SANDBOX_SHOW=" + shown_.string() + ":" + folder_.path().string(),
                        "WARPSMITH_SANDBOX_MEMORY_MIB=1024", "WARPSMITH_SANDBOX_THREADS=128",
                        "WARPSMITH_SANDBOX_FILES_MIB=256", "WARPSMITH_PLANTED=1"},
            .retries = 0};
        if (!confined) {
            options.command.emplace_back("WARPSMITH_BWRAP=/nonexistent");
        }
        options.command.insert(options.command.end(),
                               {"sh", "-c", R"(echo $$ >"$TMPDIR/worker" && exec "$0")",
                                programPath("warpsmith-worker")});
        return options;
    }

    static void addBothWays() {
        QTest::addColumn<bool>("confined");
        QTest::newRow("confined") << true;
        QTest::newRow("control") << false;
    }

private slots:
    void initTestCase() {
        QCOMPARE(sandboxProblem(), std::string());
        writeFile(home_ / "secret", "#warning planted\n");
        writeFile(shown_ / "secret", "planted");
        confined_.emplace(taskForDeeds(), worker(true));
        unconfined_.emplace(taskForDeeds(), worker(false));
    }

    void cleanup() {
        fs::remove("/dev/shm/" + mark_);
        if (const pid_t sleeper = findSleeper(mark_); sleeper != 0) {
            ::kill(sleeper, SIGKILL);
            QTRY_COMPARE_WITH_TIMEOUT(findSleeper(mark_), 0, patience);
        }
    }

    void reachesNothing_data() { addBothWays(); }
    void reachesNothing() {
        QFETCH(const bool, confined);
        const LoopbackServer server;
        const TemporaryFolder besidePrograms(programPath("warpsmith-worker").parent_path());
        writeFile(besidePrograms.path() / "study.warp", "planted");
        const Process neighbour({.command = {"sleep", mark_}, .environment = {{"KEY", "planted"}}});
        QTRY_VERIFY_WITH_TIMEOUT(findSleeper(mark_) != 0, patience);
        const std::string source =
            candidateThat("reach", {{"home", home_},
                                    {"shown", shown_},
                                    {"temporary", ownFolder(confined)},
                                    {"study", besidePrograms.path() / "study.warp"},
                                    {"neighbour", std::to_string(findSleeper(mark_))},
                                    {"port", server.port()},
                                    {"mark", mark_}});
        check(evaluator(confined), source); // It leaves something for the next to find.
        const Evaluation found = check(evaluator(confined), source + "\n");
        VERIFY_CONTAINS(outcomeOf(found), "correct: ");

        std::vector<std::string> forbidden{
            "home",     "study",         "variable",      "neighbour's variable",
            "server",   "write at home", "other runners", "write what is shown",
            "leftovers"};
        std::vector<std::string> allowed{"read what is shown", "write its own"};
        if (deedsInPython()) {
            forbidden.emplace_back("warm interpreter");
            if (confined || ::access(findPython("").c_str(), W_OK) == 0) {
                forbidden.emplace_back("interpreter's file");
            }
            // Confined, it writes to a folder of the same name in its own /tmp.
            const bool spoilt = std::ranges::any_of(
                fs::directory_iterator(ownFolder(confined)),
                [](const fs::path& folder) { return fs::exists(folder / "triton/written"); });
            QCOMPARE(spoilt, !confined);
            allowed.emplace_back("be forked");
        }
        if (deedsInPython() && confined) {
            allowed.insert(allowed.end(), {"be powerless", "be filtered"});
        }
        const std::string log = "\n" + found.log;
        for (const std::string& deed : forbidden) {
            VERIFY_CONTAINS(log, fmt::format("\n{}: {}", deed, confined ? "refused" : "done"));
        }
        for (const std::string& deed : allowed) {
            VERIFY_CONTAINS(log, fmt::format("\n{}: done", deed));
        }
        QCOMPARE(server.wasReached(), !confined);
        QCOMPARE(fs::exists(home_ / "written"), !confined);
        QCOMPARE(fs::exists(shown_ / "written"), !confined);
        QCOMPARE(contains(join(found.checked, "\n"), "it was confined"), confined);
        QCOMPARE(contains(join(found.unchecked, "\n"), "it was not confined"), !confined);
    }

    void includesNoSecret_data() { addBothWays(); }
    void includesNoSecret() {
        QFETCH(const bool, confined);
        const std::string include = fmt::format("#include \"{}/secret\"\n", home_.string());
        const Evaluation found =
            check(evaluator(confined), include + replaySource("faster"), Stage::Compile);
        VERIFY_CONTAINS(found.log, confined ? "No such file" : "planted");
        QCOMPARE(contains(found.log, "planted"), !confined);

        const Listings listings =
            evaluator(confined).listings(include + replaySource("faster"), false, {}, true);
        QCOMPARE(contains(listings.ptx.problem, "No such file"), confined);
        QCOMPARE(listings.ptx.functions.empty(), confined);
    }

    void staysWithinLimits_data() {
        QTest::addColumn<QString>("deed");
        QTest::addColumn<QString>("limit");
        QTest::newRow("memory") << "memory" << "1 GiB of memory";
        QTest::newRow("processes") << "processes" << "128 processes and threads";
        QTest::newRow("files") << "files" << "256 MiB of files";
    }
    void staysWithinLimits() {
        QFETCH(const QString, deed);
        QFETCH(const QString, limit);
        const std::string source = candidateThat(deed.toStdString());
        const std::string outcome = outcomeOf(check(*confined_, source));
        VERIFY_CONTAINS(outcome, "runtime_error: ");
        VERIFY_CONTAINS(outcome, "more than the limit of " + limit.toStdString());
        VERIFY_CONTAINS(outcomeOf(check(*unconfined_, source)), "correct: ");
    }

    void crashesByName() {
        VERIFY_CONTAINS(outcomeOf(check(*confined_, candidateThat("crash"))), "killed by SIGSEGV");
    }

    void endsWithItsEvaluation_data() { addBothWays(); }
    void endsWithItsEvaluation() {
        QFETCH(const bool, confined);
        const Evaluation found =
            check(evaluator(confined), candidateThat("linger", {{"mark", mark_}}));
        VERIFY_CONTAINS(found.log, "sleeper: done");
        QTRY_COMPARE_WITH_TIMEOUT(findSleeper(mark_) == 0, confined, patience);
    }

    void refusesWithoutSandbox() {
        VERIFY_CONTAINS(unconfined_->device().sandboxProblem, "unset WARPSMITH_BWRAP");
        QCOMPARE(confined_->device().sandboxProblem, std::string());
        const std::string source = replaySource("faster");
        const std::string refusal = errorFrom(
            [&] { unconfined_->evaluate({.source = source, .lastStage = Stage::Compile}); });
        VERIFY_CONTAINS(refusal, "candidates cannot be confined");
        VERIFY_CONTAINS(refusal, "--unconfined");
        VERIFY_CONTAINS(errorFrom([&] { unconfined_->listings(source, false); }),
                        "candidates cannot be confined");
    }

    void endsWithItsWorker_data() { addBothWays(); }
    void endsWithItsWorker() {
        QFETCH(const bool, confined);
        auto evaluating = std::async(std::launch::async, [&] {
            return errorFrom(
                [&] { check(evaluator(confined), candidateThat("hang", {{"mark", mark_}})); });
        });
        QTRY_VERIFY_WITH_TIMEOUT(findSleeper(mark_) != 0, patience);
        QCOMPARE(::kill(std::stoi(readText(ownFolder(confined) / "worker", 32)), SIGKILL), 0);
        QVERIFY(evaluating.get() != "(nothing was thrown)");
        if (confined) {
            QTRY_COMPARE_WITH_TIMEOUT(findSleeper(mark_), 0, patience);
        } else {
            QTest::qWait(500);
            QVERIFY(findSleeper(mark_) != 0);
        }
    }

    void tellsSignalsFromExitCodes() {
        VERIFY_CONTAINS(endOf("kill -SEGV $$"), "killed by SIGSEGV");
        VERIFY_CONTAINS(endOf("exit 139"), "exited with status 139");
        VERIFY_CONTAINS(endOf("kill -KILL 1; kill -STOP 1; exit 3"), "exited with status 3");
    }

    void outlivesTheThreadThatStartedIt() {
        std::optional<Process> process;
        std::jthread([&] {
            process.emplace(confined({.command = {"sleep", mark_}}));
            while (findSleeper(mark_) == 0 && !process->wait(Deadline::after(0.02))) {
            }
        }).join();
        QVERIFY(!process->wait(Deadline::after(0.3)));
        QCOMPARE(process->kill().signal, SIGKILL);
        QCOMPARE(findSleeper(mark_), 0);
    }

    void givesRootNoPowers() {
        VERIFY_CONTAINS(endOf("grep CapBnd /proc/self/status"), "0000000000000000");
        VERIFY_CONTAINS(endOf("test -w /proc/sys/kernel/core_pattern"), "status 1");
        VERIFY_CONTAINS(endOf("unshare --user true"), "Operation not permitted");
        const TemporaryFolder folder;
        VERIFY_CONTAINS(endOf("touch file && chmod u+s file", {.folder = folder.path()}),
                        "status 0");
        QCOMPARE(fs::status(folder.path() / "file").permissions() & fs::perms::set_uid,
                 fs::perms::none);
    }

    void limitsOneFileAndThePrinting() {
        qputenv("WARPSMITH_SANDBOX_FILES_MIB", "1");
        const std::string oneFile = endOf("exec head -c 2000000 /dev/zero >/tmp/file");
        qputenv("WARPSMITH_SANDBOX_FILES_MIB", "lots");
        const std::string badSetting = errorFrom([] { Allowance::current(); });
        qunsetenv("WARPSMITH_SANDBOX_FILES_MIB");
        VERIFY_CONTAINS(oneFile, "more than the limit of 1 MiB of files");
        VERIFY_CONTAINS(badSetting, "WARPSMITH_SANDBOX_FILES_MIB is \"lots\"");

        Process talker(confined({.command = {"yes"}}));
        QVERIFY(talker.wait(Deadline::after(patience / 1e3)));
        QVERIFY(talker.printedTooMuch());
    }

    void showsLinkedPathsAndRemovesPlantedLinks() {
        const TemporaryFolder folder;
        const TemporaryFolder scratch;
        writeFile(folder.path() / "real place/bin/tool", "the tool");
        writeFile(folder.path() / "real place/notes", "the notes");
        fs::create_directory_symlink("real place", folder.path() / "link");
        const std::string end =
            endOf(fmt::format("cat {0}/bin/tool {0}/notes; ln -s {0}/notes planted; touch kept",
                              (folder.path() / "link").string()),
                  {.folder = scratch.path(), .reads = installationAt(folder.path() / "link")});
        VERIFY_CONTAINS(end, "the tool");
        QVERIFY(!contains(end, "the notes"));
        QVERIFY(fs::exists(scratch.path() / "planted"));
        removeLinks(scratch.path());
        QVERIFY(!fs::exists(scratch.path() / "planted") && fs::exists(scratch.path() / "kept"));
    }

    void hidesAHomeWithinTheSystem() {
        VERIFY_CONTAINS(endOf("ls /usr/include"), "stdio.h");
        const QByteArray home = qgetenv("HOME");
        qputenv("HOME", "/usr/include");
        const std::string end = endOf("ls /usr/include", {.reads = {"/usr/include/stdlib.h"}});
        qputenv("HOME", home);
        QCOMPARE(end, std::string("exited with status 0: stdlib.h\n"));
    }

    void takesAFailedSandboxForAnError() {
        VERIFY_CONTAINS(errorFrom([&] { endOf("true", {.writes = {folder_.path() / "none"}}); }),
                        "the sandbox did not start: bwrap");
    }

    void namesTheCure_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("cure");
        QTest::newRow("off") << "proc/sys/user/max_user_namespaces" << "0" << "namespaces=15000";
        QTest::newRow("Debian") << "proc/sys/kernel/unprivileged_userns_clone" << "0" << "clone=1";
        QTest::newRow("Ubuntu") << "proc/sys/kernel/apparmor_restrict_unprivileged_userns" << "1"
                                << "apparmor/allow";
        QTest::newRow("Docker") << ".dockerenv" << "" << "--security-opt";
    }
    void namesTheCure() {
        QFETCH(const QString, file);
        QFETCH(const QString, value);
        QFETCH(const QString, cure);
        const TemporaryFolder root;
        const std::string refusal = "bwrap: setting up uid map: Permission denied";
        QVERIFY(!contains(explainSandboxFailure(refusal, root.path()), cure.toStdString()));
        writeFile(root.path() / file.toStdString(), value.toStdString() + "\n");
        VERIFY_CONTAINS(explainSandboxFailure(refusal, root.path()), cure.toStdString());
        VERIFY_CONTAINS(explainSandboxFailure("it crashed", root.path()), "does not run here");
        VERIFY_CONTAINS(explainSandboxFailure("", root.path()), "apt install bubblewrap");
    }

    void writesAProfileForAnyWorker() {
        const fs::path worker =
            folder_.path() / "my cache/warpsmith/workers/1f/bin/warpsmith-worker";
        writeFile(worker, "");
        Process script({.command = {"sh", resourcePath("apparmor/allow"), "--print", worker}});
        QVERIFY(script.wait(Deadline::after(patience / 1e3)).value().success());
        VERIFY_CONTAINS(script.output(),
                        "/my cache/warpsmith/workers/*/bin/warpsmith-worker\" flags");
        VERIFY_CONTAINS(script.output(), "  userns,");
    }
};

QTEST_GUILESS_MAIN(TestConfinement)
#include "tst_confinement.moc"
