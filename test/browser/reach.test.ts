import { expect, test } from 'vitest';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { putTranscript, turns } from '../support/transcript.ts';

function twoLongSessions() {
  const home = scratch();
  for (const [at, name] of ['older', 'newer'].entries()) putTranscript(home, name, turns(name, 60, { from: at * 100 }));
  return home;
}

const scrolled = (page) => () => page.locator('.timeline-scroller').evaluate((view) => view.scrollTop);

test('the keyboard scrolls the open session, and can skip to it', async () => {
  const { page } = await openWindow(twoLongSessions());
  await page.locator('.timeline-row').getByText('answer 100').waitFor();
  await page.keyboard.press('Tab');
  await page.getByRole('button', { name: 'Skip to the open view' }).press('Enter');
  expect(await page.evaluate(() => document.activeElement.getAttribute('aria-label'))).toBe('Conversation');
  expect(await seriousFindings(page)).toEqual([]);

  await page.locator('.session-row-title').first().click();
  await page.keyboard.press('Space');
  await expect.poll(scrolled(page)).toBeGreaterThan(300);

  await page.locator('.session-row-title').first().focus();
  await page.keyboard.press('j');
  await page.locator('.timeline-row').getByText('answer 0', { exact: true }).waitFor();
  expect(await scrolled(page)()).toBe(0);
  await page.keyboard.press('PageDown');
  await expect.poll(scrolled(page)).toBeGreaterThan(300);
});

test('an address takes the short id that the command line prints', async () => {
  const { page, server } = await openWindow(twoLongSessions());
  const [, { id }] = (await (await fetch(`${server.address}api/sessions`)).json()).rows;
  await page.goto(`${server.address}#/session/${id.slice(0, 8)}/timeline?event=40`);
  await page.locator('.timeline-row[aria-current]').getByText('question 20').waitFor();
  expect(page.url()).toBe(`${server.address}#/session/${id}/timeline?event=40`);
  expect(await page.locator('.session-row[data-selected] a').textContent()).toBe('question 0');
});

test('a window that outlives its server says so, and that a new one has another address', async () => {
  const home = twoLongSessions();
  const { page, server } = await openWindow(home);
  await page.getByText('up to date').waitFor();
  await server.stop();
  await page.getByText('Carryover is not answering').first().waitFor();
  await startServer(home, { args: ['serve', '--port', new URL(server.address).port] });
  await page.getByText('Carryover was started again: open its new address').waitFor();
});
