import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'By itself at a limit that depends on the model: 256,000 tokens for one of them.', basis: 'reported' },
    { text: 'AGY_CLI_AUTO_COMPACT_OVERRIDE lowers the limit, and later builds also have /compact.', basis: 'reported' },
    {
      text: 'The checkpoint after the first response of a 1.0 conversation only makes its title, though its text speaks of truncation.',
      basis: 'observed',
    },
  ],
  mechanism: [
    {
      text: 'A checkpoint with a summary replaces every earlier step for the model. The steps stay on disk.',
      basis: 'reported',
    },
  ],
  survives: [
    { text: 'The last ten prompts word for word, each up to about 1 KB.', basis: 'reported' },
    { text: 'The path of the transcript, which the model can read again.', basis: 'reported' },
  ],
  dropped: [
    { text: 'All replies and tool results: there is no tail.', basis: 'reported' },
    { text: 'Prompts before the last ten, and the end of a long one.', basis: 'reported' },
  ],
  anchor: [
    {
      text: 'GEMINI.md and AGENTS.md belong to the system prompt, which a checkpoint leaves alone.',
      basis: 'reported',
    },
  ],
};
