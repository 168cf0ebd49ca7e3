#include "footprint.h"

#include "support/error.h"
#include "support/process.h"

#include <fstream>
#include <sstream>

#include <fmt/core.h>

namespace warpsmith::benchmarks {
namespace {

namespace fs = std::filesystem;

// A process may end while it is read, and then counts for nothing.
void add(Footprint& footprint, const fs::path& process, int depth) {
    double pages = 0;
    std::ifstream(process / "statm") >> pages >> pages;
    const std::array sums{&footprint.clientMib, &footprint.workersMib, &footprint.helpersMib};
    *sums.at(std::min(depth, 2)) += pages * ::getpagesize() / (1 << 20);
    ++footprint.processes;
    std::error_code gone;
    if (depth < 2) {
        footprint.files += std::distance(fs::directory_iterator(process / "fd", gone), {});
    }
    for (fs::directory_iterator thread(process / "task", gone); thread != fs::directory_iterator();
         thread.increment(gone)) {
        std::ifstream children(thread->path() / "children");
        for (std::string child; children >> child;) {
            add(footprint, "/proc/" + child, depth + 1);
        }
    }
}

double gpuMibInUse() {
    double used = 0;
    try {
        Process query({.command = {"nvidia-smi", "--query-gpu=memory.used",
                                   "--format=csv,noheader,nounits"}});
        query.wait({});
        std::istringstream(query.output()) >> used;
    } catch (const Error&) {
        return 0;
    }
    return used;
}

} // namespace

Footprint Footprint::now() {
    Footprint footprint;
    add(footprint, "/proc/self", 0);
    footprint.gpuMib = gpuMibInUse();
    return footprint;
}

Footprint Footprint::peakDuring(const std::function<void()>& work) {
    Footprint peak;
    std::jthread watcher([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            const Footprint seen = now();
            for (const auto part : {&Footprint::clientMib, &Footprint::workersMib,
                                    &Footprint::helpersMib, &Footprint::gpuMib}) {
                peak.*part = std::max(peak.*part, seen.*part);
            }
            peak.processes = std::max(peak.processes, seen.processes);
            peak.files = std::max(peak.files, seen.files);
        }
    });
    work();
    watcher.request_stop();
    watcher.join();
    return peak;
}

std::string Footprint::text() const {
    return fmt::format("client {:.1f} MiB, workers {:.1f}, their processes {:.0f}, GPU {:.0f}; {} "
                       "processes, {} open files",
                       clientMib, workersMib, helpersMib, gpuMib, processes, files);
}

} // namespace warpsmith::benchmarks
