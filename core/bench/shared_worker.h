#pragma once

#include "evaluate/pool.h"
#include "search/search.h"

#include <map>

namespace warpsmith::bench {

/// One worker's worth of a pool, for searches of one task that run in turn. It evaluates each
/// request once, so the searches see the same numbers for the same source, and differ only by their
/// own choices.
class SharedWorker {
public:
    /// Without `confirm`, a request to confirm a result gets that result again, still unconfirmed.
    SharedWorker(const Task& task, WorkerPool& pool, DeviceInfo device, bool confirm)
        : task_(std::make_shared<const Task>(task)), pool_(pool), device_(std::move(device)),
          confirm_(confirm) {}
    SharedWorker(const SharedWorker&) = delete;
    SharedWorker& operator=(const SharedWorker&) = delete;
    ~SharedWorker() { pool_.retire(*task_); }

    /// `options`, for a search that ends before this does.
    SearchOptions lend(SearchOptions options);

private:
    std::shared_ptr<const Task> task_;
    WorkerPool& pool_;
    DeviceInfo device_;
    bool confirm_;
    std::map<std::string, Evaluation> known_;
};

} // namespace warpsmith::bench
