#include "gpu/gpu_device.h"

#include "device/untraced.h"
#include "gpu/cache_flusher.h"
#include "gpu/head_start.h"
#include "gpu/launch_watch.h"
#include "gpu/lent_buffer.h"
#include "gpu/line_sampler.h"
#include "gpu/probe.h"
#include "gpu/range_profiler.h"
#include "gpu/tracer.h"
#include "metrics/names.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/text.h"
#include "support/waiting.h"

#include <algorithm>

namespace warpsmith::gpu {
namespace {

Outcome failure(std::string detail) {
    return {.fault = Fault{.detail = std::move(detail)}};
}

Outcome strayWork(const std::string& evidence) {
    return {.fault = Fault{Verdict::Rejected,
                           fmt::format("It gave the GPU work after its call had returned ({}), "
                                       "which no clock would see. Launch everything before "
                                       "returning, and join any thread that launches.",
                                       evidence)}};
}

/// The driver's errors are the candidate's doing once it has run. CUPTI's only cost a measurement.
Outcome guarded(std::string_view flag, const std::function<Outcome()>& action) {
    try {
        return action();
    } catch (const DriverError& error) {
        return failure(fmt::format("The GPU stopped the candidate: {}.", error.what()));
    } catch (const CuptiError& error) {
        return {.flags = {fmt::format("{}: {}", flag, error.what())}};
    }
}

auto usingGpu(int index, const auto& action) {
    try {
        return action();
    } catch (const DriverError& error) {
        fail("GPU {} cannot be used: {}; check it with nvidia-smi", index, error.what());
    }
}

std::string_view cacheName(bool cold) {
    return cold ? "cold L2" : "warm L2";
}

class GpuDevice final : public Device {
public:
    explicit GpuDevice(int index)
        : index_(index), info_(selectGpu(index)), stream_(nullptr, driver().cuStreamDestroy) {
        cupti();
    }

    DeviceInfo info() const override { return info_; }
    void* stream() override { return stream_.get(); }

    // Asking the GPU which counters it has takes 0.14 s, and a whole one has all its chip's.
    void prepareCounters() override {
        try {
            plan();
        } catch (const CuptiError&) {
            return; // profile() tries again, and says why not.
        }
    }

    void tryCounters() override {
        start();
        try {
            info_.chip = chipName();
            planCounters(context_);
        } catch (const CuptiError& error) {
            info_.counterProblem = error.what();
        }
    }

    void prepareLines() override { lines_.emplace(); }

    void configure(DeviceOptions options) override {
        start();
        options_ = std::move(options);
        if (options_.underTool || untraced_) {
            return;
        }
        try {
            watch_.emplace(options_.owns);
            if (lines_) {
                lines_->follow(*watch_);
            }
        } catch (const CuptiError& error) {
            whyUnwatched_ = error.what();
        }
        try {
            if (!lines_) { // Activity and samples disturb each other.
                tracer_.emplace();
            }
        } catch (const CuptiError& error) {
            whyUntraced_ = error.what();
        }
    }

    std::vector<void*> place(const std::vector<BufferImage>& images) override {
        check(driver().cuCtxSetCurrent(context_));
        std::erase_if(buffers_, [&](const auto& entry) {
            return std::ranges::count(images, entry.first, &BufferImage::identity) == 0;
        });
        std::vector<void*> addresses;
        for (const BufferImage& image : images) {
            LentBuffer& buffer =
                buffers_.try_emplace(image.identity, image, options_.underTool).first->second;
            buffer.follow(image);
            addresses.push_back(reinterpret_cast<void*>(buffer.address()));
        }
        return addresses;
    }

    Outcome findStrayWork() override {
        return guarded("untimed", [&] {
            const Trace trace = settle();
            if (watch_ && !watch_->lateCall().empty()) {
                return strayWork("another thread called " + watch_->lateCall());
            }
            return called_ && !trace.spans.empty()
                       ? strayWork(fmt::format("a {} ran between calls", trace.spans[0].kind))
                       : Outcome();
        });
    }

    Outcome ready(bool coldCache) override {
        return guarded("untimed", [&] {
            check(driver().cuCtxSetCurrent(context_));
            for (const auto& [identity, buffer] : buffers_) {
                buffer.upload();
            }
            listen(false); // Until report(), whatever runs is in the call's own trace.
            setCaches(coldCache);
            settle(); // Our own work, which has ended, is not the candidate's.
            return Outcome();
        });
    }

