#pragma once

#include "evaluate/request.h"
#include "metrics/device_info.h"
#include "metrics/listing.h"
#include "task/task.h"

#include <functional>
#include <stop_token>

namespace warpsmith {

/// What answers the requests of the worker protocol.
class Service {
public:
    using Progress = std::function<void(const Evaluation&)>;

    virtual ~Service() = default;

    struct Wishes {
        std::string python;       ///< As `--python` takes it.
        bool tryCounters = false; ///< Whether open() is to fill in DeviceInfo::counterProblem.
        bool unconfined = false;  ///< Whether the next list() may run a source with no sandbox.
    };

    virtual void configure(const Wishes& /*wishes*/) {}
    virtual DeviceInfo open(const std::string& device, const std::stop_token& stop) = 0;
    virtual void load(Task task) = 0;
    virtual Evaluation evaluate(const EvaluationRequest& request, const Progress& progress,
                                const std::stop_token& stop) = 0;
    virtual Listings list(const std::string& /*source*/, bool /*mayRun*/,
                          const std::stop_token& /*stop*/) {
        return Listings::failed("This worker has no compiler.");
    }
};

/// Speaks the worker protocol on standard input and output until the client goes away, or the
/// process is told to end. Returns the exit status.
int serve(Service& service);

} // namespace warpsmith
