#pragma once

#include "study/study.h"

/// How a search uses more than one worker. With one, none of this changes anything.
namespace warpsmith {

/// How many of one sample's candidates may wait for their results at once. It is 1 wherever the
/// next step rests on the last result.
int breadthOf(const RunSettings& settings, int roundsBefore, int workers);

/// Whether the candidate's counters are of use only if it becomes the best.
bool needsFewCounters(const Study& study, int candidate);

/// Whether the candidate may first be tried on another kind of GPU than the one that ranks. A
/// model's never is: it was paid for, and the model must hear how it did.
bool mayBeScreened(const Study& study, int candidate);

/// Whether a candidate with this result on another kind of GPU should be ranked too. Only one that
/// is correct and no gain is left out.
bool passesScreening(const Study& study, int candidate, const Evaluation& result);

/// The study's task as a job takes it. All copies of the study give the same pointer, so a worker
/// that holds the task is not sent it again.
std::shared_ptr<const Task> sharedTask(const Study& study);

/// The candidate's latest complete evaluation on that device; or null.
const Evaluation* resultOn(const Candidate& candidate, const std::string& device);

} // namespace warpsmith
