import type { Candidate } from '../candidate.ts';
import type { Reading } from '../reading.ts';
import { attemptCandidates, breachCandidates, commandCandidates, statedCandidates } from './knowledge.ts';
import { cutOffCandidates, nextSteps, stepCandidate } from './next-step.ts';
import { storyCandidates } from './story.ts';

/** All that needs nothing but the history. */
export function historyCandidates(reading: Reading): Candidate[] {
  const steps = nextSteps(reading);
  return [
    ...storyCandidates(reading),
    ...steps.map(stepCandidate),
    ...cutOffCandidates(reading),
    ...statedCandidates(reading, steps),
    ...breachCandidates(reading),
    ...attemptCandidates(reading),
    ...commandCandidates(reading),
  ];
}
