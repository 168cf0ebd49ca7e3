#pragma once

#include "gpu/driver.h"
#include "support/file_descriptor.h"

namespace warpsmith::gpu {

/// GPU memory that passes between processes as a file descriptor. Unlike the handles of cuIpc*,
/// that crosses a sandbox's namespaces, and leads to no other allocation.
class SharedAllocation {
public:
    /// New memory on `device`, of at least `bytes`.
    SharedAllocation(CUdevice device, std::size_t bytes);
    /// Another process's, by a descriptor from lend() and its bytes().
    SharedAllocation(CUdevice device, std::size_t bytes, int descriptor);
    SharedAllocation(const SharedAllocation&) = delete;
    SharedAllocation& operator=(const SharedAllocation&) = delete;
    ~SharedAllocation() { release(); }

    CUdeviceptr address() const { return address_; }
    std::size_t bytes() const { return bytes_; }
    FileDescriptor lend() const;

private:
    void map(CUdevice device);
    void release();

    std::size_t bytes_;
    CUmemGenericAllocationHandle handle_ = 0;
    CUdeviceptr address_ = 0;
};

} // namespace warpsmith::gpu