    Outcome run(const Call& call, bool watched) override {
        return guarded("untimed", [&] {
            called_ = true;
            unwatched_ = !watched;
            listen(watched);
            // On the records' own clock, so that the worker's check of this is one of them too.
            const std::uint64_t start = now();
            headStartUs_ = watched || untraced_ ? 0 : headStart_->give();
            if (watch_) {
                watch_->during(call);
            } else {
                call();
            }
            check(driver().cuCtxSetCurrent(context_));
            synchronise();
            wallUs_ = static_cast<double>(now() - start) / 1e3;
            if (!whyUnwatched_.empty()) {
                return Outcome{.flags = {"launches_unchecked: " + whyUnwatched_}};
            }
            return watch_ && !watch_->refusal().empty() ? failure(watch_->refusal()) : Outcome();
        });
    }

    Outcome report(bool withTimeline) override {
        return guarded("untimed", [&] {
            listen(true);
            const bool watched = !std::exchange(unwatched_, false);
            if (untraced_) {
                return Outcome{.timing =
                                   Timing{.medianUs = wallUs_, .samples = 1, .wallUs = wallUs_}};
            }
            const Trace trace = wholeTrace();
            for (const TracedKernel& kernel : trace.kernels) {
                if (watched) {
                    watchedKernels_.insert(kernel.launch.symbol);
                }
            }
            return Outcome{
                .method = fmt::format("measured by CUPTI activity over all streams, with a {}",
                                      cacheName(coldCache_)),
                .timing = Timing{.medianUs = trace.microseconds(), .samples = 1, .wallUs = wallUs_},
                .timeline = withTimeline ? timelineOf(trace) : std::vector<Activity>(),
                .headStartUs = headStartUs_};
        });
    }

    Outcome deliver() override {
        return guarded("untimed", [&] {
            check(driver().cuCtxSetCurrent(context_));
            synchronise();
            for (const auto& [identity, buffer] : buffers_) {
                buffer.download();
            }
            settle();
            return Outcome();
        });
    }

    Outcome estimate(const Call& /*call*/, bool /*coldCache*/) override {
        return {.flags = {"untimed: a GPU measures, and does not estimate"}};
    }

    Outcome profile(const Call& call, bool coldCache) override {
        return guarded("no_counters", [&] {
            watch_.reset();
            const std::vector<Saved> saved = saveUpdatedBuffers();
            const Call prepare = [&] { restore(saved, coldCache); };
            prepare();
            call();
            Outcome outcome = describeLaunches(wholeTrace());
            tracer_.reset(); // Activity and counters disturb each other.
            if (outcome.kernels.empty()) {
                return outcome;
            }
            try {
                addCounters(outcome, call, prepare, coldCache);
            } catch (const CuptiError& error) {
                outcome.flags.push_back(fmt::format("no_counters: {}", error.what()));
            }
            return outcome;
        });
    }

    Outcome sampleLines(const Call& call, bool coldCache) override {
        if (!lines_) {
            return {};
        }
        return guarded("no_lines", [&] {
            const std::vector<Saved> saved = saveUpdatedBuffers();
            return lines_->sample(context_, info_, [&] {
                restore(saved, coldCache);
                call();
                settle();
            });
        });
    }

private:
    struct Saved {
        CUdeviceptr address;
        std::size_t bytes;
        DeviceMemory copy;
    };

    /// Making a context is slow, and a process that only describes the GPU needs none.
    void start() {
        if (context_ != nullptr) {
            return;
        }
        usingGpu(index_, [&] {
            // The candidate's runtime shares the primary context, which ends with the process.
            check(driver().cuDevicePrimaryCtxRetain(&context_, 0));
            check(driver().cuCtxSetCurrent(context_));
            CUstream stream = nullptr;
            check(driver().cuStreamCreate(&stream, CU_STREAM_DEFAULT));
            stream_.reset(stream);
            flusher_.emplace(info_.l2Bytes);
            headStart_.emplace();
        });
    }

    /// In nanoseconds.
    std::uint64_t now() const {
        return tracer_ ? Tracer::now()
                       : std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
    }

    void listen(bool on) {
        if (watch_) {
            watch_->listen(on);
        }
    }

    /// Waits for the device, and returns what it has done since the last time.
    Trace settle() {
        check(driver().cuCtxSetCurrent(context_));
        synchronise();
        return tracer_ ? tracer_->take() : Trace();
    }

    Trace wholeTrace() {
        Trace trace = settle();
        headStart_->removeFrom(trace);
        if (!tracer_) {
            throw CuptiError(whyUntraced_);
        }
        if (trace.lostRecords || trace.empty()) {
            throw CuptiError(trace.lostRecords ? "CUPTI lost some of its records"
                                               : "CUPTI saw no work on the GPU");
        }
        return trace;
    }

    void setCaches(bool cold) {
        coldCache_ = cold;
        if (options_.underTool) {
            return;
        }
        flusher_->flush();
        for (const auto& [identity, buffer] : buffers_) {
            flusher_->read(buffer.address(), cold ? 0 : buffer.image().size);
        }
    }

