// Takes the manual's screenshots from the demo. It needs a build, and Chromium on the PATH or in CHROMIUM.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

const SHOTS = [
  { name: 'timeline', colorScheme: 'light', link: 'Timeline', key: 'End' },
  { name: 'compactions', colorScheme: 'dark', link: /^Compactions/ },
  { name: 'baton', colorScheme: 'light', link: 'Baton' },
  { name: 'usage', colorScheme: 'light', link: 'Usage' },
];
/** For what arrives unannounced, such as highlighting. */
const SETTLE_MS = 2000;

const folder = mkdtempSync(join(tmpdir(), 'carryover-screenshots-'));
const flags = ['serve', '--demo', '--home', folder, '--data-dir', folder];
const server = spawn(process.execPath, ['bin/carryover.js', ...flags]);
const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
try {
  const address = String(await once(server.stdout, 'data')).trim();
  for (const { name, colorScheme, link, key } of SHOTS) {
    const page = await browser.newPage({ colorScheme, viewport: { width: 1440, height: 900 } });
    await page.goto(address);
    await page
      .getByText(/\d rules? lost/)
      .first()
      .waitFor();
    await page.getByRole('link', { name: link }).first().click();
    await page.mouse.move(0, 0);
    await page.waitForTimeout(SETTLE_MS);
    await page.getByText('Loading…').waitFor({ state: 'detached' });
    if (key) await page.keyboard.press(key);
    await page.evaluate(() => document.activeElement.blur());
    await page.waitForTimeout(SETTLE_MS);
    await page.screenshot({ path: `docs/images/${name}.png` });
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  rmSync(folder, { recursive: true });
}
