#pragma once

#include "builtin/analysis/values.h"
#include "metrics/device_info.h"
#include "task/task.h"

namespace warpsmith::builtin {

inline constexpr int warpLanes = 32;
inline constexpr Integer maxGridHeight = 65535;

/// One way in which `solve` reaches a launch. A launch in a helper that is called twice is two.
struct Launch {
    const Node* call = nullptr;
    Nodes configuration; ///< Grid, block, and perhaps shared bytes and stream.
    Frame host;
    Frame device; ///< The kernel's parameters, in terms of `solve`'s.
    Shape grid;
    Shape block;

    /// `poly`, with the block's size in the place of blockDim.
    Poly withBlock(Poly poly) const;
};

struct Kernel : Function {
    std::vector<Launch> launches; ///< Never empty.
    bool escapes = false;         ///< It is named somewhere that we do not follow.
    bool queried = false;         ///< The host asks CUDA about it, so its name must stay.

    const Launch& launch() const { return launches.front(); }
};

/// A candidate, parsed and tied to its task: its kernels, and how each is launched.
class Program {
public:
    /// Null if the source does not parse.
    static std::unique_ptr<Program> read(std::string_view source, const Task& task,
                                         const DeviceInfo& device);

    Program(const Task& task, const DeviceInfo& device) : task_(&task), device_(&device) {}

    const std::string& source() const { return names_.tree().source(); }
    const Names& names() const { return names_; }
    const Task& task() const { return *task_; }
    const DeviceInfo& device() const { return *device_; }
    int multiprocessors() const;

    const std::vector<Kernel>& kernels() const { return kernels_; }
    const Kernel* kernel(std::string_view name) const;

    /// The size that moves are chosen for. A Python task's is not known here, and has no values.
    const Size& timedSize() const;

    /// The values of `solve`'s scalars at `size`. Buffers start at 0.
    Valuation at(const Size& size) const;

    /// `poly` for the first thread and the first iteration of `launch`, at the timed size.
    std::optional<Integer> timed(const Poly& poly, const Launch& launch) const;

    /// The task's argument that a pointer points into, or null.
    const Argument* bufferOf(const Poly& pointer) const;

    /// Whether every block, grid and shared array is within CUDA's limits at the task's sizes.
    bool isLaunchable() const;

private:
    void findKernels();
    void followLaunchers();
    void follow(const Function& function, const Frame& frame, std::vector<const Function*>& stack);
    bool fits(const Kernel& kernel, const Launch& launch, const Size& size) const;

    const Task* task_;
    const DeviceInfo* device_;
    Names names_;
    std::vector<Kernel> kernels_;
    int visits_ = 0;
};

/// The buffer that a pointer points into, as a symbol; empty if that is not known.
std::string bufferSymbol(const Poly& pointer);

/// Whether two pointers may point into the same buffer.
bool mayAlias(const Poly& first, const Poly& second);

} // namespace warpsmith::builtin
