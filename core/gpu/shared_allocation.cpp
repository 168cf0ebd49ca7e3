#include "gpu/shared_allocation.h"

#include <cstdint>

#include <fcntl.h>

namespace warpsmith::gpu {
namespace {

constexpr auto asDescriptor = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

} // namespace

SharedAllocation::SharedAllocation(CUdevice device, std::size_t bytes) {
    CUmemAllocationProp properties{};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.requestedHandleTypes = asDescriptor;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, device};
    std::size_t page = 0;
    check(driver().cuMemGetAllocationGranularity(&page, &properties,
                                                 CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
    bytes_ = (bytes / page + 1) * page;
    checkAllocation(driver().cuMemCreate(&handle_, bytes_, &properties, 0), bytes_);
    map(device);
}

SharedAllocation::SharedAllocation(CUdevice device, std::size_t bytes, int descriptor)
    : bytes_(bytes) {
    check(driver().cuMemImportFromShareableHandle(
        &handle_, reinterpret_cast<void*>(std::intptr_t{descriptor}), asDescriptor));
    map(device);
}

FileDescriptor SharedAllocation::lend() const {
    int descriptor = -1;
    check(driver().cuMemExportToShareableHandle(&descriptor, handle_, asDescriptor, 0));
    ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return FileDescriptor(descriptor);
}

void SharedAllocation::map(CUdevice device) {
    const CUmemAccessDesc access{{CU_MEM_LOCATION_TYPE_DEVICE, device},
                                 CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    try {
        check(driver().cuMemAddressReserve(&address_, bytes_, 0, 0, 0));
        check(driver().cuMemMap(address_, bytes_, 0, handle_, 0));
        checkAllocation(driver().cuMemSetAccess(address_, bytes_, &access, 1), bytes_);
    } catch (const Error&) {
        release();
        throw;
    }
}

void SharedAllocation::release() {
    if (address_ != 0) {
        driver().cuMemUnmap(address_, bytes_);
        driver().cuMemAddressFree(address_, bytes_);
    }
    driver().cuMemRelease(handle_);
}

} // namespace warpsmith::gpu
