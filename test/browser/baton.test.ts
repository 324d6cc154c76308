import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeDesktop, prompt, ROUTE_STORY, RULES, sessionWith } from '../support/baton.ts';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

test('copies a baton with one key, and the tab shapes what is copied and saved', async () => {
  const cwd = scratch();
  const { home, id, baton } = await sessionWith(ROUTE_STORY, { cwd });
  const { page, server, clipboard } = await openWindow(home);
  await page.goto(`${server.address}#/session/${id}/baton`);
  const preview = page.getByRole('region', { name: 'Preview' });
  await page.getByText('3 of 3 rules').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.keyboard.press('b');
  await expect.poll(clipboard).toBe((await baton()).markdown);

  await page.getByRole('switch', { name: `rule: ${RULES[1]}` }).click();
  await preview.getByText('Left out by the user: 1 rule.').waitFor();
  await page.getByRole('slider').fill('1');
  await preview.getByText('Left out for room').waitFor();
  await page.getByRole('button', { name: 'Copy baton' }).click();
  await expect.poll(clipboard).toContain('Left out for room');
  await page.getByRole('button', { name: 'Save in project' }).click();
  await page.getByText('Saved as .carryover/BATON.md').waitFor();
  expect(readFileSync(join(cwd, '.carryover/BATON.md'), 'utf8')).toBe(await clipboard());

  await page.getByRole('link', { name: `Show the source of: ${RULES[0]}` }).click();
  expect(page.url()).toContain(`#/session/${id}/timeline?event=0`);
});

test('a session that hit a rate limit continues in another harness, and the two are linked', async () => {
  const [cwd, { env, log }] = [scratch(), fakeDesktop('codex')];
  const { home, id } = await sessionWith(ROUTE_STORY, { cwd, title: 'Count the climb' });
  const file = join(home, '.claude/projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${SAMPLE_ID}.jsonl`);
  const last = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .findLast(({ uuid }) => uuid);
  const message = {
    id: 'limit',
    role: 'assistant',
    model: '<synthetic>',
    content: [{ type: 'text', text: 'Limit reached' }],
  };
  const limit = { error: 'rate_limit', quotaLimits: { resetsAt: Date.UTC(2100, 0, 2) / 1000 } };
  appendFileSync(
    file,
    `${JSON.stringify({ ...last, ...limit, type: 'assistant', uuid: 'limit', parentUuid: last.uuid, message })}\n`,
  );
  const { page, server } = await openWindow(home, {
    env: { ...env, CARRYOVER_ARCHIVE: 'off' },
    colorScheme: 'dark',
    width: 1000,
  });
  await page.goto(`${server.address}#/session/${id}/baton`);
  await page.getByText('Stopped on a rate limit, which ends on Jan 2 at 00:00.').waitFor();
  await page.getByText('3 of 3 rules').waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByRole('button', { name: 'Resume' }).click();
  await page.getByText('The program "claude" is not installed').waitFor();
  await page.getByRole('button', { name: 'limit until Jan 2' }).click();
  await page.getByRole('menuitem', { name: 'Codex' }).click();
  await expect.poll(() => readFileSync(log, 'utf8')).toContain(`.carryover/batons/${id}/BATON.md`);

  const [, given] = readFileSync(log, 'utf8').split('\n');
  await writeSample(home, 'codex', [prompt(given)], { cwd, startedAt: Date.UTC(2026, 2, 10) });
  await server.api('refresh', 'POST');
  await page.getByText('Continued in Codex').getByRole('link').click();
  await page.getByText('Took the baton from Claude Code: Count the climb').waitFor();
});
