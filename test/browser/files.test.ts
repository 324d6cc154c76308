import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { seriousFindings } from '../support/browser.ts';
import { scratch } from '../support/scratch.ts';
import { TOKEN } from '../support/secrets.ts';
import { openSession } from '../support/session-window.ts';

const CONTENT = `const key = "${TOKEN}";\nconst limit = 1;\n`;
const STEPS = [
  { kind: 'prompt', text: 'Raise the limit' },
  { kind: 'read', path: 'src/config.ts', content: CONTENT },
  { kind: 'edit', path: 'src/config.ts', before: 'limit = 1', after: 'limit = 2' },
  { kind: 'shell', command: 'npx prettier --write src', output: 'src/config.ts', exitCode: 0 },
  { kind: 'reply', text: 'Raised to **2**.' },
];

async function saved(page, button) {
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: button, exact: true }).click();
  const download = await started;
  const path = join(scratch(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test('a masked window hides a secret in a file, and still saves and copies the true file', async () => {
  const { page, clipboard } = await openSession(STEPS, { tab: 'files', width: 1000 });
  await expect.poll(() => page.locator('.diff-added .diff-text').allInnerTexts()).toEqual(['const limit = 2;']);
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole('link', { name: 'File at this step' }).last().click();
  await page.locator('.files-version').getByText(TOKEN).waitFor();

  await page.keyboard.press('Control+k');
  await page.getByRole('option', { name: /Mask or show secrets/ }).click();
  await page.getByRole('button', { name: 'Secrets masked' }).waitFor();
  await expect.poll(() => page.locator('.files-version').innerText()).toContain('limit = 2');
  expect(await page.content()).not.toContain(TOKEN);
  expect(await seriousFindings(page)).toEqual([]);
  expect(readFileSync(await saved(page, 'Save'), 'utf8')).toBe(CONTENT.replace('= 1', '= 2'));

  await page.getByRole('button', { name: 'Before' }).click();
  await page.getByText('From the whole file at event 1.').waitFor();
  await page.getByRole('button', { name: 'Copy', exact: true }).click();
  await expect.poll(clipboard).toBe(CONTENT);
});

test('a version puts its action first, groups its doubts and tells of a later move', async () => {
  const shell = (command) => ({ kind: 'shell', command, output: '', exitCode: 0 });
  const scripts = Array.from({ length: 22 }, (_, at) => shell(`./step-${at}`));
  const [prompt, read, edit] = STEPS;
  const moved = shell('mv src/config.ts src/old.ts');
  const { page } = await openSession([prompt, read, ...scripts, shell('make'), shell('make | tail'), edit, moved], {
    tab: 'files',
  });
  await page.getByRole('button', { name: 'Content' }).click();
  await page.getByText('The file at this step is not certain.').waitFor();
  expect(await page.locator('.files-version > *').first().innerText()).toBe('Show what the recorded edits alone give');
  await page.getByText('make (2 times, first at event 24)').waitFor();
  await page.getByRole('button', { name: '20 more causes' }).click();
  await page.getByText('Not listed: 3 more causes.').waitFor();
  const later = page.getByRole('listitem').filter({ hasText: 'may have moved it: mv src/config.ts src/old.ts' });
  expect(await later.getByRole('link').innerText()).toBe('event 27');
  expect(await seriousFindings(page)).toEqual([]);
});

test('the export dialog previews a secret, and its page opens on its own in both themes', async () => {
  const { page } = await openSession(STEPS, { colorScheme: 'dark' });
  await page.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Export the session…' }).click();
  expect(await page.getByRole('list', { name: 'What is redacted' }).innerText()).toContain(
    'const key = "[REDACTED:github]";',
  );
  await page.getByRole('button', { name: 'HTML page' }).click();
  expect(await seriousFindings(page)).toEqual([]);
  const address = pathToFileURL(await saved(page, 'Export')).href;

  const exported = await page.context().newPage();
  const requests = [];
  exported.on('request', (request) => requests.push(request.url()));
  await exported.goto(address);
  expect(await exported.locator('main > * > .label > .name').allInnerTexts()).toEqual([
    'User',
    'Read',
    'Edit',
    'Bash',
    'Agent',
  ]);
  expect([requests, (await exported.content()).includes(TOKEN)]).toEqual([[address], false]);
  for (const colorScheme of ['light', 'dark']) {
    await exported.emulateMedia({ colorScheme });
    expect(await seriousFindings(exported)).toEqual([]);
  }
});
