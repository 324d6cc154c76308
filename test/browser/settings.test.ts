import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSettings } from '../../main/user/settings.ts';
import { MASK } from '../../shared/redaction.ts';
import { openWindow } from '../support/browser.ts';
import { put, scratch } from '../support/scratch.ts';
import { TOKEN } from '../support/secrets.ts';
import { standInManager } from '../support/service-manager.ts';
import { startingAt, writeHistory } from '../usage/history.ts';

async function openSettings(settings) {
  const dataDir = scratch();
  put(join(dataDir, 'settings.json'), JSON.stringify(settings));
  const { page, server } = await openWindow(writeHistory(), { dataDir, env: standInManager().env });
  await page.goto(`${server.address}#/settings`);
  return { page, stored: () => readSettings(dataDir) };
}

test('a field refuses what is no value, by its own name, and shows the value in force', async () => {
  const { page, stored } = await openSettings({ archive: { enabled: true, maxAgeDays: 30 }, handoffAt: '40%' });
  const before = stored();
  const fields = [
    ['Size cap in gigabytes', '10', ['0', '-3', '', '5 GB']],
    ['Age limit in days', '30', ['0', '-1', '0.5', '1e', '1e30']],
    ['Hand off at', '40%', ['0', '150%', 'soon']],
    ['Hours that a handoff waits', '24', ['0', '1,5', '1e400']],
  ];
  for (const [label, inForce, wrong] of fields) {
    const field = page.getByLabel(label);
    for (const typed of wrong) {
      await field.fill(typed);
      await field.press('Enter');
      expect(await field.inputValue(), `${label}: ${typed}`).toBe(inForce);
      expect(await page.locator('.toast').innerText()).toContain(`${label} was not changed. Expected a`);
    }
  }
  expect(stored()).toEqual(before);
});

test('Enter saves a field and stays in it, Escape takes back what was typed, and an empty field is the default', async () => {
  const { page, stored } = await openSettings({ archive: { enabled: true, maxAgeDays: 30 } });
  const age = page.getByLabel('Age limit in days');
  await age.fill('90');
  await page.keyboard.press('Enter');
  await expect.poll(() => stored().archive.maxAgeDays).toBe(90);
  await page.keyboard.type('5');
  expect(await age.inputValue()).toBe('905');
  await page.keyboard.press('Escape');
  await expect.poll(() => age.inputValue()).toBe('90');
  await age.fill('');
  const hours = page.getByLabel('Hours that a handoff waits');
  await hours.fill('');
  await hours.press('Tab');
  await expect.poll(() => hours.inputValue()).toBe('24');
  await expect.poll(() => stored().archive.maxAgeDays).toBe(null);
});

test('changes that are made before the last one is saved all hold', async () => {
  const { page, stored } = await openSettings({ archive: { enabled: true, excludedHarnesses: ['codex', 'aider'] } });
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/\/api\/(archive|handoff)\/settings$/, async (route) => {
    if (route.request().method() === 'PUT') await held;
    await route.continue();
  });
  await page.getByLabel('Hand off at').fill('80k');
  await page.getByLabel('Hours that a handoff waits').fill('6');
  await page.getByLabel('Size cap in gigabytes').fill('5');
  await page.getByRole('button', { name: 'Keep Codex again' }).click();
  await page.getByRole('button', { name: 'Keep Aider again' }).click();
  await page.getByLabel('Keep copies of sessions').click();
  release();
  await expect.poll(stored).toMatchObject({
    handoffAt: 80_000,
    handoffMaxAgeHours: 6,
    archive: { enabled: false, maxGigabytes: 5, excludedHarnesses: [] },
  });
});

test('Settings says who makes copies before the user has chosen, and that the service makes none once it is off', async () => {
  const { page } = await openSettings({});
  await page.getByRole('button', { name: 'Ask me later' }).click();
  const [archive, background] = ['Archive', 'Background'].map((name) => page.getByRole('region', { name }));
  await archive.getByText(/^0 sessions in .*B\. Until you choose, only the background service/).waitFor();
  await background.getByRole('button', { name: 'Install the service' }).waitFor();
  expect(await background.innerText()).not.toContain('The archive is off');
  await archive.getByLabel('Keep copies of sessions').click();
  await archive.getByText(/^3 sessions in .*B\. Switching off removes none\.$/).waitFor();
  await archive.getByLabel('Keep copies of sessions').click();
  await background.getByText('The service only indexes').waitFor();
});

test('with every project left out, there is none to add', async () => {
  const { page } = await openSettings({ archive: { enabled: true, excludedProjects: ['/home/dev/shop'] } });
  const add = page.getByRole('button', { name: 'Add to Projects to leave out' });
  await add.click();
  await page.getByRole('menuitem', { name: 'docs' }).click();
  await page.getByRole('button', { name: 'Keep docs again' }).waitFor();
  expect(await add.isDisabled()).toBe(true);
});

test('masking that is switched on in one window hides the secrets in another', async () => {
  const home = scratch();
  startingAt('2026-03-01T12:00Z', 1).user(`Use ${TOKEN}`).save(home);
  const { page, server } = await openWindow(home);
  await page.getByRole('heading', { name: TOKEN }).waitFor();
  const other = await page.context().newPage();
  await other.goto(`${server.address}#/settings`);
  await other.getByLabel('Mask secrets').click();
  await page.getByText('Secrets masked').waitFor();
  await page.getByRole('heading', { name: `Use ${MASK.repeat(TOKEN.length)}` }).waitFor();
  expect(await page.content()).not.toContain(TOKEN);
});
