// Workers through a real sshd and a real Slurm, on the emulator.

#include "evaluate/evaluator.h"
#include "remote/checksum.h"
#include "remote/daemons.h"
#include "remote/device_name.h"
#include "remote/kit.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"
#include "testing/testing.h"

#include <csignal>
#include <future>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

namespace fs = std::filesystem;
using State = WorkerStatus::State;

constexpr int patience = 120000;
constexpr const char* secret = "sk-stays-at-home";

/// The statuses that a worker reports.
struct Journal {
    std::vector<WorkerStatus> seen;
    StatusListener also;

    WorkerOptions options(const std::string& device, int retries = 1) {
        return {.device = device,
                .unconfined = true,
                .retries = retries,
                .onStatus = [this](const WorkerStatus& status) {
                    seen.push_back(status);
                    if (also) {
                        also(status);
                    }
                }};
    }

    int count(State state) const {
        return static_cast<int>(std::ranges::count(seen, state, &WorkerStatus::state));
    }
};

/// The message of the Error that connecting throws, led by "lost: " for a WorkerLost.
std::string failureOf(const std::string& device) {
    return errorFrom([&] {
        try {
            describeDevice({.device = device});
        } catch (const WorkerLost& lost) {
            fail("lost: {}", lost.what());
        }
    });
}

} // namespace

class TestTransports : public QObject {
    Q_OBJECT

    TemporaryFolder folder_{"/tmp"}; // A socket's path must be short.
    std::optional<SshServer> ssh_;
    std::optional<SlurmCluster> slurm_;
    DeviceInfo local_;
    const Checksum checksum_ = makeChecksum();

    fs::path at(std::string_view name) const { return folder_.path() / name; }
    fs::path kits() const { return at("home/.cache/warpsmith/workers"); }
    std::string read(std::string_view name) const { return readFile(at(name), limits::mebibyte); }
    pid_t processIn(std::string_view file) const { return std::stoi(read(file)); }

    int kitCount() const {
        return static_cast<int>(std::distance(fs::directory_iterator(kits()), {}));
    }

    /// The host's settings note the process and the environment that become the worker's.
    void setHostSettings(const std::string& more = {}) const {
        writeFile(at("home/.config/warpsmith/worker.sh"),
                  fmt::format("echo $$ >{0}/worker.pid; env >{0}/worker.env\n"
                              "export CUDA_HOME='{1}'\n{2}\n",
                              folder_.path().string(), local_.toolkitPath, more));
    }

    /// Evaluates the candidate, and calls `mishap` once while it is in flight.
    Evaluation evaluateThrough(Evaluator& evaluator, std::function<void()> mishap) const {
        return evaluator.evaluate({.source = checksum_.candidate, .lastStage = Stage::Check},
                                  [&](const Evaluation&) {
                                      if (mishap) {
                                          std::exchange(mishap, {})();
                                      }
                                  });
    }

    void fakeOnHost(const std::string& program, const std::string& script) const {
        writeFile(at("fakes") / program, "#!/bin/sh\n" + script + "\n");
        fs::permissions(at("fakes") / program, fs::perms::owner_all);
        setHostSettings(fmt::format("PATH={}:$PATH", at("fakes").string()));
    }

private slots:
    void initTestCase() {
        keepToOurselves();
        local_ = describeDevice({.device = "emulator"});
        // Jobs inherit these, and so find the same places as a login does.
        qputenv("XDG_CACHE_HOME", at("home/.cache").c_str());
        qputenv("XDG_CONFIG_HOME", at("home/.config").c_str());
        for (const char* name : {"OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN", "WARPSMITH_API_KEY"}) {
            qputenv(name, secret);
        }
        qputenv("SENT_ALONG", "yes");
        ssh_.emplace(folder_.path());
        slurm_.emplace(folder_.path());
    }

    void cleanupTestCase() {
        slurm_.reset();
        ssh_.reset();
    }

    void init() {
        fs::remove_all(at("fakes"));
        ssh_->setLogin();
        setHostSettings();
    }

    void theWorkerIsCopiedOnceAndAgainIfDamaged() {
        fs::remove_all(kits());
        Journal journal;
        const DeviceInfo device = describeDevice(journal.options("ssh://gpubox/emulator:a100"));
        QCOMPARE(device.name, std::string("Emulated A100"));
        QCOMPARE(device.sandboxProblem, local_.sandboxProblem);
        QCOMPARE(device.host, outputOf({"uname", "-n"}));
        QCOMPARE(journal.seen, (std::vector<WorkerStatus>{{State::Connecting, "gpubox"},
                                                          {State::Copying, "gpubox"},
                                                          {State::Running, device.host}}));
        describeDevice(journal.options("ssh://gpubox"));
        QCOMPARE(journal.count(State::Copying), 1);

        const fs::path bridge = kits() / Kit::own().name() / "bin/libwarpsmith-bridge.so";
        QVERIFY(fs::remove(bridge));
        describeDevice(journal.options("ssh://gpubox/emulator"));
        QCOMPARE(journal.count(State::Copying), 2);
        QVERIFY(fs::exists(bridge));
        QCOMPARE(kitCount(), 1);
    }

