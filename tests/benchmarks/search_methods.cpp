// The built-in model's search against a random one over the same moves, at the same budget.
//
//     search_methods DEVICE BUDGET REPEATS JOBS TASK...
//
// A random candidate gives each kernel one of the rewrites that apply to it, with each setting
// scaled by a power of two from 1/4 to 4. A draw that the rules decline costs nothing, and none is
// made twice. BUDGET x REPEATS are evaluated, and the figure is the expected best of any k of them.

#include "builtin/planner.h"
#include "evaluate/evaluator.h"
#include "task/loader.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <random>
#include <semaphore>
#include <span>

#include <fmt/core.h>

using namespace warpsmith;
using namespace warpsmith::builtin;

namespace {

using Speedups = std::vector<double>;

constexpr int drawsForEach = 50;

double speedupOf(const Evaluation& evaluation) {
    return evaluation.correct() ? std::max(evaluation.speedup().value_or(1), 1.0) : 1;
}

/// The best so far, after each candidate.
Speedups guided(const Task& task, const WorkerOptions& options, int budget) {
    Evaluator evaluator(task, options);
    const auto evaluate = [&](const std::string& source) {
        return evaluator.evaluate({.source = source, .mayRunUnconfined = true});
    };
    History history{.task = &task, .device = evaluator.device()};
    history.trials.push_back(
        {.source = task.reference(), .evaluation = evaluate(task.reference())});
    Speedups best;
    for (double sofar = 1; std::ssize(best) < budget; best.push_back(sofar)) {
        if (const auto advice = suggest(history)) {
            const Revision made = revise(history, advice->subject, advice->move, "").value();
            const Evaluation evaluation = evaluate(made.source);
            history.trials.push_back({advice->subject, made.source, made.move, evaluation});
            sofar = std::max(sofar, speedupOf(evaluation));
            fmt::print(stderr, "{} guided {:.2f} {}\n", task.name, speedupOf(evaluation),
                       made.move);
        }
    }
    return best;
}

std::vector<Revision> draw(const Task& task, const DeviceInfo& device, int count) {
    History history{.task = &task, .device = device, .trials = {{.source = task.reference()}}};
    Planner planner(history, 0);
    std::map<std::string, std::vector<Move>> movesOfKernel;
    for (const Proposal& proposal : planner.proposals()) {
        movesOfKernel[kernelOf(proposal.move.front())].push_back(proposal.move);
    }
    std::mt19937 random(1);
    std::vector<Revision> drawn;
    for (int attempt = 0; attempt < count * drawsForEach && std::ssize(drawn) < count; ++attempt) {
        Move all;
        for (const auto& [kernel, moves] : movesOfKernel) {
            Move move = moves[random() % moves.size()];
            for (const std::string& knob : findRule(move.front().rule)->knobs) {
                if (const auto setting = move.front().settings.find(knob);
                    setting != move.front().settings.end()) {
                    setting->second = std::max((setting->second << (random() % 5)) / 4, 1);
                }
            }
            all.insert(all.end(), move.begin(), move.end());
        }
        if (const auto made = planner.make(all);
            made && std::ranges::count(drawn, made->source, &Revision::source) == 0) {
            drawn.push_back(*made);
        }
    }
    return drawn;
}

Speedups evaluateAll(const Task& task, const WorkerOptions& options,
                     const std::vector<Revision>& drawn) {
    Evaluator evaluator(task, options);
    Speedups found;
    for (const Revision& each : drawn) {
        found.push_back(speedupOf(evaluator.evaluate(
            {.source = each.source, .lastStage = Stage::Time, .mayRunUnconfined = true})));
        fmt::print(stderr, "{} random {:.2f} {}\n", task.name, found.back(), each.move);
    }
    return found;
}

/// Of `k` drawn from `all` without replacement.
double expectedBest(Speedups all, int k) {
    std::ranges::sort(all, std::greater());
    double expected = 0;
    double missed = 1; // The chance that none of the better ones was drawn.
    for (std::size_t at = 0; at < all.size(); ++at) {
        const double chance = std::min(1.0, k / static_cast<double>(all.size() - at));
        expected += missed * chance * all[at];
        missed *= 1 - chance;
    }
    return std::max(expected, 1.0);
}

struct Contest {
    Task task;
    std::future<Speedups> guided;
    std::vector<std::future<Speedups>> random;
};

void report(std::deque<Contest>& contests, int budget) {
    const std::array budgets{1, (budget + 1) / 2, budget};
    fmt::print("| Best speedup: guided, random | 1 candidate | {} | {} |\n|---|--:|--:|--:|\n",
               budgets[1], budgets[2]);
    std::array<std::pair<double, double>, 3> logs{};
    for (Contest& contest : contests) {
        const Speedups own = contest.guided.get();
        Speedups drawn;
        for (auto& part : contest.random) {
            std::ranges::copy(part.get(), std::back_inserter(drawn));
        }
        fmt::print("| `{}` |", contest.task.name);
        for (std::size_t at = 0; at < budgets.size(); ++at) {
            const double chance = expectedBest(drawn, budgets.at(at));
            fmt::print(" {:.2f}, {:.2f} |", own.at(budgets.at(at) - 1), chance);
            logs.at(at).first +=
                std::log(own.at(budgets.at(at) - 1)) / static_cast<double>(contests.size());
            logs.at(at).second += std::log(chance) / static_cast<double>(contests.size());
        }
        fmt::print("\n");
    }
    fmt::print("| Geometric mean |");
    for (const auto& [own, chance] : logs) {
        fmt::print(" {:.2f}, {:.2f} |", std::exp(own), std::exp(chance));
    }
    fmt::print("\n");
}

void run(const std::vector<std::string>& arguments) {
    const WorkerOptions options{.device = arguments[0]};
    const int budget = std::max(std::stoi(arguments[1]), 1);
    const int repeats = std::max(std::stoi(arguments[2]), 1);
    std::counting_semaphore<> jobs(std::max(std::stoi(arguments[3]), 1));
    const auto start = [&](auto work) {
        return std::async(std::launch::async, [&jobs, work] {
            jobs.acquire();
            const std::shared_ptr<void> turn(nullptr, [&](void*) { jobs.release(); });
            return work();
        });
    };
    const DeviceInfo device = describeDevice(options);
    fmt::print("{}{}\n\n", device.name,
               device.kind == DeviceKind::Emulator ? ": the times are estimates" : "");
    std::deque<Contest> contests;
    for (const std::string& name : std::span(arguments).subspan(4)) {
        const Task& task = contests.emplace_back(Contest{loadTask(name)}).task;
        contests.back().guided =
            start([&task, &options, budget] { return guided(task, options, budget); });
    }
    for (Contest& contest : contests) {
        std::vector<std::vector<Revision>> parts(static_cast<std::size_t>(repeats));
        std::size_t next = 0;
        for (Revision& each : draw(contest.task, device, budget * repeats)) {
            parts[next++ % parts.size()].push_back(std::move(each));
        }
        for (const std::vector<Revision>& part : parts) {
            contest.random.push_back(start(
                [&contest, &options, part] { return evaluateAll(contest.task, options, part); }));
        }
    }
    report(contests, budget);
}

} // namespace

int main(int count, char** given) {
    if (count < 6) {
        fmt::print(stderr, "Usage: search_methods DEVICE BUDGET REPEATS JOBS TASK...\n");
        return 2;
    }
    try {
        run({given + 1, given + count});
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
    return 0;
}
