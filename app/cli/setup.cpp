#include "cli/commands.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/folders.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/process.h"

#include <unistd.h>

namespace warpsmith::cli {
namespace {

/// pip takes its index, proxy and certificates from variables of many names.
Environment wholeEnvironment() {
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
            environment.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }
    return environment;
}

} // namespace

Exit setupCommand(const Invocation& call) {
    const std::string& part = call.input;
    Process installer(
        {.command = {"bash", resourcePath("setup/install").string(), part},
         .environment = wholeEnvironment(),
         .descriptors = {{STDOUT_FILENO, STDERR_FILENO}, {STDERR_FILENO, STDERR_FILENO}}});
    installer.wait({.stop = call.interrupt});
    if (!installer.kill().success()) {
        fail("{} was not installed, for the reason above", part);
    }
    const std::string folder = (userDataFolder() / part).string();
    if (call.json) {
        printJson({{"part", part}, {"path", folder}});
    } else {
        print(fmt::format("Installed in {}. `warpsmith doctor` shows what is in use.\n", folder));
    }
    return Exit::Success;
}

} // namespace warpsmith::cli
