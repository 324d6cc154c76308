import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { basis: 'documented', text: 'By /compact, or by itself once 90% of the context window is in use.' },
    { basis: 'documented', text: 'The setting model_auto_compact_token_limit brings it on earlier.' },
    { basis: 'observed', text: 'An automatic compaction can interrupt a turn.' },
  ],
  mechanism: [
    {
      basis: 'observed',
      text: "On OpenAI's service the server writes the summary, and only an encrypted form is stored.",
    },
    { basis: 'observed', text: 'With other providers Codex asks the model for a summary and stores it as plain text.' },
    { basis: 'reported', text: 'Since 0.50 you can replace the prompt that asks for the summary.' },
  ],
  survives: [
    {
      basis: 'documented',
      text: "Your latest messages, verbatim: 20,000 tokens of them, or 64,000 on OpenAI's service.",
    },
    { basis: 'observed', text: 'The summary, and the context that Codex injects, which it sends again.' },
  ],
  dropped: [
    { basis: 'observed', text: 'All replies, reasoning, tool calls and tool results.' },
    { basis: 'observed', text: 'Part of the message that crosses the token budget, and every message before it.' },
  ],
  anchor: [
    {
      basis: 'reported',
      text: "AGENTS.md, or AGENTS.override.md in its place: the one in Codex's home and those between the project root and the working folder, up to 32 KiB together.",
    },
  ],
};
