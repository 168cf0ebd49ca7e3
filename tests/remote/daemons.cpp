#include "remote/daemons.h"

#include "support/error.h"
#include "support/file_descriptor.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"

#include <csignal>
#include <cstring>

#include <QStandardPaths>
#include <QTest>

#include <arpa/inet.h>
#include <net/if.h>
#include <pwd.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>

namespace warpsmith::testing {
namespace {

namespace fs = std::filesystem;

constexpr int patienceMilliseconds = 120'000;

std::string program(const std::string& name) {
    const QString wanted = QString::fromStdString(name);
    QString path = QStandardPaths::findExecutable(wanted);
    path = path.isEmpty() ? QStandardPaths::findExecutable(wanted, {"/usr/sbin"}) : path;
    if (path.isEmpty()) {
        fail("there is no {}; `packaging/bootstrap test --all` installs it", name);
    }
    return path.toStdString();
}

void start(QProcess& process, const std::vector<std::string>& command) {
    QStringList words;
    for (const std::string& word : command) {
        words << QString::fromStdString(word);
    }
    process.start(QString::fromStdString(program(command.at(0))), words.mid(1));
}

sockaddr_in loopback(int port, in_addr_t address = INADDR_LOOPBACK) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(address)}};
}

int freePort() {
    const FileDescriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(socket.get(), generic, size) != 0 ||
        ::getsockname(socket.get(), generic, &size) != 0) {
        failWithErrno("cannot find a free port");
    }
    return ntohs(address.sin_port);
}

void raiseLoopback() {
    const FileDescriptor socket(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    ifreq up{};
    std::ranges::copy(std::string_view("lo"), up.ifr_name);
    up.ifr_flags = IFF_UP;
    // Slurm resolves no address at all on a machine whose only one is 127.0.0.1.
    ifreq second{};
    std::ranges::copy(std::string_view("lo:1"), second.ifr_name);
    const sockaddr_in address = loopback(0, INADDR_LOOPBACK + 1);
    std::memcpy(&second.ifr_addr, &address, sizeof address);
    if (::ioctl(socket.get(), SIOCSIFFLAGS, &up) != 0 ||
        ::ioctl(socket.get(), SIOCSIFADDR, &second) != 0) {
        failWithErrno("cannot set up loopback");
    }
}

std::string logOf(const fs::path& log) {
    return fs::exists(log) ? readFile(log, 16 * limits::mebibyte) : "";
}

void await(const fs::path& log, const auto& ready) {
    if (!QTest::qWaitFor(ready, patienceMilliseconds)) {
        fail("a daemon did not come up: {}", lastLines(logOf(log), 20));
    }
}

void writeScript(const fs::path& path, const std::string& text) {
    writeFile(path, "#!/bin/sh\n" + text + "\n");
    fs::permissions(path, fs::perms::owner_all);
}

std::string userName() {
    return ::getpwuid(::getuid())->pw_name;
}

} // namespace

void keepToOurselves() {
    if (::geteuid() != 0) {
        return;
    }
    if (::unshare(CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWUTS) == 0) {
        constexpr std::string_view name = "localhost";
        raiseLoopback();
        if (::sethostname(name.data(), name.size()) != 0 ||
            ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
            ::mount("tmpfs", "/run", "tmpfs", 0, "mode=755") != 0) {
            failWithErrno("cannot set the tests apart");
        }
    }
    fs::create_directories("/run/sshd"); // An sshd that root starts insists on it.
}

std::string outputOf(const std::vector<std::string>& command) {
    QProcess process;
    start(process, command);
    if (!process.waitForFinished(patienceMilliseconds) || process.exitCode() != 0) {
        fail("{} failed: {}", command.at(0), process.readAllStandardError().toStdString());
    }
    return process.readAllStandardOutput().trimmed().toStdString();
}

Daemon::Daemon(const std::vector<std::string>& command, const fs::path& log) {
    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.setStandardOutputFile(QString::fromStdString(log.string()), QIODevice::Append);
    process_.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
    start(process_, command);
}

Daemon::~Daemon() {
    process_.terminate();
    process_.waitForFinished();
}

