import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compact and an optional focus.', basis: 'documented' },
    {
      text: 'By itself once fewer than 16,384 tokens of the window are free (compaction.reserveTokens), or when a request overflows.',
      basis: 'documented',
    },
  ],
  mechanism: [
    {
      text: 'The model summarises the older messages. It is shown the previous summary, and 2,000 characters of each tool result.',
      basis: 'documented',
    },
    {
      text: 'The summary is appended to the file as plain text, and no entry is removed. The file does not say whether it was asked for.',
      basis: 'observed',
    },
  ],
  survives: [
    { text: 'The newest 20,000 tokens, word for word (compaction.keepRecentTokens).', basis: 'documented' },
    { text: 'The names of the files that were read and changed, at the end of the summary.', basis: 'observed' },
  ],
  dropped: [
    { text: 'Everything before that tail, prompts included, except what the summary restates.', basis: 'observed' },
    {
      text: 'The prompt of the current turn, where the cut falls inside the turn. It gets a summary of its own.',
      basis: 'observed',
    },
  ],
  anchor: [
    {
      text: 'AGENTS.md or CLAUDE.md in the project, its parents or ~/.pi/agent, and .pi/APPEND_SYSTEM.md, are part of the system prompt, which is never compacted.',
      basis: 'documented',
    },
  ],
};
