#include "bench/folder.h"

#include "study/events_json.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"
#include "support/writable.h"

#include <cctype>

namespace warpsmith::bench {
namespace {

namespace fs = std::filesystem;

constexpr int formatVersion = 1;
constexpr const char* versionFile = "bench.json";

/// A file name that no other label gives: what is not plain is written in hexadecimal.
std::string fileNameOf(const std::string& label) {
    std::string name;
    for (const unsigned char c : replaceAll(label, ", ", ",")) {
        const bool plain =
            std::isalnum(c) != 0 ||
            std::string_view(",.-:+").find(static_cast<char>(c)) != std::string_view::npos;
        name += c == ' ' ? "_"
                : plain  ? std::string(1, static_cast<char>(c))
                         : fmt::format("%{:02X}", c);
    }
    return name;
}

fs::path sampleFolder(const Request& request, const Run& run) {
    return request.folder / fileNameOf(request.arms.at(run.arm).label()) /
           fmt::format("sample-{}", run.sample + 1);
}

/// The settings that decide what a search does. The others may change between calls.
Json essenceOf(RunSettings settings) {
    settings.lastRound = 0;
    settings.maxTokens.reset();
    settings.maxCost.reset();
    settings.maxSeconds.reset();
    settings.allowUnfit = false;
    for (RunSettings::Agent* agent : {&settings.coder, &settings.judge, &settings.grader}) {
        *agent = {.model = agent->model};
    }
    return parseJson(encodeEvent(event::RunStarted{settings})).value_or(Json());
}

} // namespace

void requireKnownFormat(const fs::path& folder) {
    const fs::path file = folder / versionFile;
    if (std::error_code ignored; !fs::exists(file, ignored)) {
        return;
    }
    const Json json = parseJson(readText(file, limits::taskFileBytes)).value_or(Json());
    if (!json.contains("version") || !json.at("version").is_number_integer()) {
        fail("{} is damaged; delete it, which loses nothing, or name another --output",
             file.string());
    }
    if (json.at("version") > formatVersion) {
        fail("a newer Warpsmith made {}, which was left as it is; use that one, or name another "
             "--output",
             folder.string());
    }
}

void prepareFolder(const fs::path& folder) {
    if (const std::error_code error = makeWritableFolder(folder)) {
        fail("cannot write to {}: {}; name another folder with --output", folder.string(),
             error.message());
    }
    if (!fs::exists(folder / versionFile)) {
        writeFile(folder / versionFile, dumpJson({{"version", formatVersion}}) + "\n");
    }
}

fs::path studyPath(const Request& request, const Run& run) {
    return sampleFolder(request, run) / (run.task + ".warp");
}

fs::path prepareMemory(const Request& request, const Run& run) {
    const fs::path file = sampleFolder(request, run) / "memory.db";
    fs::create_directories(studyPath(request, run).parent_path());
    const fs::path& given = request.search.memoryFile;
    if (!given.empty() && !fs::exists(file)) {
        fs::copy_file(given, file);
    }
    return file;
}

RunSettings settingsFor(const Request& request, const Run& run) {
    RunSettings settings = request.arms.at(run.arm).settings;
    settings.seed += static_cast<std::uint64_t>(run.sample);
    return settings;
}

void requireSameBench(const Request& request, const Run& run, const Task& task,
                      const Study& study) {
    const std::string file = studyPath(request, run).string();
    if (study.task().files != task.files) {
        fail("the task has changed since {} was made; delete that study, or name another --output",
             file);
    }
    const Json changes =
        Json::diff(essenceOf(study.settings()), essenceOf(settingsFor(request, run)));
    if (!changes.empty()) {
        fail("{} was run with another value of '{}'; give the same flags, or name another --output",
             file, fs::path(changes.front().value("path", "")).relative_path().string());
    }
    if (study.roundsDone() > request.rounds()) {
        fail("{} has done {} rounds; ask for at least as many, or name another --output", file,
             study.roundsDone());
    }
}

} // namespace warpsmith::bench
