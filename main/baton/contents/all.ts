import type { Candidate } from '../candidate.ts';
import type { Reading } from '../reading.ts';
import {
  answerCandidates,
  attemptCandidates,
  breachCandidates,
  commandCandidates,
  statedCandidates,
} from './knowledge.ts';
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
    ...answerCandidates(reading),
    ...breachCandidates(reading),
    ...attemptCandidates(reading),
    ...commandCandidates(reading),
  ];
}
