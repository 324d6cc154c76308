import axe from 'axe-core';
import { expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../bench/chromium.ts';
import { startServer } from './server.ts';

/** Opens the window on a home. The test fails if the page throws or asks for anything from elsewhere. */
export async function openWindow(home, { colorScheme = 'light', width = 1440, height = 900, ...serverOptions } = {}) {
  // With the archive off, the first run has no question to ask.
  const server = await startServer(home, { env: { CARRYOVER_ARCHIVE: 'off' }, ...serverOptions });
  await server.settled();
  const browser = await launchChromium();
  const context = await browser.newContext({
    colorScheme,
    viewport: { width, height },
    timezoneId: 'UTC',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'request',
    (request) =>
      /^(blob|data):/.test(request.url()) || request.url().startsWith(server.address) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  await page.goto(server.address);
  return { page, server, clipboard: () => page.evaluate(() => navigator.clipboard.readText()) };
}

/** What axe finds serious or critical on the page, as `rule: element`. */
export async function seriousFindings(page) {
  // Evaluated, since the window's policy would refuse a script element.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
