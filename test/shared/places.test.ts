import { expect, test } from 'vitest';
import { placesToName } from '../../renderer/start/places.ts';

test("the first screen names another system's folder only where it exists, and shortens only the home", () => {
  const roots = [
    { path: '/home/al/Library/App', exists: false },
    { path: '/home/al/AppData/App', exists: false },
    { path: '/home/al/AppData/Copied', exists: true },
    { path: '/home/alice/.app', exists: false },
    { path: '/home/al', exists: true },
  ];
  const everywhere = ['~/AppData/Copied', '/home/alice/.app', '~'];
  expect(placesToName(roots, '/home/al', 'linux')).toEqual(everywhere);
  expect(placesToName(roots, '/home/al', 'darwin')).toEqual(['~/Library/App', ...everywhere]);
});