    void theCopyUsesItsOwnLibraries() {
        describeDevice({.device = "ssh://gpubox/emulator"});
        const fs::path kit = kits() / Kit::own().name();
        for (const char* program : {"warpsmith-worker", "libwarpsmith-bridge.so"}) {
            VERIFY_CONTAINS(outputOf({"ldd", kit / "bin" / program}),
                            (kit / "bin/../lib/warpsmith/libfmt").string());
        }
        QVERIFY(!contains(readFile(kit / "files", limits::mebibyte), "libc.so"));
        VERIFY_CONTAINS(outputOf({kit / "bin/bwrap", "--version"}), "bubblewrap");
    }

    void aSpareLibraryIsLentOnlyWhereItIsNeeded() {
        const auto libraryPath = [this] {
            Evaluator evaluator(WorkerOptions{.device = "ssh://gpubox/emulator"});
            evaluator.device();
            return outputOf({"sed", "-zn", "/^LD_LIBRARY_PATH=/p",
                             fmt::format("/proc/{}/environ", processIn("worker.pid"))});
        };
        QCOMPARE(libraryPath(), std::string());
        writeFile(at("fakes/libstdc++.so.6"), "of no use");
        setHostSettings(fmt::format("export LD_LIBRARY_PATH={}", at("fakes").string()));
        VERIFY_CONTAINS(libraryPath(),
                        fmt::format("={}/spare/libstdc++.so.6:{}",
                                    (kits() / Kit::own().name()).string(), at("fakes").string()));
    }

    void copiesThatRaceLeaveOneKit() {
        fs::remove_all(kits());
        std::vector<std::future<DeviceInfo>> workers;
        // Under one name they take turns; under several they cannot know of each other.
        for (const char* host : {"gpubox", "gpubox", "second", "third", "fourth"}) {
            workers.push_back(std::async(std::launch::async, [host] {
                return describeDevice({.device = fmt::format("ssh://{}/emulator", host)});
            }));
        }
        for (auto& worker : workers) {
            QCOMPARE(worker.get().kind, DeviceKind::Emulator);
        }
        QCOMPARE(kitCount(), 1);
    }

    void aCopyThatIsCutShortLeavesNothing() {
        fs::remove_all(kits());
        fakeOnHost("tar", "head -c 3000000 | /bin/tar \"$@\"");
        VERIFY_CONTAINS(failureOf("ssh://gpubox"), "cannot copy the worker to gpubox");
        QCOMPARE(kitCount(), 0);
    }

    void oldKitsArePruned() {
        const auto plant = [&](const char* name, int days) {
            writeFile(kits() / name / "files", "files\n");
            fs::last_write_time(kits() / name,
                                fs::file_time_type::clock::now() - std::chrono::days(days));
        };
        plant("0.0.1-old", 15);
        plant("0.0.1-recent", 3);
        plant("part.abandoned", 2);
        describeDevice({.device = "ssh://gpubox/emulator"});
        QVERIFY(fs::remove_all(kits() / "0.0.1-recent") > 0);
        QCOMPARE(kitCount(), 1);
    }

    void aNoisyLoginShellIsNoMatter_data() {
        QTest::addColumn<QString>("shell");
        QTest::newRow("tcsh") << "tcsh";
        QTest::newRow("bash") << "bash";
    }

    void aNoisyLoginShellIsNoMatter() {
        QFETCH(QString, shell);
        ssh_->setLogin(
            fmt::format("printf 'Welcome!\\nWSM1 \\377 and no line end'; echo quota >&2\n"
                        "exec {} -c \"$SSH_ORIGINAL_COMMAND\"",
                        shell.toStdString()));
        setHostSettings("echo loading modules; cat");
        QCOMPARE(describeDevice({.device = "ssh://gpubox/emulator"}).kind, DeviceKind::Emulator);
    }

    void userAndPortReachSsh() {
        // The config gives this host a port where nothing listens.
        const std::string device =
            fmt::format("ssh://{}@down:{}/emulator", outputOf({"id", "-un"}), ssh_->port());
        QCOMPARE(describeDevice({.device = device}).kind, DeviceKind::Emulator);
        VERIFY_CONTAINS(failureOf("ssh://no-such-user@gpubox"), "gpubox refused the login");
    }

