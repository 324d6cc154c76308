import { join } from 'node:path';
import { expect, test } from 'vitest';
import { restorePlacement, savePlacement } from '../../main/desktop/bounds.ts';
import { menuTemplate } from '../../main/desktop/menu.ts';
import { isOwnPage, isOwnRequest, isWebLink } from '../../main/desktop/policy.ts';
import { put, scratch } from '../support/scratch.ts';

const LAPTOP = { x: 0, y: 0, width: 1512, height: 940 };
const MONITOR = { x: 1512, y: 0, width: 2560, height: 1440 };

test('the window comes back where it was, unless that screen is gone', () => {
  const dataDir = scratch();
  const placement = { x: 1800, y: 100, width: 1200, height: 800, maximized: true };
  savePlacement(dataDir, placement);
  expect(restorePlacement(dataDir, [LAPTOP, MONITOR])).toEqual(placement);
  expect(restorePlacement(dataDir, [LAPTOP])).toEqual({ width: 1200, height: 800, maximized: true });
  put(join(dataDir, 'window.json'), '{"x":');
  expect(restorePlacement(dataDir, [LAPTOP])).toEqual({ width: 1440, height: 900, maximized: false });
});

test("only the app's own page and Electron itself may call the API", () => {
  const from = (initiatorOrigin, url = 'carryover://app/api/status') =>
    isOwnRequest(Object.assign(new Request(url), { initiatorOrigin }));
  expect([from(undefined), from('carryover://app')]).toEqual([true, true]);
  expect([from('null'), from('https://example.com'), from(undefined, 'carryover://app.other/')]).toEqual([
    false,
    false,
    false,
  ]);
});

test('the window stays on its page, and hands only web links to the browser', () => {
  const urls = [
    'carryover://app/#/sources',
    'carryover://app/api/status',
    'https://example.com/a',
    'file:///etc/passwd',
    'x',
  ];
  expect(urls.filter(isOwnPage)).toEqual(['carryover://app/#/sources']);
  expect(urls.filter(isWebLink)).toEqual(['https://example.com/a']);
});

test.each(['darwin', 'win32', 'linux'])(
  'the menus on %s run commands, quit, and take no key from a text field',
  (platform) => {
    const ran = [];
    const items = menuTemplate(platform, (id) => ran.push(id)).flatMap(({ submenu = [] }) => submenu);
    items.find(({ label }) => label === 'Settings…').click();
    expect(ran).toEqual(['settings']);
    expect(items.filter(({ role }) => role === 'quit')).toHaveLength(1);
    expect(items.filter(({ accelerator }) => accelerator && !accelerator.startsWith('CmdOrCtrl+'))).toEqual([]);
  },
);
