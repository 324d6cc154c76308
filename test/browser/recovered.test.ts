import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { forkedHome } from '../archive/forked-home.ts';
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

test('forgetting a parent says what its forks lose, and restoring one says that its base is gone', async () => {
  const { home, ids, paths } = forkedHome();
  const { run, dataDir } = commandLine(home);
  await run('archive', 'on');
  for (const name of ['parent', 'fork']) rmSync(paths[name]);
  const { page, server } = await openWindow(home, { dataDir });
  await page.goto(`${server.address}#/session/${ids.parent}`);
  await page.getByRole('heading', { name: 'Chart the tides' }).waitFor();
  await page.locator('.session-header').getByRole('button', { name: /^More/ }).click();
  await page.getByRole('menuitem', { name: 'Forget the session…' }).click();
  const loss = page.getByRole('dialog').locator('.banner', { hasText: 'begin in this history' });
  expect(await loss.innerText()).toMatch(/Add the winds.*Add the moon/);
  await page.getByRole('button', { name: 'Forget', exact: true }).click();
  await page.getByText('Forgotten', { exact: true }).waitFor();
  await page.locator('.session-row').getByRole('link', { name: 'Add the winds' }).click();
  await page.getByRole('heading', { name: 'Add the winds' }).waitFor();
  await page.getByRole('button', { name: 'Restore', exact: true }).click();
  await expect.poll(() => page.locator('.toast').textContent()).toContain('of which Carryover has no copy');
});
