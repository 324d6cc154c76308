import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compaction, prompt, reply } from '../compactions/story.ts';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { scratch } from '../support/scratch.ts';
import { openSession } from '../support/session-window.ts';
import { spending, startingAt, writeHistory } from '../usage/history.ts';

const cost = (page) => page.locator('main .usage-headline dd').first().innerText();

async function openUsage(home, options) {
  const opened = await openWindow(home, options);
  await opened.page.getByRole('link', { name: 'Usage' }).first().click();
  await opened.page.locator('.usage-bands').waitFor();
  return opened;
}

test('years of history open by month, and days that the user asks for have their year', async () => {
  const home = writeHistory();
  startingAt('2023-02-01T12:00Z', 4).user('Begin').reply('Begun', spending(5)).save(home);
  const { page } = await openUsage(home, { width: 1000 });
  await page.getByRole('button', { name: 'February 2023' }).waitFor();
  await page.getByRole('button', { name: 'Day', exact: true }).click();
  await page.getByRole('button', { name: 'Wed, Feb 1, 2023' }).waitFor();
  await expect.poll(() => page.locator('.usage-chart').textContent()).toContain('Apr 10, 2026');
});

test('billions of tokens fit in the table, beside whole dates', async () => {
  const home = writeHistory();
  const heavy = {
    input_tokens: 123e6,
    output_tokens: 234e6,
    cache_read_input_tokens: 34e9,
    cache_creation_input_tokens: 456e6,
  };
  startingAt('2025-11-26T12:00Z', 4)
    .user('Begin')
    .reply('Begun', { ...spending(5), usage: heavy })
    .save(home);
  const { page } = await openUsage(home);
  await page.getByRole('button', { name: 'Week of Nov 24, 2025' }).waitFor();
  await page.getByRole('cell', { name: '34,000,000,000' }).first().waitFor();
  const clipped = (all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent);
  for (const width of [1440, 1260, 1080, 1000]) {
    await page.setViewportSize({ width, height: 900 });
    expect(await page.locator('.usage-rows, .usage-rows button').evaluateAll(clipped), `at ${width}`).toEqual([]);
  }
});

test.each(['light', 'dark'])('a dollar is traced from a bar to its line in a file (%s)', async (colorScheme) => {
  const { page } = await openUsage(writeHistory(), { colorScheme, width: 1000 });
  expect(await cost(page)).toBe('$31.00');
  await page.getByText('Left out: 1 session with no tokens recorded.').waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByRole('button', { name: 'Month' }).click();
  await page.getByRole('button', { name: 'March 2026' }).waitFor();
  await page.locator('.usage-bands').click({ position: { x: 20, y: 20 } });
  const behind = page.getByRole('dialog', { name: 'March 2026' });
  await expect.poll(() => behind.locator('tbody td:last-child').allInnerTexts()).toEqual(['$15.00']);
  await behind.getByRole('link', { name: 'Add tax' }).click();

  await page.getByText('Includes 2 subagents.').waitFor();
  expect(await cost(page)).toBe('$15.00');
  const second = page.getByRole('button', { name: '#2' });
  await second.waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await second.press('Enter');
  await page
    .getByRole('dialog')
    .getByText(/\.jsonl:4$/)
    .waitFor();
  expect(await page.getByRole('dialog').locator('pre').innerText()).toContain('"input_tokens": 2000000');
  expect(await seriousFindings(page)).toEqual([]);
});

test('a range of dates narrows the page and its CSV', async () => {
  const { page } = await openUsage(writeHistory());
  await page.getByLabel('From', { exact: true }).fill('2026-03-02');
  await page.getByLabel('To', { exact: true }).fill('2026-03-02');
  await expect.poll(() => cost(page)).toBe('$14.00');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export CSV' }).click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .split('\r\n')
      .slice(1),
  ).toEqual(['2026-03-02 08:00,1,1,2000000,0,0,0,2,0,,0', '2026-03-02 09:00,1,2,12000000,0,0,0,12,0,,0', '']);
});

test('the Branch filter offers the branches that the other filters leave', async () => {
  const { page, server } = await openUsage(writeHistory(), { width: 1000 });
  const filter = (name) => page.locator('.usage-filters').getByRole('button', { name, exact: true });
  const offered = () => page.getByRole('menuitemradio').allInnerTexts();
  await filter('Branch').click();
  await expect.poll(offered).toEqual(['Any branch', 'main', 'feat/tax']);
  await page.getByRole('menuitemradio', { name: 'main' }).click();
  await expect.poll(() => cost(page)).toBe('$17.00');
  await filter('Project').click();
  await page.getByRole('menuitemradio', { name: 'docs' }).click();
  await expect.poll(() => cost(page)).toBe('$16.00');
  await filter('main').click();
  await expect.poll(offered).toEqual(['Any branch', 'main']);
  await page.keyboard.press('Escape');

  await page.goto(`${server.address}#/usage?since=2027-01-01`);
  await filter('Branch').click();
  await page.getByText('No request here records a branch').waitFor();
});

