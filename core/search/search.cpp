#include "search/search.h"

#include "search/coordinator.h"
#include "search/own_code.h"
#include "search/rules.h"
#include "support/text.h"
#include "task/language.h"
#include "task/loader.h"

namespace warpsmith {

StudyFile createStudy(const std::filesystem::path& path, Task task, RunSettings& settings,
                      const std::filesystem::path& from) {
    std::vector<Event::Body> firstEvents;
    std::vector<std::string> sources;
    if (!from.empty()) {
        const std::string& source = sources.emplace_back(loadCandidate(from));
        if (trim(source).empty()) {
            fail("{} is empty; give --from a file that holds a candidate", from.string());
        }
        settings.start = 1;
        firstEvents.emplace_back(
            event::CandidateAdded{{.id = settings.start,
                                   .parents = {0},
                                   .language = std::string(languageOf(task, source)),
                                   .source = source,
                                   .author = author::engineer,
                                   .summary = "From " + from.filename().string()}});
    }
    validateSettings(settings, task, sources);
    firstEvents.emplace_back(runStarted(settings));
    StudyFile file = StudyFile::create(path, std::move(task), firstEvents);
    vouchFor(file.study());
    return file;
}

Search::Search(StudyFile file, SearchOptions options, SearchListener listener)
    : coordinator_(std::make_unique<Coordinator>(std::move(file), std::move(options),
                                                 std::move(listener))) {}

Search::~Search() = default;

void Search::run(RunSettings settings) {
    coordinator_->command([settings = std::move(settings)](auto& self) { self.run(settings); });
}

void Search::stop() {
    coordinator_->command([](auto& self) { self.stop(); });
}

void Search::setPaused(bool paused) {
    coordinator_->command([paused](auto& self) { self.setPaused(paused); });
}

void Search::setAutomatic(bool automatic) {
    coordinator_->command([automatic](auto& self) { self.setAutomatic(automatic); });
}

void Search::allowUnconfined() {
    coordinator_->command([](auto& self) { self.allowUnconfined(); });
}

void Search::decide(int step, Decision decision) {
    coordinator_->command(
        [step, decision = std::move(decision)](auto& self) { self.decide(step, decision); });
}

void Search::reply(int call, std::string text) {
    coordinator_->command([call, text = std::move(text)](auto& self) { self.reply(call, text); });
}

void Search::submit(std::string source, int parent) {
    coordinator_->command(
        [source = std::move(source), parent](auto& self) { self.submit(source, parent); });
}

void Search::branch(int candidate) {
    coordinator_->command([candidate](auto& self) { self.branch(candidate); });
}

void Search::hint(std::string text) {
    coordinator_->command([text = std::move(text)](auto& self) { self.hint(text); });
}

void Search::withdrawHint(int hint) {
    coordinator_->command([hint](auto& self) { self.withdrawHint(hint); });
}

void Search::addNote(int step, std::string author, std::string text) {
    coordinator_->command([step, author = std::move(author), text = std::move(text)](auto& self) {
        self.addNote(step, author, text);
    });
}

void Search::changeNote(int note, std::string text) {
    coordinator_->command(
        [note, text = std::move(text)](auto& self) { self.changeNote(note, text); });
}

void Search::remeasure(std::vector<int> candidates) {
    coordinator_->command(
        [candidates = std::move(candidates)](auto& self) { self.remeasure(candidates); });
}

} // namespace warpsmith
