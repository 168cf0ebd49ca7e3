#include "task/loader.h"

#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"
#include "task/python_reader.h"
#include "task/task_reader.h"

#include <algorithm>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

std::string endingOf(const fs::path& path) {
    return toLower(path.extension().string());
}

bool holdsTask(const fs::path& folder) {
    std::error_code ignored;
    return fs::is_regular_file(folder / "task.toml", ignored);
}

fs::path findFolder(const std::string& pathOrName) {
    const fs::path path = pathOrName;
    const fs::path folder = path.filename() == "task.toml" ? path.parent_path() : path;
    if (!pathOrName.empty() && holdsTask(folder)) {
        return folder.empty() ? "." : folder;
    }
    const std::vector<std::string> names = bundledTaskNames();
    if (std::ranges::find(names, pathOrName) != names.end()) {
        return resourcePath("tasks") / pathOrName;
    }
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        fail("{} has no task.toml; add one, as docs/tasks.md shows", pathOrName);
    }
    if (path.extension() == ".warp") {
        fail("{} names a study, not a task; `warpsmith show` prints a study, and `warpsmith "
             "resume` goes on with it",
             oneLine(pathOrName));
    }
    if (fs::exists(path, ignored)) {
        fail("{} is not a task; name the folder that holds a task.toml, a PyTorch or Triton .py "
             "file, or a description in a .md file. `warpsmith init` makes a task from a .cu file",
             pathOrName);
    }
    if (isTaskFile(path)) {
        fail("there is no file {}; check its path", oneLine(pathOrName));
    }
    const std::string closest = closestWord(pathOrName, names);
    fail("there is no task \"{}\"; {}", oneLine(pathOrName),
         closest.empty() ? "name a folder that holds a task.toml, or one of: " + join(names, ", ")
                         : fmt::format("did you mean \"{}\"?", closest));
}

/// The files of a task whose reference is `source`, with every key at its default.
Bundle loneReference(std::string source) {
    return Bundle(TaskFiles{{"task.toml", "reference = \"reference.py\"\n"},
                            {"reference.py", std::move(source)}});
}

/// Takes the last fenced block that is a task out of `text`, which leaves the words.
std::string takeReference(std::string& text, const std::string& fileName) {
    std::string problem = "it has no fenced block of Python; put the reference in one";
    std::pair<std::size_t, std::size_t> block; // Where it starts, and its length.
    std::string reference;
    std::string_view opener;
    for (const std::string_view line : splitLines(text)) {
        if (!line.starts_with("```") && !line.starts_with("~~~")) {
            continue;
        }
        if (opener.empty()) {
            opener = line;
            continue;
        }
        const std::string body(opener.end() + 1, line.begin());
        try {
            pythonTaskKind(body, "its last block of code");
            reference = body;
            block = {opener.data() - text.data(), line.data() + line.size() - opener.data()};
        } catch (const Error& error) {
            problem = error.what();
        }
        opener = {};
    }
    if (reference.empty()) {
        fail("{} holds no reference: {}", fileName, problem);
    }
    text.erase(block.first, block.second);
    return reference;
}

Task loadFile(const fs::path& path, TaskOptions options) {
    const std::string fileName = oneLine(validUtf8(path.string()));
    std::string source = readText(path, limits::sourceBytes);
    if (endingOf(path) == ".py") {
        pythonTaskKind(source, fileName); // So that a fault names the user's file.
    } else {
        std::string words = std::move(source);
        source = takeReference(words, fileName);
        if (options.description.empty()) {
            options.description = words;
        }
    }
    Bundle bundle = loneReference(std::move(source));
    storeOptions(options, bundle);
    return readTask(validUtf8(path.stem().string()), fileName, std::move(bundle));
}

} // namespace

bool isTaskFile(const fs::path& path) {
    const std::string ending = endingOf(path);
    return ending == ".toml" || ending == ".py" || ending == ".md" || ending == ".txt";
}

Task loadTask(const std::string& pathOrName, const TaskOptions& options) {
    std::error_code ignored;
    if (isTaskFile(pathOrName) && endingOf(pathOrName) != ".toml" &&
        fs::is_regular_file(pathOrName, ignored)) {
        return loadFile(pathOrName, options);
    }
    const fs::path folder = findFolder(pathOrName);
    Bundle bundle(folder);
    storeOptions(options, bundle);
    return readTask(validUtf8(fs::canonical(folder).filename().string()),
                    (folder / "task.toml").string(), std::move(bundle));
}

Task taskFromFiles(std::string name, const TaskFiles& files) {
    return readTask(std::move(name), "task.toml", Bundle(files));
}

std::vector<std::string> bundledTaskNames() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(resourcePath("tasks"), ignored)) {
        if (holdsTask(entry.path())) {
            names.push_back(entry.path().filename().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

std::string loadCandidate(const fs::path& path) {
    return readText(path, limits::sourceBytes);
}

} // namespace warpsmith
