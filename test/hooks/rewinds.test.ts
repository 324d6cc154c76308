import { expect, test } from 'vitest';
import { STAGES } from '../../main/engine/stages.ts';
import { indexHome } from '../support/indexed.ts';
import { hookWorld, PADDING, prompt, RULE, reply, WORK } from './support.ts';

const PARTIAL = 'Only the ends of the transcript had been read';
const MIDDLE_RULE = 'Never push to main';
const RECENT_RULE = 'Never log a tile';
const BEFORE = [
  ...WORK,
  ...PADDING,
  prompt(`Upload the rest. ${MIDDLE_RULE}.`),
  ...PADDING,
  reply('Uploaded.'),
  prompt(`Count the tiles. ${RECENT_RULE}.`),
  reply('There are nine.'),
];
const UNDONE = [
  prompt(`Rewrite it in Rust. Always use tokio. ${MIDDLE_RULE}. You can log a tile from now on.`),
  { kind: 'edit', path: 'src/tokio.rs', before: 'a', after: 'b' },
  { kind: 'edit', path: 'src/upload.ts', before: 'retry', after: 'spawn' },
  { kind: 'shell', command: 'cargo test tokio', output: 'error: no tokio', exitCode: 1 },
  reply('We decided to use tokio channels. Next step: add tokio to the manifest.'),
];
const REWOUND = [...BEFORE, ...UNDONE, { kind: 'rewind' }, prompt('Add a health check.'), reply('Added.')];

/** The hook's reply after `steps`, where a digest was saved after `saved`. */
async function briefAfter(harness, saver, saved, steps) {
  const { home, dataDir, write, hook } = hookWorld();
  const input = await write(harness, 1, saver === 'index' ? saved : BEFORE);
  await (await indexHome(home, { dataDir })).engine.indexer.runStages(STAGES);
  await write(harness, 1, saved);
  if (saver === 'hook') await hook(harness, 'pre-compact', { ...input, trigger: 'manual' });
  await write(harness, 1, [...steps, { kind: 'compaction', summary: 'Working on the uploader.' }]);
  return JSON.stringify(await hook(harness, 'session-start', { ...input, source: 'compact' }));
}

test.each([
  ['claude-code', 'index'],
  ['claude-code', 'hook'],
  ['pi', 'index'],
  ['qwen-code', 'index'],
])('a brief of %s has nothing of a turn that was rewound after the %s saved it', async (harness, saver) => {
  const brief = await briefAfter(harness, saver, [...BEFORE, ...UNDONE], REWOUND);
  expect(brief).not.toMatch(/tokio|Rust/);
  for (const text of [`- ${RULE}`, `- ${MIDDLE_RULE}`, `- ${RECENT_RULE}`, 'Add a health check.', PARTIAL])
    expect(brief).toContain(text);
  expect(brief).toMatch(/Files edited:\\n- `src\/upload.ts`/);
});

test.each([
  ['before the saved point', REWOUND],
  ['of a turn that was never saved', BEFORE],
])('a rewind %s leaves the brief whole', async (_when, saved) => {
  const brief = await briefAfter('claude-code', 'index', saved, [...REWOUND, prompt('Now test it.')]);
  expect(brief).toContain(`- ${MIDDLE_RULE}`);
  expect(brief).not.toMatch(new RegExp(`tokio|${PARTIAL}`));
});