test('an empty page names its cause', async () => {
  const { page, server } = await openUsage(writeHistory());
  const causes = {
    'since=2026-04-01&until=2026-03-01': 'The range is reversed: 2026-04-01 is after 2026-03-01.',
    'since=2026-03-05&until=2026-03-05': 'There are none on 2026-03-05.',
    'until=2025-12-31&branch=main': 'There are none up to 2025-12-31.',
    'harness=codex&branch=gone&project=docs': 'There are none for Codex, nor for the branch “gone”.',
    'project=docs&branch=feat/tax': 'Each filter fits some requests, but no request fits them all.',
    'since=2026-04-11': 'There are none from 2026-04-11. Left out: 1 session with no tokens recorded.',
  };
  for (const [filters, cause] of Object.entries(causes)) {
    await page.goto(`${server.address}#/usage?${filters}`);
    await expect.poll(() => page.locator('.placeholder p').allInnerTexts()).toEqual([cause]);
  }
  await page.getByRole('button', { name: 'Show everything' }).click();
  await expect.poll(() => cost(page)).toBe('$31.00');
});

test('sessions selected in the list are totalled', async () => {
  const { page } = await openWindow(writeHistory());
  await page.getByRole('heading', { name: 'Say hello' }).waitFor();
  await page.keyboard.press('x');
  await page.getByRole('link', { name: 'Add tax' }).click({ modifiers: ['ControlOrMeta'] });
  const total = page.getByRole('region', { name: 'Selected sessions' });
  await total.getByText('$15.00 est.; no tokens recorded in 1').waitFor();
  await total.getByRole('link', { name: 'Usage' }).click();
  await expect.poll(() => cost(page)).toBe('$15.00');
});

test('an unpriced model is given a price', async () => {
  const home = writeHistory();
  startingAt('2026-04-12T12:00Z', 4).user('Try ours').reply('Tried', spending(1, 'house-1')).save(home);
  const { page } = await openUsage(home);
  expect(await cost(page)).toBe('$31.00+');
  await page.getByRole('link', { name: 'Set a price' }).click();
  await page.getByLabel('Input').fill('0.5');
  await page.getByLabel('Output').fill('2');
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('your price').waitFor();
  await page.goBack();
  await expect.poll(() => cost(page)).toBe('$31.50');
});

test.each(['light', 'dark'])('the store is measured, and a copy leads to its original (%s)', async (colorScheme) => {
  const steps = [
    { kind: 'prompt', text: 'Fix the rounding' },
    { kind: 'reply', text: 'Done' },
  ];
  const { page, file, server } = await openSession(steps, { tab: 'events', colorScheme });
  const lines = readFileSync(file, 'utf8').split('\n');
  const stored = lines.flatMap((text, at) => (text.includes('Fix the rounding') ? String(at + 1) : []));
  await page.getByRole('button', { name: 'What is in the store' }).click();
  await page.getByText('The whole conversation').waitFor();
  const size = await page.locator('.store-contents strong').innerText();
  await page.getByRole('button', { name: 'As stored' }).click();
  await page
    .getByRole('button', { name: /^copy of/ })
    .first()
    .click();
  expect(await page.locator('tr[data-tied] .stored-place').allInnerTexts()).toEqual([...stored, 'history.jsonl:1']);
  expect(await seriousFindings(page)).toEqual([]);

  await page.goto(`${server.address}#/sources`);
  await page.getByRole('button', { name: 'Claude Code' }).click();
  expect(await page.locator('.store-contents strong').innerText()).toBe(size);
  expect(await seriousFindings(page)).toEqual([]);
});

test('the labels of a cost axis are whole, however small the amounts', async () => {
  const home = scratch();
  startingAt('2026-03-01T12:00Z', 1)
    .user('One')
    .reply('1', spending(0.00016))
    .user('Two')
    .reply('2', spending(0.00002))
    .save(home);
  const { page } = await openUsage(home, { width: 1000 });
  const label = page.locator('.usage-chart text', { hasText: '$0.00015' });
  const inset = (text) => text.getBoundingClientRect().left - text.closest('svg').getBoundingClientRect().left;
  expect(await label.evaluate(inset)).toBeGreaterThanOrEqual(0);
  await page.getByRole('link', { name: /^Sessions/ }).click();
  await page.getByRole('link', { name: 'Usage' }).last().click();
  await page.getByText('Cost of each request').waitFor();
  expect(await label.evaluate(inset)).toBeGreaterThanOrEqual(0);
});

test('a compaction is drawn between the requests around it, on both charts', async () => {
  const turn = [prompt('Go on.'), reply('Going on.')];
  const { page } = await openSession([...turn, compaction('One.'), ...turn, ...turn, compaction('Two.'), ...turn], {
    tab: 'usage',
  });
  const linesOf = (chart) => {
    const area = chart.querySelector('.usage-bands').getBBox();
    const lines = chart
      .querySelector('.usage-compactions')
      .getAttribute('d')
      .matchAll(/M(\S+) \S+?v([\d.]+)/g);
    return [...lines].map(([, x, height]) => [Math.round((100 * (x - area.x)) / area.width), height / area.height]);
  };
  const atQuarters = [
    [25, 1],
    [75, 1],
  ];
  await expect.poll(() => page.locator('.usage-bands').count()).toBe(2);
  for (const chart of await page.locator('.usage-chart').all())
    expect(await chart.evaluate(linesOf)).toEqual(atQuarters);
});
