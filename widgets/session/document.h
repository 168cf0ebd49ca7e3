#pragma once

#include "search/run_flags.h"
#include "search/search.h"
#include "session/drafts.h"
#include "task/loader.h"

#include <filesystem>
#include <set>

namespace warpsmith::ui {

/// What the command line asks of a session. What it leaves out comes from the study.
struct SessionOptions {
    SearchOptions search{.automatic = false};
    std::filesystem::path studyFile;   ///< For a new study; empty for a fresh path in the folder.
    std::filesystem::path studyFolder; ///< Empty for the default.
    std::filesystem::path stateFolder; ///< For preferences and drafts; empty to keep none.
    RunFlags run;
    TaskOptions task;
    std::filesystem::path from; ///< A candidate for a new study to start from.
};

/// What the window opens: a study, or a task that is not a study yet.
struct Document {
    std::shared_ptr<const Task> task;
    Study study;
    RunSettings settings;       ///< For the next run.
    std::filesystem::path path; ///< Of the study's file; empty until there is one.
    std::string origin;         ///< The task's path or name, if it was opened as a task.
    std::filesystem::path draftsFile;
    DraftTexts drafts;                      ///< What was being typed when a window last crashed.
    std::set<std::string> strangeAddresses; ///< Base URLs that only the study names.
};

/// Whether this names a study, and not a task.
bool isStudy(const std::filesystem::path& pathOrName);

/// Reads a study or a task. It blocks, and runs and writes nothing.
Document loadDocument(const std::string& pathOrName, const SessionOptions& options);

/// Makes the file of a document that was opened as a task.
StudyFile createStudyFile(const Document& document, const SessionOptions& options);

/// Warpsmith's folder among the user's data.
std::filesystem::path dataFolder();

/// Where new studies go unless the user names a file.
std::filesystem::path studyFolder(const SessionOptions& options);

} // namespace warpsmith::ui
