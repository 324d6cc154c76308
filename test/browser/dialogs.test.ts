import { expect, test } from 'vitest';
import { openWindow } from '../support/browser.ts';
import { scratch } from '../support/scratch.ts';
import { putTranscript } from '../support/transcript.ts';
import { HAIKU, writeHistory } from '../usage/history.ts';

async function isRefused(field, typed) {
  await field.fill(typed);
  return field.evaluate((input) => !input.checkValidity());
}

test('a dialog stops a reversed range, a blank name and a rate out of bounds at their fields', async () => {
  const { page, server } = await openWindow(writeHistory());
  await page.getByRole('button', { name: 'Any time' }).click();
  await page.getByRole('menuitem', { name: 'Choose dates…' }).click();
  await page.getByLabel('First day').fill('2026-04-10');
  const last = page.getByLabel('Last day');
  expect([await isRefused(last, '2026-04-09'), await isRefused(last, '2026-04-10')]).toEqual([true, false]);
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(() => page.locator('.session-row-title').allTextContents()).toEqual(['Write the guide']);

  await page.goto(`${server.address}#/settings?price=${HAIKU}`);
  const rate = page.getByLabel('Input');
  expect([await isRefused(rate, '1000001'), await isRefused(rate, '0')]).toEqual([true, false]);
  await page.getByRole('button', { name: 'The same as another model' }).click();
  const alias = page.getByRole('dialog').getByLabel('Model');
  expect([await isRefused(alias, '  '), await isRefused(alias, ' gpt-5')]).toEqual([true, false]);
});

test('a path is taken with the quotes that it was copied in, and a blank one is not sent', async () => {
  const other = scratch();
  putTranscript(other, 's');
  const { page } = await openWindow(scratch());
  await page.getByRole('button', { name: 'Add a folder…' }).click();
  expect(await isRefused(page.getByLabel('Full path'), '  ')).toBe(true);
  await page.getByLabel('Full path').fill(`"${other}" `);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'question 0' }).waitFor();
});

test('the focus goes back to where a dialog or the palette was opened from', async () => {
  const { page } = await openWindow(writeHistory());
  const hasFocus = (control) => control.evaluate((element) => element === document.activeElement);
  const leave = async (opener) => {
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Escape');
    await expect.poll(() => hasFocus(opener)).toBe(true);
  };
  const dates = page.getByRole('button', { name: 'Any time' });
  await dates.press('Enter');
  await page.getByRole('menuitem', { name: 'Choose dates…' }).press('Enter');
  await leave(dates);

  await page.getByRole('link', { name: 'Settings' }).click();
  const price = page.getByRole('button', { name: `Set a price for ${HAIKU}` });
  for (const keys of ['Enter', 'Control+k']) {
    await price.press(keys);
    await leave(price);
  }
});

test('a refusal that comes while a dialog is open reaches a screen reader', async () => {
  const { page, server } = await openWindow(writeHistory());
  await page.goto(`${server.address}#/settings?price=${HAIKU}`);
  await page.getByRole('button', { name: 'The same as another model' }).click();
  await page.getByRole('dialog').getByLabel('Model').fill('nonsense');
  await page.keyboard.press('Enter');
  await page.getByRole('status').getByText('"nonsense" has no price to lend').waitFor();
});
