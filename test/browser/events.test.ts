import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seriousFindings } from '../support/browser.ts';
import { openSession } from '../support/session-window.ts';

const STEPS = [
  { kind: 'prompt', text: 'Fix the rounding' },
  { kind: 'reply', text: 'On it' },
  { kind: 'shell', command: 'npm test', output: 'x'.repeat(300_000), exitCode: 1 },
  { kind: 'reply', text: 'Done' },
];

const summaries = (page) => page.locator('tbody .events-summary').allInnerTexts();

test('the table lists each event once, and sorts and filters', async () => {
  const { page } = await openSession(STEPS, { tab: 'events' });
  await expect.poll(() => summaries(page)).toEqual(['Fix the rounding', 'On it', 'npm test', 'Done']);
  await page.getByRole('button', { name: 'Time', exact: true }).click();
  await expect.poll(() => summaries(page)).toEqual(['Done', 'npm test', 'On it', 'Fix the rounding']);
  await page.getByRole('button', { name: 'Stored', exact: true }).click();
  await expect.poll(async () => (await summaries(page)).slice(2)).toEqual(['On it', 'Done']);
  await page.getByRole('button', { name: 'Reply 2' }).click();
  await expect.poll(() => summaries(page)).toEqual(['On it', 'Done']);
});

test.each(['light', 'dark'])(
  'a row opens by keyboard to every stored copy, with file and line (%s)',
  async (colorScheme) => {
    const { page, file } = await openSession(STEPS, { tab: 'events', colorScheme, width: 1000 });
    await page.getByRole('button', { name: 'On it' }).press('ArrowUp');
    await page.keyboard.press('Enter');
    const stored = [file, join(file, '../../../history.jsonl')].flatMap((path) =>
      readFileSync(path, 'utf8')
        .split('\n')
        .flatMap((text, at) => (text.includes('Fix the rounding') ? [{ text, place: `${path}:${at + 1}` }] : [])),
    );
    expect(stored.length).toBeGreaterThan(1);
    await expect.poll(() => page.locator('.stored-copy pre').allTextContents()).toEqual(stored.map(({ text }) => text));
    expect(await page.locator('.stored-copy-place').allTextContents()).toEqual(stored.map(({ place }) => place));

    await page.getByRole('button', { name: 'Pretty-print' }).click();
    await expect
      .poll(() => page.locator('.stored-copy pre').first().textContent())
      .toBe(JSON.stringify(JSON.parse(stored[0].text), null, 2));
    expect(await seriousFindings(page)).toEqual([]);
  },
);

test('a huge record is cut, and says so', async () => {
  const { page } = await openSession(STEPS, { tab: 'events' });
  await page.getByRole('button', { name: 'npm test' }).click();
  await page.getByText(/The first 200,000 of 600,\d{3} characters/).waitFor();
});

test('broken lines and unknown records are shown with path and cause', async () => {
  const prepare = (file) => appendFileSync(file, '{"type": broken\n{"type":"hologram"}\n{"type":"hologram"}\n');
  const { page, file } = await openSession(STEPS, { tab: 'events', prepare });
  const line = readFileSync(file, 'utf8').split('\n').indexOf('{"type": broken') + 1;
  const findings = page.getByRole('region', { name: 'Problems in the source' });
  await findings.getByText('hologram ×2').waitFor();
  expect(
    await findings
      .getByRole('listitem')
      .filter({ hasText: `${file}:${line}` })
      .innerText(),
  ).toMatch(/JSON/);
});