    void failedLoginsNameTheCure() {
        QVERIFY(failureOf("ssh://stranger").starts_with("ssh does not know the host key"));
        VERIFY_CONTAINS(failureOf("ssh://behind-stranger"), "run `ssh behind-stranger` once");
        QVERIFY(failureOf("ssh://locked").starts_with("locked refused the login"));
        VERIFY_CONTAINS(failureOf("ssh://down"), "lost: cannot reach down");
        ssh_->setLogin("exec yes");
        VERIFY_CONTAINS(failureOf("ssh://gpubox"), "the login printed more than");
    }

    void aHostThatCannotRunTheWorkerSaysWhy() {
        describeDevice({.device = "ssh://gpubox/emulator"});
        fakeOnHost("uname", "echo Linux riscv64");
        VERIFY_CONTAINS(failureOf("ssh://gpubox"), "gpubox is Linux riscv64");

        // The real loader, refusing a worker that asks for a glibc from the future.
        setHostSettings();
        const fs::path worker = kits() / Kit::own().name() / "bin/warpsmith-worker";
        std::string bytes = readFile(worker, limits::gibibyte);
        writeFile(worker, bytes.replace(bytes.find("GLIBC_2.34"), 10, "GLIBC_2.99"));
        const std::string failure = failureOf("ssh://gpubox");
        fs::remove_all(kits());
        VERIFY_CONTAINS(failure, "gpubox has glibc 2.");
        VERIFY_CONTAINS(failure, "needs glibc 2.99");
    }

    void aHostWithNoCompilerIsToldWhereToGetOne() {
        setHostSettings("export WARPSMITH_CUDA_HOME=/nowhere");
        Evaluator evaluator(checksum_.task, {.device = "ssh://gpubox/emulator"});
        const fs::path installer = kits() / Kit::own().name() / "share/warpsmith/setup/install";
        VERIFY_CONTAINS(errorFrom([&] { evaluateThrough(evaluator, {}); }),
                        fmt::format("`{} cuda` on gpubox", installer.string()));
        QCOMPARE(::access(installer.c_str(), X_OK), 0);
    }

