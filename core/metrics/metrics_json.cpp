#include "metrics/metrics_json.h"

#include "metrics/baselines.h"
#include "support/json_fields.h"

namespace warpsmith {
namespace {

constexpr std::array<std::string_view, 4> stageNames{"compile", "check", "time", "profile"};
constexpr std::array<std::string_view, 3> deviceKindNames{"none", "gpu", "emulator"};
constexpr std::array<std::string_view, 3> accessKindNames{"load", "store", "atomic"};

void timingFields(const auto& visit, auto& timing) {
    visit("median_us", timing.medianUs);
    visit("spread", timing.spread);
    visit("samples", timing.samples);
    visit("wall_us", timing.wallUs);
}

void sizeTimingFields(const auto& visit, auto& timing) {
    visit("size", timing.size);
    visit("weight", timing.weight);
    visit("candidate", timing.candidate);
    visit("reference", timing.reference);
}

void diagnosticFields(const auto& visit, auto& diagnostic) {
    visit("error", diagnostic.error);
    visit("line", diagnostic.line);
    visit("message", diagnostic.message);
}

void lineFields(const auto& visit, auto& line) {
    visit("line", line.line);
    visit("metrics", line.metrics);
}

void kernelFields(const auto& visit, auto& kernel) {
    visit("name", kernel.name);
    visit("grid", kernel.grid);
    visit("block", kernel.block);
    visit("metrics", kernel.metrics);
    visit("lines", kernel.lines);
}

void accessFields(const auto& visit, auto& access) {
    visit("kernel", access.kernel);
    visit("line", access.line);
    visit("shared", access.shared);
    visit("buffer", access.buffer);
    visit("bytes", access.bytes);
    visit("block", access.block);
    visit("warp", access.warp);
    visit("cost", access.cost);
    visit("ideal", access.ideal);
    visit("requests", access.requests);
    visit("total_cost", access.totalCost);
    visit("total_ideal", access.totalIdeal);
}

/// Most warps step evenly through memory, so the lanes are written as runs: [first, step, lanes].
Json packOffsets(std::span<const std::int64_t> offsets) {
    Json runs = Json::array();
    while (!offsets.empty()) {
        const std::int64_t step = offsets.size() > 1 ? offsets[1] - offsets[0] : 0;
        std::size_t lanes = 1;
        while (lanes < offsets.size() && offsets[lanes] - offsets[lanes - 1] == step) {
            ++lanes;
        }
        runs.push_back({offsets[0], step, lanes});
        offsets = offsets.subspan(lanes);
    }
    return runs;
}

void unpackOffsets(const Json& runs, std::span<std::int64_t> offsets) {
    constexpr std::int64_t far = std::int64_t{1} << 48;
    std::ranges::fill(offsets, -1);
    auto lane = offsets.begin();
    for (const Json& run : runs) {
        const auto [first, step, lanes] = readValue<std::array<std::int64_t, 3>>(run, "offsets");
        for (std::int64_t i = 0; i < lanes && lane != offsets.end(); ++i) {
            *lane++ = std::clamp(
                std::clamp(first, -far, far) + i * std::clamp(step, -2 * far, 2 * far), -far, far);
        }
    }
}

void baselineFields(const auto& visit, auto& baseline) {
    visit("name", baseline.name);
    visit("timing", baseline.timing);
    visit("problem", baseline.problem);
}

void activityFields(const auto& visit, auto& activity) {
    visit("kind", activity.kind);
    visit("name", activity.name);
    visit("start_us", activity.startUs);
    visit("duration_us", activity.durationUs);
    visit("stream", activity.stream);
    visit("library", activity.library);
}

void evaluationFields(const auto& visit, auto& evaluation) {
    visit("stage", evaluation.stage);
    visit("complete", evaluation.complete);
    visit("verdict", evaluation.verdict);
    visit("detail", evaluation.detail);
    visit("flags", evaluation.flags);
    visit("diagnostics", evaluation.diagnostics);
    visit("log", evaluation.log);
    visit("device", evaluation.device);
    visit("estimated", evaluation.estimated);
    visit("interface", evaluation.interface);
    visit("checked_sizes", evaluation.checkedSizes);
    visit("checked", evaluation.checked);
    visit("unchecked", evaluation.unchecked);
    visit("confirmed", evaluation.confirmed);
    visit("time_method", evaluation.timeMethod);
    visit("timings", evaluation.timings);
    visit("baselines", evaluation.baselines);
    visit("floor_us", evaluation.floorUs);
    visit("worker", evaluation.worker);
    visit("copy_us", evaluation.copyUs);
    visit("library_share", evaluation.libraryShare);
    visit("peak_bytes", evaluation.peakBytes);
    visit("reference_peak_bytes", evaluation.referencePeakBytes);
    visit("timeline", evaluation.timeline);
    visit("counter_method", evaluation.counterMethod);
    visit("kernels", evaluation.kernels);
    visit("line_method", evaluation.lineMethod);
    visit("line_problem", evaluation.lineProblem);
    visit("accesses", evaluation.accesses);
}

void deviceFields(const auto& visit, auto& device) {
    visit("kind", device.kind);
    visit("name", device.name);
    visit("problem", device.problem);
    visit("estimated", device.estimated);
    visit("chip", device.chip);
    visit("uuid", device.uuid);
    visit("driver_version", device.driverVersion);
    visit("toolkit_version", device.toolkitVersion);
    visit("toolkit_path", device.toolkitPath);
    visit("counter_problem", device.counterProblem);
    visit("sandbox_problem", device.sandboxProblem);
    visit("host", device.host);
    visit("compute_major", device.computeMajor);
    visit("compute_minor", device.computeMinor);
    visit("multiprocessors", device.multiprocessors);
    visit("max_threads_per_block", device.maxThreadsPerBlock);
    visit("max_threads_per_multiprocessor", device.maxThreadsPerMultiprocessor);
    visit("registers_per_multiprocessor", device.registersPerMultiprocessor);
    visit("shared_bytes_per_multiprocessor", device.sharedBytesPerMultiprocessor);
    visit("max_shared_bytes_per_block", device.maxSharedBytesPerBlock);
    visit("reserved_shared_bytes_per_block", device.reservedSharedBytesPerBlock);
    visit("l2_bytes", device.l2Bytes);
    visit("memory_bytes", device.memoryBytes);
    visit("clock_hz", device.clockHz);
    visit("peak_bytes_per_second", device.peakBytesPerSecond);
}

} // namespace

static void to_json(Json& out, DeviceKind kind) {
    out = deviceKindNames.at(static_cast<std::size_t>(kind));
}

static void from_json(const Json& in, DeviceKind& kind) {
    kind = enumFromJson<DeviceKind>(in, deviceKindNames);
}

void to_json(Json& out, const Timing& timing) {
    timingFields(WriteField{out}, timing);
}

void from_json(const Json& in, Timing& timing) {
    timingFields(ReadField{in}, timing);
}

static void to_json(Json& out, const SizeTiming& timing) {
    sizeTimingFields(WriteField{out}, timing);
    out["speedup"] = timing.speedup();
}

static void from_json(const Json& in, SizeTiming& timing) {
    sizeTimingFields(ReadField{in}, timing);
}

static void to_json(Json& out, const LineProfile& line) {
    lineFields(WriteField{out}, line);
}

static void from_json(const Json& in, LineProfile& line) {
    lineFields(ReadField{in}, line);
}

static void to_json(Json& out, const Baseline& baseline) {
    baselineFields(WriteField{out}, baseline);
}

static void from_json(const Json& in, Baseline& baseline) {
    baselineFields(ReadField{in}, baseline);
}

void to_json(Json& out, const Activity& activity) {
    activityFields(WriteField{out}, activity);
}

void from_json(const Json& in, Activity& activity) {
    activityFields(ReadField{in}, activity);
}

void to_json(Json& out, Verdict verdict) {
    out = verdictName(verdict);
}

void from_json(const Json& in, Verdict& verdict) {
    verdict = enumFromJson<Verdict>(in, verdictNames);
}

void to_json(Json& out, Stage stage) {
    out = stageNames.at(static_cast<std::size_t>(stage));
}

void from_json(const Json& in, Stage& stage) {
    stage = enumFromJson<Stage>(in, stageNames);
}

void to_json(Json& out, const Diagnostic& diagnostic) {
    diagnosticFields(WriteField{out}, diagnostic);
}

void from_json(const Json& in, Diagnostic& diagnostic) {
    diagnosticFields(ReadField{in}, diagnostic);
}

void to_json(Json& out, const KernelProfile& kernel) {
    kernelFields(WriteField{out}, kernel);
}

void from_json(const Json& in, KernelProfile& kernel) {
    kernelFields(ReadField{in}, kernel);
}

void to_json(Json& out, const WarpAccess& access) {
    accessFields(WriteField{out}, access);
    out["kind"] = accessKindNames.at(static_cast<std::size_t>(access.kind));
    out["offsets"] = packOffsets(access.offsets);
}

void from_json(const Json& in, WarpAccess& access) {
    accessFields(ReadField{in}, access);
    access.kind = enumFromJson<WarpAccess::Kind>(in.at("kind"), accessKindNames);
    unpackOffsets(in.at("offsets"), access.offsets);
}

void to_json(Json& out, const Evaluation& evaluation) {
    evaluationFields(WriteField{out}, evaluation);
    out["time_us"] = evaluation.timeUs();
    out["speedup"] = evaluation.speedup();
    for (std::size_t i = 0; i < evaluation.baselines.size(); ++i) {
        out["baselines"][i]["speedup"] = speedupOver(evaluation.baselines[i], evaluation);
    }
}

void from_json(const Json& in, Evaluation& evaluation) {
    evaluationFields(ReadField{in}, evaluation);
}

void to_json(Json& out, const DeviceInfo& device) {
    deviceFields(WriteField{out}, device);
}

void from_json(const Json& in, DeviceInfo& device) {
    deviceFields(ReadField{in}, device);
}

} // namespace warpsmith
