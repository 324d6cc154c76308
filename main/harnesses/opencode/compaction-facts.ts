import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compact.', basis: 'observed' },
    {
      text: 'By itself when a request fills the window up to the room kept for output. compaction.auto turns that off.',
      basis: 'documented',
    },
  ],
  mechanism: [
    {
      text: 'The model writes a summary, which is stored as one more message. Nothing is deleted from the store.',
      basis: 'observed',
    },
    {
      text: 'Pruning is a loss of its own: it hides old tool results from the model, with no summary.',
      basis: 'documented',
    },
  ],
  survives: [
    {
      text: 'A tail of messages word for word, where the compaction names its start. 1.0.185 keeps none.',
      basis: 'observed',
    },
    {
      text: 'The tail gets a quarter of the usable window, from 2,000 to 15,000 tokens, and can begin inside a turn. When the whole history would fit, there is no tail.',
      basis: 'documented',
    },
  ],
  dropped: [{ text: "Everything before the tail, the user's own messages included.", basis: 'observed' }],
  anchor: [
    {
      text: "The project's AGENTS.md (or else CLAUDE.md) and ~/.config/opencode/AGENTS.md are part of the system prompt, which the store does not hold.",
      basis: 'documented',
    },
  ],
};
