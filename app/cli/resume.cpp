#include "agents/assignment.h"
#include "builtin/hint.h"
#include "cli/session.h"
#include "cli/terminal.h"
#include "llm/model.h"
#include "search/own_services.h"
#include "search/steering.h"
#include "study/recorded.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::cli {
namespace {

/// All of it is checked before any is written.
std::vector<Event::Body> steering(Study study, const Invocation& call) {
    std::vector<Event::Body> events;
    const auto add = [&](Event::Body body) {
        study.apply({body});
        events.push_back(std::move(body));
    };
    for (int id = 0; call.withdrawHints && id < std::ssize(study.hints()); ++id) {
        if (!study.hints()[id].endStep) {
            add(event::HintWithdrawn{id});
        }
    }
    for (const std::string& hint : call.hints) {
        add(hintEvent(study, hint));
    }
    if (call.branch) {
        std::ranges::for_each(branchEvents(study, *call.branch), add);
    }
    return events;
}

std::string builtinHintNote(const std::vector<std::string>& hints) {
    const builtin::Wishes wishes = builtin::readHints(hints);
    const auto listed = [](const std::string& text) {
        const std::string words = join(builtin::keyWordsIn(text), ", ");
        return words.empty() ? "none" : words;
    };
    return fmt::format(
        "The built-in model reads only a hint's key words, which change the order of "
        "its rewrites. For CUDA, sooner: {}. Later: {}.\n",
        listed(wishes.wanted), listed(wishes.unwanted));
}

} // namespace

StudyFile openToWrite(const std::string& study) {
    const std::filesystem::path path = writableStudy(study, ".");
    if (path != study) {
        printNote("A recorded study is never changed, so this goes on in a copy: " + path.string() +
                  "\n");
    }
    return StudyFile::open(path);
}

RunSettings settingsToGoOn(const Study& study, const RunFlags& flags) {
    RunSettings settings = study.settings();
    settings.lastRound = lastRoundFor(study, flags.rounds);
    settings = withFlags(settings, flags);
    const std::set<std::string> strange =
        addressesInUse(settings, strangeAddresses(settings, flags));
    RunSettings given;
    for (const auto& [agent, flag, prefix] : {std::tuple(&RunSettings::coder, &flags.coder, "--"),
                                              {&RunSettings::judge, &flags.judge, "--judge-"},
                                              {&RunSettings::grader, &flags.grader, "--grader-"}}) {
        if (const std::string& address = (settings.*agent).baseUrl; strange.contains(address)) {
            fail("the study names the service {}, which you have not used here, and which would "
                 "get your prompts and any key for it; if you trust it give {}base-url with that "
                 "address, and otherwise {}model builtin",
                 shorten(llm::withoutCredentials(address), 200), prefix, prefix);
        }
        if (flag->baseUrl) {
            given.*agent = {.model = (settings.*agent).model, .baseUrl = *flag->baseUrl};
        }
    }
    vouchForServices(given);
    return settings;
}

Exit resumeCommand(const Invocation& call) {
    StudyFile file = openToWrite(call.study);
    const RunSettings settings = settingsToGoOn(file.study(), call.run);
    if (const std::vector<Event::Body> events = steering(file.study(), call); !events.empty()) {
        validateSettings(settings);
        file.append(events);
    }
    if (!call.hints.empty() && settings.coder.model == agents::builtinModel) {
        printNote(builtinHintNote(call.hints));
    }
    return runSession(std::move(file), settings, call);
}

} // namespace warpsmith::cli
