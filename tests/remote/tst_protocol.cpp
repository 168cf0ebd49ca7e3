// Device names, and what each end does with a lost or misbehaving other end.

#include "evaluate/evaluator.h"
#include "evaluate/protocol.h"
#include "remote/link.h"
#include "replay/replay.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"
#include "task/loader.h"
#include "testing/testing.h"

#include <csignal>

#include <sys/socket.h>

using namespace warpsmith;
using namespace warpsmith::testing;

namespace {

using Words = std::vector<std::string>;

std::string frame(const std::string& json, std::uint32_t bytes = 0) {
    const std::array<std::uint32_t, 2> lengths{static_cast<std::uint32_t>(json.size()), bytes};
    return "WSM1" + std::string(reinterpret_cast<const char*>(lengths.data()), 8) + json;
}

std::string hello(const std::string& more = {}) {
    return frame(fmt::format(R"({{"type": "hello", "version": {}{}}})", protocol::version, more));
}

/// The replaying worker, spoken to in raw bytes.
class RawWorker {
public:
    RawWorker() : RawWorker(Channel::pair()) {}

    void write(std::string_view bytes) const { sendBytes(socket_.get(), bytes, {}); }

    /// The next answer's type and message, or "closed".
    std::string answer() {
        Message message;
        return channel_.receive(message, Deadline::after(120)) == Channel::Status::Closed
                   ? "closed"
                   : message.type() + " " + message.body.value("message", "");
    }

private:
    explicit RawWorker(std::pair<Channel, FileDescriptor> ends)
        : channel_(std::move(ends.first)), process_(start(ends.second.get(), socket_)) {}

    static Process start(int output, FileDescriptor& input) {
        std::array<int, 2> ends{};
        ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
        input = FileDescriptor(ends[0]);
        const FileDescriptor theirs(ends[1]);
        return Process({.command = replayWorker().command,
                        .descriptors = {{STDIN_FILENO, theirs.get()}, {STDOUT_FILENO, output}}});
    }

    FileDescriptor socket_;
    Channel channel_;
    Process process_;
};

} // namespace

class TestProtocol : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;
    std::vector<WorkerStatus> statuses_;

    /// The replaying worker, which notes its process id.
    WorkerOptions watchedWorker(int retries) {
        statuses_.clear();
        return {.command = {"sh", "-c", R"(echo $$ >"$0"; exec "$1")", folder_.path() / "pid",
                            replayWorker().command.at(0)},
                .retries = retries,
                .onStatus = [this](const WorkerStatus& status) { statuses_.push_back(status); }};
    }

    void signalWorker(int signal) const {
        ::kill(std::stoi(readFile(folder_.path() / "pid", 100)), signal);
    }

    int count(WorkerStatus::State state) const {
        return static_cast<int>(std::ranges::count(statuses_, state, &WorkerStatus::state));
    }

