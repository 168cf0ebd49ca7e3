#include "deeds.h"

#include "replay/replay.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/limits.h"
#include "task/loader.h"
#include "testing/testing.h"

namespace warpsmith::testing {

bool deedsInPython() {
    return environmentValue("WARPSMITH_TEST_LANGUAGE") == "python";
}

Task taskForDeeds() {
    return deedsInPython() ? loadTask(dataPath("deeds/task.py").string()) : replayTask();
}

std::string candidateThat(const std::string& deed,
                          const std::map<std::string, std::string>& values) {
    const bool python = deedsInPython();
    std::string source = readText(dataPath(python ? "deeds/candidate.py" : "deeds/candidate.cu"),
                                  limits::sourceBytes);
    const auto fill = [&](const std::string& name, const std::string& value) {
        const std::string mark = "@" + name + "@";
        source.replace(source.find(mark), mark.size(), value);
    };
    fill("deed", deed);
    for (const auto& [name, value] : values) {
        fill(name, value);
    }
    return source;
}

} // namespace warpsmith::testing
