#include "large_study.h"

#include "metrics/metrics_json.h"
#include "metrics/names.h"
#include "study/database.h"
#include "support/files.h"
#include "support/json.h"
#include "support/limits.h"
#include "testing/testing.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <fmt/core.h>

namespace warpsmith::testing {
namespace {

constexpr const char* model = "openai:scripted";

Json recording(const char* name) {
    return Json::parse(readFile(dataPath("replay") / name, limits::mebibyte));
}

bool fails(int number) {
    return number % 8 == 7;
}

} // namespace

LargeStudy::LargeStudy()
    : sample_(readStudy(dataPath("studies/format-2-early.warp"))),
      device_(recording("device.json").get<DeviceInfo>()), measured_(*sample_.resultOf(1)) {
    const auto onGpu = recording("faster.json").get<Evaluation>();
    measured_.device = device_.name;
    measured_.estimated = false;
    measured_.confirmed = true;
    for (KernelProfile& kernel : measured_.kernels) {
        kernel.metrics = onGpu.kernels.at(0).metrics;
    }
}

std::string LargeStudy::source(int number) const {
    return fmt::format("constexpr int variant = {};\n{}", number,
                       sample_.candidates().at(1 + number % 2).source);
}

Advice LargeStudy::advice(int number) const {
    Advice advice{
        .problem = fmt::format(
            "In variant {} the warps wait on global loads for most of their time, while memory "
            "runs at a fraction of its peak, so the kernel is bound by latency.",
            number),
        .change = fmt::format(
            "Stage a tile of {} rows in shared memory, load it with float4, and let each thread "
            "keep four outputs in registers, so that more loads are in flight at once.",
            number)};
    const KernelProfile& kernel = measured_.kernels.at(0);
    for (const auto name : {metric::memoryThroughput, metric::computeThroughput,
                            metric::globalLoadSectors, metric::duration}) {
        advice.evidence.push_back(
            {kernel.name, std::string(name), findMetric(kernel.metrics, name)});
    }
    advice.predictions = {{.metric = std::string(metric::memoryThroughput), .raise = true},
                          {.metric = "time"}};
    return advice;
}

std::string LargeStudy::adviceReply(int number) const {
    const Advice given = advice(number);
    Json reply{{"bottleneck", given.problem}, {"change", given.change}};
    for (const Evidence& evidence : given.evidence) {
        reply["counters"].push_back(evidence.metric);
    }
    return dumpJson(reply);
}

std::string LargeStudy::codeReply(int number) const {
    return fmt::format("```cuda\n{}```\nSummary: Tiles of {} rows\n", source(number), number);
}

std::vector<Evaluation> LargeStudy::stages(int number) const {
    std::mt19937 random(number);
    const double luck = std::uniform_real_distribution(0.5, 1.0)(random);
    Evaluation whole = measured_;
    whole.kernels.resize(1 + number % 3);
    for (KernelProfile& kernel : whole.kernels) {
        std::ranges::for_each(kernel.metrics, [&](auto& counter) { counter.second *= luck; });
    }
    SizeTiming& timing = whole.timings.at(0);
    timing.candidate.medianUs = timing.reference.medianUs / (1 + luck * std::log1p(number));

    Evaluation timed = whole;
    timed.stage = Stage::Time;
    timed.complete = false;
    timed.kernels.clear();
    Evaluation checked = timed;
    checked.stage = Stage::Check;
    checked.timings.clear();
    const Evaluation compiled{.device = device_.name};
    if (fails(number)) {
        checked.complete = true;
        checked.verdict = Verdict::Wrong;
        checked.detail = "y[3] is 0, where the reference has 1.25.";
        return {compiled, checked};
    }
    return {compiled, checked, timed, whole};
}

void LargeStudy::addRound(std::vector<Event::Body>& events, int candidate, int parent) const {
    const int first = 2 * (candidate - 1);
    const std::string summary = fmt::format("Tiles of {} rows", candidate);
    for (const int id : {first, first + 1}) {
        const bool coding = id > first;
        const ModelCall& recorded = sample_.calls().at(id % sample_.calls().size());
        Step step{.id = id,
                  .kind = coding ? StepKind::Candidate : StepKind::Advice,
                  .round = candidate,
                  .author = model,
                  .subject = parent,
                  .follows = coding ? std::optional(first) : std::nullopt,
                  .call = id,
                  .advice = coding ? Advice() : advice(candidate),
                  .source = coding ? source(candidate) : "",
                  .summary = coding ? summary : "",
                  .role = coding ? role::coder : role::judge};
        events.emplace_back(event::CallStarted{
            {.id = id,
             .role = step.role,
             .model = model,
             .round = candidate,
             .subject = parent,
             .follows = step.follows,
             .system = recorded.system,
             .prompt = fmt::format("Round {}. {}", candidate, recorded.prompt.get()),
             .packing = recorded.packing}});
        events.emplace_back(
            event::CallFinished{id,
                                {.reply = coding ? codeReply(candidate) : adviceReply(candidate),
                                 .spending = {4000, 900, 0.02, 12}}});
        events.emplace_back(event::StepProposed{std::move(step)});
        events.emplace_back(event::StepDecided{id, {.by = author::automatic}});
    }
    events.emplace_back(event::CandidateAdded{{.id = candidate,
                                               .parents = {parent},
                                               .round = candidate,
                                               .source = source(candidate),
                                               .author = model,
                                               .summary = summary,
                                               .step = first + 1}});
}

void LargeStudy::write(const std::filesystem::path& path, int candidates) const {
    StudyFile::create(
        path, sample_.task(),
        {event::RunStarted{{.coder = {model}, .judge = {model}, .lastRound = candidates - 1}},
         event::DeviceChosen{device_}});
    StudyDatabase database(path);
    std::vector<Event> stamped;
    std::mt19937 random(1);
    for (int candidate = 0; candidate < candidates; ++candidate) {
        std::vector<Event::Body> events;
        if (candidate > 0) {
            const int parent = std::max(0, candidate - 1 - static_cast<int>(random() % 20));
            addRound(events, candidate, fails(parent) ? parent - 1 : parent);
        }
        for (Evaluation& stage : stages(candidate)) {
            events.emplace_back(event::Evaluated{candidate, std::move(stage)});
        }
        if (candidate + 1 == candidates) {
            events.emplace_back(event::RunEnded{});
        }
        for (Event::Body& body : events) {
            stamped.push_back({std::move(body), sample_.created() + candidate});
        }
        if (candidate % 200 == 0 || candidate + 1 == candidates) {
            database.append(std::exchange(stamped, {}));
        }
    }
}

} // namespace warpsmith::testing