    void aLoginThatHangsCanBeStopped() {
        ssh_->setLogin(fmt::format("echo >{}; cat >/dev/null; true", at("hung").string()));
        std::stop_source stop;
        auto asking = std::async(std::launch::async, [&] {
            return describeDevice({.device = "ssh://gpubox"}, stop.get_token());
        });
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(at("hung")), patience);
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, asking.get());
        QVERIFY(::kill(processIn("ssh.pid"), 0) != 0);
    }

    void aTaskCrossesAJumpHostAndOutlivesTheConnection() {
        Journal journal;
        Evaluator evaluator(checksum_.task, journal.options("ssh://inner/emulator"));
        pid_t first = 0;
        const Evaluation evaluation = evaluateThrough(evaluator, [&] {
            first = processIn("worker.pid");
            ::kill(processIn("ssh.pid"), SIGKILL);
        });
        QCOMPARE(evaluation.verdict, Verdict::Correct);
        QCOMPARE(journal.count(State::Lost), 1);
        QCOMPARE(journal.count(State::Running), 2);
        QTRY_VERIFY_WITH_TIMEOUT(!fs::exists(fmt::format("/proc/{}/exe", first)), patience);

        // The config sends every variable, and the server accepts these.
        VERIFY_CONTAINS(read("worker.env"), "SENT_ALONG=yes");
        QVERIFY(!contains(read("worker.env"), secret));
    }

    void eachJobHasAGpuOfItsOwnAndIsReleased() {
        std::vector<std::unique_ptr<Evaluator>> workers;
        std::string environments;
        for (const std::string& name : parseDeviceName("slurm:time=10,workers=2").workers) {
            workers.push_back(std::make_unique<Evaluator>(WorkerOptions{.device = name}));
            QVERIFY(workers.back()->device().kind != DeviceKind::None);
            environments += read("worker.env");
        }
        QCOMPARE(outputOf({"squeue", "-h", "-o", "%j %T %l"}),
                 std::string("warpsmith RUNNING 10:00\nwarpsmith RUNNING 10:00"));
        VERIFY_CONTAINS(environments, "CUDA_VISIBLE_DEVICES=0\n");
        VERIFY_CONTAINS(environments, "CUDA_VISIBLE_DEVICES=1\n");
        VERIFY_CONTAINS(environments, "SENT_ALONG=yes");
        QVERIFY(!contains(environments, secret));

        // A third has to wait for one of them.
        Journal journal;
        journal.also = [&](const WorkerStatus& status) {
            if (status.state == State::Pending && status.reason == "Resources") {
                workers.clear();
            }
        };
        describeDevice(journal.options("slurm"));
        QVERIFY(workers.empty());
        QTRY_COMPARE_WITH_TIMEOUT(SlurmCluster::jobs(), std::string(), patience);
        VERIFY_CONTAINS(outputOf({"scontrol", "show", "job", journal.seen.back().job}),
                        "JobState=COMPLETED");
    }

    void aPendingJobCanBeGivenUpOrCancelled() {
        std::stop_source stop;
        Journal journal;
        journal.also = [&](const WorkerStatus& status) {
            if (status.reason == "BeginTime") {
                stop.request_stop();
            }
        };
        const WorkerOptions later = journal.options("slurm:begin=now+1hour");
        QVERIFY_THROWS_EXCEPTION(Cancelled, describeDevice(later, stop.get_token()));
        QCOMPARE(SlurmCluster::jobs(), std::string());

        journal.also = [](const WorkerStatus& status) {
            if (status.reason == "BeginTime") {
                outputOf({"scancel", status.job});
            }
        };
        QVERIFY_THROWS_EXCEPTION(WorkerLost, describeDevice(later));
    }

    void aRefusedJobNamesTheCause() {
        const std::string failure =
            failureOf("slurm:partition=it's$(touch${IFS}" + at("ran").string() + ")");
        QVERIFY2(failure.starts_with("Slurm refused the job"), failure.c_str());
        VERIFY_CONTAINS(failure, "it's$(touch");
        QVERIFY(!fs::exists(at("ran")));
        QVERIFY(failureOf("ssh://gpubox/slurm:colour=red").starts_with("Slurm refused the job"));
        setHostSettings("command() { false; }");
        VERIFY_CONTAINS(failureOf("ssh://gpubox/slurm"), "there is no srun on the PATH of gpubox");
    }

    void aJobThroughALoginNodeOutlivesCancellingAndPreemption() {
        fs::remove_all(kits()); // So that it is copied through srun.
        Journal journal;
        Evaluator evaluator(checksum_.task, journal.options("ssh://gpubox/slurm:emulator", 0));
        QVERIFY_THROWS_EXCEPTION(WorkerLost, evaluateThrough(evaluator, [&] {
                                     ::kill(processIn("worker.pid"), SIGSTOP); // Until Slurm acts.
                                     outputOf({"scancel", journal.seen.back().job});
                                 }));
        VERIFY_CONTAINS(journal.seen.back().reason, "Slurm job " + journal.seen.back().job);
        QCOMPARE(journal.count(State::Copying), 1);

        Evaluator retrying(checksum_.task, journal.options("ssh://gpubox/slurm:emulator"));
        std::string job;
        const Evaluation evaluation = evaluateThrough(retrying, [&] {
            job = journal.seen.back().job;
            ::kill(processIn("worker.pid"), SIGSTOP);
            outputOf({"srun", "--partition=urgent", "--cpus-per-task=4", "--mpi=none", "true"});
        });
        QCOMPARE(evaluation.verdict, Verdict::Correct);
        QCOMPARE(journal.count(State::Lost), 2);
        VERIFY_CONTAINS(outputOf({"scontrol", "show", "job", job}), "JobState=PREEMPTED");
    }

    void aKilledClientLeavesNoJob_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QString>("state");
        QTest::newRow("running") << "slurm:emulator" << "RUNNING";
        QTest::newRow("pending") << "slurm:begin=now+1hour" << "PENDING";
        QTest::newRow("running, by ssh") << "ssh://gpubox/slurm:emulator" << "RUNNING";
        QTest::newRow("pending, by ssh") << "ssh://gpubox/slurm:begin=now+1hour" << "PENDING";
    }

    void aKilledClientLeavesNoJob() {
        QFETCH(QString, device);
        QFETCH(QString, state);
        QTRY_COMPARE_WITH_TIMEOUT(SlurmCluster::jobs(), std::string(), patience);
        QProcess client;
        client.start(programPath("warpsmith").c_str(),
                     {"eval", "bias_relu", "--unconfined", "--device", device});
        QTRY_VERIFY_WITH_TIMEOUT(contains(SlurmCluster::jobs(), state.toStdString()), patience);
        client.kill();
        client.waitForFinished();
        QTRY_COMPARE_WITH_TIMEOUT(SlurmCluster::jobs(), std::string(), patience);
    }
};

QTEST_GUILESS_MAIN(TestTransports)
#include "tst_transports.moc"
