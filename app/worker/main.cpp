#include "gpu/gpu_store.h"
#include "sandbox/warden.h"
#include "support/installation.h"
#include "worker/devices.h"
#include "worker/local_service.h"
#include "worker/native_program.h"
#include "worker/runner_main.h"
#include "worker/work_queues.h"

#include <string_view>

#include <fmt/core.h>
#include <unistd.h>

int main(int argc, char** argv) {
    using namespace warpsmith;
    if (argc > 1 && argv[1] == wardenFlag) {
        serveAsWarden(argc, argv);
    }
    if (argc == 2 && std::string_view(argv[1]) == runnerFlag) {
        NativeProgram program;
        serveAsRunner(openDevice, program);
    }
    if (argc == 2 && std::string_view(argv[1]) == "--version") {
        fmt::print("warpsmith-worker {}\n", version());
        return 0;
    }
    if (argc > 1 || ::isatty(STDIN_FILENO) != 0) {
        fmt::print(stderr, "warpsmith-worker {} is started by warpsmith; try `warpsmith doctor`\n",
                   version());
        return 2;
    }
    keepToOneQueue();
    LocalService service(gpu::openStore);
    return serve(service);
}
