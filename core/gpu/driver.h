#pragma once

#include "device/shared_library.h"
#include "support/error.h"

#include <memory>
#include <type_traits>
#include <vector>

#include <cuda.h>

// cuda.h renames many functions (cuMemAlloc is cuMemAlloc_v2), so the name is expanded first.
#define WARPSMITH_NAME_OF(function) #function
#define WARPSMITH_IMPORT(name)                                                                     \
    decltype(&::name) name = library.function<decltype(::name)>(WARPSMITH_NAME_OF(name))

namespace warpsmith::gpu {

/// The driver's functions, loaded at run time so that the worker starts where there is none.
struct Driver {
    SharedLibrary library{"libcuda.so.1"};

    WARPSMITH_IMPORT(cuInit);
    WARPSMITH_IMPORT(cuDriverGetVersion);
    WARPSMITH_IMPORT(cuGetErrorName);
    WARPSMITH_IMPORT(cuGetErrorString);
    WARPSMITH_IMPORT(cuDeviceGetCount);
    WARPSMITH_IMPORT(cuDeviceGet);
    WARPSMITH_IMPORT(cuDeviceGetName);
    WARPSMITH_IMPORT(cuDeviceGetUuid);
    WARPSMITH_IMPORT(cuDeviceGetAttribute);
    WARPSMITH_IMPORT(cuDeviceTotalMem);
    WARPSMITH_IMPORT(cuDevicePrimaryCtxRetain);
    WARPSMITH_IMPORT(cuCtxSetCurrent);
    WARPSMITH_IMPORT(cuCtxSynchronize);
    WARPSMITH_IMPORT(cuCtxResetPersistingL2Cache);
    WARPSMITH_IMPORT(cuStreamCreate);
    WARPSMITH_IMPORT(cuStreamDestroy);
    WARPSMITH_IMPORT(cuMemAlloc);
    WARPSMITH_IMPORT(cuMemFree);
    WARPSMITH_IMPORT(cuMemGetInfo);
    WARPSMITH_IMPORT(cuMemcpy);
    WARPSMITH_IMPORT(cuMemsetD8);
    WARPSMITH_IMPORT(cuMemGetAllocationGranularity);
    WARPSMITH_IMPORT(cuMemCreate);
    WARPSMITH_IMPORT(cuMemRelease);
    WARPSMITH_IMPORT(cuMemExportToShareableHandle);
    WARPSMITH_IMPORT(cuMemImportFromShareableHandle);
    WARPSMITH_IMPORT(cuMemAddressReserve);
    WARPSMITH_IMPORT(cuMemAddressFree);
    WARPSMITH_IMPORT(cuMemMap);
    WARPSMITH_IMPORT(cuMemUnmap);
    WARPSMITH_IMPORT(cuMemSetAccess);
    WARPSMITH_IMPORT(cuModuleLoadData);
    WARPSMITH_IMPORT(cuModuleUnload);
    WARPSMITH_IMPORT(cuModuleGetFunction);
    WARPSMITH_IMPORT(cuLaunchKernel);
};

/// Throws an Error if there is no driver.
const Driver& driver();

class DriverError : public Error {
public:
    using Error::Error;
};

/// "an illegal memory access was encountered (CUDA_ERROR_ILLEGAL_ADDRESS)".
std::string describe(CUresult result);

/// Throws a DriverError unless `result` is success.
void check(CUresult result);

/// The same, but a lack of room for `bytes` is an Error that says what to do.
void checkAllocation(CUresult result, std::size_t bytes);

/// Waits for all of the current context's work, on every stream.
void synchronise();

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, CUresult (*)(Handle)>;

/// Our own kernels. The driver compiles their PTX for whichever GPU this is.
class Module {
public:
    explicit Module(const char* ptx);

    /// On the default stream. Each argument points to one of the kernel's.
    void launch(const char* kernel, std::size_t blocks, unsigned threads,
                std::vector<void*> arguments) const;

private:
    Owned<CUmodule> module_;
};

class DeviceMemory {
public:
    explicit DeviceMemory(std::size_t bytes);
    DeviceMemory(DeviceMemory&& other) noexcept : address_(std::exchange(other.address_, 0)) {}
    DeviceMemory& operator=(DeviceMemory&&) = delete;
    ~DeviceMemory();

    CUdeviceptr address() const { return address_; }

private:
    CUdeviceptr address_ = 0;
};

} // namespace warpsmith::gpu
