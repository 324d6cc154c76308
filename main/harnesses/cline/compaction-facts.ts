import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'CLI 3: on /compact, or by itself at 90% of the input limit.', basis: 'documented' },
    {
      text: 'The extension up to 3.x and earlier CLIs: on /smol, or by itself when 27,000 to 40,000 tokens of the window are left, depending on its size.',
      basis: 'documented',
    },
  ],
  mechanism: [
    { text: 'CLI 3 has a model summarise the older part. Its basic mode calls no model.', basis: 'documented' },
    {
      text: 'CLI 3 keeps the result in one file that each compaction overwrites, so only the latest can be seen.',
      basis: 'observed',
    },
    { text: 'The extension hides a range of messages from the model and keeps them on disk.', basis: 'observed' },
    {
      text: 'With auto-condense off, it hides half or three quarters of the messages and writes no summary.',
      basis: 'documented',
    },
  ],
  survives: [
    {
      text: 'In CLI 3, up to about 20,000 tokens of the latest messages. Basic mode keeps every prompt, and the final answers that fit.',
      basis: 'documented',
    },
    { text: 'After /smol, nothing from before but the summary.', basis: 'observed' },
  ],
  dropped: [
    { text: 'In CLI 3 the cut can fall inside a turn: the prompt goes and its replies stay.', basis: 'observed' },
    { text: 'In the extension even the first prompt goes, replaced by a stock line.', basis: 'observed' },
  ],
  anchor: [{ text: '.clinerules or AGENTS.md in the project.', basis: 'documented' }],
};
