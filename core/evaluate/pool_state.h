#pragma once

#include "evaluate/pool.h"
#include "support/waiting.h"

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace warpsmith {

/// One mutex guards it all. A thread for each worker starts and ends it; a job borrows the worker's
/// Evaluator, and runs on its caller's thread.
class WorkerPool::State {
public:
    using Lock = std::unique_lock<std::mutex>;

    struct Slot {
        WorkerReport report;
        std::size_t index = 0;
        std::size_t order = 0; ///< The place of the first worker with its name.
        bool emulated = false; ///< Its name says so.
        std::unique_ptr<Evaluator> evaluator;
        std::weak_ptr<const Task> task;    ///< The one that it holds.
        std::weak_ptr<const Task> refused; ///< It failed at this one, where another worker did not.
        std::string refusal;
        int failures = 0; ///< To start, in a row.
        Clock::time_point lostAt;
        Clock::time_point due; ///< Of its next start.
        std::condition_variable_any wake;
        std::jthread keeper;

        /// It is up, or may be later.
        bool hopeful() const { return report.state != WorkerReport::State::Failed; }
    };

    /// The workers that a job has been through.
    struct Trail {
        std::vector<Slot*> lost;
        std::vector<std::pair<Slot*, std::string>> failed;

        bool has(const Slot& slot) const;
    };

    explicit State(const WorkerOptions& given);

    // All that follow need the lock.

    /// Notes that there is work, which starts the workers that are not running.
    void demand();
    void revive();
    void announce(const Slot& slot);

    bool mayBeOutranked() const;
    static bool suits(const Slot& slot, const PoolJob& job);
    Slot& acquire(Lock& lock, const PoolJob& job, const Trail& trail, const std::stop_token& stop);
    /// `loss` says why the worker is gone, if it is.
    void release(Slot& slot, const std::string& loss = {});
    bool hasAnother(const PoolJob& job, const Trail& trail) const;
    [[noreturn]] void giveUp(const PoolJob& job) const;

    WorkerOptions options;
    std::mutex mutex;
    std::condition_variable_any changed;
    std::list<Watcher> watchers;
    std::shared_ptr<const DeviceInfo> leading;
    int waiting = 0;
    bool closed = false;
    std::vector<std::unique_ptr<Slot>> slots;

private:
    void keep(Slot& slot, const std::stop_token& stop);
    void connect(Slot& slot, Lock& lock, const std::stop_token& stop);
    void follow(Slot& slot, const WorkerStatus& status);
    void lose(Slot& slot, const std::string& why);
    void chooseLeader();
    Slot* freeSlot(const PoolJob& job, const Trail& trail);

    Clock::time_point lastDemand_;
};

} // namespace warpsmith
