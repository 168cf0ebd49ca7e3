#pragma once

#include "device/device.h"
#include "gpu/shared_allocation.h"

namespace warpsmith::gpu {

/// A buffer of the worker's, as the candidate gets it. GPU memory is used where it is. Host memory
/// goes through an allocation of ours, and so does any buffer that must have `exact` bounds.
class LentBuffer {
public:
    LentBuffer(BufferImage image, bool exact);
    LentBuffer(const LentBuffer&) = delete;
    LentBuffer& operator=(const LentBuffer&) = delete;
    ~LentBuffer() = default;

    const BufferImage& image() const { return image_; }

    /// For the same memory, in which the buffer may have moved.
    void follow(BufferImage image);

    CUdeviceptr address() const;

    // Neither has anything to do for memory that is used where it is.
    void upload() const;
    void download() const;

private:
    CUdeviceptr lentPart() const;
    std::size_t partBytes() const { return exact_ ? image_.size : image_.bytes.size(); }

    BufferImage image_;
    bool exact_;
    std::optional<SharedAllocation> opened_;
    std::optional<DeviceMemory> own_;
};

} // namespace warpsmith::gpu
