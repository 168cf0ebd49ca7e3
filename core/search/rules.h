#pragma once

#include "evaluate/request.h"
#include "study/study.h"

/// What holds under every strategy. Each is a function of the study.
namespace warpsmith {

/// How often a model is asked for one step before the round is given up.
inline constexpr int attemptsAllowed = 3;

/// The event that starts a run. It leaves out any credentials in the base URLs.
event::RunStarted runStarted(RunSettings settings);

/// The candidates that need an evaluation on the current device, in order: the reference, the
/// start, the best few of each other device, any that no device has finished, and a new best, which
/// is measured a second time.
std::vector<int> awaitingEvaluation(const Study& study);

/// What the worker is asked about the candidate.
EvaluationRequest evaluationRequest(const Study& study, int candidate);

/// What an agent's candidate must beat to matter: the best of its own sample. Empty for any other
/// candidate, which is always timed in full.
std::optional<double> speedupToBeat(const Study& study, int candidate);

/// The result of the candidate that this one duplicates, to stand for its own; if there is one.
std::optional<Evaluation> inheritedResult(const Study& study, int candidate);

/// The end of the run, if a model would be paid for a task that a trivial answer passes.
std::optional<event::RunEnded> unfitForModels(const Study& study);

/// The end of the run, if the study has used up the budget for tokens or for cost.
std::optional<event::RunEnded> modelBudgetReached(const Study& study);

/// The end of the run, if its best is as fast as the GPU's memory allows, beyond doubt.
std::optional<event::RunEnded> floorReached(const Study& study);

/// The events that record a decision: with it, the candidate that it makes, if any. Throws an Error
/// if the decision cannot be taken.
std::vector<Event::Body> decisionEvents(const Study& study, int stepId, Decision decision);

/// The engineer's own text as the study's next candidate. It uses up no round.
Candidate engineersCandidate(const Study& study, std::string_view source, int parent);

} // namespace warpsmith
