#include "worker/host_store.h"

#include "device/job_code.h"
#include "support/parallel.h"
#include "worker/shared_memory.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace warpsmith {
namespace {

class HostBlock final : public Block {
public:
    explicit HostBlock(std::size_t bytes) : memory_(bytes) {
        data = memory_.bytes().data();
        size = bytes;
        descriptor = memory_.descriptor();
    }

private:
    SharedMemory memory_;
};

} // namespace

std::shared_ptr<Block> HostStore::allocate(std::size_t bytes) {
    const auto pageBytes = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    return std::make_shared<HostBlock>((bytes / pageBytes + 1) * pageBytes);
}

void HostStore::copy(std::byte* to, const std::byte* from, std::size_t bytes) {
    forRanges(bytes, [=](std::size_t begin, std::size_t end) {
        std::copy(from + begin, from + end, to + begin);
    });
}

void HostStore::fill(std::byte* to, std::byte value, std::size_t bytes) {
    forRanges(bytes,
              [=](std::size_t begin, std::size_t end) { std::fill(to + begin, to + end, value); });
}

Tally HostStore::run(const Job& job) {
    std::mutex mutex;
    std::map<std::size_t, Tally> parts; // Added in order, so that sums repeat exactly.
    forRanges(jobs::steps(job), [&](std::size_t begin, std::size_t end) {
        const Tally part = jobs::run(job, begin, end, 1);
        const std::lock_guard lock(mutex);
        parts[begin] = part;
    });
    Tally all;
    for (const auto& [begin, part] : parts) {
        all.add(part);
    }
    return all;
}

std::size_t HostStore::capacity() const {
    return static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
}

} // namespace warpsmith
