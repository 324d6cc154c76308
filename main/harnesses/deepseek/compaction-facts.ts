import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compact.', basis: 'observed' },
    { text: 'By itself at 80% of the window, or when a request overflows.', basis: 'documented' },
  ],
  mechanism: [
    {
      text: 'An automatic run first shortens tool results of over 8,192 characters to their first 4,096 and last 1,024, and stops there if that is enough.',
      basis: 'documented',
    },
    {
      text: 'The model writes a summary that takes the place of a span of messages. The log lists exactly which, and keeps them all.',
      basis: 'observed',
    },
    { text: 'A later compaction takes in the earlier summary.', basis: 'documented' },
  ],
  survives: [
    {
      text: 'After an automatic run, the newest messages up to 16% of the window, word for word.',
      basis: 'documented',
    },
    { text: 'After /compact, only the last reply.', basis: 'observed' },
  ],
  dropped: [
    { text: 'After /compact, every prompt, the latest included, except what the summary restates.', basis: 'observed' },
  ],
  anchor: [{ text: 'AGENTS.md, in the project or in ~/.dsh.', basis: 'documented' }],
};
