#include "gpu/gpu_store.h"

#include "device/job_code.h"
#include "gpu/driver.h"
#include "gpu/probe.h"
#include "gpu/shared_allocation.h"

#include <algorithm>

namespace warpsmith {

const char* jobKernels(); // The PTX of job_kernels.cu.

namespace gpu {
namespace {

constexpr unsigned threadsPerBlock = 256;
constexpr std::size_t blocksPerMultiprocessor = 4;

CUdeviceptr addressOf(const void* pointer) {
    return reinterpret_cast<CUdeviceptr>(pointer);
}

class GpuBlock final : public Block {
public:
    GpuBlock(CUdevice device, std::size_t bytes) : memory_(device, bytes), lent_(memory_.lend()) {
        data = reinterpret_cast<std::byte*>(memory_.address());
        size = memory_.bytes();
        descriptor = lent_.get();
        handle = std::to_string(size);
    }

private:
    SharedAllocation memory_;
    FileDescriptor lent_;
};

/// The worker's children choose their GPU through the environment, so this leaves that alone.
CUdevice enterContext(const DeviceInfo& info) {
    check(driver().cuInit(0));
    int count = 0;
    check(driver().cuDeviceGetCount(&count));
    for (int ordinal = 0; ordinal < count; ++ordinal) {
        CUdevice device = 0;
        check(driver().cuDeviceGet(&device, ordinal));
        if (uuidOf(device) != info.uuid) {
            continue;
        }
        int mode = 0;
        check(driver().cuDeviceGetAttribute(&mode, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, device));
        if (mode != CU_COMPUTEMODE_DEFAULT) {
            fail("the GPU is in exclusive mode");
        }
        CUcontext context = nullptr;
        check(driver().cuDevicePrimaryCtxRetain(&context, device));
        check(driver().cuCtxSetCurrent(context));
        return device;
    }
    fail("the worker cannot find the GPU");
}

/// For the thread that made it.
class GpuStore final : public Store {
public:
    GpuStore(const DeviceInfo& device, CUdevice handle)
        : device_(handle), capacity_(device.memoryBytes),
          mostBlocks_(blocksPerMultiprocessor * device.multiprocessors), kernels_(jobKernels()),
          results_(mostBlocks_ * sizeof(Tally)) {}

    std::shared_ptr<Block> allocate(std::size_t bytes) override {
        auto block = std::make_shared<GpuBlock>(device_, bytes);
        fill(block->data, {}, block->size); // It may have held answers.
        return block;
    }

    void copy(std::byte* to, const std::byte* from, std::size_t bytes) override {
        check(driver().cuMemcpy(addressOf(to), addressOf(from), bytes));
        synchronise();
    }

    void fill(std::byte* to, std::byte value, std::size_t bytes) override {
        check(driver().cuMemsetD8(addressOf(to), std::to_integer<unsigned char>(value), bytes));
        synchronise();
    }

    Tally run(const Job& job) override {
        std::vector<Tally> parts(std::min(jobs::steps(job) / threadsPerBlock + 1, mostBlocks_));
        Job argument = job;
        CUdeviceptr results = results_.address();
        kernels_.launch("runJob", parts.size(), threadsPerBlock, {&argument, &results});
        check(driver().cuMemcpy(addressOf(parts.data()), results, parts.size() * sizeof(Tally)));
        Tally all;
        for (const Tally& part : parts) {
            all.add(part);
        }
        return all;
    }

    std::size_t capacity() const override { return capacity_; }
    bool onDevice() const override { return true; }

    std::size_t freeBytes() const override {
        std::size_t free = 0;
        std::size_t total = 0;
        check(driver().cuMemGetInfo(&free, &total));
        return free;
    }

    double clockHz() override {
        CUdeviceptr result = results_.address();
        kernels_.launch("measureClock", 1, 1, {&result});
        double hertz = 0;
        check(driver().cuMemcpy(addressOf(&hertz), result, sizeof hertz));
        return hertz;
    }

private:
    CUdevice device_;
    std::size_t capacity_;
    std::size_t mostBlocks_;
    Module kernels_;
    DeviceMemory results_;
};

} // namespace

std::unique_ptr<Store> openStore(const DeviceInfo& device) {
    auto store = std::make_unique<GpuStore>(device, enterContext(device));
    store->allocate(1); // A driver that lends nothing refuses now.
    return store;
}

} // namespace gpu
} // namespace warpsmith
