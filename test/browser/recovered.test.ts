import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openWindow } from '../support/browser.ts';
import { commandLine } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

test('a copy that ends early says so in the list, in search, on its page and when it is restored', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const { run, dataDir } = commandLine(home);
  await run('archive', 'on');
  appendFileSync(path, asText(turns('s', 1, { from: 1 })));
  await run('list');
  rmSync(path);
  const { page } = await openWindow(home, { dataDir });
  const note = /The copy ends early\. It was made at [\d :-]+; the session went on, and that part was not copied/;
  await expect.poll(() => page.locator('.archive-banner').textContent()).toMatch(note);
  expect(await page.locator('.session-row .badge').allTextContents()).toContain('ends early');
  await page.getByRole('searchbox', { name: 'Search' }).fill('question');
  await expect.poll(() => page.locator('a:has(.search-title) .badge').allTextContents()).toEqual(['ends early']);
  await page.getByRole('button', { name: 'Restore', exact: true }).click();
  await expect.poll(() => page.locator('.toast').textContent()).toMatch(note);
});
