#pragma once

#include "worker/server.h"
#include "worker/session.h"

namespace warpsmith {

/// Evaluates on this machine's compiler and device.
class LocalService final : public Service {
public:
    explicit LocalService(StoreOpener openStore) : openStore_(std::move(openStore)) {}

    void configure(const Wishes& wishes) override { wishes_ = wishes; }
    DeviceInfo open(const std::string& device, const std::stop_token& stop) override;
    void load(Task task) override;
    Evaluation evaluate(const EvaluationRequest& request, const Progress& progress,
                        const std::stop_token& stop) override;
    Listings list(const std::string& source, bool mayRun, const std::stop_token& stop) override;

private:
    /// Throws an Error if there is no task, or if a source may only run confined and cannot.
    Session& sessionFor(bool mayRunUnconfined);

    StoreOpener openStore_;
    Wishes wishes_;
    std::string deviceName_;
    DeviceInfo device_{.problem = "no device was opened; send hello first"};
    std::optional<Session> session_;
};

} // namespace warpsmith
