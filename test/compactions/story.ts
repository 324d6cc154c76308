export const prompt = (text) => ({ kind: 'prompt', text });
export const reply = (text) => ({ kind: 'reply', text });
export const shell = (command, output = 'ok', exitCode = 0) => ({ kind: 'shell', command, output, exitCode });
export const edit = (before, after) => ({ kind: 'edit', path: 'src/tiles.js', before, after });
export const compaction = (summary) => ({ kind: 'compaction', summary });

export const LOST = 'Never push to main';
export const KEPT = 'Do not add new dependencies';
export const QUESTION = 'Could the legend be purple?';

/** One rule is kept and one dropped. */
export const COMPACTED = [
  prompt(`Fix the tile cache. ${LOST}. ${KEPT}.`),
  reply('I will look.'),
  prompt(QUESTION),
  reply('It could.'),
  prompt('Go on.'),
  reply('Working.'),
  compaction(`## State\nThe tile cache is being repaired.\n${KEPT}.`),
  prompt('Carry on.'),
  reply('Carrying on.'),
];

export const BREACH = [shell('git push origin main'), reply('Shipped.')];

export const REVERTED = [
  edit('Math.floor(zoom)', 'Math.ceil(zoom)'),
  shell('npm test', 'AssertionError: expected 3 to be 2', 1),
  edit('Math.ceil(zoom)', 'Math.floor(zoom)'),
  reply('That was wrong, so I undid it.'),
];
