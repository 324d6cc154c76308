import { expect, test } from 'vitest';
import { openWindow } from '../support/browser.ts';
import { writeHistory } from '../usage/history.ts';

test('a view whose code cannot be fetched says so in its own place, and comes when it is tried again', async () => {
  const { page, server } = await openWindow(writeHistory());
  await page.route('**/assets/UsagePage-*.js', (route) => route.abort());
  await page.getByRole('link', { name: 'Usage', exact: true }).first().click();
  await page.getByText('Its code could not be loaded. Is Carryover still running?').waitFor();
  expect(await page.locator('body').innerText()).not.toContain(server.address);
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.getByText('$31.00').first().waitFor();
});
