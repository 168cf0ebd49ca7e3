#include "cli/session.h"
#include "cli/study_output.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/text.h"

namespace warpsmith::cli {

Exit replyCommand(const Invocation& call) {
    StudyFile file = openToWrite(call.study);
    if (awaitedCall(file.study()) == nullptr) {
        fail("{} is not waiting for a reply; `warpsmith resume {} --model manual` gives a prompt",
             call.study, shellQuoted(call.study));
    }
    const RunSettings settings = settingsToGoOn(file.study(), call.run);

    const std::string reply = call.input == "-" ? readInput(limits::replyBytes, call.interrupt)
                                                : readText(call.input, limits::replyBytes);
    if (trim(reply).empty()) {
        fail("the reply is empty; put the model's whole answer in it");
    }
    return runSession(std::move(file), settings, call, reply);
}

} // namespace warpsmith::cli
