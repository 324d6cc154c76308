import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { commandLine } from '../support/cli.ts';
import { prompt, reply } from '../support/history.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { openSession } from '../support/session-window.ts';
import { putTranscript } from '../support/transcript.ts';

const run = (command, output) => ({ kind: 'shell', command, output, exitCode: 0 });
const chatter = (count) => Array.from({ length: count }, (_, at) => [prompt(`Step ${at}`), reply('Done.')]).flat();

/** The current match with the rest of its line, if a reader can see it. */
function currentMatch(page) {
  return page.evaluate(() => {
    const [range] = CSS.highlights.get('current-match') ?? [];
    if (!range) return undefined;
    const { x, y, width, height } = range.getBoundingClientRect();
    if (!document.elementFromPoint(x + width / 2, y + height / 2)?.contains(range.startContainer)) return 'out of view';
    return `[${range}]${range.endContainer.data.slice(range.endOffset).split('\n')[0]}`;
  });
}

test('three remembered words lead to a deleted session, and one click puts it back', async () => {
  const home = scratch();
  const steps = [...chatter(60), reply('The lighthouse keeper needs a <b>brass</b> key.'), ...chatter(30)];
  await writeSample(home, 'claude-code', steps);
  putTranscript(home, 'other');
  const file = join(home, '.claude/projects/-work-atlas', `${SAMPLE_ID}.jsonl`);
  const original = readFileSync(file);
  const cli = commandLine(home);
  await cli.run('index');
  rmSync(file);
  rmSync(join(cli.dataDir, 'index.db'));

  const { page } = await openWindow(home, { dataDir: cli.dataDir, env: {} });
  await page.getByRole('button', { name: 'Keep copies' }).click();
  await page.getByRole('searchbox', { name: 'Search' }).fill('brass lighthouse keep');
  const results = page.getByRole('list', { name: 'Search results' });
  await expect.poll(() => results.locator('mark').allTextContents()).toEqual(['lighthouse', 'keeper', 'brass']);
  expect(await results.textContent()).toMatch(/recovered.*<b>brass<\/b>/);
  await results.getByRole('link', { name: /lighthouse/ }).click();
  await expect.poll(() => currentMatch(page)).toMatch(/^\[lighthouse\] keeper/);
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole('button', { name: 'Restore', exact: true }).click();
  await page.getByText(/^Restored 1 file/).waitFor();
  expect(readFileSync(file).equals(original)).toBe(true);
});

test('the keys walk through hits and matches, into folds and deep into a large output', async () => {
  const filler = 'an ordinary line\n'.repeat(7000);
  const { page } = await openSession(
    [
      prompt('An otter first, an ötter second'),
      ...chatter(40),
      ...Array.from({ length: 6 }, (_, at) => run(`ls ${at}`, at === 4 ? 'otter folded' : 'nothing')),
      run('cat log', `${filler}otter deep\n${filler}`),
      ...chatter(20),
    ],
    { colorScheme: 'dark', width: 1000 },
  );
  const lands = (match) => expect.poll(() => currentMatch(page)).toBe(match);
  await page.getByText('Step 0').first().waitFor();
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('OTTER');
  await lands('[otter] first, an ötter second');
  for (const match of ['[ötter] second', '[otter] folded', '[otter] deep', '[otter] first, an ötter second']) {
    await page.keyboard.press('Enter');
    await lands(match);
  }
  await page.keyboard.press('Shift+Enter');
  await lands('[otter] deep');
  expect([await page.locator('.find-count').textContent(), await seriousFindings(page)]).toEqual(['4 of 4', []]);
  await page.keyboard.press('Escape');
  await lands(undefined);

  await page.keyboard.press('/');
  await page.keyboard.type('otter -deep');
  await expect.poll(() => page.locator('.search-results[aria-busy=false] .search-hit').count()).toBe(2);
  await page.keyboard.press('Enter');
  await lands('[otter] first, an ötter second');
  await page.keyboard.press('j');
  await lands('[otter] folded');
  await page.keyboard.press('k');
  await lands('[otter] first, an ötter second');
  // A call's line ends with its duration, which is no part of the command's last word.
  await page.getByRole('searchbox', { name: 'Search' }).fill('"cat log"');
  await page.getByRole('link', { name: /cat log/ }).click();
  await lands('[cat log]');
  await page.getByRole('searchbox', { name: 'Search' }).fill('"otter deep"');
  await page.getByRole('link', { name: /otter deep/ }).click();
  await lands('[otter deep]');
  expect(await seriousFindings(page)).toEqual([]);
});

test('words found in other forms are marked in the results and on the timeline', async () => {
  const { page } = await openSession([...chatter(40), reply('The rounding of discounts is off.'), ...chatter(20)]);
  await page.getByRole('searchbox', { name: 'Search' }).fill('rounded discounted');
  await page.getByText('other forms of the words were searched: round*, discount*').waitFor();
  const results = page.getByRole('list', { name: 'Search results' });
  expect(await results.locator('mark').allTextContents()).toEqual(['rounding', 'discounts']);
  await results.getByRole('link', { name: /rounding/ }).click();
  await expect.poll(() => currentMatch(page)).toBe('[rounding] of discounts is off.');
});
