import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compact, and when a request overflows.', basis: 'documented' },
    {
      text: 'By itself once less is free than 15% of the window or the reserve, whichever is more. compaction.thresholdTokens or thresholdPercent sets another limit.',
      basis: 'documented',
    },
  ],
  mechanism: [
    {
      text: "It tries five methods in turn (compaction.methodOrder): the provider's own, snapcompact, a handoff document, shaking heavy content out, and a summary.",
      basis: 'documented',
    },
    {
      text: 'Snapcompact asks no model. It sends the history again in packed form, and its summary only explains how to read that.',
      basis: 'observed',
    },
    { text: "What the provider's own method returns can be unreadable to anyone else.", basis: 'documented' },
    {
      text: 'Apart from any compaction, a file read is replaced by a placeholder once the file is read again.',
      basis: 'observed',
    },
  ],
  survives: [
    { text: 'The newest 20,000 tokens, word for word (compaction.keepRecentTokens).', basis: 'documented' },
    { text: 'Under snapcompact, every prompt and reply of a short history.', basis: 'observed' },
    {
      text: 'The middle of a long history under snapcompact, but only as text drawn into images.',
      basis: 'documented',
    },
  ],
  dropped: [
    { text: 'Under a summary, everything before the tail that the summary does not restate.', basis: 'observed' },
    { text: 'Under snapcompact, most of each long tool result.', basis: 'observed' },
  ],
  anchor: [{ text: 'AGENTS.md, and RULES.md in .omp or ~/.omp/agent, apply to every request.', basis: 'documented' }],
};
