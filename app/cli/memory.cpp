#include "memory/memory.h"

#include "cli/actions.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

#include <algorithm>

namespace warpsmith::cli {
namespace {

using memory::Entry;
using memory::Memory;

Json entryJson(const Entry& entry) {
    return {{"key", entry.key},
            {"kind", itemKindNames.at(static_cast<std::size_t>(entry.kind))},
            {"title", entry.title},
            {"text", entry.text},
            {"origin", entry.origin},
            {"language", entry.language},
            {"estimated", entry.estimated},
            {"pinned", entry.standing.pinned},
            {"uses", entry.standing.uses},
            {"credit", entry.standing.credit}};
}

Json folderJson(const memory::Folder& folder) {
    return {{"path", folder.path.string()},
            {"files", folder.files},
            {"passages", folder.passages},
            {"skipped", folder.skipped}};
}

std::optional<ItemKind> kindNamed(const std::string& name) {
    if (name.empty()) {
        return std::nullopt;
    }
    const auto* const found = std::ranges::find(itemKindNames, name);
    if (found == itemKindNames.end() || found == itemKindNames.begin()) {
        fail("--kind takes lesson, document, example or hardware");
    }
    return static_cast<ItemKind>(found - itemKindNames.begin());
}

void list(Memory& memory, const Invocation& call, const std::string& words) {
    if (call.memory.limit < 1) {
        fail("--limit takes a number above 0");
    }
    std::vector<std::vector<std::string>> rows{{"Key", "", "Uses", "Credit", "Title"}};
    Json entries = Json::array();
    for (const Entry& entry :
         memory.list({words, kindNamed(call.memory.kind), call.memory.limit})) {
        const memory::Standing& standing = entry.standing;
        const bool used = standing.uses > 0;
        rows.push_back({entry.key, standing.pinned ? "pinned" : "",
                        used ? std::to_string(standing.uses) : "",
                        used ? fmt::format("{:+.2f}", standing.credit) : "",
                        shorten(oneLine(entry.title), 90)});
        entries.push_back(entryJson(entry));
    }
    const std::string more = std::ssize(entries) == call.memory.limit
                                 ? "There may be more: raise --limit, or choose a --kind.\n"
                                 : "";
    respond(call, {{"file", memory.file().string()}, {"entries", entries}},
            entries.empty() ? "Nothing was found.\n" : table(rows, "llrrl") + more);
}

void show(Memory& memory, const Invocation& call, const std::string& key) {
    const Entry entry = memory.at(key);
    respond(call, entryJson(entry),
            fmt::format("{}\nFrom {}\n\n{}\n", oneLine(entry.title), entry.origin, entry.text));
}

void pin(Memory& memory, const Invocation& call, const std::string& key) {
    memory.pin(key);
    respond(call, {{"pinned", key}}, fmt::format("Pinned {}\n", key));
}

void unpin(Memory& memory, const Invocation& call, const std::string& key) {
    memory.pin(key, false);
    respond(call, {{"unpinned", key}}, fmt::format("Unpinned {}\n", key));
}

void remove(Memory& memory, const Invocation& call, const std::string& key) {
    memory.remove(key);
    respond(call, {{"deleted", key}}, fmt::format("Deleted {}\n", key));
}

void restore(Memory& memory, const Invocation& call, const std::string& key) {
    memory.restore(key);
    respond(call, {{"restored", key}}, fmt::format("Restored {}\n", key));
}

void addFolder(Memory& memory, const Invocation& call, const std::string& path) {
    const memory::Folder folder = memory.addFolder(path, call.interrupt);
    respond(call, folderJson(folder),
            fmt::format("Added {}. Files read: {}; skipped: {}; passages: {}.\n",
                        folder.path.string(), folder.files, folder.skipped, folder.passages));
}

void removeFolder(Memory& memory, const Invocation& call, const std::string& path) {
    memory.removeFolder(path);
    respond(call, {{"forgotten", path}}, fmt::format("Forgot the passages of {}\n", path));
}

void listFolders(Memory& memory, const Invocation& call, const std::string& /*nothing*/) {
    std::vector<std::vector<std::string>> rows{{"Files", "Passages", "Folder"}};
    Json folders = Json::array();
    for (const memory::Folder& folder : memory.folders()) {
        rows.push_back(
            {std::to_string(folder.files), std::to_string(folder.passages), folder.path.string()});
        folders.push_back(folderJson(folder));
    }
    respond(call, {{"file", memory.file().string()}, {"folders", folders}},
            folders.empty() ? "No folders yet: `warpsmith memory add FOLDER` adds one.\n"
                            : table(rows, "rrl"));
}

constexpr std::array<Action<void(Memory&, const Invocation&, const std::string&)>, 10> actions{
    {{"list", 0, 0, list},
     {"search WORDS", 1, anyNumber, list},
     {"show KEY", 1, 1, show},
     {"pin KEY", 1, 1, pin},
     {"unpin KEY", 1, 1, unpin},
     {"delete KEY", 1, 1, remove},
     {"restore KEY", 1, 1, restore},
     {"add FOLDER", 1, 1, addFolder},
     {"forget FOLDER", 1, 1, removeFolder},
     {"folders", 0, 0, listFolders}}};

} // namespace

std::string memoryActions() {
    return usagesOf(actions);
}

Exit memoryCommand(const Invocation& call) {
    const MemoryFlags& flags = call.memory;
    const auto& action = chooseAction("memory", actions, flags.action, flags.operands);
    Memory memory(call.run.memoryFile);
    action.run(memory, call, join(flags.operands, " "));
    return Exit::Success;
}

} // namespace warpsmith::cli
