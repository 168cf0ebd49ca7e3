#include "device/outcome_json.h"

#include "metrics/metrics_json.h"
#include "support/json_fields.h"

namespace warpsmith {
namespace {

void faultFields(const auto& visit, auto& fault) {
    visit("verdict", fault.verdict);
    visit("detail", fault.detail);
    visit("diagnostics", fault.diagnostics);
}

void outcomeFields(const auto& visit, auto& outcome) {
    visit("fault", outcome.fault);
    visit("flags", outcome.flags);
    visit("method", outcome.method);
    visit("timing", outcome.timing);
    visit("kernels", outcome.kernels);
    visit("accesses", outcome.accesses);
    visit("warnings", outcome.warnings);
    visit("timeline", outcome.timeline);
    visit("peak_bytes", outcome.peakBytes);
    visit("library_made_outputs", outcome.libraryMadeOutputs);
    visit("head_start_us", outcome.headStartUs);
}

} // namespace

static void to_json(Json& out, const Fault& fault) {
    faultFields(WriteField{out}, fault);
}

static void from_json(const Json& in, Fault& fault) {
    faultFields(ReadField{in}, fault);
    // This comes from the candidate's process, which must not be able to declare it correct.
    if (fault.verdict == Verdict::Correct) {
        fault.verdict = Verdict::RuntimeError;
    }
}

void to_json(Json& out, const Outcome& outcome) {
    outcomeFields(WriteField{out}, outcome);
}

void from_json(const Json& in, Outcome& outcome) {
    outcomeFields(ReadField{in}, outcome);
}

} // namespace warpsmith
