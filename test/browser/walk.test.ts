import { expect, test } from 'vitest';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const LOST = 'Do not push to the main branch';
const STEPS = [
  { kind: 'prompt', text: `Cache the map tiles. Never touch src/licence.ts. ${LOST}.` },
  { kind: 'edit', path: 'src/tiles.ts', before: 'fetch(url)', after: 'cached(url)' },
  { kind: 'shell', command: 'npm test', output: 'AssertionError: expected 1 request, got 2', exitCode: 1 },
  { kind: 'reply', text: 'One test still fails. Next step: key the cache by zoom level.' },
  { kind: 'compaction', summary: 'Tiles are being cached in src/tiles.ts. Never touch src/licence.ts.' },
];

test('open a session, expand a duplicate, read a drop report, copy a baton, and see a line arrive', async () => {
  const home = scratch();
  await writeSample(home, 'claude-code', STEPS, { title: 'Tile cache' });
  const newer = { id: '11111111-1111-4111-a111-111111111111', startedAt: Date.UTC(2026, 5, 1) };
  await writeSample(home, 'codex', [{ kind: 'prompt', text: 'Something else' }], newer);
  const { page, clipboard } = await openWindow(home);
  const tab = (name) => page.getByRole('navigation', { name: 'Views of the session' }).getByRole('link', { name });

  await page.getByRole('link', { name: 'Tile cache' }).click();
  await page.getByRole('heading', { name: 'Tile cache' }).waitFor();

  await tab('Events').click();
  const stored = await page
    .getByRole('row', { name: /Cache the map tiles/ })
    .getByText(/^×\d+$/)
    .textContent();
  await page.getByRole('button', { name: /Cache the map tiles/ }).click();
  const copies = Array.from({ length: Number(stored.slice(1)) }, () => expect.stringContaining('Cache the map tiles'));
  await expect.poll(() => page.locator('.stored-copy pre').allTextContents()).toEqual(copies);

  await tab(/^Compactions/).click();
  const items = page.getByRole('region', { name: 'Before' }).getByRole('listitem');
  expect(await items.filter({ hasText: LOST }).innerText()).toMatch(/^dropped/);
  expect(await items.filter({ hasText: 'Never touch' }).innerText()).toMatch(/^kept/);

  await page.getByRole('button', { name: 'Copy baton' }).click();
  await expect.poll(clipboard).toContain(LOST);
  expect(await clipboard()).toMatch(/key the cache by zoom level[\s\S]*expected 1 request, got 2/);

  await tab('Timeline').click();
  await page.getByText('One test still fails.').waitFor();
  await writeSample(home, 'claude-code', [...STEPS, { kind: 'prompt', text: 'Now warm the cache.' }], {
    title: 'Tile cache',
  });
  await page.getByRole('main').getByText('Now warm the cache.').waitFor();
});

test.each(['light', 'dark'])(
  'every view of the demo loads and has no serious accessibility finding (%s)',
  async (colorScheme) => {
    const { page } = await openWindow(scratch(), { colorScheme, width: 1000, args: ['serve', '--demo'] });
    const tabs = page.getByRole('navigation', { name: 'Views of the session' }).getByRole('link');
    await tabs.first().waitFor();
    const pages = page.locator('.sidebar a, .status-bar a');
    const addresses = await tabs.or(pages).evaluateAll((links) => links.map((link) => link.getAttribute('href')));
    const views = [...new Set(addresses)].filter((address) => !address.includes('?'));
    expect(views.length).toBeGreaterThan(10);
    for (const address of views) {
      await page.evaluate((to) => location.assign(to), address);
      await page.locator(`[href="${address}"][aria-current], main > .scroller`).first().waitFor();
      await expect.poll(() => page.locator('[data-loading]').count()).toBe(0);
      const broken = await page.getByText('This could not be shown').count();
      expect({ address, broken, findings: await seriousFindings(page) }).toEqual({ address, broken: 0, findings: [] });
    }
  },
);
