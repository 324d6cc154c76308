import { expect, test } from 'vitest';
import { hookWorld, PADDING } from '../hooks/support.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { scratch } from '../support/scratch.ts';
import { compaction, LOST, prompt, reply } from './story.ts';

const [LIFTED, REPLACED] = ['Never touch the migrations folder', 'Keep functions under 40 lines'];
const RULES = [prompt(`Fix the cart. ${LIFTED}. ${REPLACED}. ${LOST}.`), reply('I will.')];
const CHANGES = [prompt('You can touch the migrations folder now. Keep functions under 60 lines.'), reply('Noted.')];
const COMPACTION = compaction('The cart is being fixed.');

test('the note, a pin and the MCP tool give only the lost rules that still stand', async () => {
  const [home, cwd] = [scratch(), scratch()];
  await writeSample(home, 'claude-code', [...RULES, COMPACTION, reply('Going on.'), ...CHANGES], { cwd });
  const { run, json } = commandLine(home);
  const { call } = await connectMcp(home, cwd);
  expect((await run('audit', SAMPLE_ID, '--note')).stdout.split('\n\n').slice(1)).toEqual([
    `My rules, which still apply:\n- ${LOST}\n`,
  ]);
  expect((await json('pin', SAMPLE_ID)).added).toEqual([LOST]);
  expect((await call('get_drop_report')).split('\n\n').slice(2, 5)).toEqual([
    '0 of 3 rules kept.',
    `- dropped rule: ${LOST}`,
    'Left out, as lifted, replaced or done since: 2 items.',
  ]);
  expect((await run('audit', SAMPLE_ID)).stdout.match(/no longer stands/g)).toHaveLength(2);
});

const LIFTING = [prompt('You can touch the migrations folder now.'), reply('Noted.')];
const KEEPING = compaction(`${LIFTED}.`);
const NO_LOSS = 'No loss was found in the latest compaction.';
const NO_RULE_STANDS = 'No rule that this session lost still stands.';

test.each([
  ['nothing was lost', [KEEPING, ...LIFTING], NO_LOSS, 'No lost rule was found in this session.'],
  [
    'the loss has ended',
    [COMPACTION, ...LIFTING],
    'Nothing that the latest compaction lost still stands.',
    NO_RULE_STANDS,
  ],
  ['an earlier loss has ended', [COMPACTION, ...LIFTING, COMPACTION], NO_LOSS, NO_RULE_STANDS],
  [
    'an earlier loss was made good',
    [COMPACTION, prompt(`${LIFTED}.`), reply('Noted.'), KEEPING],
    NO_LOSS,
    'none was found lost in the latest compaction.',
  ],
])('the note and a pin say why they have nothing where %s', async (_name, steps, ofNote, ofPin) => {
  const home = scratch();
  await writeSample(home, 'claude-code', [prompt(`Fix the cart. ${LIFTED}.`), reply('I will.'), ...steps]);
  const { run } = commandLine(home);
  expect(await run('audit', SAMPLE_ID, '--note')).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining(ofNote),
  });
  expect((await run('pin', SAMPLE_ID)).stderr).toContain(ofPin);
});

test("an earlier compaction's note leaves out what ended before a later one", async () => {
  const home = scratch();
  await writeSample(home, 'claude-code', [...RULES, COMPACTION, ...CHANGES, COMPACTION]);
  const { engine, sessions } = await indexHome(home);
  const { compactions } = await engine.run('audit', { id: sessions()[0].id });
  expect(compactions.map(({ note }) => note.match(/^- .*/gm))).toEqual([
    [`- ${LOST}`],
    [`- ${LOST}`, '- Keep functions under 60 lines'],
  ]);
});

test('a hook drops old rules of a saved checkpoint that were ended since, however many came after them', async () => {
  const later = Array.from({ length: 80 }, (_, at) => `Never edit src/part${at}.ts`);
  const steps = [...RULES, ...later.flatMap((rule) => [prompt(`${rule}.`), reply('Noted.')]), ...PADDING];
  const { write, hook, hookAndFollowUp } = hookWorld();
  const input = await write('claude-code', 1, steps);
  await hookAndFollowUp('claude-code', 'pre-compact', { ...input, trigger: 'manual' });
  await write('claude-code', 1, [...steps, ...CHANGES, COMPACTION]);
  const { hookSpecificOutput } = await hook('claude-code', 'session-start', { ...input, source: 'compact' });
  expect(hookSpecificOutput.additionalContext.split('\n\n')[1].split('\n')).toEqual(
    [LOST, ...later, 'Keep functions under 60 lines'].map((rule) => `- ${rule}`),
  );
});
