#include "remote/device_name.h"

#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <ranges>

namespace warpsmith {
namespace {

constexpr std::size_t maxNameBytes = 4096;
constexpr int maxGpuNumber = 9999;
constexpr std::size_t none = std::string_view::npos;

std::optional<int> numberIn(std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    const bool whole = error == std::errc() && end == text.end() && !text.starts_with('-');
    return whole && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

/// Letters, digits and `others`, and nothing that a program would take for an option.
bool isName(std::string_view text, std::string_view others) {
    return !text.empty() && !text.starts_with('-') && std::ranges::all_of(text, [&](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || others.find(c) != none;
    });
}

/// "emulator:NAME" for each file of resources/gpus/.
std::vector<std::string> emulatorNames() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(resourcePath("gpus"), ignored)) {
        if (file.path().extension() == ".toml") {
            names.push_back("emulator:" + file.path().stem().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

/// The GPUs of a list such as "0,2-3". Empty if it is not one.
std::vector<std::string> gpusIn(std::string_view list) {
    std::vector<std::string> gpus;
    for (const auto part : std::views::split(list, ',')) {
        const std::string_view range(part.begin(), part.end());
        const std::size_t dash = range.find('-');
        const auto first = numberIn(range.substr(0, dash), 0, maxGpuNumber);
        const auto last = dash == none ? first : numberIn(range.substr(dash + 1), 0, maxGpuNumber);
        if (!first || !last || *last < *first) {
            return {};
        }
        for (int number = *first; number <= *last; ++number) {
            gpus.push_back(fmt::format("gpu:{}", number));
        }
        if (gpus.size() > DeviceName::maxWorkers) {
            fail("one --device can stand for at most {} workers", DeviceName::maxWorkers);
        }
    }
    return gpus;
}

/// The devices of one machine that `name` stands for; never none.
std::vector<std::string> devicesIn(std::string_view name) {
    if (name == "auto" || name == "gpu" || name == "emulator") {
        return {std::string(name)};
    }
    if (name.starts_with("gpu:")) {
        if (auto gpus = gpusIn(name.substr(4)); !gpus.empty()) {
            return gpus;
        }
    }
    const std::vector<std::string> emulators = emulatorNames();
    if (std::ranges::find(emulators, name) == emulators.end()) {
        fail("there is no device \"{}\"; use auto, gpu, gpu:N, emulator, {}, ssh://HOST or slurm",
             oneLine(name), join(emulators, ", "));
    }
    return {std::string(name)};
}

/// Whether a comma in `word` that `rest` follows ends it. The one in "partition=a,b" does not.
bool commaEndsWord(std::string_view word, std::string_view rest) {
    const std::string_view next = rest.substr(0, rest.find_first_of(", "));
    if (next.empty() || next.starts_with('-') || next.starts_with("workers=") ||
        next.starts_with("device=") || next.starts_with("emulator")) {
        return true;
    }
    if (word.starts_with('-')) {
        return false; // As in "--export=ALL,A=1".
    }
    return contains(next, "=") || word.starts_with("workers=") || word.starts_with("device=") ||
           word == "exclusive" || word.starts_with("emulator") || next == "exclusive";
}

std::vector<std::string> slurmWords(std::string_view options) {
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < options.size(); ++at) {
        const char c = options[at];
        if (c == ' ' || (c == ',' && commaEndsWord(words.back(), options.substr(at + 1)))) {
            words.emplace_back();
        } else {
            words.back() += c;
        }
    }
    std::erase(words, "");
    return words;
}

/// Refuses what would take the worker's standard streams away, or start several on one pair.
void checkSlurmOption(const std::string& option) {
    const bool isLong = option.starts_with("--");
    const std::string name = isLong ? option.substr(0, option.find('=')) : option.substr(0, 2);
    if (!isName(name.substr(isLong ? 2 : 1), "-")) {
        fail("\"{}\" is not an option of srun; write slurm:partition=NAME,time=60, for example",
             option);
    }
    for (const char* several : {"-n", "--ntasks", "-N", "--nodes", "--ntasks-per-node"}) {
        if (name == several) {
            fail("each Slurm worker is a job of one task, so {} is not taken; use workers=N", name);
        }
    }
    for (const char* stream : {"-i", "--input", "-o", "--output", "-e", "--error", "-l", "--label",
                               "--pty", "--multi-prog", "-Q", "--quiet", "--test-only"}) {
        if (name == stream) {
            fail("the worker talks over srun's standard streams, so leave out {}", name);
        }
    }
}

/// Adds `word` to srun's options, joining a value to its option so that none is taken for a
/// program.
void addSlurmOption(std::vector<std::string>& options, const std::string& word, bool& wantsValue) {
    if (wantsValue && !word.starts_with('-')) {
        options.back() += (options.back().starts_with("--") ? "=" : "") + word;
        wantsValue = false;
        return;
    }
    options.push_back(word.starts_with('-') ? word : "--" + word);
    checkSlurmOption(options.back());
    wantsValue = word.starts_with("--") ? !contains(word, "=") : word.size() == 2 && word[0] == '-';
}

void readSlurm(std::string_view options, const std::string& prefix, DeviceName& name) {
    name.slurm = true;
    int count = 1;
    bool wantsValue = false;
    std::vector<std::string> kept;
    for (const std::string& word : slurmWords(options)) {
        if (word.starts_with("workers=")) {
            count = numberIn(word.substr(8), 1, DeviceName::maxWorkers).value_or(0);
            if (count == 0) {
                fail("workers= takes a number from 1 to {}", DeviceName::maxWorkers);
            }
            continue;
        }
        kept.push_back(word);
        if (word.starts_with("device=") || (!wantsValue && word.starts_with("emulator"))) {
            name.device = devicesIn(word.starts_with("device=") ? word.substr(7) : word).front();
        } else {
            addSlurmOption(name.slurmOptions, word, wantsValue);
        }
    }
    if (name.device.starts_with("gpu:")) {
        fail("Slurm chooses the GPU, so leave out device={}; gres=gpu:TYPE:1 asks for a kind",
             name.device);
    }
    const char* separator = contains(options, " ") ? " " : ",";
    name.workers.assign(count,
                        prefix + (kept.empty() ? "slurm" : "slurm:" + join(kept, separator)));
}

/// Reads "[USER@]HOST[:PORT]". OpenSSH puts these into a ProxyCommand's shell, hence the few signs.
void readAddress(std::string_view address, DeviceName& name) {
    if (const std::size_t at = address.rfind('@'); at != none) {
        name.user = address.substr(0, at);
        address.remove_prefix(at + 1);
        if (contains(name.user, ":")) {
            fail("a device's name takes no password; let ssh log in with a key");
        }
        if (!isName(name.user, "._-@+")) {
            fail("\"{}\" is not a user's name; write ssh://USER@HOST", name.user);
        }
    }
    const bool bracketed = address.starts_with('[') && contains(address, "]");
    const std::size_t colon = address.find(':', bracketed ? address.find(']') : 0);
    std::string_view host = address.substr(0, colon);
    if (bracketed && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    if (!isName(host, bracketed ? ":.%" : "._-+")) {
        fail("\"{}\" is not a host's name; write ssh://[USER@]HOST[:PORT][/gpu:N]", host);
    }
    name.host = host;
    if (colon != none) {
        constexpr int lastPort = 65535;
        name.port = numberIn(address.substr(colon + 1), 1, lastPort).value_or(0);
        if (name.port == 0) {
            fail("\"{}\" is not a port; write ssh://[USER@]HOST[:PORT][/gpu:N]",
                 address.substr(colon + 1));
        }
    }
}

} // namespace

DeviceName parseDeviceName(std::string_view name) {
    if (name.size() > maxNameBytes ||
        std::ranges::any_of(name, [](unsigned char c) { return std::iscntrl(c) != 0; })) {
        fail("there is no device \"{}\"; a device's name is one line of at most {}",
             shorten(oneLine(validUtf8(name)), 60), formatBytes(maxNameBytes));
    }
    DeviceName parsed;
    std::string prefix;
    if (constexpr std::string_view scheme = "ssh://"; name.starts_with(scheme)) {
        const std::size_t slash = std::min(name.find('/', scheme.size()), name.size());
        readAddress(name.substr(scheme.size(), slash - scheme.size()), parsed);
        if (slash + 1 >= name.size()) {
            parsed.workers.emplace_back(name);
            return parsed;
        }
        prefix = name.substr(0, slash + 1);
        name.remove_prefix(slash + 1);
    }
    if (name == "slurm" || name.starts_with("slurm:")) {
        readSlurm(name == "slurm" ? "" : name.substr(6), prefix, parsed);
        return parsed;
    }
    const std::vector<std::string> devices = devicesIn(name);
    parsed.device = devices.front();
    for (const std::string& device : devices) {
        parsed.workers.push_back(prefix + device);
    }
    return parsed;
}

} // namespace warpsmith
