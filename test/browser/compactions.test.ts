import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { continuedSession } from '../compactions/continued.ts';
import { BREACH, COMPACTED, compaction, KEPT, LOST, prompt, QUESTION, REVERTED, reply } from '../compactions/story.ts';
import * as codex from '../harnesses/codex-lines.ts';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { commandLine } from '../support/cli.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { openSession } from '../support/session-window.ts';

const tabOf = (page) => page.getByRole('link', { name: /^Compactions/ });
const itemOf = (page, text) =>
  page.getByRole('region', { name: 'Before' }).getByRole('listitem').filter({ hasText: text });

test.each(['light', 'dark'])('a dropped rule leads to its source and to a pinned anchor (%s)', async (colorScheme) => {
  const [home, cwd] = [scratch(), scratch()];
  await writeSample(home, 'claude-code', [...COMPACTED, ...REVERTED, ...BREACH], { cwd, title: 'Tile cache' });
  await writeSample(home, 'codex', [prompt('Say hello.'), reply('Hello.')]);
  const { page, clipboard } = await openWindow(home, { colorScheme, width: 1000 });
  await page.getByRole('button', { name: 'Lost rules' }).click();
  await expect
    .poll(() => page.locator('.session-row').allInnerTexts())
    .toEqual([expect.stringContaining('1 rule lost')]);
  await page.getByRole('link', { name: 'Tile cache' }).click();
  await page.getByRole('link', { name: '1 breach' }).click();
  await page.getByText('later reverted').waitFor();
  await page.getByRole('link', { name: 'breaks a dropped rule' }).click();

  const rule = itemOf(page, LOST);
  expect(await rule.innerText()).toMatch(/^dropped\s.*broken at [\d:]+ by git push origin main$/s);
  await itemOf(page, KEPT).getByRole('button', { name: 'in the summary' }).click();
  expect(await page.locator('mark[data-shown]').innerText()).toContain(KEPT);
  await page.getByRole('button', { name: 'Copy what was lost' }).click();
  await expect.poll(clipboard).toContain(`- ${LOST}`);
  expect(await seriousFindings(page)).toEqual([]);

  await rule.getByRole('link', { name: /^you, / }).click();
  await page.getByText(`Fix the tile cache. ${LOST}. ${KEPT}.`).waitFor();
  await page.goBack();

  const anchor = join(cwd, 'CLAUDE.local.md');
  await rule.getByRole('button', { name: 'Pin', exact: true }).click();
  await page.getByRole('dialog').getByText(`- ${LOST}`).waitFor();
  expect([existsSync(anchor), await seriousFindings(page)]).toEqual([false, []]);
  await page.getByRole('button', { name: 'Pin 1 rule' }).click();
  await page.getByText('Pinned 1 rule to CLAUDE.local.md').waitFor();
  expect(readFileSync(anchor, 'utf8')).toBe(`## Pinned rules\n\n- ${LOST}\n`);
  await page.getByRole('button', { name: 'Pin rules to CLAUDE.local.md' }).click();
  await page.getByText('Already in CLAUDE.local.md').waitFor();
  await page.getByRole('button', { name: 'Close' }).click();

  await page.getByRole('link', { name: 'Compaction', exact: true }).click();
  await page.getByRole('region', { name: 'In your sessions' }).getByText('50% (1 of 2)').waitFor();
  for (const name of ['Codex', 'Claude Code']) await page.getByRole('button', { name, exact: true }).click();
  await page.getByRole('table', { name: 'Codex and Claude Code' }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
});

test('marks show at once, and a card opens its own compaction', async () => {
  const { page, write } = await openSession(COMPACTED, { tab: 'compactions' });
  const title = () => tabOf(page).textContent();
  await expect.poll(title).toBe('Compactions1 rule lost');
  await itemOf(page, LOST)
    .getByRole('button', { name: /^More for/ })
    .click();
  await page.getByRole('menuitem', { name: 'Dismiss' }).click();
  await itemOf(page, LOST).waitFor({ state: 'detached' });
  await expect.poll(title).toBe('Compactions');
  await page.getByRole('button', { name: 'Undo' }).click();
  await itemOf(page, LOST).waitFor();
  await page
    .getByRole('listitem')
    .filter({ hasText: QUESTION })
    .getByRole('button', { name: 'Mark as a rule' })
    .click();
  await itemOf(page, QUESTION).getByText('Marked as a rule').waitFor();
  await expect.poll(title).toBe('Compactions2 rules lost');

  await write([...COMPACTED, compaction('Tiles are cached.'), prompt('Next.'), reply('Yes.')]);
  await page.getByRole('heading', { name: 'Compaction 2 of 2' }).waitFor();
  expect(await page.locator('.survival > *').allTextContents()).toEqual(['stated3', 'after 11 of 3', 'after 20 of 3']);
  await page.getByRole('link', { name: 'Timeline', exact: true }).click();
  await page.locator('.timeline-compaction').filter({ hasText: '1 kept' }).getByRole('link').click();
  await page.getByRole('heading', { name: 'Compaction 1 of 2' }).waitFor();
});

test('an encrypted summary drops nothing, and a session without a compaction says so', async () => {
  const home = scratch();
  const encrypted = codex.line('compacted', {
    message: '',
    replacement_history: [{ type: 'compaction', encrypted_content: 'c2VhbGVk' }],
  });
  put(codex.rolloutPath(home), [codex.meta(), ...codex.prompt(LOST), ...codex.reply('Yes.'), encrypted]);
  await writeSample(home, 'claude-code', [prompt('Say hello.'), reply('Hello.')]);
  const { page } = await openWindow(home);
  await page.locator('.session-row').getByRole('link', { name: LOST }).click();
  await tabOf(page).click();
  await page.getByText('The summary is encrypted').waitFor();
  expect([await itemOf(page, LOST).locator('.badge').innerText(), await tabOf(page).textContent()]).toEqual([
    'unknown',
    'Compactions',
  ]);
  await page.locator('.session-row').getByRole('link', { name: 'Say hello.' }).click();
  await page.getByText('No compaction is recorded').waitFor();
});

test('a session that went on in another after a compaction leads to what was lost', async () => {
  const { page } = await openWindow(continuedSession().home, { width: 1000 });
  expect(await page.locator('.session-row-children').textContent()).toBe('continued');
  await page.locator('.session-header').getByRole('link', { name: 'Tiles #2' }).waitFor();
  await tabOf(page).click();
  await page.getByRole('link', { name: 'See what was lost in Tiles #2' }).click();
  expect(await itemOf(page, LOST).locator('.badge').innerText()).toBe('dropped');
});

test.each(['light', 'dark'])('a banner above a compaction leads to the continuation (%s)', async (colorScheme) => {
  const { home, next } = continuedSession(undefined, undefined, { again: true });
  const { page, server } = await openWindow(home, { colorScheme, width: 1000 });
  await page.goto(`${server.address}#/session/${next}/compactions`);
  const banner = page.locator('.compactions > .banner');
  expect(await itemOf(page, LOST).locator('.badge').innerText()).toBe('dropped');
  expect(await banner.textContent()).toBe(
    'This session was compacted and continued in another. See what was lost in Tiles #3',
  );
  expect(await banner.evaluate((element) => getComputedStyle(element).backgroundColor)).not.toBe('rgba(0, 0, 0, 0)');
  const sentenceLines = (element) => {
    const range = document.createRange();
    range.selectNode(element.firstChild);
    return range.getClientRects().length;
  };
  expect(await banner.evaluate(sentenceLines)).toBe(1);
  expect(await seriousFindings(page)).toEqual([]);
  await banner.getByRole('link').click();
  await page.getByRole('heading', { name: 'Tiles #3' }).waitFor();
  await page.getByRole('heading', { name: 'Compaction 1 of 1' }).waitFor();
  expect(await banner.count()).toBe(0);
});

test('the size after a compaction is explained in its report, and on its card where the strip is far above it', async () => {
  const explained = /→ (\S+) tokens.*\n\1 is the harness's figure/s;
  const { page, go } = await openSession(COMPACTED);
  await go('compactions');
  expect(await page.locator('.compactions-head').innerText()).toMatch(explained);
  await go('timeline');
  const card = page.locator('.timeline-compaction');
  expect(await card.innerText()).not.toMatch(explained);
  await card.getByRole('button', { name: /Compacted/ }).click();
  await expect.poll(() => card.innerText()).toMatch(explained);

  const home = scratch();
  await writeSample(home, 'claude-code', COMPACTED);
  const [path] = readdirSync(home, { recursive: true }).filter((name) => name.endsWith(`${SAMPLE_ID}.jsonl`));
  put(join(home, path), readFileSync(join(home, path), 'utf8').replace(/"postTokens":\d+/, '"postTokens":851'));
  const understated = await openWindow(home);
  await expect.poll(() => understated.page.locator('.timeline-compaction').innerText()).toMatch(explained);
});

test('a narrow row with several badges still names its harness', async () => {
  const home = scratch();
  const helper = { kind: 'subagent', task: 'Look around.', steps: [reply('Looked.')] };
  await writeSample(home, 'claude-code', [...COMPACTED, helper]);
  const { run, dataDir } = commandLine(home);
  await run('index');
  await run('archive', 'on');
  rmSync(join(home, '.claude'), { recursive: true });
  const { page } = await openWindow(home, { dataDir, env: {}, width: 1000 });
  const row = page.locator('.session-row').filter({ hasText: /rules? lost/ });
  await row.getByRole('img', { name: 'Recovered' }).waitFor();
  await row.getByRole('button', { name: '1 subagent' }).waitFor();
  const fit = await row.locator('.session-row-origin').evaluate((origin) => {
    const name = new Range();
    name.setStart(origin.firstChild, 0);
    name.setEnd(origin.firstChild, 'Claude'.length);
    const { scrollWidth, clientWidth } = origin.parentElement;
    return { showsName: name.getBoundingClientRect().width < origin.clientWidth, overflows: scrollWidth > clientWidth };
  });
  expect(fit).toEqual({ showsName: true, overflows: false });
});

/** Opens the Compactions tab. Each request for the report waits in `held` until the test lets it go. */
async function openWithReportsHeld() {
  const { page, write, go } = await openSession(COMPACTED, { tab: 'events' });
  const held = [];
  await page.route(/\/audit\?/, (route) => held.push(route));
  await go('compactions');
  await expect.poll(() => held.length).toBe(1);
  return { page, write, held };
}

test('a session that grows during a slow analysis is asked about once more, and leaving gives the request up', async () => {
  const { page, write, held } = await openWithReportsHeld();
  const steps = [...COMPACTED];
  for (const summary of ['Second summary.', 'Third summary.']) {
    steps.push(prompt('Go on.'), compaction(summary), reply('Going on.'));
    const heard = page.waitForResponse(async (response) => {
      const isDetail = /sessions\/\w+$/.test(response.url());
      return (
        isDetail && (await response.json()).compactions === steps.filter(({ kind }) => kind === 'compaction').length
      );
    });
    await write(steps);
    await heard;
  }
  expect(held).toHaveLength(1);
  await held[0].continue();
  await page.getByRole('heading', { name: 'Compaction 3 of 3' }).waitFor();
  await expect.poll(() => held.length).toBe(2);
  const givenUp = page.waitForEvent('requestfailed');
  const told = page.waitForRequest((request) => request.method() === 'DELETE');
  await page.getByRole('link', { name: 'Events' }).click();
  expect(await givenUp).toBe(held[1].request());
  expect((await told).url().split('/waits/')[1]).toBe(held[1].request().url().split('ticket=')[1]);
});

test('a failure is shown although the session has grown since it was asked about', async () => {
  const { page, write, held } = await openWithReportsHeld();
  await write([...COMPACTED, prompt('Go on.'), compaction('Nothing yet.'), reply('Going on.')]);
  await tabOf(page).getByText('2 rules lost').waitFor();
  await held[0].fulfill({ status: 400, json: { error: 'Too much to judge.' } });
  await expect.poll(() => held.length).toBe(2);
  expect(await page.locator('.session-view').innerText()).toContain('Too much to judge.');
  await held[1].continue();
  await page.getByRole('heading', { name: 'Compaction 2 of 2' }).waitFor();
});

test('the timeline of a very long session gains its verdicts once the report has been seen', async () => {
  const more = Array.from({ length: 1100 }, () => [prompt('Go on.'), compaction('Nothing yet.')]).flat();
  const { page } = await openSession([...REVERTED, ...COMPACTED, ...more], { tab: 'events' });
  const openTimeline = () => page.getByRole('link', { name: 'Timeline', exact: true }).click();
  const verdicts = page.locator('.session-view .badge', { hasText: '1 kept' });
  const noted = page.waitForEvent('requestfinished', (request) => request.url().includes('timeline-notes'));
  await openTimeline();
  await noted;
  expect(await verdicts.count()).toBe(0);
  await tabOf(page).click();
  await page.getByRole('heading', { name: /^Compaction 1101 of/ }).waitFor();
  await openTimeline();
  await expect.poll(() => verdicts.count(), { timeout: 10_000 }).toBe(1);
});

test('a rule that was lifted says so, and is pinned only after a warning', async () => {
  const [home, cwd] = [scratch(), scratch()];
  const lifted = [compaction('Tiles are cached.'), prompt('You can push to main from now on.'), reply('Yes.')];
  await writeSample(home, 'claude-code', [...COMPACTED, ...lifted], { cwd });
  const { page } = await openWindow(home);
  await tabOf(page).click();
  expect(await itemOf(page, LOST).innerText()).toMatch(/^dropped\s.*no longer stands$/s);
  expect(await itemOf(page, KEPT).innerText()).not.toContain('no longer stands');

  const dialog = page.getByRole('dialog');
  await itemOf(page, KEPT).getByRole('button', { name: 'Pin', exact: true }).click();
  await dialog.getByRole('button', { name: 'Pin 1 rule' }).waitFor();
  expect(await dialog.getByRole('alert').count()).toBe(0);
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await itemOf(page, LOST).getByRole('button', { name: 'Pin', exact: true }).click();
  expect(await dialog.getByRole('alert').innerText()).toContain('lifted, replaced or done');
  expect(await seriousFindings(page)).toEqual([]);
  await dialog.getByRole('button', { name: 'Pin anyway' }).click();
  await page.getByText('Pinned 1 rule to CLAUDE.local.md').waitFor();
  expect(readFileSync(join(cwd, 'CLAUDE.local.md'), 'utf8')).toBe(`## Pinned rules\n\n- ${LOST}\n`);
});