private slots:
    void namesSayWhereAndWhat() {
        const DeviceName ssh = parseDeviceName("ssh://me@corp@[::1]:2222/gpu:0,2-3");
        QCOMPARE(fmt::format("{} {} {} {}", ssh.user, ssh.host, ssh.port, ssh.device),
                 std::string("me@corp ::1 2222 gpu:0"));
        QCOMPARE(ssh.workers.size(), 3U);
        QCOMPARE(ssh.workers.back(), std::string("ssh://me@corp@[::1]:2222/gpu:3"));
        QCOMPARE(parseDeviceName("ssh://box/").device, std::string("auto"));
        QVERIFY(!parseDeviceName("gpu:1").remote());

        const DeviceName slurm = parseDeviceName(
            "ssh://login/slurm:partition=a,b,workers=3,nodelist=n[1,3],exclusive,emulator:a100");
        QVERIFY(slurm.slurm && slurm.host == "login" && slurm.device == "emulator:a100");
        QCOMPARE(slurm.slurmOptions,
                 (Words{"--partition=a,b", "--nodelist=n[1,3]", "--exclusive"}));
        QCOMPARE(slurm.workers.size(), 3U);
        const DeviceName one = parseDeviceName(slurm.workers.at(0));
        QCOMPARE(one.slurmOptions, slurm.slurmOptions);
        QCOMPARE(one.workers, Words{slurm.workers.at(0)});

        // No word is left for srun to take as the program.
        QCOMPARE(parseDeviceName("slurm:-p a --time 60 --export=ALL,A=1 reboot").slurmOptions,
                 (Words{"-pa", "--time=60", "--export=ALL,A=1", "--reboot"}));
    }

    void badNamesAreRefused() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"ssh://-oProxyCommand=x", "not a host's name"},
            {"ssh://a;b", "not a host's name"},
            {"ssh://$(x)@box", "not a user's name"},
            {"ssh://me:word@box", "takes no password"},
            {"ssh://", "not a host's name"},
            {"ssh://box:0", "not a port"},
            {"ssh://box/ssh://other", "there is no device"},
            {"ssh://box\n", "one line"},
            {"gpu:3-1", "there is no device"},
            {"gpu:0-9999", "at most 256"},
            {"slurm:workers=0", "from 1 to 256"},
            {"slurm:device=gpu:1", "Slurm chooses the GPU"},
            {"slurm:-n 4", "workers=N"},
            {"slurm:output=log", "leave out --output"},
            {"slurm:-- reboot", "not an option"},
            {"slurmy", "ssh://HOST or slurm"}};
        for (const auto& bad : cases) {
            VERIFY_CONTAINS(errorFrom([&] { validateDeviceName(bad.first); }), bad.second);
        }
    }

    void aKilledWorkerCostsOnlyARetry() {
        WorkerOptions options = watchedWorker(1);
        options.onStatus = [this](const WorkerStatus& status) {
            statuses_.push_back(status);
            if (statuses_.size() == 2) {
                signalWorker(SIGKILL);
            }
        };
        Evaluator evaluator(loadTask("bias_relu"), options);
        QCOMPARE(evaluator.evaluate({.source = replaySource("faster")}).verdict, Verdict::Correct);
        QCOMPARE(count(WorkerStatus::State::Lost), 1);
        VERIFY_CONTAINS(statuses_.at(2).reason, "SIGKILL");
        QVERIFY(!statuses_.back().host.empty());
    }

    void retriesAreBounded() {
        WorkerOptions options = watchedWorker(2);
        options.onStatus = [this](const WorkerStatus& status) {
            statuses_.push_back(status);
            if (status.state == WorkerStatus::State::Running) {
                signalWorker(SIGTERM);
            }
        };
        Evaluator evaluator(loadTask("bias_relu"), options);
        QVERIFY_THROWS_EXCEPTION(WorkerLost, evaluator.evaluate({.source = replaySource("hang")}));
        QCOMPARE(count(WorkerStatus::State::Running), 3);
        VERIFY_CONTAINS(statuses_.back().reason, "ended by SIGTERM");
    }

    void aWorkerLostWhileIdleCostsNoRetry() {
        Evaluator evaluator(loadTask("bias_relu"), watchedWorker(0));
        evaluator.device();
        QVERIFY(evaluator.connected());
        signalWorker(SIGKILL);
        QTRY_VERIFY_WITH_TIMEOUT(!evaluator.connected(), 120'000);
        QCOMPARE(evaluator.evaluate({.source = replaySource("faster")}).verdict, Verdict::Correct);
    }

    void theClientRefusesBadAnswers() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {frame(R"({"type": "hello", "version": 99})"), "protocols 2 and 99"},
            {frame("{}", 0xffffffff), "past the limit"},
            {frame("[1]"), "not a JSON object"},
            {hello(), "malformed message"},
            {frame(R"({"type": "ready"})"), "unexpected message"}};
        const std::filesystem::path file = folder_.path() / "answer";
        for (const auto& [answer, expected] : cases) {
            writeFile(file, answer);
            // It stays, so the refusal cannot come from its end.
            const WorkerOptions liar{.command = {"sh", "-c", R"(cat "$0"; cat >/dev/null)", file}};
            VERIFY_CONTAINS(errorFrom([&] { describeDevice(liar); }), expected);
        }
    }

    void theWorkerLeavesAfterABadFrame() {
        for (const std::string& bad : {frame("{}", 0xffffffff), frame("{"), std::string("GET /")}) {
            RawWorker worker;
            worker.write(bad);
            VERIFY_CONTAINS(worker.answer(), "error the worker refused a message");
            QCOMPARE(worker.answer(), std::string("closed"));
        }
    }

    void theWorkerRefusesBadRequestsAndGoesOn() {
        RawWorker worker;
        const auto ask = [&](const std::string& bytes) {
            worker.write(bytes);
            return worker.answer();
        };
        VERIFY_CONTAINS(ask(frame(R"({"type": "hello", "version": 1})")), "protocols 2 and 1");
        VERIFY_CONTAINS(ask(frame(R"({"type": "evaluate"})")), "before a hello");
        QCOMPARE(ask(hello()), std::string("hello "));
        VERIFY_CONTAINS(ask(frame(R"({"type": "evaluate", "source": 7})")), "refused a message");
        VERIFY_CONTAINS(ask(frame(R"({"type": "task", "files": [{"key": "a", "size": 1e15}]})")),
                        "shorter than the files");
        VERIFY_CONTAINS(ask(frame(R"({"type": "ping"})") + frame(R"({"type": "dance"})")),
                        "does not know the request \"dance\"");
    }

    void aWorkerLeavesASilentClient() {
        RawWorker worker;
        worker.write(hello(R"(, "patience_seconds": 0.3)"));
        QCOMPARE(worker.answer(), std::string("hello "));
        QCOMPARE(worker.answer(), std::string("closed"));
    }

    void aSendCanBeStopped() {
        auto [channel, unread] = Channel::pair();
        const Message large{.body = {{"type", "task"}},
                            .bytes = std::string(16 * limits::mebibyte, 'x')};
        QVERIFY(!channel.sendBefore(large, Deadline::after(0.05)));
    }
};

QTEST_GUILESS_MAIN(TestProtocol)
#include "tst_protocol.moc"
