// The part of the bridge's C interface that resources/python/warpsmith_bridge/warm.py calls. Each
// function returns 0, or prints why it failed and returns 1.

#include "sandbox/restraints.h"
#include "support/error.h"

#include <functional>

namespace {

int attempt(const std::function<void()>& work) {
    try {
        work();
        return 0;
    } catch (const warpsmith::Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}

} // namespace

extern "C" int warpsmith_enter_sandbox(const int* namespaces, int count) {
    return attempt([&] { warpsmith::enterSandbox({namespaces, static_cast<std::size_t>(count)}); });
}

extern "C" int warpsmith_restrain() {
    return attempt(warpsmith::restrainThisProcess);
}
