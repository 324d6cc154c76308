import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    { text: 'On request, with /compact and an optional focus.', basis: 'observed' },
    {
      text: 'By itself when up to 33,000 tokens of the window are left: 167,000 used of 200,000 in 2.1.50.',
      basis: 'documented',
    },
    {
      text: '--autocompact sets the window, and CLAUDE_AUTOCOMPACT_PCT_OVERRIDE brings the threshold down.',
      basis: 'documented',
    },
    {
      text: 'The threshold is not dependable: 2.1.358 ran on at 191,000 tokens, and compacted only once the server refused the request as too long.',
      basis: 'observed',
    },
  ],
  mechanism: [
    {
      text: 'The model writes a summary that replaces the conversation. The transcript keeps the summary as plain text, and every earlier line.',
      basis: 'observed',
    },
    { text: 'The summary is written without sight of the latest messages that are kept beside it.', basis: 'observed' },
    { text: 'A micro-compaction empties old tool results and writes no summary.', basis: 'documented' },
  ],
  survives: [
    {
      text: 'In current releases, a short tail word for word: the last reply, with the waiting prompt if the compaction was automatic, or several responses after an overflow. 1.0.128 and 2.1.50 keep no tail.',
      basis: 'observed',
    },
    { text: 'The output of SessionStart hooks, which run again.', basis: 'observed' },
    { text: 'The names of the files that were read. 2.1.50 read their content again.', basis: 'observed' },
    {
      text: 'The text of invoked skills, in 6 of the 8 compactions of a published study. A skill edited meanwhile came back in its old wording.',
      basis: 'reported',
    },
  ],
  dropped: [
    { text: 'All other prompts, replies and tool results.', basis: 'observed' },
    { text: 'A rule that was only typed in the chat, unless the summary or the tail has it.', basis: 'observed' },
    {
      text: 'CLAUDE.md files in subfolders and rules scoped to paths, until a matching file is read again.',
      basis: 'reported',
    },
  ],
  anchor: [
    { text: 'CLAUDE.md is read from disk and sent again after each compaction.', basis: 'observed' },
    {
      text: "The project's root CLAUDE.md came back in 8 of the 8 compactions of a published study.",
      basis: 'reported',
    },
  ],
};
