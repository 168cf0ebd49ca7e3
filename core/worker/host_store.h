#pragma once

#include "device/store.h"

namespace warpsmith {

/// Host memory, lent by descriptor.
class HostStore final : public Store {
public:
    std::shared_ptr<Block> allocate(std::size_t bytes) override;
    void copy(std::byte* to, const std::byte* from, std::size_t bytes) override;
    void fill(std::byte* to, std::byte value, std::size_t bytes) override;
    Tally run(const Job& job) override;
    std::size_t capacity() const override;
    bool onDevice() const override { return false; }
};

} // namespace warpsmith
