import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { handoffThreshold, isHandoffAt } from '../../shared/handoff-at.ts';
import { indexHome } from '../support/indexed.ts';
import { put } from '../support/scratch.ts';
import { fillContext, GOAL, hookWorld, PADDING, prompt, RULE, reply, WORK } from './support.ts';

const CLAUDE = 'claude-code';
const contextOf = (answer) => answer.hookSpecificOutput.additionalContext;

async function claudeAt(tokens, { steps = WORK, settings = undefined } = {}) {
  const world = hookWorld(settings);
  const input = await world.write(CLAUDE, 1, steps);
  fillContext(input.transcript_path, tokens);
  return { ...world, input };
}

async function handedOff(options) {
  const world = await claudeAt(120_000, options);
  expect(await world.hook(CLAUDE, 'stop', world.input)).toMatchObject({ decision: 'block' });
  return world;
}

test('handoffAt is a count, a share of the window or off', () => {
  const cases = [
    [null, 1e6],
    [null, 128_000],
    [null, null],
    ['40%', 200_000],
    ['40%', null],
    [60_000, null],
    ['off', 1e6],
  ];
  expect(cases.map(([at, size]) => handoffThreshold(at, size))).toEqual([1e5, 64_000, 1e5, 80_000, null, 60_000, null]);
  expect(['0%', '101%', 0, -1, 1.5, 'soon', '', true].filter(isHandoffAt)).toEqual([]);
});

describe('stop', () => {
  test('asks once, past the threshold, and never in a turn that it caused', async () => {
    const { hook, input } = await claudeAt(99_999);
    expect(await hook(CLAUDE, 'stop', input)).toBeUndefined();
    fillContext(input.transcript_path, 100_000);
    expect(await hook(CLAUDE, 'stop', { ...input, stop_hook_active: true })).toBeUndefined();
    const { reason } = await hook(CLAUDE, 'stop', { ...input, stop_hook_active: false });
    expect(reason).toMatch(/100,000 tokens.*save_handoff.*session "[0-9a-f]{16}".*\/clear/);
    expect(await hook(CLAUDE, 'stop', input)).toBeUndefined();
  });

  test('goes by token counts and the stated window, never by the length of the text', async () => {
    const { hook, input, configure } = await claudeAt(90_000, { steps: [...WORK, ...PADDING, reply('Done.')] });
    expect(await hook(CLAUDE, 'stop', input)).toBeUndefined();
    configure({ handoffAt: '40%' });
    const within = (size) => hook(CLAUDE, 'stop', { ...input, context_window: { context_window_size: size } });
    expect(await within(1_000_000)).toBeUndefined();
    expect((await within(200_000)).reason).toContain('90,000 tokens, past the handoff point of 80,000');
  });

  test('is silent when it is off, just after a compaction, and when Cursor calls', async () => {
    const { hook, input, configure, write } = await claudeAt(150_000, { settings: { handoffAt: 'off' } });
    expect(await hook(CLAUDE, 'stop', input)).toBeUndefined();
    configure({});
    expect(await hook(CLAUDE, 'stop', { ...input, conversation_id: 'c1', hook_event_name: 'stop' })).toBeUndefined();
    await write(CLAUDE, 1, [...WORK, { kind: 'compaction', summary: 'Retries.' }]);
    fillContext(input.transcript_path, 150_000);
    expect(await hook(CLAUDE, 'stop', input)).toBeUndefined();
  });
});

describe('pre-compact', () => {
  test.each([
    ['auto', 179_999, 'block'],
    ['auto', 180_000, undefined],
    ['manual', 50_000, undefined],
  ])('saves the handoff; %s at %i tokens gives %s', async (trigger, tokens, decision) => {
    const { hook, input, start } = await claudeAt(tokens);
    expect((await hook(CLAUDE, 'pre-compact', { ...input, trigger }))?.decision).toBe(decision);
    expect(await start()).toContain(GOAL);
  });

  test.each([851, 150_000])('takes a compaction to %i tokens for no measure of the context', async (postTokens) => {
    const { hook, input } = await claudeAt(185_000, { steps: [...WORK, { kind: 'compaction', summary: 'Retries.' }] });
    const stated = (line) => ({ ...line, compactMetadata: { ...line.compactMetadata, postTokens } });
    const lines = readFileSync(input.transcript_path, 'utf8').trimEnd().split('\n').map(JSON.parse);
    put(
      input.transcript_path,
      lines.map((line) => (line.compactMetadata ? stated(line) : line)),
    );
    const replies = [
      await hook(CLAUDE, 'stop', input),
      await hook(CLAUDE, 'pre-compact', { ...input, trigger: 'auto' }),
    ];
    expect(replies).toEqual([undefined, undefined]);
  });

  test('skips nothing where the window is not known', async () => {
    const { hook, write } = hookWorld();
    const input = await write(CLAUDE, 1, WORK, { model: 'a-local-model' });
    expect(await hook(CLAUDE, 'pre-compact', { ...input, trigger: 'auto' })).toBeUndefined();
  });

  test('a session that works on after it is not handed to a second terminal', async () => {
    const { hook, input, start, write } = await claudeAt(50_000);
    await hook(CLAUDE, 'pre-compact', { ...input, trigger: 'auto' });
    await write(CLAUDE, 1, [...WORK, PADDING[0]]);
    expect(await start()).toMatch(/^Carryover: other sessions have open work[^\n]*$/);
  });
});

