import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compact and an optional focus.', basis: 'observed' },
    { text: 'In the background from 80% of the window. At 95% the session waits for it.', basis: 'documented' },
    {
      text: 'Also after a request that was too long, when memory runs short, and on a change of model.',
      basis: 'documented',
    },
  ],
  mechanism: [
    {
      text: 'The model writes a summary in tagged sections. It goes into the log and a checkpoint file, and the earlier events stay.',
      basis: 'observed',
    },
    { text: 'A truncation cuts old messages and writes no summary.', basis: 'documented' },
  ],
  survives: [
    {
      text: 'Every prompt of the user, word for word, even those from before an earlier compaction. Whether a long history has a limit is not known.',
      basis: 'observed',
    },
    { text: 'What was said while a background compaction ran.', basis: 'reported' },
  ],
  dropped: [
    {
      text: "All replies, calls and results, and with them the model's own decisions, unless the summary has them.",
      basis: 'observed',
    },
    { text: 'What a sessionStart hook added.', basis: 'observed' },
  ],
  anchor: [
    { text: 'AGENTS.md is sent again.', basis: 'observed' },
    { text: 'So is .github/copilot-instructions.md.', basis: 'reported' },
  ],
};
