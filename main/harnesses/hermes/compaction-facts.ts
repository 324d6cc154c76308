import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compress or /compact.', basis: 'documented' },
    { text: 'By itself at compression.threshold, which is half the window unless set.', basis: 'documented' },
  ],
  mechanism: [
    { text: 'One summary message takes the place of the middle of the conversation.', basis: 'documented' },
    {
      text: 'With compression.in_place the session goes on, and its old rows turn inactive. Without it, the session ends and a new one continues it.',
      basis: 'documented',
    },
  ],
  survives: [
    { text: 'The first three messages, but only through the first compaction.', basis: 'documented' },
    { text: 'The last 20 messages, as far as a token budget allows.', basis: 'documented' },
    { text: 'Open todos, which are added again as a message.', basis: 'documented' },
  ],
  dropped: [
    { text: 'The messages in between, and from the second compaction on the opening ones too.', basis: 'documented' },
    { text: 'Old tool output in the kept messages, which can be cut to a stub.', basis: 'documented' },
  ],
  anchor: [
    {
      text: 'One project file stays in the system prompt: the first that exists of .hermes.md or HERMES.md, AGENTS.md, CLAUDE.md and .cursorrules.',
      basis: 'documented',
    },
  ],
};
