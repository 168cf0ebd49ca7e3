#include "gpu/driver.h"

#include "support/text.h"

namespace warpsmith::gpu {

const Driver& driver() {
    static const Driver instance;
    return instance;
}

std::string describe(CUresult result) {
    const char* name = nullptr;
    const char* text = nullptr;
    driver().cuGetErrorName(result, &name);
    driver().cuGetErrorString(result, &text);
    return name != nullptr && text != nullptr
               ? fmt::format("{} ({})", text, name)
               : fmt::format("CUDA error {}", static_cast<int>(result));
}

void check(CUresult result) {
    if (result != CUDA_SUCCESS) {
        throw DriverError(describe(result));
    }
}

void synchronise() {
    check(driver().cuCtxSynchronize());
}

Module::Module(const char* ptx) : module_(nullptr, driver().cuModuleUnload) {
    CUmodule module = nullptr;
    check(driver().cuModuleLoadData(&module, ptx));
    module_.reset(module);
}

void Module::launch(const char* kernel, std::size_t blocks, unsigned threads,
                    std::vector<void*> arguments) const {
    CUfunction function = nullptr;
    check(driver().cuModuleGetFunction(&function, module_.get(), kernel));
    check(driver().cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, 0, nullptr,
                                  arguments.data(), nullptr));
}

void checkAllocation(CUresult result, std::size_t bytes) {
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
        fail("the GPU has no room for another {}; use smaller sizes, or end other programs on it",
             formatBytes(static_cast<double>(bytes)));
    }
    check(result);
}

DeviceMemory::DeviceMemory(std::size_t bytes) {
    checkAllocation(driver().cuMemAlloc(&address_, bytes), bytes);
}

DeviceMemory::~DeviceMemory() {
    if (address_ != 0) {
        driver().cuMemFree(address_);
    }
}

} // namespace warpsmith::gpu
