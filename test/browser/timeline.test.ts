import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { seriousFindings } from '../support/browser.ts';
import { openSession } from '../support/session-window.ts';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const prompt = (text) => ({ kind: 'prompt', text });
const reply = (text) => ({ kind: 'reply', text });
const run = (command, output = 'fine', exitCode = 0) => ({ kind: 'shell', command, output, exitCode });
const turns = (count, from = 0) =>
  Array.from({ length: count }, (_, at) => [
    prompt(`Question ${from + at}`),
    run(`make ${from + at}`),
    reply(`Answer ${from + at}`),
  ]).flat();

const COLOURS = [30, 31, 32, 33, 34, 35, 36, 37, 93, 97, '38;5;226', '41;97'].map(
  (code) => `\u001b[${code}mcolour\u001b[0m`,
);
const WORK = [
  { ...prompt('Fix the rounding'), pngBase64: PNG },
  reply('| Case | Total |\n| - | - |\n| one | 901 |\n\n```js\nconst cents = 1; // why\n```'),
  { kind: 'read', path: 'src/price.js', content: 'one\ntwo' },
  run('ls'),
  run('git status', COLOURS.join(' ')),
  { kind: 'read', path: 'src/tax.js', content: 'three' },
  { kind: 'edit', path: 'src/price.js', before: 'return floor(x); // down', after: 'return ceil(x); // up' },
  run('npm test', 'starting up\nloading\nAssertionError: gave 900, expected 901\nshutting down', 1),
  {
    kind: 'todos',
    todos: [
      { text: 'Round', status: 'completed' },
      { text: 'Tax', status: 'pending' },
    ],
  },
  { kind: 'subagent', task: 'Survey the callers', steps: [reply('There are two callers.')] },
  prompt('A wrong turn'),
  reply('Going wrong'),
  { kind: 'rewind' },
  prompt('Carry on'),
  { kind: 'compaction', summary: 'We fixed the rounding.' },
  reply('Done'),
];

const timelineOf = (page) => page.getByRole('region', { name: 'Conversation' });
const rowOf = (page, seq) => page.locator(`[data-seq="${seq}"]`);
const currentSeq = (page) => page.locator('[data-seq][aria-current]').getAttribute('data-seq');
const topOf = async (locator) => (await locator.boundingBox())?.y;

async function isInView(page, locator) {
  if (!(await locator.isVisible())) return false;
  const [view, top] = [await timelineOf(page).boundingBox(), await topOf(locator)];
  return top >= view.y && top < view.y + view.height;
}

