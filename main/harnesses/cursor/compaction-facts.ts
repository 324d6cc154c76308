import type { CompactionFacts } from '../../../shared/harnesses.ts';
import { COMPACTION_FACTS as CLI_FACTS } from '../cursor-cli/compaction-facts.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /summarize.', basis: 'reported' },
    { text: "By itself near the window's limit, at a threshold that is not published.", basis: 'reported' },
  ],
  mechanism: [
    {
      text: 'A summary replaces the earlier messages for the model. The chat on screen keeps them all.',
      basis: 'reported',
    },
    {
      text: 'Older chats store the summary with the last message that it covers and the first that is still sent.',
      basis: 'documented',
    },
    {
      text: "Newer chats only mark the place. The summary is in the agent's state, and may not be on disk at all.",
      basis: 'reported',
    },
  ],
  survives: [{ text: 'The messages from the one that the summary names onwards, word for word.', basis: 'documented' }],
  dropped: [{ text: 'All earlier prompts, replies and tool results.', basis: 'documented' }],
  anchor: CLI_FACTS.anchor,
  borrowed: "The claim about its durable anchor is Cursor CLI's.",
};
