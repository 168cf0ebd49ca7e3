#pragma once

#include "evaluate/pool.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"

namespace warpsmith::testing {

/// Steers simulated workers: real processes that speak the real protocol, and make up their
/// results. Each switch is a file in one folder, named "DEVICE.SWITCH" or "all.SWITCH":
///
///     name        its text is the GPU's name        bare      there is no sandbox
///     late        it does not answer `hello` yet    absent    `hello` fails
///     hold        only the reference is answered    broken    every evaluation is an Error
///     dies        it is killed in one evaluation    doomed    and in every one
///     seconds     how long an evaluation takes      copy      Evaluation::copyUs
///     untimed     a candidate waits once checked    uncounted and once timed
///
/// The reference takes 100 µs. A staged source has its own speedup, and any other one from its
/// hash.
class Simulation {
public:
    static std::filesystem::path program() {
        return programPath("../test-bin/warpsmith-simulated-worker").lexically_normal();
    }

    const std::filesystem::path& folder() const { return folder_.path(); }

    WorkerOptions workers(std::vector<std::string> devices) const {
        WorkerOptions options{.command = {program(), folder()}};
        setDeviceNames(options, std::move(devices));
        return options;
    }

    void set(const std::string& name, std::string_view text = {}) const {
        writeFile(folder() / name, text);
    }
    void clear(const std::string& name) const { std::filesystem::remove(folder() / name); }

    /// The requests that the workers have had, oldest first, each with its "device".
    std::vector<Json> requests() const {
        std::vector<Json> all;
        const std::filesystem::path log = folder() / "requests";
        const std::string text = exists(log) ? readFile(log, limits::taskBytes) : "";
        for (const std::string_view line : splitLines(text)) {
            all.push_back(Json::parse(line));
        }
        return all;
    }

private:
    TemporaryFolder folder_;
};

} // namespace warpsmith::testing