describe.each(['light', 'dark'])('in the %s theme', (colorScheme) => {
  test('a session reads as prose, with its edits and failures in sight', async () => {
    const { page } = await openSession(WORK, { colorScheme, width: 1000, height: 1500 });
    await timelineOf(page).getByRole('cell', { name: '901' }).waitFor();
    await rowOf(page, 1).locator('span[style*="color"]', { hasText: 'const' }).waitFor();
    await rowOf(page, 6).locator('.diff-added span[style*="color"]', { hasText: 'ceil' }).waitFor();
    expect(await rowOf(page, 6).locator('.diff-text').allTextContents()).toEqual([
      'return floor(x); // down',
      'return ceil(x); // up',
    ]);
    expect(await rowOf(page, 7).innerText()).toMatch(/npm test.*exit 1.*AssertionError: gave 900, expected 901\s*$/s);
    expect(
      await rowOf(page, 8)
        .getByRole('img')
        .evaluateAll((marks) => marks.map((mark) => mark.ariaLabel)),
    ).toEqual(['Done', 'To do']);
    expect(await rowOf(page, 10).innerText()).toContain('Abandoned branch');
    expect(await rowOf(page, 12).innerText()).not.toContain('Abandoned');

    expect(await rowOf(page, 4).count()).toBe(0);
    await page.getByRole('button', { name: '3 more tool calls: 1 read, 2 runs' }).click();
    await page.getByRole('button', { name: /git status/ }).click();
    await expect
      .poll(() => rowOf(page, 4).locator('pre span[style*="color"]', { hasText: 'colour' }).count())
      .toBe(COLOURS.length);
    expect(await seriousFindings(page)).toEqual([]);
    expect(await timelineOf(page).evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
  });
});

test('an image enlarges, copies open, and links lead to the compaction and the subagent', async () => {
  const { page } = await openSession(WORK, { height: 1500 });
  await page.getByRole('button', { name: 'Enlarge image 1' }).click();
  await expect
    .poll(() =>
      page
        .getByRole('dialog')
        .locator('img')
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(1);
  await page.keyboard.press('Escape');

  await rowOf(page, 0)
    .getByRole('button', { name: /^Stored \d+ times/ })
    .click();
  await rowOf(page, 0).getByText('"type":"last-prompt"').waitFor();

  await page.getByRole('link', { name: 'See what was lost' }).click();
  expect(page.url()).toMatch(/\/compactions/);
  await page.goBack();
  await page.getByRole('link', { name: /Open subagent/ }).click();
  await timelineOf(page).getByText('There are two callers.').waitFor();
});

test('nothing in a session’s text runs or loads', async () => {
  const html = '<img src="missing.png" onerror="document.title=1"><script>document.title=1</script>';
  const links =
    '[a](javascript:alert(1)) [b](file:///tmp/a) [c](#/settings) [d](api/status) [e](https://example.invalid/)';
  const text = `${html}\n\n![logo](https://example.invalid/a.png) ${links}`;
  const { page } = await openSession([
    prompt(text),
    reply(text),
    run(html, html, 1),
    reply(`${'>'.repeat(5000)} deep`),
  ]);
  await rowOf(page, 2).getByRole('button', { name: /^Run/ }).click();
  await rowOf(page, 3).getByText('deep').waitFor();
  for (const seq of [0, 1, 2]) expect(await rowOf(page, seq).innerText()).toContain(html);
  expect(await timelineOf(page).locator('img, script').count()).toBe(0);
  expect(
    await timelineOf(page)
      .locator('a')
      .evaluateAll((all) => all.map(({ href }) => href)),
  ).toEqual(['https://example.invalid/', 'https://example.invalid/']);
});

test('chips filter, n and p step, and the place is kept on the way back', async () => {
  const { page } = await openSession([
    ...turns(60),
    run('first', 'no', 1),
    ...turns(60),
    run('second', 'no', 1),
    ...turns(60),
  ]);
  await page.getByRole('button', { name: 'Errors 2' }).click();
  await expect.poll(() => page.locator('[data-seq]').count()).toBe(2);
  for (const [key, seq] of [
    ['n', '180'],
    ['n', '361'],
    ['p', '180'],
  ]) {
    await page.keyboard.press(key);
    await expect.poll(() => currentSeq(page)).toBe(seq);
  }
  await page.getByRole('button', { name: 'All', exact: true }).click();
  await rowOf(page, 179).waitFor();
  await expect.poll(() => isInView(page, rowOf(page, 180))).toBe(true);
  await page.getByRole('button', { name: 'Next prompt' }).click();
  await expect.poll(() => currentSeq(page)).toBe('181');
});

test('an address unfolds its event, and the strip scrolls a long session', async () => {
  const calls = ['a', 'b', 'c', 'd', 'e'].map((name) => run(name, `output of ${name}`));
  const { page, go } = await openSession([...turns(500), ...calls, ...turns(500, 500)], { tab: 'timeline?event=1503' });
  await expect.poll(() => isInView(page, page.getByText('output of d'))).toBe(true);
  expect(await currentSeq(page)).toBe('1503');
  expect(await page.locator('[data-seq]').count()).toBeLessThan(60);

  const { x, y, width } = await page.getByRole('slider').boundingBox();
  await page.mouse.click(x + width / 4, y + 30);
  await expect.poll(() => isInView(page, rowOf(page, 751))).toBe(true);
  await page.mouse.down();
  await page.mouse.move(x + width + 10, y + 30, { steps: 5 });
  await page.mouse.up();
  await expect.poll(() => isInView(page, page.getByText('Answer 999'))).toBe(true);
  await page.getByRole('slider').press('Home');
  await expect.poll(() => isInView(page, rowOf(page, 0))).toBe(true);

  await go('timeline?event=9999');
  await page.getByText('This session has no event 9999').waitFor();
});

test('a live session keeps the reader’s place and open rows, and follows only from the end', async () => {
  const { page, write } = await openSession(turns(40), { tab: 'timeline?event=61' });
  await rowOf(page, 61).getByText('fine').waitFor();
  await timelineOf(page).hover();
  const linked = await topOf(rowOf(page, 61));
  await page.mouse.wheel(0, -100);
  await expect.poll(() => topOf(rowOf(page, 61))).toBe(linked + 100);
  await write(turns(41));
  await page.getByText(/^123 events/).waitFor();
  expect([await topOf(rowOf(page, 61)), await rowOf(page, 61).getByText('fine').count()]).toEqual([linked + 100, 1]);

  await page.getByRole('button', { name: '3 new events' }).click();
  await expect.poll(() => isInView(page, page.getByText('Answer 40'))).toBe(true);
  await write(turns(70));
  await expect.poll(() => isInView(page, page.getByText('Answer 69'))).toBe(true);
});

test('a large output loads on demand, a part at a time', async () => {
  const output = Array.from({ length: 100_000 }, (_, line) => `line ${line}`).join('\n');
  const { page } = await openSession([prompt('Build'), run('make', output)], { tab: 'timeline?event=1' });
  const shown = () => rowOf(page, 1).locator('pre').textContent();
  await expect.poll(shown).toMatch(/^line 0\n.*….*line 99999$/s);
  await page.getByRole('button', { name: 'Show all' }).click();
  await page.getByText('Part 1 of 11').waitFor();
  expect(await shown()).toContain('line 5000\n');
  await page.getByRole('button', { name: 'Last part' }).click();
  await expect.poll(shown).toMatch(/^line \d{5}\n[^…]*line 99999$/);
});

test('a session without token counts says so', async () => {
  const prepare = (file) => writeFileSync(file, readFileSync(file, 'utf8').replaceAll('"usage"', '"other"'));
  const { page } = await openSession(turns(2), { prepare });
  await page.getByText('Context size is not recorded').waitFor();
  expect(await page.getByText(/peak/).count()).toBe(0);
});

test('a session longer than one stretch of rows can be read to both ends', async () => {
  const replies = Array.from({ length: 100_500 }, (_, at) => reply(`Answer ${at + 1}.`));
  const { page } = await openSession([prompt('Go'), ...replies], { tab: 'timeline?event=99780' });
  await expect.poll(() => isInView(page, page.getByText('Answer 99780.'))).toBe(true);
  const first = async () => Number(await page.getByRole('slider').getAttribute('aria-valuenow'));
  await timelineOf(page).hover();
  for (let before = await first(); before < 100_050; before = await first()) {
    await page.mouse.wheel(0, 2000);
    await expect.poll(first).toBeGreaterThan(before);
    expect(await first()).toBeLessThan(before + 100);
  }
  // From outside the timeline, where the focus is after a session or a tab is chosen.
  await page.getByRole('link', { name: 'Timeline', exact: true }).press('End');
  await expect.poll(() => isInView(page, page.getByText('Answer 100500.'))).toBe(true);
  await timelineOf(page).press('Home');
  await expect.poll(() => isInView(page, rowOf(page, 0))).toBe(true);
});

test('a row that cannot be fetched says why', async () => {
  const { page, server } = await openSession(turns(2));
  await page.getByText('Answer 1').waitFor();
  await server.stop();
  await rowOf(page, 0)
    .getByRole('button', { name: /^Stored/ })
    .click();
  expect(await rowOf(page, 0).getByRole('alert').innerText()).toMatch(/Carryover is not answering/);
});
