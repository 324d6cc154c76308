import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compact and an optional instruction.', basis: 'documented' },
    {
      text: 'By itself at 85% of the window, with fewer than 50,000 tokens left, or when a request overflows.',
      basis: 'documented',
    },
  ],
  mechanism: [
    { text: 'The model writes a summary. The log keeps it as plain text, and every earlier line.', basis: 'observed' },
    { text: 'In 2.1 the summary comes with directions for looking things up in the log.', basis: 'observed' },
  ],
  survives: [
    { text: 'In 2.1, your prompts, word for word.', basis: 'observed' },
    {
      text: 'Prompts carry over from one compaction to the next. Past about 20,000 tokens of them, the oldest 2,000 and the newest 18,000 stay.',
      basis: 'documented',
    },
    { text: 'In 0.10, only the messages after the part that was summarised.', basis: 'documented' },
  ],
  dropped: [
    { text: 'Replies, reasoning, tool calls, their results and injected context.', basis: 'observed' },
    { text: 'In 0.10, prompts too: a manual compaction kept nothing but its summary.', basis: 'observed' },
  ],
  anchor: [{ text: "AGENTS.md, in the project or in Kimi Code's own folder.", basis: 'documented' }],
};
