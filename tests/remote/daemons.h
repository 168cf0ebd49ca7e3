#pragma once

#include "support/files.h"

#include <memory>
#include <string>
#include <vector>

#include <QProcess>

/// A real sshd and a real one-node Slurm, on loopback, with keys and configs of their own.
namespace warpsmith::testing {

/// As root, gives this process a network, a host name and a /run of its own, so that the daemons
/// meet nothing of the machine's. Call it before anything else starts.
void keepToOurselves();

/// What a command prints. Throws an Error if it fails.
std::string outputOf(const std::vector<std::string>& command);

/// A server that ends with this object, or with this process.
class Daemon {
public:
    Daemon(const std::vector<std::string>& command, const std::filesystem::path& log);
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;
    ~Daemon();

private:
    QProcess process_;
};

/// Puts an `ssh` first on the PATH that is the real one with our config, and that notes its process
/// id in `folder`/ssh.pid. The config's hosts:
///
///     gpubox     the server
///     inner      the server, through gpubox as a jump host
///     stranger   its host key is not known;  behind-stranger   has it for a jump host
///     locked     our key is not accepted
///     down       nothing listens
///
/// Each login runs `folder`/login, which a test may rewrite, with `folder`/home for its home.
class SshServer {
public:
    explicit SshServer(const std::filesystem::path& folder);

    /// Makes `script` what a login runs; by default, the client's command.
    void setLogin(const std::string& script = "exec sh -c \"$SSH_ORIGINAL_COMMAND\"") const;

    int port() const { return port_; }

private:
    std::filesystem::path folder_;
    int port_;
    std::unique_ptr<Daemon> daemon_;
};

/// Sets SLURM_CONF. The node has four CPUs, and two "GPUs" that are only names.
class SlurmCluster {
public:
    explicit SlurmCluster(const std::filesystem::path& folder);
    SlurmCluster(const SlurmCluster&) = delete;
    SlurmCluster& operator=(const SlurmCluster&) = delete;
    ~SlurmCluster();

    /// "ID STATE" for each job that is pending, running or ending.
    static std::string jobs();

private:
    std::vector<std::unique_ptr<Daemon>> daemons_;
};

} // namespace warpsmith::testing
