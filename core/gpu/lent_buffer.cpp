#include "gpu/lent_buffer.h"

#include "device/store.h"

#include <algorithm>
#include <sstream>

namespace warpsmith::gpu {

LentBuffer::LentBuffer(BufferImage image, bool exact) : image_(std::move(image)), exact_(exact) {
    if (exact_ || image_.handle.empty()) {
        own_.emplace(std::max<std::size_t>(partBytes(), 1));
    }
    if (!image_.handle.empty()) {
        std::size_t bytes = 0;
        int descriptor = -1;
        std::istringstream(image_.handle) >> bytes >> descriptor;
        try {
            opened_.emplace(0, bytes, descriptor); // A runner sees one GPU.
        } catch (const DriverError& error) {
            fail("{}: {}", sharingRefusal, error.what());
        }
    }
}

void LentBuffer::follow(BufferImage image) {
    const bool resized = exact_ && image.size != image_.size;
    image_ = std::move(image);
    if (resized) {
        own_.emplace(std::max<std::size_t>(partBytes(), 1));
    }
}

CUdeviceptr LentBuffer::address() const {
    return (own_ ? own_->address() : opened_->address()) + (exact_ ? 0 : image_.offset);
}

CUdeviceptr LentBuffer::lentPart() const {
    return (opened_ ? opened_->address() : reinterpret_cast<CUdeviceptr>(image_.bytes.data())) +
           (exact_ ? image_.offset : 0);
}

void LentBuffer::upload() const {
    if (own_) {
        check(driver().cuMemcpy(own_->address(), lentPart(), partBytes()));
    }
}

void LentBuffer::download() const {
    if (own_) {
        check(driver().cuMemcpy(lentPart(), own_->address(), partBytes()));
    }
}

} // namespace warpsmith::gpu
