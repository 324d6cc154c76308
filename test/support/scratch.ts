import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that is removed when the test ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'carryover-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Writes a file and its folders. An array becomes JSON Lines. */
export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    Array.isArray(content) ? content.map((record) => `${JSON.stringify(record)}\n`).join('') : content,
  );
  return path;
}

/** The first path under a folder that fits a pattern. */
export function fileIn(folder, name) {
  return join(
    folder,
    readdirSync(folder, { recursive: true }).find((path) => name.test(path)),
  );
}
