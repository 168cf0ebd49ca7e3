#include "task/export.h"

#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/text.h"
#include "task/export_native.h"
#include "task/python_source.h"
#include "task/quick_form.h"

#include <algorithm>

namespace warpsmith {
namespace {

namespace fs = std::filesystem;

std::string pythonString(std::string_view text) {
    if (!contains(text, "'''")) {
        return fmt::format("r'''\n{}\n'''", text);
    }
    std::string escaped;
    for (const char letter : text) {
        escaped +=
            letter == '\\' || letter == '\'' ? std::string{'\\', letter} : std::string{letter};
    }
    return fmt::format("'''\n{}\n'''", escaped);
}

/// Such an import must open its file, and KernelBench puts lines of its own in front.
std::string withoutFutureImports(std::string_view source) {
    std::string text;
    for (const std::string_view line : splitLines(source)) {
        if (!line.starts_with("from __future__ ")) {
            text += fmt::format("{}\n", line);
        }
    }
    return text;
}

std::string quickFormModule(const Task& task, const QuickForm& form) {
    return fmt::format(
        fmt::runtime(readResource("harness/export.py.in")),
        fmt::arg("task", trim(task.reference())),
        fmt::arg("binding", trim(readResource("python/warpsmith_bridge/binding.py"))),
        fmt::arg("cuda", pythonString(trim(form.cuda))), fmt::arg("python", trim(form.python)));
}

/// Whether `source` uses a name that only the task's file binds, as a candidate here may.
bool borrowsFrom(const std::string& taskFile, const std::string& source) {
    const PythonOutline task = outlinePython(taskFile);
    const PythonOutline own = outlinePython(source);
    return std::ranges::any_of(namesUsed(source), [&](const std::string& name) {
        return task.binds(name) && !own.binds(name);
    });
}

std::string indented(std::string_view code, std::size_t spaces) {
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(trim(code))) {
        if (!line.starts_with("from warpsmith_bridge ")) {
            lines.push_back(std::string(line.empty() ? 0 : spaces, ' ').append(line));
        }
    }
    return join(lines, "\n");
}

/// A top-level function of one of the bridge's modules.
std::string bridgeFunction(std::string_view module, std::string_view name) {
    const std::string text = readResource(fmt::format("python/warpsmith_bridge/{}.py", module));
    const std::size_t start = text.find(fmt::format("\ndef {}(", name));
    return text.substr(start, text.find("\n\n\n", start) - start) + "\n";
}

/// The bridge's own way to copy weights in, inside a function so that no name of it clashes.
std::string weightTransfer(const Task& task) {
    const std::string helpers =
        "Weights = dict[str, torch.Tensor]\n" + bridgeFunction("tensors", "leaves") +
        bridgeFunction("weights", "named") + bridgeFunction("weights", "is_constant");
    return fmt::format(
        fmt::runtime(readResource("harness/export_weights.py.in")),
        fmt::arg("transfer", indented(readResource("python/warpsmith_bridge/transfer.py"), 4)),
        fmt::arg("helpers", indented(helpers, 4)),
        fmt::arg("task", indented(withoutFutureImports(task.reference()), 8)));
}

Export exportModel(const Task& task, const std::string& source, const fs::path& path,
                   const std::vector<std::string>& flags) {
    Export exported;
    std::string text = source;
    if (const auto form = splitQuickForm(source)) {
        text = quickFormModule(task, *form);
    } else if (const PythonOutline outline = outlinePython(source);
               outline.binds("Model") && !outline.binds("ModelNew")) {
        text += "\n\nModelNew = Model\n";
        exported.notes.emplace_back(
            "This is the reference itself, which has no kernel of its own.");
    } else if (borrowsFrom(task.reference(), source)) {
        text = fmt::format("{}\n\n\n{}", trim(task.reference()), source);
    }
    if (std::ranges::any_of(flags,
                            [](const auto& flag) { return flag.starts_with("own_weights:"); })) {
        text = std::string(trim(text)) + weightTransfer(task);
    }
    if (!task.tf32 && contains(text, "triton") && contains(text, ".dot(")) {
        text.insert(0, "import os\n\n# It was checked with tl.dot in full precision.\n"
                       "os.environ.setdefault(\"TRITON_F32_DEFAULT\", \"ieee\")\n\n");
    }
    if (contains(text, "from __future__ ")) {
        text = withoutFutureImports(text);
    }
    text = withoutPass(text);
    if (contains(text, "try:")) {
        exported.notes.emplace_back("It has a try block, which KernelBench's text scan refuses.");
    }
    if (!task.sizeOverrides.empty()) {
        exported.notes.emplace_back("It was checked at the study's sizes, which are not those in "
                                    "the task's file.");
    }
    exported.files.push_back({path, std::move(text)});
    return exported;
}

} // namespace

std::string fileStem(const Task& task) {
    constexpr std::size_t longest = 200; // With an ending, within any file system's 255 bytes.
    std::string stem = fs::path(oneLine(validUtf8(task.name))).filename().string();
    stem.erase(0, stem.find_first_not_of(".- "));
    return stem.empty() ? "task" : shorten(stem, longest);
}

std::string exportFileName(const Task& task) {
    return fileStem(task) + (task.kind == TaskKind::Native ? ".cu" : "_new.py");
}

Export exportCandidate(const Task& task, const std::string& source, const fs::path& path,
                       const std::vector<std::string>& flags) {
    if (task.kind == TaskKind::Native) {
        return {.files = exportNative(task, source, path)};
    }
    if (task.kind == TaskKind::PyTorch) {
        return exportModel(task, source, path, flags);
    }
    return {.files = {{path, source}}};
}

void writeExport(const Export& exported, bool replace) {
    for (const ExportedFile& file : exported.files) {
        std::error_code ignored;
        if (std::ranges::count(exported.files, file.path, &ExportedFile::path) > 1) {
            fail("{} is the name that the header gets; name a .cu file", file.path.string());
        }
        if (!replace && fs::exists(fs::symlink_status(file.path, ignored))) {
            fail("{} exists; name another file, or add --force to replace it", file.path.string());
        }
    }
    for (const ExportedFile& file : exported.files) {
        writeFile(file.path, file.text);
    }
}

} // namespace warpsmith
