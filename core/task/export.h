#pragma once

#include "task/task.h"

#include <filesystem>
#include <string>
#include <vector>

namespace warpsmith {

struct ExportedFile {
    std::filesystem::path path;
    std::string text;
};

/// What the user ships. None of it needs Warpsmith.
struct Export {
    std::vector<ExportedFile> files; ///< The candidate's own comes first.
    std::vector<std::string> notes;  ///< What the user should know before relying on it.
};

/// The task's name as the start of a file's. A study from elsewhere can name its task anything,
/// so this has no folder, no control character and no leading dot or dash, and is not empty.
std::string fileStem(const Task& task);

/// "softmax.cu", or "19_ReLU_new.py", which cannot replace the task's own file.
std::string exportFileName(const Task& task);

/// The files for a candidate that is to lie at `path`. For a native task they are the `.cu`, its
/// header and whatever of the task it builds with; for any other, one Python file. `flags` are
/// those of its evaluation.
Export exportCandidate(const Task& task, const std::string& source,
                       const std::filesystem::path& path,
                       const std::vector<std::string>& flags = {});

/// Unless `replace` is set, throws an Error and writes nothing if any of the files exists.
void writeExport(const Export& exported, bool replace);

} // namespace warpsmith
