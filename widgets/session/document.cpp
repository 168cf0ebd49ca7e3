#include "session/document.h"

#include "lesson/course.h"
#include "lesson/lesson.h"
#include "search/own_code.h"
#include "search/own_services.h"
#include "search/rules.h"
#include "support/error.h"
#include "task/language.h"

#include <ranges>

#include <QStandardPaths>

namespace warpsmith::ui {
namespace {

Document loadStudy(const std::filesystem::path& path, const SessionOptions& options) {
    const TaskOptions& task = options.task;
    if (!task.sizes.empty() || task.allowLibrary || !task.description.empty() ||
        !options.from.empty()) {
        fail("{} is a study, whose task and start are fixed; leave out --size, --allow-library, "
             "--describe and --from, or open the task",
             path.string());
    }
    Study study = readStudy(path);
    const RunSettings settings = withFlags(study.settings(), options.run);
    return {.task = std::make_shared<const Task>(study.task()),
            .study = study,
            .settings = settings,
            .path = std::filesystem::absolute(path),
            .strangeAddresses = strangeAddresses(settings, options.run)};
}

Document loadNew(const std::string& pathOrName, const SessionOptions& options) {
    const auto lessonFolder = lesson::findLesson(pathOrName);
    const auto task = std::make_shared<const Task>(
        lessonFolder ? lesson::loadLessonTask(*lessonFolder, options.task)
                     : loadTask(pathOrName, options.task));
    Document document{.task = task,
                      .study = Study(task),
                      .settings = withFlags({}, options.run),
                      .origin = lessonFolder ? lessonFolder->string() : pathOrName};
    const std::string reference = task->reference();
    document.study.apply(
        {event::CandidateAdded{{.language = std::string(languageOf(*task, reference)),
                                .source = reference,
                                .author = author::reference}}});
    const auto startFrom = [&](const std::string& source, const std::string& file) {
        Candidate start = engineersCandidate(document.study, source, 0);
        start.summary = "From " + file;
        document.settings.start = start.id;
        document.study.apply({event::CandidateAdded{std::move(start)}});
    };
    if (!options.from.empty()) {
        startFrom(loadCandidate(options.from), options.from.filename().string());
    } else if (const std::string start = lessonFolder ? lesson::readLesson(*task).start : reference;
               start != reference) {
        startFrom(start, "start.cu");
    }
    return document;
}

} // namespace

bool isStudy(const std::filesystem::path& pathOrName) {
    std::error_code ignored;
    return pathOrName.extension() == ".warp" ||
           (std::filesystem::is_regular_file(pathOrName, ignored) && !isTaskFile(pathOrName));
}

Document loadDocument(const std::string& pathOrName, const SessionOptions& options) {
    Document document =
        isStudy(pathOrName) ? loadStudy(pathOrName, options) : loadNew(pathOrName, options);
    document.draftsFile = draftsFile(options.stateFolder, pathOrName);
    document.drafts = readDrafts(document.draftsFile);
    // Another study may have taken the path since.
    std::erase_if(document.drafts, [&study = document.study](const auto& draft) {
        const auto [kind, number] = draft.first;
        if (kind == DraftKind::Source) {
            return number >= std::ssize(study.candidates());
        }
        if (kind == DraftKind::Reply) {
            return number >= std::ssize(study.calls()) || study.calls()[number].result.has_value();
        }
        if (number >= std::ssize(study.steps())) {
            return true;
        }
        const Step& step = study.steps()[number]; // Edited code can still join the study.
        return step.decision && (kind == DraftKind::Veto || step.kind != StepKind::Candidate);
    });
    return document;
}

StudyFile createStudyFile(const Document& document, const SessionOptions& options) {
    std::vector<Event::Body> events;
    for (const Candidate& candidate : document.study.candidates() | std::views::drop(1)) {
        events.emplace_back(event::CandidateAdded{candidate});
    }
    if (document.settings.start != 0 || document.settings.allowUnfit) { // These count before a run.
        events.emplace_back(runStarted(document.settings));
    }
    std::filesystem::path path = options.studyFile;
    if (path.empty()) {
        const std::filesystem::path folder = studyFolder(options);
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error) {
            fail("cannot make {}: {}; name another place with --study", folder.string(),
                 error.message());
        }
        path = freshStudyPath(folder, *document.task);
    }
    StudyFile file = StudyFile::create(path, *document.task, std::move(events));
    vouchFor(file.study());
    return file;
}

std::filesystem::path dataFolder() {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return std::filesystem::path(data.toStdString()) / "warpsmith";
}

std::filesystem::path studyFolder(const SessionOptions& options) {
    return options.studyFolder.empty() ? dataFolder() / "studies" : options.studyFolder;
}

} // namespace warpsmith::ui