describe('session start', () => {
  test('after a compaction it leads with the dropped rules, and keeps the handoff from others', async () => {
    const steps = [prompt('Always use pnpm for installs.'), reply('Understood.'), ...WORK];
    const { hook, input, write, start, home, dataDir } = await claudeAt(185_000, { steps });
    await hook(CLAUDE, 'pre-compact', { ...input, trigger: 'auto' });
    await write(CLAUDE, 1, [
      ...steps,
      { kind: 'compaction', summary: 'Adding retries. Always use pnpm for installs.' },
    ]);
    const brief = contextOf(await hook(CLAUDE, 'session-start', { ...input, source: 'compact' }));
    expect(brief.split('\n\n').slice(0, 3)).toEqual([
      '# Rules that the compaction dropped or changed: they still apply',
      `- ${RULE}`,
      "# Carryover's checkpoint of this session",
    ]);
    expect(await start()).toBeUndefined();
    const { engine, sessions } = await indexHome(home, { dataDir });
    expect((await engine.run('workOf', sessions()[0].id)).status).toBe('open');
  });

  test('rules from beyond the tail come from the saved handoff, as possibly lost while no summary is written', async () => {
    const steps = [prompt('Look at the logs.'), ...PADDING, ...WORK, ...PADDING, reply('The logs are clean.')];
    const { hookAndFollowUp, hook, input } = await claudeAt(185_000, { steps });
    await hookAndFollowUp(CLAUDE, 'pre-compact', { ...input, trigger: 'auto' });
    const brief = contextOf(await hook(CLAUDE, 'session-start', { ...input, source: 'compact' }));
    expect(brief.split('\n\n').slice(0, 2)).toEqual([
      '# Rules that the compaction may have dropped: they still apply',
      `- ${RULE}`,
    ]);
    expect(brief).toContain('src/upload.ts');
    expect(brief).not.toContain('Only the ends');
  });

  test('a handoff that is taken before its follow-up says that it is partial', async () => {
    const { start } = await handedOff({ steps: [...WORK, ...PADDING, reply('The logs are clean.')] });
    const brief = await start();
    expect([GOAL, RULE, 'Only the ends of the transcript'].filter((text) => !brief.includes(text))).toEqual([]);
  });

  test('stays in its worktree, by whatever path that is reached', async () => {
    const { start, home, cwd } = await handedOff();
    const sibling = join(cwd, '.worktrees', 'fix');
    put(join(sibling, '.git'), `gitdir: ${cwd}/.git/worktrees/fix\n`);
    mkdirSync(`${cwd}-two`);
    for (const folder of [sibling, `${cwd}-two`, home]) expect(await start(folder)).toBeUndefined();
    mkdirSync(join(cwd, 'src'));
    symlinkSync(cwd, join(home, 'link'));
    expect(await start(join(home, 'link', 'src'))).toContain(GOAL);
  });

  test('a handoff lapses after a day, or as the setting says', async () => {
    const { start, cwd, configure } = await handedOff();
    const later = Date.now() + 25 * 3_600_000;
    expect(await start(cwd, later)).toBeUndefined();
    configure({ handoffMaxAgeHours: 26 });
    expect(await start(cwd, later)).toContain(GOAL);
  });

  test('a live session gets one line, without its rules or its next step', async () => {
    const { home, dataDir, write, start } = hookWorld();
    await write(CLAUDE, 1, WORK, { title: 'Uploader retries' });
    await write(CLAUDE, 2, WORK, { title: 'Elsewhere', cwd: '/work/other' });
    const { sessions } = await indexHome(home, { dataDir });
    const { id } = sessions().find(({ title }) => title === 'Uploader retries');
    expect(await start()).toMatch(
      new RegExp(`^Carryover: other sessions [^\n]*state: \`Uploader retries\` \\(${id}\\)\\.$`),
    );
  });

  test('a handoff is held back while its session goes on, and brought up to date when that ends', async () => {
    const { start, write, hook, input } = await handedOff();
    await write(CLAUDE, 1, [...WORK, prompt('Now add a progress bar to the uploader window.'), reply('Started.')]);
    expect(await start()).toMatch(/^Carryover: other sessions have open work[^\n]*$/);
    await hook(CLAUDE, 'session-end', { ...input, reason: 'clear' });
    expect(await start()).toContain('### The request in hand\n\n> Now add a progress bar');
  });

  test('answering the request for a handoff is no further work, even where it is stored as a prompt', async () => {
    const { hook, input, write, start } = await claudeAt(120_000);
    const { reason } = await hook(CLAUDE, 'stop', input);
    await write(CLAUDE, 1, [...WORK, prompt(reason), reply('Saved. Please type /clear.')]);
    await hook(CLAUDE, 'session-end', input);
    const brief = await start();
    expect(brief).toContain('- make the attempt counter survive a reconnect');
    expect(brief).not.toMatch(/\/clear|save_handoff/);
  });

  test('a resumed session gets no brief, and takes its handoff back', async () => {
    const { hook, input, start } = await handedOff();
    expect(await hook(CLAUDE, 'session-start', { ...input, source: 'resume' })).toBeUndefined();
    expect(await start()).toBeUndefined();
  });

  test.each([
    ['claude-code', 9500],
    ['codex', 7000],
  ])('%s gets at most %i characters, cut between items', async (harness, limit) => {
    const rules = Array.from(
      { length: 200 },
      (_, at) => `Never edit the generated file vendor/part${at}/table${at}.ts`,
    );
    const { hook, hookAndFollowUp, cwd, input } = await claudeAt(120_000, {
      steps: [...rules.flatMap((rule) => [prompt(`${rule}.`), reply('OK.')]), ...WORK],
    });
    await hookAndFollowUp(CLAUDE, 'stop', input);
    const brief = contextOf(await hook(harness, 'session-start', { session_id: 'new', cwd, source: 'clear' }));
    expect(brief.length).toBeLessThanOrEqual(limit);
    expect(brief.length).toBeGreaterThan(limit - 100);
    const given = brief.split('\n').filter((line) => line.startsWith('- Never edit'));
    expect(given).toEqual(rules.slice(-given.length).map((rule) => `- ${rule}`));
    expect(brief).toContain(`${rules.length - given.length} rules did not fit`);
  });

  test('no secret reaches the next session', async () => {
    const secret = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    const call = { kind: 'shell', command: `deploy --token ${secret}`, output: '', exitCode: 0 };
    const { start } = await handedOff({
      steps: [prompt(`Deploy the tiles with ${secret} today.`), call, reply(secret)],
    });
    const brief = await start();
    expect(brief).toContain('deploy --token [REDACTED');
    expect(brief).not.toContain('a1B2c3D4');
  });

  test('the session that takes a handoff carries its goal and rules on', async () => {
    const { start, write, home, dataDir } = await handedOff();
    const content = [await start()];
    const next = await write(CLAUDE, 2, [], { startedAt: Date.now() });
    const common = {
      sessionId: next.session_id,
      cwd: next.cwd,
      isSidechain: false,
      timestamp: new Date().toISOString(),
    };
    const lines = [
      {
        ...common,
        uuid: 'a',
        parentUuid: null,
        type: 'attachment',
        attachment: { type: 'hook_additional_context', content },
      },
      { ...common, uuid: 'b', parentUuid: 'a', type: 'user', message: { role: 'user', content: 'continue' } },
    ];
    appendFileSync(next.transcript_path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    const { engine, sessions } = await indexHome(home, { dataDir });
    const [giver, taker] = sessions();
    expect(taker.batonFrom).toBe(giver.id);
    expect((await engine.run('workOf', taker.id)).checkpoint.goal).toBe(`${GOAL} ${RULE}.`);
    expect((await engine.run('baton', { id: taker.id })).markdown).toContain(`- ${RULE}`);
  });
});

test.each([
  [true, true],
  [false, false],
  [null, false],
])('session end with the archive set to %s keeps a copy: %s', async (enabled, isKept) => {
  const { hookAndFollowUp, input, dataDir, home } = await claudeAt(1000, { settings: { archive: { enabled } } });
  expect(await hookAndFollowUp(CLAUDE, 'session-end', { ...input, reason: 'other' })).toBeUndefined();
  expect(existsSync(join(dataDir, 'archive.db'))).toBe(isKept);
  const { engine } = await indexHome(home, { dataDir });
  expect((await engine.run('archiveStatus', null)).kept).toBe(Number(isKept));
});

test('a forgotten session leaves no handoff, and saves none', async () => {
  const { home, dataDir, hook, input, start } = await handedOff();
  const { engine, sessions } = await indexHome(home, { dataDir });
  await engine.run('forget', sessions()[0].id);
  await hook(CLAUDE, 'pre-compact', { ...input, trigger: 'manual' });
  expect(await start()).toBeUndefined();
});
