import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compress.', basis: 'reported' },
    {
      text: "By itself near the window's limit. Cursor's server sets the threshold and does not publish it.",
      basis: 'reported',
    },
  ],
  mechanism: [
    {
      text: 'The summarised messages move to an archive inside the chat, and one user message holding the summary replaces them.',
      basis: 'reported',
    },
    { text: 'Some chats have the summary message but no archive.', basis: 'reported' },
  ],
  survives: [
    {
      text: 'A tail of the latest messages, where the archive records one. Its usual length is not known.',
      basis: 'documented',
    },
    { text: 'Earlier prompts, where the summary quotes them.', basis: 'reported' },
  ],
  dropped: [{ text: 'Every archived prompt, reply and tool result.', basis: 'reported' }],
  anchor: [
    {
      text: 'AGENTS.md and the rules in .cursor/rules are no part of the history, so they are still sent afterwards.',
      basis: 'reported',
    },
  ],
};
