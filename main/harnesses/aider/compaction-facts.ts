import type { CompactionFacts } from '../../../shared/harnesses.ts';

export const COMPACTION_FACTS: CompactionFacts = {
  trigger: [
    {
      text: 'By itself, and often: whenever past turns pass --max-chat-history-tokens. The default is a sixteenth of the window, held between 1,024 and 8,192.',
      basis: 'documented',
    },
  ],
  mechanism: [
    { text: 'The weak model summarises the older turns in the background.', basis: 'documented' },
    {
      text: 'The history holds neither the summary nor a sign that one was made. Only --verbose adds a line to say so.',
      basis: 'documented',
    },
  ],
  survives: [{ text: 'The latest turns, up to half of that limit.', basis: 'documented' }],
  dropped: [
    { text: 'Whatever the summary leaves out of the older turns. The files cannot show what.', basis: 'documented' },
    { text: 'Everything, after /clear or /reset.', basis: 'documented' },
  ],
  anchor: [
    {
      text: 'A file named with --read, or under read: in .aider.conf.yml, goes with every request. CONVENTIONS.md is the usual name, but Aider does not load it unless told to.',
      basis: 'documented',
    },
  ],
};
