import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, transcriptPath, turns } from '../support/transcript.ts';

const titles = (page) => () => page.locator('.session-row-title').allTextContents();
const heading = (page) => () => page.getByRole('heading', { level: 1 }).first().textContent();

async function threeSessions() {
  const home = scratch();
  const turn = (text) => [
    { kind: 'prompt', text },
    { kind: 'reply', text: 'Done.' },
  ];
  const session = (day, more) => ({
    id: `0000000${day}-0000-4000-a000-000000000000`,
    startedAt: Date.UTC(2026, 2, day),
    ...more,
  });
  const helper = { kind: 'subagent', task: 'Survey the tiles', steps: [{ kind: 'reply', text: 'Twelve.' }] };
  await writeSample(home, 'claude-code', [...turn('Cache <img src=x> tiles'), helper], session(3));
  await writeSample(home, 'codex', turn('Bill by the hour'), session(2, { cwd: '/work/ledger', model: 'gpt-5-codex' }));
  await writeSample(
    home,
    'claude-code',
    turn('Add a legend'),
    session(1, { cwd: '/work/atlas/.claude/worktrees/legend' }),
  );
  return home;
}

test('with no sessions, the first screen says where it looked, and a folder or the demo can be opened', async () => {
  const [home, other] = [scratch(), scratch()];
  putTranscript(other, 's');
  const { page } = await openWindow(home);
  await page.getByRole('region', { name: 'Where it looked' }).getByText('~/.codex', { exact: true }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByRole('button', { name: 'Open the demo' }).click({ timeout: 120_000 });
  await page.getByRole('button', { name: 'Leave the demo' }).click({ timeout: 120_000 });
  await page.getByRole('button', { name: 'Add a folder…' }).click();
  await page.getByLabel('Full path').fill(join(other, 'nothing'));
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').textContent()).toBe(`${join(other, 'nothing')} does not exist.`);
  await page.getByLabel('Full path').fill(other);
  await page.keyboard.press('Enter');
  await expect.poll(titles(page)).toEqual(['question 0']);
});

test('the list nests, filters and sorts, and Back undoes a filter', async () => {
  const { page } = await openWindow(await threeSessions());
  const all = ['Cache <img src=x> tiles', 'Bill by the hour', 'Add a legend'];
  await expect.poll(titles(page)).toEqual(all);

  await page.getByRole('link', { name: 'atlas 2' }).click();
  await expect.poll(titles(page)).toEqual([all[0], all[2]]);
  await page.goBack();
  await page.getByRole('link', { name: 'Codex 1' }).click();
  await expect.poll(titles(page)).toEqual([all[1]]);
  await page.getByRole('button', { name: 'Clear the filter Codex' }).click();

  await page.getByRole('button', { name: /^Sort by/ }).click();
  await page.getByRole('menuitemradio', { name: 'Title' }).click();
  await expect.poll(titles(page)).toEqual(all.toReversed());
  await page.getByRole('button', { name: 'Any time' }).click();
  await page.getByRole('menuitem', { name: 'Choose dates…' }).click();
  await page.getByLabel('First day').fill('2026-03-02');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(titles(page)).toEqual([all[1], all[0]]);
  await page.getByRole('button', { name: '1 subagent' }).click();
  await expect.poll(async () => (await titles(page)()).length).toBe(3);
  await page.getByRole('button', { name: 'Any model' }).click();
  await page.getByRole('menuitemradio', { name: 'gpt-5-codex' }).click();
  await expect.poll(titles(page)).toEqual([all[1]]);
});

test('keys move, star, rename and copy the resume command, and the palette runs commands', async () => {
  const { page, clipboard } = await openWindow(await threeSessions());
  await expect.poll(heading(page)).toBe('Cache <img src=x> tiles');
  await page.keyboard.press('j');
  await expect.poll(heading(page)).toBe('Bill by the hour');
  await page.keyboard.press('r');
  await expect.poll(clipboard).toMatch(/^cd \/work\/ledger && codex resume [\w-]+$/);
  await page.keyboard.press('s');
  await page.keyboard.press('F2');
  await page.getByLabel('Session title').fill('Hourly billing');
  await page.keyboard.press('Enter');
  await expect.poll(heading(page)).toBe('Hourly billing');

  for (const command of ['light and dark', 'starred sessions']) {
    await page.keyboard.press('Control+k');
    await page.getByPlaceholder('Run a command').fill(command);
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }
  await expect.poll(titles(page)).toEqual(['Hourly billing']);
  await page.reload();
  await expect.poll(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(25, 25, 28)');
  await expect.poll(titles(page)).toEqual(['Hourly billing']);
});

test('a long list draws only what is in view, and loads on as it is scrolled', async () => {
  const home = scratch();
  for (let at = 0; at < 560; at++) putTranscript(home, `s${at}`, turns(`s${at}`, 1, { from: at }));
  const { page } = await openWindow(home);
  await expect
    .poll(async () => {
      await page.locator('.session-list').evaluate((list) => list.scrollTo(0, list.scrollHeight));
      return (await titles(page)()).at(-1);
    })
    .toBe('question 0');
  expect((await titles(page)()).length).toBeLessThan(40);
  const height = await page.locator('.session-list ul').evaluate((list) => list.clientHeight);
  expect(Math.floor(height / 52)).toBe(560);
});

test('far down a list, a change fetches only the rows near the view, and none is outdated when it is reached', async () => {
  const home = scratch();
  for (let at = 0; at < 700; at++) putTranscript(home, `s${at}`, turns(`s${at}`, 1, { from: at }));
  const { page, server } = await openWindow(home);
  const list = page.locator('.session-list');
  const atTop = () =>
    list.evaluate((element) => {
      const { x, y } = element.getBoundingClientRect();
      return document
        .elementFromPoint(x + 9, y + 9)
        .closest('li')
        ?.querySelector('a')?.textContent;
    });
  const scrollTo = async (row) => {
    // One date heading lies above.
    await list.evaluate((element, top) => element.scrollTo(0, top), 32 + row * 52);
    return atTop();
  };
  const rename = async (title, to) => {
    const { rows } = await server.api(`sessions?title=${title}`);
    await server.api(`sessions/${rows[0].id}`, 'PATCH', { title: to });
  };
  for (const row of [600, 300, 600]) await expect.poll(() => scrollTo(row)).toBe(`question ${699 - row}`);

  const fetched = [];
  await page.route(/api\/sessions\?/, async (route) => {
    const response = await route.fetch();
    fetched.push(...(await response.json()).rows.map(({ title }) => title));
    await route.fulfill({ response });
  });
  await rename('question 399', 'Passed on the way');
  appendFileSync(transcriptPath(home, 's10'), asText(turns('s10', 1, { from: 700 })));
  // The session that went on has moved from below the view to the top.
  await expect.poll(atTop).toBe('question 100');
  const shown = await titles(page)();
  const first = Number(shown[0].split(' ')[1]);
  expect(shown).toEqual(shown.map((_title, at) => `question ${first - at}`));
  expect(fetched).toContain('question 100');
  expect(new Set(fetched).size).toBeLessThan(250);
  await page.unrouteAll({ behavior: 'wait' });

  await list.evaluate((element) => {
    window.drawn = new Set();
    const note = () => {
      for (const link of element.querySelectorAll('a')) window.drawn.add(link.textContent);
    };
    new MutationObserver(note).observe(element, { childList: true, subtree: true });
  });
  await expect.poll(() => scrollTo(301)).toBe('Passed on the way');
  const drawn = await page.evaluate(() => [...window.drawn]);
  expect(drawn.filter((title) => /399|Passed/.test(title))).toEqual(['Passed on the way']);
  await expect.poll(() => scrollTo(0)).toBe('question 10');
});

test('rows that fail to come leave the list in its place, and can be asked for again', async () => {
  const home = scratch();
  for (let at = 0; at < 300; at++) putTranscript(home, `s${at}`, turns(`s${at}`, 1, { from: at }));
  const { page } = await openWindow(home);
  const list = page.locator('.session-list');
  const scrollTo = (row) => list.evaluate((element, top) => element.scrollTo(0, top), row * 52);
  await expect.poll(() => scrollTo(250).then(titles(page))).toContain('question 45');

  await page.route(/api\/sessions\?/, (route) => route.fulfill({ status: 500, json: { error: 'It is locked.' } }));
  await scrollTo(100);
  expect(await list.getByRole('alert').innerText()).toContain('It is locked.');
  expect(await seriousFindings(page)).toEqual([]);
  await page.unrouteAll({ behavior: 'wait' });
  await list.getByRole('button', { name: 'Try again' }).click();
  await expect.poll(titles(page)).toContain('question 195');
  expect(await list.getByRole('alert').count()).toBe(0);
});

test.each(['light', 'dark'])(
  'Sources names a problem by file and line, and switches a harness off (%s)',
  async (colorScheme) => {
    const home = await threeSessions();
    const path = putTranscript(home, 'broken', `${asText(turns('broken', 1))}oops\n{"type":"hologram"}\n`);
    const { page } = await openWindow(home, { colorScheme, width: 1000 });
    await page.getByRole('contentinfo').getByRole('link', { name: '1 problem' }).click();
    const entry = page.getByRole('region', { name: 'Claude Code' });
    await entry.getByText(`${path}:3`).waitFor();
    await entry.getByText('hologram ×1').waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await page.getByLabel('Read Claude Code').click();
    await page.getByText('1 session from 1 harness').waitFor();
  },
);

test('the first run asks before it keeps copies, and a recovered session can be forgotten', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const { page, server } = await openWindow(home, { env: {} });
  const question = page.getByRole('dialog', { name: 'Keep copies of your sessions?' });
  await question.getByText(join(server.dataDir, 'archive.db')).waitFor();
  await question.getByText('Claude Code deletes sessions after 30 days').waitFor();
  expect([existsSync(join(server.dataDir, 'archive.db')), await seriousFindings(page)]).toEqual([false, []]);
  await question.getByRole('button', { name: 'Keep copies' }).click();
  await expect.poll(async () => (await server.api('archive')).kept).toBe(1);

  rmSync(path);
  await page.getByRole('link', { name: 'Recovered 1' }).click();
  await page.getByText('Claude Code no longer has this session').waitFor();
  await page.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Forget the session…' }).click();
  await page.getByText('Carryover has the only copy.').waitFor();
  await page.getByRole('button', { name: 'Forget', exact: true }).click();
  await page.getByText('No sessions yet').waitFor();
});

test('a narrow browser scrolls sideways to a whole session, and half a wide screen needs no scrolling', async () => {
  const { page } = await openWindow(await threeSessions(), { width: 960 });
  const tab = page.getByRole('link', { name: 'Baton' });
  const title = page.locator('.session-title');
  const rightEdge = (element) => element.getBoundingClientRect().right;
  const width = (element) => element.clientWidth;
  const roomForTitle = await title.evaluate(width);
  expect(await page.locator('#root').evaluate((root) => root.scrollWidth)).toBe(960);
  await page.setViewportSize({ width: 600, height: 900 });
  expect(await title.evaluate(width)).toBe(roomForTitle);
  await page.mouse.move(80, 600);
  await page.mouse.wheel(1000, 0);
  await expect.poll(() => tab.evaluate(rightEdge)).toBeLessThanOrEqual(600);
});

test('a change that comes while a view is first being fetched is shown', async () => {
  const home = scratch();
  putTranscript(home, 's');
  const { page, server } = await openWindow(home);
  await expect.poll(heading(page)).toBe('question 0');
  const held = [];
  await page.route(/api\/sessions\/\w+$/, async (route) => held.push([route, await route.fetch()]), { times: 1 });
  await page.reload();
  await expect.poll(() => held.length).toBe(1);
  const [[route, response]] = held;
  await server.api(`sessions/${(await response.json()).id}`, 'PATCH', { title: 'Renamed' });
  await expect.poll(titles(page)).toEqual(['Renamed']);
  await route.fulfill({ response });
  await expect.poll(heading(page)).toBe('Renamed');
});
