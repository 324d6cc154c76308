import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    {
      text: 'On request, with /compact or openclaw sessions compact, and when a request overflows.',
      basis: 'documented',
    },
    {
      text: 'By itself once only the reserve is free: 20,000 tokens, or a quarter of a small window.',
      basis: 'documented',
    },
  ],
  mechanism: [
    {
      text: "First the agent may get a silent turn, to save notes in the workspace's memory files.",
      basis: 'documented',
    },
    {
      text: 'The model writes a summary, which is added to the same session as plain text. No event is removed.',
      basis: 'observed',
    },
  ],
  survives: [
    {
      text: 'The newest 20,000 tokens, word for word (agents.defaults.compaction.keepRecentTokens).',
      basis: 'documented',
    },
    {
      text: 'In safeguard mode the summary also quotes the last turns before that tail, with any rules in them.',
      basis: 'observed',
    },
    { text: 'New setups use safeguard mode, and it quotes three turns.', basis: 'documented' },
  ],
  dropped: [{ text: 'All earlier messages, except what the summary restates.', basis: 'observed' }],
  anchor: [
    {
      text: "The workspace's AGENTS.md, SOUL.md, USER.md and MEMORY.md are part of the system prompt.",
      basis: 'documented',
    },
  ],
};
