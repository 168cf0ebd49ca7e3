// libFuzzer's entry points. It ignores flags with two dashes, so --target=NAME is ours.

#include "targets.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

namespace {

const warpsmith::fuzz::Target* chosen = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::string_view argument : std::span(*arguments, *count)) {
        for (const warpsmith::fuzz::Target& target : warpsmith::fuzz::targets) {
            chosen = argument == "--target=" + std::string(target.name) ? &target : chosen;
        }
    }
    if (chosen == nullptr) {
        std::fputs("Name a folder of tests/fuzz/corpus with --target=NAME.\n", stderr);
        std::exit(2);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
    chosen->run({reinterpret_cast<const char*>(bytes), count});
    return 0;
}
