// One study on real workers behind a real sshd and a real Slurm, on the emulator.

#include "evaluate/pool.h"
#include "remote/daemons.h"
#include "search/search_rig.h"
#include "support/installation.h"
#include "support/limits.h"
#include "task/loader.h"
#include "testing/testing.h"

#include <csignal>

using namespace warpsmith;
using namespace warpsmith::testing;

class PoolElsewhereTest : public QObject {
    Q_OBJECT

private slots:
    void aStudyOutlivesItsWorkersAndLeavesNoJob() {
        using Phase = WorkerReport::State;
        constexpr int patience = 180'000;
        keepToOurselves();
        const TemporaryFolder folder("/tmp"); // A socket's path must be short.
        const std::filesystem::path home = folder.path() / "home";
        qputenv("XDG_CACHE_HOME", (home / ".cache").c_str());
        qputenv("XDG_CONFIG_HOME", (home / ".config").c_str());
        const SshServer ssh(folder.path());
        const SlurmCluster slurm(folder.path());
        writeFile(home / ".config/warpsmith/worker.sh",
                  fmt::format("echo $$ >{}/${{SLURM_JOB_ID:-ssh}}.worker\nexport CUDA_HOME='{}'\n",
                              home.string(), describeDevice({.device = "emulator"}).toolkitPath));
        {
            WorkerOptions worker{.unconfined = true};
            setDeviceNames(worker, {"ssh://down/emulator", "slurm:emulator,begin=now+1hour",
                                    "ssh://gpubox/emulator", "slurm:emulator"});
            const auto pool = std::make_shared<WorkerPool>(worker);
            std::array<std::atomic<bool>, 4> lost{};
            const auto watching = pool->watch([&](std::size_t index, const WorkerReport& report) {
                lost.at(index) = lost.at(index) || report.state == Phase::Lost;
            });
            const auto are = [&](Phase state) {
                const std::vector<WorkerReport> now = pool->reports();
                return now[0].state == Phase::Failed && now[1].state == Phase::Pending &&
                       now[2].state == state && now[3].state == state;
            };
            pool->start();
            QTRY_VERIFY_WITH_TIMEOUT(are(Phase::Idle), patience);
            QVERIFY(!pool->reports()[1].job.empty());

            SearchRig rig(loadTask(resourcePath("training/twice")),
                          {.worker = worker, .pool = pool});
            rig.start({.lastRound = 1, .samples = 2});
            QTRY_VERIFY_WITH_TIMEOUT(are(Phase::Busy), patience);
            const std::string job = pool->reports()[3].job;
            ::kill(std::stoi(readFile(home / "ssh.worker", limits::mebibyte)), SIGKILL);
            outputOf({"scancel", job});

            QCOMPARE(rig.finish(), EndReason::Rounds);
            QCOMPARE(rig.study().candidates().size(), 3U);
            for (const Candidate& candidate : rig.study().candidates()) {
                QCOMPARE(candidate.evaluations.size(), 1U);
                QVERIFY(candidate.evaluations[0].speedup());
            }
            QTRY_VERIFY_WITH_TIMEOUT(lost[2] && lost[3], patience);
        }
        QTRY_COMPARE_WITH_TIMEOUT(SlurmCluster::jobs(), std::string(), patience);
    }
};

QTEST_GUILESS_MAIN(PoolElsewhereTest)
#include "tst_pool_elsewhere.moc"
