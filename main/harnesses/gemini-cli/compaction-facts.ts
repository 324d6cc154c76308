import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compress.', basis: 'observed' },
    {
      text: 'By itself once the prompt fills half the window; model.compressionThreshold moves that.',
      basis: 'documented',
    },
  ],
  mechanism: [
    {
      text: 'One request writes a state snapshot and a second checks it. If the outcome is longer than the history, it is thrown away.',
      basis: 'documented',
    },
    {
      text: 'The chat file keeps the snapshot and every earlier message. 0.20 does not store the snapshot.',
      basis: 'observed',
    },
    { text: 'Old tool output is also shortened in place, with no compression.', basis: 'documented' },
  ],
  survives: [
    {
      text: 'The latest turns word for word, from the first prompt in the last 30% of the history. Without such a prompt, none.',
      basis: 'documented',
    },
  ],
  dropped: [
    { text: 'Every earlier prompt, reply and tool result, unless the snapshot repeats it.', basis: 'observed' },
  ],
  anchor: [{ text: 'GEMINI.md in the project and in ~/.gemini stays in the context.', basis: 'reported' }],
};