SshServer::SshServer(const fs::path& folder) : folder_(folder), port_(freePort()) {
    for (const char* key : {"host_key", "user_key", "other_key"}) {
        outputOf({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key});
    }
    fs::create_directories(folder / "home");
    writeFile(folder / "known_hosts", "known " + logOf(folder / "host_key.pub"));
    writeFile(folder / "sshd_config", fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/host_key
AuthorizedKeysFile {0}/user_key.pub
PidFile none
StrictModes no
UsePAM no
PermitUserRC no
AcceptEnv *_API_KEY *_TOKEN SENT_ALONG
SetEnv HOME={0}/home SLURM_CONF={0}/slurm.conf
ForceCommand {0}/login
)",
                                                  folder.string(), port_));
    writeFile(folder / "ssh_config", fmt::format(R"(Host inner
  ProxyJump gpubox
Host behind-stranger
  ProxyJump stranger
Host stranger
  HostKeyAlias unknown
Host locked
  IdentityFile {0}/other_key
Host down
  Port {2}
Host * !locked
  IdentityFile {0}/user_key
Host *
  HostName 127.0.0.1
  Port {1}
  HostKeyAlias known
  UserKnownHostsFile {0}/known_hosts
  GlobalKnownHostsFile /dev/null
  IdentitiesOnly yes
  IdentityAgent none
  SendEnv *
  RequestTTY force
)",
                                                 folder.string(), port_, freePort()));
    writeScript(folder / "bin" / "ssh",
                fmt::format(R"(echo $$ >{0}/ssh.pid; exec {1} -F {0}/ssh_config "$@")",
                            folder.string(), program("ssh")));
    qputenv("PATH", ((folder / "bin").string() + ":" + environmentValue("PATH")).c_str());
    setLogin();
    const fs::path log = folder / "sshd.log";
    daemon_ = std::make_unique<Daemon>(
        std::vector<std::string>{"sshd", "-D", "-e", "-f", folder / "sshd_config"}, log);
    await(log, [&] { return contains(logOf(log), "Server listening"); });
}

void SshServer::setLogin(const std::string& script) const {
    writeScript(folder_ / "login", "cd \"$HOME\"\n" + script);
}

SlurmCluster::SlurmCluster(const fs::path& folder) {
    const fs::path log = folder / "slurm.log";
    const auto launch = [&](const std::vector<std::string>& command) {
        daemons_.push_back(std::make_unique<Daemon>(command, log));
    };
    const std::string at = folder.string();
    outputOf({"mungekey", "--create", "--keyfile=" + at + "/munge.key"});
    launch({"munged", "--foreground", "--force", "--key-file=" + at + "/munge.key",
            "--socket=" + at + "/munge", "--pid-file=" + at + "/munge.pid",
            "--seed-file=" + at + "/munge.seed"});
    await(log, [&] { return fs::exists(folder / "munge.pid"); });

    fs::create_directories(folder / "state");
    fs::create_directories(folder / "spool");
    writeFile(folder / "gres.conf", "Name=gpu File=/dev/zero\nName=gpu File=/dev/full\n");
    writeFile(folder / "slurm.conf", fmt::format(R"(ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={2}
SlurmdPort={3}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={1}
SlurmdUser={1}
AuthType=auth/munge
AuthInfo=socket={0}/munge
StateSaveLocation={0}/state
SlurmdSpoolDir={0}/spool
SlurmctldPidFile={0}/slurmctld.pid
SlurmdPidFile={0}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MessageTimeout=60
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
SlurmdParameters=config_overrides
ReturnToService=2
GresTypes=gpu
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4 Gres=gpu:2
PartitionName=main Nodes=node Default=YES
PartitionName=urgent Nodes=node PriorityTier=2
)",
                                                 at, userName(), freePort(), freePort()));
    qputenv("SLURM_CONF", (folder / "slurm.conf").c_str());
    launch({"slurmctld", "-D", "-i"});
    await(log, [&] { return contains(logOf(log), "Running as primary"); });
    launch({"slurmd", "-D", "-N", "node"});
    await(log, [] { return outputOf({"sinfo", "-h", "-p", "main", "-o", "%T"}) == "idle"; });
}

SlurmCluster::~SlurmCluster() {
    try {
        // The steps of a job outlive slurmd.
        outputOf({"scancel", "--me"});
        std::ignore = QTest::qWaitFor([] { return jobs().empty(); }, patienceMilliseconds);
    } catch (const Error& error) {
        qWarning("%s", error.what());
    }
    while (!daemons_.empty()) {
        daemons_.pop_back();
    }
}

std::string SlurmCluster::jobs() {
    QTest::qSleep(100); // Callers ask in a loop.
    return outputOf({"squeue", "-h", "-o", "%i %T"});
}

} // namespace warpsmith::testing