    /// Each pass of a profile must start from the same values.
    std::vector<Saved> saveUpdatedBuffers() const {
        std::vector<Saved> saved;
        for (const auto& [identity, buffer] : buffers_) {
            const BufferImage& image = buffer.image();
            if (image.input && image.output && image.size > 0) {
                saved.push_back({buffer.address(), image.size, DeviceMemory(image.size)});
                check(driver().cuMemcpy(saved.back().copy.address(), buffer.address(), image.size));
            }
        }
        return saved;
    }

    void restore(const std::vector<Saved>& saved, bool coldCache) {
        for (const Saved& one : saved) {
            check(driver().cuMemcpy(one.address, one.copy.address(), one.bytes));
        }
        setCaches(coldCache);
        settle();
    }

    /// Nothing vouches for a kernel that runs only when nobody is watching.
    bool fromLibrary(const std::string& symbol) const {
        return watch_ && (watch_->fromLibrary(symbol) || !watchedKernels_.contains(symbol));
    }

    std::vector<Activity> timelineOf(const Trace& trace) const {
        std::vector<Activity> timeline;
        for (const Span& span :
             std::span(trace.spans).first(std::min(trace.spans.size(), mostActivities))) {
            const bool kernel = std::string_view(span.kind) == "kernel";
            timeline.push_back({.kind = span.kind,
                                .name = shorten(kernel ? kernelName(span.name) : span.name, 400),
                                .startUs = static_cast<double>(span.start - trace.start) / 1e3,
                                .durationUs = static_cast<double>(span.end - span.start) / 1e3,
                                .stream = static_cast<int>(span.stream),
                                .library = kernel && fromLibrary(span.name)});
        }
        return timeline;
    }

    Outcome describeLaunches(const Trace& trace) const {
        Outcome outcome{.method = "from the launches alone"};
        for (const TracedKernel& traced : trace.kernels) {
            if (outcome.kernels.size() == limits::profiledKernels) {
                outcome.flags.push_back(
                    fmt::format("partial_profile: only the first {} of {} launches are profiled",
                                limits::profiledKernels, trace.kernels.size()));
                break;
            }
            outcome.kernels.push_back(describeLaunch(traced.launch, info_));
            outcome.kernels.back().metrics.emplace(metric::duration, traced.nanoseconds);
        }
        return outcome;
    }

    const CounterPlan& plan() { return plan_ ? *plan_ : plan_.emplace(chipName()); }

    std::vector<Metrics> read(std::size_t kernels, const Call& prepare, const Call& call) {
        try {
            return readCounters(context_, plan(), kernels, prepare, call);
        } catch (const CountersBusy&) {
            throw;
        } catch (const CuptiError&) {
            plan_ = planCounters(context_); // A share of a GPU has only some of its counters.
            return readCounters(context_, *plan_, kernels, prepare, call);
        }
    }

    void addCounters(Outcome& outcome, const Call& call, const Call& prepare, bool coldCache) {
        const std::vector<Metrics> counters = read(outcome.kernels.size(), prepare, [&] {
            call();
            synchronise();
        });
        if (counters.size() != outcome.kernels.size()) {
            throw CuptiError(fmt::format("CUPTI profiled {} of the {} launches; it cannot "
                                         "profile kernels inside a CUDA graph one by one",
                                         counters.size(), outcome.kernels.size()));
        }
        for (std::size_t i = 0; i < counters.size(); ++i) {
            outcome.kernels[i].metrics.insert(counters[i].begin(), counters[i].end());
        }
        if (!plan_->missing().empty()) {
            outcome.flags.push_back("missing_counters: this GPU lacks " +
                                    join(plan_->missing(), ", "));
        }
        outcome.method = fmt::format("measured by the CUPTI Range Profiler in {} passes, with a {}",
                                     plan_->passes(), cacheName(coldCache));
    }

    int index_;
    DeviceInfo info_;
    CUcontext context_ = nullptr;
    Owned<CUstream> stream_;
    std::optional<CacheFlusher> flusher_;
    std::optional<HeadStart> headStart_;
    std::optional<CounterPlan> plan_;
    DeviceOptions options_;
    std::map<std::uint64_t, LentBuffer> buffers_; ///< By their identity.
    std::optional<Tracer> tracer_;
    std::optional<LineSampler> lines_;
    std::optional<LaunchWatch> watch_;
    std::string whyUntraced_ = "CUPTI is left to the checking tool";
    std::string whyUnwatched_;
    bool coldCache_ = true;
    std::set<std::string> watchedKernels_;
    bool called_ = false;
    bool unwatched_ = false; ///< The work that is not yet reported.
    bool untraced_ = !environmentValue(untracedVariable).empty();
    double wallUs_ = 0; ///< These two are of the last call.
    double headStartUs_ = 0;
};

} // namespace

std::unique_ptr<Device> openGpu(int index) {
    return usingGpu(index, [&] { return std::make_unique<GpuDevice>(index); });
}

} // namespace warpsmith::gpu
