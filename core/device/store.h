#pragma once

#include "device/jobs.h"

#include <memory>
#include <span>
#include <string>

namespace warpsmith {

/// How a runner's Error starts when it cannot open GPU memory that it was lent.
inline constexpr std::string_view sharingRefusal = "the GPU's memory could not be shared";

/// One allocation, which the worker can lend to a runner without lending anything else.
class Block {
public:
    virtual ~Block() = default;

    std::byte* data = nullptr; ///< Only its Store can touch what is there.
    std::size_t size = 0;
    /// Differs between any two that this process made, as addresses and descriptors need not.
    std::uint64_t identity = nextIdentity();
    int descriptor = -1; ///< Lends it.
    std::string handle;  ///< For GPU memory: what else opening the descriptor takes.

private:
    static std::uint64_t nextIdentity();
};

/// Where the worker keeps inputs and answers, and works on them: host memory, or a GPU's. Each
/// method has finished its work when it returns.
class Store {
public:
    virtual ~Store() = default;

    /// Zeroed, and aligned to a page.
    virtual std::shared_ptr<Block> allocate(std::size_t bytes) = 0;

    /// Either side may also be the host's ordinary memory.
    virtual void copy(std::byte* to, const std::byte* from, std::size_t bytes) = 0;
    virtual void fill(std::byte* to, std::byte value, std::size_t bytes) = 0;
    virtual Tally run(const Job& job) = 0;

    virtual std::size_t capacity() const = 0;
    virtual std::size_t freeBytes() const { return capacity(); } ///< Where others share it.
    virtual bool onDevice() const = 0;

    /// The clock at which the GPU's multiprocessors run just now; 0 if that cannot be known.
    virtual double clockHz() { return 0; }
};

} // namespace warpsmith
