import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GOAL, hookWorld, prompt, reply, WORK } from '../hooks/support.ts';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { put } from '../support/scratch.ts';

test('open work is handed off, picked up and marked done', async () => {
  const { home, dataDir, write, start } = hookWorld({ handoffAt: 1000 });
  await write('codex', 1, WORK, { title: 'Uploader retries' });
  await write('claude-code', 2, [prompt('Explain <img src=x> in the page.'), reply('It is text.')], {
    cwd: '/work/site',
  });
  const { page } = await openWindow(home, { dataDir, width: 1000 });
  await page.getByRole('link', { name: 'Open work' }).click();
  const row = page.getByRole('region', { name: 'atlas' }).getByRole('article', { name: 'Uploader retries' });
  await row.locator('summary').click();
  expect(await row.innerText()).toMatch(/Past the handoff point.* of 258k tokens.*attempt counter.*src\/upload\.ts/s);
  await page.getByRole('link', { name: 'Explain <img src=x> in the page.' }).waitFor();

  await row.getByRole('button', { name: 'Hand off' }).click();
  await row.getByText('Handoff waiting').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect(await start()).toContain(GOAL);
  await page.getByRole('button', { name: 'Done', exact: true }).last().click();
  await page.getByText('No open work').waitFor();
  await page.getByRole('button', { name: 'Picked up 1' }).click();
  await row.getByText('Handed off').waitFor();
});

test('hooks are installed from Settings after the change is shown', async () => {
  const { home, dataDir, write } = hookWorld();
  await write('codex', 1, WORK);
  const path = put(join(home, '.codex', 'hooks.json'), '{} // mine\n');
  const { page } = await openWindow(home, { dataDir, colorScheme: 'dark', width: 1000 });
  await page.getByRole('link', { name: 'Settings' }).click();
  const threshold = page.getByLabel('Hand off at');
  await threshold.fill('soon');
  await threshold.press('Enter');
  await page
    .getByText(/Expected a token count/)
    .first()
    .waitFor();
  await threshold.fill('40%');
  await threshold.press('Enter');

  await page.getByRole('button', { name: 'Install hooks for Codex' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByText(/hook codex session-start/).waitFor();
  expect(readFileSync(path, 'utf8')).toBe('{} // mine\n');
  expect(await seriousFindings(page)).toEqual([]);
  await dialog.getByRole('button', { name: 'Install' }).click();
  await dialog.getByText(/open \/hooks in Codex/).waitFor();
  await dialog.getByRole('button', { name: 'Close' }).click();
  await page.getByText('Installed', { exact: true }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect(readFileSync(path, 'utf8')).toMatch(/SessionStart.*\/\/ mine/s);
  expect(JSON.parse(readFileSync(join(dataDir, 'settings.json'), 'utf8')).handoffAt).toBe('40%');
});

test('removing hooks says when the file goes with them', async () => {
  const { home, dataDir, write } = hookWorld();
  await write('codex', 1, WORK);
  const { page } = await openWindow(home, { dataDir });
  await page.getByRole('link', { name: 'Settings' }).click();
  const dialog = page.getByRole('dialog');
  for (const [verb, says] of [
    ['Install', /is backed up first/],
    ['Remove', /An install made the file, so it is removed/],
  ]) {
    await page.getByRole('button', { name: `${verb} hooks for Codex` }).click();
    await dialog.getByText(says).waitFor();
    await dialog.getByRole('button', { name: verb }).click();
    await dialog.getByRole('button', { name: 'Close' }).click();
  }
  expect(existsSync(join(home, '.codex', 'hooks.json'))).toBe(false);
});
