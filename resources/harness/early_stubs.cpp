// Preloaded into the device's compiler. That writes the launch stubs before it optimises anything,
// but leaves them in a buffer until it exits, and the host's compiler is waiting for them.

#include <cstdio>
#include <cstring>

#include <dlfcn.h>

extern "C" FILE* fopen(const char* filename, const char* modes) {
    const auto usual = reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, "fopen"));
    FILE* file = usual(filename, modes);
    if (file != nullptr && std::strstr(filename, ".stub.c") != nullptr) {
        std::setvbuf(file, nullptr, _IOLBF, 0);
    }
    return file;
}
