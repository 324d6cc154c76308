import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compress.', basis: 'observed' },
    { text: 'By itself near 85% of the window; context.autoCompactThreshold moves that.', basis: 'documented' },
  ],
  mechanism: [
    {
      text: 'The model writes a state snapshot. One new record holds the whole new context, and the earlier ones stay on disk.',
      basis: 'observed',
    },
    {
      text: '/compress-fast writes no summary, and only takes out old tool output and reasoning.',
      basis: 'documented',
    },
    { text: 'After an idle hour, old tool results are cleared from the context.', basis: 'documented' },
  ],
  survives: [
    { text: 'The present content of the files that were used last.', basis: 'observed' },
    {
      text: "The snapshot is asked to list the user's messages, the open tasks and the next step.",
      basis: 'documented',
    },
  ],
  dropped: [
    {
      text: 'After /compress, every prompt, reply and tool result: not even the last turn is kept.',
      basis: 'observed',
    },
  ],
  anchor: [
    { text: 'QWEN.md or AGENTS.md in the project, and ~/.qwen/QWEN.md, stay in the context.', basis: 'documented' },
  ],
};
